//! Ways to hold the trees of a program's games, and to choose which are ticked when.

use std::time::Duration;

use bt_runtime::{Scheduler, Slot, batch};

use crate::compiled::{AnyTree, Described};

type Visit<'a> = &'a mut dyn FnMut(usize, &mut dyn AnyTree);

pub trait Crowd {
    /// Visits each tree that is to be ticked in this frame.
    fn frame(&mut self, dt: Duration, tick: Visit);
    /// Wakes a tree, with its clock up to date.
    fn wake(&mut self, index: usize) -> &mut dyn AnyTree;
    /// Looks at a tree without waking it.
    fn peek(&self, index: usize, look: &mut dyn FnMut(&dyn AnyTree));
}

/// A batch and a scheduler of trees with these seeds.
pub fn of<T: Described>(seeds: [u64; 3]) -> [Box<dyn Crowd>; 2] {
    let trees = [T::new(seeds[0]), T::new(seeds[1]), T::new(seeds[2])];
    let mut scheduler = Scheduler::new([Slot::VACANT; 3 * SPACING]);
    for (index, tree) in trees.iter().enumerate() {
        scheduler.insert(index * SPACING, *tree);
    }
    [Box::new(Batch(trees)), Box::new(scheduler)]
}

/// Ticks its trees in order, but for those that sleep.
pub struct Row {
    pub members: Vec<Member>,
    pub may_sleep: bool,
}

pub struct Member {
    pub tree: Box<dyn AnyTree>,
    /// The time that the tree has not been told of.
    pub slept: Duration,
    pub is_woken: bool,
}

impl Crowd for Row {
    fn frame(&mut self, dt: Duration, tick: Visit) {
        for index in 0..self.members.len() {
            let member = &mut self.members[index];
            if self.may_sleep && !member.is_woken && member.slept + dt < member.tree.idle_for() {
                member.slept += dt;
            } else {
                tick(index, self.wake(index));
                self.members[index].is_woken = false;
            }
        }
    }

    fn wake(&mut self, index: usize) -> &mut dyn AnyTree {
        let member = &mut self.members[index];
        member.is_woken = true;
        if self.may_sleep {
            member.tree.skip(std::mem::take(&mut member.slept));
        }
        &mut *member.tree
    }

    fn peek(&self, index: usize, look: &mut dyn FnMut(&dyn AnyTree)) {
        look(&*self.members[index].tree);
    }
}

struct Batch<T>([T; 3]);

impl<T: Described> Crowd for Batch<T> {
    fn frame(&mut self, _: Duration, tick: Visit) {
        batch::for_each(&mut self.0, |index, tree| tick(index, tree));
    }

    fn wake(&mut self, index: usize) -> &mut dyn AnyTree {
        &mut self.0[index]
    }

    fn peek(&self, index: usize, look: &mut dyn FnMut(&dyn AnyTree)) {
        look(&self.0[index]);
    }
}

/// Spreads the trees over two words of the scheduler's bits.
const SPACING: usize = 33;

impl<T: Described> Crowd for Scheduler<T, [Slot<T>; 3 * SPACING]> {
    fn frame(&mut self, dt: Duration, tick: Visit) {
        let tick = |slot, tree: &mut T| tick(slot / SPACING, tree);
        if dt.as_millis().is_multiple_of(3) { self.tick(dt, tick) } else { self.tick_batched(dt, tick) }
    }

    fn wake(&mut self, index: usize) -> &mut dyn AnyTree {
        self.get_mut(index * SPACING).expect("it was inserted")
    }

    fn peek(&self, index: usize, look: &mut dyn FnMut(&dyn AnyTree)) {
        look(&self.get(index * SPACING).expect("it was inserted"));
    }
}
