use super::{Digger, World};
use crate::libraries::stackbt::*;
use crate::scenarios::done;

pub type Miner = Tree<Level<0, Level<1, Level<2, Level<3, From4>>>>>;
type From4 = Level<4, Level<5, Level<6, Level<7, From8>>>>;
type From8 = Level<8, Level<9, Level<10, Level<11, From12>>>>;
type From12 = Level<12, Level<13, Level<14, Level<15, Work>>>>;
type Work = RepeatedSequence<Four<Do<DIG>, Wait<World, 500>, Do<HAUL>, Wait<World, 500>>>;

type Level<const N: u32, Below> = Sequence<Two<Do<DESCEND, N>, Selector<Two<Clear<N>, Below>>>>;
type Clear<const N: u32> = Sequence<Two<Do<BLOCKED, N>, Do<CLEAR, N>>>;

leaves! {
    Do, |world: World, level| {
        DESCEND = 0 => done!(world.npc.descend(level)),
        BLOCKED = 1 => world.npc.blocked(level).into(),
        CLEAR = 2 => world.npc.clear(level),
        DIG = 3 => world.npc.dig(),
        HAUL = 4 => world.npc.haul(),
    }
}
