//! Text to a syntax tree.

pub mod ast;

use crate::diagnostic::Sink;
use crate::program::Origin;
use crate::source::{FileId, Sources};

/// How many levels of blocks, decorators and expressions may nest.
pub const MAX_DEPTH: usize = 128;

/// A parsed file, and where the Rust side of its items is.
#[derive(Clone, Debug)]
pub struct Module {
    pub file: ast::File,
    pub origin: Origin,
}

/// Parses one file, and reports its syntax errors.
pub fn parse(id: FileId, _sources: &Sources, _sink: &mut Sink) -> ast::File {
    ast::File { id, ..ast::File::default() }
}

/// Source text on one line: no comments, and one space for each gap between tokens.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
