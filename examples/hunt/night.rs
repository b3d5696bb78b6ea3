//! The game: an intruder crosses the yard from south to north, past two guards.

use crate::yard::{SIDE, Yard, nearest};
use crate::{Burglar, Intruder, Watch};
use bt_runtime::{Belief, Status, Tick, Vec2, vec2};
use fastrand::Rng;
use std::time::Duration;

pub const FRAME: Duration = Duration::from_millis(50);
pub const DAWN: Duration = Duration::from_secs(90);
const REACH: f32 = 1.2;

// Speeds, in metres a second. The intruder outruns a guard only while his breath lasts.
const WALK: f32 = 2.0;
const GUARD_RUN: f32 = 4.5;
const SPRINT: f32 = 5.5;
const WINDED: f32 = 3.5;
/// Seconds of sprinting. Sneaking gives them back at half the rate.
const FULL_BREATH: f32 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Caught,
    Escaped,
    StillHiding,
}

/// Plays one night to its end. A seed gives every kind of guard the same yard and beats.
pub fn play<T: Tick<Night>>(seed: u64, doubles_back: bool) -> (Outcome, Night) {
    let mut night = Night::new(seed);
    let mut guards = [T::new(seed); 2];
    let mut intruder = Intruder::new(seed);
    intruder.blackboard.exit = night.exit;
    intruder.blackboard.doubles_back = doubles_back;

    loop {
        night.clock += FRAME;
        intruder.tick(&mut night, FRAME);
        night.look();
        for (index, guard) in guards.iter_mut().enumerate() {
            night.guard = index;
            guard.tick(&mut night, FRAME);
        }
        night.look();
        night.remember();
        if let Some(outcome) = night.outcome() {
            return (outcome, night);
        }
    }
}

pub struct Night {
    pub yard: Yard,
    pub clock: Duration,
    pub history: Vec<Moment>,
    exit: Vec2,
    intruder: Vec2,
    heading: Vec2,
    breath: f32,
    guards: [Guard; 2],
    /// Whose tree is being ticked.
    guard: usize,
    watcher: Option<Vec2>,
    belief: Belief<Vec2>,
}

struct Guard {
    position: Vec2,
    /// The ends of his beat, the one that he is making for first.
    beat: [Vec2; 2],
}

/// One frame, for the plot.
pub struct Moment {
    pub intruder: Vec2,
    pub guards: [Vec2; 2],
    pub seen: bool,
    pub predicted: Option<Vec2>,
    pub surprises: u32,
}

impl Night {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let yard = Yard::new(&mut random);
        let mut somewhere_at = |y| yard.free_spot(vec2(SIDE * (0.2 + 0.6 * random.f32()), y));
        let (intruder, exit) = (somewhere_at(0.0), somewhere_at(SIDE));
        let guards = [(0.4, [0.2, 0.8]), (0.7, [0.8, 0.2])].map(|(y, ends)| Guard {
            position: somewhere_at(SIDE * y),
            beat: ends.map(|x| yard.free_spot(vec2(x, y) * SIDE)),
        });
        Self {
            yard,
            clock: Duration::ZERO,
            history: Vec::new(),
            exit,
            intruder,
            heading: Vec2::ZERO,
            breath: FULL_BREATH,
            guards,
            guard: 0,
            watcher: None,
            belief: Belief::new().with_timeout(Duration::from_secs(8)),
        }
    }

    fn look(&mut self) {
        let posts = self.guards.iter().map(|guard| guard.position);
        let watchers = posts.filter(|&post| self.yard.in_sight(post, self.intruder));
        self.watcher = nearest(watchers, |post| post.distance(self.intruder));
    }

    fn remember(&mut self) {
        self.history.push(Moment {
            intruder: self.intruder,
            guards: self.guards.each_ref().map(|guard| guard.position),
            seen: self.watcher.is_some(),
            predicted: self.belief.predicted(self.clock),
            surprises: self.belief.surprises(),
        });
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.watcher.is_some_and(|guard| guard.distance(self.intruder) < REACH) {
            Some(Outcome::Caught)
        } else if self.intruder.distance(self.exit) < REACH {
            Some(Outcome::Escaped)
        } else {
            (self.clock >= DAWN).then_some(Outcome::StillHiding)
        }
    }

    fn stride(&self, from: Vec2, goal: Vec2, speed: f32) -> (Vec2, Status) {
        let goal = self.yard.free_spot(goal);
        let to = self.yard.step(from, goal, speed * FRAME.as_secs_f32());
        (to, if to.distance(goal) < 0.1 { Status::Success } else { Status::Running })
    }

    fn move_guard(&mut self, goal: Vec2, speed: f32) -> Status {
        let (to, status) = self.stride(self.guards[self.guard].position, goal, speed);
        self.guards[self.guard].position = to;
        status
    }

    fn move_intruder(&mut self, goal: Vec2, speed: f32, breath_rate: f32) -> Status {
        let (to, status) = self.stride(self.intruder, goal, speed);
        (self.heading, self.intruder) = ((to - self.intruder).normalize(), to);
        self.breath = (self.breath + breath_rate * FRAME.as_secs_f32()).clamp(0.0, FULL_BREATH);
        status
    }
}

impl Watch for Night {
    fn clock(&self) -> Duration {
        self.clock
    }

    fn sighting(&self) -> Option<Vec2> {
        self.watcher.map(|_| self.intruder)
    }

    fn run_to(&mut self, goal: Vec2) -> Status {
        self.move_guard(goal, GUARD_RUN)
    }

    fn patrol(&mut self) -> Status {
        if self.move_guard(self.guards[self.guard].beat[0], WALK) == Status::Success {
            self.guards[self.guard].beat.reverse();
        }
        Status::Running
    }

    fn intruder(&self) -> &Belief<Vec2> {
        &self.belief
    }

    fn intruder_mut(&mut self) -> &mut Belief<Vec2> {
        &mut self.belief
    }
}

impl Burglar for Night {
    fn position(&self) -> Vec2 {
        self.intruder
    }

    fn heading(&self) -> Vec2 {
        self.heading
    }

    fn watcher(&self) -> Option<Vec2> {
        self.watcher
    }

    fn cover_from(&self, guard: Vec2) -> Vec2 {
        self.yard.cover(self.intruder, guard)
    }

    fn sneak_to(&mut self, goal: Vec2) -> Status {
        self.move_intruder(goal, WALK, 0.5)
    }

    fn sprint_to(&mut self, goal: Vec2) -> Status {
        self.move_intruder(goal, if self.breath > 0.0 { SPRINT } else { WINDED }, -1.0)
    }
}
