//! bonsai-bt: a tree of enum values, and one closure that runs its actions.
//!
//! Its reactive composites forget a running child on every tick, so a branch with state is watched
//! by a condition beside it, which keeps running while the branch may.

use super::Observers;
use crate::crowd::{Body, Brain};
use bonsai_bt::{ActionArgs, BT, Behavior, Event, UpdateArgs};
use bt_runtime::Status;
use std::time::Duration;

/// A scenario's actions.
pub trait Leaf: Copy + 'static {
    type Context: Body;
    fn tree() -> Behavior<Self>;
    /// Runs before each tick of the tree.
    fn prepare(_context: &mut Self::Context, _dt: Duration) {}
    fn run(self, context: &mut Self::Context, tick: &mut Tick) -> Status;
}

/// What a gate needs to know of the tick.
pub struct Tick {
    entering: bool,
    interrupted: bool,
}

impl Tick {
    /// The condition beside a branch. To hand control to an earlier branch, it ends the tree.
    #[inline]
    pub fn gate<O: Observers>(&mut self, branch: usize, context: &O::Context) -> Status {
        if !self.entering && O::interrupter(branch, context).is_some() {
            self.interrupted = true;
            return Status::Success;
        }
        let test = if self.entering { O::opens } else { O::stays_open };
        if test(branch, context) { Status::Running } else { Status::Failure }
    }
}

pub struct Tree<L>(BT<L, ()>);

impl<L: Leaf> Brain for Tree<L> {
    type Body = L::Context;

    fn spawn(_: usize) -> Self {
        Self(BT::new(L::tree(), ()))
    }

    #[inline]
    fn think(&mut self, context: &mut L::Context, dt: Duration) {
        L::prepare(context, dt);
        let mut tick = Tick { entering: false, interrupted: false };
        let mut seconds = dt.as_secs_f64();
        loop {
            step(&mut self.0, seconds, |leaf, seconds| {
                // Every leaf uses up the frame, so only a node that has just started gets none.
                tick.entering = seconds == 0.0;
                leaf.run(context, &mut tick)
            });
            if !std::mem::take(&mut tick.interrupted) {
                return;
            }
            seconds = 0.0;
        }
    }
}

/// Ticks a tree, and resets it if it has finished.
#[inline]
pub fn step<L: Copy>(
    tree: &mut BT<L, ()>,
    seconds: f64,
    mut run: impl FnMut(L, f64) -> Status,
) -> Status {
    let event: Event = UpdateArgs { dt: seconds }.into();
    let result = tree.tick(&event, &mut |args: ActionArgs<Event, L>, _: &mut ()| match run(
        *args.action,
        args.dt,
    ) {
        Status::Success => (bonsai_bt::Success, 0.0),
        Status::Failure => (bonsai_bt::Failure, 0.0),
        Status::Running => bonsai_bt::RUNNING,
    });
    let status = match result {
        Some((bonsai_bt::Running, _)) => return Status::Running,
        Some((bonsai_bt::Success, _)) => Status::Success,
        _ => Status::Failure,
    };
    tree.reset_bt();
    status
}
