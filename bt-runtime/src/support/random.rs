//! A tree's random stream. Every result here is fixed for all releases.

use core::hint::select_unpredictable;

/// A 48-bit counter with a strong mix on each output. Six bytes leave room for two cursors in the
/// same word, and the state is exact in any JSON reader.
///
/// Each method takes exactly one step, also for an empty or reversed range, which gives its start.
/// A range holds its start and not its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Random([u16; 3]);

/// The golden ratio in 48 bits. It is odd, so the counter takes every value.
const STEP: u64 = 0x9E37_79B9_7F4B;

/// The finaliser of SplitMix64.
#[inline]
const fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

/// The phase of a tree's staggered node with this number, counted from 0 in node order.
#[inline]
pub const fn phase(seed: u64, number: u32) -> u16 {
    (mix(mix(!seed).wrapping_add(STEP.wrapping_mul(number as u64 + 1))) >> 48) as u16
}

impl Random {
    #[inline]
    pub const fn new(seed: u64) -> Self {
        Self::from_bits(mix(seed.wrapping_add(STEP)))
    }

    /// Keeps the low 48 bits.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Random([bits as u16, (bits >> 16) as u16, (bits >> 32) as u16])
    }

    #[inline]
    pub const fn to_bits(self) -> u64 {
        self.0[0] as u64 | (self.0[1] as u64) << 16 | (self.0[2] as u64) << 32
    }

    #[inline]
    fn step(&mut self) -> u64 {
        *self = Self::from_bits(self.to_bits() + STEP);
        mix(self.to_bits())
    }

    /// From 0 up to but without 1.
    #[inline]
    pub(super) fn unit(&mut self) -> f64 {
        (self.step() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// For durations, in nanoseconds.
    #[inline]
    pub fn u64(&mut self, start: u64, end: u64) -> u64 {
        start + ((u128::from(self.step()) * u128::from(end.saturating_sub(start))) >> 64) as u64
    }

    #[inline]
    pub fn u32(&mut self, start: u32, end: u32) -> u32 {
        self.u64(start.into(), end.into()) as u32
    }

    #[inline]
    pub fn i32(&mut self, start: i32, end: i32) -> i32 {
        let width = if start < end { end.abs_diff(start) } else { 0 };
        start.wrapping_add_unsigned(self.u32(0, width))
    }

    #[inline]
    pub fn f64(&mut self, start: f64, end: f64) -> f64 {
        let unit = self.unit();
        let drawn = start * (1.0 - unit) + end * unit;
        if start <= drawn && drawn < end { drawn } else { start }
    }

    #[inline]
    pub fn f32(&mut self, start: f32, end: f32) -> f32 {
        let drawn = self.f64(start.into(), end.into()) as f32;
        if drawn < end { drawn } else { start }
    }

    /// An index, drawn by weight. One whose weight is not above 0 is never picked.
    #[inline]
    pub fn pick(&mut self, weights: &[f32]) -> Option<usize> {
        // No branch here could be predicted, so there is none.
        let share =
            |&weight: &f32| if weight > 0.0 { f64::from(weight.min(f32::MAX)) } else { 0.0 };
        let shares = || weights.iter().map(share);
        let mut rest = self.unit() * shares().sum::<f64>();
        let mut picked = usize::MAX;
        for (index, share) in shares().enumerate() {
            picked = select_unpredictable((share > 0.0) & (rest >= 0.0), index, picked);
            rest -= share;
        }
        (picked != usize::MAX).then_some(picked)
    }
}
