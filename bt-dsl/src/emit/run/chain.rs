//! Sequences and selectors: children in order, until one gives another result than the usual.

use super::label;
use crate::emit::machine::Machine;
use crate::emit::types::number;
use crate::lower::Purpose;
use crate::program::{NodeId, NodeKind, SequenceMode};
use proc_macro2::TokenStream;
use quote::quote;

impl Machine<'_> {
    pub(super) fn chain(&mut self, id: NodeId) -> TokenStream {
        if let Some(place) = self.cell(id, Purpose::Place) {
            let steps = self.chain_steps(id);
            return quote! {
                let first = #place;
                let status = { #steps };
                if let Status::Success = status { #place = 0; }
                status
            };
        }
        if !self.plan.polls(id) {
            return self.chain_steps(id);
        }
        let (block, poll) = (label("poll", id), self.poll(id));
        let steps = self.with_jump(&self.plan[id].children, |this| this.chain_steps(id));
        quote!(#block: { let mut first: u16 = 0; #poll #steps })
    }

    /// Whether a run may start past the first child: at the one that holds the node `first`.
    pub(super) fn seeks(&self, id: NodeId) -> bool {
        let chain = self.plan.source(id);
        matches!(self.plan.kind(chain), NodeKind::Sequence(SequenceMode::Resume))
            || self.plan.polls(chain)
    }

    /// The children of a chain or of one of its chunks.
    pub(super) fn chain_steps(&mut self, id: NodeId) -> TokenStream {
        let plan = self.plan;
        let (block, cursor, seeks) = (label("chain", id), self.cursor(id), self.seeks(id));
        let is_selector = matches!(plan.kind(id), NodeKind::Selector);
        let go_on = if is_selector { quote!(Status::Failure) } else { quote!(Status::Success) };
        let mut steps = TokenStream::new();
        // Neighbours that cannot be running share one test, and so the scope of their variables.
        let groups =
            plan[id].children.chunk_by(|&a, &b| !seeks && !plan[a].can_run && !plan[b].can_run);
        for group in groups {
            let outer_variables = self.variables.len();
            let mut statements = TokenStream::new();
            for &child in group {
                statements.extend(self.keep_place(child));
                let sure = if is_selector { None } else { self.statement(child) };
                statements.extend(sure.unwrap_or_else(|| {
                    let run = self.run(child);
                    quote!(match { #run } { #go_on => {} status => break #block status, })
                }));
            }
            self.variables.truncate(outer_variables);

            let child = &plan[group[0]];
            let (end, last) = (number(child.covers.end), child.points.map(|points| points.last));
            let is_due = match last {
                _ if !plan[id].can_run => None,
                None => Some(quote!(#cursor == 0)),
                // Whichever child was running, it has finished by now or is this one.
                Some(last) if plan[id].points.is_some_and(|points| points.last == last) => None,
                Some(last) => Some(number(last)).map(|last| quote!(#cursor <= #last)),
            };
            let tests: Vec<_> =
                seeks.then(|| quote!(first < #end)).into_iter().chain(is_due).collect();
            steps.extend(if tests.is_empty() {
                statements
            } else {
                quote!(if #(#tests)&&* { #statements })
            });
        }
        quote!(#block: { #steps #go_on })
    }

    /// Notes that a `sequence(resume)` has reached this child.
    fn keep_place(&self, child: NodeId) -> Option<TokenStream> {
        let parent = self.plan[child].parent.filter(|_| !self.plan.is_chunk(child))?;
        let (place, node) = (self.cell(parent, Purpose::Place)?, number(child.0));
        (child.0 != parent.0 + 1).then(|| quote!(#place = #node;))
    }
}
