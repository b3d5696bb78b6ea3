//! The veteran's game, whose answers depend on the frame alone, and the states that it leads to.

use bt_runtime::{Abort, Status, Vec2, vec2};
use serde::{Deserialize, Serialize};
use std::time::Duration;

bt_runtime::behavior_tree!("veteran.bt");

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Route {
    steps: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Token(pub u8);

#[derive(Default)]
pub struct Game {
    scene: i32,
    frame: u32,
    holds_on: bool,
    calls: Vec<String>,
}

const FRAME: Duration = Duration::from_millis(100);

/// The name of each state, and the scenes that lead to it with their numbers of frames.
const STATES: [(&str, &[(i32, u32)]); 13] = [
    ("new", &[]),
    ("loop_and_let", &[(1, 5)]),
    ("parallel_and_binding", &[(2, 4)]),
    ("action_memory", &[(3, 3)]),
    ("throttle_and_place", &[(3, 9)]),
    ("delayed_finish", &[(4, 4)]),
    ("cooldown_and_reactive", &[(4, 2), (7, 2)]),
    ("pending_time_limit", &[(5, 6)]),
    ("pending_race", &[(6, 3)]),
    ("half_stopped_race", &[(6, 1), (1, 1)]),
    ("pending_observer", &[(0, 2), (1, 2)]),
    ("pending_restart", &[(0, 2), (8, 2)]),
    ("pending_abort", &[(0, 2)]),
];

/// A veteran in each kind of state.
pub fn states() -> impl Iterator<Item = (&'static str, Veteran)> {
    STATES.into_iter().map(|(name, scenes)| {
        let (mut tree, mut game) = (Veteran::new(7), Game { holds_on: true, ..Game::default() });
        for &(scene, frames) in scenes {
            game.scene = scene;
            (0..frames).for_each(|_| game.play(&mut tree));
        }
        if name == "pending_abort" {
            assert_eq!(tree.abort(&mut game), Abort::Pending);
        }
        (name, tree)
    })
}

/// Plays through every scene, and gives the calls.
pub fn play_on(mut tree: Veteran) -> Vec<String> {
    let mut game = Game::default();
    for scene in [0, 3, 1, 4, 2, 5, 8, 6, 7] {
        game.scene = scene;
        (0..8).for_each(|_| game.play(&mut tree));
    }
    tree.abort_now(&mut game);
    assert_eq!(tree.active_path().count(), 0);
    game.calls
}

impl Game {
    fn play(&mut self, tree: &mut Veteran) {
        self.frame += 1;
        tree.tick(self, FRAME);
    }

    fn act(&mut self, call: String, is_done: bool) -> Status {
        self.calls.push(call);
        if is_done { Status::Success } else { Status::Running }
    }
}

impl Actor for Game {
    fn scene(&self) -> i32 {
        self.scene
    }

    fn foe(&self) -> Option<Token> {
        Some(Token(self.frame as u8))
    }

    fn spot(&self) -> Option<Vec2> {
        Some(vec2(self.frame as f32, 0.5))
    }

    fn say(&mut self, n: i32) {
        self.calls.push(format!("say {n}"));
    }

    fn walk(&mut self, route: &mut Route, to: Vec2) -> Status {
        route.steps = route.steps.saturating_add(1);
        self.act(format!("walk {route:?} {to:?}"), route.steps > 5)
    }

    fn chase(&mut self, foe: Token) -> Status {
        self.act(format!("chase {foe:?}"), false)
    }

    fn hum(&mut self, n: i32) -> Status {
        self.act(format!("hum {n}"), false)
    }

    fn swing(&mut self) -> Status {
        self.act("swing".into(), false)
    }

    fn abort_swing(&mut self) -> Abort {
        self.calls.push("abort swing".into());
        if self.holds_on || self.frame.is_multiple_of(3) { Abort::Pending } else { Abort::Done }
    }
}
