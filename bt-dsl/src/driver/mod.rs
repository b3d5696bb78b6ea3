//! Runs the passes, from a path or a text to a checked program.

use crate::diagnostic::Diagnostic;
use crate::program::Program;
use crate::source::Sources;

/// What a compilation gives, whether or not it found errors.
#[derive(Debug, Default)]
pub struct Compilation {
    pub sources: Sources,
    pub program: Program,
    pub diagnostics: Vec<Diagnostic>,
}
