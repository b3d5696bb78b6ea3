//! `btc layout`.

use crate::output::{self, Outcome};

/// Show where a tree's bytes go
#[derive(clap::Args)]
pub struct Layout {}

impl Layout {
    pub fn run(self) -> Outcome {
        Err(output::fail("this command is not written yet"))
    }
}
