//! Plays the games of one compiled program.

use std::time::Duration;

use bt_runtime::{Abort, Status};

use crate::body::Body;
use crate::crowd::Crowd;
use crate::play::{self, Subject};
use crate::ways::Way;
use crate::world::{FAULT, World};

pub struct Outcome {
    pub log: Vec<String>,
    pub frames_slept: u32,
}

/// Plays a program's games side by side.
pub fn play_games(program_seed: u64, way: Way, crowd: &mut dyn Crowd) -> [Outcome; 3] {
    let seeds = play::games(program_seed);
    let mut games = [0, 1, 2].map(|index| {
        let seed = seeds[index];
        Game { index, seed, way, body: Body::new(seed), now: Duration::ZERO, frames_slept: 0 }
    });
    let mut shown = [const { Vec::new() }; 3];
    for frame in 0..play::FRAMES {
        let dt = play::frame_time(program_seed, frame);
        for game in &mut games {
            let seed = game.seed;
            play::before_tick(&mut Player(game, crowd), seed, frame);
            if game.body.world.passive_action_ends() {
                crowd.wake(game.index);
            }
        }
        let mut statuses = [None; 3];
        crowd.frame(dt, &mut |index, tree| {
            let body = &mut games[index].body;
            if let Way::Reloaded(format) = way
                && let Err(error) = tree.reload(format)
            {
                body.world.log.push(format!("{FAULT}{error}"));
            }
            statuses[index] = Some(tree.tick(body, dt, way == Way::Traced));
        });
        for ((game, status), shown) in games.iter_mut().zip(statuses).zip(&mut shown) {
            game.now += dt;
            game.frames_slept += u32::from(status.is_none());
            play::after_tick(
                &mut Player(game, crowd),
                dt,
                status.unwrap_or(Status::Running),
                shown,
            );
        }
    }
    games.map(|mut game| Outcome {
        log: play::finish(&mut Player(&mut game, crowd)),
        frames_slept: game.frames_slept,
    })
}

struct Game {
    index: usize,
    seed: u64,
    way: Way,
    body: Body,
    now: Duration,
    frames_slept: u32,
}

/// A game with the crowd that holds its tree.
struct Player<'a>(&'a mut Game, &'a mut dyn Crowd);

impl Subject for Player<'_> {
    fn world(&mut self) -> &mut World {
        &mut self.0.body.world
    }

    fn abort(&mut self) -> Abort {
        let Player(game, crowd) = self;
        crowd.wake(game.index).abort(&mut game.body, game.way == Way::Traced)
    }

    fn abort_now(&mut self) {
        self.1.wake(self.0.index).abort_now(&mut self.0.body);
    }

    fn poke(&mut self, value: i32) {
        self.1.wake(self.0.index).poke(value);
    }

    fn set_alarm(&mut self, value: bool) {
        self.0.body.alarm = value;
    }

    fn state(&mut self) -> Vec<String> {
        let Player(game, crowd) = self;
        let mut lines = Vec::new();
        crowd.peek(game.index, &mut |tree| {
            lines = [tree.fields(), game.body.shared_fields(), vec![tree.path()]].concat();
        });
        lines
    }

    fn at_rest(&mut self) {
        let Player(game, crowd) = self;
        crowd.peek(game.index, &mut |tree| {
            if tree.has_leftovers(game.seed, game.now) {
                game.body
                    .world
                    .log
                    .push(format!("{FAULT}the tree is at rest but unlike a fresh one"));
            }
        });
    }
}
