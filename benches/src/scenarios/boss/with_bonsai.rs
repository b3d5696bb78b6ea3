use super::Fighter;
use super::director::{Director, Phases, World, slam};
use crate::libraries::bonsai::step;
use crate::scenarios::done;
use bonsai_bt::BT;
use bonsai_bt::Behavior::{Action, Race, Sequence, Wait, WhenAll};
use bt_runtime::Status;
use std::time::Duration;

pub type Boss = Director<[BT<Step, ()>; 2]>;

#[derive(Clone, Copy)]
pub enum Step {
    Charge,
    Slam,
    Summon,
    Prowl,
    Roar,
}

impl Phases for [BT<Step, ()>; 2] {
    fn new() -> Self {
        let attack = Sequence(vec![Action(Step::Charge), Action(Step::Slam)]);
        let summon = Sequence(vec![Action(Step::Summon), Wait(0.5), Action(Step::Summon)]);
        let roar = Sequence(vec![Wait(0.25), Action(Step::Roar), Wait(1.0)]);
        [WhenAll(vec![attack, summon]), Race(vec![Action(Step::Prowl), roar])]
            .map(|phase| BT::new(phase, ()))
    }

    #[inline]
    fn rage(&mut self, world: &mut World, dt: Duration) -> Status {
        tick(&mut self[0], world, dt)
    }

    #[inline]
    fn roam(&mut self, world: &mut World, dt: Duration) -> Status {
        tick(&mut self[1], world, dt)
    }

    fn reset_rage(&mut self) {
        self[0].reset_bt();
    }

    fn reset_roam(&mut self) {
        self[1].reset_bt();
    }
}

#[inline]
fn tick(phase: &mut BT<Step, ()>, world: &mut World, dt: Duration) -> Status {
    step(phase, dt.as_secs_f64(), |leaf, _| match leaf {
        Step::Charge => world.npc.charge(&mut world.board.route),
        Step::Slam => slam(world),
        Step::Summon => done!(world.npc.summon()),
        Step::Prowl => world.npc.prowl(&mut world.board.route),
        Step::Roar => done!(world.npc.roar()),
    })
}
