//! The parts of `btc`. None of this is public API.

pub mod commands;
pub mod interpreter;
pub mod layout;
mod output;
pub mod picture;
mod report;
pub mod trace;
pub mod viewer;
