//! *Until*: leaves that run until something happens.

use super::{Behaviour, Role};
use crate::emit::code::{Flow, Test, Time};
use crate::emit::layout::{Needs, Purpose, SlotType};
use crate::emit::machine::Machine;
use crate::emit::walk::is_still;
use crate::lower::Plan;
use crate::lower::primitive::Until;
use crate::program::{Expr, ExprKind, NodeId, Value};
use proc_macro2::TokenStream;
use quote::quote;

impl Behaviour for Until<'_> {
    fn role(&self, _: &Plan, _: NodeId) -> Role {
        Role::Target
    }

    fn needs(&self, needs: &mut Needs) {
        match self {
            Until::Elapsed(_) => needs.cell(Purpose::Deadline, SlotType::Nanos),
            Until::Ticked(_) => needs.cell(Purpose::Remaining, SlotType::COUNT),
            Until::Holds(condition) => needs.sleeps |= is_still(condition),
            Until::Never | Until::Signalled { .. } => needs.sleeps = true,
        }
    }

    fn enter(&self, m: &mut Machine, id: NodeId) -> Flow {
        let mut start = match self {
            Until::Elapsed(duration) => m.start_deadline(id, m.value(duration)),
            Until::Ticked(count) => {
                (!m.is_returning(id)).then(m.set(id, Purpose::Remaining, m.value(count)))
            }
            Until::Never | Until::Holds(_) | Until::Signalled { .. } => TokenStream::new(),
        };
        start.extend(m.arrive(id));
        if self.is_sure_to_wait(m, id) {
            return m.wait_at(id).after(start);
        }
        self.poll(m, id, m.wait_at(id)).after(start)
    }

    fn has_work(&self, _: &Plan, _: NodeId) -> bool {
        true
    }

    fn tick(&self, m: &mut Machine, id: NodeId) -> Flow {
        self.poll(m, id, Flow::running())
    }

    fn only_result(&self) -> Option<bool> {
        Some(true)
    }

    fn aborts_quietly(&self, _: &Plan, _: NodeId) -> bool {
        true
    }

    fn idle(&self, m: &mut Machine, id: NodeId) -> Time {
        match self {
            Until::Never => Time::Forever,
            Until::Elapsed(_) => m.time_until(m.cell(id, Purpose::Deadline)),
            Until::Ticked(_) => Time::Zero,
            Until::Holds(condition) => Time::Forever.unless(&m.may_hold(condition)),
            Until::Signalled { signal, .. } => Time::Forever.unless(&m.is_waiting(*signal)),
        }
    }

    fn invariant(&self, _: &Machine, _: NodeId) -> Test {
        Test::Known(true)
    }
}

impl Until<'_> {
    /// Whether its first tick cannot end it. A timer on a clock is over at once if that has run out.
    fn is_sure_to_wait(&self, m: &Machine, id: NodeId) -> bool {
        let Until::Elapsed(Expr { kind: ExprKind::Value(Value::Duration(1..)), .. }) = self else {
            return false;
        };
        !m.layout.has_clock && m.paused(id).is_none()
    }

    fn poll(&self, m: &mut Machine, id: NodeId, wait: Flow) -> Flow {
        let succeed = |_: &mut Machine| Flow::known(true);
        match self {
            Until::Never => wait,
            Until::Elapsed(_) => {
                let is_early = m.is_before(m.cell(id, Purpose::Deadline));
                m.branch(is_early, |_| wait, succeed)
            }
            Until::Ticked(_) => {
                let remaining = m.cell(id, Purpose::Remaining);
                m.branch(Test::is_zero(&remaining), succeed, |_| {
                    wait.after(quote!(#remaining -= 1;))
                })
            }
            Until::Holds(condition) => m.branch(m.test(condition), succeed, |_| wait),
            Until::Signalled { signal, binding } => {
                let binder = m.signal_binder(id, *signal, *binding, None);
                m.if_bound(binder, |m| Flow::known(true).after(m.take(*signal)), |_| wait)
            }
        }
    }
}
