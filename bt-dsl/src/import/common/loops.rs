//! Loops of libraries that run all instant passes in one tick, where ours run one in each.
//!
//! Mostly that only slows the loop. But before a later child of a reactive composite, the extra
//! ticks would abort that child again and again. Such a place is *hurried*, and its passes are
//! written out.

use super::findings::Findings;
use super::foreign::Foreign;
use super::node::Node;
use crate::diagnostic::quoted;

const MAX_WRITTEN_PASSES: usize = 16;

/// What ends a loop before its count.
#[derive(Clone, Copy, PartialEq)]
pub enum Until {
    Failure,
    Success,
    /// Nothing does, and the last pass gives the result.
    Count,
}

pub struct Loop {
    pub until: Until,
    pub passes: Passes,
    pub is_hurried: bool,
}

pub enum Passes {
    Endless,
    Fixed(usize),
    /// An expression.
    Read(String),
}

impl Loop {
    /// `pace` says how the other library's loop differs from ours.
    pub fn around(
        self,
        child: Node,
        origin: &Foreign,
        pace: &str,
        findings: &mut Findings,
    ) -> Node {
        let name = quoted(&origin.name);
        let count = match self.passes {
            Passes::Fixed(0) => return self.paced(child, Some("0".into())),
            Passes::Fixed(1) => return child,
            Passes::Fixed(passes @ ..=MAX_WRITTEN_PASSES) if self.is_hurried => {
                return self.written_out(child, passes);
            }
            _ if self.is_hurried => {
                findings.refuse(
                    origin.span,
                    format!("{name} may make more than {MAX_WRITTEN_PASSES} passes before a later child of a reactive composite, which our loop of one pass a tick would abort"),
                    format!("give it a fixed count of at most {MAX_WRITTEN_PASSES}, or use a composite with memory above it"),
                );
                return child;
            }
            Passes::Endless => None,
            Passes::Fixed(passes) if self.until == Until::Count => Some((passes - 1).to_string()),
            Passes::Fixed(passes) => Some(passes.to_string()),
            Passes::Read(ref code) => Some(code.clone()),
        };
        findings.differs(
            origin.span,
            format!("{name} starts its next pass on the next tick if a pass ends at once; {pace}"),
            "check that nothing relies on several passes within one tick",
        );
        self.paced(child, count)
    }

    fn paced(&self, child: Node, count: Option<String>) -> Node {
        match self.until {
            Until::Failure => child.looped("repeat", count),
            Until::Success => child.looped("retry", count),
            Until::Count => {
                let has_last = count.is_some();
                let earlier = child.clone().under("force_success").looped("repeat", count);
                if has_last { Node::composite("sequence", vec![earlier, child]) } else { earlier }
            }
        }
    }

    fn written_out(&self, child: Node, passes: usize) -> Node {
        let (head, earlier) = match self.until {
            Until::Failure => ("sequence", child.clone()),
            Until::Success => ("selector", child.clone()),
            Until::Count => ("sequence", child.clone().under("force_success")),
        };
        let children = std::iter::repeat_n(earlier, passes - 1).chain([child]).collect();
        let comment = format!("{passes} passes, written out so that they fit in one tick.");
        Node { comments: vec![comment], ..Node::composite(head, children) }
    }
}
