//! The game: a yard, a guard's body, and raiders. It knows nothing of behavior trees.

use bt_runtime::Vec2;
use std::time::Duration;

pub const FRAME: Duration = Duration::from_millis(50);
const SIGHT: f32 = 7.0;
const SWORD_DAMAGE: f32 = 0.25;
const RAIDER_SPEED: f32 = 1.5;
const RAIDER_REACH: f32 = 1.4;
/// Where the raiders are headed.
const STOREHOUSE: Vec2 = Vec2::new(6.0, 2.0);

pub struct World {
    pub time: Duration,
    pub guard: Body,
    raiders: Vec<Raider>,
    pub log: Vec<String>,
}

impl World {
    pub fn new(raiders: Vec<Raider>) -> Self {
        let guard = Body { position: Vec2::ZERO, health: 1.0 };
        Self { time: Duration::ZERO, guard, raiders, log: Vec::new() }
    }

    /// Moves everything but the guard on by one frame.
    pub fn step(&mut self) {
        self.time += FRAME;
        let events: Vec<_> =
            self.raiders.iter_mut().filter_map(|it| it.step(self.time, &mut self.guard)).collect();
        events.into_iter().for_each(|event| self.report(event));
    }

    pub fn nearest_raider_in_sight(&self) -> Option<Vec2> {
        let distance = |position: &Vec2| position.distance(self.guard.position);
        let present = self.raiders.iter().filter(|raider| raider.arrives_at <= self.time);
        let in_sight = present.map(|raider| raider.body.position).filter(|it| distance(it) < SIGHT);
        in_sight.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub fn hit_raider_at(&mut self, place: Vec2) {
        let is_there = |raider: &Raider| raider.body.position.distance(place) < 0.5;
        let Some(index) = self.raiders.iter().position(is_there) else { return };
        let Raider { name, ref mut body, .. } = self.raiders[index];
        body.health -= SWORD_DAMAGE;
        if body.health > 0.0 {
            self.report(format!("guard strikes the {name}"));
        } else {
            self.raiders.remove(index);
            self.report(format!("guard strikes, and the {name} falls"));
        }
    }

    pub fn report(&mut self, event: String) {
        let (seconds, health) = (self.time.as_secs_f32(), self.guard.health * 100.0);
        self.log.push(format!("{seconds:5.1} s  health {health:3.0}%  {event}"));
    }
}

pub struct Body {
    pub position: Vec2,
    pub health: f32,
}

impl Body {
    /// Moves for one frame, and tells whether it has arrived.
    pub fn move_towards(&mut self, goal: Vec2, speed: f32) -> bool {
        let stride = speed * FRAME.as_secs_f32();
        let arrived = self.position.distance(goal) <= stride;
        self.position = if arrived {
            goal
        } else {
            self.position + (goal - self.position).normalize() * stride
        };
        arrived
    }
}

pub struct Raider {
    name: &'static str,
    arrives_at: Duration,
    body: Body,
    damage: f32,
    next_blow_at: Duration,
}

impl Raider {
    pub fn new(
        name: &'static str,
        arrives_at: Duration,
        position: Vec2,
        health: f32,
        damage: f32,
    ) -> Self {
        Self { name, arrives_at, body: Body { position, health }, damage, next_blow_at: arrives_at }
    }

    /// Makes for the storehouse, and turns on the guard if it is near.
    fn step(&mut self, time: Duration, guard: &mut Body) -> Option<String> {
        if time <= self.arrives_at {
            return (time == self.arrives_at).then(|| format!("a {} climbs the wall", self.name));
        }
        let distance = self.body.position.distance(guard.position);
        if distance > RAIDER_REACH {
            let goal = if distance < SIGHT / 2.0 { guard.position } else { STOREHOUSE };
            self.body.move_towards(goal, RAIDER_SPEED);
        } else if time >= self.next_blow_at {
            self.next_blow_at = time + Duration::from_secs(1);
            guard.health -= self.damage;
            return Some(format!("the {} hits the guard", self.name));
        }
        None
    }
}
