//! BehaviorTree.CPP's XML, versions 3 and 4.
//!
//! `files` parses, `read` builds the trees, `types` infers the type of each key and port, and the
//! other modules translate.

mod branches;
mod built_ins;
mod files;
mod keys;
mod leaves;
mod models;
mod parallels;
mod read;
mod subtrees;
mod types;
mod vocabulary;
mod xml;

use super::Converted;
use super::common;
use super::common::agent::Agent;
use super::common::document::Document;
use super::common::findings::Findings;
use super::common::foreign::{Category, Foreign};
use super::common::node::Node;
use crate::diagnostic::Sink;
use crate::source::{FileId, Sources};
use keys::Scope;
use read::Project;
use subtrees::Interface;
use types::Types;

pub fn convert(file: FileId, sources: &mut Sources, sink: &mut Sink) -> Option<Converted> {
    let mut findings = Findings::default();
    let files = files::load(file, sources, &mut findings);
    let project = read::read(&files, &common::file_stem(&sources[file]), &mut findings);
    let document = project.map(|project| translate(&project, &mut findings));
    common::finish(document, findings, sink)
}

fn translate(project: &Project, findings: &mut Findings) -> Document {
    let (forest, types) = (&project.forest, Types::infer(project, findings));
    let (mut agent, mut items) = (Agent::default(), Vec::new());
    // In the order of the file, which is not that of translation.
    for tree in &forest.trees {
        tree.root.walk(&mut |node| {
            if matches!(node.category, Category::Action | Category::Condition | Category::Leaf) {
                leaves::declare(node, project, &types, &mut agent);
            }
        });
    }
    let mut interfaces = vec![Interface::default(); forest.trees.len()];
    for &tree in &forest.order {
        let mut translator = Translator {
            project,
            types: &types,
            interfaces: &interfaces,
            tree,
            scope: Scope::new(&forest.roles[tree], &types.keys[tree]),
            agent: &mut agent,
            findings,
        };
        let root = translator.node(&forest.trees[tree].root);
        let (scope, can_run) = (translator.scope, root.can_run);
        let mut item = forest.item(tree, root);
        interfaces[tree] = Interface { parameters: scope.declare(&mut item), can_run };
        items.push(item);
    }
    Document { agent_name: forest.agent_name.clone(), agent, items }
}

/// Translates one tree.
struct Translator<'a> {
    project: &'a Project,
    types: &'a Types,
    /// Of the trees that are done.
    interfaces: &'a [Interface],
    tree: usize,
    scope: Scope<'a>,
    agent: &'a mut Agent,
    findings: &'a mut Findings,
}

impl Translator<'_> {
    fn node(&mut self, foreign: &Foreign) -> Node {
        let children = foreign.children.iter().map(|child| self.node(child)).collect();
        let node = match foreign.category {
            Category::BuiltIn => self.built_in(foreign, children),
            Category::Action | Category::Condition | Category::Leaf => Some(self.leaf(foreign)),
            Category::Call { tree, shares_keys } => self.call(foreign, tree, shares_keys),
            Category::Refused => None,
        };
        node.unwrap_or_else(Node::refused).noted(foreign.span, &foreign.comments)
    }

    fn is_v4(&self) -> bool {
        self.project.is_v4(self.tree)
    }
}
