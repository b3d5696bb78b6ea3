//! *Shield*: `@uninterruptible`.
//!
//! While an abort is held off, it waits at its own point rather than start its node or pass on a
//! result. See `walk/hold.rs` for the other side.

use super::{Behaviour, Role};
use crate::emit::code::{Flow, Outcome, Test, Time};
use crate::emit::function::{Access, Function};
use crate::emit::layout::{Needs, Purpose, SlotType};
use crate::emit::machine::Machine;
use crate::lower::Plan;
use crate::lower::primitive::{Primitive, Shield};
use crate::program::NodeId;
use proc_macro2::TokenStream;
use quote::quote;

impl Behaviour for Shield {
    fn role(&self, _: &Plan, _: NodeId) -> Role {
        Role::Wrapper
    }

    fn needs(&self, needs: &mut Needs) {
        let (plan, id) = (needs.plan, needs.id);
        let keeps = plan[plan.child(id)].can_run;
        needs.cell_if(keeps, Purpose::Verdict, SlotType::Status);
        needs.cell_if(
            keeps && plan.ancestors(id).any(|above| keeps_place(plan, above)),
            Purpose::Done,
            SlotType::Status,
        );
    }

    fn enter(&self, m: &mut Machine, id: NodeId) -> Flow {
        let take_done = m.cell(id, Purpose::Done).map(|done| {
            let (keep, reset) = (m.set(id, Purpose::Verdict, done), m.reset(id, Purpose::Done));
            m.is_set(id, Purpose::Done).then(quote!(#keep #reset))
        });
        let arrive = m.arrive(id);
        m.branch(m.here.held.clone(), |m| m.wait_at(id), |m| start(m, id))
            .after(quote!(#arrive #take_done))
    }

    fn has_work(&self, _: &Plan, _: NodeId) -> bool {
        true
    }

    fn tick(&self, m: &mut Machine, id: NodeId) -> Flow {
        let held = m.here.held.clone();
        let waiting = |m: &mut Machine| {
            m.branch(
                held.clone(),
                |_| Flow::running(),
                |m| start(m, id).after(m.leave_own_point(id)),
            )
        };
        let running = |m: &mut Machine| {
            unheld(m, |m| m.resume(m.plan.child(id))).then(|outcome| {
                let keep = m.wait_at(id).after(m.set(id, Purpose::Verdict, &outcome));
                m.branch(held.clone(), |_| keep, |_| outcome.into())
            })
        };
        m.branch(m.is_at_own_point(id), waiting, running)
    }

    fn aborts_quietly(&self, _: &Plan, _: NodeId) -> bool {
        true
    }

    fn idle(&self, m: &mut Machine, id: NodeId) -> Time {
        m.idle_below(id)
    }

    fn invariant(&self, m: &Machine, id: NodeId) -> Test {
        m.while_running(m.plan.child(id), !m.is_set(id, Purpose::Verdict))
    }
}

/// Gives the result that was kept, or else enters the node.
fn start(m: &mut Machine, id: NodeId) -> Flow {
    m.call_flow(Function::new("release", id, Access::Ticks), |m| {
        let kept = Outcome::In(m.cell(id, Purpose::Verdict).unwrap_or_default());
        m.branch(
            m.is_set(id, Purpose::Verdict),
            |_| kept.into(),
            |m| unheld(m, |m| m.enter(m.plan.child(id))),
        )
    })
}

/// Aborts that are ordered inside work as usual.
fn unheld(m: &mut Machine, write: impl FnOnce(&mut Machine) -> Flow) -> Flow {
    let outer = std::mem::replace(&mut m.here.held, Test::Known(false));
    let flow = write(m);
    m.here.held = outer;
    flow
}

fn keeps_place(plan: &Plan, id: NodeId) -> bool {
    matches!(&plan[id].primitive, Primitive::Chain(chain) if chain.keeps_place)
}

/// For a `sequence(resume)`, a protected node that has ended is done, so that a blow never lands twice.
impl Machine<'_> {
    /// What such a sequence does as it is aborted.
    pub(super) fn keep_results_for(&self, chain: NodeId) -> TokenStream {
        let steps = self.shields_remembered_by(chain).into_iter().filter_map(|id| {
            Some(self.is_running(id).then(self.set(
                id,
                Purpose::Done,
                self.cell(id, Purpose::Verdict)?,
            )))
        });
        steps.collect()
    }

    /// What it does when a child has ended.
    pub(super) fn forget_results_kept_for(&mut self, chain: NodeId) -> TokenStream {
        let shields = self.shields_remembered_by(chain);
        let steps: TokenStream = shields.iter().map(|&id| self.reset(id, Purpose::Done)).collect();
        if shields.len() <= 1 {
            return steps;
        }
        let call =
            self.call(Function::new("forget_results", chain, Access::Forgets), None, |_| steps);
        quote!(#call;)
    }

    fn shields_remembered_by(&self, chain: NodeId) -> Vec<NodeId> {
        let plan = self.plan;
        let mut stack = if keeps_place(plan, chain) { vec![chain] } else { Vec::new() };
        let mut found = Vec::new();
        while let Some(id) = stack.pop() {
            found.extend(self.layout.cell(id, Purpose::Done).map(|_| id));
            stack.extend(
                plan.children(id)
                    .iter()
                    .filter(|&&child| plan[child].shields && !keeps_place(plan, child)),
            );
        }
        found
    }
}
