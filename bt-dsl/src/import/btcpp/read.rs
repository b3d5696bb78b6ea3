//! Elements to trees, with each node classified and its defaults filled in.

use super::files::Files;
use super::keys::{Binding, Key};
use super::models::Models;
use super::vocabulary::{self, SCRIPT_ATTRIBUTES, SCRIPT_HELP};
use super::xml::Element;
use crate::diagnostic::quoted;
use crate::import::common::calls::Forest;
use crate::import::common::findings::Findings;
use crate::import::common::foreign::{Category, Foreign, ForeignTree, Setting};
use crate::import::common::literal::{Literal, Type};
use crate::source::Span;
use std::collections::BTreeMap;

/// The attributes that are no ports.
const ANNOTATIONS: [&str; 6] = ["ID", "name", "_description", "_uid", "_fullpath", "_fullPath"];
const SHARING: [&str; 3] = ["_autoremap", "__autoremap", "__shared_blackboard"];

pub struct Project {
    pub forest: Forest,
    pub models: Models,
    /// For each tree that a file holds, its id and whether it is of version 4.
    pub written: Vec<(String, bool)>,
}

impl Project {
    pub fn is_v4(&self, tree: usize) -> bool {
        self.written.get(tree).is_some_and(|&(_, is_v4)| is_v4)
    }
}

pub fn read(files: &Files, file_stem: &str, findings: &mut Findings) -> Option<Project> {
    let first = &files.all.first()?.root;
    let (mut elements, mut tree_ids) = (Vec::new(), BTreeMap::new());
    for file in &files.all {
        for element in &file.root.children {
            match &*element.tag {
                "BehaviorTree" => {
                    let id = element.text_of("ID").unwrap_or(file_stem);
                    if tree_ids.insert(id, elements.len()).is_some() {
                        let message = format!("two trees have the ID {}", quoted(id));
                        findings.malformed(
                            element.span,
                            message,
                            "give each tree an `ID` of its own",
                        );
                    }
                    elements.push((element, id, file.is_v4));
                }
                "include" | "TreeNodesModel" => {}
                tag => findings.malformed(
                    element.span,
                    format!("{} cannot stand directly in `<root>`", quoted(tag)),
                    "it holds only `BehaviorTree`, `TreeNodesModel` and `include`",
                ),
            }
        }
    }
    if elements.is_empty() {
        if !findings.has_errors() {
            findings.malformed(
                first.span,
                "this file holds no `BehaviorTree`",
                "name a file that holds or includes a tree",
            );
        }
        return None;
    }

    let mut reader =
        Reader { files, models: Models::read(files), tree_ids, id: "", is_v4: false, findings };
    let main = first.attribute("main_tree_to_execute");
    let main = main.and_then(|main| reader.find_tree(&main.value.text, main.span));
    let trees = elements.iter().map(|&(element, id, is_v4)| {
        (reader.id, reader.is_v4) = (id, is_v4);
        reader.tree(element)
    });
    let forest = Forest::new(trees.collect(), main, reader.findings);
    let written = elements.into_iter().map(|(_, id, is_v4)| (id.to_owned(), is_v4)).collect();
    Some(Project { forest, models: reader.models, written })
}

struct Reader<'a> {
    files: &'a Files,
    models: Models,
    tree_ids: BTreeMap<&'a str, usize>,
    /// Of the tree being read.
    id: &'a str,
    is_v4: bool,
    findings: &'a mut Findings,
}

impl Reader<'_> {
    fn tree(&mut self, element: &Element) -> ForeignTree {
        let mut holder = Foreign::new(self.id, element.span, Category::Refused);
        holder.children = element.children.iter().map(|child| self.node(child, false)).collect();
        let root = if holder.has_children(1..=1, self.findings) {
            holder.children.remove(0)
        } else {
            holder
        };
        let comments = element.text_of("_description").map(String::from).into_iter().collect();
        ForeignTree { name: self.id.into(), span: element.span, comments, root }
    }

    fn node(&mut self, element: &Element, is_hurried: bool) -> Foreign {
        let name = element.id().unwrap_or(&element.tag);
        let mut node =
            Foreign { is_hurried, ..Foreign::new(name, element.span, Category::Refused) };
        let comments = ["name", "_description"].into_iter().filter_map(|it| element.text_of(it));
        node.comments = comments.filter(|&comment| comment != name).map(String::from).collect();
        for attribute in element.attributes.iter().filter(|it| !ANNOTATIONS.contains(&&*it.name)) {
            if !SCRIPT_ATTRIBUTES.contains(&&*attribute.name) {
                node.settings.push(attribute.clone());
            } else if !attribute.value.text.trim().is_empty() {
                let message = format!(
                    "`{}` on {} runs a script, which we do not",
                    attribute.name,
                    quoted(name)
                );
                self.findings.refuse(attribute.span, message, SCRIPT_HELP);
            }
        }
        for (index, child) in element.children.iter().enumerate() {
            // A loop of version 4 is running between instant passes, as ours is.
            let hurries = !self.is_v4
                && match name {
                    "ReactiveSequence" | "ReactiveFallback" => index + 1 < element.children.len(),
                    "WhileDoElse" => index == 0,
                    _ => false,
                };
            node.children.push(self.node(child, is_hurried || hurries));
        }
        self.classify(&mut node, element);
        node
    }

    fn classify(&mut self, node: &mut Foreign, element: &Element) {
        let model = self.models.nodes.get(&node.name);
        let tag = model.map_or(&*element.tag, |model| &model.tag);
        // A tree may wrap an action of its own name.
        let names_tree = model.is_none()
            && self.tree_ids.contains_key(&*node.name)
            && !(node.name == self.id && matches!(tag, "Action" | "Condition"));
        if element.id().is_none() {
            let message = format!("this `{}` has no `ID`", element.tag);
            self.findings.malformed(node.span, message, "name the node or the tree in `ID`");
        } else if matches!(&*element.tag, "SubTree" | "SubTreePlus") {
            self.call(node, element);
        } else if let Some((children, ports)) = vocabulary::shape(&node.name, self.is_v4) {
            node.allow_settings(ports, self.findings);
            if node.has_children(children, self.findings) {
                node.category = Category::BuiltIn;
            }
        } else if let Some((reason, help)) =
            vocabulary::refusal(&node.name).filter(|_| self.is_v4 || model.is_none())
        {
            self.findings.refuse(node.span, format!("`{}` {reason}", node.name), help);
        } else if names_tree {
            self.call(node, element);
        } else if !node.children.is_empty() || matches!(tag, "Control" | "Decorator") {
            node.refuse_as_custom(self.findings);
        } else {
            node.category = match tag {
                "Action" => Category::Action,
                "Condition" => Category::Condition,
                _ => Category::Leaf,
            };
            model.inspect(|model| model.complete(node, self.findings));
        }
    }

    /// Afterwards each setting is a `{key}` or a literal, whichever version wrote it.
    fn call(&mut self, node: &mut Foreign, element: &Element) {
        let Some(tree) = self.find_tree(&node.name, node.span) else { return };
        node.has_children(0..=0, self.findings);
        let mut shares_keys = false;
        for flag in node.settings.extract_if(.., |setting| SHARING.contains(&&*setting.name)) {
            let value =
                flag.value.boolean().or_else(|| flag.reject("`true` or `false`", self.findings));
            shares_keys |= value == Some(true);
        }
        node.category = Category::Call { tree, shares_keys };
        if self.is_v4 {
            if let Some(model) = self.models.subtrees.get(&node.name).filter(|_| !shares_keys) {
                model.complete(node, self.findings);
            }
        } else if element.tag != "SubTreePlus" {
            // With a shared blackboard, version 3 reads no remapping.
            let is_shared = element.attribute("__shared_blackboard").is_some() && shares_keys;
            node.settings.retain(|setting| !is_shared && !setting.value.text.is_empty());
            node.settings.iter_mut().for_each(|setting| self.brace(setting));
        }
    }

    fn brace(&mut self, remapping: &mut Setting) {
        if let Binding::Key(Key::Named(key)) = Binding::of(remapping) {
            self.findings.differs(
                remapping.span,
                format!("this passes the key {}; a `SubTree` of version 3 takes the braces as part of the name", quoted(&key)),
                "drop the braces, or mark the file with `BTCPP_format=\"4\"`",
            );
        } else if let Binding::Literal(key) = Binding::of(remapping) {
            remapping.value = Literal::new(&format!("{{{}}}", key.text), Type::Text);
        }
    }

    fn find_tree(&mut self, id: &str, span: Span) -> Option<usize> {
        let tree = self.tree_ids.get(id).copied();
        if tree.is_none() && !self.files.is_incomplete {
            let help = "add `<include path=\"…\"/>` for the file that holds it";
            self.findings.malformed(
                span,
                format!("there is no tree with the ID {}", quoted(id)),
                help,
            );
        }
        tree
    }
}
