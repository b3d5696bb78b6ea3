//! What generated code calls. Games have no use for it.
//!
//! Files from `btc build` outlive their compiler, so nothing here is ever removed or changed.
#![doc(hidden)]

mod arithmetic;
mod bits;
mod choice;
mod clock;
mod data;
mod maths;
pub mod prelude;
mod probe;
mod random;
mod signal;
mod splice;
mod stamp;
mod states;

pub use crate::behavior::{Compiled, Drives};
pub use crate::inspect::{Input, Nanos, Parsed, Refusal, opaque};
#[cfg(feature = "serde")]
pub use crate::save;
pub use arithmetic::*;
pub use bits::Bits;
pub use choice::*;
pub use clock::*;
pub use data::*;
pub use maths::*;
pub use probe::{Probe, Silent, Traced};
pub use random::{Random, phase};
pub use signal::*;
pub use splice::{MAX_RUNS, Splice, Spliced};
pub use stamp::Stamp;
pub use states::*;

use crate::FieldVisitor;
use core::fmt;

/// A source node: its text, its [notes](crate::inspect::Notes), its line, its parent, and the region
/// and the first and last resume points in which it is running (0 and 0 if it never is).
pub type NodeRow = (&'static str, &'static str, u32, u16, u16, u16, u16);

/// In place of a node's id: no observer is open.
pub const NOBODY: u16 = u16::MAX;

/// Whether a point below 64 is 0 or in this range. It takes one branch, where `||` may take two.
#[inline(always)]
pub fn is_at_or_fresh(point: u8, first: u32, last: u32) -> bool {
    let points = 1 | ((u64::MAX << first) & (u64::MAX >> (63 - last)));
    points.wrapping_shr(point.into()) & 1 != 0
}

/// The value in a slot whose type has no zero. The node that owns the slot fills it on entry.
#[inline]
pub fn held<T>(slot: Option<T>) -> T {
    slot.expect("a running node has filled its slot")
}

/// An action's memory, which is fresh if the action is only starting.
#[inline]
pub fn memory<T: Default>(slot: &mut Option<T>) -> &mut T {
    slot.get_or_insert_with(T::default)
}

/// Stands for an owned value where it is shown.
#[derive(Clone, Copy)]
pub struct TypeName(pub &'static str);

impl fmt::Debug for TypeName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

/// `Debug` for a tree: what is running, and its blackboard.
pub fn debug<T: Compiled>(tree: &T, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    struct Fields<'a, 'b>(fmt::DebugStruct<'a, 'b>);

    impl FieldVisitor for Fields<'_, '_> {
        fn field(&mut self, name: &'static str, value: &impl fmt::Debug) {
            self.0.field(name, value);
        }
    }

    let mut fields = Fields(f.debug_struct(T::NAME));
    fields.0.field("active_path", &tree.active_path());
    tree.visit_fields(&mut fields);
    fields.0.finish()
}
