//! The timer wheel that holds the sleepers, so that a frame looks only at those that are nearly due.
//!
//! Each bucket is a doubly linked list of slots. A sleep longer than a turn of the wheel is looked
//! at once in each turn.

use super::slot::{END, Slot, is_awake};
use core::mem::replace;

/// A bucket spans 2^24 ns, or 17 ms, and a turn 17 s.
const SHIFT: u32 = 24;
const BUCKETS: usize = 1024;
/// A sleep with no end is in no list, so that it ends without a visit to two far neighbours.
const NEVER: u64 = u64::MAX;

#[derive(Clone, Debug)]
pub struct Wheel {
    heads: [u32; BUCKETS],
}

impl Wheel {
    pub const EMPTY: Self = Self { heads: [END; BUCKETS] };

    /// Puts a slot into the bucket of its `due`.
    #[inline]
    pub fn add<T>(&mut self, slots: &mut [Slot<T>], index: usize) {
        let slot = &mut slots[index];
        if slot.due == NEVER {
            return;
        }
        let next = replace(&mut self.heads[bucket(slot.due)], index as u32);
        (slot.previous, slot.next) = (END, next);
        if next != END {
            slots[next as usize].previous = index as u32;
        }
    }

    pub fn remove<T>(&mut self, slots: &mut [Slot<T>], index: usize) {
        let Slot { previous, next, due, .. } = slots[index];
        if due == NEVER {
            return;
        }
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
        for bucket in (before >> SHIFT..(now >> SHIFT) + 1).take(BUCKETS).map(bucket_of_step) {
            let mut link = replace(&mut self.heads[bucket], END);
            while link != END {
                let index = link as usize;
                link = slots[index].next;
                if slots[index].due <= now { wake(slots, index) } else { self.add(slots, index) }
            }
        }
        if now == NEVER {
            for index in 0..slots.len() {
                if slots[index].tree.is_some() && !is_awake(slots, index) {
                    wake(slots, index);
                }
            }
        }
    }
}

#[inline]
fn bucket(due: u64) -> usize {
    bucket_of_step(due >> SHIFT)
}

#[inline]
fn bucket_of_step(step: u64) -> usize {
    (step % BUCKETS as u64) as usize
}
