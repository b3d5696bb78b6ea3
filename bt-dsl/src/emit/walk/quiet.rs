//! Most nodes have nothing to do as they end or are aborted, but to zero their cells.
//!
//! Such *quiet* nodes need no code of their own, and no jump to find the one that ran: the slots of
//! all of them are zeroed, and the probe reads from its table whom to tell of.

use super::resume::Target;
use crate::emit::code::Arm;
use crate::emit::declarations::abort_method;
use crate::emit::function::{Access, Function, Pace};
use crate::emit::layout::{Layout, Slot};
use crate::emit::machine::Machine;
use crate::emit::primitive::behaviour;
use crate::emit::storage;
use crate::emit::types::number;
use crate::lower::Points;
use crate::lower::primitive::Primitive;
use crate::program::{MemberId, NodeId, Tree};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use std::collections::{BTreeMap, BTreeSet};

/// To zero more slots costs more than to find out which are in use.
const MOST_SLOTS: usize = 6;

/// What quiet nodes leave to be done.
#[derive(Clone, Default)]
pub struct Chores {
    slots: BTreeSet<Slot>,
    has_action: bool,
}

impl Chores {
    /// Those of the node itself. An owned value is dropped in its turn, and a pause keeps its cells.
    fn of(layout: &Layout, id: NodeId) -> Option<Chores> {
        let mut cells = layout.cells_of(id).filter(|cell| !cell.purpose.is_lasting());
        let slots = cells.try_fold(BTreeSet::new(), |mut slots, cell| {
            slots.insert(cell.slot);
            (!cell.ty.is_owned()).then_some(slots)
        });
        let has_action = matches!(layout.plan[id].primitive, Primitive::Action(_));
        Some(Chores { slots: slots.filter(|_| layout.plan[id].branch.is_none())?, has_action })
    }

    /// `None` if they are too many.
    fn and(&self, other: &Chores) -> Option<Chores> {
        let (slots, has_action) = (&self.slots | &other.slots, self.has_action || other.has_action);
        (slots.len() <= MOST_SLOTS).then_some(Chores { slots, has_action })
    }

    /// Takes on those of a quiet node, if there is room for them.
    pub(super) fn admit(&mut self, other: Option<&Chores>) -> bool {
        other.and_then(|other| self.and(other)).map(|both| *self = both).is_some()
    }
}

/// For each node, the chores of an abort of it, if that and all below it are quiet.
pub fn quiet_aborts(layout: &Layout) -> Vec<Option<Chores>> {
    let plan = &layout.plan;
    let mut all: Vec<Option<Chores>> = vec![None; plan.tree.nodes.len()];
    for id in plan.ids().rev().filter(|&id| behaviour(plan, id).aborts_quietly(plan, id)) {
        all[id.0] = Chores::of(layout, id).and_then(|own| {
            let mut below = plan.running_children(id).into_iter();
            below.try_fold(own, |chores, child| chores.and(all[child.0].as_ref()?))
        });
    }
    all
}

impl Machine<'_> {
    /// Whether [`Self::abort_quietly`] can do for all that runs below this node.
    pub fn is_quiet_below(&self, id: NodeId) -> bool {
        let (mut chores, children) = (Chores::default(), self.plan.running_children(id));
        !self.plan[id].primitive.is_fork()
            && !children.is_empty()
            && children.iter().all(|child| chores.admit(self.quiet_aborts[child.0].as_ref()))
    }

    /// Aborts whichever of these children of `id` is running.
    pub(super) fn abort_quietly(
        &mut self,
        id: NodeId,
        children: &[Target],
        chores: &Chores,
    ) -> TokenStream {
        let (node, cursor, zero) = (number(id.0), self.cursor(id), self.zero_slots(chores));
        let hook = chores.has_action.then(|| {
            let hook = match children {
                [only] if only.points.first == only.points.last && !self.plan.has_own_point(id) => {
                    self.hooks(&self.actions_in(only.node, self.plan[id].region)).remove(0).code
                }
                _ => self.abort_any_action(id),
            };
            let forget = self.forget_answers();
            quote!(#hook #forget)
        });
        quote!(#hook trace.aborted_below(#node, #cursor); #cursor = 0; #zero)
    }

    /// Calls the hook of the action at this node's cursor, if one is there.
    fn abort_any_action(&mut self, id: NodeId) -> TokenStream {
        let (plan, with_point) = (self.plan, self.point_parameter(self.cursor(id)));
        let region = plan[id].region;
        let pace = if plan.is_large(Tree::ROOT) { Pace::Bulky } else { Pace::Usual };
        let function = || Function::new("stop_action", Tree::ROOT, Access::Stops).region(region);
        let call = self.call(with_point(function().pace(pace)), None, |this| {
            let (actions, with_point) =
                (this.actions_in(Tree::ROOT, region), this.point_parameter(quote!(point)));
            this.select_in_parts(&actions, || with_point(function()), None, &mut |this, actions| {
                let mut arms = this.hooks(actions);
                arms.push(Arm { points: Vec::new(), code: TokenStream::new() });
                arms
            })
        });
        quote!(#call;)
    }

    /// The quiet actions of one cursor, at or below a node.
    fn actions_in(&self, id: NodeId, region: usize) -> Vec<Target> {
        let plan = self.plan;
        let actions = plan.subtree(id).filter(|&node| {
            matches!(plan[node].primitive, Primitive::Action(_))
                && plan[node].region == region
                && self.quiet_aborts[node.0].is_some()
        });
        actions.filter_map(|node| Some(Target { node, points: plan[node].points? })).collect()
    }

    /// An arm for each member that these actions call.
    fn hooks(&self, actions: &[Target]) -> Vec<Arm> {
        let mut by_member = BTreeMap::<MemberId, Vec<Points>>::new();
        for &Target { node, points } in actions {
            if let Primitive::Action(action) = &self.plan[node].primitive {
                points.add_to(by_member.entry(action.member).or_default());
            }
        }
        let arms = by_member.into_iter().map(|(member, points)| {
            let hook = abort_method(self.names, &self.plan.program[member]);
            Arm { points, code: quote!(A::#hook(agent);) }
        });
        arms.collect()
    }

    /// How many wrappers end with this child of a junction, and their chores, if they are quiet.
    pub(super) fn quiet_end(&self, mut id: NodeId) -> Option<(usize, Chores)> {
        let (mut wrappers, mut chores) = (0, Chores::of(self.layout, id)?);
        while self.is_passed_wrapper(id) {
            behaviour(self.plan, id).ends_quietly().then_some(())?;
            id = self.plan.child(id);
            (wrappers, chores) = (wrappers + 1, chores.and(&Chores::of(self.layout, id)?)?);
        }
        Some((wrappers, chores))
    }

    /// Finishes the child of `id` at `point`, whose result is in `ended`.
    pub(super) fn end_quietly(
        &self,
        id: NodeId,
        wrappers: impl ToTokens,
        chores: &Chores,
    ) -> TokenStream {
        let (node, zero) = (number(id.0), self.zero_slots(chores));
        quote!(trace.end_below(#node, point, #wrappers, ended); #zero)
    }

    fn zero_slots(&self, chores: &Chores) -> TokenStream {
        let steps = chores.slots.iter().map(|&slot| {
            let zero = storage::zero(self.names, &self.layout.pools[slot.pool].ty);
            let slot = storage::slot(self.layout, slot);
            quote!(#slot = #zero;)
        });
        steps.collect()
    }
}
