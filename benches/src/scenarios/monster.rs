//! The standard monster brain, against the transcription of its rules that its tests use.

#[allow(dead_code)]
#[path = "../../../tests/tests/monsters/by_hand.rs"]
mod by_hand;

use super::{BY_HAND, GENERATED, Scenario};
use crate::actor::Actor;
use crate::crowd::{Body, Brain, Calls, FRAME, Rival, generated_brain};
use bt_runtime::monster::{self, Condition};
use bt_runtime::{Status, Vec2, vec2};
use std::time::Duration;

bt_runtime::behavior_tree! {
    monster Goblin { aggro_radius = 700; attack_range = 150; attack_interval = 2s; move_speed = 200; }
}

generated_brain!(Goblin, Walker, |goblin| goblin.blackboard.patrol_right = PATROL_LENGTH);

pub const SCENARIO: Scenario = Scenario {
    name: "monster",
    rivals: &[
        Rival::of::<by_hand::Monster<GoblinSettings>>(BY_HAND),
        Rival::of::<Goblin>(GENERATED),
    ],
    kinds_of_call: 3,
};

const PATROL_LENGTH: f32 = 400.0;

struct GoblinSettings;

impl by_hand::Settings for GoblinSettings {
    const AGGRO_RADIUS: f32 = 700.0;
    const ATTACK_RANGE: f32 = 150.0;
    const ATTACK_INTERVAL: u64 = 2000 * by_hand::MILLISECOND;
    const MOVE_SPEED: f32 = 200.0;
}

impl Brain for by_hand::Monster<GoblinSettings> {
    type Body = Walker;

    fn spawn(agent: usize) -> Self {
        let mut goblin = Self::new(agent as u64);
        goblin.blackboard.patrol_right = PATROL_LENGTH;
        goblin
    }

    #[inline]
    fn think(&mut self, walker: &mut Walker, dt: Duration) {
        self.tick(walker, dt);
    }
}

/// A body that moves as it is told, with a quarry that appears at random places.
pub struct Walker {
    actor: Actor<2>,
    x: f32,
    speed: f32,
}

impl Body for Walker {
    fn new() -> Self {
        Self { actor: Actor::new(), x: 0.0, speed: 0.0 }
    }

    fn sense(&mut self, agent: usize, frame: u32) {
        self.actor.sense(agent, frame);
        self.x += self.speed * FRAME.as_secs_f32();
    }

    fn calls(&self) -> Calls {
        self.actor.calls()
    }
}

impl monster::Body for Walker {
    #[inline]
    fn position(&self) -> Vec2 {
        vec2(self.x, 0.0)
    }

    #[inline]
    fn quarry(&self) -> Option<Vec2> {
        (!self.actor.senses(0)).then(|| vec2(self.actor.level * 2000.0 - 800.0, 0.0))
    }

    #[inline]
    fn condition(&self) -> Condition {
        if self.actor.senses(1) & self.actor.senses(2) { Condition::Hurt } else { Condition::Able }
    }

    #[inline]
    fn set_velocity_x(&mut self, speed: f32) {
        self.speed = speed;
        self.actor.effect(1, speed.to_bits());
    }

    #[inline]
    fn face(&mut self, direction: f32) {
        self.actor.effect(2, direction.to_bits());
    }

    #[inline]
    fn attack(&mut self) -> Status {
        self.actor.action(3, 0)
    }
}

#[test]
fn the_size_is_pinned() {
    assert_eq!(size_of::<Goblin>(), 120);
}
