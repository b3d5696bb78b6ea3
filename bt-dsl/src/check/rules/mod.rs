//! The rules that depend on a node's place, judged once calls are written out.

mod aborts;
mod observers;
mod placement;
mod reach;
mod reactive;

use std::ops::Range;

use super::expand::{Expansion, Spot};
use super::report::Report;
use crate::diagnostic::Code;
use crate::program::{NodeId, NodeKind, Tree};

pub fn judge(expansion: &Expansion, report: &mut Report) {
    if expansion.tree.nodes.is_empty() {
        return;
    }
    let mut judge = Judge::new(expansion, report);
    judge.abort_modes();
    judge.latent_actions();
    judge.blocks();
    judge.ranks();
    judge.references();
    judge.unreachable_nodes();
    judge.restarts();
    judge.overlapping_actions();
    judge.idle_observers();
    judge.exit_hooks();
}

struct Judge<'j> {
    expansion: &'j Expansion<'j>,
    tree: &'j Tree,
    report: &'j mut Report,
    parents: Vec<Option<NodeId>>,
    /// For each node, the index after its last descendant.
    ends: Vec<usize>,
    has_doubt: bool,
}

impl<'j> Judge<'j> {
    fn new(expansion: &'j Expansion<'j>, report: &'j mut Report) -> Self {
        let tree = &*expansion.tree;
        let (mut parents, mut ends) = (vec![None; tree.nodes.len()], vec![0; tree.nodes.len()]);
        for (index, node) in tree.nodes.iter().enumerate().rev() {
            node.children.iter().for_each(|child| parents[child.0] = Some(NodeId(index)));
            ends[index] = node.children.last().map_or(index + 1, |last| ends[last.0]);
        }
        let has_doubt = expansion.notes.iter().any(|note| note.is_in_doubt);
        Self { expansion, tree, report, parents, ends, has_doubt }
    }

    fn nodes(&self) -> impl Iterator<Item = (NodeId, &'j NodeKind)> + use<'j> {
        self.nodes_in(0..self.tree.nodes.len())
    }

    /// A node and all below it.
    fn branch(&self, id: NodeId) -> Range<usize> {
        id.0..self.ends[id.0]
    }

    fn nodes_in(
        &self,
        range: Range<usize>,
    ) -> impl Iterator<Item = (NodeId, &'j NodeKind)> + use<'j> {
        let tree = self.tree;
        range.map(move |index| (NodeId(index), &tree.nodes[index].kind))
    }

    /// Each node above this one, with its child on the way there.
    fn ancestors(&self, id: NodeId) -> impl Iterator<Item = (NodeId, NodeId)> {
        let step = |child: NodeId| self.parents[child.0].map(|parent| (parent, child));
        std::iter::successors(step(id), move |&(parent, _)| step(parent))
    }

    fn wraps(&self, parent: NodeId, child: NodeId) -> bool {
        self.tree[parent].kind.is_decorator() && self.tree[parent].decorated() == child
    }

    fn is_in_doubt(&self, id: NodeId) -> bool {
        self.expansion.notes[id.0].is_in_doubt
    }

    fn spot(&self, id: NodeId) -> Spot {
        self.expansion.notes[id.0].spot
    }

    /// Reports `offender` for not fitting with `context`, which gets the second label.
    fn blame(
        &mut self,
        code: Code,
        offender: NodeId,
        (context, label): (NodeId, &str),
        message: String,
        help: impl Into<String>,
    ) {
        let spots = [self.spot(offender), self.spot(context)];
        if let Some(report) = self.expansion.blame(self.report, code, spots, message, help)
            && offender != context
        {
            report.also(spots[1].span, label);
        }
    }
}
