//! Looking at gates without entering them. It changes nothing.

use crate::emit::code::Time;
use crate::emit::layout::Purpose;
use crate::emit::machine::Machine;
use crate::emit::walk::is_still;
use crate::lower::primitive::Lock;
use crate::program::NodeId;
use proc_macro2::TokenStream;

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
