//! What the writers of one tree's code share: its slots, and what is in scope where they write.

use super::code::{Flow, Outcome, Test, label, status};
use super::function::Functions;
use super::layout::{Cell, Layout, Purpose, SlotType};
use super::names::{Names, snake_case};
use super::storage;
use super::types::number;
use super::walk::{Chores, quiet_aborts};
use crate::lower::Plan;
use crate::program::{LocalId, NodeId, Type};
use crate::watch::Spots;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

pub struct Machine<'m> {
    pub names: &'m Names<'m>,
    pub layout: &'m Layout<'m>,
    pub plan: &'m Plan<'m>,
    /// The clock. A scenario keeps its own, since the tree may have none.
    pub now: TokenStream,
    pub here: Here,
    pub functions: Functions,
    pub spots: Spots,
    /// By node.
    pub quiet_aborts: Vec<Option<Chores>>,
}

/// What code can name at the place where it is being written, beside `tree` and `agent`.
pub struct Here {
    /// The locals that are Rust variables.
    pub variables: Vec<LocalId>,
    /// The bindings of gates that are only being looked at. These hide what is stored.
    pub peeked: Vec<LocalId>,
    /// In nanoseconds.
    pub dt: Ident,
    /// Whether an abort from above is being held off.
    pub held: Test,
    /// Whether `asked` holds this tick's answers.
    pub keeps_answers: bool,
    /// Whether there is a `trace`, to which values are reported.
    pub has_trace: bool,
    /// The block that [`Machine::exit`] leaves, or else it leaves the function.
    pub exit: Option<TokenStream>,
    pub has_exited: bool,
    /// The junction that goes on after the block `'ticked`, with the status that is its value.
    pub goes_on_in_place: Option<NodeId>,
    /// Whether most ticks run this code.
    pub is_steady: bool,
    /// In a large tree, the number of the module that the function stands in.
    pub module: Option<usize>,
}

impl Default for Here {
    fn default() -> Self {
        Here {
            variables: Vec::new(),
            peeked: Vec::new(),
            dt: format_ident!("dt"),
            held: Test::Known(false),
            keeps_answers: false,
            has_trace: false,
            exit: None,
            has_exited: false,
            goes_on_in_place: None,
            is_steady: false,
            module: None,
        }
    }
}

impl<'m> Machine<'m> {
    pub fn new(names: &'m Names<'m>, layout: &'m Layout<'m>) -> Self {
        let (here, functions) = Default::default();
        let spots = Spots::new(layout.plan.program, layout.plan.tree);
        let (plan, now, quiet_aborts) = (&layout.plan, quote!(tree.now), quiet_aborts(layout));
        Machine { names, layout, plan, now, here, functions, spots, quiet_aborts }
    }

    /// `if test { then } else { otherwise }`. Only a side that can run is written.
    pub fn branch(
        &mut self,
        test: Test,
        then: impl FnOnce(&mut Self) -> Flow,
        otherwise: impl FnOnce(&mut Self) -> Flow,
    ) -> Flow {
        match test {
            Test::Known(true) => then(self),
            Test::Known(false) => otherwise(self),
            Test::Code(..) => {
                let (then, otherwise) = (then(self), otherwise(self));
                let is_one_sided =
                    then.does_nothing() && then.known_result() == otherwise.known_result();
                let (test, then, otherwise) =
                    if is_one_sided { (!test, otherwise, then) } else { (test, then, otherwise) };
                Flow::fork(&test.head(), |leave| (!test).then(leave), then, otherwise)
            }
        }
    }

    /// Ends the function, or the innermost [`Self::with_exits`], with a result.
    pub fn exit(&mut self, outcome: &Outcome) -> Flow {
        self.here.has_exited = true;
        Flow::gone(match &self.here.exit {
            Some(block) => quote!(break #block #outcome;),
            None => quote!(return #outcome;),
        })
    }

    /// Goes on after the result `usual`, and exits with the other.
    pub fn exit_unless(&mut self, flow: Flow, usual: bool) -> Flow {
        let returned = || {
            let (flow, usual) = (Flow::known(usual), status(usual));
            flow.after(quote!(let #usual = status else { return status };))
        };
        let flow = match self.here.exit {
            None => flow.then_with_status(returned),
            Some(_) => Err(flow),
        };
        let flow = match flow {
            Ok(flow) => {
                self.here.has_exited = true;
                return flow;
            }
            Err(flow) => flow,
        };
        flow.then(|outcome| {
            let exit = |this: &mut Self| this.exit(&Outcome::Known(!usual));
            self.branch(outcome.is(!usual), exit, |_| Flow::known(usual))
        })
    }

    /// A node's code, which may [`Self::exit`].
    pub fn with_exits(&mut self, id: NodeId, write: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let block = label(&self.word(id));
        let outer =
            (self.here.exit.replace(block.clone()), std::mem::take(&mut self.here.has_exited));
        let flow = write(self);
        let has_exited = self.here.has_exited;
        (self.here.exit, self.here.has_exited) = outer;
        if !has_exited {
            return flow;
        }
        let settled = flow.then(Flow::from);
        let body = if settled.leaves() { settled.returned() } else { settled.body() };
        Flow::result(quote!(#block: { #body }))
    }

    /// A name for a node, such as `sequence_4`, or `flee_4` if a call of `Flee` starts there.
    pub fn word(&self, id: NodeId) -> String {
        let node = &self.plan.tree[id];
        let text = node.calls.first().unwrap_or(&node.text).trim_start_matches('@');
        let name = text.split(|c: char| !c.is_alphanumeric() && c != '_').next();
        format!("{}_{}", snake_case(name.unwrap_or_default(), "node"), id.0)
    }

    /// The lower-case `v` keeps it from matching a constant that code blocks do not hide.
    pub fn variable(&self, local: LocalId) -> Ident {
        format_ident!("{}_v{}", snake_case(&self.plan.tree[local].name, "local"), local.0)
    }

    /// The cursor that says whether this node runs.
    pub fn cursor(&self, id: NodeId) -> TokenStream {
        match self.plan[id].region.checked_sub(1).map(number) {
            None => quote!(tree.cursor),
            Some(index) => quote!(tree.cursors[#index]),
        }
    }

    pub fn is_running(&self, id: NodeId) -> Test {
        let points = self.plan[id].points;
        points.map_or(Test::Known(false), |points| Test::within(&self.cursor(id), points))
    }

    /// The same for the root or the child of a running fork, which has a cursor to itself.
    pub fn is_under_way(&self, id: NodeId) -> Test {
        Test::Known(self.plan[id].can_run).and(!Test::is_zero(self.cursor(id)))
    }

    /// Whether the node is running while no child in its region is.
    pub fn is_at_own_point(&self, id: NodeId) -> Test {
        match self.plan[id].points {
            Some(points) if points.first == points.last => Test::Known(true),
            _ => Test::equal(self.cursor(id), self.own_point(id)),
        }
    }

    fn own_point(&self, id: NodeId) -> Literal {
        number(self.plan[id].points.map_or(0, |points| points.first))
    }

    pub fn take_own_point(&self, id: NodeId) -> TokenStream {
        let (cursor, point) = (self.cursor(id), self.own_point(id));
        quote!(#cursor = #point;)
    }

    pub fn leave_own_point(&self, id: NodeId) -> TokenStream {
        let cursor = self.cursor(id);
        quote!(#cursor = 0;)
    }

    /// Ends the tick with this node running at its own point.
    pub fn wait_at(&self, id: NodeId) -> Flow {
        Flow::running().after(self.take_own_point(id))
    }

    /// The place where a node keeps something, if it does.
    pub fn cell(&self, id: NodeId, purpose: Purpose) -> Option<TokenStream> {
        self.layout.cell(id, purpose).map(|cell| self.slot(cell))
    }

    pub fn slot(&self, cell: &Cell) -> TokenStream {
        storage::slot(self.layout, cell.slot)
    }

    /// `cell = value;`, if the node has the cell.
    pub fn set(&self, id: NodeId, purpose: Purpose, value: impl quote::ToTokens) -> TokenStream {
        self.layout
            .cell(id, purpose)
            .map(|cell| self.write(cell, quote!(#value)))
            .unwrap_or_default()
    }

    /// Whether the node has this cell, and it is not at its zero.
    pub fn is_set(&self, id: NodeId, purpose: Purpose) -> Test {
        self.layout.cell(id, purpose).map_or(Test::Known(false), |cell| match cell.ty {
            SlotType::Value(Type::Bool) => Test::flag(self.slot(cell)),
            SlotType::Status => !Test::is_running(&self.slot(cell)),
            _ => !Test::is_zero(self.slot(cell)),
        })
    }

    /// The value in a cell that is in use.
    pub fn read(&self, cell: &Cell) -> TokenStream {
        let slot = self.slot(cell);
        match (cell.is_optional(), cell.ty.is_owned()) {
            (true, true) => quote!(*rt::held(#slot.as_ref())),
            (true, false) => quote!(rt::held(#slot)),
            (false, _) => slot,
        }
    }

    pub fn write(&self, cell: &Cell, value: TokenStream) -> TokenStream {
        let slot = self.slot(cell);
        if cell.is_optional() { quote!(#slot = Some(#value);) } else { quote!(#slot = #value;) }
    }

    pub fn zero(&self, cell: &Cell) -> TokenStream {
        let (slot, zero) = (self.slot(cell), storage::zero(self.names, &cell.ty));
        quote!(#slot = #zero;)
    }

    /// Zeroes one cell, if the node has it.
    pub fn reset(&self, id: NodeId, purpose: Purpose) -> TokenStream {
        self.layout.cell(id, purpose).map(|cell| self.zero(cell)).unwrap_or_default()
    }

    /// Zeroes what the node stores for one run, the latest first.
    pub fn clear_cells(&self, id: NodeId) -> TokenStream {
        let cells = self.layout.cells_of(id).rev().filter(|cell| !cell.purpose.is_lasting());
        cells.map(|cell| self.zero(cell)).collect()
    }
}
