//! Text to a syntax tree: tokens, balanced brackets, limits, then the grammar, an item at a time.

pub mod ast;
mod brackets;
mod build;
mod context;
mod expected;
pub mod lexer;
mod limits;
mod literal;
pub mod spelling;
mod tokens;

pub use expected::{MEMBER_KEYWORDS, STEP_KEYWORDS};
pub(crate) use limits::{is_past_a_limit, items_within_limits};
pub use tokens::doc_comment;

use crate::diagnostic::Sink;
use crate::program::Origin;
use crate::source::{FileId, Sources};
use context::Context;
use lexer::{Token, TokenKind};

/// How many levels of blocks, decorators and expressions may nest.
pub const MAX_DEPTH: usize = 128;
/// How many nodes a tree may have.
pub const MAX_NODES: usize = 20_000;
/// How many nodes all the trees of a program may have.
pub const MAX_PROGRAM_NODES: usize = 1_000_000;
/// How many expression terms count as one of those: a node takes about four times the memory.
pub const TERMS_PER_NODE: usize = 4;
/// How many nodes a tree's loops of constant length may run in one tick.
pub const MAX_LOOP_WORK: usize = 10_000_000;
/// How many expression terms a tree may have.
pub const MAX_TERMS: usize = 200_000;

/// A parsed file, and where the Rust side of its items is.
#[derive(Clone, Debug)]
pub struct Module {
    pub file: ast::File,
    pub origin: Origin,
}

/// Parses one file, and reports its syntax errors.
pub fn parse(id: FileId, sources: &Sources, sink: &mut Sink) -> ast::File {
    let mut context = Context::new(id, &sources[id], sink);
    let (tokens, docs) = tokens::read(&mut context);
    let tokens = limits::refuse_file(&mut context, tokens);
    let tokens = brackets::balance(&mut context, tokens);
    let mut file = ast::File { id, ..ast::File::default() };
    let items = split_items(&context, &tokens);
    let mut start = 0;
    for item in limits::refuse_items(&mut context, items) {
        if context.gave_up() {
            break;
        }
        let remains = limits::refuse(&mut context, item);
        build::items(&mut context, &docs, start, remains.as_deref().unwrap_or(item), &mut file);
        start = item[item.len() - 1].end;
    }
    ast::File { damage: context.damage, rust_values: context.rust_values, ..file }
}

/// Parsing items apart bounds pest's memory by the largest.
fn split_items<'t>(context: &Context, mut tokens: &'t [Token]) -> Vec<&'t [Token]> {
    let mut items = Vec::new();
    while !tokens.is_empty() {
        items.extend(tokens.split_off(..item_length(context, tokens)));
    }
    items
}

/// How many tokens the first item has.
fn item_length(context: &Context, tokens: &[Token]) -> usize {
    let mut length = 0;
    while length < tokens.len() {
        length += spelling::group_length(&tokens[length..]);
        let ends =
            matches!(tokens[length - 1].kind, TokenKind::Sign(b';') | TokenKind::Close(b'{'));
        if ends
            && tokens.get(length).is_some_and(|&next| {
                next.kind == TokenKind::Word && !matches!(context.text(next), "else" | "as")
                    || next.kind == TokenKind::Sign(b'#')
            })
        {
            break;
        }
    }
    length
}

/// Source text on one line: no comments, and one space for each gap between tokens.
pub fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    let mut previous: Option<Token> = None;
    for token in lexer::lex(text) {
        if token.kind == TokenKind::Comment {
            continue;
        }
        if previous.is_some_and(|previous| previous.end < token.start) {
            line.push(' ');
        }
        match token.text(text) {
            string if token.kind == TokenKind::Str && string.contains('\n') => {
                line += &format!("{:?}", literal::string(string).unwrap_or_default());
            }
            other => line += other,
        }
        previous = Some(token);
    }
    line
}

#[derive(pest_derive::Parser)]
#[grammar = "syntax/grammar.pest"]
struct Grammar;
