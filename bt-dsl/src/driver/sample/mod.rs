//! Checks a sample of a very large file first. If that is full of mistakes, the rest is not read,
//! since its syntax tree alone would take seconds and a gigabyte.

mod choice;

use super::echoes::{Spoiled, is_echo, words};
use crate::check;
use crate::diagnostic::{Code, Diagnostic, Sink};
use crate::program::Program;
use crate::source::{FileId, Sources, Span};
use crate::syntax::lexer::{Token, TokenKind, lex};
use crate::syntax::spelling::starts_item;
use crate::syntax::{self, Module, ast};
use choice::{choose, head, key};
use std::collections::BTreeSet;

/// How many tokens a file must have to be sampled.
const LARGE: usize = 400_000;
const MAX_ERRORS: usize = 100;

pub struct Sample {
    pub file: FileId,
    /// The file with all else blanked, and with the brackets closed where an item is cut.
    text: String,
    /// What a cut makes wrong: the end of its item, and the head of each bracket that is open there.
    cut: Vec<Span>,
    /// The names that the rest may declare.
    elsewhere: BTreeSet<String>,
    /// The first token that is left out.
    unread: Span,
    sink: Sink,
}

impl Sample {
    /// `None` for a file that should be read whole. Otherwise also the sample's syntax tree.
    pub fn take(file: FileId, sources: &Sources) -> Option<(Self, ast::File)> {
        let whole = Some(&sources[file].text).filter(|text| text.len() > LARGE)?;
        let mut tokens = lex(whole);
        tokens.retain(|token| token.kind != TokenKind::Comment);
        if tokens.len() < LARGE {
            return None;
        }
        let items = syntax::items_within_limits(file, sources, &tokens)?;
        let blank = |byte| if byte == b'\n' { byte } else { b' ' };
        let mut text: Vec<u8> = whole.bytes().map(blank).collect();
        let (mut cut, mut elsewhere, mut unread) = (Vec::new(), BTreeSet::new(), None);
        for (item, wanted) in items.iter().zip(choose(whole, &items)) {
            let is_refused =
                (1..item.len()).contains(&wanted) && syntax::is_past_a_limit(file, sources, item);
            let length = if is_refused { item.len() } else { length_to_keep(item, wanted) };
            let (kept, rest) = item.split_at(length);
            unread = unread.or(rest.first().copied());
            let (Some(first), Some(last)) = (kept.first(), kept.last()) else {
                elsewhere.extend(head(whole, item).map(|(_, name)| key(name).into_owned()));
                continue;
            };
            let bytes = first.start as usize..last.end as usize;
            text[bytes.clone()].copy_from_slice(&whole.as_bytes()[bytes.clone()]);
            let Some(end) = rest.last() else { continue };
            let (mut closers, heads): (Vec<_>, Vec<_>) =
                open_brackets(file, kept)?.into_iter().rev().unzip();
            closers.extend((end.kind == TokenKind::Sign(b';')).then_some(b';'));
            let room = text[bytes.end..end.end as usize].get_mut(..closers.len())?;
            room.copy_from_slice(&closers);
            cut.push(Span { file, start: last.start as usize, end: end.end as usize });
            cut.extend(heads);
            elsewhere.extend(declared_names(whole, rest)?);
        }
        let unread =
            unread.map(|it| Span { file, start: it.start as usize, end: it.end as usize })?;
        let text = String::from_utf8(text).ok()?;
        let mut sample = Self { file, text, cut, elsewhere, unread, sink: Sink::default() };
        let syntax = syntax::parse(file, &sample.among(sources), &mut sample.sink);
        Some((sample, syntax))
    }

    /// The errors that the rest of the file cannot undo and a stub of the API, if they are too many.
    pub fn verdict(
        mut self,
        modules: &[Module],
        sources: &mut Sources,
    ) -> Option<(Program, Vec<Diagnostic>)> {
        let (mut sampled, mut found) = (self.among(sources), Sink::default());
        let program = check::check(modules, &mut sampled, &mut found);
        let mut errors = found.finish();
        errors.retain(|error| error.is_error() && !is_echo(error, modules, &sampled));

        let own = modules.iter().find(|module| module.file.id == self.file)?;
        let looks_elsewhere = |item: &&ast::Item| {
            let after_name = Span { start: item.name.span.end.min(item.span.end), ..item.span };
            words(sampled.text(after_name)).any(|word| self.elsewhere.contains(&*key(word)))
        };
        let unsure = own.file.items.iter().filter(looks_elsewhere).map(|item| item.name.span);
        let unsure = Spoiled::new(modules, &sampled, unsure.collect());
        errors.retain(|error| error.code == Code::DuplicateName || !unsure.contains(error.span));
        errors.extend(std::mem::take(&mut self.sink).finish());
        errors.retain(|Diagnostic { span, .. }| {
            let meets = |cut: &Span| span.start < cut.end && cut.start < span.end;
            span.file == self.file && !self.cut.iter().any(meets)
        });
        if errors.len() <= MAX_ERRORS {
            return None;
        }
        let message = format!(
            "more than {MAX_ERRORS} errors in a sample of a very large file; the rest is not read"
        );
        let help = "mend the other errors";
        errors.push(Diagnostic::new(Code::TooLarge, self.unread, message).help(help));
        sampled.replace(self.file, sources[self.file].text.clone());
        *sources = sampled;
        Some((program, errors))
    }

    fn among(&self, sources: &Sources) -> Sources {
        let mut sampled = sources.clone();
        sampled.replace(self.file, self.text.clone());
        sampled
    }
}

/// An item is cut at the end of an entry, and that of a node if one is near.
fn length_to_keep(item: &[Token], wanted: usize) -> usize {
    if wanted == 0 {
        return 0;
    }
    let after = |sign, reach| {
        let mut next = item[wanted..].iter().take(reach);
        next.position(|token| token.kind == TokenKind::Sign(sign)).map(|at| wanted + at + 1)
    };
    after(b';', wanted).or_else(|| after(b',', usize::MAX)).unwrap_or(item.len())
}

/// The closer and the head of each bracket that `tokens` leave open. `None` if they do not nest.
fn open_brackets(file: FileId, tokens: &[Token]) -> Option<Vec<(u8, Span)>> {
    let (mut open, mut head) = (Vec::new(), tokens.first()?.start as usize);
    for token in tokens {
        let end = token.end as usize;
        match token.kind {
            TokenKind::Open(bracket) => open.push((bracket, Span { file, start: head, end })),
            TokenKind::Close(bracket) => head = open.pop().filter(|top| top.0 == bracket)?.1.start,
            _ => {}
        }
        if let TokenKind::Sign(b';') | TokenKind::Open(b'{') | TokenKind::Close(b'{') = token.kind {
            head = end;
        }
    }
    let closer = |bracket| if bracket == b'(' { b')' } else { bracket + 2 };
    Some(open.into_iter().map(|(bracket, head)| (closer(bracket), head)).collect())
}

/// `None` if the tokens could declare any name.
fn declared_names(text: &str, tokens: &[Token]) -> Option<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for pair in tokens.windows(2).filter(|pair| pair[0].kind == TokenKind::Word) {
        let name = match [pair[0], pair[1]].map(|token| token.text(text)) {
            ["import" | "monster", _] => return None,
            [name, ":"] | ["query" | "effect" | "action", name] => name,
            [keyword, name] if starts_item(keyword) => name,
            _ => continue,
        };
        names.insert(key(name));
    }
    Some(names.into_iter().map(String::from).collect())
}
