//! A person would see that the levels are alike, and write a loop.

use super::{Digger, LEVELS, Npc};
use crate::crowd::Brain;
use crate::libraries::nanos;
use crate::scenarios::run;
use State::*;
use std::time::Duration;

const REST: u64 = 500_000_000;

#[derive(Clone, Copy)]
enum State {
    Descend,
    Clear,
    Dig,
    RestAfterDig,
    Haul,
    RestAfterHaul,
}

pub struct Miner {
    state: State,
    level: u32,
    rest_left: u64,
}

impl Brain for Miner {
    type Body = Npc;

    fn spawn(_: usize) -> Self {
        Self { state: Descend, level: 0, rest_left: 0 }
    }

    #[inline]
    fn think(&mut self, npc: &mut Npc, dt: Duration) {
        self.rest_left = self.rest_left.saturating_sub(nanos(dt));
        loop {
            self.state = match self.state {
                Descend => self.descend_from(0, npc),
                Clear => run!(npc.clear(self.level), break, self.descend_from(self.level + 1, npc)),
                Dig => run!(npc.dig(), self.rest(RestAfterDig), break),
                Haul => run!(npc.haul(), self.rest(RestAfterHaul), break),
                RestAfterDig | RestAfterHaul if self.rest_left > 0 => return,
                RestAfterDig => Haul,
                RestAfterHaul => Dig,
            };
        }
        self.state = Descend;
    }
}

impl Miner {
    fn descend_from(&mut self, first: u32, npc: &mut Npc) -> State {
        for level in first..LEVELS {
            npc.descend(level);
            if npc.blocked(level) {
                self.level = level;
                return Clear;
            }
        }
        Dig
    }

    fn rest(&mut self, state: State) -> State {
        self.rest_left = REST;
        state
    }
}
