//! The sums of a [`Feedback`](super::Feedback), over any storage.

use super::sample::{Wide, saturate};
use super::{FeedbackRecord, Sample};
use core::fmt;
use core::marker::PhantomData;

/// A [`Feedback`](super::Feedback) whose capacity is the length of its storage, for the
/// interpreter, which learns `N` at run time. It is not part of the API.
#[derive(Clone, Copy)]
pub struct FeedbackRing<T, Storage> {
    storage: Storage,
    /// Where the next record goes. It equals `len` until the ring is full.
    next: u32,
    len: u32,
    sample: PhantomData<T>,
}

#[allow(missing_docs, reason = "each method is documented on `Feedback`")]
impl<T: Sample, Storage: AsRef<[FeedbackRecord<T>]>> FeedbackRing<T, Storage> {
    /// An empty ring, whatever `storage` holds.
    pub const fn over(storage: Storage) -> Self {
        Self { storage, next: 0, len: 0, sample: PhantomData }
    }

    pub fn record(&mut self, expected: T, actual: T, correction: T, input: f32)
    where
        Storage: AsMut<[FeedbackRecord<T>]>,
    {
        let record = FeedbackRecord { expected, actual, correction, input };
        let storage = self.storage.as_mut();
        if !record.is_finite() || storage.is_empty() {
            return;
        }
        storage[self.next as usize] = record;
        self.next += 1;
        self.len = self.len.max(self.next);
        if self.next as usize == storage.len() {
            self.next = 0;
        }
    }

    pub fn bias(&self) -> T {
        self.weighted_bias(|_| 1.0).unwrap_or(T::ORIGIN)
    }

    pub fn bias_near(&self, input: f32, width: f32) -> T {
        let nearness = |other: f32| {
            let (away, width) = ((f64::from(other) - f64::from(input)).abs(), f64::from(width));
            if away < width { 1.0 - away / width } else { 0.0 }
        };
        self.weighted_bias(nearness).unwrap_or_else(|| self.bias())
    }

    /// Adds up from the oldest record, so that equal contents round alike wherever the head is.
    fn weighted_bias(&self, weight_at: impl Fn(f32) -> f64) -> Option<T> {
        let (sum, weights) = self.records().fold((Wide::ZERO, 0.0), |(sum, weights), record| {
            let weight = weight_at(record.input);
            (sum + (record.error() + record.correction.widen()) * weight, weights + weight)
        });
        (weights > 0.0).then(|| T::narrow(sum / weights))
    }

    pub fn last_miss(&self) -> f32 {
        self.records().next_back().map_or(0.0, FeedbackRecord::miss)
    }

    pub fn mean_miss(&self) -> f32 {
        let sum = self.records().fold(0.0, |sum, record| sum + record.error().length());
        saturate(sum / f64::from(self.len.max(1)))
    }

    pub fn converging(&self) -> bool {
        let mut misses = self.records().rev().map(FeedbackRecord::miss);
        match (misses.next(), misses.next(), misses.next()) {
            (Some(last), Some(middle), Some(first)) => first > middle && middle > last,
            _ => false,
        }
    }

    pub fn len(&self) -> u32 {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn clear(&mut self) {
        (self.next, self.len) = (0, 0);
    }

    pub fn records<'a>(&'a self) -> impl DoubleEndedIterator<Item = &'a FeedbackRecord<T>> + Clone
    where
        T: 'a,
    {
        let (newer, older) =
            self.storage.as_ref()[..self.len as usize].split_at(self.next as usize);
        older.iter().chain(newer)
    }
}

impl<T: Sample, Storage: AsRef<[FeedbackRecord<T>]>> PartialEq for FeedbackRing<T, Storage> {
    fn eq(&self, other: &Self) -> bool {
        self.records().eq(other.records())
    }
}

impl<T: Sample, Storage: AsRef<[FeedbackRecord<T>]>> fmt::Debug for FeedbackRing<T, Storage> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let records = fmt::from_fn(|list| list.debug_list().entries(self.records()).finish());
        formatter
            .debug_struct("Feedback")
            .field("bias", &self.bias())
            .field("records", &records)
            .finish()
    }
}
