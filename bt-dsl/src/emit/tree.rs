//! A tree's methods and trait implementations.

use super::code::Time;
use super::function::Pace;
use super::layout::Layout;
use super::machine::Machine;
use super::names::Names;
use super::types::number;
use super::{storage, trace};
use crate::lower::Plan;
use crate::program::{Expr, ExprKind, FieldId, NodeId, Origin, Place};
use crate::watch;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

pub fn items(names: &Names, layout: &Layout) -> [TokenStream; 3] {
    let mut machine = Machine::new(names, layout);
    let methods = methods(&mut machine);
    let wind_down = wind_down(&mut machine);
    let (traits, defaults) = (traits(&machine, &wind_down), storage::defaults(names, layout));
    let ((functions, modules), answers) = (machine.written_functions(), machine.answers_struct());
    let mut code = names.code(quote!(#methods #functions #answers #traits #defaults));
    code.extend([modules]);
    [storage::blackboard_struct(names, layout), storage::tree_struct(names, layout), code]
}

fn methods(machine: &mut Machine) -> TokenStream {
    let (names, plan) = (machine.names, machine.plan);
    let (name, runtime) = (names.ident(&plan.tree.item.name), &names.runtime);
    let (bounds, first_value) =
        (names.bounds(&plan.tree.agents), storage::first_value(names, machine.layout));
    let idle = machine.idle_root();
    let [abort, abort_now] = [false, true].map(|force| machine.abort_root(force));
    let (tick, steady) = (machine.tick_root(), machine.hint(Pace::Steady));
    let [traced_tick, traced_abort] = [&tick, &abort].map(|call| machine.with_shared_fields(call));
    let active_path = match machine.guests() {
        None => quote!(#runtime::ActivePath<'_, Self> { rt::Compiled::active_path(self) }),
        Some(_) => quote!(#runtime::RunningNodes<'_> { #runtime::AnyTree::running_nodes(self) }),
    };
    let silent = quote!(let (tree, trace) = (self, rt::Silent););
    let traced = quote! {
        let (tree, trace) = (self, &rt::Traced::new(<Self as rt::Compiled>::NODES, observer));
    };
    let skip = machine.advance_clock(&quote!(rt::nanos(elapsed)), &quote!(age_asleep));
    let skip =
        if skip.is_empty() { quote!(let _ = elapsed;) } else { quote!(let tree = self; #skip) };
    let idle = if let Time::Nanos(idle) = idle {
        quote!(let tree = self; rt::idle_time(#idle))
    } else {
        quote!(Duration::ZERO)
    };
    // A test may start a field at a value that only it can make.
    let constness = (plan.tree.item.origin != Origin::Test).then(|| quote!(const));
    let seed = names.is_unused("seed", &first_value).then(|| quote!(let _ = seed;));
    quote! {
        impl #name {
            /// A tree that has never been ticked. `seed` starts its random stream.
            pub #constness fn new(seed: u64) -> Self { #seed #first_value }

            /// Adds `dt` to the clock, then ticks the root.
            #steady
            pub fn tick<A: #bounds>(&mut self, agent: &mut A, dt: Duration) -> Status {
                #silent #tick
            }

            /// Stops what is running.
            pub fn abort<A: #bounds>(&mut self, agent: &mut A) -> Abort { #silent #abort }

            /// Stops what is running, and takes a hook's `Pending` for `Done`: for a despawn.
            pub fn abort_now<A: #bounds>(&mut self, agent: &mut A) { #silent let _ = #abort_now; }

            /// `tick`, telling `observer` what happens.
            pub fn tick_traced<A: #bounds>(
                &mut self, agent: &mut A, dt: Duration, observer: &mut impl #runtime::Observer
            ) -> Status {
                #traced #traced_tick
            }

            /// `abort`, telling `observer` what happens.
            pub fn abort_traced<A: #bounds>(&mut self, agent: &mut A, observer: &mut impl #runtime::Observer) -> Abort {
                #traced #traced_abort
            }

            /// The nodes that are running, depth first.
            #[inline]
            pub fn active_path(&self) -> #active_path

            /// For how long ticks can do nothing but count time.
            #[inline]
            pub fn idle_for(&self) -> Duration { #idle }

            /// Advances the clock and nothing else.
            #[inline]
            pub fn skip(&mut self, elapsed: Duration) { #skip }
        }
    }
}

/// Only a protected node needs ticks to end. For any other tree, the runtime repeats the abort.
fn wind_down(machine: &mut Machine) -> Option<TokenStream> {
    let root = &machine.plan[crate::program::Tree::ROOT];
    let (call, runtime) =
        ((root.shields && root.can_run).then(|| machine.wind_down_root())?, &machine.names.runtime);
    Some(quote! {
        fn wind_down(&mut self, agent: &mut A, dt: Duration, observer: &mut impl #runtime::Observer) -> Abort {
            let (tree, trace) = (self, &rt::Traced::new(<Self as rt::Compiled>::NODES, observer));
            let status = #call;
            if status == Status::Running { Abort::Pending } else { Abort::Done }
        }
    })
}

fn traits(machine: &Machine, wind_down: &Option<TokenStream>) -> TokenStream {
    let guests = machine.guests();
    let (names, tree) = (machine.names, machine.plan.tree);
    let (runtime, text, bounds) = (&names.runtime, &tree.item.name, names.bounds(&tree.agents));
    let (name, blackboard) = (names.ident(text), names.ident(&tree.blackboard.name));
    let cursor = storage::cursor_of_region(machine.layout, quote!());
    let details = machine.plan.ids().zip(watch::details(machine.plan.program, tree));
    let rows = details.map(|(id, details)| row(machine.plan, id, details));
    let (setter, steady) = (trace::setter(machine), machine.hint(Pace::Steady));
    let region = if machine.plan.cursors.len() > 1 { quote!(region) } else { quote!(_region) };
    let clock = machine.clock_methods();
    let fields = tree.fields.iter().enumerate().map(|(index, field)| {
        let read =
            Expr { kind: ExprKind::Read(Place::Field(FieldId(index))), ty: field.ty.clone() };
        let (name, value) =
            (&field.name, storage::shown(names, machine.public_value(&read), &field.ty));
        quote!(visitor.field(#name, &#value);)
    });
    let fields = if tree.fields.is_empty() {
        quote!(let _ = visitor;)
    } else {
        quote!(let tree = self; #(#fields)*)
    };
    // `Tree` and `Tick` promise `Copy`. The runtime makes a `Behavior` of either pair.
    let (tree_trait, tick_trait, access) = if tree.owns(names.program) {
        (quote!(rt::Compiled), quote!(rt::Drives), quote!())
    } else {
        let access = quote! {
            type Blackboard = #blackboard;
            #[inline]
            fn blackboard(&self) -> &#blackboard { &self.blackboard }
            #[inline]
            fn blackboard_mut(&mut self) -> &mut #blackboard { &mut self.blackboard }
        };
        (quote!(#runtime::Tree), quote!(#runtime::Tick), access)
    };
    quote! {
        impl #tree_trait for #name {
            const NAME: &'static str = #text;
            const NODES: &'static [rt::NodeRow] = &[#(#rows),*];
            #access
            #[inline]
            fn new(seed: u64) -> Self { Self::new(seed) }
            fn visit_fields(&self, visitor: &mut impl #runtime::FieldVisitor) { #fields }
            #[inline]
            fn idle_for(&self) -> Duration { Self::idle_for(self) }
            #[inline]
            fn skip(&mut self, elapsed: Duration) { Self::skip(self, elapsed) }
            #[inline]
            fn cursor(&self, #region: usize) -> usize { let tree = self; usize::from(#cursor) }
            #clock #setter #guests
        }

        impl<A: #bounds> #tick_trait<A> for #name {
            #steady
            fn tick(&mut self, agent: &mut A, dt: Duration) -> Status { Self::tick(self, agent, dt) }
            fn abort(&mut self, agent: &mut A) -> Abort { Self::abort(self, agent) }
            fn abort_now(&mut self, agent: &mut A) { Self::abort_now(self, agent) }
            fn tick_traced(&mut self, agent: &mut A, dt: Duration, observer: &mut impl #runtime::Observer) -> Status {
                Self::tick_traced(self, agent, dt, observer)
            }
            fn abort_traced(&mut self, agent: &mut A, observer: &mut impl #runtime::Observer) -> Abort {
                Self::abort_traced(self, agent, observer)
            }
            #wind_down
        }

        impl ::core::fmt::Debug for #name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result { rt::debug(self, f) }
        }
    }
}

/// The runtime's `NodeRow`.
fn row(plan: &Plan, id: NodeId, details: String) -> TokenStream {
    let (node, facts) = (&plan.tree[id], &plan[id]);
    let label = node.label.iter().map(|label| format!("///{label}"));
    let notes = details + &node.calls.iter().cloned().chain(label).collect::<Vec<_>>().join("\n");
    let (text, line) = (&node.text, Literal::u32_unsuffixed(node.line));
    let (first, last) = facts.points.map_or((0, 0), |points| (points.first, points.last));
    let numbers =
        [facts.parent.map_or(0, |parent| parent.0), facts.region, first, last].map(number);
    quote!((#text, #notes, #line, #(#numbers),*))
}
