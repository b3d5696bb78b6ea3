//! Aborts: down to the running leaves, then out again, innermost first.

use bt_dsl::program::{NodeId, NodeKind};
use bt_runtime::{Abort, Cause, Event, Status};

use super::state::{Run, Visit};
use super::{Agent, Interpreter};

/// An abort on its way down.
#[derive(Clone, Copy)]
pub(super) struct Order {
    pub cause: Cause<usize>,
    /// The `dt` of the node that gave the order.
    pub dt: u64,
    /// Whether `Pending` is taken for `Done`.
    pub forced: bool,
}

impl Visit {
    /// An abort that the visited node orders.
    pub(super) fn order(self, cause: Cause<usize>) -> Order {
        Order { cause, dt: self.dt, forced: false }
    }
}

impl<A: Agent> Interpreter<'_, A> {
    /// Stops a node, if it is running. It stays active for as long as a hook below it is pending.
    pub(super) fn abort_node(&mut self, id: NodeId, order: Order) -> Abort {
        if !self.runs[id.0].active {
            return Abort::Done;
        }
        let answer = match self.tree[id].kind {
            NodeKind::Action(action, _) => self.agent.abort(action, &mut self.runs[id.0].memory),
            _ => self.abort_children(id, order),
        };
        if answer == Abort::Pending && !order.forced {
            return Abort::Pending;
        }
        self.after_end(id, order.dt);
        self.runs[id.0] = Run::default();
        self.agent.observe(Event::Aborted(id.0, order.cause));
        Abort::Done
    }

    /// Stops every running child, in order, going on past those that are pending.
    fn abort_children(&mut self, id: NodeId, order: Order) -> Abort {
        let mut answer = Abort::Done;
        for &child in &self.tree[id].children {
            if self.abort_node(child, order) == Abort::Pending {
                answer = Abort::Pending;
            }
        }
        answer
    }

    /// Makes the visited node order, or repeat, an abort of its running children. Until this
    /// answers `Done`, the node [is waiting](Self::waiting_for).
    pub(super) fn order_abort(&mut self, visit: Visit, cause: Cause<usize>) -> Abort {
        let answer = self.abort_children(visit.id, visit.order(cause));
        self.runs[visit.id.0].aborting = (answer == Abort::Pending).then_some(cause);
        answer
    }

    /// Orders or repeats an abort, and gives `result` once it is complete.
    pub(super) fn abort_then(
        &mut self,
        visit: Visit,
        cause: Cause<usize>,
        result: Status,
    ) -> Status {
        match self.order_abort(visit, cause) {
            Abort::Done => result,
            Abort::Pending => Status::Running,
        }
    }

    /// The cause of the abort that this node has ordered and must repeat, if there is one.
    pub(super) fn waiting_for(&self, id: NodeId) -> Option<Cause<usize>> {
        self.runs[id.0].aborting
    }
}
