//! What every pass needs to know of a kind of node. No match here has a wildcard arm, so that a new
//! kind cannot be forgotten.

use super::{
    AbortMode, Argument, Condition, Expr, ListEdit, LocalId, NodeKind, Period, Place, Rescoring,
    Target,
};

/// Something inside a node that refers to the tree around it.
#[derive(Debug)]
pub enum Part<E, P, L> {
    Value(E),
    /// A place that the node writes, lends or listens to.
    Place(P),
    /// A local that the node binds.
    Local(L),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Leaf,
    Composite,
    Gate(AbortMode),
    /// A decorator that leading gates are seen through.
    Hook,
    /// A decorator that may enter its node again within one run.
    Rerun,
    Decorator,
}

/// The parts of a node, borrowed as the node is.
macro_rules! parts {
    ($kind:expr, $iter:ident) => {{
        use NodeKind::*;
        let (value, place, local) = (Part::Value, Part::Place, Part::Local);
        match $kind {
            Action(_, arguments, result) | Effect(_, arguments, result) => {
                let parts = arguments.$iter().map(|argument| match argument {
                    Argument::Value(one) => value(one),
                    Argument::Reference(Target { place: lent, .. }) => place(lent),
                });
                parts.chain(result.$iter().map(local)).collect()
            }
            Assign(Target { place: target, .. }, one)
            | Edit(Target { place: target, .. }, ListEdit::Push(one) | ListEdit::Remove(one)) => {
                vec![place(target), value(one)]
            }
            Edit(Target { place: target, .. }, ListEdit::Clear) => vec![place(target)],
            Move(target, moved) => vec![place(target), place(moved)],
            ForEach { item, list } => vec![value(list), local(item)],
            Match { value: tested, subject: _, arms } => {
                let arms = arms.$iter().flat_map(|Condition { value: tested, binding }| {
                    [value(tested)].into_iter().chain(binding.$iter().map(local))
                });
                [value(tested)].into_iter().chain(arms).collect()
            }
            Update(target, _, list) => {
                [place(target)].into_iter().chain(list.$iter().map(value)).collect()
            }
            Send(signal, sent) => {
                [place(signal)].into_iter().chain(sent.$iter().map(value)).collect()
            }
            Clear(held) | Run(held) => vec![place(held)],
            WaitFor { signal, binding } => {
                [place(signal)].into_iter().chain(binding.$iter().map(local)).collect()
            }
            On { signal, binding, within, abort: _, restart: _ } => {
                let rest = within.$iter().map(value).chain(binding.$iter().map(local));
                [place(signal)].into_iter().chain(rest).collect()
            }
            Let(bound, one) => vec![value(one), local(bound)],
            For { counter, start, end } => vec![value(start), value(end), local(counter)],
            If(condition) | While(condition) | When { condition, abort: _ } => {
                let Condition { value: tested, binding } = condition;
                [value(tested)].into_iter().chain(binding.$iter().map(local)).collect()
            }
            RandomSelector { weights, fallback: _, bag: _ } => weights.$iter().map(value).collect(),
            UtilitySelector { scores, fallback: _, rescoring } => {
                let pace =
                    rescoring.$iter().flat_map(|Rescoring { every, margin }| [every, margin]);
                scores.$iter().chain(pace).map(value).collect()
            }
            Repeat(count) | Retry(count) => count.$iter().map(value).collect(),
            Check(one)
            | Wait(one)
            | WaitTicks(one)
            | WaitUntil(one)
            | Chance(one)
            | TimeLimit(one)
            | RestartWhen(one)
            | RestartOnChange(one)
            | Cooldown { duration: one, abort: _, tag: _ }
            | Service(Period { duration: one, .. })
            | Throttle(Period { duration: one, .. }) => vec![value(one)],
            Success
            | Failure
            | Running
            | Sequence(_)
            | Selector
            | ReactiveSequence
            | ReactiveSelector
            | RoundRobin
            | Parallel(_)
            | Race
            | SimpleParallel { delayed: _ }
            | Pipeline
            | Uninterruptible
            | Resume
            | Invert
            | ForceSuccess
            | ForceFailure
            | OnEnter
            | OnExit(_) => Vec::new(),
        }
    }};
}

impl NodeKind {
    /// Its expressions, places and bindings.
    pub fn parts(&self) -> Vec<Part<&Expr, &Place, &LocalId>> {
        parts!(self, iter)
    }

    /// The same, to replace.
    pub fn parts_mut(&mut self) -> Vec<Part<&mut Expr, &mut Place, &mut LocalId>> {
        parts!(self, iter_mut)
    }

    /// The expressions of this node itself.
    pub fn expressions(&self) -> Vec<&Expr> {
        let value = |part| if let Part::Value(value) = part { Some(value) } else { None };
        self.parts().into_iter().filter_map(value).collect()
    }

    /// The locals that this node binds.
    pub fn bindings(&self) -> Vec<LocalId> {
        let local = |part| if let Part::Local(&local) = part { Some(local) } else { None };
        self.parts().into_iter().filter_map(local).collect()
    }

    /// The abort mode, if this is a gate.
    pub fn gate(&self) -> Option<AbortMode> {
        if let Class::Gate(abort) = self.class().0 { Some(abort) } else { None }
    }

    pub fn is_composite(&self) -> bool {
        self.class().0 == Class::Composite
    }

    pub fn is_decorator(&self) -> bool {
        !matches!(self.class().0, Class::Leaf | Class::Composite)
    }

    /// Whether this is a decorator with a block, which leading gates are seen through.
    pub fn is_hook(&self) -> bool {
        self.class().0 == Class::Hook
    }

    /// Whether this is a decorator, other than a gate, that may enter its node again within one run.
    pub fn reruns(&self) -> bool {
        self.class().0 == Class::Rerun
    }

    /// Whether a node of this kind can be running when no child of it is. This never depends on a
    /// number, so that tuning one leaves a tree's shape alone.
    pub fn can_pause(&self) -> bool {
        self.class().1
    }

    /// Its class, and whether it can pause.
    fn class(&self) -> (Class, bool) {
        use NodeKind::*;
        match self {
            Action(..)
            | Run(_)
            | Running
            | Wait(_)
            | WaitTicks(_)
            | WaitUntil(_)
            | WaitFor { .. } => (Class::Leaf, true),
            Effect(..) | Assign(..) | Update(..) | Let(..) | Check(_) | Success | Failure
            | Edit(..) | Move(..) | Send(..) | Clear(_) => (Class::Leaf, false),
            While(_) => (Class::Composite, true),
            Sequence(_)
            | Selector
            | ReactiveSequence
            | ReactiveSelector
            | RandomSelector { .. }
            | UtilitySelector { .. }
            | RoundRobin
            | Parallel(_)
            | Race
            | SimpleParallel { .. }
            | Pipeline
            | If(_)
            | For { .. }
            | ForEach { .. }
            | Match { .. } => (Class::Composite, false),
            When { abort, .. } | Cooldown { abort, .. } | On { abort, .. } => {
                (Class::Gate(*abort), false)
            }
            Service(_) | OnEnter | OnExit(_) => (Class::Hook, false),
            Repeat(_) | Retry(_) => (Class::Rerun, true),
            RestartWhen(_) | RestartOnChange(_) => (Class::Rerun, false),
            Throttle(_) | Uninterruptible => (Class::Decorator, true),
            Chance(_) | TimeLimit(_) | Resume | Invert | ForceSuccess | ForceFailure => {
                (Class::Decorator, false)
            }
        }
    }
}
