//! Observers: what a selector tests before it resumes a child.
//!
//! A scan gives the id of the first observer that is open, or `NOBODY`. Ids are depth first, so
//! that id also says which child to enter.

use super::label;
use crate::emit::machine::{Access, Helper, Machine};
use crate::emit::storage;
use crate::emit::types::number;
use crate::lower::Purpose;
use crate::program::{AbortMode, NodeId, NodeKind};
use proc_macro2::TokenStream;
use quote::quote;

impl Machine<'_> {
    /// Statements that abort the running child if it has to go, and then set `first`.
    pub(super) fn poll(&mut self, id: NodeId) -> TokenStream {
        let (cursor, scan) = (self.cursor(id), self.scan(id));
        let (halt, forget) = (self.order_halt_of_children(id), self.forget_later_lets(id));
        let switch = match self.cell(id, Purpose::Chosen) {
            Some(chosen) => {
                let block = label("poll", id);
                quote! {
                    if open != rt::NOBODY { #chosen = open; }
                    if #chosen != 0 {
                        trace.cause(Cause::Observer(#chosen));
                        if !#halt { break #block Status::Running; }
                        first = #chosen;
                        #chosen = 0;
                        #forget
                    }
                }
            }
            None => self.switch_at_once(id, quote!(#halt; #forget)),
        };
        quote!(if #cursor != 0 { let open: u16 = #scan; #switch })
    }

    fn switch_at_once(&self, id: NodeId, halt: TokenStream) -> TokenStream {
        let preempt = quote!(first = open; trace.cause(Cause::Observer(open)););
        let children = self.plan.tree[id].children.iter().copied();
        let watched: Vec<_> =
            children.filter(|&child| self.plan.is_watched_by_selector(child)).collect();
        if watched.is_empty() {
            return quote!(if open != rt::NOBODY { #preempt #halt });
        }
        let table = |value: &dyn Fn(NodeId) -> usize| {
            let arms = watched.iter().map(|&gate| (gate, number(value(gate))));
            let arms = self.arms(arms.map(|(gate, value)| (gate, quote!(#value))).collect());
            let cursor = self.cursor(id);
            quote!(match #cursor { #arms _ => rt::NOBODY })
        };
        let (gate, next) = (table(&|gate| gate.0), table(&|gate| self.plan[gate].covers.end));
        quote! {
            let running_gate: u16 = #gate;
            if open != running_gate {
                if open < running_gate {
                    #preempt
                } else {
                    first = #next;
                    trace.cause(Cause::Gate(running_gate));
                }
                #halt
            }
        }
    }

    /// Polls the children before the running one. It goes on to the running child's own gate, if
    /// the selector watches that, and may then go on to later gates of the same sort.
    fn scan(&mut self, id: NodeId) -> TokenStream {
        let plan = self.plan;
        let (block, cursor, chosen) =
            (label("scan", id), self.cursor(id), self.cell(id, Purpose::Chosen));
        let polled = plan.polled_children(id);
        let mut statements = TokenStream::new();
        // The last resume point so far, and whether a test has yet to end the scan there.
        let (mut last_point, mut unchecked) = (0, false);
        for &child in &plan.tree[id].children {
            let is_watched = plan.is_watched_by_selector(child);
            let is_tested = is_watched || polled.binary_search(&child).is_ok();
            if let Some(points) = plan[child].points.filter(|_| !is_watched) {
                (last_point, unchecked) = (points.last, true);
            }
            if is_tested {
                // After a closed gate of the running child, only other watched gates may answer.
                if unchecked || (!is_watched && last_point != 0) {
                    let last = number(last_point);
                    statements.extend(quote!(if #cursor <= #last { break #block rt::NOBODY; }));
                    unchecked = false;
                }
                if let Some(chosen) = &chosen {
                    let end = number(plan[child].covers.end);
                    statements.extend(
                        quote!(if #chosen != 0 && #chosen < #end { break #block rt::NOBODY; }),
                    );
                }
                statements.extend(self.if_wants_control(child, &block));
            }
            last_point = plan[child].points.map_or(last_point, |points| points.last);
        }
        quote!(#block: { #statements rt::NOBODY })
    }

    /// Leaves `block` with an observer's id if this child wants control.
    fn if_wants_control(&mut self, child: NodeId, block: &TokenStream) -> TokenStream {
        let (gates, below) = self.plan.tree.leading_gates(child);
        let observer = gates
            .iter()
            .find(|&&gate| self.plan.kind(gate).gate().is_some_and(AbortMode::observes));
        self.if_open(&gates, &mut |this| match observer.map(|gate| number(gate.0)) {
            Some(observer) => quote!(break #block #observer;),
            None => {
                let inner = this.first_to_want_control(below);
                quote!(let open = #inner; if open != rt::NOBODY { break #block open; })
            }
        })
    }

    /// A scan of all children of a nested selector. It is a function because every selector above
    /// may call it.
    fn first_to_want_control(&mut self, selector: NodeId) -> TokenStream {
        let (plan, result) = (self.plan, quote!(-> u16));
        let locals = plan.free_locals(selector);
        let helper = Helper {
            job: "poll",
            node: selector,
            access: Access::Queries,
            extra: None,
            locals,
            result,
        };
        self.call(helper, |this| {
            let block = label("scan", selector);
            let children =
                plan.tree[selector].children.iter().filter(|&&child| plan[child].can_want_control);
            let tests = children.map(|&child| this.if_wants_control(child, &block));
            quote!(#block: { #(#tests)* rt::NOBODY })
        })
    }

    /// Runs `then` if all of `gates` are open. It changes nothing.
    pub(super) fn if_open(
        &mut self,
        gates: &[NodeId],
        then: &mut dyn FnMut(&mut Self) -> TokenStream,
    ) -> TokenStream {
        let Some((&gate, rest)) = gates.split_first() else { return then(self) };
        if let NodeKind::When { condition, .. } = self.plan.kind(gate) {
            return self.if_holds(condition, |this| this.if_open(rest, then));
        }
        let (ready, rest) = (self.cell(gate, Purpose::Ready), self.if_open(rest, then));
        quote!(if tree.now >= #ready { #rest })
    }

    /// An interruptible sequence that goes back has not yet run the `let`s after that child.
    fn forget_later_lets(&self, id: NodeId) -> TokenStream {
        let statements = self.plan.cells_of(id).filter_map(|cell| {
            let Purpose::Local(local) = cell.purpose else { return None };
            let (node, slot) =
                (number(self.plan.binder(local).0), storage::slot(self.plan, cell.slot));
            let zero = storage::zero(self.names, &cell.ty);
            Some(quote!(if first < #node { #slot = #zero; }))
        });
        statements.collect()
    }
}
