//! What the checker notes for an editor as it goes.
//!
//! New syntax needs no code here if it takes the usual ways. A name that is declared in `Names`
//! or bound in a `Scope` can be followed and renamed. The candidates given to
//! `Report::suggestion` or `Report::unknown` are what completion offers there.

mod arms;
mod declare;
mod modes;
mod scope;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::source::Span;
use crate::syntax::ast::Name;

pub(super) use modes::WrittenModes;

/// The name that completion puts at the cursor. What the checker would accept in its place is offered.
pub const PLACEHOLDER: &str = "__bt_cursor";

/// What the names and expressions of a program mean. All is keyed by place, so that checking an item
/// again changes nothing.
#[derive(Debug, Default)]
pub struct Notes {
    /// For each name, where it is declared. A declaration leads to itself.
    pub names: BTreeMap<Span, Span>,
    /// The same for the fields of structs and variants. In `Tuning { run }`, one name is both a field
    /// and a value.
    pub fields: BTreeMap<Span, Span>,
    /// The type of each expression and bound name, as it would be written.
    pub types: BTreeMap<Span, String>,
    /// By the name of what is called.
    pub calls: BTreeMap<Span, Call>,
    /// What may stand in place of the [`PLACEHOLDER`], and where it is declared if that is known.
    pub offers: BTreeMap<String, Option<Span>>,
    /// What the checker looked for there among the names in scope, such as "leaf".
    pub wanted: String,
}

/// A call with arguments.
#[derive(Debug)]
pub struct Call {
    pub parameters: Vec<String>,
    /// How many of them may be given without their names.
    pub positional: usize,
    /// The names of the named arguments.
    pub named: Vec<Span>,
}

/// Where notes go. The default takes none.
#[derive(Clone, Default)]
pub struct Recorder(Option<Rc<RefCell<Notes>>>);

impl Recorder {
    pub fn on() -> Self {
        Self(Some(Rc::default()))
    }

    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }

    pub fn take(&self) -> Notes {
        self.with(std::mem::take).unwrap_or_default()
    }

    fn with<T>(&self, note: impl FnOnce(&mut Notes) -> T) -> Option<T> {
        self.0.as_ref().map(|notes| note(&mut notes.borrow_mut()))
    }

    pub(super) fn declares(&self, name: &Name) {
        self.with(|notes| notes.names.insert(name.span, name.span));
    }

    /// The last word on a name counts, since the checker may try several meanings.
    pub(super) fn resolves(&self, name: &Name, declaration: Option<Span>) {
        self.with(|notes| match declaration {
            _ if notes.names.get(&name.span) == Some(&name.span) => None,
            Some(declaration) => notes.names.insert(name.span, declaration),
            None => notes.names.remove(&name.span),
        });
    }

    pub(super) fn names_field<T>(&self, name: &Name, field: Option<(T, Span)>) {
        self.with(|notes| notes.fields.extend(field.map(|(_, declared)| (name.span, declared))));
    }

    pub(super) fn is_cursor(&self, written: &str) -> bool {
        self.is_on() && written == PLACEHOLDER
    }

    pub(super) fn offer<'c>(&self, names: impl IntoIterator<Item = &'c str>) {
        let offers = names.into_iter().map(|name| (name.into(), None));
        self.with(|notes| notes.offers.extend(offers));
    }
}
