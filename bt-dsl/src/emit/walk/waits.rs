//! A tree spends most of its ticks in a `wait`, so that is tested before the cursor is.

use crate::emit::layout::{Purpose, Slot};
use crate::emit::machine::Machine;
use crate::emit::storage;
use crate::program::NodeId;
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::BTreeSet;

impl Machine<'_> {
    /// Ends the tick if a wait is all that runs in these nodes, and its time is not up.
    pub fn return_if_waiting(&self, nodes: &[NodeId]) -> TokenStream {
        let deadline = self.telling_deadline(nodes).map(|slot| storage::slot(self.layout, slot));
        let wait = deadline.map(|it| self.is_before(it).then(quote!(return Status::Running;)));
        wait.unwrap_or_default()
    }

    /// A slot that, in these nodes, only waits use, with nothing to do above them. It is zero
    /// unless one of those runs.
    pub(super) fn telling_deadline(&self, nodes: &[NodeId]) -> Option<Slot> {
        let targets = self.targets(nodes);
        let waits = targets.iter().map(|target| target.node);
        // A paused wait keeps its time.
        let waits = waits.filter(|&node| self.plan[node].branch.is_none());
        let slot = waits.clone().find_map(|node| self.deadline_of_wait(node))?;
        let waits: BTreeSet<_> =
            waits.filter(|&it| self.deadline_of_wait(it) == Some(slot)).collect();
        let below = nodes.iter().flat_map(|&node| self.plan.subtree(node));
        let mut users = below.flat_map(|node| self.layout.cells_of(node));
        users.all(|cell| cell.slot != slot || waits.contains(&cell.owner)).then_some(slot)
    }

    /// Waits that share a slot also share their code.
    pub(super) fn deadline_of_wait(&self, id: NodeId) -> Option<Slot> {
        let cell = self.layout.cell(id, Purpose::Deadline);
        cell.filter(|_| self.plan.children(id).is_empty()).map(|cell| cell.slot)
    }
}
