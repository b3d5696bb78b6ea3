//! What a tree stores, and where. The emitter writes it down, and `btc layout` reports it.
//!
//! A tree stores nothing that it cannot need, unless it is `#[save]`: then what it stores may not
//! depend on its numbers or conditions, which a patch is free to change.

mod purpose;
mod slots;

pub use purpose::Purpose;
pub use slots::{Pool, Slot, SlotType};

use super::primitive::behaviour;
use crate::lower::Plan;
use crate::program::{Argument, ExprKind, FieldId, LocalId, NodeId, NodeKind, Op, Place};
use crate::program::{Program, Tree, Type};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug)]
pub struct Layout<'p> {
    pub plan: Plan<'p>,
    /// Everything stored beside the cursors, the clock, the random stream and the public fields.
    pub cells: Vec<Cell>,
    pub pools: Vec<Pool>,
    pub has_clock: bool,
    /// The slot of the only timer, if that is counted down in place of a clock.
    pub countdown: Option<Slot>,
    pub has_random: bool,
    /// Whether it counts its ticks. That shows a scheduler that it was not left out, where no time does.
    pub has_stamp: bool,
    /// Indices into `cells`, by node.
    owned: Vec<Vec<usize>>,
    locals: BTreeMap<LocalId, usize>,
    fields: BTreeMap<FieldId, usize>,
}

/// One thing that a node remembers.
#[derive(Clone, Debug)]
pub struct Cell {
    /// A field's and the pending abort's is the root.
    pub owner: NodeId,
    pub purpose: Purpose,
    pub ty: SlotType,
    /// The type of the language that it holds, if its purpose does not settle that.
    pub value: Option<Type>,
    pub slot: Slot,
}

impl Cell {
    /// Whether its value has no zero, and so stands in an `Option`.
    pub fn is_optional(&self) -> bool {
        self.value.as_ref().is_some_and(
            |value| matches!(&self.ty, SlotType::Value(Type::Option(inner)) if **inner == *value),
        )
    }
}

/// What one node asks for.
pub struct Needs<'a, 'p> {
    pub plan: &'a Plan<'p>,
    pub id: NodeId,
    pub draws: bool,
    /// Whether a leaf can be idle with no timer.
    pub sleeps: bool,
    cells: Vec<Cell>,
}

impl Needs<'_, '_> {
    pub fn cell(&mut self, purpose: Purpose, ty: SlotType) {
        self.cells.push(Cell { owner: self.id, purpose, ty, value: None, slot: Slot::default() });
    }

    pub fn cell_if(&mut self, is_needed: bool, purpose: Purpose, ty: SlotType) {
        if is_needed {
            self.cell(purpose, ty);
        }
    }

    /// A cell for a value of the language.
    pub fn value(&mut self, purpose: Purpose, value: &Type) {
        let (ty, value) = (SlotType::for_value(self.plan.program, value), Some(value.clone()));
        self.cells.push(Cell { owner: self.id, purpose, ty, value, slot: Slot::default() });
    }

    /// A cell for a local, unless nothing could read it and it has nothing to drop.
    pub fn local(&mut self, local: Option<LocalId>) {
        let plan = self.plan;
        let is_kept = |&local: &LocalId| {
            plan.tree.save || plan.last_reader(local).is_some() || plan.tree[local].ty.is_owned()
        };
        if let Some(local) = local.filter(is_kept) {
            self.value(Purpose::Local(local), &plan.tree[local].ty);
        }
    }
}

impl<'p> Layout<'p> {
    pub fn new(program: &'p Program, tree: &'p Tree) -> Self {
        let plan = Plan::new(program, tree);
        let mut needs = Needs {
            plan: &plan,
            id: Tree::ROOT,
            draws: tree.save,
            sleeps: false,
            cells: Vec::new(),
        };
        let mut reads_now = tree.save;
        for id in plan.ids() {
            needs.id = id;
            behaviour(&plan, id).needs(&mut needs);
            if tree[id].kind.is_hook() {
                tree[id].block().iter().for_each(|&node| needs.local(plan.result_bound_by(node)));
            }
            needs.cell_if(plan[id].branch == Some(id), Purpose::Paused, SlotType::U16);
            needs.draws |= plan.computes(id, |kind| matches!(kind, ExprKind::Op(Op::Random, _)));
            reads_now |= matches!(tree[id].kind, NodeKind::Run(_));
            reads_now |= plan.computes(id, |kind| matches!(kind, ExprKind::Now));
        }
        needs.id = Tree::ROOT;
        add_private_fields(&mut needs);
        needs.cell_if(plan.can_delay_abort(Tree::ROOT), Purpose::AbortPending, SlotType::FLAG);

        let Needs { cells, draws, sleeps, .. } = needs;
        let mut layout = Layout {
            has_clock: false,
            countdown: None,
            has_stamp: false,
            has_random: draws,
            owned: vec![Vec::new(); tree.nodes.len()],
            locals: BTreeMap::new(),
            fields: BTreeMap::new(),
            pools: Vec::new(),
            cells,
            plan,
        };
        for (index, cell) in layout.cells.iter().enumerate() {
            if let Purpose::Field(field) = cell.purpose {
                layout.fields.insert(field, index);
                continue;
            }
            if let Purpose::Local(local) = cell.purpose {
                layout.locals.insert(local, index);
            }
            layout.owned[cell.owner.0].push(index);
        }
        slots::assign(&mut layout);
        // A tree that is reloaded hands its clock on.
        layout.countdown = layout.only_timer().filter(|_| !reads_now && !tree.item.live);
        let has_timers = layout.cells.iter().any(|cell| cell.purpose.needs_clock());
        layout.has_clock = reads_now || (has_timers && layout.countdown.is_none());
        layout.has_stamp = sleeps && !layout.has_clock;
        layout
    }

    /// The slot for times, if there is but one, and it only ever holds the end of a running timer.
    fn only_timer(&self) -> Option<Slot> {
        let pool = self.pools.iter().position(|it| it.ty == SlotType::Nanos && it.len == 1)?;
        let is_end = |cell: &Cell| match cell.purpose {
            Purpose::Deadline => self.plan[cell.owner].branch.is_none(),
            other => other == Purpose::Ready,
        };
        let mut cells = self.cells.iter().filter(|cell| cell.slot.pool == pool);
        cells.all(is_end).then_some(Slot { pool, index: 0 })
    }

    /// The cells that a node owns.
    pub fn cells_of(&self, id: NodeId) -> impl DoubleEndedIterator<Item = &Cell> {
        self.owned[id.0].iter().map(|&index| &self.cells[index])
    }

    /// The cell in which a node keeps something, if it does.
    pub fn cell(&self, id: NodeId, purpose: Purpose) -> Option<&Cell> {
        self.cells_of(id).find(|cell| cell.purpose == purpose)
    }

    /// The cell of a local that outlives a tick. Any other is a Rust variable.
    pub fn local(&self, local: LocalId) -> Option<&Cell> {
        self.locals.get(&local).map(|&index| &self.cells[index])
    }

    /// The cell of a field that is not public.
    pub fn field(&self, field: FieldId) -> Option<&Cell> {
        self.fields.get(&field).map(|&index| &self.cells[index])
    }
}

fn add_private_fields(needs: &mut Needs) {
    let tree = needs.plan.tree;
    let mut lent = BTreeSet::new();
    for node in &tree.nodes {
        if let NodeKind::Action(_, arguments, _) | NodeKind::Effect(_, arguments, _) = &node.kind {
            lent.extend(arguments.iter().filter_map(|argument| match argument {
                Argument::Reference(target) => Some(target.place),
                Argument::Value(_) => None,
            }));
        }
    }
    for (index, field) in tree.fields.iter().enumerate().filter(|(_, field)| !field.public) {
        let as_nanos = field.ty == Type::Duration && !lent.contains(&Place::Field(FieldId(index)));
        let ty = if as_nanos { SlotType::Nanos } else { SlotType::Value(field.ty.clone()) };
        needs.cell(Purpose::Field(FieldId(index)), ty);
    }
}
