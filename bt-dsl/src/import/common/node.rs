//! Nodes of this language, ready to be written.

use super::agent::Call;
use crate::source::Span;
use std::rc::Rc;

/// Cheap to clone, since a loop that is written out holds its child many times.
#[derive(Clone)]
pub struct Node {
    pub kind: Rc<Kind>,
    /// What it stands for in the original. Without one, it belongs to its parent.
    pub origin: Option<Span>,
    pub comments: Vec<String>,
    pub can_run: bool,
    /// How many nodes writing it gives.
    pub size: usize,
}

pub enum Kind {
    Leaf(Phrase),
    /// A leaf that is also an expression.
    Query(Phrase),
    Composite(String, Vec<Node>),
    Decorated(Phrase, Node),
    /// Runs the first nodes before each tick of the other.
    Serviced(Vec<Node>, Node),
    If(Vec<(Phrase, Node)>, Option<Node>),
}

/// Code in which calls are left open, as their spelling depends on all other uses of the member.
#[derive(Clone, Default)]
pub struct Phrase(pub Vec<Piece>);

#[derive(Clone)]
pub enum Piece {
    Code(String),
    Call(Call),
}

impl Node {
    fn new(kind: Kind, can_run: bool) -> Self {
        let children = kind.children();
        let can_run = can_run || children.iter().any(|child| child.can_run);
        let size = children.iter().fold(1, |size: usize, child| size.saturating_add(child.size));
        Self { kind: Rc::new(kind), origin: None, comments: Vec::new(), can_run, size }
    }

    /// A leaf that finishes at once.
    pub fn instant(code: impl Into<Phrase>) -> Self {
        Self::new(Kind::Leaf(code.into()), false)
    }

    /// A leaf that may be running.
    pub fn lasting(code: impl Into<Phrase>) -> Self {
        Self::new(Kind::Leaf(code.into()), true)
    }

    pub fn query(code: impl Into<Phrase>) -> Self {
        Self::new(Kind::Query(code.into()), false)
    }

    /// Stands for what was refused, so that the rest can still be looked at.
    pub fn refused() -> Self {
        Self::instant("failure")
    }

    pub fn composite(head: &str, children: Vec<Node>) -> Self {
        Self::new(Kind::Composite(head.into(), children), false)
    }

    pub fn branches(arms: Vec<(Phrase, Node)>, otherwise: Option<Node>) -> Self {
        Self::new(Kind::If(arms, otherwise), false)
    }

    /// Under a decorator, which is given without its `@`.
    pub fn under(self, decorator: impl Into<Phrase>) -> Self {
        Self::new(Kind::Decorated(decorator.into(), self), false)
    }

    /// Under `@repeat` or `@retry`, which are running between two passes.
    pub fn looped(self, decorator: &str, count: Option<impl ToString>) -> Self {
        let count = count.map(|count| format!("({})", count.to_string())).unwrap_or_default();
        Self { can_run: true, ..self.under(format!("{decorator}{count}")) }
    }

    pub fn serviced(self, block: Vec<Node>) -> Self {
        Self::new(Kind::Serviced(block, self), false)
    }

    /// Notes what it stands for. A child that stands in for its parent keeps its own place.
    pub fn noted(mut self, origin: Span, comments: &[String]) -> Self {
        self.origin.get_or_insert(origin);
        self.comments.splice(0..0, comments.iter().cloned());
        self
    }
}

impl Kind {
    pub fn children(&self) -> Vec<&Node> {
        match self {
            Self::Leaf(_) | Self::Query(_) => Vec::new(),
            Self::Composite(_, children) => children.iter().collect(),
            Self::Decorated(_, child) => vec![child],
            Self::Serviced(block, child) => block.iter().chain([child]).collect(),
            Self::If(arms, otherwise) => arms.iter().map(|(_, arm)| arm).chain(otherwise).collect(),
        }
    }
}

impl Phrase {
    pub fn then(mut self, next: impl Into<Phrase>) -> Self {
        self.0.extend(next.into().0);
        self
    }
}

impl From<String> for Phrase {
    fn from(code: String) -> Self {
        Self(vec![Piece::Code(code)])
    }
}

impl From<&str> for Phrase {
    fn from(code: &str) -> Self {
        code.to_owned().into()
    }
}

impl From<Call> for Phrase {
    fn from(call: Call) -> Self {
        Self(vec![Piece::Call(call)])
    }
}
