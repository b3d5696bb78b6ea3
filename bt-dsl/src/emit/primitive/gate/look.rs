//! Looking at gates without entering them. It changes nothing.

use crate::emit::code::{Test, Time};
use crate::emit::condition::Binder;
use crate::emit::layout::Purpose;
use crate::emit::machine::Machine;
use crate::emit::walk::is_still;
use crate::lower::primitive::Lock;
use crate::program::{Condition, ExprKind, NodeId};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

impl<'m> Machine<'m> {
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

    /// The same for a test on every tick, where `then` reads no signal's value.
    ///
    /// A signal that a `@when` refuses goes on waiting. Which agents of a crowd hold one is then a
    /// coin toss to the processor, so the two gates are one branch.
    pub fn if_polled_open(
        &mut self,
        gates: &[NodeId],
        then: &mut dyn FnMut(&mut Self) -> TokenStream,
    ) -> TokenStream {
        let Some((signal, filter)) = self.filtered_signal(gates) else {
            return self.if_open(gates, then);
        };
        let passes = match signal {
            Binder::Test(is_waiting) => {
                is_waiting.and(self.test(&filter.value)).into_token_stream()
            }
            bound => self.peek(bound, |m| m.test(&filter.value).into_token_stream(), quote!(false)),
        };
        let rest = self.if_open(&gates[2..], then);
        quote!(let passes = #passes; if rt::in_one_branch(passes) { #rest })
    }

    /// A signal and the condition after it, if that calls nothing and no later gate reads the value.
    fn filtered_signal(&self, gates: &[NodeId]) -> Option<(Binder, &'m Condition)> {
        let plan = self.plan;
        let [first, second, rest @ ..] = gates else { return None };
        let (signal, filter) = (plan[*first].primitive.gate()?, plan[*second].primitive.gate()?);
        let (Lock::Signal { binding, .. }, Lock::Condition(filter)) = (&signal.lock, &filter.lock)
        else {
            return None;
        };
        let is_call = |kind: &ExprKind| matches!(kind, ExprKind::Query(..) | ExprKind::Inspect(..));
        let is_value = |kind: &ExprKind| binding.is_some_and(|it| *kind == ExprKind::Local(it));
        let is_plain = filter.binding.is_none()
            && !filter.value.contains(is_call)
            && !matches!(self.test(&filter.value), Test::Known(_))
            && !rest.iter().any(|&gate| plan.computes(gate, is_value));
        is_plain.then(|| (signal.binder(self, *first), *filter))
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
