//! A crowd that mostly waits.

mod by_hand;
mod with_bhv;
mod with_bonsai;
mod with_stackbt;

use super::{Scenario, rivals};
use crate::actor::{Actor, members};
use crate::crowd::generated_brain;
use crate::libraries::Context;
use std::time::Duration;

bt_runtime::behavior_tree!("waiting.bt");
generated_brain!(Villager, Npc);

pub const SCENARIO: Scenario = Scenario {
    name: "waiting",
    rivals: rivals!(Villager, crate::crowd_tools::scheduled::<Villager>()),
    kinds_of_call: 3,
};

type Npc = Actor<1>;
type World = Context<Npc>;

impl Resident for Npc {
    #[inline]
    fn patience(&self) -> Duration {
        Duration::from_millis(1 + u64::from((self.level * 15_999.0) as u16))
    }

    members! { query; effect wave = 1; action stroll = 2, chat = 3; }
}

#[test]
fn the_size_is_pinned() {
    assert_eq!(size_of::<Villager>(), 24);
}
