//! `btc completions`.

use crate::output::{self, Outcome};
use clap::CommandFactory;

/// Print a script that completes btc's commands in a shell
#[derive(clap::Args)]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> Outcome {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::CommandLine::command(), "btc", &mut script);
        output::print(&String::from_utf8_lossy(&script))
    }
}
