//! The monsters of kinds.bt, compiled and by hand.

use crate::by_hand::{Attack, MILLISECOND, Settings};
use crate::puppet::Puppet;
use bt_runtime::monster::Body;
use bt_runtime::{Abort, Status, Vec2};

bt_runtime::behavior_tree!("kinds.bt");

impl Settings for Goblin {
    const AGGRO_RADIUS: f32 = 700.0;
    const ATTACK_RANGE: f32 = 150.0;
    const ATTACK_INTERVAL: u64 = 2000 * MILLISECOND;
    const MOVE_SPEED: f32 = 200.0;
}

impl Settings for Defaults {}

impl Settings for Eager {
    const AGGRO_RADIUS: f32 = 200.0;
    const AGGRO_HYSTERESIS: f32 = 1.0;
    const LEASH_RADIUS: f32 = 120.0;
    const ATTACK_INTERVAL: u64 = 0;
    const THINK_INTERVAL: u64 = 0;
    const INACTIVE_THINK_INTERVAL: u64 = 0;
    const MOVE_INTERVAL: u64 = 0;
    const ATTACK_CHECK_INTERVAL: u64 = 0;
    const ACTIVE_RANGE: f32 = 300.0;
}

impl Settings for Sluggish {
    const MOVE_SPEED: f32 = 300.0;
    const ATTACK_RANGE: f32 = 10.0;
    const ATTACK_INTERVAL: u64 = 300 * MILLISECOND;
    const AGGRO_RADIUS: f32 = 300.0;
    const AGGRO_HYSTERESIS: f32 = 1.5;
    const LEASH_RADIUS: f32 = 150.0;
    const PATROL_REACH: f32 = 40.0;
    const CHASE_DEADZONE: f32 = 20.0;
    const FACE_DEADZONE: f32 = 30.0;
    const THINK_INTERVAL: u64 = 250 * MILLISECOND;
    const INACTIVE_THINK_INTERVAL: u64 = 120 * MILLISECOND;
    const MOVE_INTERVAL: u64 = 70 * MILLISECOND;
    const ATTACK_CHECK_INTERVAL: u64 = 130 * MILLISECOND;
    const ACTIVE_RANGE: f32 = 200.0;
    const STAGGER: f32 = 0.0;
}

impl Settings for Lunger {
    const ATTACK_RANGE: f32 = 200.0;
    const ATTACK_INTERVAL: u64 = 400 * MILLISECOND;
    const AGGRO_RADIUS: f32 = 300.0;
    const LEASH_RADIUS: f32 = 150.0;
    const ACTIVE_RANGE: f32 = 250.0;
    const STAGGER: f32 = 0.5;
}

impl Settings for Sentry {
    const PATROL: bool = false;
    const ATTACK_RANGE: f32 = 60.0;
    const ATTACK_INTERVAL: u64 = 250 * MILLISECOND;
    const LEASH_RADIUS: f32 = 100.0;
    const ACTIVE_RANGE: f32 = 400.0;
}

/// Lunges. One that has claws tries those first, if the target is near.
#[derive(Default)]
pub struct Lunge<const HAS_CLAWS: bool> {
    clawing: bool,
}

impl<const HAS_CLAWS: bool> Attack<Puppet> for Lunge<HAS_CLAWS> {
    fn start(&mut self, body: &mut Puppet, target: Vec2) {
        self.clawing = HAS_CLAWS && (target.x - body.position().x).abs() <= 60.0;
        if self.clawing { body.start_claw() } else { body.start_lunge(target) }
    }

    fn tick(&mut self, body: &mut Puppet, target: Vec2) -> Status {
        if self.clawing {
            match body.claw() {
                Status::Failure => self.clawing = false,
                status => return status,
            }
            body.start_lunge(target);
        }
        body.lunge(target)
    }

    fn abort(&mut self, body: &mut Puppet) -> Abort {
        if !self.clawing {
            return body.abort_lunge();
        }
        body.abort_claw();
        Abort::Done
    }
}
