//! A crowd of monsters that counts its thinks.

use bt_runtime::monster::{Body, Condition};
use bt_runtime::{Event, Status, Tick, Vec2};
use std::time::Duration;

pub const MONSTERS: usize = 1000;
pub const FRAME: Duration = Duration::from_nanos(16_666_667);
pub const HITCH: Duration = Duration::from_millis(100);

bt_runtime::behavior_tree! {
    monster Staggered {}
    monster InStep { stagger = 0; }
}

pub struct Crowd<T> {
    monsters: Vec<T>,
    /// The id of the node that is entered once in each think.
    think: usize,
}

impl<T: Tick<Statue>> Crowd<T> {
    pub fn spawn() -> Self {
        let think = T::nodes().find(|node| node.calls().any(|call| call.starts_with("Think")));
        Crowd {
            monsters: (0..MONSTERS as u64).map(T::new).collect(),
            think: think.expect("the standard brain calls Think").id(),
        }
    }

    /// Plays one frame, and says how many monsters thought in it.
    pub fn thinks(&mut self, dt: Duration) -> usize {
        let mut thinks = 0;
        for monster in &mut self.monsters {
            monster.tick_traced(&mut Statue, dt, &mut |event: Event| {
                thinks +=
                    usize::from(matches!(event, Event::Entered(node) if node.id() == self.think));
            });
        }
        thinks
    }
}

/// A body with nobody to hunt.
pub struct Statue;

impl Body for Statue {
    fn position(&self) -> Vec2 {
        Vec2::ZERO
    }

    fn quarry(&self) -> Option<Vec2> {
        None
    }

    fn condition(&self) -> Condition {
        Condition::Able
    }

    fn set_velocity_x(&mut self, _speed: f32) {}

    fn face(&mut self, _direction: f32) {}

    fn attack(&mut self) -> Status {
        Status::Success
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bt_runtime::support::Random;

    /// The busiest frame's thinks, as a multiple of the mean.
    fn peak<T: Tick<Statue>>(crowd: &mut Crowd<T>, frames: &[Duration]) -> f64 {
        let thinks: Vec<usize> = frames.iter().map(|dt| crowd.thinks(*dt)).collect();
        let (total, busiest) = (thinks.iter().sum::<usize>(), thinks.iter().max().unwrap());
        let seconds = frames.iter().sum::<Duration>().as_secs_f64();
        let rate = total as f64 / MONSTERS as f64 / seconds;
        assert!((9.9..10.1).contains(&rate), "each thought {rate} times a second");
        let peak = (busiest * thinks.len()) as f64 / total as f64;
        println!("{}: {peak:.3} times the mean over {seconds:.0} s", T::NAME);
        peak
    }

    #[test]
    fn no_frame_has_more_than_1_3_times_the_mean() {
        let mut random = Random::new(0);
        let jitter =
            |_| FRAME + Duration::from_micros(random.u64(0, 1001)) - Duration::from_micros(500);
        let minute: Vec<Duration> = (0..3600).map(jitter).collect();

        let mut crowd = Crowd::<Staggered>::spawn();
        assert!(peak(&mut crowd, &[FRAME; 60]) <= 1.3);
        assert!(peak(&mut crowd, &minute) <= 1.3);
        assert!(peak(&mut crowd, &[FRAME; 60]) <= 1.3);
        assert_eq!(crowd.thinks(HITCH), MONSTERS);
        assert!(peak(&mut crowd, &[FRAME; 60]) <= 1.3);
    }

    #[test]
    fn without_the_stagger_all_think_in_one_frame_of_six() {
        assert_eq!(peak(&mut Crowd::<InStep>::spawn(), &[FRAME; 60]), 6.0);
    }
}
