//! Looking at gates without entering them. It changes nothing.

use crate::emit::code::{Test, Time};
use crate::emit::expression::to_inner;
use crate::emit::layout::Purpose;
use crate::emit::machine::Machine;
use crate::emit::walk::is_still;
use crate::lower::primitive::Lock;
use crate::program::{ExprKind, NodeId};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

impl Machine<'_> {
    /// Runs `then` if all of `gates` are open, with their bindings in variables.
    pub fn if_open(
        &mut self,
        gates: &[NodeId],
        then: &mut dyn FnMut(&mut Self) -> TokenStream,
    ) -> TokenStream {
        let Some(gate) = gates.first().and_then(|&gate| self.plan[gate].primitive.gate()) else {
            return then(self);
        };
        self.peek(
            gate.binder(self, gates[0]),
            |this| this.if_open(&gates[1..], then),
            TokenStream::new(),
        )
    }

    /// The same for a test on every tick.
    ///
    /// A signal that a `@when` refuses goes on waiting, and which agents of a crowd hold one is a
    /// coin toss to the processor. So the condition is tried first, on a zero if no value waits.
    pub fn if_polled_open(
        &mut self,
        gates: &[NodeId],
        then: &mut dyn FnMut(&mut Self) -> TokenStream,
    ) -> TokenStream {
        let (trial, poll) = (self.trial_of_signal(gates), self.if_open(gates, then));
        match trial.filter(|_| !poll.is_empty()) {
            Some(trial) => quote!(let may_pass = { #trial }; if may_pass { #poll }),
            None => poll,
        }
    }

    /// The inside of a block that tries it, if the gates start with a signal and a condition on
    /// its value that calls nothing. A traced tick always passes, since it reports both gates.
    fn trial_of_signal(&mut self, gates: &[NodeId]) -> Option<TokenStream> {
        let plan = self.plan;
        let lock = |index: usize| Some(&plan[*gates.get(index)?].primitive.gate()?.lock);
        let (&Lock::Signal { signal, binding: Some(local), .. }, Lock::Condition(filter)) =
            (lock(0)?, lock(1)?)
        else {
            return None;
        };
        let ty = &plan.tree[local].ty;
        let zero = ty.zero(plan.program).filter(|_| {
            filter.binding.is_none()
                && filter.value.contains(|kind| *kind == ExprKind::Local(local))
                && self.is_free_to_repeat(gates[1])
        })?;
        let has_trace = std::mem::take(&mut self.here.has_trace);
        self.here.peeked.push(local);
        let passes = self.test(&filter.value);
        self.here.peeked.pop();
        self.here.has_trace = has_trace;
        let name = self.variable(local);
        if matches!(passes, Test::Known(_))
            || self.names.is_unused(&name.to_string(), &passes.to_token_stream())
        {
            return None;
        }
        let (signal, zero) = (self.place(signal), self.names.literal(&zero, ty));
        let value = to_inner(quote!(rt::value_or(&#signal, #zero)), ty);
        let passes = passes.or(Test::Known(has_trace).and(!Test::flag(quote!(trace.is_silent()))));
        Some(quote!(let #name = #value; #passes))
    }

    /// The time until all of `gates` may be open, and after that the time that `then` gives.
    pub fn until_open(
        &mut self,
        gates: &[NodeId],
        then: &mut dyn FnMut(&mut Self) -> Time,
    ) -> Time {
        let Some(gate) = gates.first().and_then(|&gate| self.plan[gate].primitive.gate()) else {
            return then(self);
        };
        let mut rest = |this: &mut Self| this.until_open(&gates[1..], then);
        match gate.lock {
            Lock::Condition(condition) if !is_still(&condition.value) => Time::Zero,
            Lock::Signal { signal, within: Some(limit), .. } if !is_still(limit) => {
                Time::Forever.unless(&self.is_waiting(signal))
            }
            Lock::Condition(_) | Lock::Signal { .. } => {
                self.peek_time(gate.binder(self, gates[0]), rest, Time::Forever)
            }
            Lock::Cooldown { timer, .. } => match (self.cell(timer, Purpose::Ready), rest(self)) {
                (ready, Time::Zero) => self.time_until(ready),
                (ready, rest) => {
                    Time::choose(&self.is_before(&ready), self.time_until(&ready), rest)
                }
            },
        }
    }
}
