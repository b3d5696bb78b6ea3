//! Guesses what a broken declaration meant, so that the macro's stub of the API still has it.

use super::{Builder, Pair};
use crate::syntax::lexer::Token;
use crate::syntax::spelling::Spelling;
use crate::syntax::{Grammar, Rule};
use pest::Parser;
use std::ops::Range;

/// Each guess parses the entry again, so a long one is not worth it.
const MAX_TOKENS: usize = 20_000;

/// Where an entry broke, and the tokens that could have stood there.
pub(super) struct Breakage {
    pub entry: Rule,
    pub tokens: Range<usize>,
    pub at: usize,
    pub wanted: Vec<&'static str>,
}

impl Builder<'_, '_> {
    /// Builds the entry with the first edit that makes it whole: a wanted token put in, put in place
    /// of the one found, or that one left out. Its error is reported already.
    pub(super) fn repair<T>(
        &mut self,
        breakage: Option<Breakage>,
        build: impl FnOnce(&mut Builder, Pair) -> T,
    ) -> Option<T> {
        let Breakage { entry, tokens, at, wanted } =
            breakage.filter(|breakage| breakage.tokens.len() <= MAX_TOKENS)?;
        // A wrong first word is a misspelt keyword, never a name that lacks one.
        let least = usize::from(at == tokens.start);
        let edits = wanted
            .iter()
            .flat_map(|&signs| (least..=1).map(move |removed| (signs, removed)))
            .chain([("", 1)]);
        let (edited, spelling) = edits
            .filter(|&(_, removed)| at + removed <= tokens.end)
            .map(|(signs, removed)| self.edit(tokens.start..at, signs, at + removed..tokens.end))
            .find(|(_, spelling)| {
                Grammar::parse(entry, &spelling.text)
                    .is_ok_and(|pairs| pairs.as_str() == spelling.text)
            })?;
        let pair = Grammar::parse(entry, &spelling.text).ok()?.next()?;
        let start =
            tokens.start.checked_sub(1).map_or(self.start, |before| self.tokens[before].end);
        let mut builder =
            Builder { context: self.context, start, tokens: &edited, spelling: &spelling, ..*self };
        Some(build(&mut builder, pair))
    }

    /// The tokens of two ranges with `signs` between them. Those that it adds are empty.
    fn edit(
        &self,
        before: Range<usize>,
        signs: &str,
        after: Range<usize>,
    ) -> (Vec<Token>, Spelling) {
        let spelled = |range: &Range<usize>| {
            &self.spelling.text
                [self.spelling.offset_of(range.start)..self.spelling.offset_of(range.end)]
        };
        let text =
            [spelled(&before), signs, if signs.is_empty() { "" } else { " " }, spelled(&after)]
                .concat();
        let last = self.tokens[before.end.saturating_sub(1).max(before.start)];
        let offset = if before.is_empty() { last.start } else { last.end };
        let added = signs.split_whitespace().map(|_| Token { start: offset, end: offset, ..last });
        let tokens = self.tokens[before]
            .iter()
            .copied()
            .chain(added)
            .chain(self.tokens[after].iter().copied());
        (tokens.collect(), Spelling::from_text(text))
    }
}
