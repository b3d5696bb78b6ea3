//! Each folder beside `src` is a program: `cargo run --example guard` runs `guard/main.rs`.
