//! `WhenAll` runs finished children again and `WhenAny` ignores a failure, so the sides of each
//! parallel are joined here.

use super::Fighter;
use super::director::{Director, Phases, World, slam};
use crate::libraries::bhv::{act, start_wait, wait};
use bhv::{Bhv, Seq, action, seq};
use bt_runtime::Status;
use std::time::Duration;

pub type Boss = Director<Sides>;

pub struct Sides {
    rage: [Seq<World>; 2],
    finished: [bool; 2],
    roar: Seq<World>,
}

impl Phases for Sides {
    fn new() -> Self {
        let summon = || action(|it: &mut World| it.npc.summon());
        let attack = seq![act(|it: &mut World| it.npc.charge(&mut it.board.route)), act(slam)];
        let roar = action(|it: &mut World| it.npc.roar());
        Self {
            rage: [attack, seq![summon(), start_wait(500), wait(), summon()]],
            finished: [false; 2],
            roar: seq![start_wait(250), wait(), roar, start_wait(1000), wait()],
        }
    }

    #[inline]
    fn rage(&mut self, world: &mut World, _: Duration) -> Status {
        for side in 0..2 {
            if !self.finished[side] {
                match self.rage[side].update(world) {
                    bhv::Status::Running => {}
                    bhv::Status::Success => self.finished[side] = true,
                    bhv::Status::Failure => {
                        self.reset_rage();
                        return Status::Failure;
                    }
                }
            }
        }
        if self.finished != [true; 2] {
            return Status::Running;
        }
        self.finished = [false; 2];
        Status::Success
    }

    #[inline]
    fn roam(&mut self, world: &mut World, _: Duration) -> Status {
        let status = world.npc.prowl(&mut world.board.route);
        if status != Status::Running {
            self.reset_roam();
        } else if self.roar.update(world) == bhv::Status::Success {
            return Status::Success;
        }
        status
    }

    fn reset_rage(&mut self) {
        self.finished = [false; 2];
        self.rage.iter_mut().for_each(|side| side.reset(bhv::Status::Failure));
    }

    fn reset_roam(&mut self) {
        self.roar.reset(bhv::Status::Failure);
    }
}
