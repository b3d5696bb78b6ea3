//! *Scope*: decorators that act only as their node starts or ends.

use super::{Behaviour, Role};
use crate::emit::code::{Flow, Outcome, Test, Time};
use crate::emit::function::Pace;
use crate::emit::layout::Needs;
use crate::emit::machine::Machine;
use crate::lower::Plan;
use crate::lower::primitive::Scope;
use crate::program::NodeId;
use proc_macro2::TokenStream;
use quote::quote;

impl Behaviour for Scope<'_> {
    fn role(&self, _: &Plan, _: NodeId) -> Role {
        Role::Wrapper
    }

    fn needs(&self, needs: &mut Needs) {
        needs.draws |= self.odds.is_some();
    }

    fn enter(&self, m: &mut Machine, id: NodeId) -> Flow {
        let is_lucky = self.odds.map_or(Test::Known(true), |odds| {
            let odds = m.operand(odds);
            m.is_returning(id).or(Test::comparison(quote!(tree.random.f32(0.0, 1.0) < #odds)))
        });
        let enter = |m: &mut Machine| {
            let block = block_if(m, id, Test::Known(self.block_runs.entry));
            m.enter(m.plan.child(id)).after(block).then(|outcome| self.child_ended(m, id, outcome))
        };
        m.branch(is_lucky, enter, |_| Flow::known(false))
    }

    fn has_work(&self, _: &Plan, _: NodeId) -> bool {
        false
    }

    fn child_ended(&self, m: &mut Machine, id: NodeId, outcome: Outcome) -> Flow {
        let runs = match (self.block_runs.success, self.block_runs.failure) {
            (true, false) => outcome.is(true),
            (false, true) => outcome.is(false),
            (both, _) => Test::Known(both),
        };
        let block = block_if(m, id, runs);
        let result = match (self.on_success, self.on_failure) {
            (true, false) => outcome.into(),
            (false, true) => {
                m.branch(outcome.is(true), |_| Flow::known(false), |_| Flow::known(true))
            }
            (both, _) => Flow::known(both),
        };
        result.after(block)
    }

    fn aborted(&self, m: &mut Machine, id: NodeId) -> TokenStream {
        block_if(m, id, Test::Known(self.block_runs.abort))
    }

    fn ends_quietly(&self) -> bool {
        !(self.block_runs.success || self.block_runs.failure) && self.on_success && !self.on_failure
    }

    fn aborts_quietly(&self, _: &Plan, _: NodeId) -> bool {
        !self.block_runs.abort
    }

    fn idle(&self, m: &mut Machine, id: NodeId) -> Time {
        m.idle_below(id)
    }

    fn invariant(&self, _: &Machine, _: NodeId) -> Test {
        Test::Known(true)
    }
}

fn block_if(m: &mut Machine, id: NodeId, runs: Test) -> TokenStream {
    if let Test::Known(false) = runs {
        TokenStream::new()
    } else {
        runs.then(m.block(id, Pace::Usual))
    }
}
