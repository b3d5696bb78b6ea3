//! Compiled monsters and throttles against plain Rust.

mod throttle;
