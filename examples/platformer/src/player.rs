//! Running, jumping and striking.

use crate::combat::{Area, Blow, Weapon};
use crate::level::TOEHOLD;
use crate::{DT, Platform, PlatformKind};
use bt_runtime::{Vec2, vec2};

const SIZE: Vec2 = vec2(44.0, 92.0);
const RUN_SPEED: f32 = 440.0;
const JUMP_SPEED: f32 = 1080.0;
const GRAVITY: f32 = 2700.0;
const SWORD_REACH: f32 = 125.0;
const STRIKE_SECONDS: f32 = 0.42;
/// For this long after running off an edge, a jump still works.
const LATE_JUMP_SECONDS: f32 = 0.1;
const CHASM_DEPTH: f32 = 500.0;

/// The keys that are held.
#[derive(Clone, Copy, Debug, Default)]
pub struct Input {
    /// -1, 0 or 1.
    pub run: f32,
    pub jump: bool,
    pub strike: bool,
}

pub struct Player {
    pub position: Vec2,
    pub velocity: Vec2,
    pub facing: f32,
    pub health: u32,
    pub standing_on: Option<usize>,
    /// Seconds since the last strike.
    pub since_strike: f32,
    /// Seconds since the last wound.
    pub since_wound: f32,
    since_standing: f32,
    last_safe_place: Vec2,
}

impl Player {
    pub const FULL_HEALTH: u32 = 7;

    pub(crate) fn new(position: Vec2) -> Self {
        Player {
            position,
            velocity: Vec2::ZERO,
            facing: 1.0,
            health: Self::FULL_HEALTH,
            standing_on: None,
            since_strike: f32::INFINITY,
            since_wound: f32::INFINITY,
            since_standing: 0.0,
            last_safe_place: position,
        }
    }

    pub fn area(&self) -> Area {
        Area { feet: self.position, size: SIZE }
    }

    pub fn is_vulnerable(&self) -> bool {
        self.health > 0 && self.since_wound > 1.0
    }

    pub(crate) fn control(&mut self, input: Input, blows: &mut Vec<Blow>) {
        let reeling = self.health == 0 || self.since_wound < 0.2;
        let input = if reeling { Input::default() } else { input };
        let grip = if reeling { 3.0 } else { 16.0 };
        self.velocity.x += (input.run * RUN_SPEED - self.velocity.x) * grip * DT;
        if input.run != 0.0 {
            self.facing = input.run.signum();
        }

        if input.jump && self.since_standing < LATE_JUMP_SECONDS {
            (self.velocity.y, self.since_standing) = (-JUMP_SPEED, LATE_JUMP_SECONDS);
        }
        let cuts_jump_short = self.velocity.y < 0.0 && !input.jump;
        self.velocity.y += GRAVITY * DT * if cuts_jump_short { 2.0 } else { 1.0 };

        if input.strike && self.since_strike > STRIKE_SECONDS {
            self.since_strike = 0.0;
            let falling = self.standing_on.is_none() && self.velocity.y > 0.0;
            blows.push(Blow {
                weapon: if falling { Weapon::FallingSword } else { Weapon::Sword },
                area: Area::ahead_of(self.position, self.facing, SWORD_REACH, SIZE.y),
                facing: self.facing,
            });
        }
    }

    pub(crate) fn advance(&mut self, platforms: &[Platform]) {
        self.since_strike += DT;
        self.since_wound += DT;
        self.since_standing += DT;

        let was_at_y = self.position.y;
        self.position.x += self.standing_on.take().map_or(0.0, |index| platforms[index].shift);
        self.position += self.velocity * DT;
        for (index, platform) in platforms.iter().enumerate() {
            self.collide(index, platform, was_at_y);
        }
        let (west, east) = Platform::ends(platforms);
        self.position.x = self.position.x.clamp(west + SIZE.x, east - SIZE.x);

        if self.position.y > CHASM_DEPTH {
            (self.position, self.velocity) = (self.last_safe_place, Vec2::ZERO);
            self.wound(1);
        }
    }

    fn collide(&mut self, index: usize, platform: &Platform, was_at_y: f32) {
        let (offset, touching) = (self.position - platform.origin, platform.half_width + TOEHOLD);
        if offset.x.abs() >= touching || offset.y < 0.0 {
            return;
        }
        let is_cliff = platform.kind == PlatformKind::Cliff;
        if was_at_y <= platform.origin.y {
            (self.position.y, self.velocity.y) = (platform.origin.y, 0.0);
            (self.standing_on, self.since_standing) = (Some(index), 0.0);
            if is_cliff && offset.x.abs() < platform.half_width - 120.0 {
                self.last_safe_place = self.position;
            }
        } else if is_cliff {
            self.position.x = platform.origin.x + touching.copysign(offset.x);
        }
    }

    pub(crate) fn take(&mut self, blow: &Blow) {
        self.wound(if blow.weapon == Weapon::Club { 2 } else { 1 });
        self.velocity = vec2(blow.facing * 520.0, -600.0);
    }

    fn wound(&mut self, damage: u32) {
        self.health = self.health.saturating_sub(damage);
        self.since_wound = 0.0;
    }
}
