//! The built-in nodes and decorators, and what other tools call them.

use crate::program::AbortMode;

/// A built-in node or decorator.
#[derive(Debug)]
pub struct Word {
    pub name: &'static str,
    pub role: Role,
    /// The arguments that must be given, then those that may be, then those that need their name.
    pub required: &'static [&'static str],
    pub optional: &'static [&'static str],
    pub named: &'static [&'static str],
    /// What `abort =` takes. The first is the default.
    pub abort_modes: &'static [AbortMode],
    pub example: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Leaf,
    Composite,
    Decorator,
    DecoratorWithBlock,
}

/// Each abort mode as it is written.
pub const ABORT_MODES: [(&str, AbortMode); 4] = [
    ("none", AbortMode::None),
    ("self", AbortMode::Own),
    ("lower_priority", AbortMode::LowerPriority),
    ("both", AbortMode::Both),
];

macro_rules! words {
    ($($role:ident $name:ident ($($required:ident),*) [$($optional:ident),*] {$($named:ident),*}
        $(aborts $($mode:ident)+)?, $example:literal;)*) => {
        /// Every built-in node and decorator.
        pub const WORDS: &[Word] = &[$(Word {
            name: stringify!($name),
            role: Role::$role,
            required: &[$(stringify!($required)),*],
            optional: &[$(stringify!($optional)),*],
            named: &[$(stringify!($named)),*],
            abort_modes: &[$($(AbortMode::$mode),+)?],
            example: $example,
        }),*];
    };
}

// Role name (required) [optional] {named} abort modes, example;
words! {
    Leaf check (condition) [] {}, "check(health() > 0);";
    Leaf success () [] {}, "success;";
    Leaf failure () [] {}, "failure;";
    Leaf running () [] {}, "running;";
    Leaf wait (duration) [] {}, "wait(2s);";
    Leaf wait_ticks (count) [] {}, "wait_ticks(3);";
    Leaf wait_until (condition) [] {}, "wait_until(ready());";

    Composite sequence () [mode] {}, "sequence { … }";
    Composite selector () [] {}, "selector { … }";
    Composite reactive_sequence () [] {}, "reactive_sequence { … }";
    Composite reactive_selector () [] {}, "reactive_selector { … }";
    Composite random_selector () [] {}, "random_selector { … }";
    Composite utility_selector () [] {}, "utility_selector { … }";
    Composite parallel () [count] {}, "parallel(2) { … }";
    Composite race () [] {}, "race { … }";
    Composite simple_parallel () [] {finish}, "simple_parallel(finish = delayed) { … }";

    Decorator when (condition) [] {abort} aborts None Own LowerPriority Both, "@when(ready(), abort = self)";
    Decorator cooldown (duration) [] {abort} aborts None LowerPriority, "@cooldown(2s, abort = lower_priority)";
    Decorator time_limit (duration) [] {abort} aborts Own, "@time_limit(2s)";
    Decorator restart_when (condition) [] {}, "@restart_when(surprised)";
    Decorator repeat () [count] {}, "@repeat(3)";
    Decorator retry () [count] {}, "@retry(3)";
    Decorator invert () [] {}, "@invert";
    Decorator force_success () [] {}, "@force_success";
    Decorator force_failure () [] {}, "@force_failure";
    Decorator throttle (period) [] {stagger}, "@throttle(100ms, stagger = 1)";
    Decorator weight (weight) [] {}, "@weight(2)";
    Decorator score (score) [] {}, "@score(hunger())";
    DecoratorWithBlock service (period) [] {stagger}, "@service(500ms, stagger = 1) { … }";
    DecoratorWithBlock on_enter () [] {}, "@on_enter { … }";
    DecoratorWithBlock on_exit () [] {}, "@on_exit { … }";
}

/// Ours, then the names in Unreal, BehaviorTree.CPP and behavior3.
const ELSEWHERE: &[(&str, &[&str])] = &[
    ("sequence { … }", &["MemSequence", "AsyncSequence"]),
    ("selector { … }", &["Fallback", "MemPriority", "MemSelector", "AsyncFallback"]),
    ("reactive_selector { … }", &["ReactiveFallback", "Priority"]),
    ("sequence(resume) { … }", &["SequenceWithMemory", "SequenceStar"]),
    ("parallel { … }", &["ParallelAll"]),
    ("if … { … } else { … }", &["IfThenElse", "Switch"]),
    ("@restart_when(…)", &["WhileDoElse"]),
    ("@when(…)", &["Blackboard", "Precondition", "CompareBBEntries"]),
    ("check(…);", &["Condition", "ScriptCondition"]),
    ("@invert", &["Inverter", "Not"]),
    ("@repeat(n) @force_success", &["Loop", "Repeater"]),
    ("@repeat", &["RepeatUntilFailure", "KeepRunningUntilFailure"]),
    ("@repeat @when(…)", &["ConditionalLoop"]),
    ("@retry", &["RepeatUntilSuccess", "RetryUntilSuccessful", "RetryUntilSuccesful"]),
    ("@time_limit(…)", &["Timeout", "MaxTime"]),
    ("@cooldown(…)", &["TagCooldown"]),
    ("wait(…);", &["Sleep", "Delay", "WaitTime", "WaitBlackboardTime"]),
    ("success;` or `@force_success", &["AlwaysSuccess", "Succeeder"]),
    ("failure;` or `@force_failure", &["AlwaysFailure", "Failer"]),
    ("success;` or `failure;", &["FinishWithResult"]),
    ("running;", &["Runner"]),
    ("field = value;", &["SetBlackboard", "Script"]),
    ("Name(…);", &["SubTree", "SubTreePlus", "RunBehavior"]),
];

impl Word {
    pub fn find(name: &str) -> Option<&'static Word> {
        WORDS.iter().find(|word| word.name == name)
    }

    pub fn is_decorator(&self) -> bool {
        matches!(self.role, Role::Decorator | Role::DecoratorWithBlock)
    }
}

/// How to write here what another tool calls `name`.
pub fn equivalent(name: &str) -> Option<String> {
    let name = plain(name);
    let foreign =
        ELSEWHERE.iter().find(|(_, names)| names.iter().any(|other| plain(other) == name));
    let spell =
        |word: &Word| format!("{}{}", if word.is_decorator() { "@" } else { "" }, word.name);
    let respelled = || WORDS.iter().find(|word| plain(word.name) == name).map(spell);
    foreign.map(|&(ours, _)| ours.into()).or_else(respelled)
}

/// A name in lower case and without underscores.
pub fn plain(name: &str) -> String {
    name.to_lowercase().replace('_', "")
}

pub fn abort_mode_name(mode: AbortMode) -> &'static str {
    ABORT_MODES.iter().find(|&&(_, other)| other == mode).map_or("", |&(name, _)| name)
}
