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
#[macro_use]
mod compiled;
mod crowd;
mod game;
mod ways;

use ways::Case;

include!("trees.rs");

fn main() {
    for log in CASES.iter().flat_map(ways::play_in_every_way) {
        println!("{}\n", log.join("\n"));
    }
}
