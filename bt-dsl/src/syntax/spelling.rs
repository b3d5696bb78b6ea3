//! Writes tokens in the form that `grammar.pest` reads.
//!
//! pest matches text. Giving it tokens spares it white space, comments and Unicode, which is most of
//! its time in a macro that was built without optimisation.

use super::lexer::{Token, TokenKind};

/// A row of tokens, spelled out.
pub struct Spelling {
    pub text: String,
    starts: Vec<u32>,
}

impl Spelling {
    /// `tokens` are balanced.
    pub fn new(source: &str, tokens: &[Token]) -> Self {
        let mut text = String::with_capacity(tokens.len() * 4);
        let mut starts = Vec::with_capacity(tokens.len());
        for (index, token) in tokens.iter().enumerate() {
            starts.push(text.len() as u32);
            text.push_str(match token.kind {
                TokenKind::Word if is_keyword(source, tokens, index) => token.text(source),
                TokenKind::Word => "NAME",
                TokenKind::Number => "NUMBER",
                TokenKind::Str => "STRING",
                TokenKind::Close(b'(') => ")",
                TokenKind::Close(b'[') => "]",
                TokenKind::Close(_) => "}",
                TokenKind::Open(_) | TokenKind::Sign(_) | TokenKind::Signs => token.text(source),
                _ => "OTHER",
            });
            text.push(' ');
        }
        starts.push(text.len() as u32);
        Self { text, starts }
    }

    /// From text that is spelled already.
    pub fn from_text(text: String) -> Self {
        let after_spaces = text.match_indices(' ').map(|(at, _)| at as u32 + 1);
        Self { starts: std::iter::once(0).chain(after_spaces).collect(), text }
    }

    /// The index of the token at `offset`; at the end of the text, the number of tokens.
    pub fn token_at(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start as usize <= offset) - 1
    }

    /// Where a token starts, or the end of the text for an index past the last.
    pub fn offset_of(&self, index: usize) -> usize {
        self.starts.get(index).map_or(self.text.len(), |&start| start as usize)
    }
}

pub const ITEM_KEYWORDS: [&str; 14] = [
    "agent",
    "tree",
    "subtree",
    "decorator",
    "composite",
    "fn",
    "monster",
    "test",
    "const",
    "struct",
    "enum",
    "brain",
    "type",
    "import",
];

/// Whether an item can start with this token.
pub fn starts_item(text: &str) -> bool {
    text == "#" || ITEM_KEYWORDS.contains(&text)
}

/// The grammar takes any keyword as a name where no keyword fits. It cannot do so cheaply for the
/// words that start a node or a value, so those are keywords only before what must follow them.
pub fn is_keyword(source: &str, tokens: &[Token], index: usize) -> bool {
    let kind = |ahead: usize| tokens.get(index + ahead).map(|token| token.kind);
    match tokens[index].text(source) {
        "if" => starts_condition(&tokens[index + 1..]),
        "while" => starts_node(source, tokens, index) && starts_condition(&tokens[index + 1..]),
        "in" => index >= 2 && tokens[index - 2].text(source) == "for",
        "on" => index >= 1 && tokens[index - 1].kind == TokenKind::Sign(b'@'),
        "composite" | "struct" | "brain" => {
            kind(1) == Some(TokenKind::Word) && tokens[index + 1].text(source) != "as"
        }
        "let" => starts_pattern(source, tokens, index + 1),
        "match" => starts_match(source, &tokens[index + 1..]),
        "else" => matches!(kind(1), Some(TokenKind::Word | TokenKind::Open(b'{'))),
        // In `if rust { … }` it is a name.
        "rust" => {
            index > 0
                && matches!(
                    tokens[index - 1].kind,
                    TokenKind::Sign(b'=' | b',') | TokenKind::Open(_)
                )
        }
        "abort" | "action" | "agent" | "as" | "attack" | "blackboard" | "check" | "const"
        | "decorator" | "effect" | "enum" | "false" | "fn" | "for" | "given" | "import"
        | "latent" | "monster" | "mut" | "passive" | "private" | "query" | "seed" | "shared"
        | "start" | "subtree" | "test" | "tick" | "tree" | "true" | "type" | "with" | "within"
        | "reload" => true,
        _ => false,
    }
}

/// Whether a node could start at this token, after another, a decorator or the head of an arm.
fn starts_node(source: &str, tokens: &[Token], index: usize) -> bool {
    use TokenKind::{Close, Open, Sign, Word};
    match tokens[..index] {
        [.., before, last] if last.kind == Word => {
            before.kind == Sign(b'@') || last.text(source) == "attack"
        }
        [.., last] => {
            matches!(last.kind, Open(b'{') | Close(_) | Sign(b';')) || last.text(source) == "=>"
        }
        [] => false,
    }
}

/// Tells `let -1 = …` and `let (A | B) = …` from uses of something named `let`.
fn starts_pattern(source: &str, tokens: &[Token], index: usize) -> bool {
    use TokenKind::{Number, Open, Sign, Str, Word};
    let kind = |at: usize| tokens.get(at).map(|token| token.kind);
    let ends_pattern = |at| matches!(kind(at), Some(Sign(b'=' | b'|')));
    match kind(index) {
        Some(Sign(b'-')) => kind(index + 1) == Some(Number) && ends_pattern(index + 2),
        Some(Open(b'(')) => {
            let is_given = index >= 2 && ["given", ","].contains(&tokens[index - 2].text(source));
            !is_given && ends_pattern(index + group_length(&tokens[index..]))
        }
        next => matches!(next, Some(Word | Number | Str | Sign(b'|'))),
    }
}

/// Tells `if (a || b) {` from `if(a);`, which calls something named `if`.
fn starts_condition(rest: &[Token]) -> bool {
    use TokenKind::{Close, Number, Open, Sign, Str, Word};
    match rest.first().map(|token| token.kind) {
        Some(Open(b'(')) => {
            let after = rest.get(group_length(rest)).map(|token| token.kind);
            !matches!(after, None | Some(Sign(b';' | b',') | Close(_)))
                && rest[1].kind != Close(b'(')
        }
        next => matches!(next, Some(Word | Number | Str | Open(b'{') | Sign(b'!' | b'-'))),
    }
}

/// Tells `match order {` and `match (a) { b => …` from uses of something named `match`.
fn starts_match(source: &str, rest: &[Token]) -> bool {
    use TokenKind::{Close, Number, Open, Sign, Str, Word};
    /// The index of the first token outside brackets that is `wanted` or ends an entry.
    fn next(tokens: &[Token], wanted: impl Fn(Token) -> bool) -> Option<usize> {
        let mut index = 0;
        // Operators may chain only so far, and a longer search would take quadratic time.
        for _ in 0..4 * super::MAX_DEPTH {
            match *tokens.get(index)? {
                token if wanted(token) => return Some(index),
                Token { kind: Sign(b';' | b',') | Close(_), .. } => break,
                _ => index += group_length(&tokens[index..]),
            }
        }
        None
    }
    match rest.first().map(|token| (token.kind, token.text(source))) {
        Some((Word, word)) => !matches!(word, "as" | "for" | "in"),
        Some((Number | Str, _)) => true,
        Some((Open(b'(' | b'[') | Sign(b'!' | b'-'), _)) => {
            next(rest, |token| token.kind == Open(b'{'))
                .and_then(|arms| next(&rest[arms + 1..], |token| token.text(source) == "=>"))
                .is_some()
        }
        _ => false,
    }
}

/// How many tokens the group at the start of `tokens` has, with its brackets.
pub fn group_length(tokens: &[Token]) -> usize {
    let mut depth = 0_isize;
    let last = tokens.iter().position(|token| {
        match token.kind {
            TokenKind::Open(_) => depth += 1,
            TokenKind::Close(_) => depth -= 1,
            _ => {}
        }
        depth <= 0
    });
    last.map_or(tokens.len(), |last| last + 1)
}

/// The index of an item's keyword.
pub fn past_attributes(item: &[Token]) -> usize {
    let mut index = 0;
    while index + 2 < item.len() && item[index].kind == TokenKind::Sign(b'#') {
        index += 1 + group_length(&item[index + 1..]);
    }
    index
}
