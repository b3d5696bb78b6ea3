//! `btc`, run as a user runs it.

mod commands;
mod expand;
mod explain;
mod files;
mod fmt;
mod imports;
mod limits;
mod project;
mod reports;
mod tokens;
