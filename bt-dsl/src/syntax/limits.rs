//! Refuses an item that is plainly too deep or too large, before the grammar recurses into it.
//!
//! These counts are lower bounds. The exact ones need the syntax tree, or the subtrees expanded.

use super::context::Context;
use super::lexer::{Token, TokenKind};
use super::spelling::group_length;
use super::{MAX_DEPTH, MAX_NODES, MAX_TERMS};
use crate::diagnostic::{Code, Diagnostic};
use crate::source::Span;

/// The item's own braces, and the parentheses of its deepest call, are no levels.
const MAX_BRACKETS: usize = MAX_DEPTH + 2;
/// Operators of different precedence share a level, so a row may hold more than `MAX_DEPTH`.
const MAX_ROW: usize = MAX_DEPTH * MAX_DEPTH;
/// Besides its terms, each node may have a name and a few named arguments.
const MAX_WORDS: usize = MAX_TERMS + 5 * MAX_NODES;

/// `None` if the item may be parsed. Otherwise reports it, and gives what is left of it for the API.
pub fn refuse(context: &mut Context, item: &[Token]) -> Option<Vec<Token>> {
    let (at, diagnostic) = first_excess(context, item)?;
    context.report(diagnostic);
    context.silence(context.span(item[0]).to(context.span(item[item.len() - 1])));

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

pub fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::new(Code::TooDeep, span, format!("nesting is deeper than the limit of {MAX_DEPTH} levels"))
        .help("each block, decorator, `else if` and operator is a level; flatten this, or split it with `let` or a `selector`")
}

fn too_large(span: Span, limit: usize, what: &str) -> Diagnostic {
    let limit = format!("{},{:03}", limit / 1000, limit % 1000);
    Diagnostic::new(
        Code::TooLarge,
        span,
        format!("this item is larger than the limit of {limit} {what}"),
    )
    .help("split it into several trees")
}

/// Whether a Rust type or value may nest too deeply for a parser of Rust. Any token may open a level
/// that lasts to the next separator, and a `<` or a `|` one that lasts beyond it.
pub fn is_deep_rust(tokens: &[Token]) -> bool {
    let (mut depth, mut floor, mut outer) = (0, 0, Vec::new());
    tokens.iter().any(|token| {
        match token.kind {
            TokenKind::Open(_) => {
                outer.push((depth, floor));
                (depth, floor) = (depth + 2, depth + 2);
            }
            TokenKind::Close(_) => (depth, floor) = outer.pop().unwrap_or_default(),
            TokenKind::Sign(b',' | b';') => depth = floor,
            TokenKind::Sign(b'<' | b'|') => (depth, floor) = (depth + 1, floor + 1),
            _ => depth += 1,
        }
        depth > 2 * MAX_DEPTH
    })
}

/// What is counted inside one pair of brackets.
#[derive(Clone, Copy)]
struct Level {
    /// The brackets around it, and the `if`s whose conditions it is in.
    depth: usize,
    open_conditions: usize,
    /// Signs, `as` and `else` since the last separator.
    row: usize,
    holds_nodes: bool,
}

fn first_excess(context: &Context, item: &[Token]) -> Option<(usize, Diagnostic)> {
    let source = context.source.text.as_bytes();
    let is = |index: usize, word: &[u8]| {
        let token = item[index];
        (token.end - token.start) as usize == word.len()
            && &source[token.start as usize..token.end as usize] == word
    };
    let mut keyword = 0;
    while keyword + 2 < item.len() && item[keyword].kind == TokenKind::Sign(b'#') {
        keyword += 1 + group_length(&item[keyword + 1..]);
    }
    let word = item.get(keyword).map_or("", |&token| context.text(token));
    let holds_nodes = matches!(word, "tree" | "subtree" | "decorator" | "monster");
    let holds_terms = holds_nodes || matches!(word, "fn" | "const");
    let name = context.span(*item.get(keyword + 1).unwrap_or(&item[0]));

    let mut level = Level { depth: 0, open_conditions: 0, row: 0, holds_nodes };
    let mut outer = Vec::new();
    let (mut nodes, mut words, mut angles) = (0, 0, 0);
    for (index, token) in item.iter().enumerate() {
        match token.kind {
            TokenKind::Open(bracket) => {
                if bracket == b'{' {
                    level.open_conditions = level.open_conditions.saturating_sub(1);
                    // After `@name`, or after a name that is all of a node's head.
                    let head = index >= 2
                        && matches!(
                            item[index - 2].kind,
                            TokenKind::Sign(b'@' | b';') | TokenKind::Close(b'{')
                        );
                    nodes += usize::from(
                        level.holds_nodes
                            && head
                            && !is(index - 1, b"else")
                            && !is(index - 1, b"blackboard"),
                    );
                }
                outer.push(level);
                level = Level {
                    depth: level.depth + level.open_conditions + 1,
                    open_conditions: 0,
                    row: 0,
                    holds_nodes: level.holds_nodes && index > 0 && !is(index - 1, b"blackboard"),
                };
            }
            TokenKind::Close(_) => level = outer.pop()?,
            TokenKind::Sign(separator @ (b';' | b',')) => {
                nodes += usize::from(level.holds_nodes && separator == b';');
                (level.row, level.open_conditions) = (0, 0);
            }
            TokenKind::Sign(b'<') => {
                let nested = index >= 2 && item[index - 2].kind == token.kind;
                angles = if nested { angles + 1 } else { 0 };
                level.row += 1;
            }
            TokenKind::Word if is(index, b"if") => level.open_conditions += 1,
            TokenKind::Word if is(index, b"else") || is(index, b"as") => level.row += 1,
            TokenKind::Word | TokenKind::Number | TokenKind::Str => {
                words += 1;
                // A node after a block starts a new row.
                if index > 0 && matches!(item[index - 1].kind, TokenKind::Close(b'{')) {
                    level.row = 0;
                }
            }
            _ => level.row += 1,
        }
        if level.depth + level.open_conditions + angles > MAX_BRACKETS || level.row > MAX_ROW {
            return Some((index, too_deep(context.span(*token))));
        } else if nodes > MAX_NODES {
            return Some((index, too_large(name, MAX_NODES, "nodes")));
        } else if holds_terms && words > MAX_WORDS {
            return Some((index, too_large(name, MAX_TERMS, "expression terms")));
        }
    }
    None
}
