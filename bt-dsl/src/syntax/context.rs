//! What the stages of parsing one file share.

use super::ast::{Damage, RustText};
use super::lexer::Token;
use crate::diagnostic::{Code, Diagnostic, Sink};
use crate::source::{FileId, SourceFile, Span};

/// Past this many errors, the file is probably not in this language at all.
const MAX_ERRORS: usize = 100;

pub struct Context<'a> {
    pub id: FileId,
    pub source: &'a SourceFile,
    pub damage: Damage,
    pub rust_values: Vec<RustText>,
    /// Text that has had its error. Another one there would only be an echo of it.
    silenced: Vec<Span>,
    error_count: usize,
    sink: &'a mut Sink,
}

impl<'a> Context<'a> {
    pub fn new(id: FileId, source: &'a SourceFile, sink: &'a mut Sink) -> Self {
        Self {
            id,
            source,
            damage: Damage::default(),
            rust_values: Vec::new(),
            silenced: Vec::new(),
            error_count: 0,
            sink,
        }
    }

    pub fn text(&self, token: Token) -> &'a str {
        token.text(&self.source.text)
    }

    pub fn span(&self, token: Token) -> Span {
        Span { file: self.id, start: token.start as usize, end: token.end as usize }
    }

    pub fn line(&self, token: Token) -> usize {
        self.source.line_of(token.start as usize)
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        if self.gave_up() || self.silenced.iter().any(|span| span.contains(diagnostic.span)) {
            return;
        }
        self.error_count += 1;
        self.damage.any = true;
        if self.gave_up() {
            let message = format!("more than {MAX_ERRORS} syntax errors; the rest is not read");
            let help = "mend the errors above, and check that this is a behavior tree file";
            self.sink.push(Diagnostic::new(Code::Syntax, diagnostic.span, message).help(help));
            self.damage.spans.push(Span { file: self.id, start: 0, end: self.source.text.len() });
        } else {
            self.sink.push(diagnostic);
        }
    }

    /// Lets no pass report anything more inside `span`.
    pub fn silence(&mut self, span: Span) {
        if !self.gave_up() && !self.silenced.last().is_some_and(|last| last.contains(span)) {
            self.silenced.push(span);
            self.damage.spans.push(span);
        }
    }

    pub fn gave_up(&self) -> bool {
        self.error_count > MAX_ERRORS
    }
}
