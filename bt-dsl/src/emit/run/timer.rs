//! Services and throttles.

use crate::emit::machine::Machine;
use crate::emit::types::float;
use crate::lower::Purpose;
use crate::program::{NodeId, Period};
use proc_macro2::TokenStream;
use quote::quote;

impl Machine<'_> {
    pub(super) fn service(&mut self, id: NodeId, period: &Period) -> TokenStream {
        let (block, run) = (self.block(id), self.run_apart(self.plan.tree[id].decorated()));
        match self.if_due(id, period, &block) {
            Some(if_due) => quote!(#if_due #run),
            None => quote!(#block #run),
        }
    }

    pub(super) fn throttle(&mut self, id: NodeId, period: &Period) -> TokenStream {
        let (cursor, before_first_tick) = (self.cursor(id), self.own_point(id));
        let run = self.run_apart(self.plan.tree[id].decorated());
        let tick = quote!(if #cursor == #before_first_tick { #cursor = 0; } #run);
        let wait = self.on_entry(id, quote!(#cursor = #before_first_tick;));
        self.if_due(id, period, &tick)
            .map_or(run, |if_due| quote!(#if_due else { #wait Status::Running }))
    }

    /// Statements that end in `if DUE { FIRE; then }`, unless the node needs no timer.
    fn if_due(&self, id: NodeId, period: &Period, then: &TokenStream) -> Option<TokenStream> {
        let (fired, fresh) = (self.cell(id, Purpose::Fired)?, self.is_fresh(id));
        let (length, due) = (
            self.period(id, period),
            self.ask_timer(id, period, quote!(is_due), quote!(is_on_beat)),
        );
        let draw = self.cell(id, Purpose::Period).map(|drawn| {
            let range = self.value(&period.duration);
            quote!(#drawn = #range;)
        });
        Some(quote! {
            let period = #length;
            if #due {
                #draw
                let dt = rt::fire(&mut #fired, tree.now, dt, period, #fresh);
                #then
            }
        })
    }

    /// The length of the period that is under way.
    pub fn period(&self, id: NodeId, period: &Period) -> TokenStream {
        self.cell(id, Purpose::Period).unwrap_or_else(|| self.value(&period.duration))
    }

    /// A call of one of two functions of the runtime on this timer, with `period` in scope.
    pub fn ask_timer(
        &self,
        id: NodeId,
        period: &Period,
        plain: TokenStream,
        staggered: TokenStream,
    ) -> TokenStream {
        let fired = self.cell(id, Purpose::Fired);
        let phase = self.plan.cells_of(id).find(|cell| matches!(cell.purpose, Purpose::Phase(_)));
        match phase.filter(|_| period.stagger > 0.0).and_then(|phase| self.cell(id, phase.purpose))
        {
            None => quote!(rt::#plain(tree.now, #fired, period)),
            Some(phase) => {
                let stagger = float(period.stagger);
                quote!(rt::#staggered(tree.now, #fired, period, rt::beat_offset(period, #phase, #stagger)))
            }
        }
    }
}
