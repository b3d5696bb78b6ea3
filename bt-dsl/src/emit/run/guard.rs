//! Decorators that refuse or stop their node.

use super::{label, unless_running};
use crate::emit::machine::Machine;
use crate::emit::types::number;
use crate::lower::Purpose;
use crate::program::{Condition, Expr, NodeId, NodeKind};
use proc_macro2::TokenStream;
use quote::quote;

impl Machine<'_> {
    pub(super) fn when(&mut self, id: NodeId, condition: &Condition) -> TokenStream {
        let (child, watches) = (self.plan.tree[id].decorated(), self.plan.watches_itself(id));
        let run = |this: &mut Self| if watches { this.run_apart(child) } else { this.run(child) };
        let (fresh, refuse) = (self.is_fresh(id), self.refuse(id));
        let (test, run) = match self.variable_of(condition) {
            Some(local) => {
                let (name, option) = (self.variable(local), self.option(condition));
                (quote!(let Some(#name) = #option), self.with_variable(local, run))
            }
            None => (self.test(condition), run(self)),
        };
        if !self.plan[id].can_run {
            return quote!(if #test { #run } else { #refuse });
        }
        if !watches {
            return quote!(if #fresh && !#test { #refuse } else { #run });
        }
        let (block, node) = (label("gate", id), number(id.0));
        let tick = quote! {
            if #test { break #block ({ #run }); }
            if #fresh { break #block ({ #refuse }); }
        };
        self.tick_or_fail(id, &block, tick, quote!(Cause::Gate(#node)))
    }

    pub(super) fn cooldown(&mut self, id: NodeId) -> TokenStream {
        let child = self.plan.tree[id].decorated();
        let (ready, fresh, refuse) =
            (self.cell(id, Purpose::Ready), self.is_fresh(id), self.refuse(id));
        let (run, mut start) = (self.run(child), self.start_cooldown(id));
        let mut admitted = None;
        if self.plan.kind(child).gate().is_some() {
            admitted =
                (!self.is_tested_with_a_cooldown(id)).then(|| quote!(let mut admitted = true;));
            start = quote!(if admitted { #start });
        }
        let start = unless_running(start);
        quote! {
            if #fresh && tree.now < #ready { #refuse } else { #admitted let status = { #run }; #start status }
        }
    }

    pub fn start_cooldown(&self, id: NodeId) -> TokenStream {
        let NodeKind::Cooldown { duration, .. } = self.plan.kind(id) else { return quote!() };
        let (ready, deadline) = (self.cell(id, Purpose::Ready), self.deadline(duration));
        quote!(#ready = #deadline;)
    }

    /// A gate's result when it is closed on entry, which starts no adjacent cooldown.
    fn refuse(&self, id: NodeId) -> TokenStream {
        let note = self.is_tested_with_a_cooldown(id).then(|| quote!(admitted = false;));
        quote!(#note Status::Failure)
    }

    fn is_tested_with_a_cooldown(&self, gate: NodeId) -> bool {
        let above = std::iter::successors(self.plan[gate].parent, |&id| self.plan[id].parent);
        let mut gates = above.map(|id| self.plan.kind(id)).take_while(|kind| kind.gate().is_some());
        gates.any(|kind| matches!(kind, NodeKind::Cooldown { .. }))
    }

    pub(super) fn time_limit(&mut self, id: NodeId, duration: &Expr) -> TokenStream {
        let (run, end) = (self.run_apart(self.plan.tree[id].decorated()), self.deadline(duration));
        let Some(deadline) = self.cell(id, Purpose::Deadline) else {
            // The node cannot be running, but a range still moves the random stream.
            let draw = duration.is_range().then(|| self.value(duration)).into_iter();
            return quote!(#(#draw;)* #run);
        };
        let (block, node) = (label("limit", id), number(id.0));
        let start = self.on_entry(id, quote!(#deadline = #end;));
        let tick = quote! {
            #start
            let status = { #run };
            if status != Status::Running || tree.now < #deadline { break #block status; }
        };
        self.tick_or_fail(id, &block, tick, quote!(Cause::TimeLimit(#node)))
    }

    /// Runs `tick`. Unless that leaves `block`, aborts the node and fails.
    fn tick_or_fail(
        &mut self,
        id: NodeId,
        block: &TokenStream,
        tick: TokenStream,
        cause: TokenStream,
    ) -> TokenStream {
        let halt = self.order_halt(self.plan.tree[id].decorated());
        match self.cell(id, Purpose::Stopping) {
            None => quote!(#block: { #tick trace.cause(#cause); #halt; Status::Failure }),
            Some(stopping) => quote! {
                #block: {
                    if !#stopping { #tick }
                    trace.cause(#cause);
                    #stopping = true;
                    if #halt { Status::Failure } else { Status::Running }
                }
            },
        }
    }

    pub(super) fn restart_when(&mut self, id: NodeId, condition: &Expr) -> TokenStream {
        let child = self.plan.tree[id].decorated();
        let run = self.run_apart(child);
        if !self.plan[id].can_run {
            return run;
        }
        let (cursor, condition, halt) =
            (self.cursor(id), self.operand(condition), self.order_halt(child));
        let node = number(id.0);
        let cause = quote!(trace.cause(Cause::Restart(#node)););
        match self.cell(id, Purpose::Stopping) {
            None => quote!(if #cursor != 0 && #condition { #cause #halt; } #run),
            Some(stopping) => quote! {
                if #cursor != 0 && (#stopping || #condition) { #cause #stopping = !#halt; }
                if #stopping { Status::Running } else { #run }
            },
        }
    }
}
