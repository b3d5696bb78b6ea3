//! How feedback and beliefs are saved. The structs here are the format: their names and the order
//! of their fields are fixed, whatever becomes of the types that they stand for.

use super::belief::{Errors, Track, Tuning};
use super::{Belief, Feedback, FeedbackRecord, Sample};
use alloc::vec::Vec;
use core::f32::consts::PI;
use core::ops::RangeInclusive;
use core::time::Duration;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Feedback", expecting = "feedback records", deny_unknown_fields)]
struct SavedFeedback<T> {
    /// Oldest first.
    records: Vec<SavedRecord<T>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "FeedbackRecord", expecting = "a feedback record", deny_unknown_fields)]
struct SavedRecord<T> {
    expected: T,
    actual: T,
    correction: T,
    input: f32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Belief", expecting = "a belief", deny_unknown_fields)]
struct SavedBelief<T> {
    timeout: Duration,
    decay: f32,
    gain: f32,
    surprise: f32,
    sighting: Option<SavedSighting<T>>,
}

/// A belief has no errors or surprises before its first sighting, so they are kept here.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Sighting", expecting = "a belief's last sighting", deny_unknown_fields)]
struct SavedSighting<T> {
    value: T,
    time: Duration,
    rate: T,
    confidence: f32,
    refuted: bool,
    distance_error: f32,
    angle_error: f32,
    timing_error: f32,
    surprises: u32,
}

impl<T: Sample + Serialize, const N: usize> Serialize for Feedback<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let records = self.records().map(|record| {
            let FeedbackRecord { expected, actual, correction, input } = *record;
            SavedRecord { expected, actual, correction, input }
        });
        SavedFeedback { records: records.collect() }.serialize(serializer)
    }
}

impl<'de, T: Sample + Deserialize<'de>, const N: usize> Deserialize<'de> for Feedback<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let records = SavedFeedback::<T>::deserialize(deserializer)?.records;
        if records.len() > N {
            let count = records.len();
            return Err(Error::custom(format_args!(
                "the feedback has {count} records, but room for only {N}"
            )));
        }
        let mut feedback = Self::new();
        for SavedRecord { expected, actual, correction, input } in records {
            if !(FeedbackRecord { expected, actual, correction, input }).is_finite() {
                return Err(Error::custom("a feedback record has a number that is not finite"));
            }
            feedback.record(expected, actual, correction, input);
        }
        Ok(feedback)
    }
}

impl<T: Sample + Serialize> Serialize for Belief<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Tuning { timeout, decay, gain, surprise } = self.tuning;
        let sighting = self.track.map(|track| SavedSighting {
            value: track.last_seen,
            time: track.seen_at,
            rate: track.rate,
            confidence: track.confidence,
            refuted: track.refuted,
            distance_error: self.errors.distance,
            angle_error: self.errors.angle,
            timing_error: self.errors.timing,
            surprises: self.surprises,
        });
        SavedBelief { timeout, decay, gain, surprise, sighting }.serialize(serializer)
    }
}

impl<'de, T: Sample + Deserialize<'de>> Deserialize<'de> for Belief<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = SavedBelief::<T>::deserialize(deserializer)?;
        let mut belief = Self::new()
            .with_timeout(saved.timeout)
            .with_decay(within("decay", saved.decay, 0.0..=f32::MAX)?)
            .with_gain(within("gain", saved.gain, 0.0..=1.0)?)
            .with_surprise(within("surprise", saved.surprise, 0.0..=f32::MAX)?);
        let Some(sighting) = saved.sighting else { return Ok(belief) };
        if !(sighting.value.widen() + sighting.rate.widen()).is_finite() {
            return Err(Error::custom("a belief's sighting or its rate is not finite"));
        }
        belief.track = Some(Track {
            last_seen: sighting.value,
            seen_at: sighting.time,
            rate: sighting.rate,
            confidence: within("confidence", sighting.confidence, 0.0..=1.0)?,
            refuted: sighting.refuted,
        });
        belief.errors = Errors {
            distance: within("distance_error", sighting.distance_error, 0.0..=f32::MAX)?,
            angle: within("angle_error", sighting.angle_error, 0.0..=PI)?,
            timing: within("timing_error", sighting.timing_error, f32::MIN..=f32::MAX)?,
        };
        belief.surprises = sighting.surprises;
        Ok(belief)
    }
}

fn within<E: Error>(name: &str, value: f32, range: RangeInclusive<f32>) -> Result<f32, E> {
    if range.contains(&value) {
        return Ok(value);
    }
    let (least, most) = range.into_inner();
    Err(E::custom(format_args!(
        "a belief's `{name}` is {value:?}, but must be from {least:?} to {most:?}"
    )))
}
