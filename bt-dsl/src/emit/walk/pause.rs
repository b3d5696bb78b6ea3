//! What a `@resume` keeps.
//!
//! Below one, an abort leaves each node's cells as they are, and notes the innermost node of each
//! branch. Entering a node whose branch has such a note is a *return*. A node that orders an abort
//! there forgets all this afterwards.

use crate::emit::code::Test;
use crate::emit::function::{Access, Function};
use crate::emit::layout::{Cell, Purpose};
use crate::emit::machine::Machine;
use crate::emit::types::number;
use crate::lower::primitive::{Fork, Primitive};
use crate::program::NodeId;
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::BTreeMap;

impl<'m> Machine<'m> {
    /// The id of the node at which this one's branch is paused, or 0.
    pub fn paused(&self, id: NodeId) -> Option<TokenStream> {
        self.cell(self.plan[id].branch?, Purpose::Paused)
    }

    /// Whether a node that is being entered goes on from a pause.
    pub fn is_returning(&self, id: NodeId) -> Test {
        self.paused(id).map_or(Test::Known(false), |paused| !Test::is_zero(paused))
    }

    /// Ends the return if the pause was at this very node.
    pub fn arrive(&self, id: NodeId) -> TokenStream {
        let Some(paused) = self.paused(id) else { return TokenStream::new() };
        let is_here = Test::Known(self.ends_branch(id)).or(Test::equal(&paused, number(id.0)));
        is_here.then(quote!(#paused = 0;))
    }

    /// Sets a node's deadline as it is entered: after `duration`, or after the time that was left.
    pub fn start_deadline(&self, id: NodeId, duration: TokenStream) -> TokenStream {
        let Some(deadline) = self.cell(id, Purpose::Deadline) else { return TokenStream::new() };
        let length = self.is_returning(id).then_else(deadline.clone(), duration);
        let end = self.time_after(length);
        quote!(#deadline = #end;)
    }

    /// What an abort does to a node's cells below a `@resume`.
    pub(super) fn pause(&mut self, id: NodeId) -> TokenStream {
        let mut steps = self.drop_what_it_gave_up(id);
        steps.extend(self.reset(id, Purpose::Memory));
        steps.extend(self.reset(id, Purpose::Deferred));
        if let Some(deadline) = self.cell(id, Purpose::Deadline) {
            steps.extend(quote!(#deadline = u64::saturating_sub(#deadline, tree.now);));
        }
        if let Some(paused) = self.paused(id).filter(|_| self.can_be_paused_at(id)) {
            let (is_innermost, node) =
                (Test::Known(self.ends_branch(id)).or(Test::is_zero(&paused)), number(id.0));
            steps.extend(is_innermost.then(quote!(#paused = #node;)));
        }
        steps.extend(self.drop_branch_if_given_up(id));
        steps
    }

    pub fn can_be_paused_at(&self, id: NodeId) -> bool {
        self.plan.has_own_point(id)
            || self.ends_branch(id)
            || !matches!(self.has_given_up_values(id), Test::Known(false))
    }

    /// Whether the node was itself waiting for an abort, of nodes that may own values.
    pub fn has_given_up_values(&self, id: NodeId) -> Test {
        use Purpose::{Chosen, Restarting, Rival, Stopping, Verdict};
        let concludes = matches!(&self.plan[id].primitive, Primitive::Fork(fork)
            if !matches!(fork, Fork::Background { is_awaited: true }));
        let waits = [Stopping, Restarting, Chosen, Rival].into_iter();
        let waits =
            Test::any(waits.chain(concludes.then_some(Verdict)).map(|to| self.is_set(id, to)));
        match waits {
            Test::Code(..) if self.plan[id].branch.is_some() && self.owns_bindings(id) => waits,
            _ => Test::Known(false),
        }
    }

    /// The return would forget what that abort has left, but an owned value may not wait so long.
    fn drop_what_it_gave_up(&mut self, id: NodeId) -> TokenStream {
        let has_given_up = self.has_given_up_values(id);
        if let Test::Known(_) = has_given_up {
            return TokenStream::new();
        }
        let mut steps: TokenStream = match self.plan[id].primitive.is_fork() {
            true => self.plan.running_children(id).into_iter().map(|it| self.forget(it)).collect(),
            false => self.forget_below(id),
        };
        if let Some(chosen) = self.cell(id, Purpose::Chosen) {
            for cell in self.layout.cells_of(id).rev() {
                let Purpose::Local(local) = cell.purpose else { continue };
                let is_later = Test::less(&chosen, number(self.plan.binder(local).0));
                steps.extend(is_later.then(self.zero(cell)));
            }
        }
        has_given_up.then(steps)
    }

    /// Nor may those of a fork's child wait for the latent abort of a sibling.
    fn drop_branch_if_given_up(&mut self, id: NodeId) -> TokenStream {
        let plan = self.plan;
        if plan[id].branch != Some(id) || !self.owns_bindings(id) {
            return TokenStream::new();
        }
        let keeps = |above: &NodeId| matches!(plan[*above].primitive, Primitive::Resume(_));
        let inside = plan.ancestors(id).take_while(|above| !keeps(above));
        match Test::any(inside.map(|above| self.has_given_up_values(above))) {
            Test::Known(_) => TokenStream::new(),
            has_given_up => has_given_up.then(self.forget(id)),
        }
    }

    fn owns_bindings(&self, id: NodeId) -> bool {
        let mut cells = self.plan.subtree(id).flat_map(|node| self.layout.cells_of(node));
        cells.any(|cell| matches!(cell.purpose, Purpose::Local(_)) && cell.ty.is_owned())
    }

    /// Whether no node below this one is in the same branch.
    fn ends_branch(&self, id: NodeId) -> bool {
        let plan = self.plan;
        plan.children(id).iter().all(|&child| plan[child].branch != plan[id].branch)
    }

    /// Forgets what is paused below a node, but for what another `@resume` keeps.
    pub fn forget_below(&mut self, id: NodeId) -> TokenStream {
        let Some(branch) = self.plan[id].branch else { return TokenStream::new() };
        let note = self.layout.cell(branch, Purpose::Paused);
        let cells = self.paused_cells(self.plan.children(id)).into_iter().chain(note).collect();
        self.zero_all(Function::new("forget_in", id, Access::Forgets), cells)
    }

    /// The same for the child of a fork, and all below it.
    pub fn forget(&mut self, child: NodeId) -> TokenStream {
        let cells = self.paused_cells(&[child]);
        self.zero_all(Function::new("forget", child, Access::Forgets), cells)
    }

    /// Forgets the place of each `@resume` at or below this node.
    pub fn forget_every_place(&mut self, id: NodeId) -> TokenStream {
        let plan = self.plan;
        let resumes =
            plan.subtree(id).filter(|&node| matches!(plan[node].primitive, Primitive::Resume(_)));
        let resumed: Vec<_> = resumes.map(|node| plan.child(node)).collect();
        let cells = self.paused_cells(&resumed);
        self.zero_all(Function::new("forget_all", id, Access::Forgets), cells)
    }

    fn paused_cells(&self, nodes: &[NodeId]) -> Vec<&'m Cell> {
        let (plan, layout) = (self.plan, self.layout);
        let (mut cells, mut stack) = (Vec::new(), nodes.to_vec());
        while let Some(node) = stack.pop() {
            if plan[node].branch.is_some() {
                let is_kept =
                    |cell: &&Cell| !cell.purpose.is_lasting() || cell.purpose == Purpose::Paused;
                cells.extend(layout.cells_of(node).filter(is_kept));
                if !matches!(plan[node].primitive, Primitive::Resume(_)) {
                    stack.extend(plan.children(node));
                }
            }
        }
        cells
    }

    /// Zeroes each slot once, the innermost first.
    fn zero_all(&mut self, function: Function, cells: Vec<&Cell>) -> TokenStream {
        let by_slot: BTreeMap<_, _> = cells.into_iter().map(|cell| (cell.slot, cell)).collect();
        let steps = by_slot.values().rev().map(|cell| self.zero(cell)).collect();
        if by_slot.len() <= 2 {
            return steps;
        }
        let call = self.call(function, None, |_| steps);
        quote!(#call;)
    }
}
