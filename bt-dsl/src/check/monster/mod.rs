//! Makes each `monster` an ordinary tree: the standard brain, with its settings and attack spliced in.
//!
//! A name keeps the file in which it was written, so the brain's names and the program's never
//! capture each other.

mod settings;
mod text;

use std::borrow::Cow;

use super::report::Report;
use crate::diagnostic::{Code, Sink};
use crate::program::Origin;
use crate::source::{FileId, Sources};
use crate::syntax::ast::{self, ItemKind};
use crate::syntax::{self, Module};

pub use settings::is_setting;
pub use text::expand_monsters;

const BRAIN: &str = include_str!("brain.bt");
/// Each is a copy of the brain, so a small file could otherwise fill the memory.
const MOST_MONSTERS: usize = 1_000;

/// The standard brain, parsed.
struct Brain {
    /// The items that a program with a monster sees.
    shared: ast::File,
    tree: ast::Tree,
}

/// The modules with a tree for each monster, after the monster items if any of them sees those.
/// Also gives the brain's file.
pub(super) fn splice<'m>(
    modules: &'m [Module],
    sources: &mut Sources,
    report: &mut Report,
) -> (Cow<'m, [Module]>, Option<FileId>) {
    let is_monster = |item: &ast::Item| matches!(item.kind, ItemKind::Monster(_));
    let sees_monsters =
        |file: &ast::File| file.imports_monster.is_some() || file.items.iter().any(is_monster);
    if !modules.iter().any(|module| sees_monsters(&module.file)) {
        return (Cow::Borrowed(modules), None);
    }
    let mut monsters =
        modules.iter().flat_map(|module| &module.file.items).filter(|item| is_monster(item));
    if let Some(excess) = monsters.nth(MOST_MONSTERS) {
        let message = format!("the program has more than the limit of {MOST_MONSTERS} monsters");
        report.add(Code::TooLarge, excess.name.span, message, "Compile them in several files.");
        return (Cow::Borrowed(&[]), None);
    }
    let brain = Brain::parse(sources);
    let mut spliced = vec![Module { file: brain.shared.clone(), origin: Origin::Monster }];
    spliced.extend_from_slice(modules);
    for item in spliced.iter_mut().flat_map(|module| &mut module.file.items) {
        if let ItemKind::Monster(monster) = &item.kind {
            item.kind = ItemKind::Tree(brain.splice(monster, report));
        }
    }
    (Cow::Owned(spliced), Some(brain.shared.id))
}

impl Brain {
    fn parse(sources: &mut Sources) -> Self {
        let id = sources.add("<monster>", None, BRAIN.into());
        let mut shared = syntax::parse(id, sources, &mut Sink::default());
        let Some(ast::Item { kind: ItemKind::Tree(tree), .. }) = shared.items.pop() else {
            unreachable!("brain.bt ends with its tree");
        };
        Self { shared, tree }
    }

    fn splice(&self, monster: &ast::Monster, report: &mut Report) -> ast::Tree {
        let mut tree = self.tree.clone();
        for setting in settings::known(monster, report) {
            if let Some(default) = default_of(&mut tree, &setting.name.text) {
                *default = setting.value.clone();
            }
        }
        if let (Some(attack), Some(default)) = (&monster.attack, default_attack(&mut tree)) {
            *default = attack.clone();
        }
        if let (Some(own), Some(blackboard)) = (&monster.blackboard, &mut tree.blackboard) {
            blackboard.attributes = own.attributes.clone();
            blackboard.fields.extend_from_slice(&own.fields);
        }
        tree.agents.extend_from_slice(&monster.agents);
        tree.items.extend_from_slice(&monster.items);
        tree
    }
}

/// Where a setting's value stands: it starts a field, or is the body of a `fn`.
fn default_of<'t>(tree: &'t mut ast::Tree, setting: &str) -> Option<&'t mut ast::Expr> {
    let mut fields = tree.blackboard.iter_mut().flat_map(|blackboard| &mut blackboard.fields);
    if let Some(field) = fields.find(|field| field.name.text == setting) {
        return field.initial.as_mut();
    }
    tree.items.iter_mut().find_map(|item| match &mut item.kind {
        ItemKind::Function(function) if item.name.text == setting => Some(&mut function.body),
        _ => None,
    })
}

fn default_attack(tree: &mut ast::Tree) -> Option<&mut ast::Node> {
    tree.items.iter_mut().find_map(|item| match &mut item.kind {
        ItemKind::Subtree(subtree) if item.name.text == "Attack" => Some(&mut subtree.root),
        _ => None,
    })
}
