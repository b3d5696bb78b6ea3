//! Ticks many trees of one type, grouped by the leaf that they are running.
//!
//! Trees at the same leaf mostly take the same path through the code, so the processor predicts
//! it. Each agent sees exactly the calls that it would have seen alone. Only the order between
//! agents changes, which matters if one reads what another wrote in the same frame. That order
//! depends only on the trees' states, but may differ between releases.

use crate::{Tick, Tree};
use core::mem::replace;
use core::time::Duration;

/// Trees are grouped this many at a time, so that they stay in the cache between the two passes.
const BLOCK: usize = 1024;
/// In place of an index into a block: a group ends here.
const END: u16 = u16::MAX;
/// In a tree with more resume points than this, some share a group.
pub(crate) const GROUPS: usize = 64;

/// Ticks each tree once, with the agent at the same index.
///
/// ```
/// use core::time::Duration;
///
/// bt_runtime::behavior_tree! {
///     agent Hen { effect lay(); }
///     tree Brood<Hen> { sequence { wait(1s); lay(); } }
/// }
///
/// impl Hen for u32 {
///     fn lay(&mut self) { *self += 1; }
/// }
///
/// let (mut trees, mut eggs) = ([Brood::new(0); 500], [0; 500]);
/// for _frame in 0..4 {
///     bt_runtime::batch::tick(&mut trees, &mut eggs, Duration::from_secs(1));
/// }
/// assert_eq!(eggs, [2; 500]);
/// ```
///
/// # Panics
///
/// If the slices differ in length.
#[inline]
pub fn tick<A, T: Tick<A>>(trees: &mut [T], agents: &mut [A], dt: Duration) {
    assert_eq!(trees.len(), agents.len(), "a batch needs one agent for each tree");
    for_each(trees, |index, tree| {
        tree.tick(&mut agents[index], dt);
    });
}

/// Calls `visit` once for each tree, with its index, in the order of [`tick`]. Use it when agents
/// borrow a world that they share, or to see the results.
///
/// ```
/// use bt_runtime::Status;
/// use core::time::Duration;
///
/// bt_runtime::behavior_tree! {
///     agent Hen { effect lay(); }
///     tree Brood<Hen> { sequence { lay(); wait(1s); } }
/// }
///
/// struct InCoop<'a> { eggs: &'a mut u32 }
///
/// impl Hen for InCoop<'_> {
///     fn lay(&mut self) { *self.eggs += 1; }
/// }
///
/// let (mut eggs, mut results) = (0, [Status::Failure; 500]);
/// bt_runtime::batch::for_each(&mut [Brood::new(0); 500], |index, tree| {
///     results[index] = tree.tick(&mut InCoop { eggs: &mut eggs }, Duration::from_millis(16));
/// });
/// assert_eq!((eggs, results), (500, [Status::Running; 500]));
/// ```
#[inline]
pub fn for_each<T: Tree>(trees: &mut [T], mut visit: impl FnMut(usize, &mut T)) {
    // Each group is a linked list, which takes one pass to make where a counting sort takes two.
    let mut next = [END; BLOCK];
    for (number, block) in trees.chunks_mut(BLOCK).enumerate() {
        let mut heads = [END; GROUPS];
        for (index, (tree, next)) in block.iter().zip(&mut next).enumerate().rev() {
            *next = replace(&mut heads[group_of(tree)], index as u16);
        }
        for head in heads {
            let mut index = usize::from(head);
            while let Some(tree) = block.get_mut(index) {
                visit(number * BLOCK + index, tree);
                index = usize::from(next[index % BLOCK]);
            }
        }
    }
}

#[inline]
pub(crate) fn group_of(tree: &impl Tree) -> usize {
    tree.resume_point() % GROUPS
}
