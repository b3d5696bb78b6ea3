//! Leaves.

use crate::emit::declarations::start_method;
use crate::emit::machine::Machine;
use crate::lower::Purpose;
use crate::program::{Argument, Expr, MemberId, MemberKind, NodeId, NodeKind, Place};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

impl Machine<'_> {
    /// A leaf that ends in the tick in which it starts.
    pub(super) fn instant_leaf(&mut self, id: NodeId) -> TokenStream {
        if let Some(statement) = self.sure_leaf(id) {
            return quote!(#statement Status::Success);
        }
        match self.plan.kind(id) {
            NodeKind::Effect(member, arguments) => {
                let call = self.call_member(id, *member, arguments);
                success_if(quote!({ #call }), quote!(Failure))
            }
            NodeKind::Check(condition) => success_if(self.value(condition), quote!(Failure)),
            _ => quote!(Status::Failure),
        }
    }

    /// What a leaf does, if it cannot but succeed.
    pub(super) fn sure_leaf(&mut self, id: NodeId) -> Option<TokenStream> {
        Some(match self.plan.kind(id) {
            NodeKind::Effect(member, arguments)
                if self.plan.program[*member].kind == (MemberKind::Effect { fallible: false }) =>
            {
                let call = self.call_member(id, *member, arguments);
                quote!(#call;)
            }
            NodeKind::Assign(place, value) => self.assign(*place, value),
            NodeKind::Update(place, method, arguments) => self.update(*place, method, arguments),
            NodeKind::Let(local, value) => {
                let (name, value) = (self.variable(*local), self.value(value));
                self.store(*local, value.clone()).unwrap_or_else(|| {
                    self.variables.push(*local);
                    quote!(let #name = #value;)
                })
            }
            NodeKind::Success => quote!(),
            _ => return None,
        })
    }

    /// Statements that tick a leaf that can be running, and leave its result in `status`.
    pub(super) fn pausing_leaf(&self, id: NodeId) -> TokenStream {
        let (start, poll) = (self.start_leaf(id), self.poll_leaf(id));
        let (cursor, point) = (self.cursor(id), self.own_point(id));
        let status = if self.after_jump {
            quote!(let status = if #cursor == 0 { #start #poll } else { resumed };)
        } else {
            let start = self.on_entry(id, start);
            quote!(#start let status = { #poll };)
        };
        quote!(#status #cursor = if let Status::Running = status { #point } else { 0 };)
    }

    fn start_leaf(&self, id: NodeId) -> TokenStream {
        match self.plan.kind(id) {
            NodeKind::Action(member, arguments) => {
                let hook = start_method(self.names, &self.plan.program[*member]);
                let call = self.call_agent(id, hook, arguments);
                quote!(#call;)
            }
            NodeKind::Wait(duration) => {
                let (slot, deadline) = (self.cell(id, Purpose::Deadline), self.deadline(duration));
                quote!(#slot = #deadline;)
            }
            NodeKind::WaitTicks(count) => {
                let (remaining, count) = (self.cell(id, Purpose::Remaining), self.value(count));
                quote!(#remaining = #count;)
            }
            _ => quote!(),
        }
    }

    /// One tick of a leaf that has started.
    pub(super) fn poll_leaf(&self, id: NodeId) -> TokenStream {
        match self.plan.kind(id) {
            NodeKind::Action(member, arguments) => self.call_member(id, *member, arguments),
            NodeKind::Wait(_) => {
                let deadline = self.cell(id, Purpose::Deadline);
                success_if(quote!(tree.now >= #deadline), quote!(Running))
            }
            NodeKind::WaitTicks(_) => {
                let remaining = self.cell(id, Purpose::Remaining);
                quote!(if #remaining == 0 { Status::Success } else { #remaining -= 1; Status::Running })
            }
            NodeKind::WaitUntil(condition) => success_if(self.value(condition), quote!(Running)),
            _ => quote!(Status::Running),
        }
    }

    fn call_member(&self, id: NodeId, member: MemberId, arguments: &[Argument]) -> TokenStream {
        self.call_agent(id, self.names.ident(&self.plan.program[member].item.name), arguments)
    }

    /// Statements that end in a call of an effect, an action or a hook.
    pub fn call_agent(&self, id: NodeId, method: Ident, arguments: &[Argument]) -> TokenStream {
        let memory = self.cell(id, Purpose::Memory).map(|slot| quote!(, rt::memory(&mut #slot)));
        let is_lent = |argument: &&Argument| matches!(argument, Argument::Reference(_));
        if memory.is_none() && !arguments.iter().any(|argument| is_lent(&argument)) {
            let values = self.plan.kind(id).expressions().into_iter().take(arguments.len());
            let values = values.map(|value| self.public_value(value));
            return quote!(A::#method(agent #(, #values)*));
        }
        // The values come first, since they may read what is lent.
        let (mut before, mut after) = (TokenStream::new(), TokenStream::new());
        let mut passed = Vec::new();
        for (position, argument) in arguments.iter().enumerate() {
            let name = format_ident!("argument_{position}");
            match argument {
                Argument::Value(value) => {
                    let value = self.public_value(value);
                    before.extend(quote!(let #name = #value;));
                    passed.push(quote!(#name));
                }
                // Two slots of one pool cannot be borrowed at once, so a private field is lent as
                // a copy.
                Argument::Reference(place @ Place::Field(field))
                    if !self.plan.tree[*field].public =>
                {
                    let place = self.place(*place);
                    before.extend(quote!(let mut #name = #place;));
                    passed.push(quote!(&mut #name));
                    after.extend(quote!(#place = #name;));
                }
                Argument::Reference(place) => {
                    let place = self.place_mut(*place);
                    passed.push(quote!(&mut #place));
                }
            }
        }
        let call = quote!(A::#method(agent #memory #(, #passed)*));
        if after.is_empty() {
            quote!(#before #call)
        } else {
            quote!(#before let answer = #call; #after answer)
        }
    }

    fn update(&self, place: Place, method: &str, arguments: &[Expr]) -> TokenStream {
        let names: Vec<_> =
            (0..arguments.len()).map(|position| format_ident!("argument_{position}")).collect();
        let values = arguments.iter().map(|argument| self.public_value(argument));
        let (place, method) = (self.place_mut(place), self.names.ident(method));
        quote! {
            #(let #names = #values;)*
            let _ = (#place).#method(#(#names),*);
        }
    }
}

fn success_if(condition: TokenStream, otherwise: TokenStream) -> TokenStream {
    quote!(if #condition { Status::Success } else { Status::#otherwise })
}
