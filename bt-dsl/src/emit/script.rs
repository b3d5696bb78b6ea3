//! The scripted agent that `test` blocks drive a compiled tree with.

use super::declarations::{Signature, abort_method, mut_method, start_method};
use super::names::Names;
use crate::program::{AgentId, Member, MemberId, MemberKind, Type};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

/// The struct `__btScript`, which is each of these agents, and the enum of the calls that it logs.
pub fn agent(names: &Names, agents: &[AgentId]) -> TokenStream {
    let program = names.program;
    let agents = program.agents_with_bases(agents);
    let members: Vec<_> = agents.iter().flat_map(|&agent| program[agent].members.clone()).collect();
    let (fields, first_values): (Vec<_>, Vec<_>) =
        members.iter().map(|&member| answer(names, member)).unzip();
    let calls = members.iter().filter(|&&id| is_logged(&program[id])).map(|&id| {
        let (variant, types) =
            (variant(id), program[id].parameters.iter().map(|parameter| names.ty(&parameter.ty)));
        quote!(#variant(#(#types),*))
    });
    let implementations = agents.iter().map(|&agent| {
        let name = names.path(&program[agent].item);
        let methods = program[agent].members.iter().map(|&member| methods(names, member));
        quote!(impl #name for __btScript { #(#methods)* })
    });
    quote! {
        enum __btCall { Abort_, #(#calls),* }

        struct __btScript {
            /// How a scenario writes each call of this step, without and with its arguments.
            log: __bt_std::vec::Vec<(&'static str, __bt_std::string::String, __btCall)>,
            starting: bool,
            #(#fields)*
        }

        impl __btScript {
            fn __bt_new() -> Self {
                Self { log: __bt_std::vec::Vec::new(), starting: false, #(#first_values)* }
            }
        }

        #(#implementations)*
    }
}

/// The field that holds what a member answers.
pub fn answer_field(member: MemberId) -> Ident {
    format_ident!("answer_{}", member.0)
}

/// The field that holds what a latent action's hook answers.
pub fn hook_field(member: MemberId) -> Ident {
    format_ident!("hook_{}", member.0)
}

pub fn variant(member: MemberId) -> Ident {
    format_ident!("Member{}", member.0)
}

fn is_logged(member: &Member) -> bool {
    matches!(member.kind, MemberKind::Effect { .. } | MemberKind::Action { .. })
}

/// A member's fields and their first values. A type without a zero has no answer until it is given.
fn answer(names: &Names, id: MemberId) -> (TokenStream, TokenStream) {
    let (field, hook) = (answer_field(id), hook_field(id));
    let optional = |ty: &Type, first: Option<TokenStream>| {
        let (ty, first) = (names.ty(ty), first.map_or(quote!(None), |first| quote!(Some(#first))));
        (quote!(#field: Option<#ty>,), quote!(#field: #first,))
    };
    match &names.program[id].kind {
        MemberKind::Query(ty) | MemberKind::Shared(ty) => {
            optional(ty, ty.zero().map(|zero| names.literal(&zero, ty)))
        }
        MemberKind::Effect { .. } => optional(&Type::Bool, Some(quote!(true))),
        MemberKind::Action { .. } => (
            quote!(#field: Status, #hook: Abort,),
            quote!(#field: Status::Running, #hook: Abort::Done,),
        ),
    }
}

fn methods(names: &Names, id: MemberId) -> TokenStream {
    let member = &names.program[id];
    let (text, field, hook) = (&member.item.name, answer_field(id), hook_field(id));
    let (name, Signature { memory, parameters, names: passed }) =
        (names.ident(text), Signature::of(names, member));
    let missing =
        format!("`{text}` is read before any `given {text} = …`, and its type has no zero");
    let log = |written: TokenStream| {
        let values = member.parameters.iter().zip(&passed);
        let values: Vec<_> = values
            .map(
                |(parameter, name)| {
                    if parameter.by_reference { quote!(*#name) } else { quote!(#name) }
                },
            )
            .collect();
        let placeholders = vec!["{:?}"; values.len()].join(", ");
        let (template, variant) = (
            if values.is_empty() { placeholders } else { format!("({placeholders})") },
            variant(id),
        );
        quote!(self.log.push((#written, __bt_std::format!(#template #(, #values)*), __btCall::#variant(#(#values),*)));)
    };
    match &member.kind {
        MemberKind::Query(ty) => {
            let ty = names.ty(ty);
            quote!(fn #name(&self #parameters) -> #ty { self.#field.expect(#missing) })
        }
        MemberKind::Shared(ty) => {
            let (ty, name_mut) = (names.ty(ty), mut_method(names, member));
            quote! {
                fn #name(&self) -> &#ty { self.#field.as_ref().expect(#missing) }
                fn #name_mut(&mut self) -> &mut #ty { self.#field.as_mut().expect(#missing) }
            }
        }
        MemberKind::Effect { fallible } => {
            let (log, result) = (log(quote!(#text)), fallible.then(|| quote!(-> bool)));
            let answer = fallible.then(|| quote!(self.#field == Some(true)));
            quote!(fn #name(&mut self #parameters) #result { #log #answer })
        }
        MemberKind::Action { latent, .. } => {
            let (start, abort) = (start_method(names, member), abort_method(names, member));
            let (started, aborted) = (format!("start {text}"), format!("abort {text}"));
            let log =
                log(quote!(if ::core::mem::take(&mut self.starting) { #started } else { #text }));
            let (result, answer) = latent.then(|| (quote!(-> Abort), quote!(self.#hook))).unzip();
            quote! {
                fn #start(&mut self #memory #parameters) { self.starting = true; }
                fn #name(&mut self #memory #parameters) -> Status { #log self.#field }
                fn #abort(&mut self #memory) #result {
                    self.log.push((#aborted, __bt_std::string::String::new(), __btCall::Abort_));
                    #answer
                }
            }
        }
    }
}
