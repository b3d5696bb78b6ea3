//! A tree's methods and trait implementations.

use super::idle::or_zero;
use super::machine::{Access, Helper, Machine};
use super::names::Names;
use super::storage;
use super::types::number;
use crate::lower::{Plan, Purpose};
use crate::program::{Expr, ExprKind, FieldId, NodeId, Place, Tree};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

pub fn items(names: &Names, plan: &Plan) -> [TokenStream; 3] {
    let mut machine = Machine::new(names, plan);
    let methods = methods(&mut machine);
    let (traits, defaults) = (traits(&machine), storage::defaults(names, plan));
    let functions = machine.functions.iter().rev();
    let mut code = names.code(quote!(#methods #(#functions)* #traits #defaults));
    code.extend(machine.modules);
    [storage::blackboard_struct(names, plan), storage::tree_struct(names, plan), code]
}

fn methods(machine: &mut Machine) -> TokenStream {
    let (names, plan) = (machine.names, machine.plan);
    let (name, runtime) = (names.ident(&plan.tree.item.name), &names.runtime);
    let (bounds, first_value) =
        (names.bounds(&plan.tree.agents), storage::first_value(names, plan));
    let idle = idle(machine);
    let [abort, abort_now] = [quote!(false), quote!(true)].map(|force| abort(machine, force));
    let tick = tick(machine);
    let silent = quote!(let (tree, trace) = (self, rt::Silent););
    let traced = quote! {
        let (tree, trace) = (self, &rt::Traced::new(<Self as #runtime::Tree>::NODES, observer));
    };
    let skip = plan
        .has_clock
        .then(|| quote!(self.now = u64::saturating_add(self.now, rt::nanos(elapsed));));
    quote! {
        impl #name {
            /// A tree that has never been ticked. `seed` starts its random stream.
            pub const fn new(seed: u64) -> Self { #first_value }

            /// Adds `dt` to the clock, then ticks the root.
            #[inline]
            pub fn tick<A: #bounds>(&mut self, agent: &mut A, dt: Duration) -> Status {
                #silent let dt = rt::nanos(dt); #tick
            }

            /// Stops what is running.
            pub fn abort<A: #bounds>(&mut self, agent: &mut A) -> Abort { #silent let dt = 0; #abort }

            /// Stops what is running, and takes a hook's `Pending` for `Done`: for a despawn.
            pub fn abort_now<A: #bounds>(&mut self, agent: &mut A) { #silent let dt = 0; #abort_now; }

            /// `tick`, telling `observer` what happens.
            pub fn tick_traced<A: #bounds>(
                &mut self, agent: &mut A, dt: Duration, observer: &mut impl #runtime::Observer
            ) -> Status {
                #traced let dt = rt::nanos(dt); #tick
            }

            /// `abort`, telling `observer` what happens.
            pub fn abort_traced<A: #bounds>(&mut self, agent: &mut A, observer: &mut impl #runtime::Observer) -> Abort {
                #traced let dt = 0; #abort
            }

            /// The nodes that are running, depth first.
            #[inline]
            pub fn active_path(&self) -> #runtime::ActivePath<'_, Self> { #runtime::Tree::active_path(self) }

            /// For how long ticks can do nothing but count time.
            #[inline]
            pub fn idle_for(&self) -> Duration { let tree = self; rt::idle_time(#idle) }

            /// Advances the clock and nothing else.
            #[inline]
            pub fn skip(&mut self, elapsed: Duration) { #skip }
        }
    }
}

fn tick(machine: &mut Machine) -> TokenStream {
    let helper = root_helper("tick", None, quote!(-> Status));
    machine.call(helper, |machine| {
        let advance =
            machine.plan.has_clock.then(|| quote!(tree.now = u64::saturating_add(tree.now, dt);));
        let finish_abort = machine.cell(Tree::ROOT, Purpose::AbortPending).map(|pending| {
            let abort = abort(machine, quote!(false));
            quote!(if #pending && #abort == Abort::Pending { return Status::Running; })
        });
        let (wait, run) = (machine.return_if_waiting(), machine.run_apart(Tree::ROOT));
        quote!(#advance #finish_abort #wait #run)
    })
}

fn abort(machine: &mut Machine, force: TokenStream) -> TokenStream {
    let helper = root_helper("abort", Some((quote!(force: bool), force)), quote!(-> Abort));
    machine.call(helper, |machine| {
        if !machine.plan[Tree::ROOT].can_run {
            return quote!(Abort::Done);
        }
        let (cursor, halt) =
            (machine.cursor(Tree::ROOT), machine.halt_function(Tree::ROOT, quote!(force)));
        match machine.cell(Tree::ROOT, Purpose::AbortPending) {
            None => quote!(if #cursor != 0 { #halt; } Abort::Done),
            Some(pending) => quote! {
                #pending = #cursor != 0 && !#halt;
                if #pending { Abort::Pending } else { Abort::Done }
            },
        }
    })
}

fn root_helper(
    job: &'static str,
    extra: Option<(TokenStream, TokenStream)>,
    result: TokenStream,
) -> Helper {
    Helper { job, node: Tree::ROOT, access: Access::Everything, extra, locals: Vec::new(), result }
}

fn idle(machine: &mut Machine) -> TokenStream {
    let idle = machine.plan[Tree::ROOT].can_run.then(|| machine.idle(Tree::ROOT)).flatten();
    let pending =
        machine.cell(Tree::ROOT, Purpose::AbortPending).map(|pending| quote!(|| #pending));
    let fresh = machine.is_fresh(Tree::ROOT);
    or_zero(idle.map(|idle| quote!(if #fresh #pending { 0 } else { #idle })))
}

fn traits(machine: &Machine) -> TokenStream {
    let (names, tree) = (machine.names, machine.plan.tree);
    let (runtime, text, bounds) = (&names.runtime, &tree.item.name, names.bounds(&tree.agents));
    let (name, blackboard) = (names.ident(text), names.ident(&tree.blackboard.name));
    let cursor = storage::cursor_of_region(machine.plan, quote!());
    let rows = (0..tree.nodes.len()).map(|id| row(machine.plan, NodeId(id)));
    let fields = tree.fields.iter().enumerate().map(|(index, field)| {
        let read =
            Expr { kind: ExprKind::Read(Place::Field(FieldId(index))), ty: field.ty.clone() };
        let (name, value) = (&field.name, machine.public_value(&read));
        quote!(visitor.field(#name, &#value);)
    });
    quote! {
        impl #runtime::Tree for #name {
            type Blackboard = #blackboard;
            const NAME: &'static str = #text;
            const NODES: &'static [rt::NodeRow] = &[#(#rows),*];
            #[inline]
            fn new(seed: u64) -> Self { Self::new(seed) }
            #[inline]
            fn blackboard(&self) -> &#blackboard { &self.blackboard }
            #[inline]
            fn blackboard_mut(&mut self) -> &mut #blackboard { &mut self.blackboard }
            fn visit_fields(&self, visitor: &mut impl #runtime::FieldVisitor) { let tree = self; #(#fields)* }
            #[inline]
            fn idle_for(&self) -> Duration { Self::idle_for(self) }
            #[inline]
            fn skip(&mut self, elapsed: Duration) { Self::skip(self, elapsed) }
            #[inline]
            fn cursor(&self, region: usize) -> usize { let tree = self; let point = #cursor; point as usize }
        }

        impl<A: #bounds> #runtime::Tick<A> for #name {
            #[inline]
            fn tick(&mut self, agent: &mut A, dt: Duration) -> Status { Self::tick(self, agent, dt) }
            fn abort(&mut self, agent: &mut A) -> Abort { Self::abort(self, agent) }
            fn abort_now(&mut self, agent: &mut A) { Self::abort_now(self, agent) }
            fn tick_traced(&mut self, agent: &mut A, dt: Duration, observer: &mut impl #runtime::Observer) -> Status {
                Self::tick_traced(self, agent, dt, observer)
            }
            fn abort_traced(&mut self, agent: &mut A, observer: &mut impl #runtime::Observer) -> Abort {
                Self::abort_traced(self, agent, observer)
            }
        }

        impl ::core::fmt::Debug for #name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result { rt::debug(self, f) }
        }
    }
}

/// The runtime's `NodeRow`.
fn row(plan: &Plan, id: NodeId) -> TokenStream {
    let (node, facts) = (&plan.tree[id], &plan[id]);
    let (text, calls, line) =
        (&node.text, node.calls.join("\n"), Literal::u32_unsuffixed(node.line));
    let (first, last) = facts.points.map_or((0, 0), |points| (points.first, points.last));
    let numbers =
        [facts.parent.map_or(0, |parent| parent.0), facts.region, first, last].map(number);
    quote!((#text, #calls, #line, #(#numbers),*))
}
