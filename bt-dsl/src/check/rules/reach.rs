//! Warns of nodes that can never run.

use super::Judge;
use super::numbers::count_between;
use crate::check::template::{PatternKind, Rank};
use crate::diagnostic::Code;
use crate::program::{ListEdit, MemberKind, NodeId, NodeKind, Tree, Value};

/// The results that a node may give. One that is in doubt is counted as possible.
#[derive(Clone, Copy, Default, PartialEq)]
struct Results {
    success: bool,
    failure: bool,
    running: bool,
}

const SUCCESS: Results = Results { success: true, failure: false, running: false };
const FAILURE: Results = Results { success: false, failure: true, running: false };
const RUNNING: Results = Results { success: false, failure: false, running: true };
const ANY: Results = Results { success: true, failure: true, running: true };

impl std::ops::BitOr for Results {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            success: self.success || other.success,
            failure: self.failure || other.failure,
            running: self.running || other.running,
        }
    }
}

impl Results {
    fn inverted(self) -> Self {
        Self { success: self.failure, failure: self.success, ..self }
    }

    fn inverted_if(self, invert: bool) -> Self {
        if invert { self.inverted() } else { self }
    }
}

impl Judge<'_> {
    pub(super) fn unreachable_nodes(&mut self) {
        self.results(Tree::ROOT);
    }

    /// Whether a node's condition is always true or always false, as it is written.
    pub(super) fn truth(&self, id: NodeId) -> Option<bool> {
        match self.expansion.written_constant(id)? {
            Value::Bool(truth) => Some(truth),
            Value::Option(option) => Some(option.is_some()),
            _ => None,
        }
    }

    /// Visits only what can run, so that a dead branch gets one warning.
    fn results(&mut self, id: NodeId) -> Results {
        use NodeKind::*;
        let node = &self.tree[id];
        let children = &node.children[..];
        match &node.kind {
            _ if self.is_in_doubt(id) => self.any_of(children) | ANY,
            Effect(effect, ..)
                if self.expansion.program[*effect].kind
                    == (MemberKind::Effect { fallible: true }) =>
            {
                SUCCESS | FAILURE
            }
            Effect(..) | Assign(..) | Update(..) | Let(..) | Send(..) | Clear(_) | Success => {
                SUCCESS
            }
            Edit(_, ListEdit::Clear) | Move(..) => SUCCESS,
            Edit(..) => SUCCESS | FAILURE,
            Match { .. } => self.any_of(children),
            ForEach { .. } => self.any_of(children) | SUCCESS,
            Check(_) => {
                self.truth(id).map_or(SUCCESS | FAILURE, |truth| FAILURE.inverted_if(truth))
            }
            Failure => FAILURE,
            Running => RUNNING,
            WaitUntil(_) if self.truth(id) == Some(false) => RUNNING,
            Wait(_) | WaitTicks(_) | WaitUntil(_) | WaitFor { .. } => SUCCESS | RUNNING,
            Sequence(_) | ReactiveSequence | Pipeline => self.chain(children, false),
            Selector | ReactiveSelector => self.chain(children, true),
            RandomSelector { .. } => {
                children.iter().fold(FAILURE, |all, &child| all | self.weighted_results(child))
            }
            UtilitySelector { .. } => self.any_of(children) | FAILURE,
            RoundRobin => self.any_of(children),
            For { .. } | While(_) => self.loop_results(id),
            Parallel(quorum) => self.fork(children, *quorum, children.len() + 1 - quorum),
            Race => self.fork(children, 1, 1),
            SimpleParallel { .. } => {
                let main = self.results(children[0]);
                match children.get(1) {
                    Some(&background) if main.running => drop(self.results(background)),
                    Some(&background) => {
                        self.never(background, children[0], "always finishes at once")
                    }
                    None => {}
                }
                main
            }
            If(_) => match (self.truth(id), children.get(1)) {
                (None, None) => self.results(children[0]) | SUCCESS,
                (None, Some(_)) => self.any_of(children),
                (Some(truth), otherwise) => {
                    let (live, dead) = if truth {
                        (children.first(), otherwise)
                    } else {
                        (otherwise, children.first())
                    };
                    dead.iter().for_each(|&&dead| {
                        self.never(dead, id, &format!("has a condition that is always {truth}"))
                    });
                    live.map_or(SUCCESS, |&live| self.results(live))
                }
            },
            kind if kind.is_decorator() => self.decorator_results(id),
            _ => self.any_of(children) | ANY,
        }
    }

    /// A child of a `random_selector`, which never picks one without a weight above 0.
    fn weighted_results(&mut self, child: NodeId) -> Results {
        if let [(Rank::Weight, weight, spot)] = self.expansion.notes[child.0].ranks[..]
            && let Some(Value::F32(weight)) = self.expansion.literal(weight)
            && weight <= 0.0
        {
            let message = format!("this node can never run, because its weight is {weight}");
            let help = "Give it a weight above 0, or remove it.";
            self.expansion.blame(self.report, Code::NeverRuns, [spot, spot], message, help);
            return FAILURE;
        }
        self.results(child)
    }

    fn loop_results(&mut self, id: NodeId) -> Results {
        let (is_empty, can_end) = match &self.expansion.notes[id.0].pattern.kind {
            PatternKind::Node(NodeKind::For { start, end, .. }) => {
                (count_between([start, end].map(|it| self.expansion.literal(it))) == Some(0), true)
            }
            _ => (self.truth(id) == Some(false), self.truth(id) != Some(true)),
        };
        let body = self.tree[id].children[0];
        if is_empty {
            self.never(body, id, "makes no pass");
            return SUCCESS;
        }
        let pass = self.results(body);
        Results {
            success: can_end,
            running: pass.running || self.tree[id].kind.can_pause(),
            ..pass
        }
    }

    fn decorator_results(&mut self, id: NodeId) -> Results {
        use NodeKind::*;
        let node = &self.tree[id];
        let is_zero = || self.expansion.written_constant(id) == Some(Value::U32(0));
        let skipped = match node.kind {
            When { .. } if self.truth(id) == Some(false) => Some((FAILURE, "is never open")),
            Chance(_) if let Some(Value::F32(..=0.0)) = self.expansion.written_constant(id) => {
                Some((FAILURE, "never passes"))
            }
            Repeat(_) if is_zero() => Some((SUCCESS, "makes no pass")),
            Retry(_) if is_zero() => Some((FAILURE, "makes no attempt")),
            _ => None,
        };
        if let Some((results, reason)) = skipped {
            self.never(node.decorated(), id, reason);
            return results;
        }
        self.any_of(node.block());
        let inner = self.results(node.decorated());
        let finishes = inner.success || inner.failure;
        match node.kind {
            When { .. } if self.truth(id) == Some(true) => inner,
            When { .. } | Cooldown { .. } | On { .. } | Chance(_) => inner | FAILURE,
            TimeLimit(_) if inner.running => inner | FAILURE,
            Repeat(None) => Results { success: false, ..inner } | RUNNING,
            Retry(None) => Results { failure: false, ..inner } | RUNNING,
            Repeat(Some(_)) => inner | SUCCESS | RUNNING,
            Retry(Some(_)) => inner | FAILURE | RUNNING,
            Invert => inner.inverted(),
            ForceSuccess => Results { success: finishes, failure: false, ..inner },
            ForceFailure => Results { success: false, failure: finishes, ..inner },
            Throttle(_) => inner | RUNNING,
            TimeLimit(_) | RestartWhen(_) | RestartOnChange(_) | Uninterruptible | Resume => inner,
            _ if node.kind.is_hook() => inner,
            _ => ANY,
        }
    }

    fn any_of(&mut self, nodes: &[NodeId]) -> Results {
        nodes.iter().fold(Results::default(), |all, &id| all | self.results(id))
    }

    /// A sequence, or with its results inverted a selector.
    fn chain(&mut self, children: &[NodeId], is_selector: bool) -> Results {
        let mut all = SUCCESS;
        for (index, &child) in children.iter().enumerate() {
            let results = self.results(child).inverted_if(is_selector);
            all = Results { success: false, ..all } | results;
            if let (false, Some(&next)) = (results.success, children.get(index + 1)) {
                let reason = match (results.failure, is_selector) {
                    (false, _) => "never finishes",
                    (true, true) => "never fails",
                    (true, false) => "never succeeds",
                };
                self.never(next, child, reason);
                break;
            }
        }
        all.inverted_if(is_selector)
    }

    /// Children that run side by side until this many have succeeded, or this many have failed.
    fn fork(&mut self, children: &[NodeId], successes: usize, failures: usize) -> Results {
        let mut seen: Vec<Results> = Vec::new();
        let (mut instant, mut sure_successes, mut sure_failures) = (0, 0, 0);
        for (index, &child) in children.iter().enumerate() {
            let results = self.results(child);
            seen.push(results);
            instant += usize::from(!results.running);
            sure_successes += usize::from(results == SUCCESS);
            sure_failures += usize::from(results == FAILURE);
            let is_decided = sure_successes >= successes
                || sure_failures >= failures
                || instant + 1 >= successes + failures;
            if let (true, Some(&next)) = (is_decided, children.get(index + 1)) {
                self.never(next, child, "decides the result at once");
                break;
            }
        }
        Results {
            success: seen.iter().filter(|results| results.success).count() >= successes,
            failure: seen.iter().filter(|results| results.failure).count() >= failures,
            running: instant < seen.len(),
        }
    }

    fn never(&mut self, mut dead: NodeId, cause: NodeId, reason: &str) {
        if let PatternKind::Block = self.expansion.notes[dead.0].pattern.kind {
            let Some(&first) = self.tree[dead].children.first() else { return };
            dead = first;
        }
        if !self.is_in_doubt(dead) {
            let message = format!(
                "this node can never run, because {} {reason}",
                self.expansion.quote(cause)
            );
            let help = "Remove it, or change the node that keeps it from running.";
            self.blame(Code::NeverRuns, dead, (cause, &format!("this {reason}")), message, help);
        }
    }
}
