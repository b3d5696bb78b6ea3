//! Lacks the runtime's `serde` feature, so it must not build.

bt_runtime::behavior_tree!("../trees.bt");

fn main() {
    println!("{:?} {:?}", Nap::new(0), Count::new(0));
}
