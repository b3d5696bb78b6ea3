//! *Fork*: composites with several children under way at once.

mod conclude;
mod quorum;
mod rounds;

use super::{Behaviour, Role};
use crate::emit::code::{Flow, Test, Time, label};
use crate::emit::function::{Access, Function};
use crate::emit::layout::{Needs, Purpose, SlotType};
use crate::emit::machine::Machine;
use crate::emit::types::number;
use crate::emit::walk::is_still;
use crate::lower::Plan;
use crate::lower::primitive::{Do, Fork, Primitive};
use crate::program::{NodeId, Tree};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use rounds::Round;

impl Behaviour for Fork {
    fn role(&self, _: &Plan, _: NodeId) -> Role {
        Role::Target
    }

    fn needs(&self, needs: &mut Needs) {
        let (plan, id) = (needs.plan, needs.id);
        let waits = match *self {
            Fork::Quorum { successes, failures, is_tunable } => {
                // With all or one needed, the first result that goes the other way decides.
                let counts = (is_tunable && plan.tree.save) || (successes > 1 && failures > 1);
                needs.cell_if(counts, Purpose::Successes, SlotType::U16);
                needs.cell_if(counts, Purpose::Failures, SlotType::U16);
                plan.can_delay_abort(id)
            }
            Fork::Background { is_awaited } => {
                let background = plan.children(id)[1];
                plan.can_delay_abort(background) || (is_awaited && plan[background].can_run)
            }
            Fork::Reactive { .. } => false,
            Fork::Pipeline => {
                needs.cell_if(plan[id].can_run, Purpose::Furthest, SlotType::U16);
                plan.can_delay_abort(id)
            }
        };
        needs.cell_if(waits, Purpose::Verdict, SlotType::Status);
    }

    fn enter(&self, m: &mut Machine, id: NodeId) -> Flow {
        m.in_place_or_apart(id, |m| Round { fork: self, id, is_first: true }.write(m))
    }

    fn has_work(&self, _: &Plan, _: NodeId) -> bool {
        true
    }

    fn tick(&self, m: &mut Machine, id: NodeId) -> Flow {
        Round { fork: self, id, is_first: false }.write(m)
    }

    /// Every child gets its abort, whether or not an earlier one is pending.
    fn abort_below(&self, m: &mut Machine, id: NodeId) -> TokenStream {
        let abort_each = |m: &mut Machine, children: &[NodeId]| -> TokenStream {
            let aborts = children.iter().map(|&child| {
                let call = m.call_abort(child, quote!(force));
                m.is_under_way(child).then(m.unless_done(child, call, quote!(is_done = false;)))
            });
            aborts.collect()
        };
        let children = m.plan.running_children(id);
        let aborts =
            match m.parts_of(id, &children, || Function::new("abort_in", id, Access::Aborts)) {
                None => abort_each(m, &children),
                Some(parts) => {
                    let calls = parts.into_iter().map(|(function, part)| {
                        let call = m.abort_function(function, id, quote!(force), |m| {
                            until_all_are_done(m.plan[id].latent, abort_each(m, part))
                        });
                        m.unless_done(id, call, quote!(is_done = false;))
                    });
                    calls.collect()
                }
            };
        until_all_are_done(m.plan[id].latent, aborts)
    }

    fn idle(&self, m: &mut Machine, id: NodeId) -> Time {
        let (children, is_decided) = (m.plan.children(id), m.is_set(id, Purpose::Verdict));
        let is_busy = match *self {
            Fork::Reactive { goes_on_after } => return idle_after_checks(m, id, goes_on_after),
            // An earlier child that has ended is entered again.
            Fork::Pipeline => {
                let furthest = m.cell(id, Purpose::Furthest);
                let earlier = children.iter().enumerate().take(children.len() - 1);
                let starts = earlier.map(|(index, &child)| {
                    Test::less(number(index), &furthest).and(!m.is_under_way(child))
                });
                is_decided.or(Test::any(starts))
            }
            Fork::Quorum { .. } => {
                is_decided.or(Test::any(self.counts_reached(m, id).map(|(test, _)| test)))
            }
            // A delayed finish only waits for the background, which otherwise starts a new pass.
            Fork::Background { is_awaited } => {
                Test::Known(!is_awaited).and(is_decided).or(!m.is_under_way(children[1]))
            }
        };
        if let Test::Known(true) = is_busy {
            return Time::Zero;
        }
        idle_of_all(m, id).unless(&is_busy)
    }

    fn invariant(&self, m: &Machine, id: NodeId) -> Test {
        let (children, is_decided) = (m.plan.children(id), m.is_set(id, Purpose::Verdict));
        let runs = m.plan.running_children(id).into_iter().map(|child| m.is_under_way(child));
        let (running, total) = (quote!(rt::count(&[#(#runs),*])), number(children.len()));
        // A pending abort has already stopped the children that were not latent.
        let is_cut_short = is_decided.clone().or(is_abort_pending_above(m, id));
        let any_runs = !Test::is_zero(&running);
        let has_reason = m.waits_for_a_reason(id, Purpose::Verdict);
        let rule = match self {
            Fork::Quorum { .. } => {
                let counts = [Purpose::Successes, Purpose::Failures]
                    .into_iter()
                    .filter_map(|count| m.cell(id, count));
                let known = quote!(#running #(+ usize::from(#counts))*);
                any_runs.and(
                    Test::equal(&known, &total).or(is_cut_short.and(Test::less(&known, &total))),
                )
            }
            Fork::Background { is_awaited } => {
                let (main, background) = (m.is_under_way(children[0]), m.is_under_way(children[1]));
                let rule =
                    main.clone().and(!is_decided).or((!main).and(is_cut_short).and(background));
                return m.while_running(id, rule).and(Test::Known(*is_awaited).or(has_reason));
            }
            Fork::Reactive { .. } => Test::equal(&running, quote!(1)),
            Fork::Pipeline => any_runs.and(
                m.cell(id, Purpose::Furthest)
                    .map_or(Test::Known(true), |at| Test::less(at, &total)),
            ),
        };
        m.while_running(id, rule).and(has_reason)
    }
}

impl Fork {
    /// The tests of whether the counts give a result. Only a patch leaves them so between ticks.
    fn counts_reached(
        &self,
        m: &Machine,
        id: NodeId,
    ) -> impl Iterator<Item = (Test, bool)> + use<> {
        let (needed, is_patchable) = match *self {
            Fork::Quorum { successes, failures, .. } => ([successes, failures], m.plan.tree.save),
            Fork::Background { .. } | Fork::Reactive { .. } | Fork::Pipeline => ([0, 0], false),
        };
        let counts = [m.cell(id, Purpose::Successes), m.cell(id, Purpose::Failures)];
        let tests = counts.into_iter().zip(needed).zip([true, false]).filter(move |_| is_patchable);
        tests.filter_map(|((count, needed), result)| {
            Some((!Test::less(count?, number(needed)), result))
        })
    }
}

fn until_all_are_done(may_wait: bool, aborts: TokenStream) -> TokenStream {
    if may_wait {
        quote!(let mut is_done = true; #aborts if !is_done { return false; })
    } else {
        aborts
    }
}

/// The least time of the children that are running.
fn idle_of_all(m: &mut Machine, id: NodeId) -> Time {
    let least = |m: &mut Machine, children: &[NodeId]| {
        Time::least(children.iter().map(|&child| m.idle(child).only_if(&m.is_under_way(child))))
    };
    let children = m.plan.running_children(id);
    let Some(parts) = m.parts_of(id, &children, || Function::new("idle", id, Access::Looks)) else {
        return least(m, &children);
    };
    Time::least(parts.into_iter().map(|(function, part)| {
        Time::Nanos(m.call(function, Some(quote!(u64)), |m| least(m, part).into_token_stream()))
    }))
}

/// Only still checks may stand before the running child: anything else runs on each tick.
fn idle_after_checks(m: &mut Machine, id: NodeId, goes_on_after: bool) -> Time {
    let mut stops = Test::Known(false);
    for &child in m.plan.children(id) {
        if m.plan[child].can_run {
            return m.idle(child).unless(&stops.or(!m.is_under_way(child)));
        }
        let Primitive::Do(Do::Check(condition)) = m.plan[child].primitive else { break };
        if !is_still(condition) {
            break;
        }
        stops = stops.or(if goes_on_after { !m.test(condition) } else { m.test(condition) });
    }
    Time::Zero
}

/// Whether the game, or a node above this one, is waiting for an abort.
fn is_abort_pending_above(m: &Machine, id: NodeId) -> Test {
    let waits = m.plan.ancestors(id).flat_map(|above| {
        let only_waits = matches!(
            m.plan[above].primitive,
            Primitive::Fork(Fork::Background { is_awaited: true })
        );
        let verdict = Test::Known(!only_waits).and(m.is_set(above, Purpose::Verdict));
        let others = [Purpose::Stopping, Purpose::Restarting, Purpose::Chosen, Purpose::Rival];
        others.map(|purpose| m.is_set(above, purpose)).into_iter().chain([verdict])
    });
    m.is_set(Tree::ROOT, Purpose::AbortPending).or(Test::any(waits))
}

fn round_label() -> TokenStream {
    label("round")
}
