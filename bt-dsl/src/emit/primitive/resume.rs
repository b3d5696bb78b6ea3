//! *Resume*: `@resume`. The nodes below it do the work: see `walk/pause.rs`.

use super::{Behaviour, Role};
use crate::emit::code::{Flow, Test, Time};
use crate::emit::layout::Needs;
use crate::emit::machine::Machine;
use crate::lower::Plan;
use crate::lower::primitive::Resume;
use crate::program::NodeId;

impl Behaviour for Resume {
    fn role(&self, _: &Plan, _: NodeId) -> Role {
        Role::Wrapper
    }

    fn needs(&self, _: &mut Needs) {}

    fn enter(&self, m: &mut Machine, id: NodeId) -> Flow {
        m.enter(m.plan.child(id)).after(m.arrive(id))
    }

    fn has_work(&self, _: &Plan, _: NodeId) -> bool {
        false
    }

    fn idle(&self, m: &mut Machine, id: NodeId) -> Time {
        m.idle_below(id)
    }

    fn invariant(&self, _: &Machine, _: NodeId) -> Test {
        Test::Known(true)
    }
}
