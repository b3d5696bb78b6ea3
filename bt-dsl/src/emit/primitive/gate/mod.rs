//! *Gate*: decorators that can refuse their node.
//!
//! Gates with nothing between them are a *group*, and its innermost gate acts for all: it takes
//! their signals, restarts the node, and on entry starts their cooldowns.

mod look;
mod restart;

use super::{Behaviour, Role};
use crate::emit::code::{Flow, Outcome, Test, Time};
use crate::emit::condition::Binder;
use crate::emit::function::Function;
use crate::emit::layout::{Needs, Purpose, SlotType};
use crate::emit::machine::Machine;
use crate::emit::types::number;
use crate::emit::walk::is_still;
use crate::lower::Plan;
use crate::lower::primitive::{Gate, Lock};
use crate::program::NodeId;
use proc_macro2::TokenStream;
use quote::quote;
use restart::Group;

impl Behaviour for Gate<'_> {
    fn role(&self, _: &Plan, _: NodeId) -> Role {
        Role::Wrapper
    }

    fn needs(&self, needs: &mut Needs) {
        let (plan, id) = (needs.plan, needs.id);
        let group = Group::of(plan, id);
        needs.cell_if(
            matches!(self.lock, Lock::Cooldown { timer, .. } if timer == id),
            Purpose::Ready,
            SlotType::Nanos,
        );
        needs.cell_if(self.watches && plan[id].latent, Purpose::Stopping, SlotType::FLAG);
        // A watched binding is made anew before each tick of its node, but not before an abort.
        let is_made_anew = |local| {
            self.watches
                && !plan.tree.save
                && !plan[id].shields
                && group.restarter.is_none()
                && !plan.is_read_at_an_end(local)
        };
        needs.local(self.lock.binding().filter(|&local| plan[id].can_run && !is_made_anew(local)));
        group.needs(needs, self.lock.binding());
    }

    fn enter(&self, m: &mut Machine, id: NodeId) -> Flow {
        let is_returning = m.is_returning(id);
        let refuse =
            |m: &mut Machine| Flow::known(false).after(is_returning.then(m.forget_below(id)));
        let admit = |m: &mut Machine| admit(m, id);
        if m.paused(id).is_none() {
            return m.if_bound(self.binder(m, id), admit, refuse);
        }
        // A signal that let the run in lets it in again, with the binding that it stored.
        let is_let_in_again =
            Test::Known(matches!(self.lock, Lock::Signal { .. })).and(is_returning.clone());
        let test = |m: &mut Machine| m.if_bound(self.binder(m, id), admit, refuse);
        match is_let_in_again {
            Test::Known(_) => m.branch(m.is_set(id, Purpose::Stopping), refuse, test),
            again => {
                let test = |m: &mut Machine| {
                    m.if_bound(self.binder(m, id), |_| Flow::known(true), |_| Flow::known(false))
                };
                let is_open = m.branch(again, |_| Flow::known(true), test);
                is_open.then(|is_open| m.branch(is_open.is(true), admit, |_| Flow::known(false)))
            }
        }
    }

    fn has_work(&self, plan: &Plan, id: NodeId) -> bool {
        self.watches || Group::of(plan, id).restarts_at(id)
    }

    fn reach(&self, plan: &Plan, id: NodeId) -> NodeId {
        let group = Group::of(plan, id);
        if group.restarter.is_some() { group.gates[0] } else { id }
    }

    fn tick(&self, m: &mut Machine, id: NodeId) -> Flow {
        let below = |m: &mut Machine| {
            Group::of(m.plan, id).tick_below(m, id).then(|outcome| self.child_ended(m, id, outcome))
        };
        if !self.watches {
            return below(m);
        }
        let test = |m: &mut Machine| m.if_bound(self.binder(m, id), below, |m| close(m, id));
        m.branch(m.is_set(id, Purpose::Stopping), |m| close(m, id), test)
    }

    fn child_ended(&self, m: &mut Machine, id: NodeId, outcome: Outcome) -> Flow {
        Flow::from(outcome).after(self.aborted(m, id))
    }

    /// Starts a cooldown.
    fn aborted(&self, m: &mut Machine, _: NodeId) -> TokenStream {
        let Lock::Cooldown { duration, timer, is_shared } = self.lock else { return quote!() };
        let (ready, deadline) = (m.cell(timer, Purpose::Ready), m.deadline(duration));
        if is_shared {
            quote!(#ready = rt::max(#ready, #deadline);)
        } else {
            quote!(#ready = #deadline;)
        }
    }

    fn ends_quietly(&self) -> bool {
        !matches!(self.lock, Lock::Cooldown { .. })
    }

    fn aborts_quietly(&self, _: &Plan, _: NodeId) -> bool {
        self.ends_quietly()
    }

    fn idle(&self, m: &mut Machine, id: NodeId) -> Time {
        let below =
            |m: &mut Machine| m.idle_below(id).min(Group::of(m.plan, id).until_restart(m, id));
        let time = match self.lock {
            Lock::Condition(condition) if self.watches && !is_still(&condition.value) => Time::Zero,
            Lock::Condition(condition) if self.watches => {
                // A stored binding that differs from the condition's value has yet to be refreshed.
                let stored = condition
                    .binding
                    .and_then(|local| Some((m.read(m.layout.local(local)?), m.variable(local))));
                let is_stale = stored.map_or(Test::Known(false), |(old, new)| {
                    !Test::comparison(quote!(#old == #new))
                });
                m.peek_time(self.binder(m, id), |m| below(m).unless(&is_stale), Time::Zero)
            }
            Lock::Condition(_) | Lock::Cooldown { .. } | Lock::Signal { .. } => below(m),
        };
        time.unless(&m.is_set(id, Purpose::Stopping).or(m.is_set(id, Purpose::Restarting)))
    }

    fn invariant(&self, m: &Machine, id: NodeId) -> Test {
        m.waits_for_a_reason(id, Purpose::Stopping)
            .and(m.waits_for_a_reason(id, Purpose::Restarting))
    }
}

impl Gate<'_> {
    fn binder(&self, m: &Machine, id: NodeId) -> Binder {
        match self.lock {
            Lock::Condition(condition) => m.binder(condition),
            Lock::Cooldown { timer, .. } => {
                Binder::Test(m.is_ready(id, m.cell(timer, Purpose::Ready)))
            }
            Lock::Signal { signal, binding, within, .. } => {
                m.signal_binder(id, signal, binding, within)
            }
        }
    }
}

/// Enters the node of an open gate.
pub(super) fn admit(m: &mut Machine, id: NodeId) -> Flow {
    let group = Group::of(m.plan, id);
    if group.gates.last() != Some(&id) {
        return m.enter(m.plan.child(id));
    }
    group.enter_below(m, id).and(|_| {
        let gates = group.gates.iter().rev().filter_map(|&gate| m.plan[gate].primitive.gate());
        gates.map(|gate| gate.aborted(m, id)).collect()
    })
}

/// Aborts the node of a gate that has closed, and fails.
fn close(m: &mut Machine, id: NodeId) -> Flow {
    let stop = |m: &mut Machine| {
        let node = number(id.0);
        let cause = quote!(Cause::Gate(#node));
        let (hold, wait) = (m.hold_off(id, &cause), m.set(id, Purpose::Stopping, true));
        let abort = m.order_abort(id, cause);
        Flow::known(false).after(quote!(#hold #wait #abort))
    };
    if m.is_quiet_below(id) && !m.plan[id].shields {
        return stop(m);
    }
    let reach = super::behaviour(m.plan, id).reach(m.plan, id);
    m.call_flow(Function::rare("close", id).reach(reach), stop)
}
