//! Tables of declared names, and the names that Rust cannot take.

use std::collections::BTreeMap;

use super::report::{Report, quoted};
use crate::diagnostic::Code;
use crate::source::Span;
use crate::syntax::ast::Name;

/// One namespace.
#[derive(Clone)]
pub struct Names<'s, T> {
    entries: BTreeMap<&'s str, (T, Span)>,
}

impl<T> Default for Names<'_, T> {
    fn default() -> Self {
        Self { entries: BTreeMap::new() }
    }
}

impl<'s, T: Copy> Names<'s, T> {
    /// Adds a name, and gives what Rust calls it. That is a stand-in if the name is refused, so that
    /// the stub of the API still compiles.
    pub fn declare(&mut self, name: &'s Name, meaning: T, report: &mut Report) -> String {
        if let Some(&(_, first)) = self.entries.get(name.text.as_str()) {
            report.duplicate(name, first);
            return stand_in(name.span);
        }
        self.entries.insert(&name.text, (meaning, name.span));
        if is_usable(name, report) { name.text.clone() } else { stand_in(name.span) }
    }

    pub fn get(&self, name: &Name) -> Option<T> {
        self.declaration(&name.text).map(|(meaning, _)| meaning)
    }

    pub fn declaration(&self, text: &str) -> Option<(T, Span)> {
        self.entries.get(text).copied()
    }

    /// The names whose meaning passes `test`.
    pub fn matching(&self, test: impl Fn(T) -> bool) -> impl Iterator<Item = &'s str> {
        self.entries.iter().filter(move |(_, (meaning, _))| test(*meaning)).map(|(&name, _)| name)
    }

    pub fn all(&self) -> impl Iterator<Item = &'s str> {
        self.entries.keys().copied()
    }
}

/// Reports a name that is no raw identifier, or that generated code keeps for itself.
pub fn is_usable(name: &Name, report: &mut Report) -> bool {
    let reason = match name.text.as_str() {
        "self" | "Self" | "super" | "crate" | "_" => {
            "Rust does not take it even as a raw identifier"
        }
        text if text.starts_with("__bt") => {
            "names that start with `__bt` are kept for generated code"
        }
        _ => return true,
    };
    let message = format!("{} cannot be a name: {reason}", quoted(name));
    report.add(Code::ReservedName, name.span, message, "Choose another name.");
    false
}

/// A name that nothing else has.
pub fn stand_in(span: Span) -> String {
    format!("__bt_refused_{}_{}", span.file.0, span.start)
}
