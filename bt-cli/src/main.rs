//! `btc`.

fn main() {}
