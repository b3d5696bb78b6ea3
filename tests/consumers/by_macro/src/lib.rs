//! Every scenario, in one module for each case file. The test writes `cases.rs`.
#![forbid(unsafe_code)]
#![deny(warnings)]
// The macro reports the warnings that some cases are meant to have as deprecations.
#![allow(deprecated)]

include!("cases.rs");
