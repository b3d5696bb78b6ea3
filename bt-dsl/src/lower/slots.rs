//! Gives each cell a slot. Slots are pooled by type, and branches that exclude each other share
//! them, which needs no `union` and so no `unsafe`.

use super::Plan;
use crate::program::{NodeId, NodeKind, Tree, Type};
use std::collections::BTreeMap;

/// An array in the tree's struct.
#[derive(Clone, Debug)]
pub struct Pool {
    pub ty: SlotType,
    pub len: usize,
}

/// An element of one of [`Plan::pools`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    pub pool: usize,
    pub index: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SlotType {
    /// A time or a duration, as a `u64`.
    Nanos,
    U16,
    /// A `Status`, whose zero is `Running`.
    Status,
    /// A type of the language, as Rust code sees it.
    Value(Type),
}

impl SlotType {
    /// An opaque type has no zero, so its slot is an `Option`.
    pub(super) fn for_local(ty: &Type) -> Self {
        match ty {
            Type::Duration => SlotType::Nanos,
            Type::Opaque(_) => SlotType::Value(Type::Option(Box::new(ty.clone()))),
            _ => SlotType::Value(ty.clone()),
        }
    }
}

/// How many slots of each pool are taken.
type Taken = BTreeMap<usize, usize>;

pub(super) fn assign(plan: &mut Plan) {
    let mut pools = BTreeMap::new();
    for cell in &mut plan.cells {
        cell.slot.pool = *pools.entry(cell.ty.clone()).or_insert_with(|| {
            plan.pools.push(Pool { ty: cell.ty.clone(), len: 0 });
            plan.pools.len() - 1
        });
    }
    let mut lasting = Taken::new();
    for cell in plan.cells.iter_mut().filter(|cell| cell.purpose.is_lasting()) {
        take(&mut lasting, &mut cell.slot);
    }
    for (pool, len) in assign_node(plan, Tree::ROOT, lasting) {
        plan.pools[pool].len = len;
    }
}

/// Returns the most that is taken at any time while this node runs.
fn assign_node(plan: &mut Plan, id: NodeId, mut taken: Taken) -> Taken {
    for &index in &plan.nodes[id.0].cells {
        if !plan.cells[index].purpose.is_lasting() {
            take(&mut taken, &mut plan.cells[index].slot);
        }
    }
    let node = &plan.tree[id];
    // A service's block runs while its node is running.
    let children_overlap = plan.is_fork(id) || matches!(node.kind, NodeKind::Service(_));
    let mut most = taken.clone();
    for &child in &node.children {
        let start = if children_overlap { most.clone() } else { taken.clone() };
        for (pool, count) in assign_node(plan, child, start) {
            let highest = most.entry(pool).or_default();
            *highest = count.max(*highest);
        }
    }
    most
}

fn take(taken: &mut Taken, slot: &mut Slot) {
    let count = taken.entry(slot.pool).or_default();
    slot.index = *count;
    *count += 1;
}
