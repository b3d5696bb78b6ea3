//! Numbers the resume points depth first, so that each node's points are one range.
//!
//! A cursor is 0 while nothing in its region runs. So, as a node is ticked, its cursor is either 0,
//! and the node is being entered, or within the node's range.

use super::Plan;
use crate::program::{NodeId, NodeKind, Tree};

/// A range of cursor values, both ends included. A node's own point, if it has one, is `first`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Points {
    pub first: usize,
    pub last: usize,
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
    let is_fork = plan.is_fork(id);
    if is_fork || NodeKind::can_pause(plan.kind(id)) {
        plan.cursors[region] += 1;
    }
    let mut used = free;
    let tree = plan.tree;
    for &child in &tree[id].children {
        if is_fork && plan[child].can_run {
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
