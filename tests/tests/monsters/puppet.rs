//! A body whose senses change at random, and which records what it is told to do.

use crate::kinds::Brawler;
use bt_runtime::monster::{Body, Condition};
use bt_runtime::support::Random;
use bt_runtime::{Abort, Status, Vec2, vec2};
use std::time::Duration;

#[derive(Clone, Debug)]
pub struct Puppet {
    pub position: Vec2,
    pub quarry: Option<Vec2>,
    pub condition: Condition,
    pub calls: Vec<Call>,
    velocity: f32,
    random: Random,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Call {
    Velocity(f32),
    Face(f32),
    Start(Move),
    Tick(Move, Status),
    Abort(Abort),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Attack,
    Claw,
    Lunge(Vec2),
}

impl Puppet {
    pub fn new(seed: u64) -> Self {
        Puppet {
            position: Vec2::ZERO,
            quarry: None,
            condition: Condition::Able,
            calls: Vec::new(),
            velocity: 0.0,
            random: Random::new(!seed),
        }
    }

    /// Plays the world up to the next tick, and gives that tick's `dt`.
    pub fn next_frame(&mut self) -> Duration {
        self.calls.clear();
        let dt = match self.random.u32(0, 50) {
            0 => Duration::ZERO,
            1 => Duration::from_millis(self.random.u64(100, 700)),
            2..25 => Duration::from_millis(10 * self.random.u64(1, 6)),
            _ => Duration::from_nanos(self.random.u64(1_000_000, 50_000_000)),
        };
        // Whole numbers, so that distances often fall exactly on a boundary.
        self.position.x += (self.velocity * dt.as_secs_f32()).round();
        if self.one_in(300) {
            let shove = vec2(self.tens(20), self.tens(3));
            self.position += shove;
        }

        self.quarry = match self.random.u32(0, 120) {
            0..2 => None,
            2 => Some(self.position + vec2(self.tens(90), 0.0)),
            3 => Some(self.position + vec2(self.tens(40), self.tens(20))),
            4 => Some(self.position + vec2(self.tens(32), 0.0)),
            5 => Some(self.position + vec2(self.tens(7), 0.0)),
            6..40 => self.quarry.map(|at| at + vec2(self.tens(8) / 10.0, 0.0)),
            _ => self.quarry,
        };

        if self.one_in(if self.condition == Condition::Able { 70 } else { 2 }) {
            use Condition::*;
            let next = [Able, Able, Able, Hurt, Stunned, Dead];
            self.condition = next[self.random.u32(0, 6) as usize];
        }
        dt
    }

    pub fn one_in(&mut self, times: u32) -> bool {
        self.random.u32(0, times) == 0
    }

    /// A multiple of 10, at most `most` tens from 0.
    pub fn tens(&mut self, most: i32) -> f32 {
        (self.random.i32(-most, most + 1) * 10) as f32
    }

    fn perform(&mut self, what: Move) -> Status {
        let status = match self.random.u32(0, 25) {
            0 => Status::Success,
            1 => Status::Failure,
            _ => Status::Running,
        };
        self.calls.push(Call::Tick(what, status));
        status
    }
}

impl Body for Puppet {
    fn position(&self) -> Vec2 {
        self.position
    }

    fn quarry(&self) -> Option<Vec2> {
        self.quarry
    }

    fn condition(&self) -> Condition {
        self.condition
    }

    fn set_velocity_x(&mut self, speed: f32) {
        self.velocity = speed;
        self.calls.push(Call::Velocity(speed));
    }

    fn face(&mut self, direction: f32) {
        self.calls.push(Call::Face(direction));
    }

    fn start_attack(&mut self) {
        self.calls.push(Call::Start(Move::Attack));
    }

    fn attack(&mut self) -> Status {
        self.perform(Move::Attack)
    }

    fn abort_attack(&mut self) {
        self.calls.push(Call::Abort(Abort::Done));
    }
}

impl Brawler for Puppet {
    fn start_claw(&mut self) {
        self.calls.push(Call::Start(Move::Claw));
    }

    fn claw(&mut self) -> Status {
        self.perform(Move::Claw)
    }

    fn abort_claw(&mut self) {
        self.abort_attack();
    }

    fn start_lunge(&mut self, at: Vec2) {
        self.calls.push(Call::Start(Move::Lunge(at)));
    }

    fn lunge(&mut self, at: Vec2) -> Status {
        self.perform(Move::Lunge(at))
    }

    fn abort_lunge(&mut self) -> Abort {
        let answer = if self.one_in(8) { Abort::Done } else { Abort::Pending };
        self.calls.push(Call::Abort(answer));
        answer
    }
}
