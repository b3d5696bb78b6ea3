use super::{Digger, LEVELS, World};
use crate::libraries::bhv::{Build, Repeat, Tree, act, start_wait, wait};
use bhv::{Bhv, Seq, action, cond, sel, seq};

pub type Miner = Tree<Seq<World>>;

impl Build for Seq<World> {
    fn build() -> Self {
        let work = Repeat(seq![
            act(|it: &mut World| it.npc.dig()),
            start_wait(500),
            wait(),
            act(|it: &mut World| it.npc.haul()),
            start_wait(500),
            wait(),
        ]);
        (0..LEVELS - 1).rfold(level_above(work, LEVELS - 1), level_above)
    }
}

fn level_above(below: impl Bhv<Context = World> + 'static, level: u32) -> Seq<World> {
    let blocked = cond(move |it: &World| it.npc.blocked(level));
    let clear = seq![blocked, act(move |it: &mut World| it.npc.clear(level))];
    seq![action(move |it: &mut World| it.npc.descend(level)), sel![clear, below]]
}
