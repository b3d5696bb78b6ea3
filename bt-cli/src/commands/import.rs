//! `btc import`.

use crate::output::{self, Outcome};

/// Convert a file of another tool to this language
#[derive(clap::Args)]
pub struct Import {}

impl Import {
    pub fn run(self) -> Outcome {
        Err(output::fail("this command is not written yet"))
    }
}
