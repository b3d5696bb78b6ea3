//! `ParallelBranchNode` allocates on every step, so the sides of each parallel are joined here.

use super::Fighter;
use super::director::{Director, Phases, World, slam};
use crate::libraries::stackbt::*;
use crate::scenarios::done;
use bt_runtime::Status;
use std::cell::Cell;
use std::time::Duration;

pub type Boss = Director<Sides>;

#[derive(Default)]
pub struct Sides {
    attack: Sequence<Two<Do<CHARGE>, Do<SLAM>>>,
    attacked: bool,
    summon: Sequence<Three<Do<SUMMON>, Wait<World, 500>, Do<SUMMON>>>,
    summoned: bool,
    roar: Sequence<Three<Wait<World, 250>, Do<ROAR>, Wait<World, 1000>>>,
}

leaves! {
    Do, |world: World, _argument| {
        CHARGE = 0 => world.npc.charge(&mut world.board.route),
        SLAM = 1 => slam(world),
        SUMMON = 2 => done!(world.npc.summon()),
        ROAR = 3 => done!(world.npc.roar()),
    }
}

impl Phases for Sides {
    fn new() -> Self {
        Self::default()
    }

    #[inline]
    fn rage(&mut self, world: &mut World, _: Duration) -> Status {
        let world = Cell::from_mut(world);
        if !self.attacked {
            let end = self.attack.run(world);
            if end == Some(End::Failure) {
                self.reset_rage();
                return Status::Failure;
            }
            self.attacked = end.is_some();
        }
        self.summoned = self.summoned || self.summon.run(world).is_some();
        if !(self.attacked && self.summoned) {
            return Status::Running;
        }
        self.reset_rage();
        Status::Success
    }

    #[inline]
    fn roam(&mut self, world: &mut World, _: Duration) -> Status {
        match world.npc.prowl(&mut world.board.route) {
            Status::Running if self.roar.run(Cell::from_mut(world)).is_some() => Status::Success,
            Status::Running => Status::Running,
            status => {
                self.reset_roam();
                status
            }
        }
    }

    fn reset_rage(&mut self) {
        *self = Self::default();
    }

    fn reset_roam(&mut self) {
        self.roar = Default::default();
    }
}
