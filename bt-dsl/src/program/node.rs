//! Source nodes. A decorator is a node of its own; a subtree call is not.

use super::{Expr, LocalId, MemberId, NodeId, Place};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: NodeKind,
    /// For a decorator: the nodes of its block, if it has one, and last the node that it wraps.
    pub children: Vec<NodeId>,
    /// Its head as written, on one line, without block or semicolon: `@cooldown(2s)`, `sequence`.
    pub text: String,
    /// The calls whose expansion starts at this node, outermost first, as written: `Flee(3)`.
    pub calls: Vec<String>,
    /// The `@weight(…)` or `@score(…)` before it, as written.
    pub rank: Option<String>,
    pub span: Span,
    /// From 1, in the file of `span`.
    pub line: u32,
}

/// Counts are `u32`, and timers are durations that may be a range.
#[derive(Clone, Debug)]
pub enum NodeKind {
    Action(MemberId, Vec<Argument>),
    Effect(MemberId, Vec<Argument>),
    /// `x += e` and `v.x = e` arrive as plain assignments of the whole place.
    Assign(Place, Expr),
    /// A changing method of a feedback record or belief, by its Rust name, with every argument.
    /// It always succeeds.
    Update(Place, &'static str, Vec<Expr>),
    /// Its parent is a plain or interruptible sequence, or a decorator with a block.
    Let(LocalId, Expr),
    Check(Expr),
    Success,
    Failure,
    Running,
    Wait(Expr),
    WaitTicks(Expr),
    WaitUntil(Expr),

    /// Has no children only as an empty block of an `if`, where it succeeds.
    Sequence(SequenceMode),
    Selector,
    ReactiveSequence,
    ReactiveSelector,
    /// An `f32` weight for each child.
    RandomSelector(Vec<Expr>),
    /// An `f32` score for each child.
    UtilitySelector(Vec<Expr>),
    /// How many children must succeed.
    Parallel(usize),
    Race,
    SimpleParallel {
        delayed: bool,
    },
    /// Its children are a sequence and, with an `else`, a second sequence or another `If`.
    If(Condition),

    When {
        condition: Condition,
        abort: AbortMode,
    },
    Cooldown {
        duration: Expr,
        abort: AbortMode,
    },
    TimeLimit(Expr),
    RestartWhen(Expr),
    Repeat(Option<Expr>),
    Retry(Option<Expr>),
    Invert,
    ForceSuccess,
    ForceFailure,
    Service(Period),
    Throttle(Period),
    OnEnter,
    OnExit,
}

#[derive(Clone, Debug)]
pub enum Argument {
    Value(Expr),
    /// Always a field of the tree, and no other argument of the call refers to it.
    Reference(Place),
}

/// A `bool`, or with a binding an `Option`.
#[derive(Clone, Debug)]
pub struct Condition {
    pub value: Expr,
    pub binding: Option<LocalId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SequenceMode {
    Plain,
    Resume,
    Interruptible,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AbortMode {
    None,
    /// `self`
    Own,
    LowerPriority,
    Both,
}

/// The pace of a service or throttle.
#[derive(Clone, Debug)]
pub struct Period {
    pub duration: Expr,
    /// From 0, which is none, to 1.
    pub stagger: f32,
}

impl AbortMode {
    /// Whether the gate is tested again while its node runs.
    pub fn watches_self(self) -> bool {
        matches!(self, AbortMode::Own | AbortMode::Both)
    }

    /// Whether the gate can take control from a later branch.
    pub fn observes(self) -> bool {
        matches!(self, AbortMode::LowerPriority | AbortMode::Both)
    }
}

impl Node {
    /// The node that this decorator wraps.
    pub fn decorated(&self) -> NodeId {
        self.children[self.children.len() - 1]
    }

    /// The nodes of this decorator's block.
    pub fn block(&self) -> &[NodeId] {
        &self.children[..self.children.len() - 1]
    }
}

impl NodeKind {
    /// The abort mode, if this is a gate.
    pub fn gate(&self) -> Option<AbortMode> {
        match self {
            NodeKind::When { abort, .. } | NodeKind::Cooldown { abort, .. } => Some(*abort),
            _ => None,
        }
    }

    pub fn is_decorator(&self) -> bool {
        use NodeKind::*;
        self.gate().is_some()
            || matches!(self, TimeLimit(_) | RestartWhen(_) | Repeat(_) | Retry(_))
            || matches!(self, Invert | ForceSuccess | ForceFailure)
            || matches!(self, Service(_) | Throttle(_) | OnEnter | OnExit)
    }

    /// Whether a node of this kind can be running when no child of it is. This never depends on a
    /// number, so that tuning one leaves a tree's shape alone.
    pub fn can_pause(&self) -> bool {
        use NodeKind::*;
        matches!(self, Action(..) | Running | Wait(_) | WaitTicks(_) | WaitUntil(_))
            || matches!(self, Repeat(_) | Retry(_) | Throttle(_))
    }

    /// The expressions of this node itself.
    pub fn expressions(&self) -> Vec<&Expr> {
        use NodeKind::*;
        match self {
            Action(_, arguments) | Effect(_, arguments) => {
                let values = arguments.iter().filter_map(|argument| match argument {
                    Argument::Value(value) => Some(value),
                    Argument::Reference(_) => None,
                });
                values.collect()
            }
            Update(_, _, list) | RandomSelector(list) | UtilitySelector(list) => {
                list.iter().collect()
            }
            Assign(_, one)
            | Let(_, one)
            | Check(one)
            | Wait(one)
            | WaitTicks(one)
            | WaitUntil(one)
            | Cooldown { duration: one, .. }
            | TimeLimit(one)
            | RestartWhen(one) => vec![one],
            If(condition) | When { condition, .. } => vec![&condition.value],
            Repeat(count) | Retry(count) => count.iter().collect(),
            Service(period) | Throttle(period) => vec![&period.duration],
            Success
            | Failure
            | Running
            | Sequence(_)
            | Selector
            | ReactiveSequence
            | ReactiveSelector
            | Parallel(_)
            | Race
            | SimpleParallel { .. }
            | Invert
            | ForceSuccess
            | ForceFailure
            | OnEnter
            | OnExit => Vec::new(),
        }
    }
}
