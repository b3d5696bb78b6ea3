//! A checked program to Rust tokens.
//!
//! Declarations go where the program is included. All code goes in one `const _` block for each
//! tree, so that its helper functions and imports meet no name of the user's.

mod declarations;
mod expression;
#[cfg(feature = "files")]
mod file;
mod halt;
mod idle;
mod machine;
mod names;
mod operator;
mod run;
mod save;
mod scenario;
mod script;
mod storage;
mod tree;
mod types;

#[cfg(feature = "files")]
pub use file::file;

use crate::lower::Plan;
use crate::program::{Origin, Program};
use names::Names;
use proc_macro2::TokenStream;

/// The Rust items for `program`, which reach the runtime crate by the path `runtime`.
pub fn tokens(program: &Program, runtime: &TokenStream) -> TokenStream {
    items(&Names::new(program, runtime.clone(), false)).into_iter().collect()
}

/// The output in groups, between which a file has blank lines.
fn items(names: &Names) -> Vec<TokenStream> {
    let program = names.program;
    let mut items = declarations::all(names);
    let trees = program.trees.iter().filter(|tree| tree.item.origin == Origin::Here);
    let plans: Vec<_> = trees.map(|tree| Plan::new(program, tree)).collect();
    items.extend(plans.iter().flat_map(|plan| tree::items(names, plan)));
    items.extend(save::items(
        names,
        &plans.iter().filter(|plan| plan.tree.save).collect::<Vec<_>>(),
    ));
    items.extend(scenario::items(names));
    items
}
