//! Refuses an item that is plainly too deep or too large, before the grammar recurses into it.
//!
//! These counts are lower bounds. The exact ones need the syntax tree, or the subtrees expanded.

mod depth;
mod size;

pub use depth::{is_deep_rust, too_deep};

use super::context::Context;
use super::lexer::{Token, TokenKind};
use super::spelling::group_length;
use super::{MAX_PROGRAM_NODES, TERMS_PER_NODE};
use crate::diagnostic::{Code, Diagnostic, Sink, grouped};
use crate::source::{FileId, Sources, Span};

const MAX_ITEMS: usize = 120_000;

/// The tokens to parse: none, if the file is past the limit, since its syntax tree alone would
/// take seconds and a gigabyte.
pub fn refuse_file(context: &mut Context, tokens: Vec<Token>) -> Vec<Token> {
    let Some(excess) = excess_semicolon(&tokens) else { return tokens };
    report_file(context, excess, MAX_PROGRAM_NODES, "nodes, members and steps");
    Vec::new()
}

/// The items to parse: none, if there are so many that a cycle of them would take seconds to find,
/// or if their trees are too large for one program.
pub fn refuse_items<'t>(context: &mut Context, items: Vec<&'t [Token]>) -> Vec<&'t [Token]> {
    let Some((excess, limit, what)) = excess_item(context, &items) else { return items };
    report_file(context, excess, limit, what);
    Vec::new()
}

/// The first token of the item that passes a limit, and that limit.
fn excess_item(context: &Context, items: &[&[Token]]) -> Option<(Token, usize, &'static str)> {
    if let Some(excess) = items.get(MAX_ITEMS) {
        return Some((excess[0], MAX_ITEMS, "items"));
    }
    let mut weight = 0;
    let excess = items.iter().find(|item| {
        weight += size::least_weight(context, item);
        weight > TERMS_PER_NODE * MAX_PROGRAM_NODES
    })?;
    Some((excess[0], MAX_PROGRAM_NODES, "nodes, with four expression terms counted as one"))
}

/// The tokens of each item, unless the file would be refused.
pub fn items_within_limits<'t>(
    id: FileId,
    sources: &Sources,
    tokens: &'t [Token],
) -> Option<Vec<&'t [Token]>> {
    let mut sink = Sink::default();
    let context = Context::new(id, &sources[id], &mut sink);
    let items = super::split_items(&context, tokens);
    (excess_semicolon(tokens).is_none() && excess_item(&context, &items).is_none()).then_some(items)
}

/// Whether an item would be refused, and so costs little to read.
pub fn is_past_a_limit(id: FileId, sources: &Sources, item: &[Token]) -> bool {
    refuse(&mut Context::new(id, &sources[id], &mut Sink::default()), item).is_some()
}

fn excess_semicolon(tokens: &[Token]) -> Option<Token> {
    let mut semicolons = tokens.iter().filter(|token| token.kind == TokenKind::Sign(b';'));
    semicolons.nth(MAX_PROGRAM_NODES).copied()
}

fn report_file(context: &mut Context, excess: Token, limit: usize, what: &str) {
    let message = format!("this file passes the limit of {} {what}", grouped(limit));
    let diagnostic = Diagnostic::new(Code::TooLarge, context.span(excess), message);
    context.report(diagnostic.help("compile its trees as several programs"));
    context.silence(Span { file: context.id, start: 0, end: context.source.text.len() });
    // Files that import this one must not be blamed for the names that it would have given.
    context.damage.lost_any_name = true;
}

/// `None` if the item may be parsed. Otherwise reports it, and gives what is left of it for the API.
pub fn refuse(context: &mut Context, item: &[Token]) -> Option<Vec<Token>> {
    // A long chain is also large, but its depth is the cause.
    let large = size::first_excess(context, item);
    let read = &item[..large.as_ref().map_or(item.len(), |(at, _)| at + 1)];
    let deep = depth::first_excess(context, read).map(|at| (at, too_deep(context.span(item[at]))));
    let (at, diagnostic) = deep.or(large)?;
    context.report(diagnostic);
    context.silence(context.span(item[0]).to(context.span(item[item.len() - 1])));

    // The members or variants that go with its body may be used anywhere.
    context.damage.lost_any_name |= size::lists_names(context, item);

    let Some(body) = item[..at]
        .iter()
        .position(|token| token.kind == TokenKind::Open(b'{'))
        .filter(|&body| body + group_length(&item[body..]) == item.len())
    else {
        return Some(
            item[..at.min(2)]
                .iter()
                .copied()
                .filter(|token| token.kind == TokenKind::Word)
                .collect(),
        );
    };
    let mut kept = body + 1;
    if context.text(item[kept]) == "blackboard" {
        let end = kept + 1 + group_length(&item[kept + 1..]);
        kept = if end < at { end } else { kept };
    }
    Some([&item[..kept], &item[item.len() - 1..]].concat())
}
