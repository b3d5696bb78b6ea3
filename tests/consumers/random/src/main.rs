//! Plays the games of compiled random trees and prints their logs, each ended by an empty line.
//!
//! The test writes `actor.rs`, a module for each tree, and `trees.rs`, which lists them.
#![forbid(unsafe_code)]
#![deny(warnings)]

#[path = "$WORKSPACE/tests/src/random/play.rs"]
mod play;
#[path = "$WORKSPACE/tests/src/random/sample.rs"]
mod sample;
#[path = "$WORKSPACE/tests/src/random/world.rs"]
mod world;

mod actor;
mod body;
mod compiled;
mod variants;

include!("trees.rs");

fn main() {
    for (seed, case) in CASES {
        for game in play::games(*seed) {
            println!("{}\n", variants::play_in_every_way(*case, game).join("\n"));
        }
    }
}
