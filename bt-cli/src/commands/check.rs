//! `btc check`.

use crate::output::{self, Outcome};
use crate::report::{self, Strictness};
use bt_dsl::diagnostic::Diagnostic;
use bt_dsl::driver;
use bt_dsl::source::Sources;
use std::collections::BTreeSet;
use std::path::PathBuf;

/// Report the errors and warnings in files
#[derive(clap::Args)]
pub struct Check {
    /// The files to check, each with all that it imports
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How to report
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
    #[command(flatten)]
    strictness: Strictness,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// With excerpts, on standard error
    Human,
    /// One object a line, on standard output
    Json,
}

impl Check {
    pub fn run(self) -> Outcome {
        let mut outcome = Ok(());
        // A file that two others import is reported once.
        let mut reported = BTreeSet::new();
        for file in &self.files {
            let mut compilation = driver::compile_file(file);
            let sources = &compilation.sources;
            let identity = |path: &PathBuf| path.canonicalize().ok();
            let files: Vec<_> = sources
                .files()
                .iter()
                .map(|file| {
                    file.path
                        .as_ref()
                        .and_then(identity)
                        .unwrap_or_else(|| file.name.clone().into())
                })
                .collect();
            compilation.diagnostics.retain(|found| {
                reported.insert((
                    files[found.span.file.0].clone(),
                    found.span.start,
                    found.span.end,
                    found.message.clone(),
                ))
            });
            match self.format {
                Format::Human => report::diagnostics(&compilation),
                Format::Json => {
                    let line = |diagnostic| json_line(diagnostic, &compilation.sources);
                    output::print(&compilation.diagnostics.iter().map(line).collect::<String>())?;
                }
            }
            outcome = outcome.and(self.strictness.judge(&compilation));
        }
        outcome
    }
}

#[derive(serde::Serialize)]
struct JsonDiagnostic<'a> {
    file: &'a str,
    line: usize,
    column: usize,
    severity: &'a str,
    code: &'a str,
    message: &'a str,
    help: &'a str,
}

fn json_line(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let file = &sources[diagnostic.span.file];
    let object = JsonDiagnostic {
        file: &file.name,
        line: file.line_of(diagnostic.span.start),
        column: file.column_of(diagnostic.span.start),
        severity: diagnostic.severity.as_str(),
        code: diagnostic.code.id(),
        message: &diagnostic.message,
        help: diagnostic.help.as_deref().unwrap_or_default(),
    };
    serde_json::to_string(&object).expect("strings and numbers are JSON") + "\n"
}
