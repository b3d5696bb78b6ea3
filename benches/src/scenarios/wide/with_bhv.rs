use super::{ALARMS, Npc, Watcher, respond_to_alarm};
use crate::crowd::Brain;
use crate::libraries::bhv::act;
use bhv::{Bhv, Status};
use std::time::Duration;

/// The branches of a reactive selector. Resetting a `Sel` on every tick would double the calls.
pub struct Warden(Vec<Box<dyn Bhv<Context = Npc>>>);

impl Brain for Warden {
    type Body = Npc;

    fn spawn(_: usize) -> Self {
        let respond = |which| Box::new(act(move |npc| respond_to_alarm(npc, which))) as _;
        Self((0..ALARMS).map(respond).chain([Box::new(act(Npc::idle)) as _]).collect())
    }

    #[inline]
    fn think(&mut self, npc: &mut Npc, _: Duration) {
        self.0.iter_mut().any(|branch| branch.update(npc) != Status::Failure);
    }
}
