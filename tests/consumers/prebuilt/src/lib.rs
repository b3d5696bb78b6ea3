//! Every scenario, in one module for each case file. The test writes `cases.rs`.
#![forbid(unsafe_code)]
#![deny(warnings)]

include!("cases.rs");
