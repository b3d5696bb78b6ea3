//! Parsed files to a checked [`Program`](crate::program::Program).
