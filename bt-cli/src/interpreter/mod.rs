//! The interpreter: the plain reading of the language, over a checked program.
//!
//! It runs `btc test`, and is the reference that generated code is compared with. So it shares no
//! control logic with the emitter, and prefers the obvious to the fast: each node has its own state.

mod abort;
mod agent;
mod composite;
mod decorator;
mod evaluate;
mod gate;
mod leaf;
mod learner;
mod machine;
mod pace;
mod parallel;
mod place;
mod scenario;
mod show;
mod state;

pub use agent::Agent;
pub use machine::Interpreter;
pub use scenario::{Moment, ScenarioFailure, run_scenario, run_scenario_watched};
pub use show::{AsRust, show_value};
