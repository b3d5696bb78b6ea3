//! Calls of the agent's effects, actions and hooks.

use super::code::Flow;
use super::layout::Purpose;
use super::machine::Machine;
use crate::program::{Argument, ExprKind, MemberId, NodeId, Place, Target};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

/// A call, and the statements that must stand around it.
#[derive(Default)]
pub struct Call {
    before: TokenStream,
    call: TokenStream,
    after: TokenStream,
}

impl Call {
    pub fn map(self, convert: impl FnOnce(TokenStream) -> TokenStream) -> Call {
        Call { call: convert(self.call), ..self }
    }

    /// `take` makes a statement of the call.
    pub fn into_taken(self, take: impl FnOnce(TokenStream) -> TokenStream) -> TokenStream {
        let (before, taken, after) = (self.before, take(self.call), self.after);
        quote!(#before #taken #after)
    }

    pub fn into_statements(self) -> TokenStream {
        let Call { before, call, after } = self;
        quote!(#before #call; #after)
    }

    pub fn into_variable(self, name: TokenStream) -> TokenStream {
        let Call { before, call, after } = self;
        quote!(#before let #name = #call; #after)
    }

    /// For a call that gives any `Status`.
    pub fn into_status(self) -> Flow {
        if self.after.is_empty() {
            Flow::status(self.call).after(self.before)
        } else {
            Flow::in_status(self.into_variable(quote!(status)))
        }
    }

    /// For a call whose answer converts to success or failure.
    pub fn into_result(self, convert: impl FnOnce(TokenStream) -> TokenStream) -> Flow {
        Flow::result(convert(self.call)).after(self.before).and(|_| self.after)
    }
}

impl Machine<'_> {
    pub fn method(&self, member: MemberId) -> Ident {
        self.names.ident(&self.plan.program[member].item.name)
    }

    pub fn call_agent(&self, id: NodeId, method: Ident, arguments: &[Argument]) -> Call {
        let mut call = self.call_keeping_answers(id, method, arguments);
        call.after.extend(self.forget_answers());
        call
    }

    /// The call of a hook, which another with the same arguments follows at once.
    pub fn call_hook(&self, id: NodeId, method: Ident, arguments: &[Argument]) -> Call {
        match self.plan.computes(id, |kind| matches!(kind, ExprKind::Query(..))) {
            true => self.call_agent(id, method, arguments),
            false => self.call_keeping_answers(id, method, arguments),
        }
    }

    fn call_keeping_answers(&self, id: NodeId, method: Ident, arguments: &[Argument]) -> Call {
        let memory = self.cell(id, Purpose::Memory).map(|slot| quote!(, rt::memory(&mut #slot)));
        let lends =
            memory.is_some() || arguments.iter().any(|one| matches!(one, Argument::Reference(_)));
        let (mut call, mut passed) = (Call::default(), Vec::new());
        for (position, argument) in arguments.iter().enumerate() {
            let name = format_ident!("argument_{position}");
            passed.push(match argument {
                // The values come first, since they may read what is lent.
                Argument::Value(value) if lends => {
                    let value = self.argument(value);
                    call.before.extend(quote!(let #name = #value;));
                    quote!(#name)
                }
                Argument::Value(value) => self.argument(value),
                // Two slots of one array cannot be borrowed at once, so such a field is lent as a copy.
                Argument::Reference(target) if self.shares_its_array(id, target, arguments) => {
                    let place = self.target_mut(target);
                    call.before.extend(quote!(let mut #name = #place;));
                    call.after.extend(quote!(#place = #name;));
                    quote!(&mut #name)
                }
                Argument::Reference(target) => {
                    let place = self.target_mut(target);
                    quote!(&mut #place)
                }
            });
        }
        call.call = quote!(A::#method(agent #memory #(, #passed)*));
        call
    }

    /// Whether the call also borrows another slot of the array that holds this target.
    fn shares_its_array(&self, id: NodeId, target: &Target, arguments: &[Argument]) -> bool {
        let cell = |target: &Target| match target.place {
            Place::Field(field) => self.layout.field(field).filter(|cell| !cell.ty.is_owned()),
            Place::Local(_) | Place::Shared(_) => None,
        };
        let Some(own) = cell(target) else { return false };
        let lent = arguments.iter().filter_map(|argument| match argument {
            Argument::Reference(other) => cell(other),
            Argument::Value(_) => None,
        });
        let lent = lent.chain(self.layout.cell(id, Purpose::Memory));
        lent.filter(|other| other.slot.pool == own.slot.pool).count() > 1
    }
}
