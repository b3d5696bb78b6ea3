//! The calls by which generated code reports to an observer, or to nobody.

use super::NodeRow;
use crate::{Cause, Event, Node, Observer, Status};

/// Nodes are given by id. Every method does nothing by default.
pub trait Probe {
    /// A node is ticked. `fresh` if this starts its run.
    #[inline(always)]
    fn enter(&mut self, _node: u16, _fresh: bool) {}

    /// A node's tick gave `status`, which is passed on.
    #[inline(always)]
    fn leave(&mut self, _node: u16, status: Status) -> Status {
        status
    }

    /// The cause of the aborts that follow.
    #[inline(always)]
    fn cause(&mut self, _cause: Cause<u16>) {}

    /// An abort has passed through this node.
    #[inline(always)]
    fn aborted(&mut self, _node: u16) {}
}

/// The probe of a plain tick, which compiles to nothing.
#[derive(Debug)]
pub struct Silent;

impl Probe for Silent {}

/// The probe of a traced tick.
#[derive(Debug)]
pub struct Traced<'o, O> {
    rows: &'static [NodeRow],
    observer: &'o mut O,
    cause: Cause<u16>,
}

impl<'o, O: Observer> Traced<'o, O> {
    pub fn new(rows: &'static [NodeRow], observer: &'o mut O) -> Self {
        Traced { rows, observer, cause: Cause::Game }
    }

    fn send(&mut self, event: Event<u16>) {
        self.observer.observe(event.map(|id| Node::new(self.rows, id.into())));
    }
}

impl<O: Observer> Probe for Traced<'_, O> {
    fn enter(&mut self, node: u16, fresh: bool) {
        if fresh {
            self.send(Event::Entered(node));
        }
    }

    fn leave(&mut self, node: u16, status: Status) -> Status {
        if status != Status::Running {
            self.send(Event::Finished(node, status));
        }
        status
    }

    fn cause(&mut self, cause: Cause<u16>) {
        self.cause = cause;
    }

    fn aborted(&mut self, node: u16) {
        // A selector that watches a gate for it stops the gate along with its node. The gate itself
        // was not aborted: it failed.
        self.send(if self.cause == Cause::Gate(node) {
            Event::Finished(node, Status::Failure)
        } else {
            Event::Aborted(node, self.cause)
        });
    }
}
