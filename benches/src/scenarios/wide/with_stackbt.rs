use super::{Npc, Watcher, respond_to_alarm};
use crate::crowd::Brain;
use crate::libraries::stackbt::*;
use std::cell::Cell;
use std::time::Duration;

/// Steps a fresh tree on every tick, as `StepDecision::ResetPlay` does, but does not store it.
pub struct Warden;

impl Brain for Warden {
    type Body = Npc;

    fn spawn(_: usize) -> Self {
        Self
    }

    #[inline]
    fn think(&mut self, npc: &mut Npc, _: Duration) {
        Selector::<Two<Alarms, Do<IDLE>>>::default().run(Cell::from_mut(npc));
    }
}

macro_rules! eight_by_eight {
    ($($first:literal)*) => { Selector<Eight<$(eight_by_eight!($first + 0 1 2 3 4 5 6 7)),*>> };
    ($first:literal + $($step:literal)*) => { Selector<Eight<$(Do<RESPOND, { $first | $step }>),*>> };
}

type Alarms = eight_by_eight!(0 8 16 24 32 40 48 56);

leaves! {
    Do, |npc: Npc, which| {
        RESPOND = 0 => respond_to_alarm(npc, which),
        IDLE = 1 => npc.idle(),
    }
}
