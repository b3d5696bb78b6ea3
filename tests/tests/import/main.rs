//! The importers. Their sample files are in `tests/imports`.

mod command;
mod corpus;
mod findings;
mod limits;
mod oracle;
mod scenarios;
mod schema;
mod spellings;
mod support;
