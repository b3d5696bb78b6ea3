//! Conditions, and their bindings.

use super::code::{Flow, Test, Time};
use super::machine::Machine;
use crate::program::{Condition, Expr, ExprKind, LocalId, Op, Type, Value};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

/// A test that may bind a local.
pub enum Binder {
    Test(Test),
    /// An `Option`, around the value as the tree computes with it.
    Some(LocalId, TokenStream),
}

impl Machine<'_> {
    /// A `bool` expression.
    pub fn test(&self, expr: &Expr) -> Test {
        use Op::{And, Eq, Ge, Gt, Le, Lt, Ne, Not, Or};
        let watched = |test| self.watched_test(expr, test);
        match &expr.kind {
            ExprKind::Value(Value::Bool(holds)) => Test::Known(*holds),
            ExprKind::Op(Not, operands) => watched(!self.test(&operands[0])),
            ExprKind::Op(And, all) => watched(Test::all(all.iter().map(|one| self.test(one)))),
            ExprKind::Op(Or, all) => watched(Test::any(all.iter().map(|one| self.test(one)))),
            ExprKind::Op(op @ (Eq | Ne | Lt | Le | Gt | Ge), operands) => {
                if let [
                    Expr { kind: ExprKind::Value(left), .. },
                    Expr { kind: ExprKind::Value(right), .. },
                ] = &operands[..]
                    && matches!(
                        operands[0].ty,
                        Type::I32 | Type::U32 | Type::F32 | Type::F64 | Type::Duration
                    )
                    && let Value::Bool(holds) =
                        op.apply(&[left.clone(), right.clone()], &Type::Bool)
                {
                    return Test::Known(holds);
                }
                let binds = if self.spot(expr).is_some() { Test::flag } else { Test::comparison };
                binds(self.value(expr))
            }
            _ => Test::flag(self.operand(expr)),
        }
    }

    pub fn binder(&self, condition: &Condition) -> Binder {
        let Some(local) = condition.binding else {
            return Binder::Test(self.test(&condition.value));
        };
        self.binder_of(Some(local), self.operand(&condition.value))
    }

    /// The test of an `Option` as the game sees it, which binds only what is stored or read.
    pub fn binder_of(&self, binding: Option<LocalId>, option: TokenStream) -> Binder {
        match binding.filter(|&local| self.is_needed(local)) {
            Some(local) if self.plan.tree[local].ty == Type::Duration => {
                Binder::Some(local, quote!(#option.map(rt::nanos)))
            }
            Some(local) => Binder::Some(local, option),
            None => Binder::Test(Test::flag(quote!(#option.is_some()))),
        }
    }

    /// Whether a binding is stored or read.
    pub fn is_needed(&self, local: LocalId) -> bool {
        self.layout.local(local).is_some() || self.plan.last_reader(local).is_some()
    }

    /// Code that has a new binding in its variable. It is given the statement that stores that.
    pub fn with_binding(
        &mut self,
        binding: Option<LocalId>,
        write: impl FnOnce(&mut Self, TokenStream) -> Flow,
    ) -> Flow {
        let Some(local) = binding else { return write(self, TokenStream::new()) };
        let (name, outer) = (self.variable(local), self.here.variables.len());
        let store = self.layout.local(local).map(|cell| self.write(cell, quote!(#name)));
        if store.is_none() {
            self.here.variables.push(local);
        }
        let flow = write(self, store.unwrap_or_default()).after(self.forget_answers_with(local));
        self.here.variables.truncate(outer);
        flow
    }

    /// `if BINDER { then } else { otherwise }`, where `then` starts by storing the binding.
    pub fn if_bound(
        &mut self,
        binder: Binder,
        then: impl FnOnce(&mut Self) -> Flow,
        otherwise: impl FnOnce(&mut Self) -> Flow,
    ) -> Flow {
        self.if_bindable(binder, |this, store| then(this).after(store), otherwise)
    }

    /// The same, but `then` is given the statement that stores the binding, and places it.
    pub fn if_bindable(
        &mut self,
        binder: Binder,
        then: impl FnOnce(&mut Self, TokenStream) -> Flow,
        otherwise: impl FnOnce(&mut Self) -> Flow,
    ) -> Flow {
        let (local, option) = match binder {
            Binder::Test(test) => return self.branch(test, |this| then(this, quote!()), otherwise),
            Binder::Some(local, option) => (local, option),
        };
        let (name, then) = (self.variable(local), self.with_binding(Some(local), then));
        let head = quote!(let Some(#name) = #option);
        Flow::fork(&head, |leave| quote!(#head else { #leave };), then, otherwise(self))
    }

    /// `if BINDER { then } else { otherwise }`, of statements or of values. It stores nothing.
    pub fn peek(
        &mut self,
        binder: Binder,
        then: impl FnOnce(&mut Self) -> TokenStream,
        otherwise: TokenStream,
    ) -> TokenStream {
        let (local, option) = match binder {
            Binder::Test(Test::Known(false)) => return otherwise,
            Binder::Test(test) => return test.then_else(then(self), otherwise),
            Binder::Some(local, option) => (local, option),
        };
        self.here.peeked.push(local);
        let (name, then) = (self.variable(local), then(self));
        self.here.peeked.pop();
        let pattern =
            if self.names.is_unused(&name.to_string(), &then) { quote!(_) } else { quote!(#name) };
        let (forget, otherwise) = (
            self.forget_answers_with(local),
            Some(otherwise).filter(|code| !code.is_empty()).into_iter(),
        );
        quote!(if let Some(#pattern) = #option { #forget #then } #(else { #otherwise })*)
    }

    /// The same for times.
    pub fn peek_time(
        &mut self,
        binder: Binder,
        then: impl FnOnce(&mut Self) -> Time,
        otherwise: Time,
    ) -> Time {
        match binder {
            Binder::Test(Test::Known(false)) => otherwise,
            Binder::Test(test) => Time::choose(&test, then(self), otherwise),
            Binder::Some(..) => Time::Nanos(self.peek(
                binder,
                |this| then(this).into_token_stream(),
                otherwise.into_token_stream(),
            )),
        }
    }

    /// Gives a `let` its value, in its slot or else in a variable that is then in scope.
    pub fn bind(&mut self, local: LocalId, value: TokenStream) -> TokenStream {
        let mut steps = match self.layout.local(local) {
            Some(cell) => self.write(cell, value),
            None if self.plan.last_reader(local).is_none() => quote!(let _ = #value;),
            None => {
                self.here.variables.push(local);
                let name = self.variable(local);
                quote!(let #name = #value;)
            }
        };
        steps.extend(self.forget_answers_with(local));
        steps
    }
}
