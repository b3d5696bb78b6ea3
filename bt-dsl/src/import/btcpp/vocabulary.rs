//! BehaviorTree.CPP's own nodes: their shapes, and the ones that are refused.

use super::xml::Element;
use crate::import::common::literal::Type;
use std::ops::RangeInclusive;

const MANY: usize = usize::MAX;
const CASES: [&str; 7] = ["variable", "case_1", "case_2", "case_3", "case_4", "case_5", "case_6"];

/// The attributes that hold scripts.
pub const SCRIPT_ATTRIBUTES: [&str; 8] = [
    "_skipIf",
    "_while",
    "_successIf",
    "_failureIf",
    "_onSuccess",
    "_onFailure",
    "_onHalted",
    "_post",
];

pub const SCRIPT_HELP: &str = "move the script into a condition or an action; after `btc import` you can write it as `check`, `@when` or an assignment";

/// How many children a built-in takes, and which ports.
pub fn shape(name: &str, is_v4: bool) -> Option<(RangeInclusive<usize>, &'static [&'static str])> {
    Some(match name {
        "Sequence" | "Fallback" | "ReactiveSequence" | "ReactiveFallback" | "AsyncSequence"
        | "AsyncFallback" | "SequenceWithMemory" | "SequenceStar" => (1..=MANY, &[]),
        "Parallel" if is_v4 => (1..=MANY, &["success_count", "failure_count"]),
        "Parallel" => (1..=MANY, &["success_threshold", "failure_threshold"]),
        "ParallelAll" => (1..=MANY, &["max_failures"]),
        "IfThenElse" | "WhileDoElse" => (2..=3, &[]),
        "Switch2" | "Switch3" | "Switch4" | "Switch5" | "Switch6" => {
            let cases: usize = name["Switch".len()..].parse().ok()?;
            (cases + 1..=cases + 1, &CASES[..=cases])
        }
        "TryCatch" => (2..=MANY, &["catch_on_halt"]),
        "Inverter" | "ForceSuccess" | "ForceFailure" | "KeepRunningUntilFailure" => (1..=1, &[]),
        "Repeat" => (1..=1, &["num_cycles"]),
        "RetryUntilSuccessful" | "RetryUntilSuccesful" => (1..=1, &["num_attempts"]),
        "Timeout" => (1..=1, &["msec"]),
        "Delay" => (1..=1, &["delay_msec"]),
        "Sleep" if is_v4 => (0..=0, &["msec"]),
        "AlwaysSuccess" | "AlwaysFailure" => (0..=0, &[]),
        "SetBlackboard" => (0..=0, &["output_key", "value"]),
        _ => return None,
    })
}

/// The type that a built-in's port gives to a key.
pub fn port_type(port: &str) -> Option<Type> {
    match port {
        "num_cycles" | "num_attempts" => Some(Type::I32),
        "msec" | "delay_msec" => Some(Type::U32),
        _ => None,
    }
}

pub fn is_only_in_v4(element: &Element) -> bool {
    match element.id() {
        Some(
            "AsyncSequence" | "AsyncFallback" | "SequenceWithMemory" | "ParallelAll" | "TryCatch",
        ) => true,
        Some("Parallel") => {
            element.attribute("success_count").or(element.attribute("failure_count")).is_some()
        }
        _ => false,
    }
}

/// Why a built-in has no equivalent, and what to do instead.
pub fn refusal(name: &str) -> Option<(&'static str, &'static str)> {
    Some(match name {
        "Script" | "ScriptCondition" | "Precondition" => {
            ("runs a script, which we do not", SCRIPT_HELP)
        }
        "RunOnce" => (
            "is SKIPPED or replays its result after the first run, and we have no such status",
            "remove it; after `btc import`, guard the child with a `bool` field",
        ),
        "LoopInt" | "LoopBool" | "LoopDouble" | "LoopString" => (
            "takes values from a queue, which our blackboard cannot hold",
            "use `KeepRunningUntilFailure` over an action that takes the next value",
        ),
        "BlackboardCheckInt"
        | "BlackboardCheckDouble"
        | "BlackboardCheckString"
        | "BlackboardCheckBool" => (
            "compares entries that may be unset, which our fields cannot be",
            "use a condition in a `ReactiveSequence`",
        ),
        "UnsetBlackboard" => (
            "removes an entry, and our fields always have a value",
            "use `SetBlackboard` with a value that stands for none",
        ),
        "WasEntryUpdated" | "SkipUnlessUpdated" | "WaitValueUpdate" => (
            "asks when an entry was written, which our blackboard does not record",
            "use a condition that the game answers",
        ),
        "ManualSelector" => {
            ("asks a person at a terminal", "use a `Switch` on a key that the game sets")
        }
        _ => return None,
    })
}
