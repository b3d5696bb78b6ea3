//! The game's side of a `monster`. One `impl Body` serves every monster in every file.
//!
//! ```
//! use bt_runtime::monster::{Body, Condition};
//! use bt_runtime::{Status, Vec2, vec2};
//!
//! struct Walker { at: Vec2, speed: f32, player: Vec2 }
//!
//! impl Body for Walker {
//!     fn position(&self) -> Vec2 { self.at }
//!     fn quarry(&self) -> Option<Vec2> { Some(self.player) }
//!     fn condition(&self) -> Condition { Condition::Able }
//!     fn set_velocity_x(&mut self, speed: f32) { self.speed = speed; }
//!     fn face(&mut self, _direction: f32) {}
//!     fn attack(&mut self) -> Status { Status::Success }
//! }
//!
//! bt_runtime::behavior_tree! {
//!     monster Goblin { aggro_radius = 700; move_speed = 200; }
//! }
//!
//! let mut body = Walker { at: Vec2::ZERO, speed: 0.0, player: vec2(-500.0, 0.0) };
//! Goblin::new(1).tick(&mut body, core::time::Duration::from_millis(100));
//! assert_eq!(body.speed, -200.0);
//! ```

use crate::{Status, Vec2};

/// What a monster can sense and do.
pub trait Body {
    /// Where it is.
    fn position(&self) -> Vec2;

    /// Whom it would hunt, in the same coordinate space as [`position`](Body::position).
    fn quarry(&self) -> Option<Vec2>;

    /// Whether it can act.
    fn condition(&self) -> Condition;

    /// Sets its horizontal velocity. The vertical one stays the physics engine's.
    fn set_velocity_x(&mut self, speed: f32);

    /// Turns it to the left for -1, and to the right for 1.
    fn face(&mut self, direction: f32);

    /// One tick of its attack. Either result ends the attack.
    fn attack(&mut self) -> Status;

    /// Is called before the first tick of an attack.
    fn start_attack(&mut self) {}

    /// Is called when an attack is stopped while it runs.
    fn abort_attack(&mut self) {}
}

/// What the game says of a monster's body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Condition {
    /// It can act.
    #[default]
    Able,
    /// It reels from a hit.
    Hurt,
    /// It stands still.
    Stunned,
    /// It is dead, until the game says otherwise.
    Dead,
}

/// What a monster is doing, for its animation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum MonsterState {
    /// It stands, perhaps stunned or waiting to attack.
    #[default]
    Idle,
    /// It heads for its target or for home.
    Walking,
    /// It walks between its patrol bounds.
    Patrolling,
    /// Its attack is under way.
    Attacking,
    /// It reels from a hit.
    Hurt,
    /// It is dead.
    Dead,
}
