//! The code that tells the junctions above a target of its end. Each has a function of its own, which
//! calls that of the next one above.

use super::quiet::Chores;
use super::resume::Target;
use super::wide::MOST_ARMS;
use crate::emit::code::{Arm, Flow, Outcome, label, select};
use crate::emit::function::{Access, Function, Pace};
use crate::emit::machine::Machine;
use crate::emit::primitive::behaviour;
use crate::emit::types::number;
use crate::lower::Points;
use crate::program::NodeId;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use std::collections::BTreeMap;

/// The child of a junction that has just ended.
pub struct Ended {
    pub outcome: Outcome,
    /// What the junction asked to be told of that child.
    pub note: TokenStream,
}

impl Machine<'_> {
    /// Tells a junction that its child at `point` has ended.
    pub fn go_on(&mut self, junction: NodeId, ended: &Outcome, point: TokenStream) -> Flow {
        let above = self.junction_above(junction).filter(|_| self.is_passed_through(junction));
        let reach = if above.is_some() { self.top_of_stretch(junction) } else { junction };
        // Where the tree then starts anew, the result alone need cause no branch.
        let pace = if self.starts_steadily(junction) { Pace::Usual } else { Pace::Rare };
        let function = Function::new("after", junction, Access::Ticks).pace(pace).reach(reach);
        let function = self.point_parameter(point)(function.with("ended", quote!(Status), ended));
        self.call_flow(function, |this| {
            let flow = behaviour(this.plan, junction).go_on(this, junction);
            let Some(above) = above else { return flow };
            flow.then(|outcome| this.go_on(above, &outcome, quote!(point)))
        })
    }

    /// Whether no other junction stands between this one and a target below it.
    pub fn hears_first_of_each_end(&self, junction: NodeId) -> bool {
        let targets = self.targets(self.plan.children(junction));
        targets.iter().all(|target| self.junction_above(target.node) == Some(junction))
    }

    /// The tick of such a junction, if it has work. What follows the end of a child comes after it,
    /// and is no function.
    pub fn going_on_in_place(
        &mut self,
        junction: NodeId,
        tick: impl FnOnce(&mut Self) -> Flow,
    ) -> Flow {
        let outer = self.here.goes_on_in_place.replace(junction);
        let (block, tick) = (label("ticked"), tick(self).returned());
        self.here.goes_on_in_place = outer;
        behaviour(self.plan, junction).go_on(self, junction).after(quote! {
            let ended = #block: { #tick };
            if let Status::Running = ended { return Status::Running; }
        })
    }

    pub(super) fn go_on_at_one_of(
        &mut self,
        junctions: BTreeMap<Option<NodeId>, Vec<Points>>,
        first: NodeId,
        ended: &Outcome,
    ) -> Flow {
        let function = Function::rare("ended", first).reach(self.top_of_stretch(first));
        let function = function.with("ended", quote!(Status), ended);
        self.call_flow(self.point_parameter(quote!(point))(function), |this| {
            let ended = Outcome::In(quote!(ended));
            let arms = junctions.into_iter().map(|(junction, points)| {
                let flow = match junction {
                    Some(junction) => this.go_on(junction, &ended, quote!(point)),
                    None => ended.clone().into(),
                };
                Arm { points, code: flow.body() }
            });
            Flow::status(select(&quote!(point), arms.collect()))
        })
    }

    /// The start of a junction's [`go_on`](crate::emit::primitive::Behaviour::go_on): finishes the
    /// child that has ended. `note` gives a number for each child, by its index.
    pub fn take_ended_child(
        &mut self,
        id: NodeId,
        note: Option<&dyn Fn(usize, NodeId) -> TokenStream>,
        then: impl FnOnce(&mut Self, Ended) -> Flow,
    ) -> Flow {
        let (children, leave) = (self.running_targets(id), self.leave_own_point(id));
        let note_of = |this: &Self, child: NodeId| {
            let index = this.plan.children(id).partition_point(|&earlier| earlier < child);
            note.map(|note| note(index, child)).unwrap_or_default()
        };
        if let [only] = children[..] {
            let (flow, note) = (self.finish_child(only.node), note_of(self, only.node));
            return flow.then(|outcome| then(self, Ended { outcome, note })).after(leave);
        }
        let (mut steps, outcome) = self.finish_one_of(id, &children);
        if note.is_some() {
            let with_point = self.point_parameter(quote!(point));
            let function = || with_point(Function::new("note", id, Access::Numbers));
            let note =
                self.select_in_parts(&children, function, Some(quote!(u16)), &mut |this, part| {
                    let arm = |child: &Target| Arm {
                        points: vec![child.points],
                        code: note_of(this, child.node),
                    };
                    part.iter().map(arm).collect()
                });
            steps.extend([quote!(let child: u16 = #note;)]);
        }
        then(self, Ended { outcome, note: quote!(child) }).after(quote!(#leave #steps))
    }

    fn finish_child(&mut self, child: NodeId) -> Flow {
        let known = behaviour(self.plan, self.below_wrappers(child)).only_result();
        self.finish_wrappers(child, known.map_or(Outcome::In(quote!(ended)), Outcome::Known).into())
    }

    /// The statements that finish the child at `point`, and its result.
    fn finish_one_of(&mut self, id: NodeId, children: &[Target]) -> (TokenStream, Outcome) {
        let (quiet, loud) = self.sort_ends(children);
        let mut chores = Chores::default();
        if loud.is_empty()
            && (quiet.len() == 1 || children.len() <= MOST_ARMS)
            && quiet.values().all(|(_, own)| chores.admit(Some(own)))
        {
            let arms = quiet.into_iter().map(|(wrappers, (points, _))| Arm {
                points,
                code: number(wrappers).into_token_stream(),
            });
            let wrappers = select(&quote!(point), arms.collect());
            return (self.end_quietly(id, wrappers, &chores), Outcome::In(quote!(ended)));
        }
        let with_point = self.point_parameter(quote!(point));
        let function = || {
            let function = Function::new("finish", id, Access::Ticks);
            with_point(function.with("ended", quote!(Status), quote!(ended)))
        };
        let status =
            self.select_in_parts(children, function, Some(quote!(Status)), &mut |this, part| {
                let (quiet, loud) = this.sort_ends(part);
                let loud = loud.into_iter().map(|Target { node, points }| Arm {
                    points: vec![points],
                    code: this.finish_child(node).body(),
                });
                let mut arms: Vec<_> = loud.collect();
                arms.extend(quiet.into_iter().map(|(wrappers, (points, chores))| {
                    let finish = this.end_quietly(id, number(wrappers), &chores);
                    Arm { points, code: quote!(#finish ended) }
                }));
                arms
            });
        (quote!(let status = #status;), Outcome::In(quote!(status)))
    }

    /// The children that end quietly, by their number of wrappers, and the others.
    fn sort_ends(&self, children: &[Target]) -> (QuietEnds, Vec<Target>) {
        let (mut quiet, mut loud) = (QuietEnds::new(), Vec::new());
        for &child in children {
            let joins = self.quiet_end(child.node).is_some_and(|(wrappers, own)| {
                let (points, chores) = quiet.entry(wrappers).or_default();
                chores.admit(Some(&own)).then(|| child.points.add_to(points)).is_some()
            });
            loud.extend((!joins).then_some(child));
        }
        quiet.retain(|_, (points, _)| !points.is_empty());
        (quiet, loud)
    }
}

type QuietEnds = BTreeMap<usize, (Vec<Points>, Chores)>;
