//! Services and throttles.

use crate::emit::machine::Machine;
use crate::emit::types::float;
use crate::lower::{Plan, Purpose};
use crate::program::{Expr, ExprKind, NodeId, NodeKind, Op, Period};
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
        let due = match self.next_beat(id, &period.duration) {
            Some(beat) => quote!(tree.now >= #beat),
            None => self.ask_timer(id, period, quote!(is_due), quote!(is_on_beat))?,
        };
        let draw = self.cell(id, Purpose::Period).map(|drawn| {
            let range = self.value(&period.duration);
            quote!(#drawn = #range;)
        });
        let (length, fresh) = (self.period(id, period), self.is_fresh(id));
        let fire = self
            .cell(id, Purpose::Fired)
            .map(|fired| quote!(let dt = rt::fire(&mut #fired, tree.now, dt, period, #fresh);));
        let beats = self.set_beats(id, &quote!(u64::saturating_add(tree.now, 1)));
        Some(quote!(let period = #length; if #due { #draw #beats #fire #then }))
    }

    /// The nanoseconds until the node is due, unless it needs no timer.
    pub fn time_until_due(&self, id: NodeId, period: &Period) -> Option<TokenStream> {
        if let Some(beat) = self.next_beat(id, &period.duration) {
            return Some(quote!(u64::saturating_sub(#beat, tree.now)));
        }
        let until = self.ask_timer(id, period, quote!(until_due), quote!(until_beat))?;
        let length = self.period(id, period);
        Some(quote!({ let period = #length; #until }))
    }

    /// The stored beat for the period that `duration` now has, if the node stores its beats.
    fn next_beat(&self, id: NodeId, duration: &Expr) -> Option<TokenStream> {
        let ExprKind::Op(Op::If, operands) = &duration.kind else {
            return self.cell(id, Purpose::Beat(self.plan.constant_duration(duration)?));
        };
        let (then, otherwise) =
            (self.next_beat(id, &operands[1])?, self.next_beat(id, &operands[2])?);
        let condition = self.value(&operands[0]);
        Some(quote!((if #condition { #then } else { #otherwise })))
    }

    /// Statements that work out the node's stored beats from a value of `Purpose::Fired`.
    pub fn set_beats(&self, id: NodeId, fired: &TokenStream) -> TokenStream {
        let phase = self.phase(id).unwrap_or_default();
        let statements = self.plan.cells_of(id).filter_map(|cell| {
            let Purpose::Beat(period) = cell.purpose else { return None };
            let (beat, offset) =
                (self.cell(id, cell.purpose), beat_offset(self.plan, id, &quote!(#period), &phase));
            Some(quote!(#beat = rt::next_beat(#fired, #period, #offset);))
        });
        statements.collect()
    }

    /// The length of the period that is under way.
    fn period(&self, id: NodeId, period: &Period) -> TokenStream {
        self.cell(id, Purpose::Period).unwrap_or_else(|| self.value(&period.duration))
    }

    fn phase(&self, id: NodeId) -> Option<TokenStream> {
        self.cell(id, Purpose::Phase(self.plan.phase_number(id)?))
    }

    /// A call of one of two functions of the runtime on this timer, with `period` in scope.
    fn ask_timer(
        &self,
        id: NodeId,
        period: &Period,
        plain: TokenStream,
        staggered: TokenStream,
    ) -> Option<TokenStream> {
        let fired = self.cell(id, Purpose::Fired)?;
        Some(match self.phase(id).filter(|_| period.stagger > 0.0) {
            None => quote!(rt::#plain(tree.now, #fired, period)),
            Some(phase) => {
                let offset = beat_offset(self.plan, id, &quote!(period), &phase);
                quote!(rt::#staggered(tree.now, #fired, period, #offset))
            }
        })
    }
}

/// How far into each period the beat of a staggered node falls.
pub fn beat_offset(
    plan: &Plan,
    id: NodeId,
    period: &TokenStream,
    phase: &TokenStream,
) -> TokenStream {
    let stagger = float(match plan.kind(id) {
        NodeKind::Service(period) | NodeKind::Throttle(period) => period.stagger,
        _ => 0.0,
    });
    quote!(rt::beat_offset(#period, #phase, #stagger))
}
