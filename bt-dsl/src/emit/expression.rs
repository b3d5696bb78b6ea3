//! Expressions and places.
//!
//! Inside a tree a duration is a `u64` of nanoseconds. It is a `Duration` only where the game sees
//! it: in arguments, in answers, in public fields, and in an `Option`.

use super::declarations::mut_method;
use super::layout::SlotType;
use super::machine::Machine;
use crate::program::{Expr, ExprKind, LocalId, Op, Place, Type, Value};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

/// An expression, in whichever form it comes without conversion.
enum Form {
    Inner(TokenStream),
    Public(TokenStream),
}

impl Machine<'_> {
    /// The value as the tree computes with it.
    pub fn value(&self, expr: &Expr) -> TokenStream {
        match self.form(expr) {
            Form::Inner(value) => value,
            Form::Public(value) => to_inner(value, &expr.ty),
        }
    }

    /// The value as the game sees it.
    pub fn public_value(&self, expr: &Expr) -> TokenStream {
        match (&expr.kind, self.form(expr)) {
            (ExprKind::Value(value), _) => self.watched(expr, self.names.literal(value, &expr.ty)),
            (_, Form::Inner(value)) => to_public(value, &expr.ty),
            (_, Form::Public(value)) => value,
        }
    }

    /// The same for a parameter, which borrows an owned value.
    pub fn argument(&self, expr: &Expr) -> TokenStream {
        let value = self.public_value(expr);
        if expr.ty.is_owned() { quote!(&#value) } else { value }
    }

    fn form(&self, expr: &Expr) -> Form {
        match (self.unwatched_form(expr), &expr.kind) {
            (test, ExprKind::Op(Op::Not | Op::And | Op::Or, _)) => test,
            (Form::Inner(value), _) => Form::Inner(self.watched_inner(expr, value)),
            (Form::Public(value), _) => Form::Public(self.watched(expr, value)),
        }
    }

    fn unwatched_form(&self, expr: &Expr) -> Form {
        let arguments =
            |list: &[Expr]| list.iter().map(|one| self.argument(one)).collect::<Vec<_>>();
        match &expr.kind {
            ExprKind::Value(Value::Duration(nanos)) => Form::Inner(quote!(#nanos)),
            ExprKind::Value(value) => Form::Public(self.names.literal(value, &expr.ty)),
            ExprKind::Constant(id) => Form::Public(self.names.constant(*id)),
            ExprKind::Read(place) if self.holds_nanos(*place) => Form::Inner(self.place(*place)),
            ExprKind::Read(place) => Form::Public(self.place(*place)),
            ExprKind::Local(local) => Form::Inner(self.local(*local)),
            ExprKind::Variable(id) => Form::Public(self.names.variable(*id).into_token_stream()),
            ExprKind::Match(subject, arms) => Form::Inner(self.matching(subject, arms)),
            ExprKind::Now => Form::Inner(self.now.clone()),
            ExprKind::Dt => Form::Inner(self.here.dt.to_token_stream()),
            ExprKind::Query(member, list) => {
                let (query, arguments) = (self.method(*member), arguments(list));
                let query =
                    self.kept_answer(expr).map_or(quote!(A::#query), |kept| quote!(asked.#kept));
                Form::Public(quote!(#query(agent #(, #arguments)*)))
            }
            ExprKind::Inspect(place, method, list) => {
                let (target, method, arguments) =
                    (self.place(*place), self.names.ident(method), arguments(list));
                let target = if let Place::Shared(_) = place { quote!((#target)) } else { target };
                Form::Public(quote!(#target.#method(#(#arguments),*)))
            }
            ExprKind::Op(Op::Not | Op::And | Op::Or, _) => {
                Form::Inner(self.test(expr).into_token_stream())
            }
            ExprKind::Op(op, operands) => Form::Inner(self.operator(*op, operands, &expr.ty)),
        }
    }

    /// A place, to read.
    pub fn place(&self, place: Place) -> TokenStream {
        match place {
            Place::Field(field) => match self.layout.field(field) {
                Some(cell) => self.slot(cell),
                None => {
                    let name = self.names.ident(&self.plan.tree[field].name);
                    quote!(tree.blackboard.#name)
                }
            },
            Place::Local(local) => self.local(local),
            Place::Shared(member) => {
                let getter = self.names.ident(&self.plan.program[member].item.name);
                quote!(*A::#getter(agent))
            }
        }
    }

    /// A place, to write.
    pub fn place_mut(&self, place: Place) -> TokenStream {
        if let Place::Local(local) = place
            && let Some(cell) = self.layout.local(local).filter(|cell| cell.is_optional())
        {
            let slot = self.slot(cell);
            return quote!(*rt::held(#slot.as_mut()));
        }
        let Place::Shared(member) = place else { return self.place(place) };
        let getter = mut_method(self.names, &self.plan.program[member]);
        quote!(*A::#getter(agent))
    }

    /// The statement `place = value;`. Rust evaluates the right side first.
    pub fn assign(&self, place: Place, value: &Expr) -> TokenStream {
        let value =
            if self.holds_nanos(place) { self.value(value) } else { self.public_value(value) };
        let place = self.place_mut(place);
        quote!(#place = #value;)
    }

    pub fn holds_nanos(&self, place: Place) -> bool {
        let Place::Field(field) = place else { return false };
        self.layout.field(field).is_some_and(|cell| cell.ty == SlotType::Nanos)
    }

    /// A local's value: its variable where it has one, as while polling, or else its slot.
    pub fn local(&self, local: LocalId) -> TokenStream {
        match self.layout.local(local).filter(|_| !self.here.peeked.contains(&local)) {
            Some(cell) => self.read(cell),
            None => self.variable(local).into_token_stream(),
        }
    }

    /// The time at which a timer that starts now ends.
    pub fn deadline(&self, duration: &Expr) -> TokenStream {
        self.time_after(self.value(duration))
    }
}

pub fn to_inner(value: TokenStream, ty: &Type) -> TokenStream {
    if *ty == Type::Duration { quote!(rt::nanos(#value)) } else { value }
}

pub fn to_public(value: TokenStream, ty: &Type) -> TokenStream {
    if *ty == Type::Duration { quote!(Duration::from_nanos(#value)) } else { value }
}
