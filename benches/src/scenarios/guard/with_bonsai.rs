use super::gates::{Mood, Tactic, World, throw_grenade};
use super::{Soldier, outpost};
use crate::libraries::bonsai::{Leaf, Tick, Tree};
use crate::scenarios::done;
use bonsai_bt::Behavior::{self, Action, Race, Select, Sequence, Wait, While};
use bt_runtime::Status;
use std::time::Duration;

pub type Guard = Tree<Step>;

#[derive(Clone, Copy)]
pub enum Step {
    InMood(u8),
    InTactic(u8),
    CallForHelp,
    Shout,
    WalkOut,
    WalkBack,
    Heal,
    TakeCover,
    Reload,
    Throw,
    Aim,
    Shoot,
    Look,
}

impl Leaf for Step {
    type Context = World;

    fn tree() -> Behavior<Self> {
        use Step::*;
        let watched = |gate, steps| Race(vec![Action(gate), Sequence(steps)]);
        let fight = Select(vec![
            watched(InTactic(0), vec![Action(TakeCover), Action(Reload)]),
            watched(InTactic(1), vec![Action(Shout), Action(Throw)]),
            watched(InTactic(2), vec![Action(Aim), Action(Shoot), Wait(0.5)]),
        ]);
        let patrol = vec![Action(WalkOut), Wait(1.0), Action(WalkBack), Wait(1.0)];
        Select(vec![
            watched(InMood(0), vec![Action(CallForHelp), Action(WalkBack), Action(Heal)]),
            Race(vec![Action(InMood(1)), fight]),
            watched(InMood(2), vec![Action(Look), Wait(1.0)]),
            While(Box::new(Action(InMood(3))), patrol),
        ])
    }

    #[inline]
    fn prepare(world: &mut World, dt: Duration) {
        world.advance(dt);
    }

    #[inline]
    fn run(self, world: &mut World, tick: &mut Tick) -> Status {
        match self {
            Self::InMood(branch) => tick.gate::<Mood>(branch.into(), world),
            Self::InTactic(branch) => tick.gate::<Tactic>(branch.into(), world),
            Self::CallForHelp => done!(world.npc.call_for_help()),
            Self::Shout => done!(world.npc.shout()),
            Self::WalkOut => world.npc.walk_to(outpost(world.board.post)),
            Self::WalkBack => world.npc.walk_to(world.board.post),
            Self::Heal => world.npc.heal(),
            Self::TakeCover => world.npc.take_cover(),
            Self::Reload => world.npc.reload(),
            Self::Throw => throw_grenade(world),
            Self::Aim => world.npc.aim(),
            Self::Shoot => world.npc.shoot(),
            Self::Look => world.npc.look_around(),
        }
    }
}
