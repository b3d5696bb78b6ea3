//! Expressions, places and conditions.
//!
//! Inside a tree a duration is a `u64` of nanoseconds. It is a `Duration` only where the game sees
//! it: in arguments, in answers, in public fields, and in an `Option`.

use super::declarations::mut_method;
use super::machine::Machine;
use super::storage;
use crate::lower::SlotType;
use crate::program::{Condition, Expr, ExprKind, LocalId, Place, Type, Value};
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
            (ExprKind::Value(value), _) => self.names.literal(value, &expr.ty),
            (_, Form::Inner(value)) if expr.ty == Type::Duration => {
                quote!(Duration::from_nanos(#value))
            }
            (_, Form::Inner(value) | Form::Public(value)) => value,
        }
    }

    fn form(&self, expr: &Expr) -> Form {
        let arguments =
            |list: &[Expr]| list.iter().map(|one| self.public_value(one)).collect::<Vec<_>>();
        match &expr.kind {
            ExprKind::Value(Value::Duration(nanos)) => Form::Inner(quote!(#nanos)),
            ExprKind::Value(value) => Form::Public(self.names.literal(value, &expr.ty)),
            ExprKind::Constant(id) => Form::Public(self.names.constant(*id)),
            ExprKind::Read(place) if self.holds_nanos(*place) => Form::Inner(self.place(*place)),
            ExprKind::Read(place) => Form::Public(self.place(*place)),
            ExprKind::Local(local) => Form::Inner(self.local(*local)),
            ExprKind::Now => Form::Inner(self.now.clone()),
            ExprKind::Dt => Form::Inner(quote!(dt)),
            ExprKind::Query(member, list) => {
                let (query, arguments) =
                    (self.names.ident(&self.plan.program[*member].item.name), arguments(list));
                Form::Public(quote!(A::#query(agent #(, #arguments)*)))
            }
            ExprKind::Inspect(place, method, list) => {
                let (place, method, arguments) =
                    (self.place(*place), self.names.ident(method), arguments(list));
                Form::Public(quote!((#place).#method(#(#arguments),*)))
            }
            ExprKind::Op(op, operands) => Form::Inner(self.operator(*op, operands, &expr.ty)),
        }
    }

    /// A place, to read.
    pub fn place(&self, place: Place) -> TokenStream {
        match place {
            Place::Field(field) => match self.plan.field_slot(field) {
                Some(slot) => storage::slot(self.plan, slot),
                None => {
                    let name = self.names.ident(&self.plan.tree[field].name);
                    quote!(tree.blackboard.#name)
                }
            },
            Place::Shared(member) => {
                let getter = self.names.ident(&self.plan.program[member].item.name);
                quote!(*A::#getter(agent))
            }
        }
    }

    /// A place, to write.
    pub fn place_mut(&self, place: Place) -> TokenStream {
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

    fn holds_nanos(&self, place: Place) -> bool {
        let Place::Field(field) = place else { return false };
        self.plan
            .field_slot(field)
            .is_some_and(|slot| self.plan.pools[slot.pool].ty == SlotType::Nanos)
    }

    /// A local's value: its variable where it has one, as while polling, or else its slot.
    pub fn local(&self, local: LocalId) -> TokenStream {
        let slot = self.plan.local_slot(local).filter(|_| !self.variables.contains(&local));
        match (slot.map(|slot| storage::slot(self.plan, slot)), &self.plan.tree[local].ty) {
            (None, _) => self.variable(local).into_token_stream(),
            (Some(slot), Type::Opaque(_)) => quote!(rt::held(#slot)),
            (Some(slot), _) => slot,
        }
    }

    /// The statement that puts `value` in the local's slot, if it has one.
    pub fn store(&self, local: LocalId, value: TokenStream) -> Option<TokenStream> {
        let slot = storage::slot(self.plan, self.plan.local_slot(local)?);
        let is_opaque = matches!(self.plan.tree[local].ty, Type::Opaque(_));
        Some(if is_opaque { quote!(#slot = Some(#value);) } else { quote!(#slot = #value;) })
    }

    /// The binding of a condition, if that is kept in a variable and is read.
    pub fn variable_of(&self, condition: &Condition) -> Option<LocalId> {
        let is_read = |local: &LocalId| self.plan.reads(self.plan.binder(*local), *local);
        condition.binding.filter(|&local| self.plan.local_slot(local).is_none()).filter(is_read)
    }

    /// The `Option` of a condition with a binding, around the value as the tree computes with it.
    pub fn option(&self, condition: &Condition) -> TokenStream {
        let value = self.operand(&condition.value);
        let of_duration =
            matches!(&condition.value.ty, Type::Option(inner) if **inner == Type::Duration);
        if of_duration { quote!(#value.map(rt::nanos)) } else { value }
    }

    /// A `bool` for a condition that has no [`Self::variable_of`]. It fills the binding's slot.
    pub fn test(&self, condition: &Condition) -> TokenStream {
        let Some(local) = condition.binding else { return self.operand(&condition.value) };
        let option = self.option(condition);
        match self.store(local, quote!(bound)) {
            Some(store) => quote!((if let Some(bound) = #option { #store true } else { false })),
            None => quote!(#option.is_some()),
        }
    }

    /// `if CONDITION { THEN }`, with the binding in a variable. It changes nothing.
    pub fn if_holds(
        &mut self,
        condition: &Condition,
        then: impl FnOnce(&mut Self) -> TokenStream,
    ) -> TokenStream {
        let Some(local) = condition.binding else {
            let (value, then) = (self.value(&condition.value), then(self));
            return quote!(if #value { #then });
        };
        let (name, option) = (self.variable(local), self.option(condition));
        let then = self.with_variable(local, then);
        quote!(if let Some(#name) = #option { #then })
    }

    /// The time at which a timer that starts now ends.
    pub fn deadline(&self, duration: &Expr) -> TokenStream {
        let duration = self.value(duration);
        quote!(u64::saturating_add(tree.now, #duration))
    }
}

pub fn to_inner(value: TokenStream, ty: &Type) -> TokenStream {
    if *ty == Type::Duration { quote!(rt::nanos(#value)) } else { value }
}
