//! A selector that starts anew goes the way of its steady tick, for as long as that tests the same.
//!
//! A root mostly starts the very leaf that has just ended. If that took other branches than going on
//! with it, the processor would mispredict them, and then those of the next agents too. So here
//! `point` may be 0, and only the hook tells the two apart. This reports nothing, so a traced tick
//! never comes with a `point` of 0.

use super::observers::leave_if_aborting;
use crate::emit::code::{Flow, Test};
use crate::emit::function::Function;
use crate::emit::machine::Machine;
use crate::emit::primitive::gate;
use crate::emit::types::number;
use crate::emit::walk::is_still;
use crate::lower::primitive::{Chain, Lock, Primitive};
use crate::program::{ExprKind, NodeId, Op, Tree};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

const SELECTOR: Chain = Chain { goes_on_after: false, keeps_place: false };
/// The points that `rt::is_at_or_fresh` can tell apart.
const MOST_POINTS: usize = 63;

/// How a selector that is starting deals with a child.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Start {
    /// The code that ticks this node, which is the child or stands below its gate, also starts it.
    Joins(NodeId),
    /// It polls the child, and if that is open enters it. To test those gates again costs nothing.
    Enters,
    /// The same, but the first gate is not tested again.
    Admits,
}

impl Machine<'_> {
    /// Whether the steady tick of this node also starts it.
    pub fn starts_steadily(&self, id: NodeId) -> bool {
        let plan = self.plan;
        let Some(parent) = plan[id].parent else {
            return plan.cursors[0] <= MOST_POINTS && plan.has_small_cursors() && self.can_join(id);
        };
        let (selector, child) = match plan[parent].parent {
            Some(selector) if self.is_tested_by_its_chain(parent) => (selector, parent),
            _ => (parent, id),
        };
        self.start_of(selector, child) == Some(Start::Joins(id))
    }

    /// `None` from the first child on that the steady tick of `id` cannot start.
    pub(super) fn start_of(&self, id: NodeId, child: NodeId) -> Option<Start> {
        let is_reached = self.is_polling_selector(id) && self.starts_steadily(id);
        let mut earlier = self.plan.children(id).iter().take_while(|&&earlier| earlier < child);
        (is_reached && earlier.all(|&earlier| self.own_start(id, earlier).is_some()))
            .then(|| self.own_start(id, child))?
    }

    fn own_start(&self, id: NodeId, child: NodeId) -> Option<Start> {
        let plan = self.plan;
        if plan[id].polled.binary_search(&child).is_err() {
            let is_last = plan.children(id).last() == Some(&child);
            return (is_last && self.can_join(child)).then_some(Start::Joins(child));
        }
        if self.is_tested_by_its_chain(child) {
            let below = plan.child(child);
            return Some(if self.can_join(below) { Start::Joins(below) } else { Start::Admits });
        }
        // A poll looks through hooks, and into a selector, where an entry has more to do.
        let gates = plan.tree.leading_gates(child).0;
        let is_plain = gates.iter().copied().eq(plan.subtree(child).take(gates.len()))
            && gates.iter().any(|&gate| plan.observes(gate))
            && gates[1..].iter().all(|&gate| self.is_free_to_repeat(gate));
        match plan[child].primitive.gate().filter(|_| is_plain)?.lock {
            _ if self.is_free_to_repeat(child) => Some(Start::Enters),
            Lock::Condition(_) => Some(Start::Admits),
            Lock::Cooldown { .. } | Lock::Signal { .. } => None,
        }
    }

    fn can_join(&self, id: NodeId) -> bool {
        if let Primitive::Action(_) = self.plan[id].primitive {
            return id != Tree::ROOT && !self.plan[id].latent;
        }
        self.is_polling_selector(id) && self.own_start(id, self.plan.children(id)[0]).is_some()
    }

    fn is_polling_selector(&self, id: NodeId) -> bool {
        matches!(self.plan[id].primitive, Primitive::Chain(Chain { goes_on_after: false, .. }))
            && (1..=MOST_POINTS).contains(&self.plan[id].polled.len())
    }

    pub fn is_free_to_repeat(&self, gate: NodeId) -> bool {
        let plan = self.plan;
        let is_cooldown =
            plan[gate].primitive.gate().is_some_and(|it| matches!(it.lock, Lock::Cooldown { .. }));
        is_cooldown
            || (plan.tree[gate].kind.expressions().into_iter().all(is_still)
                && !plan.computes(gate, |kind| matches!(kind, ExprKind::Op(Op::Random, _))))
    }
}

fn is_fresh() -> Test {
    Test::is_zero(quote!(point))
}

/// Returns the selector's status if `node`, in its child, is running or nothing is.
pub(super) fn join(m: &mut Machine, id: NodeId, node: NodeId, store: TokenStream) -> TokenStream {
    let Some(points) = m.plan[node].points else { return TokenStream::new() };
    let (first, last) = (number(points.first), number(points.last));
    let flow = match &m.plan[node].primitive {
        Primitive::Action(action) => action.start_or_tick(m, node, &is_fresh()),
        _ => m.tick_target(node),
    };
    let flow = flow.then(|outcome| m.go_on(id, &outcome, first.to_token_stream()));
    let flow = flow.after(store).after(leave_if_aborting(m, id, &[node]));
    Test::flag(quote!(rt::is_at_or_fresh(point, #first, #last))).then(flow.returned())
}

/// What follows a poll that has found `child` open. It returns if the selector is starting.
pub(super) fn if_open(m: &mut Machine, id: NodeId, child: NodeId) -> TokenStream {
    match m.start_of(id, child) {
        Some(Start::Enters) => leave_at(m, id, child),
        Some(Start::Admits) => is_fresh().then(admit(m, id, child).returned()),
        Some(Start::Joins(_)) | None => TokenStream::new(),
    }
}

/// Returns if the selector is starting, and leaves the rest, from `child` on, to its general code.
pub(super) fn leave_at(m: &mut Machine, id: NodeId, child: NodeId) -> TokenStream {
    is_fresh().then(run_apart(m, id, number(child.0).into_token_stream()).returned())
}

/// The same code out of line, for a caller in the steady tick.
pub(super) fn run_apart(m: &mut Machine, id: NodeId, first: TokenStream) -> Flow {
    let function = Function::rare("go_to", id).inheriting_answers();
    m.call_flow(function.with("first", quote!(u16), first), |m| {
        SELECTOR.run_from(m, id, quote!(first))
    })
}

/// Enters a child whose first gate is open, and goes on with the next if it fails.
fn admit(m: &mut Machine, id: NodeId, child: NodeId) -> Flow {
    let plan = m.plan;
    let binding = plan[child].primitive.gate().and_then(|gate| gate.lock.binding());
    let binding = binding.filter(|&local| m.is_needed(local));
    let mut function = Function::rare("admit", child).reach(id).inheriting_answers();
    if let Some(local) = binding {
        let name = m.variable(local);
        function = function.with(&name.to_string(), m.inner_type(&plan.tree[local].ty), &name);
    }
    m.call_flow(function, |m| {
        let flow = m.with_binding(binding, |m, store| gate::admit(m, child).after(store));
        let next = number(plan[child].covers.end).into_token_stream();
        m.finish(child, flow).then(|outcome| {
            m.branch(outcome.is(true), |_| Flow::known(true), |m| SELECTOR.run_from(m, id, next))
        })
    })
}
