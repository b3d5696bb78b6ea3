//! A person would see that the agent has no hooks, and keep no state at all.

use super::{ALARMS, Npc, Watcher, respond_to_alarm};
use crate::crowd::Brain;
use bt_runtime::Status;
use std::time::Duration;

pub struct Warden;

impl Brain for Warden {
    type Body = Npc;

    fn spawn(_: usize) -> Self {
        Self
    }

    #[inline]
    fn think(&mut self, npc: &mut Npc, _: Duration) {
        if (0..ALARMS).all(|which| respond_to_alarm(npc, which) == Status::Failure) {
            npc.idle();
        }
    }
}
