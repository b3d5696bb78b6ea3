//! A whole program, ready to be written.

use super::agent::Agent;
use super::node::Node;
use crate::source::Span;

pub struct Document {
    pub agent_name: String,
    pub agent: Agent,
    pub items: Vec<Item>,
}

/// A tree or a subtree.
pub struct Item {
    pub name: String,
    pub span: Span,
    pub comments: Vec<String>,
    pub is_main: bool,
    pub is_subtree: bool,
    /// Declarations, such as `speed: f32`.
    pub parameters: Vec<String>,
    pub fields: Vec<String>,
    pub root: Node,
}

impl Item {
    pub fn tree(name: String, span: Span, root: Node) -> Self {
        let (comments, is_main, is_subtree, parameters, fields) = Default::default();
        Self { name, span, comments, is_main, is_subtree, parameters, fields, root }
    }
}
