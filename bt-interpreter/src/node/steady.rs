//! The steady tick. On most ticks the same gates hold and the same leaf runs, so after each full
//! tick the machine notes what the next must test to know that, and then needs no walk.
//!
//! If a test fails, the full tick follows, and asks again.

use std::mem::ManuallyDrop;

use bt_dsl::program::{
    Condition, Expr, ExprKind, MemberId, NodeId, NodeKind, Op, SequenceMode, Tree, Value,
};
use bt_runtime::Status;

use super::Visit;
use crate::{Activity, Agent, Interpreter};

#[derive(Default)]
pub(crate) struct Steady {
    /// In the order in which a full tick makes them.
    tests: Vec<Test>,
    /// The leaf that runs, if the next tick can be steady.
    pub leaf: Option<NodeId>,
    /// When the first timer on the way to it ends.
    until: u64,
    /// The result with which an action has just ended. A walk is taking it down to that action, and
    /// tests nothing on the way.
    pub ended: Option<Status>,
}

#[derive(Clone, Copy)]
struct Test {
    /// A gate that must be open, or else a child that must not want control.
    node: NodeId,
    must_be_open: bool,
    /// The condition of the gate, or of the child's first, where that is simple.
    quick: Option<Quick>,
}

/// A query without arguments: one that gives a `bool`, or one that is compared with a number.
#[derive(Clone, Copy)]
struct Quick(MemberId, Option<(Op, f32)>);

impl Quick {
    fn of(gate: &NodeKind) -> Option<Quick> {
        let NodeKind::When { condition: Condition { value, binding: None }, .. } = gate else {
            return None;
        };
        let query = |term: &Expr| match &term.kind {
            ExprKind::Query(query, arguments) if arguments.is_empty() => Some(*query),
            _ => None,
        };
        match &value.kind {
            ExprKind::Op(op @ (Op::Lt | Op::Gt), operands) => {
                let ExprKind::Value(Value::F32(number)) = operands[1].kind else { return None };
                Some(Quick(query(&operands[0])?, Some((*op, number))))
            }
            _ => Some(Quick(query(value)?, None)),
        }
    }
}

impl<A: Agent + ?Sized> Interpreter<'_, A> {
    /// Ticks the root.
    #[inline]
    pub(crate) fn tick_root(&mut self, dt: u64) -> Status {
        if let Some(leaf) = self.scratch.steady.leaf
            && self.is_steady(dt)
        {
            let NodeKind::Action(action, arguments, _) = &self.tree[leaf].kind else {
                return Status::Running;
            };
            let visit = Visit { id: leaf, before: Activity::Active, dt, held: false };
            match self.tick_action(visit, *action, arguments) {
                Status::Running => return Status::Running,
                ended => self.scratch.steady.ended = Some(ended),
            }
        }
        self.tick_in_full(dt)
    }

    #[inline(never)]
    fn tick_in_full(&mut self, dt: u64) -> Status {
        self.scratch.steady.leaf = None;
        let status = self.tick_node(Tree::ROOT, dt, false);
        self.scratch.steady.leaf = self.note_tests();
        status
    }

    #[inline]
    fn is_steady(&mut self, dt: u64) -> bool {
        if self.scratch.is_inspected || self.state.now >= self.scratch.steady.until {
            return false;
        }
        (0..self.scratch.steady.tests.len()).all(|index| {
            let Test { node, must_be_open, quick } = self.scratch.steady.tests[index];
            match (quick.map(|quick| self.holds_quickly(quick)), must_be_open) {
                (Some(is_open), true) => is_open,
                (None, true) => self.all_open(&[node], dt),
                (Some(false), false) => true,
                (_, false) => self.wants_control(node, dt).is_none(),
            }
        })
    }

    #[inline]
    fn holds_quickly(&mut self, Quick(query, comparison): Quick) -> bool {
        // Neither sort of answer owns anything.
        match (
            &*ManuallyDrop::new(self.agent.query(query, &[], &mut self.scratch.spares)),
            comparison,
        ) {
            (Value::Bool(answer), _) => *answer,
            (Value::F32(answer), Some((Op::Lt, number))) => *answer < number,
            (Value::F32(answer), Some((_, number))) => *answer > number,
            _ => false,
        }
    }

    /// Goes down to the running leaf, unless a node on the way has more to do than to test.
    fn note_tests(&mut self) -> Option<NodeId> {
        use NodeKind::*;
        let (tree, plan, runs) = (self.tree, self.plan, &self.state.runs);
        let Steady { tests, until, .. } = &mut self.scratch.steady;
        tests.clear();
        *until = u64::MAX;
        let mut id = Tree::ROOT;
        loop {
            let (node, run) = (&tree[id], &runs[id.0]);
            if !run.is_active() || run.aborting.is_some() || run.refused.is_some() {
                return None;
            }
            if matches!(node.kind, Wait(_) | TimeLimit(_)) {
                *until = run.deadline.min(*until);
            }
            id = match &node.kind {
                Action(..) | Wait(_) | Running => return Some(id),
                Selector | Sequence(SequenceMode::Interruptible) => {
                    for &position in
                        plan[id].polled.iter().take_while(|&&position| position < run.child)
                    {
                        let child = node.children[position];
                        let quick =
                            plan[child].gates.first().and_then(|&gate| Quick::of(&tree[gate].kind));
                        tests.push(Test { node: child, must_be_open: false, quick });
                    }
                    *node.children.get(run.child)?
                }
                When { abort, .. } | Cooldown { abort, .. } | On { abort, .. } => {
                    if plan[id].group.as_ref().is_some_and(|group| group.restart.is_some()) {
                        return None;
                    }
                    if abort.watches_self() {
                        tests.push(Test {
                            node: id,
                            must_be_open: true,
                            quick: Quick::of(&node.kind),
                        });
                    }
                    node.decorated()
                }
                Sequence(SequenceMode::Resume) => {
                    *node.children.get(self.state.lasting[id.0].place)?
                }
                Sequence(SequenceMode::Plain)
                | RandomSelector { .. }
                | UtilitySelector { rescoring: None, .. }
                | RoundRobin
                | If(_)
                | Match { .. } => *node.children.get(run.child)?,
                For { .. }
                | ForEach { .. }
                | While(_)
                | Repeat(_)
                | Retry(_)
                | TimeLimit(_)
                | Chance(_)
                | Resume
                | Invert
                | ForceSuccess
                | ForceFailure
                | OnEnter
                | OnExit(_) => node.decorated(),

                UtilitySelector { .. }
                | ReactiveSequence
                | ReactiveSelector
                | Parallel(_)
                | Race
                | SimpleParallel { .. }
                | Pipeline
                | RestartWhen(_)
                | RestartOnChange(_)
                | Uninterruptible
                | Service(_)
                | Throttle(_)
                | Run(_)
                | WaitTicks(_)
                | WaitUntil(_)
                | WaitFor { .. }
                | Effect(..)
                | Assign(..)
                | Edit(..)
                | Move(..)
                | Update(..)
                | Let(..)
                | Check(_)
                | Success
                | Failure
                | Send(..)
                | Clear(_) => return None,
            };
        }
    }
}
