//! Compiled monsters and throttles against plain Rust.

mod by_hand;
mod fights;
mod kinds;
mod puppet;
mod rules;
mod throttle;
