//! Skips the trees that have nothing to do but count time.

mod wheel;

use crate::Tree;
use crate::support::nanos;
use core::marker::PhantomData;
use core::time::Duration;
use wheel::{GROUP, set_alarm, take_alarms};

/// Holds a crowd of trees, and ticks only those that are awake.
///
/// A tree sleeps for as long as [`Tree::idle_for`] allows. It behaves exactly as if it were ticked
/// on every frame, `dt` included, but for the calls to its passive actions. Trees are ticked in
/// the order of their indices. The storage is an array, a `Vec` or a borrowed slice of [`Slot`]s.
///
/// ```
/// use bt_runtime::{Scheduler, Slot};
/// use core::time::Duration;
///
/// bt_runtime::behavior_tree! {
///     agent Rooster { effect crow(); }
///     tree Dawn<Rooster> { @repeat sequence { crow(); wait(1min); } }
/// }
///
/// impl Rooster for u32 {
///     fn crow(&mut self) { *self += 1; }
/// }
///
/// let mut scheduler = Scheduler::new([Slot::VACANT; 100]);
/// scheduler.insert(7, Dawn::new(7));
///
/// let (mut crows, mut ticks, dt) = (0, 0, Duration::from_secs(1));
/// for _frame in 0..150 {
///     scheduler.tick(dt, |_index, tree| {
///         tree.tick(&mut crows, dt);
///         ticks += 1;
///     });
/// }
/// assert_eq!((crows, ticks), (3, 3));
/// ```
#[derive(Clone, Debug)]
pub struct Scheduler<T, Storage> {
    slots: Storage,
    /// In nanoseconds, as are the slots' times.
    now: u64,
    tree: PhantomData<T>,
}

/// The room for one tree in a [`Scheduler`].
#[derive(Clone, Copy, Debug)]
pub struct Slot<T> {
    tree: Option<T>,
    /// The time that the tree has been told of.
    clock: u64,
    /// The first frame that reaches this time ticks the tree.
    due: u64,
    /// One bucket of its group's wheels, which has nothing to do with this slot's tree.
    bucket: u64,
}

impl<T> Slot<T> {
    /// A slot without a tree.
    pub const VACANT: Self = Self { tree: None, clock: 0, due: 0, bucket: 0 };
}

impl<T: Tree, Storage: AsRef<[Slot<T>]> + AsMut<[Slot<T>]>> Scheduler<T, Storage> {
    /// An empty scheduler, with room for as many trees as `slots` is long.
    pub fn new(mut slots: Storage) -> Self {
        slots.as_mut().fill(Slot::VACANT);
        Self { slots, now: 0, tree: PhantomData }
    }

    /// The number of slots.
    pub fn capacity(&self) -> usize {
        self.slots.as_ref().len()
    }

    /// Runs one frame. `tick` is called for each tree that is awake, with its index, and is to
    /// tick it once with the same `dt`.
    #[inline]
    pub fn tick(&mut self, dt: Duration, mut tick: impl FnMut(usize, &mut T)) {
        let (before, now) = (self.now, self.now.saturating_add(nanos(dt)));
        self.now = now;
        for (number, group) in self.slots.as_mut().chunks_mut(GROUP).enumerate() {
            let mut named = take_alarms(group, before, now);
            while named != 0 {
                let member = named.trailing_zeros() as usize;
                named &= named - 1;
                let slot = &mut group[member];
                let Some(tree) = &mut slot.tree else { continue };
                if slot.due <= now {
                    if slot.clock != before {
                        tree.skip(Duration::from_nanos(before - slot.clock));
                    }
                    tick(number * GROUP + member, tree);
                    slot.clock = now;
                    slot.due = now.saturating_add(nanos(tree.idle_for()));
                }
                set_alarm(group, member, now);
            }
        }
    }

    /// Puts a tree at `index`, awake, and returns the one that was there.
    ///
    /// # Panics
    ///
    /// If `index` is not below the capacity.
    pub fn insert(&mut self, index: usize, tree: T) -> Option<T> {
        let old = self.get(index);
        let slot = &mut self.slots.as_mut()[index];
        (slot.tree, slot.clock) = (Some(tree), self.now);
        self.wake(index);
        old
    }

    /// Takes a tree out, with its clock up to date. It is not aborted.
    pub fn remove(&mut self, index: usize) -> Option<T> {
        let tree = self.get(index)?;
        self.slots.as_mut()[index].tree = None;
        Some(tree)
    }

    /// A copy of a tree with its clock up to date, to read or to save. The tree sleeps on.
    pub fn get(&self, index: usize) -> Option<T> {
        let slot = self.slots.as_ref().get(index)?;
        let mut tree = slot.tree?;
        tree.skip(Duration::from_nanos(self.now - slot.clock));
        Some(tree)
    }

    /// A tree with its clock up to date, to abort it or to write its blackboard. This wakes it.
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        self.insert(index, self.get(index)?);
        self.slots.as_mut()[index].tree.as_mut()
    }

    /// Has the next frame tick a tree, as it must when a passive action has ended. It does nothing
    /// if there is no tree at `index`.
    pub fn wake(&mut self, index: usize) {
        let (number, member) = (index / GROUP, index % GROUP);
        let group = self.slots.as_mut().chunks_mut(GROUP).nth(number).unwrap_or_default();
        if let Some(slot) = group.get_mut(member) {
            slot.due = self.now;
            set_alarm(group, member, self.now);
        }
    }
}
