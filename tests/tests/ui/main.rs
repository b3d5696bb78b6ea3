//! The macro, as its user meets it.

mod accepted;
