//! *Guard*: decorators that stop their running node, to fail or to start it again.

use super::{Behaviour, Role};
use crate::emit::code::{Flow, Test, Time};
use crate::emit::function::Function;
use crate::emit::layout::{Needs, Purpose, SlotType};
use crate::emit::machine::Machine;
use crate::emit::types::number;
use crate::emit::walk::is_still;
use crate::lower::Plan;
use crate::lower::primitive::Guard;
use crate::program::{Expr, NodeId};
use proc_macro2::TokenStream;
use quote::quote;

impl Behaviour for Guard<'_> {
    fn role(&self, _: &Plan, _: NodeId) -> Role {
        Role::Wrapper
    }

    fn needs(&self, needs: &mut Needs) {
        let node = &needs.plan[needs.id];
        let mut remembers_order = node.latent;
        match self {
            Guard::FailAfter(_) => {
                needs.cell_if(node.can_run, Purpose::Deadline, SlotType::Nanos);
                remembers_order |= node.shields;
            }
            Guard::RestartOnChange(value) if node.can_run => needs.value(Purpose::Seen, &value.ty),
            Guard::RestartOnChange(_) | Guard::RestartWhen(_) => {}
        }
        needs.cell_if(remembers_order, Purpose::Stopping, SlotType::FLAG);
    }

    fn enter(&self, m: &mut Machine, id: NodeId) -> Flow {
        let (child, is_returning) = (m.plan.child(id), m.is_returning(id));
        let was_stopping = Test::Known(m.paused(id).is_some()).and(m.is_set(id, Purpose::Stopping));
        match self {
            Guard::FailAfter(duration) if !m.plan[id].can_run => {
                // A range still moves the random stream.
                let draw = duration.is_range().then(|| m.value(duration)).into_iter();
                m.enter(child).after(quote!(#(let _ = #draw;)*))
            }
            Guard::FailAfter(duration) => {
                let start = |m: &mut Machine| {
                    let (start, status) =
                        (m.start_deadline(id, m.value(duration)), m.status_of_entry(child));
                    fail_if_late(m, id, status, Test::Known(false)).after(start)
                };
                m.branch(was_stopping, |m| Flow::known(false).after(m.forget_below(id)), start)
            }
            _ if !m.plan[id].can_run => m.enter(child),
            Guard::RestartWhen(_) | Guard::RestartOnChange(_) => {
                let mut on_return = TokenStream::new();
                if m.paused(id).is_some() {
                    let (below, again) = (m.forget_below(id), self.start_again(m, id));
                    on_return = was_stopping.or(self.has_reason(m, id)).then(quote!(#below #again));
                }
                m.enter_apart(child).after(is_returning.then_else(on_return, self.look(m, id)))
            }
        }
    }

    fn has_work(&self, _: &Plan, _: NodeId) -> bool {
        true
    }

    fn tick(&self, m: &mut Machine, id: NodeId) -> Flow {
        let (child, is_stopping) = (m.plan.child(id), m.is_set(id, Purpose::Stopping));
        if let Guard::FailAfter(_) = self {
            let tick = |m: &mut Machine| {
                let status = m.status_of_resumed(child);
                // A protected node that ends in a held tick leaves the abort to the node that held it.
                match m.here.held.clone().and(m.is_shielded(id)) {
                    Test::Known(_) => fail_if_late(m, id, status, Test::Known(false)),
                    spared => fail_if_late(m, id, status, Test::flag(quote!(is_spared)))
                        .after(quote!(let is_spared = #spared;)),
                }
            };
            return m.branch(is_stopping, |m| expire(m, id), tick);
        }
        m.branch(
            is_stopping.or(self.has_reason(m, id)),
            |m| self.restart(m, id),
            |m| m.resume(child),
        )
    }

    fn aborts_quietly(&self, _: &Plan, _: NodeId) -> bool {
        true
    }

    fn idle(&self, m: &mut Machine, id: NodeId) -> Time {
        let own = match self {
            Guard::FailAfter(_) => m.time_until(m.cell(id, Purpose::Deadline)),
            Guard::RestartWhen(value) | Guard::RestartOnChange(value) if !is_still(value) => {
                return Time::Zero;
            }
            Guard::RestartWhen(_) | Guard::RestartOnChange(_) => {
                Time::Forever.unless(&self.has_reason(m, id))
            }
        };
        m.idle_below(id).min(own).unless(&m.is_set(id, Purpose::Stopping))
    }

    fn invariant(&self, m: &Machine, id: NodeId) -> Test {
        m.waits_for_a_reason(id, Purpose::Stopping)
    }
}

impl Guard<'_> {
    fn has_reason(&self, m: &Machine, id: NodeId) -> Test {
        let has_changed = |value: &Expr| {
            let (now, seen) =
                (m.operand(value), m.layout.cell(id, Purpose::Seen).map(|cell| m.read(cell)));
            Test::comparison(quote!(#now != #seen))
        };
        match self {
            Guard::FailAfter(_) => !m.is_before(m.cell(id, Purpose::Deadline)),
            Guard::RestartWhen(condition) => m.test(condition),
            Guard::RestartOnChange(value) => has_changed(value),
        }
    }

    /// Notes the value that it watches.
    fn look(&self, m: &Machine, id: NodeId) -> TokenStream {
        let Guard::RestartOnChange(value) = self else { return TokenStream::new() };
        m.set(id, Purpose::Seen, m.value(value))
    }

    /// What stands between the end of one run of the node and the start of the next.
    fn start_again(&self, m: &mut Machine, id: NodeId) -> TokenStream {
        let (done, forget, look) =
            (m.reset(id, Purpose::Stopping), m.forget_every_place(id), self.look(m, id));
        quote!(#done #forget #look)
    }

    fn restart(&self, m: &mut Machine, id: NodeId) -> Flow {
        m.call_flow(Function::rare("restart", id), |m| {
            let (abort, again) = (stop(m, id, quote!(Restart)), self.start_again(m, id));
            m.enter_apart(m.plan.child(id)).after(quote!(#abort #again))
        })
    }
}

/// What follows a tick of a time limit's node.
fn fail_if_late(m: &mut Machine, id: NodeId, status: TokenStream, is_spared: Test) -> Flow {
    let is_late = !m.is_before(m.cell(id, Purpose::Deadline));
    let late = |m: &mut Machine| {
        let (node, wait) = (number(id.0), m.set(id, Purpose::Stopping, true));
        let refused =
            Flow::running().after(quote!(#wait trace.held(#node, Cause::TimeLimit(#node));));
        m.branch(is_spared.or(m.is_shielded(id)), |_| refused, |m| expire(m, id))
    };
    let is_over = Test::is_running(&quote!(status)).and(is_late);
    m.branch(is_over, late, |_| Flow::in_status(quote!())).after(quote!(let status = #status;))
}

fn expire(m: &mut Machine, id: NodeId) -> Flow {
    m.call_flow(Function::rare("expire", id), |m| {
        Flow::known(false).after(stop(m, id, quote!(TimeLimit)))
    })
}

fn stop(m: &mut Machine, id: NodeId, cause: TokenStream) -> TokenStream {
    let node = number(id.0);
    let hold = m.hold_off(id, &quote!(Cause::#cause(#node)));
    let wait = Test::Known(m.plan[id].latent).then(m.set(id, Purpose::Stopping, true));
    let abort = m.order_abort(id, quote!(Cause::#cause(#node)));
    quote!(#hold #wait #abort)
}
