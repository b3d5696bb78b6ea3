//! The ways through a tree, which ask each primitive for its part.
//!
//! A tick either *enters* a node or *resumes* one that is running, and each has its own code. A
//! steady tick only resumes. All that follows a change is in functions that it does not inline.

mod abort;
mod ended;
mod enter;
mod hold;
mod idle;
mod pause;
mod quiet;
mod resume;
mod waits;
mod wide;

pub use idle::is_still;
pub use quiet::{Chores, quiet_aborts};
