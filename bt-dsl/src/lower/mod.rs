//! Turns a tree's nodes into primitives, numbers its resume points and cuts it into functions.
//!
//! A node keeps its id, since saves and traces speak of source nodes.

mod cursors;
mod desugar;
mod functions;
mod locals;
pub mod primitive;
mod queries;

pub use cursors::Points;
pub use queries::Repeated;

use crate::program::{Expr, ExprKind, Facts, NodeFacts, NodeId, Place, Program, Tree, Value};
use primitive::{Lock, Primitive};
use std::collections::BTreeSet;
use std::ops::{Deref, Index, Range};

/// One tree, as the emitter sees it.
#[derive(Debug)]
pub struct Plan<'p> {
    pub program: &'p Program,
    pub tree: &'p Tree,
    nodes: Vec<NodePlan<'p>>,
    /// The highest resume point of each cursor. The root's cursor is the first.
    pub cursors: Vec<usize>,
    pub queries: queries::Queries<'p>,
    /// The signals that some `within` reads. No other has an age.
    pub aged_signals: BTreeSet<Place>,
    locals: Vec<locals::LocalPlan>,
    /// The ids of the nodes that read `dt`, ascending.
    dt_readers: Vec<usize>,
}

#[derive(Debug)]
pub struct NodePlan<'p> {
    facts: NodeFacts,
    pub primitive: Primitive<'p>,
    /// The index of the cursor that says whether it is running.
    pub region: usize,
    /// The values of that cursor while it runs. A node that always ends in one tick has none.
    pub points: Option<Points>,
    /// Below a `@resume`, the child of that or of a fork which notes where this node was paused.
    pub branch: Option<NodeId>,
    /// How much of its parent's function it fills, in nodes.
    pub weight: usize,
    /// Whether its code is a function of its own.
    pub is_apart: bool,
    /// Whether that function must also stay apart in the optimiser.
    pub is_heavy: bool,
}

impl<'p> Plan<'p> {
    pub fn new(program: &'p Program, tree: &'p Tree) -> Self {
        let facts = Facts::new(program, tree);
        let primitives = desugar::all(program, tree);
        let nodes = primitives.into_iter().enumerate().map(|(id, primitive)| NodePlan {
            facts: facts[NodeId(id)].clone(),
            primitive,
            region: 0,
            points: None,
            branch: None,
            weight: 0,
            is_apart: false,
            is_heavy: false,
        });
        let mut plan = Plan {
            program,
            tree,
            nodes: nodes.collect(),
            cursors: Vec::new(),
            queries: queries::Queries::default(),
            aged_signals: BTreeSet::new(),
            locals: Vec::new(),
            dt_readers: Vec::new(),
        };
        let reads_dt = |id: &NodeId| {
            matches!(plan[*id].primitive, Primitive::Guest(_))
                || plan.computes(*id, |kind| matches!(kind, ExprKind::Dt))
        };
        plan.dt_readers = plan.ids().filter(reads_dt).map(|id| id.0).collect();
        let locks = plan.ids().filter_map(|id| Some(&plan[id].primitive.gate()?.lock));
        let aged = locks.filter_map(|lock| {
            if let Lock::Signal { signal, within: Some(_), .. } = lock {
                Some(*signal)
            } else {
                None
            }
        });
        plan.aged_signals = aged.collect();
        plan.locals = locals::find(&plan);
        plan.queries = queries::find(&plan);
        cursors::number(&mut plan);
        functions::split(&mut plan);
        plan
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = NodeId> + Clone + use<> {
        (0..self.nodes.len()).map(NodeId)
    }

    /// This node and all that is below it.
    pub fn subtree(&self, id: NodeId) -> impl Iterator<Item = NodeId> + Clone + use<> {
        self[id].covers.clone().map(NodeId)
    }

    /// The nodes above this one, innermost first.
    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self[id].parent, |&above| self[above].parent)
    }

    pub fn children(&self, id: NodeId) -> &'p [NodeId] {
        &self.tree[id].children
    }

    /// The node that a decorator wraps, or the block of a loop.
    pub fn child(&self, id: NodeId) -> NodeId {
        self.tree[id].decorated()
    }

    /// The children that can be running.
    pub fn running_children(&self, id: NodeId) -> Vec<NodeId> {
        self.children(id).iter().copied().filter(|&child| self[child].can_run).collect()
    }

    pub fn observes(&self, id: NodeId) -> bool {
        self[id].primitive.gate().is_some_and(|gate| gate.observes)
    }

    /// The value of a literal or a constant.
    pub fn constant<'e>(&self, value: &'e Expr) -> Option<&'e Value>
    where
        'p: 'e,
    {
        if let ExprKind::Constant(constant) = value.kind {
            return Some(&self.program[constant].value);
        }
        if let ExprKind::Value(value) = &value.kind { Some(value) } else { None }
    }

    /// In nanoseconds.
    pub fn constant_duration(&self, duration: &Expr) -> Option<u64> {
        if let Value::Duration(nanos) = self.constant(duration)? { Some(*nanos) } else { None }
    }

    /// Whether an abort of this node can take more than one tick.
    pub fn can_delay_abort(&self, id: NodeId) -> bool {
        self[id].latent || self[id].shields
    }

    /// Whether one of the node's own expressions has such a part.
    pub fn computes(&self, id: NodeId, test: fn(&ExprKind) -> bool) -> bool {
        self.tree[id].kind.expressions().iter().any(|value| value.contains(test))
    }

    /// Whether one of the nodes with these ids reads `dt`.
    pub fn reads_dt(&self, nodes: &Range<usize>) -> bool {
        has_one_in(&self.dt_readers, nodes)
    }
}

fn has_one_in(ascending: &[usize], range: &Range<usize>) -> bool {
    let first = ascending.partition_point(|&id| id < range.start);
    ascending.get(first).is_some_and(|id| range.contains(id))
}

impl<'p> Index<NodeId> for Plan<'p> {
    type Output = NodePlan<'p>;

    fn index(&self, id: NodeId) -> &NodePlan<'p> {
        &self.nodes[id.0]
    }
}

impl Deref for NodePlan<'_> {
    type Target = NodeFacts;

    fn deref(&self) -> &NodeFacts {
        &self.facts
    }
}
