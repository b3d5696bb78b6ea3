use super::{Resident, World};
use crate::libraries::bonsai::{Leaf, Tick, Tree};
use crate::scenarios::done;
use bonsai_bt::Behavior::{self, Action, Wait, WaitForever, While};
use bt_runtime::Status;
use std::time::Duration;

pub type Villager = Tree<Step>;

#[derive(Clone, Copy)]
pub enum Step {
    Stroll,
    /// `Wait` takes only a constant, so this and `Linger` stand in for it.
    AskPatience,
    Linger,
    Wave,
    Chat,
}

impl Leaf for Step {
    type Context = World;

    fn tree() -> Behavior<Self> {
        let steps = [Self::Stroll, Self::AskPatience, Self::Linger, Self::Wave, Self::Chat];
        While(Box::new(WaitForever), steps.map(Action).into_iter().chain([Wait(6.0)]).collect())
    }

    #[inline]
    fn prepare(world: &mut World, dt: Duration) {
        world.advance(dt);
    }

    #[inline]
    fn run(self, world: &mut World, _: &mut Tick) -> Status {
        match self {
            Self::Stroll => world.npc.stroll(),
            Self::AskPatience => done!(world.start_wait(world.npc.patience())),
            Self::Linger => world.wait(),
            Self::Wave => done!(world.npc.wave()),
            Self::Chat => world.npc.chat(),
        }
    }
}
