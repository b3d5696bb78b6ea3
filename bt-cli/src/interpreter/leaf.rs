//! Leaves.

use bt_dsl::program::{Argument, MemberId, NodeKind, Value};
use bt_runtime::Status;

use super::state::Visit;
use super::{Agent, Interpreter};

impl<A: Agent> Interpreter<'_, A> {
    pub(super) fn tick_leaf(&mut self, visit: Visit) -> Status {
        let Visit { id, entering, dt } = visit;
        match &self.tree[id].kind {
            NodeKind::Action(action, arguments) => self.tick_action(visit, *action, arguments),
            NodeKind::Effect(effect, arguments) => {
                self.call(arguments, dt, |agent, values| agent.effect(*effect, values)).into()
            }
            NodeKind::Assign(place, value) => {
                let value = self.evaluate(value, dt);
                self.write(*place, value);
                Status::Success
            }
            NodeKind::Update(place, method, arguments) => {
                let arguments = self.evaluate_all(arguments, dt);
                self.learner_at(*place).and_then(|learner| learner.update(method, &arguments));
                Status::Success
            }
            NodeKind::Let(local, value) => {
                self.locals[local.0] = self.evaluate(value, dt);
                Status::Success
            }
            NodeKind::Check(condition) => self.holds(condition, dt).into(),
            // A sequence without children is the empty block of an `if`.
            NodeKind::Success | NodeKind::Sequence(_) => Status::Success,
            NodeKind::Failure => Status::Failure,
            NodeKind::Running => Status::Running,
            NodeKind::Wait(duration) => {
                if entering {
                    self.runs[id.0].deadline = self.deadline(duration, dt);
                }
                running_until(self.now >= self.runs[id.0].deadline)
            }
            NodeKind::WaitTicks(count) => {
                if entering {
                    self.runs[id.0].remaining = Some(self.count(count, dt));
                }
                let remaining = &mut self.runs[id.0].remaining;
                *remaining = remaining.and_then(|ticks| ticks.checked_sub(1));
                running_until(remaining.is_none())
            }
            NodeKind::WaitUntil(condition) => running_until(self.holds(condition, dt)),
            other => unreachable!("{other:?} is not a leaf"),
        }
    }

    fn tick_action(&mut self, visit: Visit, action: MemberId, arguments: &[Argument]) -> Status {
        let mut memory = self.runs[visit.id.0].memory;
        if visit.entering {
            self.call(arguments, visit.dt, |agent, values| {
                agent.start(action, &mut memory, values)
            });
        }
        let status =
            self.call(arguments, visit.dt, |agent, values| agent.act(action, &mut memory, values));
        self.runs[visit.id.0].memory = memory;
        status
    }

    /// Evaluates the arguments, makes the call, and stores what it left in each `&mut` one.
    fn call<T>(
        &mut self,
        arguments: &[Argument],
        dt: u64,
        method: impl FnOnce(&mut A, &mut [Value]) -> T,
    ) -> T {
        let values = arguments.iter().map(|argument| match argument {
            Argument::Value(value) => self.evaluate(value, dt),
            Argument::Reference(place) => self.read(*place),
        });
        let mut values: Vec<_> = values.collect();
        let result = method(&mut self.agent, &mut values);
        for (argument, value) in arguments.iter().zip(values) {
            if let Argument::Reference(place) = argument
                && self.learner_at(*place).is_none()
            {
                self.write(*place, value);
            }
        }
        result
    }
}

fn running_until(done: bool) -> Status {
    if done { Status::Success } else { Status::Running }
}
