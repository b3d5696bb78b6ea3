//! Traces: read from a file, or written from scenarios. The format is the runtime's.

mod read;
mod recording;
mod scenarios;
mod table;

pub use read::{Trace, read};
pub use scenarios::ScenarioTraces;
