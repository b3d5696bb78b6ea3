//! `btc view`.

use crate::output::{self, Outcome};

/// Make a web page from a trace
#[derive(clap::Args)]
pub struct View {}

impl View {
    pub fn run(self) -> Outcome {
        Err(output::fail("this command is not written yet"))
    }
}
