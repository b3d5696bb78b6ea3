//! `btc graph`.

use crate::output::{self, Outcome};

/// Draw a tree
#[derive(clap::Args)]
pub struct Graph {}

impl Graph {
    pub fn run(self) -> Outcome {
        Err(output::fail("this command is not written yet"))
    }
}
