//! Holds sizes against the limits.

use super::Size;
use crate::check::report::Report;
use crate::diagnostic::{Code, grouped};
use crate::source::Span;
use crate::syntax::{MAX_DEPTH, MAX_NODES, MAX_PROGRAM_NODES, MAX_TERMS, TERMS_PER_NODE};

/// Nodes and terms in a whole program, which keeps a small file from filling the memory.
const MAX_TOTAL: u64 = (TERMS_PER_NODE * MAX_PROGRAM_NODES) as u64;

impl Size {
    /// Each child is at least one node.
    fn least_nodes(&self) -> u64 {
        self.children.iter().fold(self.nodes, |sum, usage| sum.saturating_add(usage.times))
    }

    /// Each argument is at least one term.
    fn least_terms(&self) -> u64 {
        self.parameters.iter().fold(self.terms, |sum, usage| sum.saturating_add(usage.times))
    }

    pub(super) fn is_within_limits(&self, what: &str, span: Span, report: &mut Report) -> bool {
        let depth = self.parameters.iter().map(|usage| usage.levels).fold(self.depth, usize::max);
        let (code, excess, help) = if depth.max(self.call_depth) > MAX_DEPTH {
            let help =
                "Flatten it: nodes, decorators and expressions all count, also through calls.";
            (Code::TooDeep, format!("nests deeper than the limit of {MAX_DEPTH} levels"), help)
        } else if self.least_nodes() > MAX_NODES as u64 {
            let help = "Split it into several trees; each call of a subtree counts in full.";
            (
                Code::TooLarge,
                format!("has more than the limit of {} nodes", grouped(MAX_NODES)),
                help,
            )
        } else if self.least_terms() > MAX_TERMS as u64 {
            let help = "An argument is written out at each use, so capture a large one with `let`.";
            let limit = grouped(MAX_TERMS);
            (Code::TooLarge, format!("has more than the limit of {limit} expression terms"), help)
        } else {
            return true;
        };
        report.add(code, span, format!("{what} {excess} once its calls are expanded"), help);
        false
    }
}

/// How much has been expanded in the whole program.
#[derive(Clone, Copy, Default)]
pub struct Budget {
    spent: u64,
}

impl Budget {
    /// Whether there is room for `size`. Only the first refusal is reported.
    pub fn spend(&mut self, size: &Size, span: Span, report: &mut Report) -> bool {
        let terms = TERMS_PER_NODE as u64 * size.least_nodes() + size.least_terms();
        self.spend_terms(terms, span, report)
    }

    pub fn spend_terms(&mut self, terms: u64, span: Span, report: &mut Report) -> bool {
        let had_room = self.spent <= MAX_TOTAL;
        self.spent = self.spent.saturating_add(terms);
        if had_room && self.spent > MAX_TOTAL {
            let message = format!(
                "the program passes the limit of {} nodes, with four expression terms counted as one",
                grouped(MAX_PROGRAM_NODES)
            );
            report.add(Code::TooLarge, span, message, "Compile its trees in several files.");
        }
        self.spent <= MAX_TOTAL
    }
}
