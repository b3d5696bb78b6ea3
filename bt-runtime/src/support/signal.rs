//! The age of a signal, which a tree counts only if some `within` reads it.

use crate::Signal;

/// A tick starts.
#[inline]
pub fn age<T>(signal: &mut Signal<T>, dt: u64) {
    signal.set_age(Some(signal.age().map_or(0, |age| age.saturating_add(dt))));
}

/// Time passes with no tick.
#[inline]
pub fn age_asleep<T>(signal: &mut Signal<T>, elapsed: u64) {
    signal.set_age(signal.age().map(|age| age.saturating_add(elapsed)));
}

/// Whether the next tick starts the count.
#[inline]
pub fn is_new<T>(signal: &Signal<T>) -> bool {
    signal.value().is_some() && signal.age().is_none()
}

/// The waiting value, if it is at most `limit` old.
#[inline]
pub fn within<T: Copy>(signal: &Signal<T>, limit: u64) -> Option<T> {
    signal.peek().filter(|_| signal.age().is_none_or(|age| age <= limit))
}

/// The waiting value or else `blank`, with no branch.
#[inline(always)]
pub fn value_or<T: Copy>(signal: &Signal<T>, blank: T) -> T {
    // The optimiser would fold a test of `blank`, and what remained would be that branch.
    *core::hint::black_box(signal.value().unwrap_or(&blank))
}

/// Its value, and its age unless no tick has started since it was sent.
pub fn signal_parts<T: Copy>(signal: &Signal<T>) -> (Option<T>, Option<u64>) {
    (signal.peek(), signal.age())
}

/// The reverse of [`signal_parts`].
pub fn signal_from_parts<T>(value: Option<T>, age: Option<u64>) -> Signal<T> {
    Signal::from_parts(value, age)
}
