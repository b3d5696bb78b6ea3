//! *Throttle*: `@service` and `@throttle`.

use super::{Behaviour, Role};
use crate::emit::code::{Flow, Test, Time};
use crate::emit::function::Pace;
use crate::emit::layout::{Layout, Needs, Purpose, SlotType};
use crate::emit::machine::Machine;
use crate::emit::types::float;
use crate::emit::walk::is_still;
use crate::lower::Plan;
use crate::lower::primitive::{Primitive, Throttle};
use crate::program::{Expr, ExprKind, NodeId, Op};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

/// A staggered node keeps its next beat for each period that it can have, up to so many.
const MOST_BEATS: usize = 2;

impl Behaviour for Throttle<'_> {
    fn role(&self, _: &Plan, _: NodeId) -> Role {
        Role::Wrapper
    }

    fn needs(&self, needs: &mut Needs) {
        let (plan, id, duration) = (needs.plan, needs.id, &self.period.duration);
        let (save, is_staggered) = (plan.tree.save, self.period.stagger > 0.0);
        let constants = constant_periods(plan, duration).unwrap_or_default();
        let is_always_due = constants == [0];
        let has_beats =
            is_staggered && !is_always_due && (1..=MOST_BEATS).contains(&constants.len());
        let has_firing = save || self.changes_dt(plan, id) || !(has_beats || is_always_due);
        for &period in constants.iter().filter(|_| has_beats) {
            needs.cell(Purpose::Beat(period), SlotType::Nanos);
        }
        needs.cell_if(has_firing, Purpose::Fired, SlotType::Nanos);
        needs.cell_if(duration.is_range(), Purpose::Period, SlotType::Nanos);
        // A saved tree has a phase ready for the patch that adds a stagger.
        let number = if is_staggered { self.staggered_before } else { u32::MAX - id.0 as u32 };
        needs.cell_if(
            (is_staggered || save) && (has_beats || has_firing),
            Purpose::Phase(number),
            SlotType::U16,
        );
    }

    fn enter(&self, m: &mut Machine, id: NodeId) -> Flow {
        let child = m.plan.child(id);
        if self.paces_block {
            let serve = self.serve(m, id, true);
            return m.enter(child).after(serve);
        }
        self.if_due(m, id, true, |m| m.enter_apart(child), |m| m.wait_at(id)).after(m.arrive(id))
    }

    fn has_work(&self, _: &Plan, _: NodeId) -> bool {
        true
    }

    fn tick(&self, m: &mut Machine, id: NodeId) -> Flow {
        let child = m.plan.child(id);
        if self.paces_block {
            let serve = self.serve(m, id, false);
            return m.resume(child).after(serve);
        }
        let start = |m: &mut Machine| m.enter_apart(child).after(m.leave_own_point(id));
        let tick = |m: &mut Machine| m.branch(m.is_at_own_point(id), start, |m| m.resume(child));
        self.if_due(m, id, false, tick, |_| Flow::running())
    }

    fn aborts_quietly(&self, _: &Plan, _: NodeId) -> bool {
        true
    }

    fn idle(&self, m: &mut Machine, id: NodeId) -> Time {
        let duration = &self.period.duration;
        let until_due = match (
            next_beat(m, id, duration),
            self.ask_timer(m, id, ["until_due", "until_beat"]),
        ) {
            _ if !duration.is_range() && !is_still(duration) => return Time::Zero,
            _ if m.plan.constant_duration(duration) == Some(0) => return Time::Zero,
            (Some(beat), _) => m.time_until(beat),
            (None, Some(until)) => {
                let length = self.length(m, id);
                Time::Nanos(quote!({ let period = #length; #until }))
            }
            (None, None) => return Time::Zero,
        };
        if self.paces_block { m.idle_below(id).min(until_due) } else { until_due }
    }

    fn invariant(&self, m: &Machine, id: NodeId) -> Test {
        let is_later = |fired| Test::less(quote!(u64::saturating_add(tree.now, 1)), fired);
        !m.cell(id, Purpose::Fired).map_or(Test::Known(false), is_later)
    }
}

impl Throttle<'_> {
    /// Whether anything reads the `dt` that it gives.
    fn changes_dt(&self, plan: &Plan, id: NodeId) -> bool {
        let end = if self.paces_block { plan.child(id).0 } else { plan[id].covers.end };
        plan.reads_dt(&(id.0 + 1..end))
    }

    fn serve(&self, m: &mut Machine, id: NodeId, is_entry: bool) -> TokenStream {
        let block = |m: &mut Machine| Flow::known(true).after(m.block(id, Pace::Steady));
        self.if_due(m, id, is_entry, block, |_| Flow::known(true)).statements()
    }

    /// Fires if it is due, and then runs `then` with its own `dt`.
    fn if_due(
        &self,
        m: &mut Machine,
        id: NodeId,
        is_entry: bool,
        then: impl FnOnce(&mut Machine) -> Flow,
        otherwise: impl FnOnce(&mut Machine) -> Flow,
    ) -> Flow {
        let (duration, changes_dt) = (&self.period.duration, self.changes_dt(m.plan, id));
        let is_always_due =
            (is_entry && self.period.on_entry) || m.plan.constant_duration(duration) == Some(0);
        let (beat, asked) =
            (next_beat(m, id, duration), self.ask_timer(m, id, ["is_due", "is_on_beat"]));
        let (is_due, is_asked) = match (beat, asked) {
            (Some(beat), _) if !is_always_due => (!Test::less(quote!(tree.now), beat), false),
            (None, Some(is_due)) if !is_always_due => (Test::flag(is_due), true),
            _ => (Test::Known(true), false),
        };
        let length = self.length(m, id);
        let measure = (is_asked || (is_entry && changes_dt)).then(|| quote!(let period = #length;));
        let fire = |m: &mut Machine| {
            let mut steps = if duration.is_range() {
                m.set(id, Purpose::Period, m.value(duration))
            } else {
                quote!()
            };
            let now = quote!(u64::saturating_add(tree.now, 1));
            steps.extend(m.set_beats(id, &now));
            if !changes_dt {
                steps.extend(m.set(id, Purpose::Fired, now));
                return then(m).after(steps);
            }
            let (fired, inner) = (m.cell(id, Purpose::Fired), format_ident!("dt_{}", id.0));
            let outer = std::mem::replace(&mut m.here.dt, inner.clone());
            let period = if is_entry { quote!(period) } else { quote!(0) };
            steps.extend(
                quote!(let #inner = rt::fire(&mut #fired, tree.now, #outer, #period, #is_entry);),
            );
            let flow = then(m).after(steps);
            m.here.dt = outer;
            flow
        };
        m.branch(is_due, fire, otherwise).after(quote!(#measure))
    }

    /// The length of the period that is under way.
    fn length(&self, m: &Machine, id: NodeId) -> TokenStream {
        m.cell(id, Purpose::Period).unwrap_or_else(|| m.value(&self.period.duration))
    }

    /// A call of a function of the runtime on this timer, with `period` in scope: the first
    /// without a stagger, and the second with one.
    fn ask_timer(&self, m: &Machine, id: NodeId, functions: [&str; 2]) -> Option<TokenStream> {
        let (fired, [plain, staggered]) =
            (m.cell(id, Purpose::Fired)?, functions.map(|name| format_ident!("{name}")));
        Some(match m.phase(id).filter(|_| self.period.stagger > 0.0) {
            None => quote!(rt::#plain(tree.now, #fired, period)),
            Some(phase) => {
                let offset = beat_offset(m.plan, id, &quote!(period), &phase);
                quote!(rt::#staggered(tree.now, #fired, period, #offset))
            }
        })
    }
}

impl Machine<'_> {
    /// Statements that work out the node's stored beats from a value of `Purpose::Fired`.
    pub fn set_beats(&self, id: NodeId, fired: &TokenStream) -> TokenStream {
        let phase = self.phase(id).unwrap_or_default();
        let steps = self.layout.cells_of(id).filter_map(|cell| {
            let Purpose::Beat(period) = cell.purpose else { return None };
            let offset = beat_offset(self.plan, id, &quote!(#period), &phase);
            Some(self.write(cell, quote!(rt::next_beat(#fired, #period, #offset))))
        });
        steps.collect()
    }

    fn phase(&self, id: NodeId) -> Option<TokenStream> {
        self.cell(id, Purpose::Phase(self.layout.phase_number(id)?))
    }
}

impl Layout<'_> {
    /// The number of a service's or throttle's phase, if it has one.
    pub fn phase_number(&self, id: NodeId) -> Option<u32> {
        self.cells_of(id).find_map(|cell| {
            if let Purpose::Phase(number) = cell.purpose { Some(number) } else { None }
        })
    }
}

/// How far into each period the beat of a staggered node falls.
pub fn beat_offset(
    plan: &Plan,
    id: NodeId,
    period: &TokenStream,
    phase: &TokenStream,
) -> TokenStream {
    let stagger = if let Primitive::Throttle(throttle) = &plan[id].primitive {
        throttle.period.stagger
    } else {
        0.0
    };
    let stagger = float(stagger);
    quote!(rt::beat_offset(#period, #phase, #stagger))
}

/// The stored beat for the period that `duration` now has, if the node stores its beats.
fn next_beat(m: &Machine, id: NodeId, duration: &Expr) -> Option<TokenStream> {
    let ExprKind::Op(Op::If, operands) = &duration.kind else {
        return m.cell(id, Purpose::Beat(m.plan.constant_duration(duration)?));
    };
    let (then, otherwise) = (next_beat(m, id, &operands[1])?, next_beat(m, id, &operands[2])?);
    Some(m.test(&operands[0]).then_else(then, otherwise))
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
