//! A countdown, tested before the state is looked at.

use super::{Npc, Resident};
use crate::crowd::Brain;
use crate::libraries::nanos;
use crate::scenarios::run;
use State::*;
use std::time::Duration;

/// What the villager does once its wait is over.
#[derive(Clone, Copy)]
enum State {
    Stroll,
    Wave,
    Chat,
}

pub type Villager = Routine<1>;
pub type Hermit = Routine<10>;

pub struct Routine<const LAZINESS: u64> {
    state: State,
    wait_left: u64,
}

impl<const LAZINESS: u64> Brain for Routine<LAZINESS> {
    type Body = Npc;

    fn spawn(_: usize) -> Self {
        Self { state: Stroll, wait_left: 0 }
    }

    #[inline]
    fn think(&mut self, npc: &mut Npc, dt: Duration) {
        self.wait_left = self.wait_left.saturating_sub(nanos(dt));
        if self.wait_left > 0 {
            return;
        }
        if let Wave = self.state {
            npc.wave();
            self.state = Chat;
        }
        (self.state, self.wait_left) = match self.state {
            Stroll => run!(npc.stroll(), (Wave, nanos(npc.patience()) * LAZINESS), (Stroll, 0)),
            _ => run!(npc.chat(), (Stroll, 6_000_000_000), (Stroll, 0)),
        };
    }
}
