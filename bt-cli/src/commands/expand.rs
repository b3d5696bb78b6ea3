//! `btc expand`.

use crate::output::{self, Outcome};
use crate::report::Strictness;
use bt_dsl::driver::{self, Compilation};
use std::path::{Path, PathBuf};

/// Print a file with each monster written out as an ordinary tree
#[derive(clap::Args)]
pub struct Expand {
    /// The file whose monsters to write out; its imports are left alone
    file: PathBuf,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "OUT.bt")]
    output: Option<PathBuf>,
}

impl Expand {
    pub fn run(self) -> Outcome {
        let compilation = Strictness::default().compile(&self.file)?;
        let name = self.file.display().to_string();
        if driver::translation::converted_text(&compilation).is_some() {
            return Err(output::fail(&format!(
                "`{name}` holds no monster; `btc import` converts it"
            )));
        }
        let Compilation { sources, program, .. } = &compilation;
        let text = bt_dsl::format::format(&bt_dsl::check::expand_monsters(
            Compilation::ROOT,
            sources,
            program,
        ));

        // The brain keeps its own names inside a monster, but as a tree it sees the program's.
        let expanded =
            driver::compile_text(&name, &text, self.file.parent().unwrap_or(Path::new("")));
        if let Some(error) = expanded.diagnostics.iter().find(|diagnostic| diagnostic.is_error()) {
            return Err(output::fail(&format!(
                "cannot expand `{name}`: rename what it declares under a name that the standard brain uses ({})",
                error.message
            )));
        }
        output::write(self.output.as_deref(), &text, compilation.paths())
    }
}
