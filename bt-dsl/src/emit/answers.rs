//! Asks each query once. A tick keeps the answers that it may need again in a struct on its stack,
//! and forgets them whenever the agent or an argument may have changed.

use super::machine::Machine;
use super::names::snake_case;
use crate::lower::Repeated;
use crate::program::{Expr, ExprKind, LocalId, Place};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

impl Machine<'_> {
    /// The struct, if the tree repeats a query.
    pub fn answers_struct(&self) -> TokenStream {
        let (name, repeated) = (self.answers_type(), &self.plan.queries.repeated);
        if repeated.is_empty() {
            return TokenStream::new();
        }
        let fields: Vec<_> = (0..repeated.len()).map(|index| self.answer(index)).collect();
        let types = repeated.iter().map(|query| self.names.ty(&query.call.ty));
        let methods = repeated.iter().zip(&fields).map(|(query, field)| self.asker(query, field));
        quote! {
            struct #name { #(#fields: ::core::cell::Cell<Option<#types>>),* }

            impl #name {
                #[inline]
                fn new() -> Self { Self { #(#fields: ::core::cell::Cell::new(None)),* } }

                #[inline]
                fn forget(&self) { #(self.#fields.set(None);)* }

                #[inline]
                fn take(&self) -> Self {
                    Self { #(#fields: ::core::cell::Cell::new(self.#fields.take())),* }
                }

                #(#methods)*
            }
        }
    }

    fn asker(&self, query: &Repeated, field: &Ident) -> TokenStream {
        let ExprKind::Query(_, arguments) = &query.call.kind else { return TokenStream::new() };
        let names: Vec<_> = (0..arguments.len()).map(|at| format_ident!("argument_{at}")).collect();
        let types = arguments.iter().map(|argument| self.names.ty(&argument.ty));
        let (bounds, answer) =
            (self.names.bounds(&self.plan.tree.agents), self.names.ty(&query.call.ty));
        let method = self.names.ident(&self.plan.program[query.member].item.name);
        quote! {
            #[inline]
            fn #field<A: #bounds>(&self, agent: &A #(, #names: #types)*) -> #answer {
                if let Some(answer) = self.#field.get() { return answer; }
                let answer = A::#method(agent #(, #names)*);
                self.#field.set(Some(answer));
                answer
            }
        }
    }

    pub fn answers_type(&self) -> Ident {
        self.names.own("Answers")
    }

    /// A function's body, which starts with no answer.
    pub fn with_new_answers(&self, body: TokenStream) -> TokenStream {
        let answers = self.answers_type();
        if self.plan.queries.repeated.is_empty() || self.names.is_unused("asked", &body) {
            return body;
        }
        quote!(let asked = &#answers::new(); #body)
    }

    /// The method of `asked` that answers this call, if there is one.
    pub fn kept_answer(&self, call: &Expr) -> Option<Ident> {
        let index = self.plan.queries.index_of(call).filter(|_| self.here.keeps_answers)?;
        Some(self.answer(index))
    }

    /// What follows an effect, an action or a hook.
    pub fn forget_answers(&self) -> TokenStream {
        if self.here.keeps_answers { quote!(asked.forget();) } else { TokenStream::new() }
    }

    /// What follows a write to a place.
    pub fn forget_answers_about(&self, place: Place) -> TokenStream {
        match place {
            Place::Field(field) => self.forget_some(|query| query.fields.contains(&field)),
            Place::Local(local) => self.forget_answers_with(local),
            Place::Shared(_) => self.forget_answers(),
        }
    }

    /// What follows a new binding of a local.
    pub fn forget_answers_with(&self, local: LocalId) -> TokenStream {
        self.forget_some(|query| query.locals.contains(&local))
    }

    fn forget_some(&self, is_outdated: impl Fn(&Repeated) -> bool) -> TokenStream {
        let repeated = self.plan.queries.repeated.iter().enumerate();
        let outdated = repeated.filter(|(_, query)| self.here.keeps_answers && is_outdated(query));
        let fields = outdated.map(|(index, _)| self.answer(index));
        quote!(#(asked.#fields.set(None);)*)
    }

    fn answer(&self, index: usize) -> Ident {
        let member = &self.plan.program[self.plan.queries.repeated[index].member];
        format_ident!("{}_{index}", snake_case(&member.item.name, "query"))
    }
}
