//! The behaviors that are measured. Each is written once for each rival.

mod boss;
mod deep;
pub mod guard;
mod learning;
mod monster;
mod waiting;
mod wide;

use crate::crowd::Rival;

pub const SCENARIOS: &[Scenario] = &[
    guard::SCENARIO,
    deep::SCENARIO,
    wide::SCENARIO,
    waiting::SCENARIO,
    waiting::DORMANT,
    boss::SCENARIO,
    monster::SCENARIO,
    learning::FEEDBACK,
    learning::BELIEF,
];

pub const BY_HAND: &str = "hand-written";
pub const GENERATED: &str = "generated";

pub struct Scenario {
    pub name: &'static str,
    /// The first is the baseline of every ratio.
    pub rivals: &'static [Rival],
    /// The calls are numbered from 1 to this, and the proof must see each.
    pub kinds_of_call: u8,
}

/// The rivals of a scenario whose modules each have a type named as its tree is, then any others.
macro_rules! rivals {
    ($tree:ident $(, $other:expr)*) => {{
        use $crate::{crowd::Rival, libraries, scenarios};
        &[
            Rival::of::<by_hand::$tree>(scenarios::BY_HAND),
            Rival::of::<$tree>(scenarios::GENERATED),
            $($other,)*
            Rival::of::<with_stackbt::$tree>(libraries::STACKBT),
            Rival::of::<with_bhv::$tree>(libraries::BHV),
            Rival::of::<with_bonsai::$tree>(libraries::BONSAI),
        ]
    }};
}
use rivals;

/// In a hand-written machine: returns while an action runs, and else gives the next state.
macro_rules! run {
    ($action:expr, $on_success:expr, $on_failure:expr) => {
        match $action {
            bt_runtime::Status::Running => return,
            bt_runtime::Status::Success => $on_success,
            bt_runtime::Status::Failure => $on_failure,
        }
    };
}
use run;

/// Runs an effect as a library's leaf.
macro_rules! done {
    ($effect:expr) => {{
        $effect;
        bt_runtime::Status::Success
    }};
}
use done;
