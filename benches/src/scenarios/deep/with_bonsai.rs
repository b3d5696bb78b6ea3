use super::{Digger, LEVELS, World};
use crate::libraries::bonsai::{Leaf, Tick, Tree};
use crate::scenarios::done;
use bonsai_bt::Behavior::{self, Action, Select, Sequence, Wait, WaitForever, While};
use bt_runtime::Status;

pub type Miner = Tree<Step>;

#[derive(Clone, Copy)]
pub enum Step {
    Descend(u32),
    Blocked(u32),
    Clear(u32),
    Dig,
    Haul,
}

impl Leaf for Step {
    type Context = World;

    fn tree() -> Behavior<Self> {
        let work = vec![Action(Self::Dig), Wait(0.5), Action(Self::Haul), Wait(0.5)];
        (0..LEVELS).rfold(While(Box::new(WaitForever), work), |below, level| {
            let clear = Sequence(vec![Action(Self::Blocked(level)), Action(Self::Clear(level))]);
            Sequence(vec![Action(Self::Descend(level)), Select(vec![clear, below])])
        })
    }

    #[inline]
    fn run(self, World { npc, .. }: &mut World, _: &mut Tick) -> Status {
        match self {
            Self::Descend(level) => done!(npc.descend(level)),
            Self::Blocked(level) => npc.blocked(level).into(),
            Self::Clear(level) => npc.clear(level),
            Self::Dig => npc.dig(),
            Self::Haul => npc.haul(),
        }
    }
}
