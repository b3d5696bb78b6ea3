//! Where an agent thinks that something is.

use super::Sample;
use super::sample::saturate;
use core::fmt;
use core::time::Duration;

/// The confidence in a sighting that no prediction bears out or contradicts.
const FIRST_CONFIDENCE: f32 = 0.5;

/// The last sighting of something, its rate of change, and a confidence from 0 to 1.
///
/// Every result is finite. All the times given to one belief must come from one clock.
///
/// ```
/// use bt_runtime::{Belief, Vec2, vec2};
/// use core::time::Duration;
///
/// let second = Duration::from_secs(1);
/// let mut enemy = Belief::<Vec2>::new().with_timeout(5 * second);
/// enemy.observe(vec2(0.0, 0.0), second);
/// enemy.observe(vec2(1.0, 0.0), 2 * second);
/// assert_eq!(enemy.predicted(4 * second), Some(vec2(3.0, 0.0)));
///
/// enemy.observe(vec2(-1.0, 0.0), 4 * second); // It has doubled back.
/// assert_eq!((enemy.surprises(), enemy.distance_error()), (1, 4.0));
/// assert_eq!(enemy.predicted(10 * second), None);
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Belief<T: Sample> {
    pub(super) tuning: Tuning,
    pub(super) track: Option<Track<T>>,
    pub(super) errors: Errors,
    pub(super) surprises: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tuning {
    pub timeout: Duration,
    pub decay: f32,
    pub gain: f32,
    pub surprise: f32,
}

/// All that is known only after a first sighting.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Track<T> {
    pub last_seen: T,
    pub seen_at: Duration,
    pub rate: T,
    pub confidence: f32,
    pub refuted: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Errors {
    pub distance: f32,
    pub angle: f32,
    pub timing: f32,
}

impl<T: Sample> Belief<T> {
    /// One with no sighting, a timeout of 5 s, a decay of 0.2, a gain of 0.25 and a surprise of 2.
    pub const fn new() -> Self {
        let timeout = Duration::from_secs(5);
        Self {
            tuning: Tuning { timeout, decay: 0.2, gain: 0.25, surprise: 2.0 },
            track: None,
            errors: Errors { distance: 0.0, angle: 0.0, timing: 0.0 },
            surprises: 0,
        }
    }

    /// Sets for how long after the last sighting it still predicts.
    #[must_use]
    pub const fn with_timeout(mut self, timeout: Duration) -> Self {
        self.tuning.timeout = timeout;
        self
    }

    /// Sets how much confidence a second of [`refute`](Self::refute) costs. A negative value is 0,
    /// and one that is not finite is ignored.
    #[must_use]
    pub const fn with_decay(mut self, decay: f32) -> Self {
        tune(&mut self.tuning.decay, decay, f32::MAX);
        self
    }

    /// Sets what share of the way to 1 or to 0 a sighting moves the confidence. It is clamped from
    /// 0 to 1, and ignored if it is not finite.
    #[must_use]
    pub const fn with_gain(mut self, gain: f32) -> Self {
        tune(&mut self.tuning.gain, gain, 1.0);
        self
    }

    /// Sets the distance past which a prediction has failed. A negative value is 0, and one that
    /// is not finite is ignored.
    #[must_use]
    pub const fn with_surprise(mut self, surprise: f32) -> Self {
        tune(&mut self.tuning.surprise, surprise, f32::MAX);
        self
    }

    /// Takes in a sighting, unless it is not finite, and compares it with the prediction for `now`.
    ///
    /// A close one moves the confidence `gain` of the way to 1. One that is further off than
    /// `surprise` moves it `gain` of the way to 0, and counts as a surprise. If there was no
    /// prediction, the confidence becomes 0.5. If `now` is no later than the last sighting, the
    /// rate stays as it was.
    pub fn observe(&mut self, actual: T, now: Duration) {
        if !actual.widen().is_finite() {
            return;
        }
        let confidence = match self.live_track(now) {
            Some(track) => self.judge(track, actual, now),
            None => FIRST_CONFIDENCE,
        };
        let rate = self.track.map_or(T::ORIGIN, |track| track.rate_to(actual, now));
        self.track =
            Some(Track { last_seen: actual, seen_at: now, rate, confidence, refuted: false });
    }

    /// Measures the prediction against the sighting, and gives the new confidence.
    fn judge(&mut self, track: Track<T>, actual: T, now: Duration) -> f32 {
        self.errors = track.errors(actual, now);
        let failed = self.errors.distance > self.tuning.surprise;
        self.surprises = self.surprises.wrapping_add(failed.into());
        let goal = if failed { 0.0 } else { 1.0 };
        track.confidence + self.tuning.gain * (goal - track.confidence)
    }

    /// Says that the agent looked for `dt` and it was not there. The confidence falls by `decay` a
    /// second, down to 0. The first call after a sighting counts as a surprise.
    pub fn refute(&mut self, dt: Duration) {
        let Some(track) = &mut self.track else { return };
        self.surprises = self.surprises.wrapping_add((!track.refuted).into());
        track.refuted = true;
        track.confidence = (track.confidence - self.tuning.decay * dt.as_secs_f32()).max(0.0);
    }

    /// The last sighting, carried on at its rate until `now`. It is `None` before the first
    /// sighting, and once more than the timeout has passed since the last.
    pub fn predicted(&self, now: Duration) -> Option<T> {
        self.live_track(now).map(|track| track.predicted(now))
    }

    /// The last sighting, however old.
    pub fn last_seen(&self) -> Option<T> {
        self.track.map(|track| track.last_seen)
    }

    /// From 0 to 1. It is 0 whenever there is no prediction.
    pub fn confidence(&self, now: Duration) -> f32 {
        self.live_track(now).map_or(0.0, |track| track.confidence)
    }

    /// How far off the prediction was, the last time that a sighting tested one. Like the other
    /// errors, it is 0 until then.
    pub fn distance_error(&self) -> f32 {
        self.errors.distance
    }

    /// The angle between the predicted and the real displacement, in radians from 0 to π. It is 0
    /// if either was zero.
    pub fn angle_error(&self) -> f32 {
        self.errors.angle
    }

    /// How many seconds ahead of the prediction the sighting was, along the predicted course. It
    /// is negative for one that lagged, and 0 if the rate was zero.
    pub fn timing_error(&self) -> f32 {
        self.errors.timing
    }

    /// How many surprises there have been. Each agent that reacts to them keeps the count that it
    /// last saw, and compares with `!=`, since the count wraps round.
    pub fn surprises(&self) -> u32 {
        self.surprises
    }

    fn live_track(&self, now: Duration) -> Option<Track<T>> {
        self.track.filter(|track| now.saturating_sub(track.seen_at) <= self.tuning.timeout)
    }
}

const fn tune(setting: &mut f32, value: f32, most: f32) {
    if value.is_finite() {
        *setting = value.clamp(0.0, most);
    }
}

impl<T: Sample> Track<T> {
    fn age(&self, now: Duration) -> f64 {
        now.saturating_sub(self.seen_at).as_secs_f64()
    }

    fn predicted(&self, now: Duration) -> T {
        T::narrow(self.last_seen.widen() + self.rate.widen() * self.age(now))
    }

    fn rate_to(&self, actual: T, now: Duration) -> T {
        if now <= self.seen_at {
            return self.rate;
        }
        T::narrow((actual.widen() - self.last_seen.widen()) / self.age(now))
    }

    fn errors(&self, actual: T, now: Duration) -> Errors {
        let (start, rate) = (self.last_seen.widen(), self.rate.widen());
        let (actual, predicted) = (actual.widen(), self.predicted(now).widen());
        let (miss, speed_squared) = (actual - predicted, rate.dot(rate));
        Errors {
            distance: saturate(miss.length()),
            angle: saturate((rate * self.age(now)).angle_to(actual - start)),
            timing: if speed_squared > 0.0 {
                saturate(miss.dot(rate) / speed_squared)
            } else {
                0.0
            },
        }
    }
}

impl<T: Sample> Default for Belief<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Sample> fmt::Debug for Belief<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Belief");
        if let Some(track) = &self.track {
            fields
                .field("last_seen", &track.last_seen)
                .field("seen_at", &track.seen_at)
                .field("rate", &track.rate)
                .field("confidence", &track.confidence)
                .field("refuted", &track.refuted)
                .field("distance_error", &self.errors.distance)
                .field("angle_error", &self.errors.angle)
                .field("timing_error", &self.errors.timing);
        }
        fields
            .field("surprises", &self.surprises)
            .field("timeout", &self.tuning.timeout)
            .field("decay", &self.tuning.decay)
            .field("gain", &self.tuning.gain)
            .field("surprise", &self.tuning.surprise)
            .finish()
    }
}
