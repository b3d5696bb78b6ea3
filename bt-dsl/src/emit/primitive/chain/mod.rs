//! *Chain*: sequences and selectors.

mod fresh;
mod observers;
mod steps;

use super::{Behaviour, Role};
use crate::emit::code::{Flow, Outcome, Test, Time};
use crate::emit::layout::{Needs, Purpose, SlotType};
use crate::emit::machine::Machine;
use crate::emit::types::number;
use crate::lower::Plan;
use crate::lower::primitive::Chain;
use crate::program::{LocalId, NodeId};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

impl Behaviour for Chain {
    fn role(&self, plan: &Plan, id: NodeId) -> Role {
        let first_to_run = plan.children(id).iter().find(|&&child| plan[child].can_run);
        let ends_with_it = first_to_run == plan.children(id).last() && !self.keeps_place;
        if ends_with_it && !plan[id].is_heavy && !self.has_work(plan, id) {
            Role::Wrapper
        } else {
            Role::Junction
        }
    }

    fn needs(&self, needs: &mut Needs) {
        let (plan, id) = (needs.plan, needs.id);
        let polls = self.has_work(plan, id);
        needs.cell_if(self.keeps_place, Purpose::Place, SlotType::U16);
        needs.cell_if(polls && plan[id].latent, Purpose::Chosen, SlotType::U16);
        needs.cell_if(
            polls && plan[id].shields && observers::has_timed_signal(plan, id),
            Purpose::Deferred,
            SlotType::U16,
        );
        stored_lets(plan, id).into_iter().for_each(|local| needs.local(Some(local)));
    }

    fn enter(&self, m: &mut Machine, id: NodeId) -> Flow {
        if m.paused(id).is_some() && self.has_work(m.plan, id) {
            let poll = observers::poll_on_return(m, id);
            return self.run_from(m, id, quote!(first)).after(poll);
        }
        let first = m.cell(id, Purpose::Place).or_else(|| m.paused(id));
        self.run_from(m, id, first.unwrap_or_else(|| quote!(0)))
    }

    fn has_work(&self, plan: &Plan, id: NodeId) -> bool {
        !plan[id].polled.is_empty()
    }

    fn tick(&self, m: &mut Machine, id: NodeId) -> Flow {
        observers::tick(self, m, id)
    }

    fn go_on(&self, m: &mut Machine, id: NodeId) -> Flow {
        let plan = m.plan;
        let (children, running) = (plan.children(id), plan.running_children(id));
        let next = |_, child: NodeId| number(plan[child].covers.end).into_token_stream();
        let has_more = running.first() != children.last();
        m.take_ended_child(id, has_more.then_some(&next), |m, ended| {
            let is_last = match (has_more, running.last() == children.last()) {
                (false, _) => Test::Known(true),
                (true, false) => Test::Known(false),
                (true, true) => Test::equal(&ended.note, number(plan[id].covers.end)),
            };
            let goes_on = ended.outcome.is(self.goes_on_after);
            let flow = match (self.keeps_place, is_last) {
                (false, Test::Known(true)) => ended.outcome.into(),
                (false, is_last) => m.branch(
                    goes_on.and(!is_last),
                    |m| match m.starts_steadily(id) {
                        true => fresh::run_apart(m, id, ended.note),
                        false => self.run_from(m, id, ended.note),
                    },
                    |_| ended.outcome.into(),
                ),
                (true, is_last) => {
                    let go_on = |m: &mut Machine| {
                        m.branch(
                            is_last,
                            |m| self.complete(m, id),
                            |m| self.run_from(m, id, ended.note),
                        )
                    };
                    m.branch(goes_on, go_on, |_| Outcome::Known(!self.goes_on_after).into())
                }
            };
            flow.after(m.forget_results_kept_for(id))
        })
    }

    fn abort_below(&self, m: &mut Machine, id: NodeId) -> TokenStream {
        let (keep, abort) = (m.keep_results_for(id), m.abort_running_child(id));
        quote!(#keep #abort)
    }

    fn ends_quietly(&self) -> bool {
        true
    }

    fn aborts_quietly(&self, plan: &Plan, id: NodeId) -> bool {
        !(self.keeps_place && plan[id].shields)
    }

    fn idle(&self, m: &mut Machine, id: NodeId) -> Time {
        let waits = m.is_set(id, Purpose::Chosen).or(m.is_set(id, Purpose::Deferred));
        match m.idle_below(id) {
            Time::Zero => Time::Zero,
            below => Time::least([below].into_iter().chain(observers::until_wanted(m, id)))
                .unless(&waits),
        }
    }

    fn invariant(&self, m: &Machine, id: NodeId) -> Test {
        let place = m.cell(id, Purpose::Place).map(|place| is_a_place(m, id, &place));
        let chosen = m.cell(id, Purpose::Chosen).map(|chosen| {
            let is_valid = m.can_be_waiting(id).and(observers::is_earlier_observer(m, id, &chosen));
            m.while_running(id, Test::is_zero(&chosen).or(is_valid))
        });
        Test::all(place.into_iter().chain(chosen))
    }
}

impl Chain {
    /// Every child has given the usual result.
    fn complete(&self, m: &Machine, id: NodeId) -> Flow {
        Flow::known(self.goes_on_after).after(m.reset(id, Purpose::Place))
    }
}

/// The `let`s of a sequence that a later tick, or another function, may read.
fn stored_lets(plan: &Plan, id: NodeId) -> Vec<LocalId> {
    let stores_all = steps::is_wide(plan, id)
        || (plan[id].can_run && (plan.tree.save || !plan[id].polled.is_empty()));
    let (mut stored, mut next_pause) = (Vec::new(), usize::MAX);
    for &child in plan.children(id).iter().rev() {
        if let Some(local) = plan.variable_bound_by(child) {
            let outlives_tick = plan.last_reader(local).is_some_and(|reader| reader >= next_pause);
            stored.extend((stores_all || outlives_tick).then_some(local));
        } else {
            stored.extend(plan.result_bound_by(child));
        }
        if plan[child].can_run {
            next_pause = child.0;
        }
    }
    stored.reverse();
    stored
}

/// The place of a `sequence(resume)` is a child: the running one, if there is one.
fn is_a_place(m: &Machine, id: NodeId, place: &TokenStream) -> Test {
    let children = m.plan.children(id);
    let value = |child: NodeId| number(if child == children[0] { 0 } else { child.0 });
    let values = children.iter().map(|&child| value(child));
    let running = m.plan.running_children(id).into_iter();
    let agrees = running.map(|child| m.while_running(child, Test::equal(place, value(child))));
    Test::flag(quote!([#(#values),*].contains(&#place))).and(Test::all(agrees))
}
