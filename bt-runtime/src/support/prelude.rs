//! Keeps the names of generated variables free.
//!
//! `let agent = …` would be a pattern if the game had a unit struct, constant or static `agent` in
//! scope. Each block of generated code imports these functions, which hide any such item.

macro_rules! free {
    ($($name:ident)*) => { $(pub fn $name() {})* };
}

free! {
    agent answer asked call calls cell child cursor deadline direction dt elapsed ended ends entries
    error expected f field first force found from general held holds idle index input is_done is_fresh is_spared
    is_after item items key last list loaded map may_pass memory missing must_wait name next now observer one open
    other panic passed period picked point position ratings real region report result rival running seed size
    so_far spared special state status step steps text thread to trace tree tree_size turn value variant verdict
    visit visitor was_decided weights
}

/// The value of each such block, so that its import is used.
pub const __BT_BLOCK: () = ();
