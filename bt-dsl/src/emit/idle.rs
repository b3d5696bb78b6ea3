//! `idle_for`: how long a running node can do nothing but count time.
//!
//! Each function gives an expression in nanoseconds, or `None` where that is always 0. A condition
//! is *still* if only a write to the tree can change it, so that it can be tested here, once.

use super::machine::{Access, Helper, Machine};
use super::run::label;
use super::types::number;
use crate::lower::Purpose;
use crate::program::{
    AbortMode, Condition, Expr, ExprKind, MemberKind, NodeId, NodeKind, Period, Place,
};
use proc_macro2::TokenStream;
use quote::quote;

type Idle = Option<TokenStream>;

impl Machine<'_> {
    pub fn idle(&mut self, id: NodeId) -> Idle {
        if !self.plan[id].outlined {
            return self.idle_in_place(id);
        }
        let (locals, result) = (self.variables_read_by(id), quote!(-> u64));
        let helper =
            Helper { job: "idle", node: id, access: Access::Tree, extra: None, locals, result };
        Some(self.call(helper, |this| or_zero(this.idle_in_place(id))))
    }

    fn idle_in_place(&mut self, id: NodeId) -> Idle {
        use NodeKind::*;
        let plan = self.plan;
        let idle = match plan.kind(id) {
            Action(member, _) => {
                matches!(plan.program[*member].kind, MemberKind::Action { passive: true, .. })
                    .then(for_ever)
            }
            Running => Some(for_ever()),
            Wait(_) => Some(self.until(id, Purpose::Deadline)),
            WaitTicks(_) => None,
            WaitUntil(condition) => self.unless(condition, Some(for_ever())),
            RestartWhen(condition) => {
                let below = self.idle_child(id);
                self.unless(condition, below)
            }
            When { condition, abort } if abort.watches_self() => self.idle_gate(id, condition),
            TimeLimit(_) => Some(least(self.idle_child(id)?, self.until(id, Purpose::Deadline))),
            Service(period) => {
                let until_due = self.until_due(id, period)?;
                Some(least(self.idle_child(id)?, until_due))
            }
            Throttle(period) => self.until_due(id, period),
            ReactiveSequence | ReactiveSelector => self.idle_reactive(id),
            Parallel(_) | Race | SimpleParallel { .. } => Some(self.idle_parallel(id)),
            _ => self.idle_chain(id),
        }?;
        let waits = self
            .cell(id, Purpose::Stopping)
            .or_else(|| self.cell(id, Purpose::Chosen).map(|chosen| quote!(#chosen != 0)));
        Some(waits.map_or(idle.clone(), |waits| quote!(if #waits { 0 } else { #idle })))
    }

    /// The running child's time. A loop between passes has none.
    fn idle_child(&mut self, id: NodeId) -> Idle {
        let mut arms = Vec::new();
        self.idle_arms(id, &mut arms);
        if self.plan[arms.first()?.0].points == self.plan[id].points {
            return arms.pop().map(|(_, idle)| idle);
        }
        let (cursor, arms) = (self.cursor(id), self.arms(arms));
        Some(quote!(match #cursor { #arms _ => 0 }))
    }

    /// The times of the nearest nodes below that have anything to do on a tick.
    fn idle_arms(&mut self, id: NodeId, arms: &mut Vec<(NodeId, TokenStream)>) {
        let plan = self.plan;
        for &child in plan[id].children.iter().filter(|&&child| plan[child].can_run) {
            if self.is_quiet(child) && !plan[child].outlined && !plan.is_watched_by_selector(child)
            {
                self.idle_arms(child, arms);
            } else {
                arms.extend(self.idle(child).map(|idle| (child, idle)));
            }
        }
    }

    /// The running child's time, and that of the observers before it.
    fn idle_chain(&mut self, id: NodeId) -> Idle {
        let (below, polled) = (self.idle_child(id)?, self.plan.polled_children(id));
        if polled.is_empty() {
            return Some(below);
        }
        let cursor = self.cursor(id);
        let mut last_point = 0;
        let mut limits = TokenStream::new();
        for &child in &self.plan.tree[id].children {
            last_point = self.plan[child].points.map_or(last_point, |points| points.last);
            if polled.binary_search(&child).is_ok() {
                let (last, wanted) = (number(last_point), self.until_wanted(child));
                limits.extend(quote!(if #cursor > #last { idle = rt::min(idle, #wanted); }));
            }
        }
        Some(quote!({ let mut idle: u64 = #below; #limits idle }))
    }

    /// The time until this child may want control.
    fn until_wanted(&mut self, id: NodeId) -> TokenStream {
        let (gates, below) = self.plan.tree.leading_gates(id);
        let observes =
            gates.iter().any(|&gate| self.plan.kind(gate).gate().is_some_and(AbortMode::observes));
        self.until_open(&gates, (!observes).then_some(below))
    }

    fn until_open(&mut self, gates: &[NodeId], selector: Option<NodeId>) -> TokenStream {
        let Some((&gate, rest)) = gates.split_first() else {
            return selector.map_or(quote!(0), |selector| self.until_any_wanted(selector));
        };
        match self.plan.kind(gate) {
            NodeKind::When { condition, .. } if !is_still(&condition.value) => quote!(0),
            NodeKind::When { condition, .. } => {
                let if_open = self.if_holds(condition, |this| this.until_open(rest, selector));
                quote!(#if_open else { u64::MAX })
            }
            _ => {
                let (ready, rest) =
                    (self.cell(gate, Purpose::Ready), self.until_open(rest, selector));
                quote!(if tree.now < #ready { #ready - tree.now } else { #rest })
            }
        }
    }

    fn until_any_wanted(&mut self, selector: NodeId) -> TokenStream {
        let (plan, result) = (self.plan, quote!(-> u64));
        let locals = plan.free_locals(selector);
        let helper = Helper {
            job: "until_wanted",
            node: selector,
            access: Access::Tree,
            extra: None,
            locals,
            result,
        };
        self.call(helper, |this| {
            let children =
                plan.tree[selector].children.iter().filter(|&&child| plan[child].can_want_control);
            let times = children.map(|&child| this.until_wanted(child));
            quote!(let mut idle = u64::MAX; #(idle = rt::min(idle, #times);)* idle)
        })
    }

    fn idle_gate(&mut self, id: NodeId, condition: &Condition) -> Idle {
        if !is_still(&condition.value) {
            return None;
        }
        // A stored binding that differs from the condition's value has yet to be refreshed.
        let stored = condition.binding.filter(|&local| self.plan.local_slot(local).is_some());
        let stored = stored.map(|local| (self.local(local), self.variable(local)));
        let if_open = self.if_holds(condition, |this| {
            let below = or_zero(this.idle_child(id));
            stored.map_or(below.clone(), |(old, new)| quote!(if #old == #new { #below } else { 0 }))
        });
        Some(quote!(#if_open else { 0 }))
    }

    /// Only still checks may stand before the running child: anything else runs on each tick.
    fn idle_reactive(&mut self, id: NodeId) -> Idle {
        let (plan, block) = (self.plan, label("react", id));
        let passes = matches!(plan.kind(id), NodeKind::ReactiveSequence);
        let mut checks = TokenStream::new();
        for &child in &plan[id].children {
            match plan.kind(child) {
                NodeKind::Check(condition) if is_still(condition) => {
                    let condition = self.operand(condition);
                    checks.extend(quote!(if #condition != #passes { break #block 0; }));
                }
                _ if plan[child].can_run => {
                    let (cursor, idle) = (self.cursor(child), self.idle(child)?);
                    return Some(
                        quote!((#block: { #checks if #cursor == 0 { 0 } else { #idle } })),
                    );
                }
                _ => return None,
            }
        }
        None
    }

    fn idle_parallel(&mut self, id: NodeId) -> TokenStream {
        let plan = self.plan;
        let mut limits = TokenStream::new();
        for &child in plan[id].children.iter().filter(|&&child| plan[child].can_run) {
            let (cursor, idle) = (self.cursor(child), or_zero(self.idle(child)));
            limits.extend(quote!(if #cursor != 0 { idle = rt::min(idle, #idle); }));
        }
        let is_decided =
            self.cell(id, Purpose::Verdict).map(|verdict| quote!(#verdict != Status::Running));
        let mut busy: Vec<_> = is_decided.into_iter().collect();
        if let NodeKind::SimpleParallel { delayed } = plan.kind(id) {
            // A delayed finish only waits for the background, which otherwise starts a new pass.
            busy.retain(|_| !delayed);
            busy.push(self.is_fresh(plan[id].children[1]));
        }
        quote!(if false #(|| #busy)* { 0 } else { let mut idle = u64::MAX; #limits idle })
    }

    fn until_due(&self, id: NodeId, period: &Period) -> Idle {
        let is_known = period.duration.is_range() || is_still(&period.duration);
        self.time_until_due(id, period).filter(|_| is_known)
    }

    fn until(&self, id: NodeId, purpose: Purpose) -> TokenStream {
        let deadline = self.cell(id, purpose);
        quote!(u64::saturating_sub(#deadline, tree.now))
    }

    /// `idle`, as long as a condition that is tested on each tick stays false.
    fn unless(&self, condition: &Expr, idle: Idle) -> Idle {
        let (idle, condition) = (idle.filter(|_| is_still(condition))?, self.value(condition));
        Some(quote!(if #condition { 0 } else { #idle }))
    }
}

fn is_still(value: &Expr) -> bool {
    use ExprKind::*;
    !value.contains(|kind| {
        matches!(
            kind,
            Query(..) | Now | Dt | Read(Place::Shared(_)) | Inspect(Place::Shared(_), ..)
        )
    })
}

fn for_ever() -> TokenStream {
    quote!(u64::MAX)
}

fn least(one: TokenStream, other: TokenStream) -> TokenStream {
    quote!(rt::min(#one, #other))
}

pub fn or_zero(idle: Idle) -> TokenStream {
    idle.unwrap_or_else(|| quote!(0))
}
