//! Expressions.
//!
//! A scenario's agent answers `Value::Unknown` where it has no answer, and fails the step. So the
//! typed readers here accept any value.

use bt_dsl::program::{Condition, Expr, ExprKind, Op, Value};

use super::{Agent, Interpreter};

impl<A: Agent> Interpreter<'_, A> {
    pub(super) fn evaluate(&mut self, expression: &Expr, dt: u64) -> Value {
        match &expression.kind {
            ExprKind::Value(value) => value.clone(),
            ExprKind::Constant(id) => self.program[*id].value.clone(),
            ExprKind::Read(place) => self.read(*place),
            ExprKind::Local(id) => self.locals[id.0].clone(),
            ExprKind::Now => Value::Duration(self.now),
            ExprKind::Dt => Value::Duration(dt),
            ExprKind::Query(query, arguments) => {
                let arguments = self.evaluate_all(arguments, dt);
                self.agent.query(*query, &arguments)
            }
            ExprKind::Op(Op::And, both) => Value::Bool(both.iter().all(|e| self.holds(e, dt))),
            ExprKind::Op(Op::Or, either) => Value::Bool(either.iter().any(|e| self.holds(e, dt))),
            ExprKind::Op(Op::If, operands) => {
                let branch = if self.holds(&operands[0], dt) { 1 } else { 2 };
                self.evaluate(&operands[branch], dt)
            }
            ExprKind::Op(Op::Random, ends) => {
                let ends = self.evaluate_all(ends, dt);
                self.draw(&ends)
            }
            ExprKind::Op(op, operands) => {
                op.apply(&self.evaluate_all(operands, dt), &expression.ty)
            }
            ExprKind::Inspect(place, method, arguments) => {
                let arguments = self.evaluate_all(arguments, dt);
                let result =
                    self.learner_at(*place).and_then(|learner| learner.inspect(method, &arguments));
                result.unwrap_or(Value::Unknown)
            }
        }
    }

    pub(super) fn evaluate_all(&mut self, expressions: &[Expr], dt: u64) -> Vec<Value> {
        expressions.iter().map(|expression| self.evaluate(expression, dt)).collect()
    }

    fn draw(&mut self, ends: &[Value]) -> Value {
        match *ends {
            [Value::I32(start), Value::I32(end)] => Value::I32(self.random.i32(start, end)),
            [Value::U32(start), Value::U32(end)] => Value::U32(self.random.u32(start, end)),
            [Value::F32(start), Value::F32(end)] => Value::F32(self.random.f32(start, end)),
            [Value::F64(start), Value::F64(end)] => Value::F64(self.random.f64(start, end)),
            [Value::Duration(start), Value::Duration(end)] => {
                Value::Duration(self.random.u64(start, end))
            }
            _ => Value::Unknown,
        }
    }

    /// Whether a condition holds. If it does not, its binding stays as it was.
    pub(super) fn test(&mut self, condition: &Condition, dt: u64) -> bool {
        match (self.evaluate(&condition.value, dt), condition.binding) {
            (Value::Option(Some(value)), Some(local)) => {
                self.locals[local.0] = *value;
                true
            }
            (value, _) => value == Value::Bool(true),
        }
    }

    pub(super) fn holds(&mut self, condition: &Expr, dt: u64) -> bool {
        self.evaluate(condition, dt) == Value::Bool(true)
    }

    pub(super) fn count(&mut self, count: &Expr, dt: u64) -> u32 {
        if let Value::U32(count) = self.evaluate(count, dt) { count } else { 0 }
    }

    pub(super) fn float(&mut self, number: &Expr, dt: u64) -> f32 {
        if let Value::F32(number) = self.evaluate(number, dt) { number } else { 0.0 }
    }

    pub(super) fn duration(&mut self, duration: &Expr, dt: u64) -> u64 {
        if let Value::Duration(nanos) = self.evaluate(duration, dt) { nanos } else { 0 }
    }

    /// When a timer that starts now ends.
    pub(super) fn deadline(&mut self, duration: &Expr, dt: u64) -> u64 {
        let duration = self.duration(duration, dt);
        self.now.saturating_add(duration)
    }
}
