//! Nodes with several children under way at once. Each child that can be running has its own cursor.

use super::label;
use crate::emit::machine::Machine;
use crate::emit::types::number;
use crate::lower::Purpose;
use crate::program::{NodeId, NodeKind};
use proc_macro2::TokenStream;
use quote::quote;

impl Machine<'_> {
    pub(super) fn fork(&mut self, id: NodeId) -> TokenStream {
        let body = match self.plan.kind(id) {
            NodeKind::ReactiveSequence => self.reactive(id, quote!(Status::Success)),
            NodeKind::ReactiveSelector => self.reactive(id, quote!(Status::Failure)),
            NodeKind::SimpleParallel { delayed } => self.simple_parallel(id, *delayed),
            NodeKind::Parallel(needed) => self.parallel(id, Some(*needed)),
            _ => self.parallel(id, None),
        };
        if !self.plan[id].can_run {
            return body;
        }
        let (cursor, point) = (self.cursor(id), self.own_point(id));
        quote! {
            let status = { #body };
            #cursor = if let Status::Running = status { #point } else { 0 };
            status
        }
    }

    /// `parallel`, which needs so many successes, or else `race`.
    fn parallel(&mut self, id: NodeId, needed: Option<usize>) -> TokenStream {
        let (children, block) = (&self.plan[id].children, label("decide", id));
        let decide = |result| quote!(break #block Status::#result,);
        let tally = |purpose, enough: usize, result| {
            let (count, enough) = (self.cell(id, purpose), number(enough));
            quote!({ #count += 1; if #count >= #enough { break #block Status::#result; } })
        };
        let (success, failure) = (quote!(Success), quote!(Failure));
        let (on_success, on_failure, all_ended_well) =
            match (needed, self.cell(id, Purpose::Successes)) {
                (None, _) => (decide(&success), decide(&failure), quote!(false)),
                (Some(needed), Some(successes)) => (
                    tally(Purpose::Successes, needed, &success),
                    tally(Purpose::Failures, children.len() - needed + 1, &failure),
                    // A save from before `needed` was lowered may have had enough all along.
                    quote!(#successes as usize >= #needed),
                ),
                (Some(needed), None) if needed == children.len() => {
                    (quote!({}), decide(&failure), quote!(true))
                }
                (Some(_), None) => (decide(&success), quote!({}), quote!(false)),
            };
        let ticks = children.iter().map(|&child| {
            let (run, cursor) = (self.run_apart(child), self.cursor(child));
            let is_running = self.plan[child].can_run.then(|| quote!(|| #cursor != 0));
            quote! {
                if fresh #is_running {
                    match { #run } {
                        Status::Success => #on_success
                        Status::Failure => #on_failure
                        Status::Running => unfinished = true,
                    }
                }
            }
        });
        let ticks: TokenStream = ticks.collect();
        let kept = self.cell(id, Purpose::Verdict).map(
            |kept| quote!(if let Status::Success | Status::Failure = #kept { break #block #kept; }),
        );
        let (fresh, conclude) = (self.is_fresh(id), self.conclude(id));
        quote! {
            let fresh = #fresh;
            let mut unfinished = false;
            let verdict = #block: {
                #kept #ticks
                if unfinished { Status::Running } else if #all_ended_well { Status::Success } else { Status::Failure }
            };
            #conclude
        }
    }

    fn simple_parallel(&mut self, id: NodeId, delayed: bool) -> TokenStream {
        let [main, background] = [0, 1].map(|index| self.plan[id].children[index]);
        let (run_main, run_background) = (self.run_apart(main), self.run_apart(background));
        let kept = self.cell(id, Purpose::Verdict);
        let verdict = match &kept {
            Some(kept) => quote!(if let Status::Running = #kept { #run_main } else { #kept }),
            None => quote!({ #run_main }),
        };
        let (passes, fresh) = (label("passes", id), self.is_fresh(background));
        let (goes_on, conclude) = match kept.filter(|_| delayed) {
            Some(kept) => (
                quote!(main_runs || !(#fresh)),
                quote!(if #fresh { verdict } else { #kept = verdict; Status::Running }),
            ),
            None => (quote!(main_runs), self.conclude(id)),
        };
        quote! {
            let verdict = #verdict;
            let main_runs = verdict == Status::Running;
            if #goes_on {
                #passes: loop {
                    let fresh = #fresh;
                    let status = { #run_background };
                    if fresh || !main_runs || status == Status::Running { break #passes; }
                }
            }
            #conclude
        }
    }

    /// Aborts the children that still run once the variable `verdict` is a result.
    fn conclude(&mut self, id: NodeId) -> TokenStream {
        if !self.plan[id].can_run {
            return quote!(verdict);
        }
        let (node, halt) = (number(id.0), self.order_halt_of_children(id));
        let stop = match self.cell(id, Purpose::Verdict).filter(|_| self.plan[id].latent) {
            Some(kept) => quote!(if #halt { verdict } else { #kept = verdict; Status::Running }),
            None => quote!(#halt; verdict),
        };
        quote!(if let Status::Running = verdict { verdict } else { trace.cause(Cause::Decided(#node)); #stop })
    }

    fn reactive(&mut self, id: NodeId, go_on: TokenStream) -> TokenStream {
        let (plan, block) = (self.plan, label("react", id));
        let (mut ticks, mut halts) = (TokenStream::new(), TokenStream::new());
        for (index, &child) in plan[id].children.iter().enumerate() {
            let run = self.run_apart(child);
            ticks.extend(
                quote!(match { #run } { #go_on => {} status => break #block (#index, status), }),
            );
            if index > 0 && plan[child].can_run {
                let (node, cursor, halt) =
                    (number(id.0), self.cursor(child), self.order_halt(child));
                halts.extend(quote! {
                    if decider < #index && #cursor != 0 { trace.cause(Cause::Decided(#node)); #halt; }
                });
            }
        }
        quote! {
            let (decider, status) = #block: { #ticks (usize::MAX, #go_on) };
            #halts
            status
        }
    }
}
