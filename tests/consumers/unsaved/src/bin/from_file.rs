//! Lacks the runtime's `serde` feature, so it must not build. The test writes `trees.rs`.

#[path = "../trees.rs"]
mod trees;

fn main() {
    println!("{:?} {:?}", trees::Nap::new(0), trees::Count::new(0));
}
