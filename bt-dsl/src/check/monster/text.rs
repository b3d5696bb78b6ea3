//! Writes monsters out as ordinary trees, for `btc expand`.

use std::collections::BTreeSet;
use std::ops::Range;

use super::{BRAIN, Brain, default_attack, default_of};
use crate::diagnostic::Sink;
use crate::program::{MemberKind, Program};
use crate::source::{FileId, Sources, Span};
use crate::syntax;
use crate::syntax::ast::{self, ItemKind, NodeKind};

/// A range of a text, and what takes its place.
type Edit = (Range<usize>, String);

/// The text of `file` with each monster written as a tree that behaves and saves the same.
/// `program` is what the file compiled to, without errors.
pub fn expand_monsters(file: FileId, sources: &Sources, program: &Program) -> String {
    let syntax = syntax::parse(file, sources, &mut Sink::default());
    let mut needs_import = syntax.imports_monster.is_none();
    let mut brain = Brain::parse(&mut Sources::default());
    let mut edits = Vec::new();
    for item in &syntax.items {
        if let ItemKind::Monster(monster) = &item.kind {
            edits.push((
                item.span.start..item.span.end,
                brain.write(item, monster, sources, program),
            ));
            if std::mem::take(&mut needs_import) {
                edits.push((0..0, "import monster;\n\n".into()));
            }
        }
    }
    apply(&sources[file].text, 0, edits)
}

impl Brain {
    fn write(
        &mut self,
        item: &ast::Item,
        monster: &ast::Monster,
        sources: &Sources,
        program: &Program,
    ) -> String {
        let text = &sources[item.span.file].text;
        let mut spliced: Vec<Edit> = Vec::new();
        for setting in &monster.settings {
            let default = default_of(&mut self.tree, &setting.name.text);
            spliced.extend(
                default
                    .map(|default| (range(default.span), text[range(setting.value.span)].into())),
            );
        }
        if let (Some(attack), Some(default)) = (&monster.attack, default_attack(&mut self.tree)) {
            spliced.push((extent(default, BRAIN), indent(&text[extent(attack, text)])));
        }
        if let (Some(own), Some(blackboard)) = (&monster.blackboard, &self.tree.blackboard) {
            let fields =
                own.fields.iter().map(|field| format!("    {}\n    ", write_field(field, text)));
            let end = blackboard.span.start + BRAIN[blackboard.span.start..].find('}').unwrap_or(0);
            spliced.push((end..end, fields.collect()));
            spliced.push((
                blackboard.span.start..blackboard.span.start,
                write_attributes(&own.attributes, text, "    "),
            ));
        }
        let root = extent(&self.tree.root, BRAIN).start;
        let write_item = |inner: &ast::Item| {
            format!(
                "{}{}\n\n    ",
                write_attributes(&inner.attributes, text, "    "),
                &text[range(inner.span)]
            )
        };
        spliced.push((root..root, monster.items.iter().map(write_item).collect()));

        let shared =
            program.members.iter().filter(|member| matches!(member.kind, MemberKind::Shared(_)));
        let own_words = spliced.iter().flat_map(|(_, text)| words(text).map(|(_, word)| word));
        let taken = own_words.chain(shared.map(|member| member.item.name.as_str())).collect();
        let body = self.tree.agents[0].span.end;
        let mut edits = self.renames(body, &taken);
        edits.retain(|(renamed, _)| {
            !spliced.iter().any(|(replaced, _)| replaced.contains(&renamed.start))
        });
        edits.extend(spliced);

        let agents = monster.agents.iter().filter(|agent| agent.text != "Body");
        let agents: String =
            agents.map(|agent| format!(" + {}", &text[range(agent.span)])).collect();
        format!(
            "tree {}<Body{agents}{}",
            &text[range(item.name.span)],
            apply(BRAIN.trim_end(), body, edits)
        )
    }

    /// Text has no hygiene, so a private name of the brain gives way to any that the monster uses.
    fn renames(&self, from: usize, taken: &BTreeSet<&str>) -> Vec<Edit> {
        let fields = self.tree.blackboard.iter().flat_map(|blackboard| &blackboard.fields);
        let fields: Vec<_> =
            fields.filter(|field| field.private).map(|field| field.name.text.as_str()).collect();
        let is_item = |word: &str| self.tree.items.iter().any(|item| item.name.text == word);
        let is_private = |at: usize, word: &str| {
            fields.contains(&word) || (is_item(word) && BRAIN[at + word.len()..].starts_with('('))
        };
        let clashes = words(BRAIN)
            .filter(|&(at, word)| at >= from && taken.contains(word) && is_private(at, word));
        let rename = |(at, word): (usize, &str)| {
            let mut free = format!("{word}_");
            while taken.contains(free.as_str()) {
                free.push('_');
            }
            (at..at + word.len(), free)
        };
        clashes.map(rename).collect()
    }
}

/// `text` from `start` on, with edits that do not overlap.
fn apply(text: &str, mut start: usize, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let mut edited = String::new();
    for (range, replacement) in edits {
        edited.extend([&text[start..range.start], &replacement]);
        start = range.end;
    }
    edited + &text[start..]
}

fn write_field(field: &ast::Field, text: &str) -> String {
    let attributes = write_attributes(&field.attributes, text, "        ");
    let end = field.initial.as_ref().map_or(field.ty.span, |initial| initial.span).end;
    format!(
        "{attributes}{}{};",
        if field.private { "private " } else { "" },
        &text[field.name.span.start..end]
    )
}

fn write_attributes(attributes: &ast::Attributes, text: &str, indent: &str) -> String {
    let docs = attributes.docs.iter().map(|line| format!("///{line}\n{indent}"));
    docs.chain(
        attributes
            .list
            .iter()
            .map(|attribute| format!("{}\n{indent}", &text[range(attribute.span)])),
    )
    .collect()
}

/// A whole node, with its decorators and its blocks or semicolon.
fn extent(node: &ast::Node, text: &str) -> Range<usize> {
    let start = node.decorators.first().map_or(node.span, |first| first.span).start;
    let end = match &node.kind {
        NodeKind::Call(ast::Call { block: Some(block), .. }) => block.span.end,
        NodeKind::If { then, otherwise, .. } => otherwise.as_ref().unwrap_or(then).span.end,
        _ => semicolon_after(node.span.end, text),
    };
    start..end
}

/// The end of the first semicolon that is in no comment.
fn semicolon_after(start: usize, text: &str) -> usize {
    let mut ends = text[start..].match_indices(';').map(|(at, _)| start + at + 1);
    ends.find(|&end| syntax::one_line(&text[start..end]).trim() == ";").unwrap_or(start)
}

/// One level deeper, unless that could change a string.
fn indent(text: &str) -> String {
    if text.contains('"') { text.into() } else { text.replace("\n ", "\n     ") }
}

fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut start = 0;
    text.split_inclusive(|c| !unicode_ident::is_xid_continue(c)).map(move |piece| {
        start += piece.len();
        (start - piece.len(), piece.trim_end_matches(|c| !unicode_ident::is_xid_continue(c)))
    })
}

fn range(span: Span) -> Range<usize> {
    span.start..span.end
}
