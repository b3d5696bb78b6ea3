//! `@throttle` for plain Rust.

use crate::support::{beat_offset, fire, is_due, is_on_beat, nanos, phase};
use core::time::Duration;

/// Lets work run once in each period, and tells it how much time it has to make up for.
///
/// It fires on the same ticks, and with the same time, as a `@throttle` over a node that keeps
/// running. It fires at most once in a tick, and never catches up on missed periods.
///
/// ```
/// use bt_runtime::Throttle;
/// use core::time::Duration;
///
/// let ms = Duration::from_millis;
/// let mut replan = Throttle::new(ms(100));
/// assert_eq!(replan.tick(ms(16)), Some(ms(16))); // It has never fired.
/// assert_eq!(replan.tick(ms(60)), None);
/// assert_eq!(replan.tick(ms(60)), Some(ms(120)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Throttle {
    period: Duration,
    now: u64,
    /// 0 until it first fires, then the time of its last firing plus 1.
    fired: u64,
    stagger: f32,
    phase: u16,
}

impl Throttle {
    /// A throttle that fires on its first tick, and then whenever `period` has passed since it last
    /// did. With a period of 0 it fires on every tick.
    pub const fn new(period: Duration) -> Self {
        Throttle { period, now: 0, fired: 0, stagger: 0.0, phase: 0 }
    }

    /// A throttle that keeps to a beat of its own, so that a crowd's work is spread over frames.
    ///
    /// The beats fall in the first `stagger` of each period, at a place that `seed` fixes: the same
    /// place as for the first staggered node of a tree with that seed. More than 1 counts as 1, and
    /// anything that is not above 0 as no stagger.
    ///
    /// ```
    /// use bt_runtime::Throttle;
    /// use core::time::Duration;
    ///
    /// let ms = Duration::from_millis;
    /// let crowd = (0..1000).map(|seed| Throttle::staggered(ms(100), 1.0, seed));
    /// let fired = crowd.filter_map(|mut throttle| throttle.tick(ms(10))).count();
    /// assert!((70..130).contains(&fired));
    /// ```
    pub const fn staggered(period: Duration, stagger: f32, seed: u64) -> Self {
        let stagger = if stagger > 0.0 { stagger.min(1.0) } else { 0.0 };
        Throttle { stagger, phase: phase(seed, 0), ..Throttle::new(period) }
    }

    /// Lets `dt` pass. If the throttle fires, this gives the time since it last did, or `dt` the
    /// first time.
    #[inline]
    #[must_use = "the work is due only if this is `Some`"]
    pub fn tick(&mut self, dt: Duration) -> Option<Duration> {
        let (dt, period) = (nanos(dt), nanos(self.period));
        self.now = self.now.saturating_add(dt);
        let due = if self.stagger > 0.0 {
            is_on_beat(self.now, self.fired, period, beat_offset(period, self.phase, self.stagger))
        } else {
            is_due(self.now, self.fired, period)
        };
        due.then(|| Duration::from_nanos(fire(&mut self.fired, self.now, dt, period, false)))
    }

    /// The time since it last fired, or since it was made if it never has.
    pub const fn gathered(&self) -> Duration {
        Duration::from_nanos(self.now - self.fired.saturating_sub(1))
    }

    /// The length of a period.
    pub const fn period(&self) -> Duration {
        self.period
    }

    /// Changes the period, the one under way included. The time gathered is kept.
    ///
    /// ```
    /// use bt_runtime::Throttle;
    /// use core::time::Duration;
    ///
    /// let ms = Duration::from_millis;
    /// let mut think = Throttle::new(ms(300));
    /// assert!(think.tick(ms(0)).is_some());
    /// assert_eq!((think.tick(ms(150)), think.gathered()), (None, ms(150)));
    /// think.set_period(ms(100));
    /// assert_eq!(think.tick(ms(10)), Some(ms(160)));
    /// ```
    pub const fn set_period(&mut self, period: Duration) {
        self.period = period;
    }
}
