//! `btc`, run as a user runs it.

mod commands;
mod files;
mod imports;
mod project;
mod tokens;
