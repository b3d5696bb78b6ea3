//! `Parallel` and `ParallelAll`.

use super::Translator;
use super::keys::Binding;
use super::vocabulary;
use crate::import::common::foreign::Foreign;
use crate::import::common::literal::Type;
use crate::import::common::node::Node;

impl Translator<'_> {
    pub(super) fn parallel(&mut self, foreign: &Foreign, children: Vec<Node>) -> Option<Node> {
        let (all, (_, ports)) =
            (children.len() as i64, vocabulary::shape("Parallel", self.is_v4())?);
        let thresholds =
            (self.threshold(foreign, ports[0], all), self.threshold(foreign, ports[1], 1));
        let (successes, failures) = (thresholds.0?, thresholds.1?);
        let head = if successes == all {
            "parallel".to_owned()
        } else if failures > all - successes {
            format!("parallel({successes})")
        } else if (successes, failures) == (1, 1) {
            "race".to_owned()
        } else {
            self.findings.refuse(
                foreign.span,
                format!("`Parallel` fails after {failures} of {all} children have, while {successes} could still succeed; ours fails only when they cannot"),
                format!("set `{}` to {} or to -1", ports[1], all - successes + 1),
            );
            return None;
        };
        if !self.is_v4() && 1 < successes && successes < all {
            self.findings.differs(
                foreign.span,
                "`Parallel` decides as soon as it can; BehaviorTree.CPP 3 may first tick more children",
                "check that no child relies on that tick",
            );
        }
        Some(Node::composite(&head, children))
    }

    pub(super) fn parallel_all(&mut self, foreign: &Foreign, children: Vec<Node>) -> Option<Node> {
        let limit = self.threshold(foreign, "max_failures", 1)?;
        let failures = self.scope.scratch("failures", Type::I32);
        let count = Node::instant(format!("{failures} += 1"));
        let counted = children
            .into_iter()
            .map(|child| Node::composite("selector", vec![child, count.clone()]));
        let steps = vec![
            Node::instant(format!("{failures} = 0")),
            Node::composite("parallel", counted.collect()),
            Node::instant(format!("check({failures} < {limit})")),
        ];
        Some(Node::composite("sequence", steps))
    }

    /// A number of children. A negative one counts back from all of them, which is -1.
    fn threshold(&mut self, foreign: &Foreign, port: &str, default: i64) -> Option<i64> {
        let Some(setting) = foreign.setting(port) else { return Some(default) };
        if let Binding::Key(_) = Binding::of(setting) {
            let message = format!(
                "`{}` reads `{port}` from a key, but ours must be a constant",
                foreign.name
            );
            self.findings.refuse(setting.span, message, "write the number itself");
            return None;
        }
        let all = foreign.children.len() as i64;
        match setting.value.whole() {
            Some(count) if (1..=all).contains(&count) => Some(count),
            Some(count) if (-all..0).contains(&count) => Some(all + count + 1),
            _ => setting.reject(
                &format!("a number of children from 1 to {all}, or -1 for all"),
                self.findings,
            ),
        }
    }
}
