//! What generated code does for a debugger. In a plain tick each call here gives back its argument,
//! and compiles to nothing.

mod setter;

pub use setter::setter;

use super::code::Test;
use super::machine::Machine;
use super::types::number;
use crate::program::{Expr, MemberId, NodeId, Place, Type};
use crate::watch::{self, Spot};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

impl Machine<'_> {
    pub fn spot(&self, expr: &Expr) -> Option<Spot> {
        self.spots.of(expr).filter(|_| self.here.has_trace)
    }

    /// The code of an expression as the game sees it, which reports its value if that is watched.
    pub fn watched(&self, expr: &Expr, code: TokenStream) -> TokenStream {
        match self.spot(expr) {
            Some(spot) => self.reported(spot, &expr.ty, code),
            None => code,
        }
    }

    /// The same as the tree computes with it.
    pub fn watched_inner(&self, expr: &Expr, code: TokenStream) -> TokenStream {
        match self.spot(expr) {
            Some(spot) if expr.ty == Type::Duration => unwrapped(spot, quote!(rt::Nanos(#code))),
            _ => self.watched(expr, code),
        }
    }

    pub fn watched_test(&self, expr: &Expr, test: Test) -> Test {
        match (self.spot(expr), test) {
            (Some(spot), test @ Test::Code(..)) => Test::flag(report(spot, test)),
            (_, test) => test,
        }
    }

    /// The same for what the call of `member` at `id` has given.
    pub fn watched_result(&self, id: NodeId, member: MemberId, code: TokenStream) -> TokenStream {
        let program = self.plan.program;
        match program[member].result.as_ref().filter(|_| watch::has_result(program, member)) {
            Some(ty) => self.reported(Spot::Whole(id, 0), ty, code),
            None => code,
        }
    }

    /// Whether the cooldown `id` is over, which is at `ready`.
    pub fn is_ready(&self, id: NodeId, ready: impl ToTokens) -> Test {
        if !self.here.has_trace {
            return !self.is_before(ready);
        }
        let (node, now) = (number(id.0), self.timer_time());
        Test::flag(quote!(trace.is_ready(#node, #now, #ready)))
    }

    /// The body of a traced method, around the call that does its work.
    pub fn with_shared_fields(&self, call: &TokenStream) -> TokenStream {
        let fields = self.plan.tree.shared_fields();
        if fields.is_empty() {
            return call.clone();
        }
        let reports = fields.into_iter().map(|member| {
            let (name, getter) = (&self.plan.program[member].item.name, self.method(member));
            let ty = self.type_of(Place::Shared(member));
            let mut value = quote!(A::#getter(agent));
            if self.may_lack_debug(ty) {
                let ty = self.names.ty(ty);
                value = quote!(&rt::opaque::<&#ty>().wrap(#value));
            }
            quote!(trace.shared(#name, #value, is_after);)
        });
        quote! {
            let report = |agent: &A, is_after| if trace.is_inspected() { #(#reports)* };
            report(agent, false);
            let result = #call;
            report(agent, true);
            result
        }
    }

    fn reported(&self, spot: Spot, ty: &Type, code: TokenStream) -> TokenStream {
        if !self.may_lack_debug(ty) {
            return report(spot, code);
        }
        let ty = self.names.ty(ty);
        unwrapped(spot, quote!(rt::opaque::<#ty>().wrap(#code)))
    }

    fn may_lack_debug(&self, ty: &Type) -> bool {
        match ty {
            Type::Opaque(_) | Type::Owned(_) => true,
            Type::Struct(id) => self.plan.program[*id].rust.is_some(),
            Type::Enum(id) => self.plan.program[*id].rust.is_some(),
            Type::Option(inner) | Type::List(inner, _) | Type::Feedback(inner, _) => {
                self.may_lack_debug(inner)
            }
            Type::Tuple(parts) => parts.iter().any(|part| self.may_lack_debug(part)),
            _ => false,
        }
    }
}

fn report(spot: Spot, value: impl ToTokens) -> TokenStream {
    match spot {
        Spot::Operand(position) => {
            let position = number(position);
            quote!(trace.operand(#position, #value))
        }
        Spot::Whole(node, watch) => {
            let (node, watch) = (number(node.0), number(watch));
            quote!(trace.value(#node, #watch, #value))
        }
    }
}

fn unwrapped(spot: Spot, wrapped: TokenStream) -> TokenStream {
    let report = report(spot, wrapped);
    quote!(#report.0)
}
