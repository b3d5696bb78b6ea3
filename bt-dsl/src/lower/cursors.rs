//! Numbers the resume points depth first, so that each node's points are one range.
//!
//! A cursor is 0 while nothing in its region runs.

use super::Plan;
use super::primitive::Primitive;
use crate::program::{NodeId, Tree};

/// A range of cursor values, both ends included. A node's own point, if it has one, is `first`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Points {
    pub first: usize,
    pub last: usize,
}

impl Points {
    /// Adds it to ascending ranges, as part of the last if it follows that.
    pub fn add_to(self, ranges: &mut Vec<Points>) {
        match ranges.last_mut() {
            Some(before) if before.last + 1 == self.first => before.last = self.last,
            _ => ranges.push(self),
        }
    }
}

impl Plan<'_> {
    /// Whether the node can be running when no child in its region is.
    pub fn has_own_point(&self, id: NodeId) -> bool {
        self[id].can_run && (self[id].primitive.is_fork() || self.tree[id].kind.can_pause())
    }

    /// Whether every cursor fits in a `u8`. If not, all are `u16`.
    pub fn has_small_cursors(&self) -> bool {
        self.cursors.iter().all(|&highest| highest <= u8::MAX.into())
    }
}

pub(super) fn number(plan: &mut Plan) {
    plan.cursors.push(0);
    number_node(plan, Tree::ROOT, 0, 1);
}

/// Returns the first cursor that this node leaves free. Branches that exclude each other share
/// cursors, but never points, so a cursor's value alone says which node runs.
fn number_node(plan: &mut Plan, id: NodeId, region: usize, free: usize) -> usize {
    plan.nodes[id.0].region = region;
    if !plan[id].can_run {
        return free;
    }
    let first = plan.cursors[region] + 1;
    plan.cursors[region] += usize::from(plan.has_own_point(id));
    let (is_fork, branch) = (plan[id].primitive.is_fork(), plan[id].branch);
    let starts_branches =
        matches!(plan[id].primitive, Primitive::Resume(_)) || (is_fork && branch.is_some());
    let mut used = free;
    for child in plan.running_children(id) {
        plan.nodes[child.0].branch = if starts_branches { Some(child) } else { branch };
        if is_fork {
            if plan.cursors.len() == used {
                plan.cursors.push(0);
            }
            used = number_node(plan, child, used, used + 1);
        } else {
            used = used.max(number_node(plan, child, region, free));
        }
    }
    plan.nodes[id.0].points = Some(Points { first, last: plan.cursors[region] });
    used
}
