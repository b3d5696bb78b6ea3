//! Plays the games of compiled random trees and prints their logs, each ended by an empty line.
//!
//! The test writes `actor.rs`, a module for each tree, and `trees.rs`, which lists them.
#![forbid(unsafe_code)]
#![deny(warnings)]
// A few seeds alone may not need all of this crate.
#![allow(dead_code)]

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
mod saves;
mod ways;

use ways::Case;

include!("trees.rs");

fn main() {
    for log in CASES.iter().flat_map(ways::play_in_every_way) {
        println!("{}\n", log.join("\n"));
    }
}
