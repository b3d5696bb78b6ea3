//! Which items of a very large file its sample holds.

use crate::driver::echoes::spelling;
use crate::syntax::lexer::{Token, TokenKind};
use crate::syntax::spelling::{past_attributes, starts_item};
use std::borrow::Cow;
use std::collections::BTreeMap;
use unicode_normalization::UnicodeNormalization;

/// The sample takes about so many tokens at each of so many places.
const AT_EACH: usize = 10_000;
const PLACES: usize = 16;
/// And at most so many more, for the items that those name.
const NAMED: usize = 100_000;

/// For each item, about how many of its first tokens to keep.
pub fn choose(text: &str, items: &[&[Token]]) -> Vec<usize> {
    let mut kept = evenly(items);
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    let mut has_monster = false;
    for (index, item) in items.iter().enumerate() {
        let head = head(text, item);
        // An import, and a program's first monster, bring names that stand nowhere in the file.
        let is_first_monster = head.is_some_and(|(keyword, _)| {
            keyword == "monster" && !std::mem::replace(&mut has_monster, true)
        });
        if head.is_none() || is_first_monster {
            kept[index] = item.len();
        }
        head.into_iter().for_each(|(_, name)| by_name.entry(key(name)).or_default().push(index));
    }

    let mut unread: Vec<_> = (0..items.len()).rev().filter(|&index| kept[index] > 0).collect();
    let mut room = NAMED;
    while let Some(user) = unread.pop() {
        let words = items[user][..kept[user]].iter().filter(|token| token.kind == TokenKind::Word);
        for named in words.filter_map(|word| by_name.remove(&key(word.text(text)))).flatten() {
            let missing = items[named].len() - kept[named];
            if named != user && (1..=room).contains(&missing) {
                (kept[named], room) = (items[named].len(), room - missing);
                unread.push(named);
            }
        }
    }
    kept
}

/// Neighbours from all over the file. Only a long item is cut.
fn evenly(items: &[&[Token]]) -> Vec<usize> {
    let total: usize = items.iter().map(|item| item.len()).sum();
    let (mut passed, mut places, mut owed) = (0, 0, 0);
    let share = |item: &&[Token]| {
        passed += item.len();
        let reached = (passed * PLACES).div_ceil(total);
        owed += (reached - std::mem::replace(&mut places, reached)) * AT_EACH;
        let kept = if owed == 0 { 0 } else { item.len().min(owed.max(AT_EACH)) };
        owed = owed.saturating_sub(kept);
        kept
    };
    items.iter().map(share).collect()
}

/// The keyword and the name of an item that declares one.
pub fn head<'t>(text: &'t str, item: &[Token]) -> Option<(&'t str, &'t str)> {
    let [keyword, name @ Token { kind: TokenKind::Word, .. }, ..] =
        item.get(past_attributes(item)..)?
    else {
        return None;
    };
    let keyword = keyword.text(text);
    (starts_item(keyword) && keyword != "import").then(|| (keyword, name.text(text)))
}

/// What all spellings of a name have in common.
pub fn key(word: &str) -> Cow<'_, str> {
    let word = spelling(word);
    if word.is_ascii() { word.into() } else { word.nfc().collect() }
}
