//! The parts of `btc`. None of this is public API.

pub mod commands;
pub mod interpreter;
mod layout;
mod output;
mod picture;
mod report;
mod trace;
mod viewer;
