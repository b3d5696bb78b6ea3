//! Which nodes can run after a given one, within one run of a node above it.

use std::ops::Range;

use super::Judge;
use crate::program::{NodeId, NodeKind};

impl Judge<'_> {
    /// The first of `candidates`, which ascend, that may run or be tested after `first` has run and
    /// before `scope` ends. That may be `first` itself. With it comes the node that brings this about.
    pub(super) fn can_follow(
        &self,
        first: NodeId,
        candidates: &[NodeId],
        scope: Range<usize>,
    ) -> Option<(NodeId, NodeId)> {
        let is_resumed =
            self.facts.ancestors(first).any(|id| matches!(self.tree[id].kind, NodeKind::Resume));
        let among = |nodes: Range<usize>| {
            let nodes = nodes.start.max(scope.start)..nodes.end.min(scope.end);
            let next = candidates.get(candidates.partition_point(|id| id.0 < nodes.start));
            next.copied().filter(|id| nodes.contains(&id.0))
        };
        for (above, child) in
            self.ancestors(first).take_while(|(_, child)| scope.contains(&child.0))
        {
            let followers = self.followers(above, child, is_resumed, &scope);
            if let Some(found) = followers.into_iter().find_map(among) {
                return Some((found, above));
            }
        }
        None
    }

    /// The nodes that `parent` may run or test once something in `child` has run.
    fn followers(
        &self,
        parent: NodeId,
        child: NodeId,
        is_resumed: bool,
        scope: &Range<usize>,
    ) -> [Range<usize>; 2] {
        use NodeKind::*;
        let (node, all, own) = (&self.tree[parent], self.branch(parent), self.branch(child));
        let (before, after) = (all.start..own.start, own.end..all.end);
        let (nothing, itself) = (0..0, all.start..all.start + 1);
        let (again, others) = ([all.clone(), 0..0], [before.clone(), after.clone()]);
        // What stands outside the scope enters it anew.
        if !scope.contains(&parent.0) && !matches!(node.kind, Sequence(_)) {
            return [0..0, 0..0];
        }
        match node.kind {
            Sequence(_) | Selector => {
                let polled = &self.facts[parent].polled;
                let observer = polled.get(polled.partition_point(|id| id.0 < scope.start));
                let waits = || {
                    self.waiting[self.waiting.partition_point(|id| id.0 < own.start)..]
                        .first()
                        .is_some_and(|id| id.0 < all.end)
                };
                match observer.filter(|&&observer| observer <= child && waits()) {
                    Some(observer) => [observer.0..all.end, nothing],
                    None => [after, nothing],
                }
            }
            When { abort, .. } if abort.watches_self() || is_resumed => [itself, nothing],
            If(_)
            | Match { .. }
            | RandomSelector { fallback: false, .. }
            | UtilitySelector { fallback: false, rescoring: None, .. } => [0..0, nothing],
            Cooldown { .. } | Throttle(_) => [itself, nothing],
            OnEnter | OnExit(_) | Service(_) => {
                let is_in_block = !self.wraps(parent, child);
                match (&node.kind, is_in_block) {
                    (OnEnter, _) if !is_resumed => [after, nothing],
                    (OnExit(_), true) if !is_resumed => [own.end..node.decorated().0, nothing],
                    (_, true) => again,
                    (_, false) => others,
                }
            }
            SimpleParallel { .. } if node.children[0] == child => others,
            Parallel(_)
            | Race
            | RoundRobin
            | RandomSelector { .. }
            | UtilitySelector { rescoring: None, .. } => others,
            On { restart: true, .. } => again,
            _ if node.kind.is_composite() || node.kind.reruns() => again,
            // Only a composite that has been reported is a leaf with children.
            _ => [0..0, nothing],
        }
    }
}
