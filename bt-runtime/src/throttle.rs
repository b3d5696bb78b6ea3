//! Throttles for plain Rust.
