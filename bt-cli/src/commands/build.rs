//! `btc build`.

use crate::output::{self, Outcome};
use crate::report::Strictness;
use std::path::PathBuf;

/// Compile a file to Rust
#[derive(clap::Args)]
pub struct Build {
    /// The file to compile, with all that it imports
    file: PathBuf,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "OUT.rs")]
    output: Option<PathBuf>,
    #[command(flatten)]
    strictness: Strictness,
}

impl Build {
    pub fn run(self) -> Outcome {
        let compilation = self.strictness.compile(&self.file)?;
        output::write(self.output.as_deref(), &compilation.rust_file(), compilation.paths())
    }
}
