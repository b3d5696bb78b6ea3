//! The code that ticks a running node.
//!
//! Most nodes have nothing to do while their child runs on. A tick passes through these, with one
//! `match` on the cursor, to a *target*: the running leaf, or the next node that has work. Only if
//! that ends do the nodes in between hear of it: see `ended.rs`.

use crate::emit::code::{Arm, Flow, Test, label};
use crate::emit::function::{Access, Function, Pace};
use crate::emit::layout::Slot;
use crate::emit::machine::Machine;
use crate::emit::primitive::{Role, behaviour};
use crate::emit::storage;
use crate::lower::Points;
use crate::program::NodeId;
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::BTreeMap;

#[derive(Clone, Copy)]
pub(super) struct Target {
    pub node: NodeId,
    pub points: Points,
}

impl Machine<'_> {
    /// A later tick of a node, with all that follows its end.
    pub fn resume(&mut self, id: NodeId) -> Flow {
        let wait = self.return_if_waiting(&[id]);
        self.resume_unless_waiting(id).after(wait)
    }

    /// The same, after [`Self::return_if_waiting`].
    pub fn resume_unless_waiting(&mut self, id: NodeId) -> Flow {
        let targets = self.targets(&[id]);
        let needs_point = targets.len() > 1 || self.junction_above(targets[0].node).is_some();
        let mut flow = self.jump_to(&[id]);
        if self.plan.children(self.below_wrappers(id)).is_empty() {
            flow = flow.and(|_| self.leave_own_point(id));
        }
        let flow = self.finish_wrappers(id, flow);
        if needs_point { flow.after(self.read_point(id)) } else { flow }
    }

    /// The same as an expression, for a parent with more to do when the node is running.
    pub fn status_of_resumed(&mut self, id: NodeId) -> TokenStream {
        let function = Function::new("resume", id, Access::Ticks).pace(Pace::Steady);
        self.call(function, Some(quote!(Status)), |this| this.resume(id).body())
    }

    /// Puts the node's cursor in the variable `point`.
    pub fn read_point(&self, id: NodeId) -> TokenStream {
        let cursor = self.cursor(id);
        quote!(let point = #cursor;)
    }

    /// Ticks whichever of these nodes is running, and gives the status of the junction above them.
    pub fn jump(&mut self, nodes: &[NodeId]) -> Flow {
        let wait = self.return_if_waiting(nodes);
        self.jump_to(nodes).after(wait)
    }

    fn jump_to(&mut self, nodes: &[NodeId]) -> Flow {
        let (targets, tested) = (&self.targets(nodes), self.telling_deadline(nodes));
        let wait = self.deadline_of_wait(targets[0].node);
        let waits_alike =
            |other: &Target| wait.is_some() && self.deadline_of_wait(other.node) == wait;
        let flow = if tested.is_some() && targets.iter().all(waits_alike) {
            Flow::known(true)
        } else if targets[1..].iter().all(waits_alike) {
            self.tick_target(targets[0].node)
        } else {
            Flow::status(self.tick_one_of(targets, tested))
        };
        let mut junctions = BTreeMap::<_, Vec<_>>::new();
        for target in targets {
            junctions.entry(self.junction_above(target.node)).or_default().push(target.points);
        }
        match (junctions.len(), junctions.keys().next()) {
            (1, Some(None)) => flow,
            (1, Some(&junction)) if junction == self.here.goes_on_in_place => {
                flow.broken(&label("ticked"))
            }
            (1, Some(&Some(junction))) => {
                flow.then(|outcome| self.go_on(junction, &outcome, quote!(point)))
            }
            _ => flow.then(|outcome| self.go_on_at_one_of(junctions, targets[0].node, &outcome)),
        }
    }

    /// The waits on the slot `tested` are known to be over.
    fn tick_one_of(&mut self, targets: &[Target], tested: Option<Slot>) -> TokenStream {
        let point = self.point_parameter(quote!(point));
        let function = || Function::new("jump", targets[0].node, Access::Ticks);
        let reach = self.top_of_stretch(targets[0].node);
        let function = || point(function().reach(reach));
        self.select_in_parts(targets, function, Some(quote!(Status)), &mut |this, targets| {
            let mut arms: Vec<Arm> = Vec::new();
            let mut waits = BTreeMap::new();
            let is_over =
                |target: &&Target| tested.is_some() && this.deadline_of_wait(target.node) == tested;
            let (over, others): (Vec<&Target>, Vec<_>) = targets.iter().partition(is_over);
            for target in others {
                let first = this
                    .deadline_of_wait(target.node)
                    .map(|slot| *waits.entry(slot).or_insert(arms.len()));
                match first.and_then(|first| arms.get_mut(first)) {
                    Some(same_wait) => same_wait.points.push(target.points),
                    None => {
                        let code = this.tick_target(target.node).body();
                        arms.push(Arm { points: vec![target.points], code });
                    }
                }
            }
            // The last arm needs no test, which often leaves too few for a jump table.
            let points: Vec<_> = over.iter().map(|target| target.points).collect();
            arms.extend(
                (!points.is_empty()).then(|| Arm { points, code: quote!(Status::Success) }),
            );
            arms
        })
    }

    /// A target's own tick. Finishing it is left to the code above.
    pub fn tick_target(&mut self, id: NodeId) -> Flow {
        let behaviour = behaviour(self.plan, id);
        if self.plan.children(id).is_empty() || self.is_passed_through(id) || self.is_brief(id) {
            return behaviour.tick(self, id);
        }
        let function = Function::new("tick", id, Access::Ticks)
            .reach(behaviour.reach(self.plan, id))
            .pace(Pace::Steady);
        self.call_flow(function, |this| match this.has_work(id) {
            true => behaviour.tick(this, id),
            false => this.jump(this.plan.children(id)).after(this.read_point(id)),
        })
    }

    /// Whether it is a gate that tests itself over one target, which is too little for a function.
    fn is_brief(&self, id: NodeId) -> bool {
        let plan = self.plan;
        plan[id].primitive.gate().is_some_and(|gate| gate.watches)
            && !plan[id].shields
            && self.is_quiet_below(id)
            && self.targets(plan.children(id)).len() == 1
    }

    pub(super) fn targets(&self, nodes: &[NodeId]) -> Vec<Target> {
        let mut targets = Vec::new();
        let mut stack: Vec<_> = nodes.iter().rev().copied().collect();
        while let Some(node) = stack.pop() {
            let Some(points) = self.plan[node].points else { continue };
            if !self.is_passed_through(node) {
                targets.push(Target { node, points });
                continue;
            }
            if self.plan.has_own_point(node) {
                targets.push(Target { node, points: Points { last: points.first, ..points } });
            }
            stack.extend(self.plan.children(node).iter().rev());
        }
        targets
    }

    /// Whether the node does anything on a tick in which its child runs on.
    pub fn has_work(&self, id: NodeId) -> bool {
        behaviour(self.plan, id).has_work(self.plan, id)
    }

    pub(super) fn is_passed_through(&self, id: NodeId) -> bool {
        (!self.has_work(id) && !self.plan[id].is_heavy) || self.is_tested_by_its_chain(id)
    }

    pub(super) fn is_passed_wrapper(&self, id: NodeId) -> bool {
        behaviour(self.plan, id).role(self.plan, id) == Role::Wrapper && self.is_passed_through(id)
    }

    /// The first node from this one down that is a junction or a target.
    pub(super) fn below_wrappers(&self, mut id: NodeId) -> NodeId {
        while self.is_passed_wrapper(id) {
            id = self.plan.child(id);
        }
        id
    }

    /// The junction that hears of this node's end, unless a node with work stands before it.
    pub(super) fn junction_above(&self, id: NodeId) -> Option<NodeId> {
        let above = self.plan.ancestors(id).find(|&above| !self.is_passed_wrapper(above))?;
        (behaviour(self.plan, above).role(self.plan, above) == Role::Junction).then_some(above)
    }

    /// The last junction that the end of this node can reach by calls.
    pub(super) fn top_of_stretch(&self, id: NodeId) -> NodeId {
        let mut top = id;
        while let Some(above) = self.junction_above(top) {
            top = above;
            if !self.is_passed_through(top) {
                break;
            }
        }
        top
    }

    /// Finishes the junction or target below this node, then each wrapper up to this one.
    pub(super) fn finish_wrappers(&mut self, id: NodeId, mut flow: Flow) -> Flow {
        if self.is_passed_wrapper(id) {
            let below = self.finish_wrappers(self.plan.child(id), flow);
            flow = below.then(|outcome| behaviour(self.plan, id).child_ended(self, id, outcome));
        }
        self.finish(id, flow)
    }

    pub(super) fn point_parameter(
        &self,
        point: TokenStream,
    ) -> impl Fn(Function) -> Function + use<> {
        let ty = storage::cursor_type(self.plan);
        move |function| function.with("point", ty.clone(), &point)
    }

    /// The children that can be running.
    pub(super) fn running_targets(&self, id: NodeId) -> Vec<Target> {
        let children = self.plan.children(id).iter();
        children
            .filter_map(|&node| Some(Target { node, points: self.plan[node].points? }))
            .collect()
    }

    /// Whether the variable `point` is in this range of nodes.
    pub fn is_point_in(&self, nodes: &[NodeId]) -> Test {
        let points = nodes.iter().filter_map(|&node| self.plan[node].points);
        let points = points.reduce(|earlier, later| Points { last: later.last, ..earlier });
        points.map_or(Test::Known(false), |points| Test::within(&quote!(point), points))
    }
}
