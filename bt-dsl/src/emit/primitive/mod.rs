//! The code of each primitive. One file or folder says what it stores, how it is entered, ticked
//! and aborted, how long it can sleep, and which of its states are possible.

mod action;
mod chain;
mod choose;
mod fork;
mod gate;
mod guard;
mod guest;
mod instant;
mod repeat;
mod resume;
mod scope;
mod shield;
mod throttle;
mod until;

pub use throttle::beat_offset;

use super::code::{Flow, Outcome, Test, Time};
use super::layout::Needs;
use super::machine::Machine;
use crate::lower::Plan;
use crate::lower::primitive::{Choose, Primitive};
use crate::program::NodeId;
use proc_macro2::TokenStream;

/// How the end of a running child reaches a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It has one child that can be running, and ends when that does.
    Wrapper,
    /// It may go on with another child, or another pass.
    Junction,
    /// It has no child, or its own tick sees to them.
    Target,
}

/// The walks add what all nodes have in common: the trace, and the clearing of cells.
pub trait Behaviour {
    fn role(&self, plan: &Plan, id: NodeId) -> Role;

    /// Asks for its cells.
    fn needs(&self, needs: &mut Needs);

    /// Its first tick.
    fn enter(&self, m: &mut Machine, id: NodeId) -> Flow;

    /// Whether [`Self::tick`] must run on every later tick. Otherwise a tick passes it by.
    fn has_work(&self, plan: &Plan, id: NodeId) -> bool;

    /// A later tick. Without work, that is only one at its own point.
    fn tick(&self, m: &mut Machine, id: NodeId) -> Flow {
        m.resume(m.plan.child(id)).then(|outcome| self.child_ended(m, id, outcome))
    }

    /// The node above whose expressions [`Self::tick`] may evaluate, or else this one.
    fn reach(&self, _plan: &Plan, id: NodeId) -> NodeId {
        id
    }

    /// The result of a target that has but one.
    fn only_result(&self) -> Option<bool> {
        None
    }

    /// What a wrapper does with its child's result.
    fn child_ended(&self, _m: &mut Machine, _id: NodeId, outcome: Outcome) -> Flow {
        outcome.into()
    }

    /// Whether [`Self::child_ended`] only passes the result on.
    fn ends_quietly(&self) -> bool {
        false
    }

    /// What a junction does once a child that ran from an earlier tick has ended.
    fn go_on(&self, m: &mut Machine, id: NodeId) -> Flow {
        m.take_ended_child(id, None, |_, ended| ended.outcome.into())
    }

    /// Stops its action or its children. It returns `false` while that is pending.
    fn abort_below(&self, m: &mut Machine, id: NodeId) -> TokenStream {
        m.abort_running_child(id)
    }

    /// What it does once that is complete.
    fn aborted(&self, _m: &mut Machine, _id: NodeId) -> TokenStream {
        TokenStream::new()
    }

    /// Whether the last two do nothing of their own, but to call an action's hook with no argument.
    fn aborts_quietly(&self, _plan: &Plan, _id: NodeId) -> bool {
        false
    }

    /// For how long its ticks can do nothing but count time. This too is asked only of a node with work.
    fn idle(&self, m: &mut Machine, id: NodeId) -> Time;

    /// What holds between any two ticks, so that only a damaged save breaks it. No rule may depend
    /// on a number of the source, since a patch may have tuned it.
    fn invariant(&self, m: &Machine, id: NodeId) -> Test;
}

pub fn behaviour<'p>(plan: &'p Plan, id: NodeId) -> &'p dyn Behaviour {
    match &plan[id].primitive {
        Primitive::Do(it) => it,
        Primitive::Action(it) => it,
        Primitive::Guest(it) => it,
        Primitive::Until(it) => it,
        Primitive::Chain(it) => it,
        Primitive::Choose(Choose::Branch(it)) => it,
        Primitive::Choose(Choose::Pick(it)) => it,
        Primitive::Fork(it) => it,
        Primitive::Gate(it) => it,
        Primitive::Guard(it) => it,
        Primitive::Loop(it) => it,
        Primitive::Scope(it) => it,
        Primitive::Throttle(it) => it,
        Primitive::Shield(it) => it,
        Primitive::Resume(it) => it,
    }
}

/// Parts of invariants.
impl Machine<'_> {
    fn while_running(&self, id: NodeId, rule: Test) -> Test {
        (!self.is_running(id)).or(rule)
    }

    /// Whether something below this node can be holding up an abort.
    pub fn can_be_waiting(&self, id: NodeId) -> Test {
        let (first, end) =
            (super::types::number(id.0), super::types::number(self.plan[id].covers.end));
        Test::flag(quote::quote!(rt::any_running_in(tree, DELAYING, #first, #end)))
    }

    /// A cell that says that the node waits for an abort is set only while it can be waiting.
    fn waits_for_a_reason(&self, id: NodeId, purpose: super::layout::Purpose) -> Test {
        self.while_running(id, (!self.is_set(id, purpose)).or(self.can_be_waiting(id)))
    }
}
