//! *Guest*: `run`. The field keeps all that there is to remember.

use super::{Behaviour, Role};
use crate::emit::code::{Flow, Test, Time};
use crate::emit::layout::Needs;
use crate::emit::machine::Machine;
use crate::emit::types::number;
use crate::lower::Plan;
use crate::lower::primitive::{Guest, Primitive};
use crate::program::{NodeId, Type};
use proc_macro2::TokenStream;
use quote::quote;

impl Behaviour for Guest {
    fn role(&self, _: &Plan, _: NodeId) -> Role {
        Role::Target
    }

    fn needs(&self, _: &mut Needs) {}

    fn enter(&self, m: &mut Machine, id: NodeId) -> Flow {
        let arrive = m.arrive(id);
        self.tick(m, id).if_running(m.take_own_point(id)).after(arrive)
    }

    fn has_work(&self, _: &Plan, _: NodeId) -> bool {
        true
    }

    fn tick(&self, m: &mut Machine, id: NodeId) -> Flow {
        let dt = &m.here.dt;
        Flow::in_status(self.visit(m, id, quote!(Tick(#dt))))
    }

    fn abort_below(&self, m: &mut Machine, id: NodeId) -> TokenStream {
        let visit = self.visit(m, id, quote!(Abort(force)));
        quote!(#visit if status == Status::Running { return false; })
    }

    fn idle(&self, m: &mut Machine, _: NodeId) -> Time {
        let field = m.place(self.0);
        Time::Nanos(quote!(::bt_live::Seat::idle(&#field, tree.now)))
    }

    fn invariant(&self, _: &Machine, _: NodeId) -> Test {
        Test::Known(true)
    }
}

impl Guest {
    /// Statements that leave `status`.
    fn visit(&self, m: &Machine, id: NodeId, errand: TokenStream) -> TokenStream {
        let Type::Dynamic(agent) = *m.type_of(self.0) else {
            return quote!(let status = Status::Failure;);
        };
        let (field, agent, node) =
            (m.place_mut(self.0), m.names.as_dynamic(m.plan.tree, agent), number(id.0));
        let forget = m.forget_answers();
        quote!(let status = #field.visit_from(#agent, ::bt_live::Errand::#errand, tree.now, trace, #node); #forget)
    }
}

impl Machine<'_> {
    /// The items of `Compiled` that tell of a tree's guests, if it has any.
    pub fn guests(&self) -> Option<TokenStream> {
        let runs = self.plan.ids().filter_map(|id| {
            if let Primitive::Guest(Guest(field)) = self.plan[id].primitive {
                Some((number(id.0), self.place(field)))
            } else {
                None
            }
        });
        let (nodes, fields): (Vec<_>, Vec<_>) = runs.unzip();
        let (positions, runtime) = ((0..nodes.len()).map(number), &self.names.runtime);
        (!nodes.is_empty()).then(|| {
            quote! {
                const RUNS: &'static [u16] = &[#(#nodes),*];
                fn guest(&self, position: usize) -> Option<&dyn #runtime::AnyTree> {
                    let tree = self;
                    match position { #(#positions => ::bt_live::Seat::shown(&#fields),)* _ => None }
                }
            }
        })
    }
}
