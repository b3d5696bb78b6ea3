//! Decides a tree's layout: its cursors, what each node stores and where, and which nodes get a
//! function of their own. The emitter only writes this down.

mod cells;
mod cursors;
mod facts;
mod functions;
mod slots;
mod timers;

pub use cells::{Cell, Purpose};
pub use cursors::Points;
pub use slots::{Pool, Slot, SlotType};

use crate::program::{FieldId, LocalId, NodeId, NodeKind, Program, Tree};
use std::ops::{Index, Range};

/// The layout of one tree.
#[derive(Debug)]
pub struct Plan<'p> {
    pub program: &'p Program,
    pub tree: &'p Tree,
    /// One for each source node, then one for each chunk of a wide sequence or selector.
    pub nodes: Vec<NodePlan>,
    /// The highest resume point of each cursor. The root's cursor is the first.
    pub cursors: Vec<usize>,
    /// Everything stored beside the cursors, the clock, the random stream and the public fields.
    pub cells: Vec<Cell>,
    pub pools: Vec<Pool>,
    pub has_clock: bool,
    pub has_random: bool,
    locals: Vec<LocalPlan>,
    field_cells: Vec<Option<usize>>,
}

#[derive(Clone, Debug, Default)]
pub struct NodePlan {
    pub parent: Option<NodeId>,
    /// Its source children, or the chunks that hold them.
    pub children: Vec<NodeId>,
    /// The ids of the source nodes that it covers.
    pub covers: Range<usize>,
    /// The index of the cursor that says whether it is running.
    pub region: usize,
    /// The values of that cursor while it runs. A node that always ends in one tick has none.
    pub points: Option<Points>,
    /// Whether it can be running.
    pub can_run: bool,
    /// Whether an abort of it can be pending.
    pub latent: bool,
    /// Whether it can take control from a later branch of its parent.
    pub can_want_control: bool,
    /// Whether its code is a function of its own.
    pub outlined: bool,
    /// Indices into [`Plan::cells`].
    pub cells: Vec<usize>,
}

#[derive(Clone, Debug)]
struct LocalPlan {
    binder: NodeId,
    /// The ids of the nodes that read it, ascending.
    readers: Vec<usize>,
    /// Whether an abort may read it.
    read_on_abort: bool,
    cell: Option<usize>,
}

impl<'p> Plan<'p> {
    pub fn new(program: &'p Program, tree: &'p Tree) -> Self {
        let mut plan = Plan {
            program,
            tree,
            nodes: facts::of_nodes(program, tree),
            cursors: Vec::new(),
            cells: Vec::new(),
            pools: Vec::new(),
            has_clock: false,
            has_random: false,
            locals: facts::of_locals(tree),
            field_cells: vec![None; tree.fields.len()],
        };
        cursors::number(&mut plan);
        functions::split(&mut plan);
        cells::collect(&mut plan);
        slots::assign(&mut plan);
        plan
    }

    /// A node's kind. A chunk has that of its sequence or selector.
    pub fn kind(&self, id: NodeId) -> &'p NodeKind {
        &self.tree[self.source(id)].kind
    }

    /// The node itself, or for a chunk the sequence or selector that it is part of.
    pub fn source(&self, id: NodeId) -> NodeId {
        self[id].parent.filter(|_| self.is_chunk(id)).unwrap_or(id)
    }

    pub fn is_chunk(&self, id: NodeId) -> bool {
        id.0 >= self.tree.nodes.len()
    }

    /// The cells that a node owns.
    pub fn cells_of(&self, id: NodeId) -> impl Iterator<Item = &Cell> {
        self[id].cells.iter().map(|&index| &self.cells[index])
    }

    /// The slot in which a node keeps something, if it does.
    pub fn slot(&self, id: NodeId, purpose: Purpose) -> Option<Slot> {
        self.cells_of(id).find(|cell| cell.purpose == purpose).map(|cell| cell.slot)
    }

    /// The slot of a local that outlives a tick. Any other is a Rust variable.
    pub fn local_slot(&self, local: LocalId) -> Option<Slot> {
        self.locals[local.0].cell.map(|index| self.cells[index].slot)
    }

    /// The slot of a field that is not public.
    pub fn field_slot(&self, field: FieldId) -> Option<Slot> {
        self.field_cells[field.0].map(|index| self.cells[index].slot)
    }

    /// The node that gives a local its value.
    pub fn binder(&self, local: LocalId) -> NodeId {
        self.locals[local.0].binder
    }

    /// Whether this node or one below it reads the local.
    pub fn reads(&self, id: NodeId, local: LocalId) -> bool {
        let (readers, covers) = (&self.locals[local.0].readers, &self[id].covers);
        let first = readers.partition_point(|&reader| reader < covers.start);
        readers.get(first).is_some_and(|reader| covers.contains(reader))
    }

    /// The locals that are bound outside this node and read inside it.
    pub fn free_locals(&self, id: NodeId) -> Vec<LocalId> {
        let covers = self[id].covers.clone();
        let mut found = Vec::new();
        for node in &self.tree.nodes[covers.clone()] {
            facts::each_local_read(node, |local| found.push(local));
        }
        found.retain(|&local| !covers.contains(&self.binder(local).0));
        found.sort();
        found.dedup();
        found
    }
}

impl Index<NodeId> for Plan<'_> {
    type Output = NodePlan;

    fn index(&self, id: NodeId) -> &NodePlan {
        &self.nodes[id.0]
    }
}
