//! Cuts a `match` with very many arms, and a fork with many children, into functions, since rustc's
//! time grows faster than a function's size.

use super::resume::Target;
use crate::emit::code::{Arm, select};
use crate::emit::function::{Function, Pace};
use crate::emit::machine::Machine;
use crate::lower::Points;
use crate::program::NodeId;
use proc_macro2::TokenStream;
use quote::quote;

pub(super) const MOST_ARMS: usize = 96;
/// One function sees to at most so many children of a fork.
const MOST_BRANCHES: usize = 12;

impl Machine<'_> {
    /// The runs of these children that each get a function like this one, unless they are few.
    pub fn parts_of<'c>(
        &self,
        id: NodeId,
        children: &'c [NodeId],
        function: impl Fn() -> Function,
    ) -> Option<Vec<(Function, &'c [NodeId])>> {
        let pace = if self.plan.is_large(id) { Pace::Bulky } else { Pace::Usual };
        let parts = children.chunks(MOST_BRANCHES).enumerate();
        let parts = parts.map(|(index, part)| (function().part(index + 1).pace(pace), part));
        (children.len() > MOST_BRANCHES).then(|| parts.collect())
    }

    /// A `match` on the variable `point`, whose value is a `result` if it has one.
    pub(super) fn select_in_parts(
        &mut self,
        targets: &[Target],
        function: impl Fn() -> Function,
        result: Option<TokenStream>,
        arms: &mut dyn FnMut(&mut Self, &[Target]) -> Vec<Arm>,
    ) -> TokenStream {
        let point = quote!(point);
        if targets.len() <= MOST_ARMS {
            return select(&point, arms(self, targets));
        }
        let parts = targets.chunks(MOST_ARMS).enumerate().map(|(index, targets)| {
            let part = function().part(index + 1).pace(Pace::Bulky);
            let code = self.call(part, result.clone(), |this| select(&point, arms(this, targets)));
            Arm { points: vec![span(targets)], code }
        });
        select(&point, parts.collect())
    }
}

/// The points of neighbouring targets.
pub(super) fn span(targets: &[Target]) -> Points {
    Points { first: targets[0].points.first, last: targets[targets.len() - 1].points.last }
}
