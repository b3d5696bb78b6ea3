//! Runs a checked program directly, as the language reference reads.
