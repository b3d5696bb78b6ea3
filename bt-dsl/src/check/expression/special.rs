//! What may stand only in certain places: bindings, ranges, draws, counts and assigned fields.

use super::call::component_count;
use crate::check::arguments::{Need, Site};
use crate::check::item::DefinitionKind;
use crate::check::report::quoted;
use crate::check::scope::{Scope, Variable};
use crate::check::types::{is_number, is_ordered, is_vector};
use crate::diagnostic::Code;
use crate::program::{Condition, Expr, ExprKind, Op, Place, Type};
use crate::syntax::ast::{self, BinaryOperator, ExprKind as Written};

impl<'s> Scope<'_, 's> {
    /// Leaves the name of a `let Some(…)` in scope.
    pub fn condition(&mut self, written: &'s ast::Expr) -> Condition {
        let Written::LetSome { name, value: option } = &written.kind else {
            return Condition { value: self.expect(written, &Type::Bool), binding: None };
        };
        let (value, ty) = self.option(option);
        if name.text == "_" {
            return Condition {
                value: Expr::operation(Op::IsSome, vec![value], Type::Bool),
                binding: None,
            };
        }
        Condition { value, binding: Some(self.bind_local(name, ty)) }
    }

    /// The right side of a `let Some(…)`, and the type inside it.
    pub(super) fn option(&mut self, written: &'s ast::Expr) -> (Expr, Type) {
        let value = self.expression(written, None);
        match value.ty.clone() {
            Type::Option(inner) => return (value, *inner),
            Type::Unknown => {}
            other => {
                let message =
                    format!("expected an `Option`, found {}", self.checker.type_name(&other));
                let help = "Capture a value that is always there with a plain `let`.";
                self.report().add(Code::TypeMismatch, written.span, message, help);
            }
        }
        (Expr::unknown(), Type::Unknown)
    }

    /// A duration, or a range of them.
    pub fn timer(&mut self, written: &'s ast::Expr) -> Expr {
        let Written::Range { start, end } = &written.kind else {
            return self.expect(written, &Type::Duration);
        };
        let start = self.expect(start, &Type::Duration);
        let end = self.expect(end, &start.ty);
        Expr::operation(Op::Random, vec![start, end], Type::Duration)
    }

    /// A `u32`. An `i32` is cast, so a negative one is 0.
    pub fn count(&mut self, written: &'s ast::Expr) -> Expr {
        let hint = if let Written::Number { .. } = written.kind { Type::U32 } else { Type::I32 };
        match self.expression(written, Some(&hint)) {
            count if count.ty == Type::I32 => count.cast_to(Type::U32),
            count => self.conform(count, &Type::U32, written.span),
        }
    }

    /// An `f32`, cast from any number.
    pub fn rank(&mut self, written: &'s ast::Expr) -> Expr {
        match self.expression(written, Some(&Type::F32)) {
            rank if is_number(&rank.ty) => rank.cast_to(Type::F32),
            rank => self.conform(rank, &Type::F32, written.span),
        }
    }

    /// The right side of a `let` or an assignment, which alone may be `random(a..b)`.
    pub fn right_side(&mut self, written: &'s ast::Expr, hint: Option<&Type>) -> Expr {
        self.draw(written, hint).unwrap_or_else(|| self.expression(written, hint))
    }

    fn draw(&mut self, written: &'s ast::Expr, hint: Option<&Type>) -> Option<Expr> {
        let Written::Call { owner: None, name, arguments } = &written.kind else { return None };
        if name.text != "random" || self.callee(name, DefinitionKind::Function).is_some() {
            return None;
        }
        let usage = "Write it as in `random(0..10)` or `random(1s..3s)`.";
        let reported = self.report().diagnostics.len();
        let given = self.assign_arguments(
            Site::new(name, Some(arguments)),
            &[("range", Need::Required)],
            |_| usage.into(),
        );
        let mut ty = Type::Bool;
        if let Some(ast::Expr { kind: Written::Range { start, end }, .. }) = given[0] {
            let bounds = self.alike(&[start, end], hint);
            ty = bounds[0].ty.clone();
            if is_ordered(&ty) {
                return Some(Expr::operation(Op::Random, bounds, ty));
            }
        }
        if self.report().diagnostics.len() == reported && ty != Type::Unknown {
            self.report().add(
                Code::TypeMismatch,
                arguments.span,
                "`random` takes a range of numbers or durations",
                usage,
            );
        }
        Some(Expr::unknown())
    }

    /// A whole field, to change or to lend.
    pub fn place(&mut self, written: &ast::Expr) -> Option<(Place, Type)> {
        let (message, help) = match &written.kind {
            Written::Error => return None,
            Written::Name(name) => match self.variable(name) {
                Some(Variable::Place(place, ty)) => {
                    return self.is_changeable(place, name).then_some((place, ty));
                }
                Some(Variable::Reported | Variable::Value(_, Type::Unknown)) => return None,
                Some(Variable::Value(..)) => (
                    format!("{} cannot be changed", quoted(name)),
                    "Make it a field of the `blackboard`, or a `&mut` parameter.",
                ),
                None if !["now", "dt"].contains(&name.text.as_str()) => {
                    self.unresolved(
                        name,
                        ("a", "field"),
                        &[],
                        "Declare it in the `blackboard`, or capture a new value with `let`.",
                    );
                    return None;
                }
                _ => (
                    format!("{} cannot be changed", quoted(name)),
                    "Keep a value that changes in the `blackboard`.",
                ),
            },
            _ => (
                "only a whole field can stand here".into(),
                "Name a field of the `blackboard`, a shared field or a `&mut` parameter.",
            ),
        };
        self.report().add(Code::NotAssignable, written.span, message, help);
        None
    }

    /// The place that an assignment changes, and its whole new value.
    pub fn assignment(
        &mut self,
        target: &'s ast::Expr,
        operator: Option<BinaryOperator>,
        written: &'s ast::Expr,
    ) -> Option<(Place, Expr)> {
        let (field, component) = match &target.kind {
            Written::Field { receiver, name } => (&**receiver, Some(name)),
            _ => (target, None),
        };
        let Some((place, ty)) =
            self.place(field).filter(|(_, ty)| self.is_copyable(ty, field.span))
        else {
            self.right_side(written, Some(&Type::Unknown));
            return None;
        };
        let whole = Expr { kind: ExprKind::Read(place), ty: ty.clone() };
        let part = |index| Expr::operation(Op::Component(index), vec![whole.clone()], Type::F32);
        let changed = match component {
            Some(name) => Some(self.component_index(&ty, name)?),
            None => None,
        };
        let old = changed.map_or(whole.clone(), part);
        let wanted = old.ty.clone();
        let new = match operator {
            None => self.right_side(written, Some(&wanted)),
            Some(operator) => {
                let hint = if is_vector(&wanted) { &Type::F32 } else { &wanted };
                let operand = self.draw(written, Some(hint));
                let operand = operand.unwrap_or_else(|| self.partner(written, operator, &wanted));
                self.arithmetic(
                    operator,
                    target.span.to(written.span),
                    [(old, target.span), (operand, written.span)],
                )
            }
        };
        let new = self.conform(new, &wanted, written.span);
        let Some(changed) = changed else { return Some((place, new)) };
        let mut components: Vec<_> = (0..component_count(&ty)).map(part).collect();
        components[changed] = new;
        Some((place, Expr::operation(Op::Vector, components, ty)))
    }

    pub(super) fn misplaced(&mut self, written: &'s ast::Expr) {
        let (what, help) = match &written.kind {
            Written::Range { .. } => {
                ("a range", "A range is the duration of a timer, or the argument of `random`.")
            }
            Written::Reference(_) => (
                "`&mut`",
                "Only a parameter that is declared `&mut` takes it, so pass the value itself.",
            ),
            Written::LetSome { name, .. } => {
                self.bind(name, Variable::Reported);
                (
                    "`let Some(…)`",
                    "It must be the whole condition of `@when` or of an `if`; elsewhere use `.is_some()` or `.unwrap_or(…)`.",
                )
            }
            _ => ("`rust { … }`", "Make it the whole value of a `const`, and use that."),
        };
        self.report().add(
            Code::MisplacedExpression,
            written.span,
            format!("{what} cannot stand here"),
            help,
        );
    }
}
