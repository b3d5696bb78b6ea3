use super::{ALARMS, Npc, Watcher, respond_to_alarm};
use crate::libraries::bonsai::{Leaf, Tick, Tree};
use bonsai_bt::Behavior::{self, Action, Select};
use bt_runtime::Status;

pub type Warden = Tree<Step>;

/// A gate and its action are one leaf, since a sequence of the two would allocate on every tick.
#[derive(Clone, Copy)]
pub enum Step {
    Respond(u32),
    Idle,
}

impl Leaf for Step {
    type Context = Npc;

    fn tree() -> Behavior<Self> {
        let branches = (0..ALARMS).map(Self::Respond).chain([Self::Idle]);
        Select(branches.map(Action).collect()).memory(false)
    }

    #[inline]
    fn run(self, npc: &mut Npc, _: &mut Tick) -> Status {
        match self {
            Self::Respond(which) => respond_to_alarm(npc, which),
            Self::Idle => npc.idle(),
        }
    }
}
