//! The timer wheels that tell which slots a frame must look at.
//!
//! Each 64 slots share two wheels of 32 buckets. A bucket is one word, with a bit for each of those
//! slots, and each slot lends the room for one. An alarm is set on the near wheel if that reaches
//! it, and else on the far one, from where it is set anew when its bucket comes up. So a bit is only
//! a hint, and the slot's `due` decides. Looking at a sleeper costs a cache miss: with the near
//! wheel alone, a crowd of long sleepers took twice the time.

use super::Slot;
use core::mem::take;

pub const GROUP: usize = u64::BITS as usize;
const BUCKETS: u64 = GROUP as u64 / 2;

/// A near bucket spans 2^25 ns, or 34 ms, and a far one a turn of the near wheel.
const NEAR: Wheel = Wheel { shift: 25, first_lender: 0 };
const FAR: Wheel = Wheel { shift: NEAR.shift + BUCKETS.ilog2(), first_lender: GROUP / 2 };

/// Empties the buckets that a frame touches, and returns a bit for each slot in them.
#[inline]
pub fn take_alarms<T>(group: &mut [Slot<T>], before: u64, now: u64) -> u64 {
    // The last group may be too short to hold the wheels, so all of it is always looked at.
    if group.len() < GROUP {
        return (1 << group.len()) - 1;
    }
    let mut named = 0;
    // The near bucket that the last frame ended in holds all who are awake.
    for (wheel, first) in [(NEAR, NEAR.step(before)), (FAR, FAR.step(before) + 1)] {
        for step in first..(wheel.step(now) + 1).min(first + BUCKETS) {
            named |= take(&mut group[wheel.lender(step)].bucket);
        }
    }
    named
}

/// Has a slot looked at when it is due, which must not be before `now`, or sooner.
#[inline]
pub fn set_alarm<T>(group: &mut [Slot<T>], member: usize, now: u64) {
    let due = group[member].due;
    let wheel = if NEAR.step(due) - NEAR.step(now) < BUCKETS { NEAR } else { FAR };
    if let Some(lender) = group.get_mut(wheel.lender(wheel.step(due))) {
        lender.bucket |= 1 << member;
    }
}

struct Wheel {
    shift: u32,
    first_lender: usize,
}

impl Wheel {
    /// How many buckets the wheel has passed at `time`.
    #[inline]
    fn step(&self, time: u64) -> u64 {
        time >> self.shift
    }

    #[inline]
    fn lender(&self, step: u64) -> usize {
        self.first_lender + (step % BUCKETS) as usize
    }
}
