//! A side-scroller against three monsters from `monsters.bt`. This is all of its logic; the crate
//! in `window/` only reads keys and draws. `cargo platformer` starts it.
//!
//! The y axis points down, and a character's position is the middle of its feet.

mod body;
mod combat;
mod level;
mod monster;
mod player;
#[cfg(test)]
mod tests;

pub use body::{MonsterBody, Move, Windup};
pub use combat::{Area, Flash, FlashKind};
pub use level::{Platform, PlatformKind};
pub use monster::{Kind, Mind, Monster};
pub use player::{Input, Player};

use combat::{Blow, Hit};
use std::time::Duration;

/// The time that one [`Game::step`] stands for.
pub const STEP: Duration = Duration::from_nanos(1_000_000_000 / 120);
const DT: f32 = STEP.as_secs_f32();

pub struct Game {
    pub platforms: Vec<Platform>,
    pub player: Player,
    pub monsters: Vec<Monster>,
    pub flashes: Vec<Flash>,
    /// Seconds since the start.
    pub time: f32,
    blows: Vec<Blow>,
    hits: Vec<Hit>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Won,
    Lost,
}

impl Game {
    pub fn step(&mut self, input: Input) {
        self.decide(input);
        self.step_physics();
        self.resolve_hits();
    }

    pub fn outcome(&self) -> Option<Outcome> {
        if self.player.health == 0 {
            return Some(Outcome::Lost);
        }
        self.monsters.iter().all(|monster| monster.body.health == 0).then_some(Outcome::Won)
    }

    /// Everyone chooses a velocity and may deal a blow. Nobody is moved or harmed yet.
    fn decide(&mut self, input: Input) {
        self.player.control(input, &mut self.blows);
        let quarry = (self.player.health > 0).then_some(self.player.position);
        for monster in &mut self.monsters {
            monster.tick(&self.platforms, quarry, &mut self.blows);
        }
    }

    fn step_physics(&mut self) {
        self.time += DT;
        for platform in &mut self.platforms {
            platform.advance(self.time);
        }
        self.player.advance(&self.platforms);
        for monster in &mut self.monsters {
            monster.body.advance(&self.platforms);
        }
        // A physics engine is in mid-step during this callback, so it only takes a note.
        combat::find_contacts(&self.blows, &self.player, &self.monsters, &self.platforms, |hit| {
            self.hits.push(hit);
        });
    }
}

impl Default for Game {
    fn default() -> Self {
        let platforms = level::platforms();
        Game {
            monsters: level::monsters(&platforms),
            player: Player::new(level::START),
            platforms,
            flashes: Vec::new(),
            time: 0.0,
            blows: Vec::new(),
            hits: Vec::new(),
        }
    }
}
