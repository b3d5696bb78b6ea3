use super::{Resident, World};
use crate::libraries::stackbt::*;
use crate::scenarios::done;

pub type Villager = Tree<
    RepeatedSequence<
        Six<Do<STROLL>, Do<ASK_PATIENCE>, Do<LINGER>, Do<WAVE>, Do<CHAT>, Wait<World, 6000>>,
    >,
>;

leaves! {
    Do, |world: World, _argument| {
        STROLL = 0 => world.npc.stroll(),
        ASK_PATIENCE = 1 => done!(world.start_wait(world.npc.patience())),
        LINGER = 2 => world.wait(),
        WAVE = 3 => done!(world.npc.wave()),
        CHAT = 4 => world.npc.chat(),
    }
}
