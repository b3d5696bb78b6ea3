//! The functions of a tree. Each is defined the first time that it is called.

use super::code::{Flow, Test};
use super::machine::{Here, Machine};
use crate::lower::Plan;
use crate::program::{LocalId, NodeId, Tree};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use std::collections::BTreeMap;
use std::ops::Range;

/// In a larger tree, the functions of so many nodes share a module, and rustc compiles the modules
/// in parallel.
const NODES_PER_MODULE: usize = 256;

#[derive(Default)]
pub struct Functions {
    /// Each stands after those that it calls. Those of a large tree stand by their modules.
    items: BTreeMap<Option<usize>, Vec<TokenStream>>,
    defined: BTreeMap<String, Defined>,
}

#[derive(Clone)]
struct Defined {
    name: Ident,
    locals: Vec<LocalId>,
    /// The result of one that returns nothing, since it is always the same.
    result: Option<bool>,
}

/// What a function may do, and so what it takes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    /// It takes only what it is given.
    Numbers,
    Looks,
    Forgets,
    /// It takes only the agent, to call a hook.
    Stops,
    Asks,
    Aborts,
    Ticks,
}

/// How often a function runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Usual,
    /// On every steady tick, though it has several callers.
    Steady,
    /// Only when something changes. Most ticks are faster with this code out of their way.
    Rare,
    /// It is too large for the optimiser to join it with its caller.
    Bulky,
}

pub struct Function {
    job: &'static str,
    node: NodeId,
    part: usize,
    /// The cursor that it is for, if the job is one for each.
    region: usize,
    /// The node whose code it may reach, if that is above its own.
    reach: NodeId,
    /// Whether it runs only the node's block.
    is_block: bool,
    /// Whether a public method calls it.
    is_root: bool,
    /// Whether it takes its caller's answers with it.
    inherits_answers: bool,
    access: Access,
    pace: Pace,
    parameters: Vec<Parameter>,
}

pub struct Parameter {
    pub name: Ident,
    pub ty: TokenStream,
    /// `None` if it is the caller's variable of that name.
    argument: Option<TokenStream>,
}

impl Function {
    pub fn new(job: &'static str, node: NodeId, access: Access) -> Self {
        let (pace, parameters) = (Pace::Usual, Vec::new());
        Function {
            job,
            node,
            part: 0,
            region: 0,
            reach: node,
            is_block: false,
            is_root: false,
            inherits_answers: false,
            access,
            pace,
            parameters,
        }
    }

    /// One that ticks nodes, and runs only when something changes.
    pub fn rare(job: &'static str, node: NodeId) -> Self {
        Function::new(job, node, Access::Ticks).pace(Pace::Rare)
    }

    pub fn pace(self, pace: Pace) -> Self {
        Function { pace, ..self }
    }

    /// One of several with the same job, counted from 1.
    pub fn part(self, part: usize) -> Self {
        Function { part, ..self }
    }

    pub fn region(self, region: usize) -> Self {
        Function { region, ..self }
    }

    pub fn reach(self, reach: NodeId) -> Self {
        Function { reach, ..self }
    }

    pub fn inheriting_answers(self) -> Self {
        Function { inherits_answers: true, ..self }
    }

    pub fn block(self) -> Self {
        Function { is_block: true, ..self }
    }

    pub fn with(self, name: &str, ty: TokenStream, argument: impl ToTokens) -> Self {
        self.and(parameter(name, ty, argument.into_token_stream()))
    }

    pub fn and(mut self, parameter: Parameter) -> Self {
        self.parameters.push(parameter);
        self
    }

    /// Whether it has answers of its own, so that those of its caller can stay in registers.
    fn starts_answers(&self) -> bool {
        self.is_root || (self.pace == Pace::Rare && !self.inherits_answers)
    }

    /// The ids of the nodes whose expressions it may evaluate.
    fn nodes(&self, plan: &Plan) -> Range<usize> {
        if self.is_block {
            self.node.0 + 1..plan.child(self.node).0
        } else {
            plan[self.reach].covers.clone()
        }
    }
}

impl Parameter {
    pub fn of_local(m: &Machine, local: LocalId) -> Self {
        Parameter {
            name: m.variable(local),
            ty: m.inner_type(&m.plan.tree[local].ty),
            argument: Some(m.local(local)),
        }
    }
}

/// As an argument.
impl ToTokens for Parameter {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match &self.argument {
            Some(argument) => argument.to_tokens(tokens),
            None => self.name.to_tokens(tokens),
        }
    }
}

impl Machine<'_> {
    /// A call of a function that gives a node's status.
    pub fn call_flow(&mut self, function: Function, body: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let can_run = self.plan[function.reach].can_run;
        let forget = function.starts_answers().then(|| self.forget_answers());
        let (call, result) = self.define(function, |this| {
            let flow = body(this);
            match flow.known_result().filter(|_| !can_run && !this.here.has_exited) {
                Some(result) => (flow.statements(), None, Some(result)),
                None => (flow.body(), Some(quote!(Status)), None),
            }
        });
        let flow = match result {
            Some(result) => Flow::known(result).after(quote!(#call;)),
            None if can_run => Flow::status(call),
            None => Flow::result(call),
        };
        flow.after(forget.unwrap_or_default())
    }

    /// A call of a function that returns a `result`, or nothing.
    pub fn call(
        &mut self,
        function: Function,
        result: Option<TokenStream>,
        body: impl FnOnce(&mut Self) -> TokenStream,
    ) -> TokenStream {
        self.define(function, |this| (body(this), result, None)).0
    }

    fn define(
        &mut self,
        function: Function,
        body: impl FnOnce(&mut Self) -> (TokenStream, Option<TokenStream>, Option<bool>),
    ) -> (TokenStream, Option<bool>) {
        let key = self.function_name(&function);
        let defined = self.functions.defined.get(&key).cloned();
        let locals =
            defined.as_ref().map_or_else(|| self.locals_for(&function), |d| d.locals.clone());
        let (mut parameters, here) = self.scope_of(&function, &locals);
        let Function { node, access, pace, .. } = function;
        let (module, starts_answers) = (here.module, function.starts_answers());
        parameters.extend(function.parameters);

        let Defined { name, result, .. } = defined.unwrap_or_else(|| {
            let name = self.names.own(&key);
            let has_own_answers = here.keeps_answers && starts_answers;
            let outer = std::mem::replace(&mut self.here, here);
            let (mut code, returns, result) = body(self);
            self.here = outer;
            if has_own_answers {
                code = self.with_new_answers(code);
            }
            let is_bulky =
                self.plan[node].is_heavy && access != Access::Looks && pace != Pace::Rare;
            let hint = self.hint(if is_bulky { Pace::Bulky } else { pace });
            let bounds =
                (access >= Access::Stops).then(|| self.names.bounds(&self.plan.tree.agents));
            let item = self.names.function(&name, bounds, &parameters, returns, code);
            let item = self.names.finished(quote!(#hint #item), || self.description(node));
            self.functions.items.entry(module).or_default().push(item);
            let defined = Defined { name, locals, result };
            self.functions.defined.insert(key, defined.clone());
            defined
        });
        let call = match module {
            None => quote!(#name(#(#parameters),*)),
            Some(_) if module == self.here.module => quote!(Self::#name(#(#parameters),*)),
            Some(index) => {
                let module = self.module_name(index);
                quote!(#module::Part::#name(#(#parameters),*))
            }
        };
        (call, result)
    }

    /// The functions, and the modules of a large tree, which rustc would ignore inside a code block.
    pub fn written_functions(&self) -> (TokenStream, TokenStream) {
        let all = &self.functions.items;
        let items = all.iter().map(|(module, items)| {
            let items = items.iter().rev().cloned().collect::<TokenStream>();
            let module = module.map(|index| self.module_name(index));
            module.map_or_else(|| items.clone(), |it| quote!(impl #it::Part { #items }))
        });
        let modules = all.keys().flatten().map(|&index| self.module_name(index));
        let modules =
            modules.map(|it| self.names.declaration(quote!(mod #it { pub(super) enum Part {} })));
        (items.collect(), modules.collect())
    }

    /// A call of the function behind a public method, which takes one more parameter.
    pub fn root_function(
        &mut self,
        job: &'static str,
        last: Parameter,
        result: TokenStream,
        body: impl FnOnce(&mut Self) -> TokenStream,
    ) -> TokenStream {
        let mut function = Function::new(job, Tree::ROOT, Access::Ticks).and(last);
        function.is_root = true;
        function.pace = if job == "tick" { Pace::Steady } else { Pace::Usual };
        self.call(function, Some(result), body)
    }

    /// The attribute that tells the optimiser what to inline.
    pub fn hint(&self, pace: Pace) -> TokenStream {
        match pace {
            Pace::Rare | Pace::Bulky => quote!(#[inline(never)]),
            // With a mere hint, a second call anywhere in the game would undo the steady tick.
            Pace::Steady if !self.plan.is_large(Tree::ROOT) => {
                quote!(#[cfg_attr(not(debug_assertions), inline(always))])
            }
            Pace::Steady | Pace::Usual => quote!(#[inline]),
        }
    }

    /// The locals that a function takes. It finds any other in its slot.
    fn locals_for(&self, function: &Function) -> Vec<LocalId> {
        let (plan, node, nodes) = (self.plan, function.node, function.nodes(self.plan));
        match function.access {
            Access::Looks | Access::Asks => {
                let mut locals = plan.gate_bindings_read_by(node);
                let variables = self.here.variables.iter().copied();
                locals.extend(
                    variables.filter(|&local| plan.binder(local) < node && plan.reads(node, local)),
                );
                locals.sort_unstable();
                locals.dedup();
                locals
            }
            Access::Numbers | Access::Forgets | Access::Stops | Access::Aborts => Vec::new(),
            Access::Ticks => {
                let is_needed =
                    |local: &LocalId| plan.binder(*local) < node && plan.is_read_in(*local, &nodes);
                self.here.variables.iter().copied().filter(is_needed).collect()
            }
        }
    }

    /// What every function of its sort takes, and what its body can therefore name.
    fn scope_of(&self, function: &Function, locals: &[LocalId]) -> (Vec<Parameter>, Here) {
        let (access, reach) = (function.access, &self.plan[function.reach]);
        let (tree, mut here) = (self.names.ident(&self.plan.tree.item.name), Here::default());
        here.is_steady = function.pace == Pace::Steady;
        here.module = (self.plan.tree.nodes.len() > NODES_PER_MODULE)
            .then_some(function.node.0 / NODES_PER_MODULE);
        let only_reads = matches!(access, Access::Looks | Access::Asks);
        let mut parameters = Vec::new();
        if !matches!(access, Access::Numbers | Access::Stops) {
            let ty = if only_reads { quote!(&#tree) } else { quote!(&mut #tree) };
            parameters.push(passed_on("tree", ty));
        }
        if access >= Access::Stops {
            parameters
                .push(passed_on("agent", if only_reads { quote!(&A) } else { quote!(&mut A) }));
        }
        if access >= Access::Asks {
            parameters.push(passed_on("trace", quote!(impl Probe)));
            here.has_trace = true;
            here.keeps_answers = !self.plan.queries.repeated.is_empty();
            if here.keeps_answers && !function.starts_answers() {
                let answers = self.answers_type();
                let asked =
                    if function.inherits_answers { quote!(&asked.take()) } else { quote!(asked) };
                parameters.push(parameter("asked", quote!(&#answers), asked));
            }
            if !function.is_root && self.plan.reads_dt(&function.nodes(self.plan)) {
                let dt = &self.here.dt;
                parameters.push(parameter("dt", quote!(u64), quote!(#dt)));
            }
        }
        if access == Access::Ticks && reach.shields && !function.is_block && !function.is_root {
            let held = &self.here.held;
            parameters.push(parameter("held", quote!(bool), quote!(#held)));
            here.held = Test::flag(quote!(held));
        }
        parameters.extend(locals.iter().map(|&local| Parameter::of_local(self, local)));
        *(if only_reads { &mut here.peeked } else { &mut here.variables }) = locals.to_vec();
        (parameters, here)
    }

    fn function_name(
        &self,
        Function { job, node, part, region, is_root, .. }: &Function,
    ) -> String {
        if *is_root {
            return job.to_string();
        }
        let part = if *part == 0 { String::new() } else { format!("_part_{part}") };
        let region = if *region == 0 { String::new() } else { format!("_cursor_{region}") };
        format!("{job}_{}{region}{part}", self.word(*node))
    }

    fn module_name(&self, index: usize) -> Ident {
        let tree = self.plan.tree.item.name.bytes().map(|byte| format!("{byte:02x}"));
        format_ident!("__bt_{}_{index}", tree.collect::<String>())
    }
}

pub fn parameter(name: &str, ty: TokenStream, argument: TokenStream) -> Parameter {
    Parameter { argument: Some(argument), ..passed_on(name, ty) }
}

fn passed_on(name: &str, ty: TokenStream) -> Parameter {
    Parameter { name: Ident::new(name, Span::call_site()), ty, argument: None }
}
