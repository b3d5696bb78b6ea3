//! How many nodes, expression terms and words an item's tokens make at least.

use crate::diagnostic::{Code, Diagnostic, grouped};
use crate::source::Span;
use crate::syntax::context::Context;
use crate::syntax::lexer::{Token, TokenKind};
use crate::syntax::spelling::{group_length, past_attributes};
use crate::syntax::{MAX_NODES, MAX_TERMS, TERMS_PER_NODE};

/// Besides its terms, each node may have a name and a few named arguments.
const MAX_WORDS: usize = MAX_TERMS + 5 * MAX_NODES;

/// The index of the first token past a limit, and the error for it.
pub(super) fn first_excess(context: &Context, item: &[Token]) -> Option<(usize, Diagnostic)> {
    let keyword = past_attributes(item);
    let name = context.span(*item.get(keyword + 1)?);
    if lists_names(context, item) {
        let mut words = (0..item.len()).filter(|&at| item[at].kind == TokenKind::Word);
        return Some((words.nth(MAX_WORDS)?, too_large(name, MAX_WORDS, "words", "items")));
    }
    if !matches!(
        context.text(item[keyword]),
        "tree" | "subtree" | "decorator" | "composite" | "monster" | "fn" | "const"
    ) {
        return None;
    }
    let (at, limit, what) = weigh(context, item).err()?;
    Some((at, too_large(name, limit, what, "trees")))
}

/// What a tree adds to its program at least, in terms. Any other item may go unused.
pub(super) fn least_weight(context: &Context, item: &[Token]) -> usize {
    let is_tree = item.get(past_attributes(item)).is_some_and(|&at| context.text(at) == "tree");
    if is_tree { weigh(context, item).unwrap_or(0) } else { 0 }
}

/// An item's nodes and terms, in terms, or else the index of the token that passes a limit, and that limit.
fn weigh(context: &Context, item: &[Token]) -> Result<usize, (usize, usize, &'static str)> {
    let (mut nodes, mut terms, mut words, mut parentheses) = (0, 0, 0, 0);
    let mut index = past_attributes(item) + 2;
    while index + 1 < item.len() {
        match item[index].kind {
            TokenKind::Open(b'(') => parentheses += 1,
            TokenKind::Close(b'(') => parentheses -= 1,
            TokenKind::Open(b'{') => match context.text(item[index - 1]) {
                "blackboard" | "rust" => index += group_length(&item[index..]) - 1,
                "else" => {}
                // After `@name`, or after a name that is all of a node's head.
                _ => {
                    nodes += usize::from(matches!(
                        item[index - 2].kind,
                        TokenKind::Sign(b'@' | b';') | TokenKind::Close(b'{')
                    ))
                }
            },
            TokenKind::Sign(b';') => nodes += 1,
            TokenKind::Sign(b'+' | b'*' | b'/' | b'%' | b'!') => terms += 1,
            TokenKind::Signs if parentheses > 0 && context.text(item[index]) != "::" => terms += 1,
            TokenKind::Number | TokenKind::Str => terms += 1,
            TokenKind::Word => {
                words += 1;
                terms +=
                    usize::from(parentheses > 0 && is_operand(item[index - 1], item[index + 1]));
            }
            _ => {}
        }
        if nodes > MAX_NODES {
            return Err((index, MAX_NODES, "nodes"));
        } else if terms > MAX_TERMS || words > MAX_WORDS {
            return Err((index, MAX_TERMS, "expression terms"));
        }
        index += 1;
    }
    Ok(TERMS_PER_NODE * nodes + terms)
}

/// Whether the item is an agent, a struct, an enum or a brain.
pub(super) fn lists_names(context: &Context, item: &[Token]) -> bool {
    item.get(past_attributes(item))
        .is_some_and(|&at| matches!(context.text(at), "agent" | "struct" | "enum" | "brain"))
}

/// Whether the word between two tokens is surely a term: no keyword, type, mode or argument's name.
fn is_operand(before: Token, after: Token) -> bool {
    !matches!(before.kind, TokenKind::Word | TokenKind::Sign(b'=' | b':') | TokenKind::Close(_))
        && !matches!(after.kind, TokenKind::Word | TokenKind::Sign(b'=' | b':'))
}

fn too_large(span: Span, limit: usize, what: &str, parts: &str) -> Diagnostic {
    let limit = grouped(limit);
    Diagnostic::new(
        Code::TooLarge,
        span,
        format!("this item is larger than the limit of {limit} {what}"),
    )
    .help(format!("split it into several {parts}"))
}
