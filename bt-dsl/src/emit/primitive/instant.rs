//! *Do*: leaves that end in the tick in which they start.

use super::{Behaviour, Role};
use crate::emit::code::{Flow, Test, Time};
use crate::emit::expression::to_inner;
use crate::emit::layout::Needs;
use crate::emit::machine::Machine;
use crate::lower::Plan;
use crate::lower::primitive::Do;
use crate::program::{Expr, NodeId, Place};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

impl Behaviour for Do<'_> {
    fn role(&self, _: &Plan, _: NodeId) -> Role {
        Role::Target
    }

    fn needs(&self, _: &mut Needs) {}

    fn enter(&self, m: &mut Machine, id: NodeId) -> Flow {
        let succeed = |steps| Flow::known(true).after(steps);
        match self {
            Do::Effect { member, arguments, is_fallible, result } => {
                let call = m.call_agent(id, m.method(*member), arguments);
                let call = call.map(|call| m.watched_result(id, *member, call));
                match (*result, &m.plan.program[*member].result) {
                    (Some(local), Some(ty)) => {
                        succeed(call.into_taken(|value| m.bind(local, to_inner(value, ty))))
                    }
                    (None, Some(_)) => succeed(call.into_variable(quote!(_))),
                    _ if *is_fallible => call.into_result(|answer| quote!(Status::from(#answer))),
                    _ => succeed(call.into_statements()),
                }
            }
            Do::Move { to, from } => {
                let Place::Local(from) = *from else { return Flow::known(true) };
                let (field, slot) =
                    (m.place_mut(*to), m.layout.local(from).map(|cell| m.slot(cell)));
                let forget = m.forget_answers_about(*to);
                succeed(quote!(#field = #slot.take(); #forget))
            }
            Do::Assign(target, value) => {
                let (assign, forget) =
                    (m.assign_target(target, value), m.forget_answers_about(target.place));
                succeed(quote!(#assign #forget))
            }
            Do::Edit(target, edit) => {
                let (edit, forget) = (m.edit(target, edit), m.forget_answers_about(target.place));
                Flow::result(quote!(Status::from(#edit))).and(|_| forget)
            }
            Do::Method(place, method, arguments) => {
                succeed(call_method(m, *place, method, arguments))
            }
            Do::Let(local, value) => succeed(m.bind(*local, m.value(value))),
            Do::Check(condition) => match m.test(condition) {
                Test::Known(holds) => Flow::known(holds),
                holds => Flow::result(quote!(Status::from(#holds))),
            },
            Do::Give(result) => Flow::known(*result),
        }
    }

    fn has_work(&self, _: &Plan, _: NodeId) -> bool {
        true
    }

    fn idle(&self, _: &mut Machine, _: NodeId) -> Time {
        Time::Zero
    }

    fn invariant(&self, _: &Machine, _: NodeId) -> Test {
        Test::Known(true)
    }
}

/// The arguments come first, since they may read the place.
fn call_method(m: &Machine, place: Place, method: &str, arguments: &[&Expr]) -> TokenStream {
    let names: Vec<_> = (0..arguments.len()).map(|at| format_ident!("argument_{at}")).collect();
    let values = arguments.iter().map(|argument| m.public_value(argument));
    let (target, method) = (m.place_mut(place), m.names.ident(method));
    let target = if let Place::Shared(_) = place { quote!((#target)) } else { target };
    let forget = m.forget_answers_about(place);
    quote! {
        #(let #names = #values;)*
        let _ = #target.#method(#(#names),*);
        #forget
    }
}
