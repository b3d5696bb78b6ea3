//! Text to Rust's tokens, comments included.

use unicode_ident::{is_xid_continue, is_xid_start};

/// Offsets fit 32 bits, since the loader refuses larger files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub start: u32,
    pub end: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// An identifier or a keyword, perhaps raw.
    Word,
    Number,
    Str,
    /// A bracket, by its opening byte.
    Open(u8),
    /// A bracket, by the byte that opens it.
    Close(u8),
    /// Punctuation of one character.
    Sign(u8),
    /// Punctuation of several, such as `=>`.
    Signs,
    /// A token that only Rust has a use for: a lifetime, a character, a byte string.
    Other,
    Comment,
    UnclosedComment,
    /// Ends with its first line, so that the rest of the file is still read.
    UnclosedString,
    /// Characters that start no token.
    Unknown,
}

impl Token {
    pub fn text(self, source: &str) -> &str {
        &source[self.start as usize..self.end as usize]
    }
}

/// The tokens of `text`, in order.
pub fn lex(text: &str) -> Vec<Token> {
    let mut lexer = Lexer { text, bytes: text.as_bytes(), at: 0, strings_close: true };
    let mut tokens = Vec::new();
    let length = text.len();
    while lexer.at < length {
        let start = lexer.at as u32;
        if let Some(kind) = lexer.token() {
            tokens.push(Token { kind, start, end: lexer.at as u32 });
        }
    }
    tokens
}

struct Lexer<'a> {
    text: &'a str,
    bytes: &'a [u8],
    at: usize,
    /// Cleared by the first unclosed one, or each later one would search the whole file again.
    strings_close: bool,
}

impl Lexer<'_> {
    /// Steps over one token, or over one character of white space.
    fn token(&mut self) -> Option<TokenKind> {
        let first = self.bytes[self.at];
        self.at += 1;
        Some(match first {
            b' ' | b'\t'..=b'\r' => return None,
            b'(' | b'[' | b'{' => TokenKind::Open(first),
            b')' => TokenKind::Close(b'('),
            b']' => TokenKind::Close(b'['),
            b'}' => TokenKind::Close(b'{'),
            b';' | b',' | b'@' | b'#' | b'$' | b'?' | b'~' | b'^' => TokenKind::Sign(first),
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => self.word(self.at - 1),
            b'0'..=b'9' => self.number(first),
            b'"' => self.string(TokenKind::Str),
            b'\'' => self.character_or_lifetime(),
            b'/' if self.peek(0) == b'/' => {
                self.at = self.line_end();
                TokenKind::Comment
            }
            b'/' if self.peek(0) == b'*' => self.block_comment(),
            b'!' | b'%' | b'&' | b'*' | b'+' | b'-' | b'.' | b'/' | b':' | b'<'..=b'>' | b'|' => {
                self.signs(first)
            }
            _ => return self.unusual(),
        })
    }

    fn peek(&self, ahead: usize) -> u8 {
        if self.at + ahead < self.bytes.len() { self.bytes[self.at + ahead] } else { 0 }
    }

    fn character(&self, ahead: usize) -> char {
        self.text[self.at + ahead..].chars().next().unwrap_or('\0')
    }

    fn line_end(&self) -> usize {
        self.text[self.at..].find('\n').map_or(self.text.len(), |length| self.at + length)
    }

    fn starts_word(&self, ahead: usize) -> bool {
        self.peek(ahead) == b'_' || is_xid_start(self.character(ahead))
    }

    fn unusual(&mut self) -> Option<TokenKind> {
        let start = self.at - 1;
        self.at = start;
        let first = self.character(0);
        self.at += first.len_utf8();
        match first {
            '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}' => None,
            _ if is_xid_start(first) => Some(self.word(start)),
            _ => Some(TokenKind::Unknown),
        }
    }

    fn signs(&mut self, first: u8) -> TokenKind {
        self.at += match (first, self.peek(0)) {
            (b'.', b'.') if self.peek(1) == b'=' => 2,
            (b'=' | b'!' | b'<' | b'>' | b'+' | b'-' | b'*' | b'/' | b'%', b'=')
            | (b'-' | b'=', b'>')
            | (b':', b':')
            | (b'.', b'.')
            | (b'&', b'&')
            | (b'|', b'|') => 1,
            _ => return TokenKind::Sign(first),
        };
        TokenKind::Signs
    }

    fn rest_of_word(&mut self) {
        loop {
            match self.peek(0) {
                b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' => self.at += 1,
                0x80.. if is_xid_continue(self.character(0)) => {
                    self.at += self.character(0).len_utf8();
                }
                _ => return,
            }
        }
    }

    /// A word, or a literal with a prefix.
    fn word(&mut self, start: usize) -> TokenKind {
        self.rest_of_word();
        let next = self.peek(0);
        if !matches!(next, b'"' | b'#' | b'\'') {
            return TokenKind::Word;
        }
        match (&self.text[start..self.at], next) {
            ("r", b'#') if self.starts_word(1) => {
                self.at += 1;
                self.rest_of_word();
                TokenKind::Word
            }
            ("r", b'"' | b'#') => self.raw_string(TokenKind::Str),
            ("br" | "cr", b'"' | b'#') => self.raw_string(TokenKind::Other),
            ("b" | "c", b'"') => {
                self.at += 1;
                self.string(TokenKind::Other)
            }
            _ => TokenKind::Word,
        }
    }

    /// A point belongs to the number unless a second point or a word follows: `1..2`, `1.max(x)`.
    fn number(&mut self, first: u8) -> TokenKind {
        if first != b'0' || !matches!(self.peek(0), b'x' | b'o' | b'b') {
            self.digits();
            if self.peek(0) == b'.' && self.peek(1) != b'.' && !self.starts_word(1) {
                self.at += 1;
                self.digits();
            }
            if matches!((self.peek(0), self.peek(1)), (b'e' | b'E', b'+' | b'-')) {
                self.at += 2;
            }
        }
        self.rest_of_word();
        TokenKind::Number
    }

    fn digits(&mut self) {
        while matches!(self.peek(0), b'0'..=b'9' | b'_') {
            self.at += 1;
        }
    }

    fn string(&mut self, kind: TokenKind) -> TokenKind {
        let mut at = self.at;
        while self.strings_close && at < self.bytes.len() {
            if self.bytes[at] == b'"' {
                self.at = at + 1;
                return kind;
            }
            at += if self.bytes[at] == b'\\' { 2 } else { 1 };
        }
        self.strings_close = false;
        self.unclosed_string()
    }

    fn raw_string(&mut self, kind: TokenKind) -> TokenKind {
        let hashes = self.bytes[self.at..].iter().take_while(|&&byte| byte == b'#').count();
        if self.peek(hashes) != b'"' {
            return TokenKind::Word;
        }
        let closing = format!("\"{}", "#".repeat(hashes));
        self.at += hashes + 1;
        if self.strings_close
            && let Some(length) = self.text[self.at..].find(&closing)
        {
            self.at += length + closing.len();
            return kind;
        }
        self.strings_close = false;
        self.unclosed_string()
    }

    fn unclosed_string(&mut self) -> TokenKind {
        self.at = self.line_end();
        TokenKind::UnclosedString
    }

    fn character_or_lifetime(&mut self) -> TokenKind {
        let width = self.character(0).len_utf8();
        if self.peek(0) == b'\\' {
            // The longest is `\u{10FFFF}`.
            let Some(end) = (2..=10).find(|&ahead| self.peek(ahead) == b'\'') else {
                return TokenKind::Unknown;
            };
            self.at += end + 1;
        } else if self.peek(width) == b'\'' {
            self.at += width + 1;
        } else if self.starts_word(0) {
            self.rest_of_word();
            if self.peek(0) == b'\'' {
                self.at += 1;
                return TokenKind::Unknown;
            }
        } else {
            return TokenKind::Unknown;
        }
        TokenKind::Other
    }

    fn block_comment(&mut self) -> TokenKind {
        self.at += 1;
        let mut depth = 1_usize;
        while depth > 0 {
            match self.bytes[self.at..] {
                [] => return TokenKind::UnclosedComment,
                [b'/', b'*', ..] => (depth, self.at) = (depth + 1, self.at + 2),
                [b'*', b'/', ..] => (depth, self.at) = (depth - 1, self.at + 2),
                _ => self.at += 1,
            }
        }
        TokenKind::Comment
    }
}
