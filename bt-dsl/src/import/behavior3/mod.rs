//! behavior3: a tree or a project, as its editor saves them.

mod built_ins;
mod read;

use super::common::agent::{Agent, Member, MemberKind};
use super::common::calls::Forest;
use super::common::document::Document;
use super::common::findings::Findings;
use super::common::foreign::{Category, Foreign};
use super::common::node::Node;
use super::json::value::Json;
use crate::diagnostic::quoted;
use read::CustomNodes;

pub fn translate(project: &Json, file_stem: &str, findings: &mut Findings) -> Option<Document> {
    let (forest, custom_nodes) = read::read(project, file_stem, findings)?;
    let mut translator = Translator {
        forest: &forest,
        custom_nodes,
        agent: Agent::default(),
        can_run: vec![false; forest.trees.len()],
        has_displacer: vec![false; forest.trees.len()],
        displacers: 0,
        findings,
    };
    // In the order of the file, which is not that of translation.
    forest.trees.iter().for_each(|tree| tree.root.walk(&mut |node| _ = translator.declare(node)));
    let mut items = Vec::new();
    for &tree in &forest.order {
        translator.displacers = 0;
        let root = translator.node(&forest.trees[tree].root, forest.roles[tree].is_hurried);
        translator.can_run[tree] = root.can_run;
        translator.has_displacer[tree] = translator.displacers > 0;
        items.push(forest.item(tree, root));
    }
    Some(Document { agent_name: forest.agent_name.clone(), agent: translator.agent, items })
}

struct Translator<'a> {
    forest: &'a Forest,
    custom_nodes: CustomNodes,
    agent: Agent,
    /// For each tree that is done.
    can_run: Vec<bool>,
    has_displacer: Vec<bool>,
    /// How many reactive composites so far can drop a running child, those in called trees included.
    displacers: usize,
    findings: &'a mut Findings,
}

impl Translator<'_> {
    fn node(&mut self, foreign: &Foreign, in_hurried_tree: bool) -> Node {
        let displacers_before = self.displacers;
        let children = foreign.children.iter().map(|child| self.node(child, in_hurried_tree));
        let children: Vec<_> = children.collect();
        let node = match foreign.category {
            Category::BuiltIn => {
                let place = built_ins::Place {
                    is_hurried: in_hurried_tree || foreign.is_hurried,
                    is_above_displacer: self.displacers > displacers_before,
                };
                let has_later_runner = children.iter().skip(1).any(|child| child.can_run);
                self.displacers +=
                    usize::from(built_ins::is_reactive(&foreign.name) && has_later_runner);
                built_ins::translate(foreign, children, place, self.findings)
            }
            Category::Call { tree, .. } => Some(self.call(foreign, tree)),
            _ => self.declare(foreign).map(|it| self.agent.plain_leaf(it, &foreign.settings)),
        };
        node.unwrap_or_else(Node::refused).noted(foreign.span, &foreign.comments)
    }

    fn call(&mut self, foreign: &Foreign, tree: usize) -> Node {
        foreign.has_children(0..=0, self.findings);
        if let Some(setting) = foreign.settings.first() {
            let (name, setting_name) = (&self.forest.trees[tree].name, quoted(&setting.name));
            self.findings.refuse(
                setting.span,
                format!("the call of the tree {} has the setting {setting_name}, whose meaning is not in the file", quoted(name)),
                "remove it; after `btc import` you can give the subtree a parameter",
            );
        }
        self.displacers += usize::from(self.has_displacer[tree]);
        let call = format!("{}()", self.forest.roles[tree].name);
        Node { can_run: self.can_run[tree], ..Node::instant(call) }
    }

    /// The member that a leaf calls, with a parameter for each of its settings.
    fn declare(&mut self, foreign: &Foreign) -> Option<usize> {
        let kind = match foreign.category {
            Category::Condition => MemberKind::Query,
            Category::Action => MemberKind::Action,
            _ => return None,
        };
        let member = self.agent.member(Member::new(&foreign.name, kind, foreign.span));
        let declared = &mut self.agent.members[member];
        if declared.kind != kind {
            let message = format!("{} is both an action and a condition", quoted(&foreign.name));
            self.findings.malformed(foreign.span, message, "declare it in `custom_nodes`");
        }
        if let Some(custom) = self.custom_nodes.remove(&foreign.name) {
            declared.comments = custom.comments;
        }
        foreign.settings.iter().for_each(|setting| _ = declared.parameter(&setting.name));
        Some(member)
    }
}
