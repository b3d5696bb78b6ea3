//! What a service or throttle has to remember.

use super::cells::uses;
use super::{Plan, Purpose, SlotType};
use crate::program::{Expr, ExprKind, NodeId, NodeKind, Op, Period, Value};

/// A staggered node keeps its next beat for each period that it can have, up to so many.
const MOST_BEATS: usize = 2;

/// `staggered` is the number of staggered nodes before this one.
pub(super) fn cells(
    plan: &Plan,
    id: NodeId,
    period: &Period,
    staggered: u32,
) -> Vec<(Purpose, SlotType)> {
    let (save, is_staggered) = (plan.tree.save, period.stagger > 0.0);
    let end = match plan.kind(id) {
        NodeKind::Service(_) => plan.tree[id].decorated().0,
        _ => plan[id].covers.end,
    };
    let needs_last_firing =
        save || uses(plan.tree, id.0 + 1..end, |kind| matches!(kind, ExprKind::Dt));
    let constants = constant_periods(plan, &period.duration).unwrap_or_default();
    let is_always_due = constants == [0];

    let mut cells = Vec::new();
    if is_staggered && !is_always_due && constants.len() <= MOST_BEATS {
        cells.extend(constants.iter().map(|&nanos| (Purpose::Beat(nanos), SlotType::Nanos)));
    }
    if needs_last_firing || (cells.is_empty() && !is_always_due) {
        cells.push((Purpose::Fired, SlotType::Nanos));
    }
    if period.duration.is_range() {
        cells.push((Purpose::Period, SlotType::Nanos));
    }
    // A saved tree has a phase ready for the patch that adds a stagger.
    if (is_staggered || save) && !cells.is_empty() {
        let number = if is_staggered { staggered } else { u32::MAX - id.0 as u32 };
        cells.push((Purpose::Phase(number), SlotType::U16));
    }
    cells
}

/// The values, each once, of a constant or of an `if` among constants.
fn constant_periods(plan: &Plan, duration: &Expr) -> Option<Vec<u64>> {
    let ExprKind::Op(Op::If, operands) = &duration.kind else {
        return Some(vec![plan.constant_duration(duration)?]);
    };
    let mut periods = constant_periods(plan, &operands[1])?;
    periods.extend(constant_periods(plan, &operands[2])?);
    periods.sort_unstable();
    periods.dedup();
    Some(periods)
}

impl Plan<'_> {
    /// The nanoseconds of a literal or a constant.
    pub fn constant_duration(&self, duration: &Expr) -> Option<u64> {
        let value = match &duration.kind {
            ExprKind::Value(value) => value,
            ExprKind::Constant(constant) => &self.program[*constant].value,
            _ => return None,
        };
        if let Value::Duration(nanos) = value { Some(*nanos) } else { None }
    }

    /// The number of a service's or throttle's phase, if it has one.
    pub fn phase_number(&self, id: NodeId) -> Option<u32> {
        self.cells_of(id).find_map(|cell| {
            if let Purpose::Phase(number) = cell.purpose { Some(number) } else { None }
        })
    }
}
