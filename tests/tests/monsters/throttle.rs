//! `Throttle` beside the `@throttle` of a compiled tree.

use bt_runtime::support::Random;
use bt_runtime::{Status, Throttle, Tick};
use std::time::Duration;

bt_runtime::behavior_tree! {
    agent Worker {
        query period() -> Duration;
        action work(elapsed: Duration);
    }

    tree Unstaggered<Worker> { @throttle(period()) work(dt); }
    tree PartlyStaggered<Worker> { @throttle(period(), stagger = 0.3) work(dt); }
    tree Staggered<Worker> { @throttle(period(), stagger = 1) work(dt); }
}

struct Probe {
    period: Duration,
    worked: Option<Duration>,
}

impl Worker for Probe {
    fn period(&self) -> Duration {
        self.period
    }

    fn work(&mut self, elapsed: Duration) -> Status {
        self.worked = Some(elapsed);
        Status::Running
    }
}

#[test]
fn it_agrees_with_a_tree_tick_for_tick() {
    compare::<Unstaggered>(|period, _| Throttle::new(period));
    compare::<Unstaggered>(|period, seed| Throttle::staggered(period, 0.0, seed));
    compare::<Unstaggered>(|period, seed| Throttle::staggered(period, f32::NAN, seed));
    compare::<PartlyStaggered>(|period, seed| Throttle::staggered(period, 0.3, seed));
    compare::<Staggered>(|period, seed| Throttle::staggered(period, 1.0, seed));
    compare::<Staggered>(|period, seed| Throttle::staggered(period, 7.0, seed));
}

fn compare<T: Tick<Probe>>(make: impl Fn(Duration, u64) -> Throttle) {
    let (mut fired, mut held) = (0, 0);
    for seed in 0..200 {
        let mut random = Random::new(seed);
        let mut probe = Probe { period: uneven(&mut random, 300), worked: None };
        let (mut tree, mut throttle) = (T::new(seed), make(probe.period, seed));
        let mut gathered = Duration::ZERO;
        for frame in 0..300 {
            if random.u32(0, 30) == 0 {
                probe.period = uneven(&mut random, 300);
                throttle.set_period(probe.period);
            }
            let longest = if random.u32(0, 40) == 0 { 1000 } else { 40 };
            let dt = uneven(&mut random, longest);
            tree.tick(&mut probe, dt);
            let worked = probe.worked.take();
            assert_eq!(throttle.tick(dt), worked, "{}, seed {seed}, frame {frame}", T::NAME);
            gathered = if worked.is_some() { Duration::ZERO } else { gathered + dt };
            assert_eq!((throttle.gathered(), throttle.period()), (gathered, probe.period));
            *(if worked.is_some() { &mut fired } else { &mut held }) += 1;
        }
    }
    assert!(fired > 10_000 && held > 10_000, "it fired {fired} times and held {held}");
}

/// Half are whole tens of milliseconds, 0 included, so that frames end exactly on a period.
fn uneven(random: &mut Random, longest_millis: u64) -> Duration {
    match random.u32(0, 2) {
        0 => Duration::from_millis(random.u64(0, longest_millis / 10) * 10),
        _ => Duration::from_nanos(random.u64(0, longest_millis * 1_000_000)),
    }
}

#[test]
fn the_end_of_the_clock_is_no_panic() {
    for period in [Duration::ZERO, Duration::from_secs(1), Duration::MAX] {
        let (mut tree, mut throttle) = (Staggered::new(3), Throttle::staggered(period, 1.0, 3));
        let mut probe = Probe { period, worked: None };
        for dt in [Duration::MAX, Duration::ZERO, Duration::MAX] {
            tree.tick(&mut probe, dt);
            assert_eq!(throttle.tick(dt), probe.worked.take());
            assert!(throttle.gathered() <= Duration::from_nanos(1));
        }
    }
}
