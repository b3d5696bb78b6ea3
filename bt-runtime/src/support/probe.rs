//! The calls by which generated code reports to an observer, or to nobody.

use super::{NodeRow, within};
use crate::inspect::{Detail, Listener, Nanos};
use crate::{Cause, Event, Node, Observer, Signal, Status};
use core::cell::{Cell, RefCell};
use core::fmt::Debug;
use core::iter::successors;

/// Nodes are given by id. Every method does nothing by default.
///
/// A probe is passed by copy: a `&mut` for each of thousands of calls slows the borrow checker.
pub trait Probe: Copy {
    /// Whether nobody hears, so that a tick may take a way on which it reports nothing.
    #[inline(always)]
    fn is_silent(self) -> bool {
        false
    }

    /// Calls `visit` once, with who is to hear of the tree that this `run` ticks.
    #[inline(always)]
    fn lend_to_guest(self, _run: u16, visit: &mut dyn FnMut(Option<Listener<'_>>)) {
        visit(None);
    }

    /// A node is ticked. `fresh` if this starts its run.
    #[inline(always)]
    fn enter(self, _node: u16, _fresh: bool) {}

    /// A node's tick gave `status`, which is passed on.
    #[inline(always)]
    fn leave(self, _node: u16, status: Status) -> Status {
        status
    }

    /// A node's run starts.
    #[inline(always)]
    fn start(self, _node: u16) {}

    /// A node's run ends with this result.
    #[inline(always)]
    fn end(self, _node: u16, _status: Status) {}

    /// The child of this node at `point` ends, and so do that many nodes below the child.
    #[inline(always)]
    fn end_below<P: Into<u16>>(self, _node: u16, _point: P, _more: usize, _status: Status) {}

    /// The cause of the aborts that follow.
    #[inline(always)]
    fn cause(self, _cause: Cause<u16>) {}

    /// The same where a selector at `point` gives way to `open`. If that is past the running child,
    /// the child's own gate has closed.
    #[inline(always)]
    fn cause_of_switch<P: Into<u16>>(self, _node: u16, _point: P, _open: u16) {}

    /// An abort has passed through this node.
    #[inline(always)]
    fn aborted(self, _node: u16) {}

    /// An abort has passed through all that is below this node at `point`.
    #[inline(always)]
    fn aborted_below<P: Into<u16>>(self, _node: u16, _point: P) {}

    /// This action has answered `Pending`.
    #[inline(always)]
    fn pending(self, _node: u16) {}

    /// This node may not yet order its abort.
    #[inline(always)]
    fn held(self, _node: u16, _cause: Cause<u16>) {}

    /// Passes on an operand of the watch that is being evaluated.
    #[inline(always)]
    fn operand<T: Debug>(self, _position: u8, value: T) -> T {
        value
    }

    /// Passes on the value of one of a node's watches.
    #[inline(always)]
    fn value<T: Debug>(self, _node: u16, _watch: u16, value: T) -> T {
        value
    }

    /// Whether a cooldown, the node's first watch, is over.
    #[inline(always)]
    fn is_ready(self, _node: u16, now: u64, ready: u64) -> bool {
        now >= ready
    }

    /// Passes on a signal, the node's first watch, that is about to be looked at.
    #[inline(always)]
    fn signal<T: Copy + Debug>(self, _node: u16, signal: &Signal<T>) -> &Signal<T> {
        signal
    }

    /// The same for [`within`].
    #[inline(always)]
    fn within<T: Copy + Debug>(self, _node: u16, signal: &Signal<T>, limit: u64) -> Option<T> {
        within(signal, limit)
    }
}

/// The probe of a plain tick, which compiles to nothing.
#[derive(Clone, Copy, Debug)]
pub struct Silent;

impl Probe for Silent {
    #[inline(always)]
    fn is_silent(self) -> bool {
        true
    }
}

/// The probe of a traced tick.
#[derive(Debug)]
pub struct Traced<'o, O> {
    rows: &'static [NodeRow],
    observer: RefCell<&'o mut O>,
    cause: Cell<Cause<u16>>,
}

impl<'o, O: Observer> Traced<'o, O> {
    pub fn new(rows: &'static [NodeRow], observer: &'o mut O) -> Self {
        Traced { rows, observer: RefCell::new(observer), cause: Cell::new(Cause::Game) }
    }

    /// Whether anybody wants to hear of [`shared`](Self::shared) fields.
    pub fn is_inspected(&self) -> bool {
        self.observer.borrow_mut().inspector().is_some()
    }

    pub fn shared(&self, name: &str, value: &dyn Debug, is_after: bool) {
        self.tell(Detail::Shared { name, value, is_after });
    }

    fn tell(&self, detail: Detail<'_>) {
        if let Some(inspector) = self.observer.borrow_mut().inspector() {
            inspector.detail(detail);
        }
    }

    /// The nodes below `node` that hold this point of its cursor, the innermost first. It leaves out
    /// those that are more than `depth` below.
    fn running_below(&self, node: u16, point: u16, depth: usize) -> impl Iterator<Item = u16> {
        let (rows, region) = (self.rows, self.rows[usize::from(node)].4);
        let below = (node + 1..).zip(&rows[usize::from(node) + 1..]);
        let own = below.take_while(|(_, row)| row.3 >= node).filter(|(_, row)| row.4 == region);
        let running = own.take_while(|(_, row)| row.5 <= point).filter(|(_, row)| point <= row.6);
        let innermost = running.take(depth).last().map(|(id, _)| id);
        successors(innermost, move |&id| {
            Some(rows[usize::from(id)].3).filter(|&above| above != node)
        })
    }

    fn send(&self, event: Event<u16>) {
        self.observer.borrow_mut().observe(event.map(|id| Node::new(self.rows, id.into())));
    }
}

impl<O: Observer> Probe for &Traced<'_, O> {
    fn lend_to_guest(self, run: u16, visit: &mut dyn FnMut(Option<Listener<'_>>)) {
        self.observer.borrow_mut().lend_to_guest(run.into(), visit);
    }

    fn enter(self, node: u16, fresh: bool) {
        if fresh {
            self.send(Event::Entered(node));
        }
    }

    fn leave(self, node: u16, status: Status) -> Status {
        if status != Status::Running {
            self.send(Event::Finished(node, status));
        }
        status
    }

    fn start(self, node: u16) {
        self.send(Event::Entered(node));
    }

    fn end(self, node: u16, status: Status) {
        self.send(Event::Finished(node, status));
    }

    fn end_below<P: Into<u16>>(self, node: u16, point: P, more: usize, status: Status) {
        self.running_below(node, point.into(), more + 1).for_each(|id| self.end(id, status));
    }

    fn cause(self, cause: Cause<u16>) {
        self.cause.set(cause);
    }

    fn cause_of_switch<P: Into<u16>>(self, node: u16, point: P, open: u16) {
        let closed = self.running_below(node, point.into(), 1).find(|&child| child < open);
        self.cause(closed.map_or(Cause::Observer(open), Cause::Gate));
    }

    fn aborted(self, node: u16) {
        // A selector that watches a gate for it stops the gate along with its node. The gate itself
        // was not aborted: it failed.
        self.send(if self.cause.get() == Cause::Gate(node) {
            Event::Finished(node, Status::Failure)
        } else {
            Event::Aborted(node, self.cause.get())
        });
    }

    fn aborted_below<P: Into<u16>>(self, node: u16, point: P) {
        self.running_below(node, point.into(), usize::MAX).for_each(|id| self.aborted(id));
    }

    fn pending(self, node: u16) {
        self.tell(Detail::Pending(node.into(), self.cause.get().map(usize::from)));
    }

    fn held(self, node: u16, cause: Cause<u16>) {
        self.tell(Detail::Held(node.into(), cause.map(usize::from)));
    }

    fn operand<T: Debug>(self, position: u8, value: T) -> T {
        self.tell(Detail::Operand(position.into(), &value));
        value
    }

    fn value<T: Debug>(self, node: u16, watch: u16, value: T) -> T {
        self.tell(Detail::Value { node: node.into(), watch: watch.into(), value: &value });
        value
    }

    fn is_ready(self, node: u16, now: u64, ready: u64) -> bool {
        self.operand(0, Nanos(ready.saturating_sub(now)));
        self.value(node, 0, now >= ready)
    }

    fn signal<T: Copy + Debug>(self, node: u16, signal: &Signal<T>) -> &Signal<T> {
        self.value(node, 0, signal.peek());
        signal
    }

    fn within<T: Copy + Debug>(self, node: u16, signal: &Signal<T>, limit: u64) -> Option<T> {
        if self.operand(0, signal.peek()).is_some() {
            self.operand(1, Nanos(signal.age().unwrap_or(0)));
            self.operand(2, Nanos(limit));
        }
        self.value(node, 0, within(signal, limit))
    }
}
