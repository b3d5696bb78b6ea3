//! The parts of `btc`. None of this is public API.

pub mod commands;
pub mod interpreter;
mod output;
mod report;
