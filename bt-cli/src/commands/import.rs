//! `btc import`.

use crate::output::{self, Outcome};
use crate::report::{self, Strictness};
use bt_dsl::diagnostic::Code;
use bt_dsl::driver::{self, Compilation, translation};
use bt_dsl::import::Notation;
use std::path::PathBuf;

/// Convert a tree in JSON, from behavior3 or from BehaviorTree.CPP to this language
#[derive(clap::Args)]
pub struct Import {
    /// The file to convert; its content tells its format
    file: PathBuf,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "OUT.bt")]
    output: Option<PathBuf>,
    #[command(flatten)]
    strictness: Strictness,
}

impl Import {
    pub fn run(self) -> Outcome {
        let compilation = driver::compile_file(&self.file);
        let root = &compilation.sources[Compilation::ROOT];
        // Without this, such a file would get the syntax errors of a program.
        let unread = [Code::UnreadableFile, Code::FileTooLarge];
        let was_read = compilation.diagnostics.iter().all(|it| !unread.contains(&it.code));
        if was_read && Notation::of(&root.name, &root.text).is_none() {
            return Err(not_foreign(&root.name));
        }
        report::diagnostics(&compilation);
        self.strictness.judge(&compilation)?;
        let text =
            translation::converted_text(&compilation).ok_or_else(|| not_foreign(&root.name))?;
        output::write(self.output.as_deref(), &bt_dsl::format::format(text), compilation.paths())
    }
}

fn not_foreign(name: &str) -> output::Failed {
    output::fail(&format!(
        "cannot import `{name}`: it is neither JSON (ours or behavior3's) nor BehaviorTree.CPP's XML"
    ))
}
