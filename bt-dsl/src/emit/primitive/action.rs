//! *Action*: a leaf that the agent runs.

use super::{Behaviour, Role};
use crate::emit::code::{Flow, Test, Time};
use crate::emit::declarations::{abort_method, start_method};
use crate::emit::expression::to_inner;
use crate::emit::layout::{Needs, Purpose};
use crate::emit::machine::Machine;
use crate::emit::types::number;
use crate::lower::Plan;
use crate::lower::primitive::Action;
use crate::program::{NodeId, Type};
use proc_macro2::TokenStream;
use quote::quote;

impl Behaviour for Action<'_> {
    fn role(&self, _: &Plan, _: NodeId) -> Role {
        Role::Target
    }

    fn needs(&self, needs: &mut Needs) {
        needs.sleeps |= self.is_passive;
        if let Some(memory) = self.memory {
            let ty = if needs.plan.program[memory].owned { Type::Owned } else { Type::Opaque };
            needs.value(Purpose::Memory, &ty(memory));
        }
    }

    fn enter(&self, m: &mut Machine, id: NodeId) -> Flow {
        let arrive = m.arrive(id);
        self.start_or_tick(m, id, &Test::Known(true)).after(arrive)
    }

    fn has_work(&self, _: &Plan, _: NodeId) -> bool {
        true
    }

    fn tick(&self, m: &mut Machine, id: NodeId) -> Flow {
        let call = m.call_agent(id, m.method(self.member), self.arguments);
        let Some(ty) = &m.plan.program[self.member].result else { return call.into_status() };
        let (found, runtime) = (m.watched_result(id, self.member, quote!(found)), &m.names.runtime);
        let store = match self.result.and_then(|local| m.layout.local(local)) {
            Some(cell) => m.write(cell, to_inner(found, ty)),
            None => quote!(let _ = #found;),
        };
        let take = |outcome| {
            quote! {
                match #outcome {
                    #runtime::Outcome::Success(found) => { #store Status::Success }
                    #runtime::Outcome::Failure => Status::Failure,
                    #runtime::Outcome::Running => Status::Running,
                }
            }
        };
        call.map(take).into_status()
    }

    fn abort_below(&self, m: &mut Machine, id: NodeId) -> TokenStream {
        let call = m.call_agent(id, abort_method(m.names, &m.plan.program[self.member]), &[]);
        if !m.plan[id].latent {
            return call.into_statements();
        }
        let (call, node) = (call.into_variable(quote!(answer)), number(id.0));
        quote!(#call if answer == Abort::Pending && !force { trace.pending(#node); return false; })
    }

    fn aborts_quietly(&self, plan: &Plan, id: NodeId) -> bool {
        self.memory.is_none() && !plan[id].latent
    }

    fn idle(&self, _: &mut Machine, _: NodeId) -> Time {
        if self.is_passive { Time::Forever } else { Time::Zero }
    }

    fn invariant(&self, _: &Machine, _: NodeId) -> Test {
        Test::Known(true)
    }
}

impl Action<'_> {
    /// A tick that is the first if `is_first` holds.
    pub(super) fn start_or_tick(&self, m: &mut Machine, id: NodeId, is_first: &Test) -> Flow {
        let hook = start_method(m.names, &m.plan.program[self.member]);
        let start = is_first.then(m.call_hook(id, hook, self.arguments).into_statements());
        self.tick(m, id).if_running(m.take_own_point(id)).after(start)
    }
}
