//! Enters a chain's children in order, from the one that holds the node `first`.

use crate::emit::code::{Flow, Test};
use crate::emit::function::{Access, Function, Pace};
use crate::emit::layout::Purpose;
use crate::emit::machine::Machine;
use crate::emit::types::number;
use crate::lower::Plan;
use crate::lower::primitive::Chain;
use crate::program::{NodeId, Tree};
use proc_macro2::TokenStream;
use quote::quote;
use std::ops::Range;

/// A chain that weighs more nodes than this is cut into parts.
const PART: usize = 24;
/// One with more children stores all its `let`s, so that it can be cut anywhere.
const WIDE: usize = 64;

pub(super) fn is_wide(plan: &Plan, id: NodeId) -> bool {
    plan.children(id).len() > WIDE
}

/// Whether the chain is ever entered past its first child.
fn seeks(chain: &Chain, plan: &Plan, id: NodeId) -> bool {
    chain.keeps_place
        || (1..plan.children(id).len()).any(|index| is_entrance(chain, plan, id, index))
}

fn is_entrance(chain: &Chain, plan: &Plan, id: NodeId, index: usize) -> bool {
    let (before, child) = (plan.children(id)[index - 1], plan.children(id)[index]);
    chain.keeps_place
        || plan[before].can_run
        || plan[child].branch.is_some()
        || [before, child].iter().any(|it| plan[id].polled.binary_search(it).is_ok())
}

impl Chain {
    pub(super) fn run_from(&self, m: &mut Machine, id: NodeId, first: TokenStream) -> Flow {
        let body = |m: &mut Machine| Steps { chain: self, id }.all(m);
        if seeks(self, m.plan, id) {
            // It has several callers, and a copy in each would lengthen a long build.
            let pace = if m.plan.is_large(Tree::ROOT) { Pace::Bulky } else { Pace::Usual };
            let function = Function::new("run", id, Access::Ticks).pace(pace);
            m.call_flow(function.with("first", quote!(u16), first), body)
        } else {
            m.in_place_or_apart(id, body)
        }
    }
}

struct Steps<'c> {
    chain: &'c Chain,
    id: NodeId,
}

impl Steps<'_> {
    fn all(&self, m: &mut Machine) -> Flow {
        let flow = match &self.parts(m)[..] {
            [] => Flow::known(self.chain.goes_on_after),
            [whole] => self.part(m, whole),
            parts => self.in_order(m, parts, |m, index, part| self.call_part(m, index, part)),
        };
        if !self.chain.keeps_place {
            return flow;
        }
        m.exit_unless(flow, self.chain.goes_on_after).then(|_| self.chain.complete(m, self.id))
    }

    /// Ranges of children, cut only where no variable is in scope.
    fn parts(&self, m: &Machine) -> Vec<Range<usize>> {
        let (plan, children) = (m.plan, m.plan.children(self.id));
        let mut parts: Vec<Range<usize>> = Vec::new();
        let (mut weight, mut last_variable_reader) = (0, 0);
        for (index, &child) in children.iter().enumerate() {
            weight += plan[child].weight;
            match parts.last_mut() {
                Some(part) if weight <= PART || child.0 <= last_variable_reader => part.end += 1,
                _ => {
                    parts.push(index..index + 1);
                    weight = plan[child].weight;
                }
            }
            if let Some(local) = plan.variable_bound_by(child)
                && m.layout.local(local).is_none()
            {
                last_variable_reader =
                    last_variable_reader.max(plan.last_reader(local).unwrap_or(0));
            }
        }
        parts
    }

    fn call_part(&self, m: &mut Machine, index: usize, part: &Range<usize>) -> Flow {
        let pace = if m.plan.is_large(self.id) { Pace::Bulky } else { Pace::Usual };
        let mut function = Function::new("run", self.id, Access::Ticks).part(index + 1).pace(pace);
        if self.has_entrance_in(m.plan, part.start + 1..part.end) {
            function = function.with("first", quote!(u16), quote!(first));
        }
        m.call_flow(function, |m| self.part(m, part))
    }

    fn part(&self, m: &mut Machine, part: &Range<usize>) -> Flow {
        let starts =
            part.clone().filter(|&at| at == part.start || self.has_entrance_in(m.plan, at..at + 1));
        let starts: Vec<_> = starts.chain([part.end]).collect();
        let groups: Vec<_> = starts.windows(2).map(|pair| pair[0]..pair[1]).collect();
        self.in_order(m, &groups, |m, _, group| self.group(m, group))
    }

    /// Neighbours that are always entered one after another, and so share their variables.
    fn group(&self, m: &mut Machine, group: &Range<usize>) -> Flow {
        let outer = m.here.variables.len();
        let mut flow = Flow::known(self.chain.goes_on_after);
        for &child in &m.plan.children(self.id)[group.clone()] {
            flow = m.exit_unless(flow, self.chain.goes_on_after).then(|_| {
                let is_first = child.0 == self.id.0 + 1;
                let note = if is_first {
                    quote!()
                } else {
                    m.set(self.id, Purpose::Place, number(child.0))
                };
                m.enter(child).after(note).and(|_| m.forget_results_kept_for(self.id))
            });
        }
        m.here.variables.truncate(outer);
        flow
    }

    /// Runs each range of children unless `first` is past it.
    fn in_order(
        &self,
        m: &mut Machine,
        ranges: &[Range<usize>],
        mut write: impl FnMut(&mut Machine, usize, &Range<usize>) -> Flow,
    ) -> Flow {
        let (plan, usual) = (m.plan, self.chain.goes_on_after);
        let end = ranges[ranges.len() - 1].end;
        let last_entrance = (ranges[0].start + 1..end)
            .rfind(|&at| self.has_entrance_in(plan, at..at + 1))
            .unwrap_or(0);
        let mut flow = Flow::known(usual);
        for (index, range) in ranges.iter().enumerate() {
            let past = number(plan[plan.children(self.id)[range.end - 1]].covers.end);
            flow = m.exit_unless(flow, usual).then(|_| {
                if range.end > last_entrance {
                    return write(m, index, range);
                }
                let run = |m: &mut Machine| {
                    let flow = write(m, index, range);
                    m.exit_unless(flow, usual)
                };
                m.branch(Test::less(quote!(first), past), run, |_| Flow::known(usual))
            });
        }
        flow
    }

    fn has_entrance_in(&self, plan: &Plan, mut children: Range<usize>) -> bool {
        children.any(|index| is_entrance(self.chain, plan, self.id, index))
    }
}
