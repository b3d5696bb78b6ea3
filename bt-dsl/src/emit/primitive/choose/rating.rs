//! How each rule picks a child.

use crate::emit::code::Test;
use crate::emit::function::{Access, Function};
use crate::emit::layout::Purpose;
use crate::emit::machine::Machine;
use crate::emit::types::number;
use crate::lower::primitive::{Pick, Rule};
use crate::program::{Expr, ExprKind, NodeId};
use proc_macro2::TokenStream;
use quote::quote;

impl Pick<'_> {
    /// An expression that picks a child.
    pub(super) fn pick(&self, m: &mut Machine, id: NodeId) -> TokenStream {
        if let Some(weights) = self.fixed_weights(m, id) {
            return draw(m, id, &weights);
        }
        let function = Function::new("pick", id, Access::Ticks);
        m.call(function, Some(quote!(Option<usize>)), |m| match self.rule {
            Rule::Drawn { weights, .. } => {
                let (weights, pick) =
                    (self.rate(m, id, weights, None), draw(m, id, &quote!(weights)));
                quote!(let weights = #weights; #pick)
            }
            Rule::Best { scores, rescoring } => {
                let next = rescoring
                    .map(|rescoring| m.set(id, Purpose::Deadline, m.deadline(&rescoring.every)));
                let scores = self.rate(m, id, scores, Some(quote!(usize::MAX)));
                quote!(#next rt::best(&#scores))
            }
            Rule::InTurn => {
                let (turn, failures) = (m.cell(id, Purpose::Turn), m.cell(id, Purpose::Failures));
                let count = number(m.plan.children(id).len());
                quote! {
                    if #failures >= #count { return None; }
                    let turn = #turn;
                    #turn = if turn + 1 < #count { turn + 1 } else { 0 };
                    Some(usize::from(turn))
                }
            }
        })
    }

    /// The array of weights, if they are plain numbers and every child is always on offer.
    fn fixed_weights(&self, m: &Machine, id: NodeId) -> Option<TokenStream> {
        let Rule::Drawn { weights, .. } = self.rule else { return None };
        let is_fixed = !self.falls_back
            && weights.iter().all(|weight| matches!(weight.kind, ExprKind::Value(_)))
            && m.plan
                .children(id)
                .iter()
                .all(|&child| m.plan.tree.leading_gates(child).0.is_empty());
        let weights = weights.iter().map(|weight| m.value(weight));
        is_fixed.then(|| quote!([#(#weights),*]))
    }

    /// Statements that score again, and leave `rival` and the time of the `next` scoring.
    pub(super) fn find_rival(
        &self,
        m: &mut Machine,
        id: NodeId,
        running: &TokenStream,
    ) -> TokenStream {
        let Rule::Best { scores, rescoring: Some(rescoring) } = self.rule else { return quote!() };
        let scores = self.rate(m, id, scores, Some(quote!(running)));
        let (margin, next) = (m.value(&rescoring.margin), m.deadline(&rescoring.every));
        quote! {
            let running = #running;
            let rival = rt::outscoring(#scores, running, #margin);
            let next = #next;
        }
    }

    /// A call that gives an array of weights, or of scores in `Option`s. A child that has failed or
    /// whose gates are closed has none, unless it is `running`.
    fn rate(
        &self,
        m: &mut Machine,
        id: NodeId,
        ratings: &[Expr],
        running: Option<TokenStream>,
    ) -> TokenStream {
        let (plan, count, is_score) = (m.plan, number(ratings.len()), running.is_some());
        let (element, none) =
            if is_score { (quote!(Option<f32>), quote!(None)) } else { (quote!(f32), quote!(0.0)) };
        let mut function = Function::new("rate", id, Access::Asks);
        let rescores = self.rescoring().is_some() && plan[id].can_run;
        if rescores {
            function = function.with("running", quote!(usize), running);
        }
        m.call(function, Some(quote!([#element; #count])), |m| {
            let offers = plan.children(id).iter().zip(ratings).enumerate().map(
                |(index, (&child, rating))| {
                    let (index, value, gates) =
                        (number(index), m.value(rating), plan.tree.leading_gates(child).0);
                    let offer = if is_score {
                        quote!(ratings[#index] = Some(#value);)
                    } else {
                        quote!(ratings[#index] = #value;)
                    };
                    let is_running =
                        Test::Known(rescores && plan[child].can_run && !gates.is_empty())
                            .and(Test::equal(quote!(running), &index));
                    let has_failed =
                        m.cell(id, Purpose::Failed).map_or(Test::Known(false), |failed| {
                            Test::flag(quote!(#failed.has(#index)))
                        });
                    let if_open = m.if_open(&gates, &mut |_| offer.clone());
                    (!has_failed).then(is_running.then_else(offer, if_open))
                },
            );
            let offers: TokenStream = offers.collect();
            let binding = if offers.is_empty() { quote!(ratings) } else { quote!(mut ratings) };
            quote!(let #binding = [#none; #count]; #offers ratings)
        })
    }
}

fn draw(m: &Machine, id: NodeId, weights: &TokenStream) -> TokenStream {
    match m.cell(id, Purpose::Dealt).zip(m.cell(id, Purpose::LastDealt)) {
        Some((dealt, last)) => {
            quote!(rt::deal(&mut tree.random, #weights, &mut #dealt, &mut #last))
        }
        None => quote!(tree.random.pick(&#weights)),
    }
}
