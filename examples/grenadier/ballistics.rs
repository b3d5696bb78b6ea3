//! A grenade's flight under gravity and drag, in metres and seconds. `z` is up.

use bt_runtime::{Vec2, Vec3, vec2, vec3};
use std::f32::consts::FRAC_1_SQRT_2;
use std::sync::LazyLock;
use std::time::Duration;

pub const FRAME: Duration = Duration::from_millis(25);
const GRAVITY: Vec3 = vec3(0.0, 0.0, -9.81);
/// Deceleration over the square of the airspeed. This much is a stick grenade's, tumbling.
const DRAG: f32 = 0.012;
const HAND_HEIGHT: f32 = 1.8;

pub struct Grenade {
    position: Vec3,
    velocity: Vec3,
}

impl Grenade {
    /// Lobbed at 45°. The length of `thrust` is the speed.
    pub fn thrown(from: Vec2, thrust: Vec2) -> Self {
        let velocity = vec3(thrust.x, thrust.y, thrust.length()) * FRAC_1_SQRT_2;
        Self { position: vec3(from.x, from.y, HAND_HEIGHT), velocity }
    }

    /// Flies for a frame, and gives the crater if it has hit the ground.
    pub fn fly(&mut self, wind: Vec2) -> Option<Vec2> {
        let dt = FRAME.as_secs_f32();
        let airspeed = self.velocity - vec3(wind.x, wind.y, 0.0);
        self.velocity += (GRAVITY - airspeed * (DRAG * airspeed.length())) * dt;
        self.position += self.velocity * dt;
        (self.position.z <= 0.0).then(|| {
            let crater = self.position - self.velocity * (self.position.z / self.velocity.z);
            vec2(crater.x, crater.y)
        })
    }
}

/// What training teaches: the thrust that carries a grenade by `offset` in still air.
pub fn thrust_for(offset: Vec2) -> Vec2 {
    /// The range at each whole speed, up to the most that an arm can do.
    static RANGES: LazyLock<[f32; 31]> =
        LazyLock::new(|| std::array::from_fn(|speed| still_air_range(speed as f32)));

    let range = offset.length();
    let above = RANGES.partition_point(|&known| known < range).clamp(1, RANGES.len() - 1);
    let share = (range - RANGES[above - 1]) / (RANGES[above] - RANGES[above - 1]);
    offset.normalize() * ((above - 1) as f32 + share.min(1.0))
}

fn still_air_range(speed: f32) -> f32 {
    let mut grenade = Grenade::thrown(Vec2::ZERO, vec2(speed, 0.0));
    loop {
        if let Some(crater) = grenade.fly(Vec2::ZERO) {
            return crater.x;
        }
    }
}
