//! What each node remembers.

use bt_dsl::program::NodeId;
use bt_runtime::{Cause, Status};

/// What lasts for one run of a node. A node uses only the fields that its kind needs.
#[derive(Clone, Default)]
pub(super) struct Run {
    pub active: bool,
    /// The position of the child that is running, or that will be once an abort is complete.
    pub child: usize,
    /// When a wait or a time limit ends.
    pub deadline: u64,
    /// The ticks or passes that are left; `None` for a loop without end.
    pub remaining: Option<u32>,
    /// An action's memory.
    pub memory: u64,
    /// The children of a parallel composite that have finished, by position.
    pub finished: Vec<Option<Status>>,
    /// How the main child of a `simple_parallel` ended.
    pub result: Option<Status>,
    /// Set from when this node orders an abort until that is complete.
    pub aborting: Option<Cause<usize>>,
}

/// What lasts as long as the tree.
#[derive(Clone, Default)]
pub(super) struct Lasting {
    /// Where a `sequence(resume)` starts.
    pub place: usize,
    /// When a cooldown opens.
    pub opens_at: u64,
    /// When a service or throttle last fired.
    pub fired_at: Option<u64>,
    /// The period that a service or throttle with a range drew then.
    pub drawn_period: u64,
    /// The phase of a staggered service or throttle.
    pub phase: u16,
}

/// One tick of one node.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub id: NodeId,
    /// Whether this is the first tick of its run.
    pub entering: bool,
    /// What `dt` means here, in nanoseconds.
    pub dt: u64,
}
