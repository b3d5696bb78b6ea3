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
        findings,
    };
    let mut items = Vec::new();
    for &tree in &forest.order {
        let root = translator.node(&forest.trees[tree].root, forest.roles[tree].is_hurried);
        translator.can_run[tree] = root.can_run;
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
    findings: &'a mut Findings,
}

impl Translator<'_> {
    fn node(&mut self, foreign: &Foreign, in_hurried_tree: bool) -> Node {
        let children = foreign.children.iter().map(|child| self.node(child, in_hurried_tree));
        let children = children.collect();
        let node = match foreign.category {
            Category::BuiltIn => {
                let is_hurried = in_hurried_tree || foreign.is_hurried;
                built_ins::translate(foreign, children, is_hurried, self.findings)
            }
            Category::Call { tree, .. } => Some(self.call(foreign, tree)),
            Category::Condition => Some(self.leaf(foreign, MemberKind::Query)),
            Category::Action | Category::Leaf => Some(self.leaf(foreign, MemberKind::Action)),
            Category::Refused => None,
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
        let call = format!("{}()", self.forest.roles[tree].name);
        Node { can_run: self.can_run[tree], ..Node::instant(call) }
    }

    fn leaf(&mut self, foreign: &Foreign, kind: MemberKind) -> Node {
        let member = self.agent.member(Member::new(&foreign.name, kind, foreign.span));
        let declared = &mut self.agent.members[member];
        if declared.kind != kind {
            let message = format!("{} is both an action and a condition", quoted(&foreign.name));
            self.findings.malformed(foreign.span, message, "declare it in `custom_nodes`");
        }
        if let Some(custom) = self.custom_nodes.remove(&foreign.name) {
            declared.comments = custom.comments;
        }
        self.agent.plain_leaf(member, &foreign.settings)
    }
}
