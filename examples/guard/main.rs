//! A guard patrols a yard, beats a thief, flees from a brute, and comes back to finish it.
//!
//! `guard.bt` decides what to do, `world.rs` is the game, and this file joins the two.

mod world;

use bt_runtime::{Status, Vec2, vec2};
use std::time::Duration;
use world::{FRAME, Raider, World};

bt_runtime::behavior_tree!("guard.bt");

impl Soldier for World {
    fn health(&self) -> f32 {
        self.guard.health
    }

    fn position(&self) -> Vec2 {
        self.guard.position
    }

    fn enemy(&self) -> Option<Vec2> {
        self.nearest_raider_in_sight()
    }

    fn shout(&mut self, words: &'static str) {
        self.report(format!("guard shouts \"{words}\""));
    }

    fn strike(&mut self, at: Vec2) {
        self.hit_raider_at(at);
    }

    // The `start_` and `abort_` hooks are optional.
    fn start_walk_to(&mut self, goal: Vec2) {
        self.report(format!("guard patrols to ({}, {})", goal.x, goal.y));
    }

    fn walk_to(&mut self, goal: Vec2) -> Status {
        running_until(self.guard.move_towards(goal, 2.0))
    }

    fn abort_walk_to(&mut self) {
        self.report("guard breaks off the patrol".into());
    }

    fn start_run_to(&mut self, goal: Vec2) {
        self.report(format!("guard runs to ({:.0}, {:.0})", goal.x, goal.y));
    }

    fn run_to(&mut self, goal: Vec2) -> Status {
        running_until(self.guard.move_towards(goal, 5.0))
    }

    fn start_rest(&mut self) {
        self.report("guard rests".into());
    }

    fn rest(&mut self) -> Status {
        self.guard.health = (self.guard.health + 0.2 * FRAME.as_secs_f32()).min(1.0);
        running_until(self.guard.health == 1.0)
    }
}

fn running_until(finished: bool) -> Status {
    if finished { Status::Success } else { Status::Running }
}

fn simulate() -> World {
    let mut world = World::new(vec![
        Raider::new("thief", Duration::from_secs(8), vec2(4.0, 12.0), 0.5, 0.1),
        Raider::new("brute", Duration::from_secs(18), vec2(14.0, 9.0), 1.5, 0.2),
    ]);

    let mut guard = Guard::new(7);
    guard.blackboard.tower = vec2(10.0, 0.0);
    guard.blackboard.barracks = vec2(-12.0, -4.0);

    while world.time < Duration::from_secs(50) && world.guard.health > 0.0 {
        world.step();
        guard.tick(&mut world, FRAME);
    }
    world
}

fn main() {
    simulate().log.iter().for_each(|line| println!("{line}"));
}

#[test]
fn the_guard_patrols_fights_flees_and_returns() {
    let log = simulate().log;
    let mut lines = log.iter();
    for event in
        ["patrols", "Halt!", "thief falls", "Fall back!", "rests", "brute falls", "patrols"]
    {
        assert!(lines.any(|line| line.contains(event)), "no \"{event}\" in its place: {log:#?}");
    }
}
