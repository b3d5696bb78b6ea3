//! The guard as a flat state machine: interruptions first, then one `match`.

use super::{Npc, Soldier, outpost};
use crate::crowd::Brain;
use crate::libraries::nanos;
use crate::scenarios::run;
use State::*;
use bt_runtime::Vec2;
use std::time::Duration;

const SECOND: u64 = 1_000_000_000;

/// In order of priority.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum State {
    Retreat,
    Heal,
    TakeCover,
    Reload,
    Throw,
    Aim,
    Shoot,
    Recover,
    Look,
    Listen,
    WalkOut,
    WaitOut,
    WalkBack,
    WaitBack,
    Undecided,
}

pub struct Guard {
    state: State,
    now: u64,
    deadline: u64,
    grenade_ready_at: u64,
    post: Vec2,
}

impl Brain for Guard {
    type Body = Npc;

    fn spawn(_: usize) -> Self {
        let post = Vec2 { x: 0.0, y: 0.0 };
        Self { state: Undecided, now: 0, deadline: 0, grenade_ready_at: 0, post }
    }

    #[inline]
    fn think(&mut self, npc: &mut Npc, dt: Duration) {
        self.now += nanos(dt);
        self.react(npc);
        loop {
            self.state = match self.state {
                Retreat => run!(npc.walk_to(self.post), Heal, self.fight_or_calm(npc)),
                Heal => run!(npc.heal(), break, self.fight_or_calm(npc)),
                TakeCover => run!(npc.take_cover(), Reload, self.attack(npc)),
                Reload => run!(npc.reload(), break, self.attack(npc)),
                Throw => {
                    let hit = run!(npc.throw_grenade(), true, false);
                    self.start_cooldown();
                    if hit { break } else { Aim }
                }
                Aim => run!(npc.aim(), Shoot, calm(npc)),
                Shoot => run!(npc.shoot(), self.wait(SECOND / 2, Recover), calm(npc)),
                Look => run!(npc.look_around(), self.wait(SECOND, Listen), WalkOut),
                WalkOut => run!(npc.walk_to(outpost(self.post)), self.wait(SECOND, WaitOut), break),
                WalkBack => run!(npc.walk_to(self.post), self.wait(SECOND, WaitBack), break),
                Recover | Listen | WaitOut | WaitBack if self.now < self.deadline => return,
                WaitOut => WalkBack,
                WaitBack => WalkOut,
                Recover | Listen => break,
                Undecided => calm(npc),
            };
        }
        self.state = Undecided;
    }
}

impl Guard {
    /// Leaves the state if something more urgent has come up, or its reason is gone.
    #[inline]
    fn react(&mut self, npc: &mut Npc) {
        let state = self.state;
        let next = if npc.health() < 0.125 {
            if state <= Heal {
                return;
            }
            npc.call_for_help();
            Retreat
        } else if npc.sees_enemy() {
            match state {
                TakeCover | Reload => return,
                _ if npc.out_of_ammo() => TakeCover,
                Throw => return,
                Aim | Shoot | Recover if !self.can_throw(npc) => return,
                _ => self.attack(npc),
            }
        } else if state < Look || (state > Listen && npc.hears_noise()) {
            calm(npc)
        } else {
            return;
        };
        if state == Throw {
            self.start_cooldown();
        }
        self.state = next;
    }

    fn fight_or_calm(&self, npc: &mut Npc) -> State {
        match npc.sees_enemy() {
            true if npc.out_of_ammo() => TakeCover,
            true => self.attack(npc),
            false => calm(npc),
        }
    }

    fn attack(&self, npc: &mut Npc) -> State {
        if !self.can_throw(npc) {
            return Aim;
        }
        npc.shout();
        Throw
    }

    fn can_throw(&self, npc: &Npc) -> bool {
        npc.enemy_is_close() && self.now >= self.grenade_ready_at
    }

    fn start_cooldown(&mut self) {
        self.grenade_ready_at = self.now + 4 * SECOND;
    }

    fn wait(&mut self, duration: u64, state: State) -> State {
        self.deadline = self.now + duration;
        state
    }
}

fn calm(npc: &Npc) -> State {
    if npc.hears_noise() { Look } else { WalkOut }
}
