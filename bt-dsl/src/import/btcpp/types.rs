//! The type of each key and port. A declared type spreads along every use that joins two of them.

use super::keys::{Binding, Key};
use super::read::Project;
use super::subtrees::is_shared;
use super::vocabulary::port_type;
use crate::diagnostic::quoted;
use crate::import::common::findings::Findings;
use crate::import::common::foreign::{Category, Foreign};
use crate::import::common::literal::Type;
use crate::source::Span;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Types {
    /// For each tree, the keys that it names, or shares with its subtrees.
    pub keys: Vec<BTreeSet<String>>,
    /// By name.
    pub leaves: BTreeMap<String, Leaf>,
    slots: BTreeMap<Slot, usize>,
    /// A union-find forest over the slots.
    sets: Vec<Set>,
}

/// What all the uses of a leaf say of it.
#[derive(Default)]
pub struct Leaf {
    pub is_called_action: bool,
    pub is_called_condition: bool,
    /// By port.
    pub given: BTreeMap<String, Given>,
}

#[derive(Clone, Copy, Default)]
pub struct Given {
    /// The first place where it is given anything.
    pub first: Span,
    pub key: bool,
    pub literal: bool,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Slot {
    Key(usize, String),
    RootKey(String),
    Port(String, String),
}

#[derive(Clone, Copy)]
struct Set {
    parent: usize,
    size: usize,
    ty: Option<Type>,
}

impl Types {
    pub fn infer(project: &Project, findings: &mut Findings) -> Self {
        let forest = &project.forest;
        let mut types = Self { keys: vec![BTreeSet::new(); forest.trees.len()], ..Self::default() };
        for (leaf, model) in &project.models.nodes {
            for port in &model.ports {
                let slot = types.slot(Slot::Port(leaf.clone(), port.name.clone()));
                types.sets[slot].ty = port.ty;
            }
        }
        for &tree in &forest.order {
            let mut inference = Inference { types: &mut types, project, tree, findings };
            inference.subtree_model();
            forest.trees[tree].root.walk(&mut |node| inference.node(node));
        }
        for tree in (0..forest.trees.len()).filter(|&tree| !forest.roles[tree].is_subtree) {
            Inference { types: &mut types, project, tree, findings }.root_keys();
        }
        types
    }

    /// `Text` also for a key that meets no type: the game keeps its value.
    pub fn of_key(&self, tree: usize, key: &Key) -> Type {
        self.of(&Slot::of_key(tree, key)).unwrap_or(Type::Text)
    }

    pub fn of_port(&self, leaf: &str, port: &str) -> Option<Type> {
        self.of(&Slot::Port(leaf.into(), port.into()))
    }

    fn of(&self, slot: &Slot) -> Option<Type> {
        self.sets[self.leader(*self.slots.get(slot)?)].ty
    }

    fn leader(&self, mut set: usize) -> usize {
        while self.sets[set].parent != set {
            set = self.sets[set].parent;
        }
        set
    }

    fn slot(&mut self, slot: Slot) -> usize {
        match self.slots.get(&slot) {
            Some(&set) => set,
            None => {
                let set = self.new_set(None);
                *self.slots.entry(slot).or_insert(set)
            }
        }
    }

    fn new_set(&mut self, ty: Option<Type>) -> usize {
        self.sets.push(Set { parent: self.sets.len(), size: 1, ty });
        self.sets.len() - 1
    }
}

impl Slot {
    fn of_key(tree: usize, key: &Key) -> Self {
        match key {
            Key::Root(name) => Self::RootKey(name.clone()),
            Key::Named(name) | Key::Private(name) => Self::Key(tree, name.clone()),
        }
    }
}

/// Over one tree, after those that it calls.
struct Inference<'a> {
    types: &'a mut Types,
    project: &'a Project,
    tree: usize,
    findings: &'a mut Findings,
}

impl Inference<'_> {
    fn subtree_model(&mut self) {
        let id = self.project.written.get(self.tree).map(|(id, _)| id);
        let model = id.and_then(|id| self.project.models.subtrees.get(id));
        for port in model.iter().flat_map(|model| &model.ports) {
            let declared = self.types.new_set(port.ty);
            self.join(&Key::Named(port.name.clone()), declared, port.span);
        }
    }

    fn node(&mut self, node: &Foreign) {
        match node.category {
            Category::BuiltIn => self.built_in(node),
            Category::Action | Category::Condition | Category::Leaf => self.leaf(node),
            Category::Call { tree, shares_keys } => self.call(node, tree, shares_keys),
            Category::Refused => {}
        }
    }

    fn built_in(&mut self, node: &Foreign) {
        // `SetBlackboard` copies one key to another, and a `Switch` compares them.
        let common = self.types.new_set(None);
        for setting in &node.settings {
            if let Binding::Key(key) = Binding::of_port(setting, setting.name == "output_key") {
                let set =
                    port_type(&setting.name).map_or(common, |ty| self.types.new_set(Some(ty)));
                self.join(&key, set, setting.span);
            }
        }
    }

    fn leaf(&mut self, node: &Foreign) {
        let model = self.project.models.nodes.get(&node.name);
        let mut leaf = self.types.leaves.remove(&node.name).unwrap_or_default();
        leaf.is_called_action |= node.category == Category::Action;
        leaf.is_called_condition |= node.category == Category::Condition;
        for setting in &node.settings {
            let new = Given { first: setting.span, ..Given::default() };
            let given = leaf.given.entry(setting.name.clone()).or_insert(new);
            given.first = given.first.min(setting.span);
            let port = model.and_then(|model| model.port(&setting.name));
            match Binding::of_port(setting, port.is_some_and(|port| port.is_output)) {
                Binding::Literal(literal) => given.literal |= !literal.text.is_empty(),
                Binding::Key(key) => {
                    given.key = true;
                    let port = self.types.slot(Slot::Port(node.name.clone(), setting.name.clone()));
                    self.join(&key, port, setting.span);
                }
            }
        }
        self.types.leaves.insert(node.name.clone(), leaf);
    }

    fn call(&mut self, node: &Foreign, callee: usize, shares_keys: bool) {
        for setting in &node.settings {
            if let Binding::Key(key) = Binding::of(setting) {
                let inner = self.types.slot(Slot::Key(callee, setting.name.clone()));
                self.join(&key, inner, setting.span);
            }
        }
        let given: BTreeSet<_> = node.settings.iter().map(|setting| &setting.name).collect();
        let is_v4 = self.project.is_v4(self.tree);
        let inner_keys = self.types.keys[callee].iter().take_while(|_| shares_keys);
        let shared: Vec<_> = inner_keys
            .take_while(|name| self.findings.afford(name.len(), node.span))
            .filter(|name| !given.contains(name) && is_shared(name, is_v4))
            .cloned()
            .collect();
        for name in shared {
            let inner = self.types.slot(Slot::Key(callee, name.clone()));
            self.join(&Key::Named(name), inner, node.span);
        }
    }

    /// In a tree that none calls, `{key}` and `{@key}` are one.
    fn root_keys(&mut self) {
        for name in self.types.keys[self.tree].clone() {
            if let Some(&root) = self.types.slots.get(&Slot::RootKey(name.clone())) {
                self.join(&Key::Named(name), root, self.project.forest.trees[self.tree].span);
            }
        }
    }

    fn join(&mut self, key: &Key, other: usize, span: Span) {
        let types = &mut *self.types;
        if let Key::Named(name) = key {
            types.keys[self.tree].insert(name.clone());
        }
        let own = types.slot(Slot::of_key(self.tree, key));
        let mut leaders = [own, other].map(|set| types.leader(set));
        let [first, second] = leaders.map(|leader| types.sets[leader]);
        if let (Some(first), Some(second)) = (first.ty, second.ty)
            && first != second
        {
            let (key, first, second) = (quoted(key.name()), first.name(), second.name());
            let message = format!("the key {key} is `{second}` here, but `{first}` elsewhere");
            self.findings.refuse(
                span,
                message,
                "give its ports one type in the model, or use two keys",
            );
        } else if leaders[0] != leaders[1] {
            leaders.sort_by_key(|&leader| types.sets[leader].size);
            let [small, large] = leaders;
            types.sets[small].parent = large;
            types.sets[large] =
                Set { parent: large, size: first.size + second.size, ty: first.ty.or(second.ty) };
        }
    }
}
