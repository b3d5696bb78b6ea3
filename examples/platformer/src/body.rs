//! The game's side of a monster: `Body` and `Caster`.

use crate::combat::{Area, Blow, Weapon};
use crate::monster::{CLAW_RANGE, Caster};
use crate::{DT, Kind, Platform};
use bt_runtime::monster::{Body, Condition};
use bt_runtime::{Status, Vec2, vec2};

/// All that a brain can reach during its tick.
pub struct Senses<'a> {
    pub body: &'a mut MonsterBody,
    /// Where the monster's platform is in the world.
    pub origin: Vec2,
    /// Where the player is in the world.
    pub player: Option<Vec2>,
    pub platforms: &'a [Platform],
    pub blows: &'a mut Vec<Blow>,
}

impl Body for Senses<'_> {
    // A monster's position is relative to its platform, as a child's is in a scene graph, so its
    // home and patrol bounds travel with the ferry.
    fn position(&self) -> Vec2 {
        vec2(self.body.x, 0.0)
    }

    // The player must therefore be brought into that space too. Given the world position, the
    // ferry's goblin would think that a player beside it is 2,900 away.
    fn quarry(&self) -> Option<Vec2> {
        self.player.map(|player| player - self.origin)
    }

    fn condition(&self) -> Condition {
        self.body.condition
    }

    fn set_velocity_x(&mut self, speed: f32) {
        self.body.velocity = speed;
    }

    fn face(&mut self, direction: f32) {
        self.body.facing = direction;
    }

    fn attack(&mut self) -> Status {
        self.perform(Move::Swing)
    }

    fn abort_attack(&mut self) {
        self.body.windup = None;
    }
}

impl Caster for Senses<'_> {
    fn claw(&mut self) -> Status {
        self.perform(Move::Claw)
    }

    fn abort_claw(&mut self) {
        self.abort_attack();
    }

    fn cast_ice(&mut self, at: Vec2) -> Status {
        self.perform(Move::Ice(Platform::floor_under(self.platforms, at + self.origin)))
    }

    fn abort_cast_ice(&mut self) {
        self.abort_attack();
    }
}

impl Senses<'_> {
    /// One tick of an attack, which winds up, deals one blow and recovers.
    fn perform(&mut self, what: Move) -> Status {
        let (kind, facing, feet) =
            (self.body.kind, self.body.facing, self.position() + self.origin);
        let ahead = |reach| Area::ahead_of(feet, facing, reach, 90.0);
        let (seconds, weapon, area) = match (what, kind) {
            (Move::Ice(at), _) => (0.75, Weapon::Ice, Area { feet: at, size: vec2(150.0, 170.0) }),
            (Move::Claw, _) => (0.35, Weapon::Claw, ahead(CLAW_RANGE)),
            (Move::Swing, Kind::Goblu) => (0.6, Weapon::Club, ahead(kind.attack_range())),
            (Move::Swing, _) => (0.35, Weapon::Spear, ahead(kind.attack_range())),
        };
        let before = self.body.windup.map_or(0.0, |windup| windup.progress);
        let progress = before + DT / seconds;
        if before < 1.0 && progress >= 1.0 {
            self.blows.push(Blow { weapon, area, facing });
        }
        self.body.windup = (progress < 1.6).then_some(Windup { what, area, progress });
        if self.body.windup.is_some() { Status::Running } else { Status::Success }
    }
}

pub struct MonsterBody {
    pub kind: Kind,
    pub platform: usize,
    /// From the middle of its platform.
    pub x: f32,
    pub velocity: f32,
    pub facing: f32,
    pub health: u32,
    pub condition: Condition,
    /// Seconds since the last hit.
    pub since_hit: f32,
    pub windup: Option<Windup>,
    knockback: f32,
}

/// An attack that is under way.
#[derive(Clone, Copy, Debug)]
pub struct Windup {
    pub what: Move,
    /// Where the blow will fall.
    pub area: Area,
    /// It falls at 1.
    pub progress: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Swing,
    Claw,
    Ice(Vec2),
}

impl MonsterBody {
    pub(crate) fn new(kind: Kind, platform: usize, x: f32) -> Self {
        MonsterBody {
            kind,
            platform,
            x,
            velocity: 0.0,
            facing: -1.0,
            health: kind.full_health(),
            condition: Condition::Able,
            since_hit: f32::INFINITY,
            windup: None,
            knockback: 0.0,
        }
    }

    /// The space that it takes up in the world.
    pub fn area(&self, platforms: &[Platform]) -> Area {
        Area { feet: platforms[self.platform].origin + vec2(self.x, 0.0), size: self.kind.size() }
    }

    pub(crate) fn advance(&mut self, platforms: &[Platform]) {
        let edge = platforms[self.platform].half_width - self.kind.size().x / 2.0;
        self.x = (self.x + (self.velocity + self.knockback) * DT).clamp(-edge, edge);
        self.knockback *= 1.0 - 10.0 * DT;
        self.since_hit += DT;
        self.condition = match self.condition {
            Condition::Hurt if self.since_hit > 0.2 => Condition::Able,
            Condition::Stunned if self.since_hit > 1.0 => Condition::Able,
            unchanged => unchanged,
        };
    }

    /// The brain learns of this from `condition()` on its next tick, and aborts its own attack.
    pub(crate) fn take(&mut self, blow: &Blow) {
        self.health = self.health.saturating_sub(1);
        self.since_hit = 0.0;
        self.knockback = blow.facing * 30_000.0 / self.kind.size().x;
        self.condition = match blow.weapon {
            _ if self.health == 0 => Condition::Dead,
            Weapon::FallingSword if self.windup.is_some() => Condition::Stunned,
            // The big ones do not flinch, or the player could keep them from ever attacking.
            _ if self.kind != Kind::Goblin => self.condition,
            _ => Condition::Hurt,
        };
    }
}
