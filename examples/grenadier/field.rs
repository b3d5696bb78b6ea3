//! The game: a squad in a row takes turns to throw at targets to its north.

use crate::ballistics::{FRAME, Grenade, thrust_for};
use crate::{Thrower, Throws};
use bt_runtime::{Status, Tick, Vec2, vec2};
use fastrand::Rng;
use std::f32::consts::TAU;

/// The conditions of one exercise.
#[derive(Clone, Copy)]
pub struct Exercise {
    pub squad: usize,
    pub throws_each: usize,
    /// After so many throws each, the wind turns by 90° to 270°.
    pub wind_turns_after: usize,
    /// With gusts, an unsteady arm and a new target for each throw.
    pub noisy: bool,
}

impl Exercise {
    /// The miss of each throw in turn. A seed gives every tree the same wind, targets and luck.
    pub fn misses<T: Tick<Field>>(self, seed: u64) -> Vec<f32> {
        let mut field = Field::new(self, seed);
        let mut trees = vec![T::new(seed); self.squad];
        while field.misses.len() < self.squad * self.throws_each {
            for (soldier, tree) in trees.iter_mut().enumerate() {
                field.soldier = soldier;
                tree.tick(&mut field, FRAME);
            }
        }
        field.misses.truncate(self.squad * self.throws_each);
        field.misses
    }
}

pub struct Field {
    exercise: Exercise,
    random: Rng,
    /// The wind before and after it turns.
    winds: [Vec2; 2],
    /// Whose tree is being ticked.
    soldier: usize,
    target: Vec2,
    /// The grenade in the air, and the wind that it meets.
    flight: Option<(Grenade, Vec2)>,
    crater: Vec2,
    squad_throws: Throws,
    misses: Vec<f32>,
}

const USUAL_TARGET: Vec2 = vec2(0.0, 25.0);

impl Field {
    fn new(exercise: Exercise, seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let (speed, bearing) = (5.0 + 4.0 * random.f32(), TAU * random.f32());
        let bearings = [bearing, bearing + TAU * (0.25 + 0.5 * random.f32())];
        Self {
            exercise,
            random,
            winds: bearings.map(|bearing| vec2(bearing.cos(), bearing.sin()) * speed),
            soldier: 0,
            target: USUAL_TARGET,
            flight: None,
            crater: Vec2::ZERO,
            squad_throws: Throws::new(),
            misses: Vec::new(),
        }
    }

    /// Up to `most` either way on each axis.
    fn noise(&mut self, most: f32) -> Vec2 {
        let noise = vec2(self.random.f32() - 0.5, self.random.f32() - 0.5) * (2.0 * most);
        if self.exercise.noisy { noise } else { Vec2::ZERO }
    }
}

impl Thrower for Field {
    fn my_turn(&self) -> bool {
        self.misses.len() % self.exercise.squad == self.soldier
    }

    fn position(&self) -> Vec2 {
        vec2(2.0 * self.soldier as f32, 0.0)
    }

    fn target(&self) -> Vec2 {
        self.target
    }

    fn crater(&self) -> Vec2 {
        self.crater
    }

    fn start_throw_at(&mut self, aim: Vec2) {
        let thrust = thrust_for(aim - self.position()) + self.noise(0.3);
        let turned = self.misses.len() / self.exercise.squad >= self.exercise.wind_turns_after;
        let wind = self.winds[usize::from(turned)] + self.noise(1.0);
        self.flight = Some((Grenade::thrown(self.position(), thrust), wind));
    }

    fn throw_at(&mut self, _aim: Vec2) -> Status {
        let Some((grenade, wind)) = &mut self.flight else { return Status::Failure };
        let Some(crater) = grenade.fly(*wind) else { return Status::Running };
        self.crater = crater;
        self.misses.push(crater.distance(self.target));
        self.target = USUAL_TARGET + self.noise(4.0);
        Status::Success
    }

    fn squad_throws(&self) -> &Throws {
        &self.squad_throws
    }

    fn squad_throws_mut(&mut self) -> &mut Throws {
        &mut self.squad_throws
    }
}
