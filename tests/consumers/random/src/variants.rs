//! The ways to drive a compiled tree, which must all behave alike.

use std::time::Duration;

use bt_runtime::{Abort, Status};

use crate::body::Body;
use crate::compiled::{AnyTree, Spawn};
use crate::play::{EVENT, SLEPT, Subject, first_difference, play};
use crate::world::{FAULT, PASSIVE, World};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Traced,
    Plain,
    /// Not ticked for as long as `idle_for` allows.
    Sleeping,
}

/// The log of a traced game, then a fault for each other way that behaves differently.
pub fn play_in_every_way(case: &'static dyn Spawn, seed: u64) -> Vec<String> {
    let mut traced = play(&mut Player::new(case, seed, Way::Traced), seed);
    let mut verdicts = Vec::new();
    for way in [Way::Plain, Way::Sleeping] {
        let mut player = Player::new(case, seed, way);
        let log = play(&mut player, seed);
        let counts = |line: &&str| {
            !(line.starts_with(EVENT) || way == Way::Sleeping && line.starts_with(PASSIVE))
        };
        let [expected, real] = [&traced, &log]
            .map(|log| log.iter().map(String::as_str).filter(counts).collect::<Vec<_>>());
        if let Some(difference) = first_difference(&expected, &real) {
            verdicts.push(format!("{FAULT}driven as {way:?}, it differs:\n{difference}"));
        }
        if way == Way::Sleeping {
            verdicts.push(format!("{SLEPT}{}", player.frames_slept));
        }
    }
    traced.extend(verdicts);
    traced
}

struct Player {
    tree: Box<dyn AnyTree>,
    body: Body,
    seed: u64,
    way: Way,
    now: Duration,
    /// The time that the tree has not been told of.
    slept: Duration,
    /// What `idle_for` said after the last tick, or zero once the tree is woken.
    idle: Duration,
    frames_slept: u32,
}

impl Player {
    fn new(case: &'static dyn Spawn, seed: u64, way: Way) -> Self {
        let (tree, body, zero) = (case.spawn(seed), Body::new(seed), Duration::ZERO);
        let idle = if way == Way::Sleeping { tree.idle_for() } else { zero };
        Player { tree, body, seed, way, now: zero, slept: zero, idle, frames_slept: 0 }
    }

    /// Brings the tree's clock up to date, does something to it, and asks how long it may sleep.
    fn awake<T>(&mut self, act: impl FnOnce(&mut dyn AnyTree, &mut Body) -> T) -> T {
        self.tree.skip(std::mem::take(&mut self.slept));
        let result = act(&mut *self.tree, &mut self.body);
        if self.way == Way::Sleeping {
            self.idle = self.tree.idle_for();
        }
        result
    }
}

impl Subject for Player {
    fn world(&mut self) -> &mut World {
        &mut self.body.world
    }

    fn tick(&mut self, dt: Duration) -> Status {
        self.now += dt;
        if self.slept + dt < self.idle && !self.body.world.passive_action_ends() {
            self.slept += dt;
            self.frames_slept += 1;
            return Status::Running;
        }
        let is_traced = self.way == Way::Traced;
        self.awake(|tree, body| tree.tick(body, dt, is_traced))
    }

    fn abort(&mut self) -> Abort {
        let is_traced = self.way == Way::Traced;
        self.awake(|tree, body| tree.abort(body, is_traced))
    }

    fn abort_now(&mut self) {
        self.awake(|tree, body| tree.abort_now(body));
    }

    fn poke(&mut self, value: i32) {
        self.tree.poke(value);
        self.idle = Duration::ZERO;
    }

    fn set_alarm(&mut self, value: bool) {
        self.body.alarm = value;
    }

    fn state(&mut self) -> Vec<String> {
        [self.tree.fields(), self.body.shared_fields(), vec![self.tree.path()]].concat()
    }

    fn at_rest(&mut self) {
        if self.tree.has_leftovers(self.seed, self.now) {
            self.body.world.log.push(format!("{FAULT}the tree is at rest but unlike a fresh one"));
        }
    }
}
