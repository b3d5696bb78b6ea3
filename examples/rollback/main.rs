//! Rollback, as in a networked fighting game. A tree is `Copy`, clock and random stream included,
//! so a snapshot is an assignment.

use std::time::Duration;

bt_runtime::behavior_tree!("duel.bt");

const FRAME: Duration = Duration::from_micros(16_667);
const FRAMES: usize = 600;
const REWIND: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Body {
    x: f32,
    player_x: f32,
    hits: u32,
}

impl Fighter for Body {
    fn gap(&self) -> f32 {
        self.player_x - self.x
    }

    fn step(&mut self, direction: f32) {
        self.x += direction * 0.05;
    }

    fn jab(&mut self) {
        self.hits += u32::from(self.gap().abs() < 1.4);
    }
}

/// Everything that a frame changes.
#[derive(Clone, Copy, Debug, PartialEq)]
struct World {
    player_x: f32,
    rivals: [(Rival, Body); 8],
}

impl World {
    fn new() -> Self {
        let rival = |index| {
            (Rival::new(index as u64), Body { x: index as f32 - 4.0, player_x: 0.0, hits: 0 })
        };
        World { player_x: 0.0, rivals: std::array::from_fn(rival) }
    }

    /// The world after one frame for each of the player's inputs.
    fn after(mut self, inputs: &[f32]) -> Self {
        for input in inputs {
            self.player_x += input * 0.04;
            for (tree, body) in &mut self.rivals {
                body.player_x = self.player_x;
                tree.tick(body, FRAME);
            }
        }
        self
    }

    fn describe(&self, label: &str) {
        let jabs: u32 = self.rivals.iter().map(|(tree, _)| tree.blackboard.jabs).sum();
        let hits: u32 = self.rivals.iter().map(|(_, body)| body.hits).sum();
        println!("{label:<34} player at {:5.2}, {jabs} jabs, {hits} hits", self.player_x);
    }
}

/// The match as the other machine played it, as we guessed it, and as we replayed it.
fn play() -> [World; 3] {
    let inputs: Vec<f32> = (0..FRAMES).map(|frame| [1.0, 0.0, -1.0][frame / 70 % 3]).collect();
    let (confirmed, late) = inputs.split_at(FRAMES - REWIND);

    let snapshot = World::new().after(confirmed);
    // The last inputs are late, so we guess that the player holds the same key.
    let guessed = snapshot.after(&[confirmed[confirmed.len() - 1]; REWIND]);
    let replayed = snapshot.after(late);
    [World::new().after(&inputs), guessed, replayed]
}

fn main() {
    let [remote, guessed, replayed] = play();
    remote.describe("the other machine:");
    guessed.describe(&format!("with {REWIND} guessed inputs:"));
    replayed.describe(&format!("rewound {REWIND} ticks and replayed:"));
    println!("the trees are equal after the replay: {}", replayed == remote);
    println!("a snapshot of 8 rivals is {} bytes", size_of::<World>());
}

#[test]
fn a_replay_mends_a_wrong_guess() {
    let [remote, guessed, replayed] = play();
    assert_ne!(guessed.rivals.map(|(tree, _)| tree), remote.rivals.map(|(tree, _)| tree));
    assert_eq!(replayed, remote);
}
