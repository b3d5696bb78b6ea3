//! What the writers of one tree's code share: its slots, variables and helper functions.
//!
//! All that code sees `tree`, and most of it `agent`, `trace` and `dt`, in nanoseconds.

use super::names::Names;
use super::storage;
use super::types::number;
use crate::lower::{Plan, Points, Purpose};
use crate::program::{LocalId, NodeId};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use std::collections::BTreeSet;

pub struct Machine<'m> {
    pub names: &'m Names<'m>,
    pub plan: &'m Plan<'m>,
    /// The locals that are Rust variables where code is now being written.
    pub variables: Vec<LocalId>,
    /// Whether a jump has already ticked the running leaf, and left its status in `resumed`.
    pub after_jump: bool,
    /// The clock. A scenario keeps its own, since the tree may have none.
    pub now: TokenStream,
    pub functions: Vec<TokenStream>,
    /// The modules of [`Self::part`]. rustc would ignore them inside a code block.
    pub modules: TokenStream,
    defined: BTreeSet<(&'static str, NodeId)>,
}

/// What a helper function takes, beside its variables.
#[derive(Clone, Copy)]
pub enum Access {
    /// It only looks at the tree.
    Tree,
    /// It may also ask the agent.
    Queries,
    /// It ticks or aborts nodes.
    Everything,
}

/// A helper function to call. Each is defined the first time that it is called.
pub struct Helper {
    pub job: &'static str,
    pub node: NodeId,
    pub access: Access,
    /// A further parameter and its argument.
    pub extra: Option<(TokenStream, TokenStream)>,
    pub locals: Vec<LocalId>,
    pub result: TokenStream,
}

impl<'m> Machine<'m> {
    pub fn new(names: &'m Names<'m>, plan: &'m Plan<'m>) -> Self {
        let (variables, functions) = (Vec::new(), Vec::new());
        Machine {
            names,
            plan,
            variables,
            after_jump: false,
            now: quote!(tree.now),
            functions,
            modules: TokenStream::new(),
            defined: BTreeSet::new(),
        }
    }

    /// A call of `helper`, whose code `body` writes.
    pub fn call(
        &mut self,
        helper: Helper,
        body: impl FnOnce(&mut Self) -> TokenStream,
    ) -> TokenStream {
        let Helper { job, node, access, extra, locals, result } = helper;
        // A hidden constant is a function too, and may have any name but one of these.
        let mut name = format_ident!("{job}_{}", node.0);
        if self.names.program.constants.iter().any(|constant| name == constant.item.name) {
            name = format_ident!("__bt_{name}");
        }
        let (extra_parameter, extra_argument) =
            extra.map(|(p, a)| (quote!(, #p), quote!(, #a))).unzip();
        let values: Vec<_> = locals.iter().map(|&local| self.local(local)).collect();
        let part = matches!(access, Access::Everything).then(|| self.part(node)).flatten();
        if self.defined.insert((job, node)) {
            let parameters: Vec<_> =
                locals.iter().map(|&local| self.variable_parameter(local)).collect();
            let (generics, common) = self.head(access);
            let outer = (
                std::mem::replace(&mut self.variables, locals),
                std::mem::take(&mut self.after_jump),
            );
            let body = body(self);
            (self.variables, self.after_jump) = outer;
            let hint = match job {
                // Most ticks abort nothing, and are faster with this code out of their way.
                "halt_children" => quote!(#[cold]),
                // LLVM would otherwise join up again what was split for its sake.
                "run" | "halt" if self.plan[node].outlined => quote!(#[inline(never)]),
                _ => quote!(#[inline]),
            };
            let function = quote! {
                #hint
                fn #name #generics(#common #extra_parameter #(, #parameters)*) #result { #body }
            };
            self.functions.push(match &part {
                Some(part) => quote!(impl #part { #function }),
                None => function,
            });
        }
        let common = match access {
            Access::Tree => quote!(tree),
            Access::Queries => quote!(tree, agent, dt),
            Access::Everything => quote!(tree, agent, trace, dt),
        };
        let part = part.into_iter();
        quote!(#(#part::)* #name(#common #extra_argument #(, #values)*))
    }

    /// The type that holds the functions of a large tree's outlined branch. rustc optimises the
    /// methods of types from different modules in parallel.
    fn part(&mut self, id: NodeId) -> Option<TokenStream> {
        let plan = self.plan;
        let mut upwards = std::iter::successors(Some(id), |&node| plan[node].parent);
        let branch = upwards.find(|&node| plan[node].outlined)?;
        let module = format_ident!("__bt_{}_{}", plan.tree.item.name, branch.0);
        if self.defined.insert(("part", branch)) {
            self.modules.extend(self.names.declaration(quote!(mod #module { pub enum Part {} })));
        }
        Some(quote!(#module::Part))
    }

    /// The generics and first parameters of a function.
    pub fn head(&self, access: Access) -> (TokenStream, TokenStream) {
        let tree = self.names.ident(&self.plan.tree.item.name);
        let bounds = self.names.bounds(&self.plan.tree.agents);
        match access {
            Access::Tree => (quote!(), quote!(tree: &#tree)),
            Access::Queries => (quote!(<A: #bounds>), quote!(tree: &#tree, agent: &A, dt: u64)),
            Access::Everything => (
                quote!(<A: #bounds>),
                quote!(tree: &mut #tree, agent: &mut A, trace: impl Probe, dt: u64),
            ),
        }
    }

    /// The variables in scope that this node reads.
    pub fn variables_read_by(&self, id: NodeId) -> Vec<LocalId> {
        self.variables.iter().copied().filter(|&local| self.plan.reads(id, local)).collect()
    }

    /// Writes code in whose scope `local` is a variable.
    pub fn with_variable<T>(&mut self, local: LocalId, write: impl FnOnce(&mut Self) -> T) -> T {
        self.variables.push(local);
        let code = write(self);
        self.variables.pop();
        code
    }

    /// The lower-case `v` keeps it from matching a constant that code blocks do not hide.
    pub fn variable(&self, local: LocalId) -> Ident {
        let name = &self.plan.tree[local].name;
        format_ident!("{}_v{}", if name.is_ascii() { name } else { "local" }, local.0)
    }

    fn variable_parameter(&self, local: LocalId) -> TokenStream {
        let (name, ty) = (self.variable(local), self.inner_type(&self.plan.tree[local].ty));
        quote!(#name: #ty)
    }

    /// The cursor that says whether this node runs.
    pub fn cursor(&self, id: NodeId) -> TokenStream {
        match self.plan[id].region.checked_sub(1).map(number) {
            None => quote!(tree.cursor),
            Some(index) => quote!(tree.cursors[#index]),
        }
    }

    /// Whether the node is being entered, asked before any of it has run.
    pub fn is_fresh(&self, id: NodeId) -> TokenStream {
        let cursor = self.cursor(id);
        if self.plan[id].can_run { quote!(#cursor == 0) } else { quote!(true) }
    }

    /// Runs `statements` only as the node is entered.
    pub fn on_entry(&self, id: NodeId, statements: TokenStream) -> TokenStream {
        let fresh = self.is_fresh(id);
        if self.plan[id].can_run && !statements.is_empty() {
            quote!(if #fresh { #statements })
        } else {
            statements
        }
    }

    /// The resume point of a leaf or fork, or the one at which a loop or throttle waits.
    pub fn own_point(&self, id: NodeId) -> TokenStream {
        let point = number(self.plan[id].points.map_or(0, |points| points.first));
        quote!(#point)
    }

    /// The place where a node keeps something, if it does.
    pub fn cell(&self, id: NodeId, purpose: Purpose) -> Option<TokenStream> {
        self.plan.slot(id, purpose).map(|slot| storage::slot(self.plan, slot))
    }

    /// Zeroes what the node stores for one run, so that equal states compare equal.
    pub fn clear_cells(&self, id: NodeId) -> TokenStream {
        let cells = self.plan.cells_of(id).filter(|cell| !cell.purpose.is_lasting());
        let statements = cells.map(|cell| {
            let (slot, zero) =
                (storage::slot(self.plan, cell.slot), storage::zero(self.names, &cell.ty));
            quote!(#slot = #zero;)
        });
        statements.collect()
    }
}

/// The pattern of the cursor's values in a range.
pub fn pattern(points: Points) -> TokenStream {
    let (first, last) = (number(points.first), number(points.last));
    if points.first == points.last { quote!(#first) } else { quote!(#first..=#last) }
}
