use super::{Resident, World};
use crate::libraries::bhv::{Build, Repeat, Tree, act, start_wait, wait};
use bhv::{Seq, action, seq};

pub type Villager = Tree<Repeat<Seq<World>>>;

impl Build for Repeat<Seq<World>> {
    fn build() -> Self {
        Repeat(seq![
            act(|it: &mut World| it.npc.stroll()),
            action(|it: &mut World| it.start_wait(it.npc.patience())),
            wait(),
            action(|it: &mut World| it.npc.wave()),
            act(|it: &mut World| it.npc.chat()),
            start_wait(6000),
            wait(),
        ])
    }
}
