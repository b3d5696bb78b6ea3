//! Loops, result maps and hooks.

use super::{label, unless_running};
use crate::emit::machine::Machine;
use crate::lower::Purpose;
use crate::program::{Expr, NodeId};
use proc_macro2::TokenStream;
use quote::quote;

impl Machine<'_> {
    /// `@repeat` and `@retry`, which go round again after the result `again`.
    pub(super) fn repeat(
        &mut self,
        id: NodeId,
        count: Option<&Expr>,
        again: TokenStream,
    ) -> TokenStream {
        let (block, passes) = (label("repeat", id), label("passes", id));
        let (cursor, between_passes) = (self.cursor(id), self.own_point(id));
        let remaining = self.cell(id, Purpose::Remaining);
        let stop_at_zero = quote!(if #remaining == 0 { break #block #again; });
        let start = count.map(|count| self.value(count));
        let start =
            start.map(|count| self.on_entry(id, quote!(#remaining = #count; #stop_at_zero)));
        let count_pass =
            count.map(|_| quote!(#remaining = u32::saturating_sub(#remaining, 1); #stop_at_zero));
        let run = self.run(self.plan.tree[id].decorated());
        quote! {
            #block: {
                #start
                if #cursor == #between_passes { #cursor = 0; }
                #passes: loop {
                    let fresh = #cursor == 0;
                    match { #run } { #again => {} status => break #block status, }
                    #count_pass
                    if fresh { #cursor = #between_passes; break #block Status::Running; }
                }
            }
        }
    }

    pub(super) fn map_result(
        &mut self,
        id: NodeId,
        success: TokenStream,
        failure: TokenStream,
    ) -> TokenStream {
        let run = self.run(self.plan.tree[id].decorated());
        quote! {
            match { #run } {
                Status::Success => Status::#success,
                Status::Failure => Status::#failure,
                Status::Running => Status::Running,
            }
        }
    }

    pub(super) fn on_enter(&mut self, id: NodeId) -> TokenStream {
        let block = self.block(id);
        let (block, run) = (self.on_entry(id, block), self.run(self.plan.tree[id].decorated()));
        quote!(#block #run)
    }

    pub(super) fn on_exit(&mut self, id: NodeId) -> TokenStream {
        let (run, block) =
            (self.run(self.plan.tree[id].decorated()), unless_running(self.block(id)));
        quote!(let status = { #run }; #block status)
    }

    /// Statements that run every node of a decorator's block.
    pub fn block(&mut self, id: NodeId) -> TokenStream {
        let outer_variables = self.variables.len();
        let nodes = self.plan.tree[id].block().iter().map(|&node| {
            self.statement(node).unwrap_or_else(|| {
                let run = self.run(node);
                quote!({ #run };)
            })
        });
        let statements = nodes.collect();
        self.variables.truncate(outer_variables);
        statements
    }
}
