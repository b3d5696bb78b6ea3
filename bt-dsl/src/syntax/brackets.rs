//! Reports unbalanced brackets, and balances them so that the rest of the file can be read.

use super::context::Context;
use super::lexer::{Token, TokenKind};
use super::spelling::starts_item;
use crate::diagnostic::{Code, Diagnostic};

/// The same tokens with every bracket matched. Those that it adds are empty.
pub fn balance(context: &mut Context, tokens: Vec<Token>) -> Vec<Token> {
    if is_balanced(&tokens) {
        return tokens;
    }
    // An item that starts a line is taken to start afresh, whatever was left open before it.
    let source = context.source;
    let continues = |_: &Token, next: &Token| {
        !(source.text[..next.start as usize].ends_with('\n')
            && starts_item(next.text(&source.text)))
    };
    let mut balanced = Vec::with_capacity(tokens.len());
    for item in tokens.chunk_by(continues) {
        if context.gave_up() {
            break;
        } else if is_balanced(item) {
            balanced.extend(item);
        } else {
            let mut repair =
                Repair { output: &mut balanced, open: Vec::new(), fault: None, suspect: None };
            repair.run(context, item);
            let cut_short = |token: &Token| {
                matches!(token.kind, TokenKind::UnclosedString | TokenKind::UnclosedComment)
            };
            if let Some(fault) = repair.fault.filter(|_| !item.iter().any(cut_short)) {
                context.report(fault.describe(context));
            }
            context.silence(context.span(item[0]).to(context.span(item[item.len() - 1])));
        }
    }
    balanced
}

pub fn is_balanced(tokens: &[Token]) -> bool {
    let mut open = Vec::new();
    for token in tokens {
        match token.kind {
            TokenKind::Open(bracket) => open.push(bracket),
            TokenKind::Close(bracket) if open.pop() != Some(bracket) => return false,
            _ => {}
        }
    }
    open.is_empty()
}

struct Repair<'a> {
    output: &'a mut Vec<Token>,
    open: Vec<(u8, Token)>,
    /// The first one. Those after it may be its echoes.
    fault: Option<Fault>,
    /// The first pair of braces whose lines are indented differently.
    suspect: Option<(Token, Token)>,
}

enum Fault {
    Unclosed(Token),
    Unopened(Token),
}

impl Repair<'_> {
    fn run(&mut self, context: &Context, item: &[Token]) {
        let mut previous = item[0];
        for &token in item {
            if matches!(token.kind, TokenKind::Sign(b';' | b'@') | TokenKind::Close(b'{')) {
                self.close_while(previous, |bracket| bracket == b'(');
            }
            match token.kind {
                TokenKind::Open(bracket) => self.open.push((bracket, token)),
                TokenKind::Sign(b';') => self.close_while(previous, |bracket| bracket == b'['),
                TokenKind::Close(bracket) if !self.close(context, bracket, token) => continue,
                _ => {}
            }
            self.output.push(token);
            previous = token;
        }
        if let Some((opening, _)) = self.suspect.filter(|_| !self.open.is_empty()) {
            self.fault.get_or_insert(Fault::Unclosed(opening));
        }
        self.close_while(previous, |_| true);
    }

    /// Matches a closing bracket with the innermost open one, if that is of its kind.
    fn close(&mut self, context: &Context, bracket: u8, closing: Token) -> bool {
        let Some((_, opening)) = self.open.pop_if(|(open, _)| *open == bracket) else {
            let earlier = self.suspect.filter(|_| bracket == b'{').map(|(_, closing)| closing);
            self.fault.get_or_insert(Fault::Unopened(earlier.unwrap_or(closing)));
            return false;
        };
        if bracket == b'{'
            && self.suspect.is_none()
            && context.line(opening) != context.line(closing)
            && indentation(context, opening) != indentation(context, closing)
        {
            self.suspect = Some((opening, closing));
        }
        true
    }

    fn close_while(&mut self, previous: Token, should_close: impl Fn(u8) -> bool) {
        while let Some((bracket, opening)) = self.open.pop_if(|(open, _)| should_close(*open)) {
            self.fault.get_or_insert(Fault::Unclosed(opening));
            self.output.push(Token {
                kind: TokenKind::Close(bracket),
                start: previous.end,
                ..previous
            });
        }
    }
}

fn indentation(context: &Context, token: Token) -> usize {
    let line = &context.source.text[context.source.line_range(context.line(token))];
    line.len() - line.trim_start().len()
}

impl Fault {
    fn describe(self, context: &Context) -> Diagnostic {
        let (Self::Unclosed(token) | Self::Unopened(token)) = self;
        let bracket = context.text(token);
        let partner = &")(][}{"["()[]{}".find(bracket).unwrap_or_default()..][..1];
        let (message, help) = match self {
            Self::Unclosed(_) => (
                format!("this `{bracket}` is never closed"),
                format!("add the missing `{partner}`"),
            ),
            Self::Unopened(_) => (
                format!("this `{bracket}` closes nothing"),
                format!("remove it, or add the missing `{partner}`"),
            ),
        };
        Diagnostic::new(Code::UnbalancedBracket, context.span(token), message).help(help)
    }
}
