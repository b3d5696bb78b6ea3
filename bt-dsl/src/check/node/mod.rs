//! Types nodes into patterns.

mod capture;
mod children;
mod composite;
mod decorator;
mod draw;
mod flow;
mod leaf;

pub use draw::whole_range;

use super::scope::Scope;
use super::template::{Pattern, PatternKind};
use super::vocabulary::{self, WORDS, Word};
use crate::diagnostic::Code;
use crate::program::{Expr, Type};
use crate::source::Span;
use crate::syntax::MAX_NODES;
use crate::syntax::ast::{self, Name, NodeKind as Written};

/// Where a node is written, as far as `let` cares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Position {
    Root,
    /// In a sequence or a block.
    Step,
    /// In a `sequence(resume)`.
    ResumedStep,
    OtherChild,
}

impl<'s> Scope<'_, 's> {
    pub fn node(&mut self, node: &'s ast::Node, position: Position) -> Pattern {
        if let Written::Let { name, ty, value } = &node.kind {
            return self.capture(node, position, name, ty.as_ref(), value);
        }
        let pattern = self.decorated(node, |scope| scope.undecorated(node));
        self.placed_rest(pattern, node, position)
    }

    /// The node's decorators around what `inner` gives, which sees the names that they bind.
    fn decorated(
        &mut self,
        node: &'s ast::Node,
        inner: impl FnOnce(&mut Self) -> Pattern,
    ) -> Pattern {
        self.nested(|scope| {
            let decorators: Vec<_> =
                node.decorators.iter().map(|call| scope.decorator(call)).collect();
            let mut wrapped = Pattern { label: node.label.clone(), ..inner(scope) };
            for mut decorator in decorators.into_iter().rev() {
                // This is its last child, and a `Vec` would make room for more.
                decorator.children.reserve_exact(1);
                decorator.children.push(wrapped);
                wrapped = decorator;
            }
            wrapped
        })
    }

    fn undecorated(&mut self, node: &'s ast::Node) -> Pattern {
        let kind = match &node.kind {
            Written::Call(call) => match &call.block {
                Some(block) => return self.composite(call, block),
                None => self.leaf(call),
            },
            Written::If { condition, then, otherwise } => {
                return self.branch(node.span, condition, then, otherwise.as_ref());
            }
            Written::For { name, over, body } => return self.for_loop(node.span, name, over, body),
            Written::While { condition, body } => {
                return self.while_loop(node.span, condition, body);
            }
            Written::Match { value, arms, whole } => {
                let (kind, children) = self.match_arms(value, arms, |scope, arm| {
                    let children = scope.block(&arm.body, Position::Step);
                    scope.pattern(PatternKind::Block, arm.head, children)
                });
                self.offer_arm(value.span, *whole);
                let kind =
                    if children.is_empty() { PatternKind::Error } else { PatternKind::Node(kind) };
                return self.pattern(kind, node.span, children);
            }
            Written::Method { receiver, name, arguments } => {
                self.method_leaf(receiver, name, arguments)
            }
            Written::Assign { target, operator, value } => self
                .assignment(target, *operator, value)
                .map_or(PatternKind::Error, PatternKind::Node),
            Written::Let { .. } | Written::Error => {
                self.has_unread_node = true;
                PatternKind::Error
            }
        };
        self.pattern(kind, node.span, Vec::new())
    }

    fn block(&mut self, block: &'s ast::Block, position: Position) -> Vec<Pattern> {
        self.nested(|scope| {
            let nodes = block.nodes.iter().map_while(|node| {
                scope.node_count += 1;
                (!scope.is_cut_short()).then(|| scope.node(node, position))
            });
            nodes.collect()
        })
    }

    /// Well past the limit, typing the rest would only cost time and memory.
    pub fn is_cut_short(&self) -> bool {
        self.node_count > 2 * MAX_NODES
    }

    fn pattern(&self, kind: PatternKind, span: Span, children: Vec<Pattern>) -> Pattern {
        Pattern {
            kind,
            setting: None,
            children,
            label: None,
            text: self.checker.excerpt(span),
            span,
            line: self.checker.sources.line(span),
        }
    }

    /// Reports a name that is not the `wanted` kind of node, with ours if it is another tool's.
    fn unknown_word(
        &mut self,
        name: &Name,
        wanted: (&str, &str),
        fits: impl Fn(&Word) -> bool,
        help: &str,
    ) {
        let (article, what) = wanted;
        if let Some(word) = Word::find(&name.text) {
            let is = match word.role {
                vocabulary::Role::Leaf => "a leaf",
                vocabulary::Role::Composite => "a composite",
                _ => "a decorator",
            };
            let help = format!("Write it as in `{}`.", word.example);
            return self.report().wrong_kind(name, is, &format!("{article} {what}"), help);
        }
        let is_known = self.describe(name).is_some();
        let agents = &self.checker.items.agents;
        let mut members = self.agents.with_bases.iter().flat_map(|id| agents[id.0].members.all());
        let is_respelled = self.checker.report.wants_suggestions()
            && members.any(|member| vocabulary::plain(member) == vocabulary::plain(&name.text));
        drop(members);
        match vocabulary::equivalent(&name.text).filter(|_| !is_known && !is_respelled) {
            Some(ours) => {
                let message = format!("unknown {what} `{}`", name.text);
                self.report().add(
                    Code::UnknownName,
                    name.span,
                    message,
                    format!("Here that is written `{ours}`."),
                );
            }
            None => {
                let words = WORDS.iter().filter(|word| fits(word)).map(|word| word.name);
                let words: Vec<_> = words.chain(self.is_decorator.then_some("child")).collect();
                self.unresolved(name, wanted, &words, help);
            }
        }
    }

    /// Types an argument with `read`, unless it is missing, which has been reported.
    fn given(
        &mut self,
        written: Option<&'s ast::Expr>,
        read: impl FnOnce(&mut Self, &'s ast::Expr) -> Expr,
    ) -> Expr {
        written.map_or_else(Expr::unknown, |written| read(self, written))
    }

    /// A duration that is no range, as the argument `what`.
    fn span_of_time(&mut self, written: &'s ast::Expr, what: &str) -> Expr {
        let duration = self.timer(written);
        if !duration.is_range() {
            return duration;
        }
        let message = format!("`{what}` takes no range");
        self.report().add(Code::MisplacedExpression, written.span, message, "Give one duration.");
        Expr::unknown()
    }

    fn test(&mut self, written: &'s ast::Expr) -> Expr {
        self.expect(written, &Type::Bool)
    }
}
