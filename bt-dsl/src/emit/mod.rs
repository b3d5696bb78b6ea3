//! A checked program to Rust tokens.

use crate::program::Program;
use proc_macro2::TokenStream;

/// The Rust items for `program`, which reach the runtime crate by the path `runtime`.
pub fn tokens(_program: &Program, _runtime: &TokenStream) -> TokenStream {
    TokenStream::new()
}

/// The same as a formatted file, with comments that name the source nodes.
#[cfg(feature = "files")]
pub fn file(_program: &Program, _source_name: &str) -> String {
    String::new()
}
