//! The standard brain's shape is part of the save format, and its settings are not.

use crate::golden::golden;
use bt_runtime::monster::{Body, Condition, MonsterState};
use bt_runtime::{Status, Vec2, vec2};
use std::time::Duration;

bt_runtime::behavior_tree! {
    #[save]
    monster Imp { aggro_radius = 700; attack_interval = 300ms; }

    #[save]
    monster TunedImp { move_speed = 90; patrol = false; think_interval = 0s; stagger = 0; }
}

#[derive(Default)]
struct Shell {
    starts: u32,
    swings: u32,
}

impl Body for Shell {
    fn position(&self) -> Vec2 {
        Vec2::ZERO
    }

    fn quarry(&self) -> Option<Vec2> {
        Some(vec2(30.0, 0.0))
    }

    fn condition(&self) -> Condition {
        Condition::Able
    }

    fn set_velocity_x(&mut self, _: f32) {}

    fn face(&mut self, _: f32) {}

    fn start_attack(&mut self) {
        self.starts += 1;
    }

    fn attack(&mut self) -> Status {
        self.swings += 1;
        Status::Running
    }
}

const FRAME: Duration = Duration::from_millis(70);

pub fn in_mid_attack() -> Imp {
    let mut imp = Imp::new(5);
    imp.blackboard.home = Some(vec2(-8.0, 1.0));
    (0..8).for_each(|_| assert_eq!(imp.tick(&mut Shell::default(), FRAME), Status::Running));
    assert_eq!(imp.blackboard.state, MonsterState::Attacking);
    imp
}

#[test]
fn the_golden_save_of_a_monster_opens_as_it_was() {
    assert_eq!(serde_json::from_slice::<Imp>(&golden("monster", "json")).unwrap(), in_mid_attack());
    assert_eq!(
        postcard::from_bytes::<Imp>(&golden("monster", "postcard")).unwrap(),
        in_mid_attack()
    );
}

#[test]
fn a_monster_with_other_settings_goes_on_with_the_same_attack() {
    let mut imp: TunedImp = serde_json::from_slice(&golden("monster", "json")).unwrap();
    let mut shell = Shell::default();
    imp.tick(&mut shell, FRAME);
    assert_eq!((shell.starts, shell.swings), (0, 1));
}
