//! Splits a large tree into functions, since rustc and LLVM are superlinear in a function's size.

use super::{NodePlan, Plan, Points};
use crate::program::{NodeId, NodeKind};

/// How much a function may hold, in nodes.
const BUDGET: usize = 160;
/// So many terms of an expression weigh as much as a node.
const TERMS_PER_NODE: usize = 16;
/// A sequence or selector with more children is cut into chunks, not split child by child.
const WIDE: usize = 8;

pub(super) fn split(plan: &mut Plan) {
    let tree = plan.tree;
    let mut weights = vec![0; tree.nodes.len()];
    for (index, node) in tree.nodes.iter().enumerate().rev() {
        let id = NodeId(index);
        let mut terms = 0;
        node.kind.expressions().iter().for_each(|value| value.walk(&mut |_| terms += 1));
        let below: usize = node.children.iter().map(|child| weights[child.0]).sum();
        let is_chain = matches!(node.kind, NodeKind::Sequence(_) | NodeKind::Selector);
        let kept = if below <= BUDGET {
            below
        } else if is_chain && node.children.len() > WIDE {
            cut_into_chunks(plan, id, &weights)
        } else {
            outline_heaviest(plan, id, &weights, below)
        };
        weights[index] = 1 + terms / TERMS_PER_NODE + kept;
    }
}

/// Returns the weight that stays in the parent, as does [`cut_into_chunks`].
fn outline_heaviest(plan: &mut Plan, id: NodeId, weights: &[usize], mut below: usize) -> usize {
    let mut children = plan[id].children.clone();
    children.sort_by_key(|child| std::cmp::Reverse(weights[child.0]));
    for child in children {
        // Adjacent gates share a variable, and a `let` may make one.
        let must_stay = matches!(plan.kind(child), NodeKind::Let(..))
            || (plan.kind(id).gate().is_some() && plan.kind(child).gate().is_some());
        if below > BUDGET && weights[child.0] > 1 && !must_stay {
            plan.nodes[child.0].outlined = true;
            below -= weights[child.0] - 1;
        }
    }
    below
}

fn cut_into_chunks(plan: &mut Plan, id: NodeId, weights: &[usize]) -> usize {
    let mut groups: Vec<Vec<NodeId>> = Vec::new();
    let mut room = 0;
    for &child in &plan[id].children {
        match groups.last_mut() {
            Some(group) if weights[child.0] <= room => group.push(child),
            _ => {
                groups.push(vec![child]);
                room = BUDGET;
            }
        }
        room = room.saturating_sub(weights[child.0]);
    }
    let chunks: Vec<_> = groups.into_iter().map(|group| add_chunk(plan, id, group)).collect();
    plan.nodes[id.0].children = chunks;
    plan[id].children.len()
}

fn add_chunk(plan: &mut Plan, parent: NodeId, children: Vec<NodeId>) -> NodeId {
    let points = children.iter().filter_map(|&child| plan[child].points);
    let points = points.reduce(|earlier, later| Points { first: earlier.first, last: later.last });
    plan.nodes.push(NodePlan {
        parent: Some(parent),
        covers: children[0].0..plan[children[children.len() - 1]].covers.end,
        region: plan[parent].region,
        points,
        can_run: points.is_some(),
        latent: children.iter().any(|&child| plan[child].latent),
        outlined: true,
        children,
        ..NodePlan::default()
    });
    NodeId(plan.nodes.len() - 1)
}
