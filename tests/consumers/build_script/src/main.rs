//! Prints a number that comes from a tree's file and from its import.
#![deny(warnings)]

include!(concat!(env!("OUT_DIR"), "/counter.rs"));

impl Nobody for () {}

fn main() {
    let mut counter = Counter::new(0);
    counter.tick(&mut (), core::time::Duration::ZERO);
    print!("{}", counter.blackboard.total);
}
