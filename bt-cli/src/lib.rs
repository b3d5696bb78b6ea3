//! The parts of `btc`. None of this is public API.

pub mod interpreter;
