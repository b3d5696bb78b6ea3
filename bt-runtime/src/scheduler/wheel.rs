//! The timer wheel that holds the sleepers, so that a frame looks only at those that are nearly due.
//!
//! Each bucket is a doubly linked list of slots. A sleep longer than a turn of the wheel is looked
//! at once in each turn.

use super::slot::{END, Slot};
use core::mem::replace;

/// A bucket spans 2^24 ns, or 17 ms, and a turn 17 s.
const SHIFT: u32 = 24;
const BUCKETS: usize = 1024;
/// One more bucket holds those whom only the game can wake.
const NEVER: usize = BUCKETS;

#[derive(Clone, Debug)]
pub struct Wheel {
    heads: [u32; BUCKETS + 1],
}

impl Wheel {
    pub const EMPTY: Self = Self { heads: [END; BUCKETS + 1] };

    /// Puts a slot into the bucket of its `due`.
    #[inline]
    pub fn add<T>(&mut self, slots: &mut [Slot<T>], index: usize) {
        let slot = &mut slots[index];
        let next = replace(&mut self.heads[bucket(slot.due)], index as u32);
        (slot.previous, slot.next) = (END, next);
        if next != END {
            slots[next as usize].previous = index as u32;
        }
    }

    pub fn remove<T>(&mut self, slots: &mut [Slot<T>], index: usize) {
        let Slot { previous, next, due, .. } = slots[index];
        match previous {
            END => self.heads[bucket(due)] = next,
            _ => slots[previous as usize].next = next,
        }
        if next != END {
            slots[next as usize].previous = previous;
        }
    }

    /// Removes the slots that come due between two times, and calls `wake` for each.
    #[inline]
    pub fn turn<T>(
        &mut self,
        slots: &mut [Slot<T>],
        before: u64,
        now: u64,
        mut wake: impl FnMut(&mut [Slot<T>], usize),
    ) {
        let passed = (before >> SHIFT..(now >> SHIFT) + 1).take(BUCKETS).map(bucket_of_step);
        for bucket in passed.chain((now == u64::MAX).then_some(NEVER)) {
            let mut link = replace(&mut self.heads[bucket], END);
            while link != END {
                let index = link as usize;
                link = slots[index].next;
                if slots[index].due <= now { wake(slots, index) } else { self.add(slots, index) }
            }
        }
    }
}

#[inline]
fn bucket(due: u64) -> usize {
    if due == u64::MAX { NEVER } else { bucket_of_step(due >> SHIFT) }
}

#[inline]
fn bucket_of_step(step: u64) -> usize {
    (step % BUCKETS as u64) as usize
}
