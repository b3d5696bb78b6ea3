//! An interpreted tree, and the one place where nodes are entered and finished.

use std::collections::BTreeMap;

use bt_dsl::program::{NodeId, NodeKind, Place, Program, Tree, Value};
use bt_runtime::support::{Random, phase};
use bt_runtime::{Abort, Cause, Event, Status};

use super::Agent;
use super::abort::Order;
use super::learner::Learner;
use super::state::{Lasting, Run, Visit};

/// A tree with its agent. Its methods mean what those of a generated tree do, with times in
/// nanoseconds.
pub struct Interpreter<'p, A> {
    /// The game's side.
    pub agent: A,
    pub(super) program: &'p Program,
    pub(super) tree: &'p Tree,
    pub(super) now: u64,
    pub(super) random: Random,
    pub(super) fields: Vec<Value>,
    pub(super) learners: BTreeMap<Place, Box<dyn Learner>>,
    pub(super) locals: Vec<Value>,
    pub(super) runs: Vec<Run>,
    pub(super) lasting: Vec<Lasting>,
    /// Whether an abort by the game is pending.
    aborting: bool,
}

impl<'p, A: Agent> Interpreter<'p, A> {
    /// A tree of `program` that has never been ticked.
    pub fn new(program: &'p Program, tree: &'p Tree, seed: u64, agent: A) -> Self {
        let mut lasting = vec![Lasting::default(); tree.nodes.len()];
        let staggered = tree.nodes.iter().zip(&mut lasting).filter(|(node, _)| {
            matches!(&node.kind, NodeKind::Service(period) | NodeKind::Throttle(period)
                if period.stagger > 0.0)
        });
        for (number, (_, state)) in (0..).zip(staggered) {
            state.phase = phase(seed, number);
        }
        Interpreter {
            agent,
            program,
            tree,
            now: 0,
            random: Random::new(seed),
            fields: tree.fields.iter().map(|field| field.initial.clone()).collect(),
            learners: BTreeMap::new(),
            locals: vec![Value::Unknown; tree.locals.len()],
            runs: vec![Run::default(); tree.nodes.len()],
            lasting,
            aborting: false,
        }
    }

    /// Adds `dt` to the clock, then ticks the root.
    pub fn tick(&mut self, dt: u64) -> Status {
        self.now = self.now.saturating_add(dt);
        if self.aborting && self.abort_root(dt, false) == Abort::Pending {
            return Status::Running;
        }
        self.tick_node(Tree::ROOT, dt)
    }

    /// Stops what is running.
    pub fn abort(&mut self) -> Abort {
        self.abort_root(0, false)
    }

    /// Stops what is running, and takes a hook's `Pending` for `Done`.
    pub fn abort_now(&mut self) {
        self.abort_root(0, true);
    }

    /// The sum of every `dt` so far.
    pub fn now(&self) -> u64 {
        self.now
    }

    /// The nodes that are running, depth first.
    pub fn active_path(&self) -> impl Iterator<Item = NodeId> {
        (0..self.runs.len()).filter(|&index| self.runs[index].active).map(NodeId)
    }

    fn abort_root(&mut self, dt: u64, forced: bool) -> Abort {
        let answer = self.abort_node(Tree::ROOT, Order { cause: Cause::Game, dt, forced });
        self.aborting = answer == Abort::Pending;
        answer
    }

    /// Ticks a node, entering it first if it is not running.
    pub(super) fn tick_node(&mut self, id: NodeId, dt: u64) -> Status {
        let entering = !std::mem::replace(&mut self.runs[id.0].active, true);
        if entering {
            self.agent.observe(Event::Entered(id.0));
        }
        let visit = Visit { id, entering, dt };
        let node = &self.tree[id];
        let status = if node.kind.is_decorator() {
            self.tick_decorator(visit)
        } else if node.children.is_empty() {
            self.tick_leaf(visit)
        } else {
            self.tick_composite(visit)
        };
        if status != Status::Running {
            self.runs[id.0] = Run::default();
            self.agent.observe(Event::Finished(id.0, status));
        }
        status
    }
}
