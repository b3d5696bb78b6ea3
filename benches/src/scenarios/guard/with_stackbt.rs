use super::gates::{Mood, Tactic, World, throw_grenade};
use super::{Soldier, outpost};
use crate::libraries::stackbt::*;
use crate::scenarios::done;

pub type Guard = Tree<
    Selector<
        Four<
            Gate<Mood, 0, Sequence<Three<Do<CALL_FOR_HELP>, Do<WALK_BACK>, Do<HEAL>>>>,
            Gate<Mood, 1, Fight>,
            Gate<Mood, 2, Sequence<Two<Do<LOOK>, Pause>>>,
            Gate<Mood, 3, RepeatedSequence<Four<Do<WALK_OUT>, Pause, Do<WALK_BACK>, Pause>>>,
        >,
    >,
>;

type Fight = Selector<
    Three<
        Gate<Tactic, 0, Sequence<Two<Do<TAKE_COVER>, Do<RELOAD>>>>,
        Gate<Tactic, 1, Sequence<Two<Do<SHOUT>, Do<THROW>>>>,
        Gate<Tactic, 2, Sequence<Three<Do<AIM>, Do<SHOOT>, Wait<World, 500>>>>,
    >,
>;

type Pause = Wait<World, 1000>;

leaves! {
    Do, |world: World, _argument| {
        CALL_FOR_HELP = 0 => done!(world.npc.call_for_help()),
        SHOUT = 1 => done!(world.npc.shout()),
        WALK_OUT = 2 => world.npc.walk_to(outpost(world.board.post)),
        WALK_BACK = 3 => world.npc.walk_to(world.board.post),
        HEAL = 4 => world.npc.heal(),
        TAKE_COVER = 5 => world.npc.take_cover(),
        RELOAD = 6 => world.npc.reload(),
        THROW = 7 => throw_grenade(world),
        AIM = 8 => world.npc.aim(),
        SHOOT = 9 => world.npc.shoot(),
        LOOK = 10 => world.npc.look_around(),
    }
}
