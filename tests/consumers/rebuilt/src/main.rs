//! Prints a number that comes from a tree's file and from its import.
#![deny(warnings)]

bt_runtime::behavior_tree!("trees/counter.bt");

impl Nobody for () {}

fn main() {
    let mut counter = Counter::new(0);
    counter.tick(&mut (), core::time::Duration::ZERO);
    print!("{}", counter.blackboard.total);
}
