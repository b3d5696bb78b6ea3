//! `if` and `match`

use crate::emit::code::{Flow, Test, Time};
use crate::emit::condition::Binder;
use crate::emit::layout::Needs;
use crate::emit::machine::Machine;
use crate::emit::primitive::{Behaviour, Role};
use crate::emit::types::number;
use crate::lower::Plan;
use crate::lower::primitive::Branch;
use crate::program::NodeId;
use proc_macro2::TokenStream;
use quote::quote;

impl Behaviour for Branch<'_> {
    fn role(&self, _: &Plan, _: NodeId) -> Role {
        Role::Junction
    }

    fn needs(&self, needs: &mut Needs) {
        let plan = needs.plan;
        for (condition, &child) in self.conditions.iter().zip(plan.children(needs.id)) {
            needs.local(condition.binding.filter(|_| plan[child].can_run));
        }
    }

    fn enter(&self, m: &mut Machine, id: NodeId) -> Flow {
        m.in_place_or_apart(id, |m| {
            let running = m.plan.running_children(id);
            m.branch(m.is_returning(id), |m| return_to(m, id, &running), |m| self.choose(m, id))
        })
    }

    fn has_work(&self, _: &Plan, _: NodeId) -> bool {
        false
    }

    fn aborts_quietly(&self, _: &Plan, _: NodeId) -> bool {
        true
    }

    fn idle(&self, m: &mut Machine, id: NodeId) -> Time {
        m.idle_below(id)
    }

    fn invariant(&self, _: &Machine, _: NodeId) -> Test {
        Test::Known(true)
    }
}

impl Branch<'_> {
    fn choose(&self, m: &mut Machine, id: NodeId) -> Flow {
        let Some((subject, value)) = self.subject else { return self.test_from(m, id, 0) };
        let (name, value) = (m.names.variable(subject), m.public_value(value));
        let arms = (0..self.conditions.len()).collect::<Vec<_>>();
        let flow = first_of(m, &arms, |m, &index, is_last| {
            let (condition, child) = (&self.conditions[index], m.plan.children(id)[index]);
            let always_holds = is_last && condition.binding.is_none();
            (
                if always_holds { Binder::Test(Test::Known(true)) } else { m.binder(condition) },
                child,
            )
        });
        flow.after(quote!(let #name = #value;))
    }

    fn test_from(&self, m: &mut Machine, id: NodeId, index: usize) -> Flow {
        let Some(&child) = m.plan.children(id).get(index) else { return Flow::known(true) };
        match self.conditions.get(index) {
            Some(condition) => m.if_bound(
                m.binder(condition),
                |m| enter(m, child),
                |m| self.test_from(m, id, index + 1),
            ),
            None => enter(m, child),
        }
    }
}

fn enter(m: &mut Machine, child: NodeId) -> Flow {
    if m.plan[child].branch.is_some() { m.enter_apart(child) } else { m.enter(child) }
}

/// Enters the child of the first arm that holds. The tests follow one another, since a thousand
/// arms could not nest.
fn first_of<T>(
    m: &mut Machine,
    arms: &[T],
    arm: impl Fn(&Machine, &T, bool) -> (Binder, NodeId),
) -> Flow {
    let mut steps = TokenStream::new();
    for (index, one) in arms.iter().enumerate() {
        let (binder, child) = arm(m, one, index + 1 == arms.len());
        if let Binder::Test(Test::Known(true)) = binder {
            return enter(m, child).after(steps);
        }
        let leave = |m: &mut Machine| enter(m, child).then(|outcome| m.exit(&outcome));
        steps.extend(m.if_bound(binder, leave, |_| Flow::known(false)).statements());
    }
    Flow::known(false).after(steps)
}

/// Enters the one of these children that was paused.
fn return_to(m: &mut Machine, id: NodeId, children: &[NodeId]) -> Flow {
    first_of(m, children, |m, &child, is_last| {
        let is_paused = Test::less(m.paused(id), number(m.plan[child].covers.end));
        (Binder::Test(Test::Known(is_last).or(is_paused)), child)
    })
}
