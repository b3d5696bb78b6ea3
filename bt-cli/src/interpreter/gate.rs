//! Gates, and the polling of observers.
//!
//! Testing an open gate sets its binding, even in a poll. Nothing can see that: a polled gate is
//! not running, and binds again when it is entered.

use bt_dsl::program::{AbortMode, NodeId, NodeKind};
use bt_runtime::{Cause, Status};

use super::state::Visit;
use super::{Agent, Interpreter};

impl<A: Agent> Interpreter<'_, A> {
    pub(super) fn tick_gate(&mut self, visit: Visit) -> Status {
        let Visit { id, entering, dt } = visit;
        let node = &self.tree[id];
        if entering {
            if !self.is_open(id, dt) {
                return Status::Failure;
            }
            if !self.adjacent_gates_are_open(node.decorated(), dt) {
                // They are entered as far as the closed one, but no cooldown starts.
                return self.tick_node(node.decorated(), dt);
            }
        } else if self.waiting_for(id).is_some()
            || (node.kind.gate().is_some_and(AbortMode::watches_self) && !self.is_open(id, dt))
        {
            return self.abort_then(visit, Cause::Gate(id.0), Status::Failure);
        }
        self.tick_to_end(visit)
    }

    /// The observer through which this child wants control, if it does.
    pub(super) fn wants_control(&mut self, child: NodeId, dt: u64) -> Option<NodeId> {
        let tree = self.tree;
        let (gates, inner) = tree.leading_gates(child);
        let observes = |gate: &NodeId| tree[*gate].kind.gate().is_some_and(AbortMode::observes);
        let observer = gates.iter().copied().find(observes);
        let is_selector = matches!(tree[inner].kind, NodeKind::Selector);
        if (observer.is_none() && !is_selector) || !self.all_open(&gates, dt) {
            return None;
        }
        observer.or_else(|| tree[inner].children.iter().find_map(|&id| self.wants_control(id, dt)))
    }

    /// Tests gates, outermost first, as far as one that is closed.
    pub(super) fn all_open(&mut self, gates: &[NodeId], dt: u64) -> bool {
        gates.iter().all(|&gate| self.is_open(gate, dt))
    }

    /// Whether the unbroken run of gates from this node down would let it be entered.
    fn adjacent_gates_are_open(&mut self, id: NodeId, dt: u64) -> bool {
        let node = &self.tree[id];
        node.kind.gate().is_none()
            || (self.is_open(id, dt) && self.adjacent_gates_are_open(node.decorated(), dt))
    }

    fn is_open(&mut self, gate: NodeId, dt: u64) -> bool {
        match &self.tree[gate].kind {
            NodeKind::When { condition, .. } => self.test(condition, dt),
            _ => self.now >= self.lasting[gate.0].opens_at,
        }
    }
}
