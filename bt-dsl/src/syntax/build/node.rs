//! Nodes and their decorators.

use super::expression::binary_operator;
use super::tree::{bare_node, error_node};
use super::{Builder, Pair, Parts};
use crate::diagnostic::quoted;
use crate::source::Span;
use crate::syntax::ast::{Block, Call, Expr, ExprKind, Node, NodeKind};
use crate::syntax::{MAX_DEPTH, Rule};

impl Builder<'_, '_> {
    /// Gathers statements into nodes, each with the decorators before it.
    pub(super) fn nodes<'p>(
        &mut self,
        statements: impl Iterator<Item = Pair<'p>>,
        entry: Rule,
    ) -> Vec<Node> {
        let outside = self.depth;
        let (mut nodes, mut decorators, mut lost_decorator) = (Vec::new(), Vec::new(), false);
        for pair in statements {
            self.depth = outside + decorators.len() + 1;
            // `@weight` or `@score` may be one of the decorators, and is no level.
            if self.depth > MAX_DEPTH + usize::from(!decorators.is_empty()) {
                let first = self.first_index(&pair);
                self.report_too_deep(self.span_of(first..first + 1));
                self.depth = outside;
                return vec![error_node(self.span(&pair))];
            }
            let node = match pair.as_rule() {
                Rule::decorator => {
                    // Most nodes have at most one, and a `Vec` would make room for four.
                    decorators.reserve_exact(1);
                    decorators.push(self.decorator(pair));
                    continue;
                }
                Rule::node => Node { label: self.label(&pair), ..self.node(pair) },
                _ => {
                    self.broken(&pair, entry);
                    if self.first_text(&pair) == "@" {
                        lost_decorator = true;
                        continue;
                    }
                    error_node(self.span(&pair))
                }
            };
            if std::mem::take(&mut lost_decorator) {
                self.context.damage.spans.push(node.span);
            }
            nodes.push(Node { decorators: std::mem::take(&mut decorators), ..node });
        }
        self.depth = outside;
        if let Some(last) = decorators.last() {
            let message =
                format!("expected a node after {}", quoted(&format!("@{}", last.name.text)));
            let help = match last.block {
                Some(_) => {
                    "a decorator's block is not its node; to decorate several nodes, write `sequence { … }`"
                }
                None => "a decorator stands before the node that it wraps",
            };
            self.error(last.span, message, help);
            nodes.push(error_node(last.span));
        }
        nodes
    }

    fn decorator(&mut self, pair: Pair) -> Call {
        let at = self.context.span(self.tokens[self.first_index(&pair)]);
        let label = self.label(&pair);
        let mut parts = Parts::of(pair);
        let name = self.name(parts.required());
        let (binding, arguments) = match parts.optional(Rule::listening) {
            Some(list) => {
                let span = self.span(&list);
                let mut parts = Parts::of(list);
                (Some(self.name(parts.required())), Some(self.argument_list(parts, span)))
            }
            None => (None, parts.optional(Rule::arguments).map(|list| self.arguments(list))),
        };
        let span = at.to(arguments.as_ref().map_or(name.span, |list| list.span));
        let block = parts.next().map(|block| self.block(block));
        Call { name, arguments, binding, block, label, span }
    }

    /// The doc comment directly before a node or decorator.
    fn label(&self, pair: &Pair) -> Option<String> {
        let first = self.first_index(pair);
        let lines: Vec<_> = self.docs_before(first, first).map(str::trim).collect();
        Some(lines.join("\n").trim().to_owned()).filter(|label| !label.is_empty())
    }

    pub(super) fn block(&mut self, pair: Pair) -> Block {
        Block { span: self.span(&pair), nodes: self.nodes(Parts::of(pair), Rule::statement) }
    }

    fn node(&mut self, pair: Pair) -> Node {
        let first = self.first_index(&pair);
        let mut parts = Parts::of(pair);
        let head = parts.required();
        let (kind, span) = match head.as_rule() {
            Rule::if_node => return self.if_node(Parts::of(head)),
            Rule::for_node | Rule::while_node => self.looping(first, Parts::of(head)),
            Rule::match_node => self.match_node(first, head),
            Rule::let_node => {
                let mut parts = Parts::of(head);
                let name = self.name(parts.required());
                let ty = parts.optional(Rule::type_name).map(|ty| self.type_name(ty));
                let value = self.expression(parts.required());
                (NodeKind::Let { name, ty, value }, self.end(first, parts.required()))
            }
            _ => match (self.place(head), parts.optional(Rule::assignment)) {
                (target, Some(assignment)) => {
                    let mut parts = Parts::of(assignment);
                    let operator =
                        binary_operator(self.first_text(&parts.required()).trim_end_matches('='));
                    let value = self.expression(parts.required());
                    (
                        NodeKind::Assign { target, operator, value },
                        self.end(first, parts.required()),
                    )
                }
                (callee, None) => self.call(first, callee, parts),
            },
        };
        bare_node(kind, span)
    }

    fn looping(&mut self, first: usize, mut parts: Parts) -> (NodeKind, Span) {
        let name = parts.optional(Rule::name).map(|name| self.name(name));
        let head = self.expression(parts.required());
        let span = self.span_of(first..first + 1).to(head.span);
        let body = self.block(parts.required());
        match name {
            Some(name) => (NodeKind::For { name, over: head, body }, span),
            None => (NodeKind::While { condition: head, body }, span),
        }
    }

    fn call(&mut self, first: usize, callee: Expr, mut parts: Parts) -> (NodeKind, Span) {
        let arguments = parts.optional(Rule::arguments).map(|list| self.arguments(list));
        let span = callee.span.to(arguments.as_ref().map_or(callee.span, |list| list.span));
        let block = parts.optional(Rule::block).map(|block| self.block(block));
        if let Some(end) = parts.next() {
            self.end(first, end);
        }
        let kind = match (callee.kind, arguments, block) {
            (ExprKind::Name(name), arguments, block) => {
                NodeKind::Call(Call { name, arguments, binding: None, block, label: None, span })
            }
            (ExprKind::Field { receiver, name }, Some(arguments), None) => {
                NodeKind::Method { receiver: *receiver, name, arguments }
            }
            _ => {
                let help =
                    "test a value with `check(…);`, or call a method as in `enemy.refute(dt);`";
                self.error(span, "expected a node, found a value", help);
                NodeKind::Error
            }
        };
        (kind, span)
    }

    /// The branch at the start of `parts`, with the later ones as its `else`.
    fn if_node(&mut self, mut parts: Parts) -> Node {
        let branch = parts.required();
        let keyword = self.context.span(self.tokens[self.first_index(&branch)]);
        if self.depth > MAX_DEPTH {
            self.report_too_deep(keyword);
            return error_node(keyword);
        }
        let mut branch = Parts::of(branch);
        let condition = self.expression(branch.required());
        let span = keyword.to(condition.span);
        let then = self.block(branch.required());
        let otherwise = match parts.next.as_ref().map(|next| (next.as_rule(), self.span(next))) {
            None => None,
            Some((Rule::block, _)) => Some(self.block(parts.required())),
            Some((_, span)) => {
                self.depth += 1;
                Some(Block { nodes: vec![self.if_node(parts)], span })
            }
        };
        bare_node(NodeKind::If { condition, then, otherwise }, span)
    }
}
