use super::gates::{Mood, Tactic, World, throw_grenade};
use super::{Soldier, outpost};
use crate::libraries::bhv::{Build, Priority, Repeat, Tree, act, start_wait, wait};
use bhv::{action, seq};

pub type Guard = Tree<Priority<Mood>>;

impl Build for Priority<Mood> {
    fn build() -> Self {
        let walk_back = || act(|it: &mut World| it.npc.walk_to(it.board.post));
        let flee = seq![
            action(|it: &mut World| it.npc.call_for_help()),
            walk_back(),
            act(|it: &mut World| it.npc.heal()),
        ];
        let reload =
            seq![act(|it: &mut World| it.npc.take_cover()), act(|it: &mut World| it.npc.reload())];
        let throw = seq![action(|it: &mut World| it.npc.shout()), act(throw_grenade)];
        let shoot = seq![
            act(|it: &mut World| it.npc.aim()),
            act(|it: &mut World| it.npc.shoot()),
            start_wait(500),
            wait(),
        ];
        let fight =
            Priority::<Tactic>::new(vec![Box::new(reload), Box::new(throw), Box::new(shoot)]);
        let look = seq![act(|it: &mut World| it.npc.look_around()), start_wait(1000), wait()];
        let patrol = Repeat(seq![
            act(|it: &mut World| it.npc.walk_to(outpost(it.board.post))),
            start_wait(1000),
            wait(),
            walk_back(),
            start_wait(1000),
            wait(),
        ]);
        Self::new(vec![Box::new(flee), Box::new(fight), Box::new(look), Box::new(patrol)])
    }
}
