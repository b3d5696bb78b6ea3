//! A checked program to Rust tokens.
//!
//! Declarations go where the program is included. All code goes in one `const _` block for each
//! tree, so that its helper functions and imports meet no name of the user's.

mod answers;
mod brain;
mod call;
mod clock;
mod code;
mod condition;
mod data;
mod declarations;
mod expression;
#[cfg(feature = "files")]
mod file;
mod foreign;
mod function;
pub mod layout;
mod lints;
mod live;
mod machine;
mod names;
mod operator;
mod pattern;
mod primitive;
mod readable;
mod root;
mod save;
mod scenario;
mod signal;
mod storage;
mod target;
mod trace;
mod tree;
mod types;
mod walk;

#[cfg(feature = "files")]
pub use file::file;
pub use save::{SavedKey, fingerprint_of, saved_keys, type_name};

use crate::program::{Origin, Program};
use layout::Layout;
use names::Names;
use proc_macro2::TokenStream;

/// The Rust items for `program`, which reach the runtime crate by the path `runtime`.
pub fn tokens(program: &Program, runtime: &TokenStream) -> TokenStream {
    items(&Names::new(program, runtime.clone(), None)).into_iter().collect()
}

/// The output in groups, between which a file has blank lines.
fn items(names: &Names) -> Vec<TokenStream> {
    let program = names.program;
    let mut items = declarations::all(names);
    let trees = program.trees.iter().filter(|tree| tree.item.origin == Origin::Here);
    let layouts: Vec<_> = trees.map(|tree| Layout::new(program, tree)).collect();
    items.extend(layouts.iter().flat_map(|layout| tree::items(names, layout)));
    items.extend(brain::items(names));
    let saved: Vec<_> = layouts.iter().filter(|layout| layout.plan.tree.save).collect();
    items.extend(save::items(names, &saved));
    items.extend(live::items(names));
    items.extend(scenario::items(names));
    items
}
