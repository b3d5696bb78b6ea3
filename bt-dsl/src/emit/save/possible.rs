//! Finds states that no run of ticks could have left, which only a damaged save has.
//!
//! No rule depends on a number of the source, since a patch may have tuned it.

use crate::emit::machine::{Machine, pattern};
use crate::emit::types::number;
use crate::lower::Purpose;
use crate::program::{AbortMode, NodeId, NodeKind, Tree};
use proc_macro2::TokenStream;
use quote::quote;

/// Statements that return the id of a node whose state is impossible.
pub fn check(machine: &Machine) -> TokenStream {
    let plan = machine.plan;
    let nodes = (0..plan.tree.nodes.len()).map(NodeId);
    let is_latent_action = |id: &NodeId| plan[*id].latent && plan[*id].children.is_empty();
    let latent: Vec<usize> = nodes.clone().filter(is_latent_action).map(|id| id.0).collect();
    let tests = nodes.filter_map(|id| {
        let mut rules: Vec<_> = plan
            .cells_of(id)
            .filter_map(|cell| cell_rule(machine, id, cell.purpose, &latent))
            .collect();
        rules.extend(fork_rule(machine, id).map(|rule| while_running(machine, id, rule)));
        let node = number(id.0);
        (!rules.is_empty()).then(|| quote!(if !(#((#rules))&&*) { return Some(#node); }))
    });
    let ids = latent.iter().copied().map(number);
    quote!(let latent_actions: &[u16] = &[#(#ids),*]; #(#tests)*)
}

fn cell_rule(
    machine: &Machine,
    id: NodeId,
    purpose: Purpose,
    latent: &[usize],
) -> Option<TokenStream> {
    let (plan, cell) = (machine.plan, machine.cell(id, purpose)?);
    // Only a running latent action can hold up an abort.
    let [from, before] =
        [id.0, plan[id].covers.end].map(|end| number(latent.partition_point(|&at| at < end)));
    let is_held_up = quote!(rt::save::any_running(tree, &latent_actions[#from..#before]));
    let rule = match (purpose, plan.kind(id)) {
        (Purpose::Fired, _) => return Some(quote!(#cell <= u64::saturating_add(tree.now, 1))),
        (Purpose::AbortPending, _) => return Some(quote!(!#cell || #is_held_up)),
        (Purpose::Place, _) => return Some(place_rule(machine, id, &cell)),
        (Purpose::Remaining, NodeKind::Repeat(_) | NodeKind::Retry(_)) => quote!(#cell != 0),
        (Purpose::Stopping, _) => quote!(!#cell || #is_held_up),
        (Purpose::Verdict, NodeKind::SimpleParallel { delayed: true }) => return None,
        (Purpose::Verdict, _) => quote!(#cell == Status::Running || #is_held_up),
        (Purpose::Chosen, _) => {
            let is_earlier_observer = chosen_rule(machine, id, &cell);
            quote!(#cell == 0 || (#is_held_up && #is_earlier_observer))
        }
        _ => return None,
    };
    Some(while_running(machine, id, rule))
}

/// The place of a `sequence(resume)` is a child: the running one, if there is one.
fn place_rule(machine: &Machine, id: NodeId, place: &TokenStream) -> TokenStream {
    let children = machine.plan.tree[id].children.iter();
    let places =
        children.map(|&child| (child, number(if child.0 == id.0 + 1 { 0 } else { child.0 })));
    let running = places.clone().filter(|(child, _)| machine.plan[*child].can_run);
    let arms =
        machine.arms(running.map(|(child, value)| (child, quote!(#place == #value))).collect());
    let (cursor, values) = (machine.cursor(id), places.map(|(_, value)| value));
    quote!(match #cursor { #arms _ => [#(#values),*].contains(&#place) })
}

/// The chosen observer is in a child before the running one.
fn chosen_rule(machine: &Machine, id: NodeId, chosen: &TokenStream) -> TokenStream {
    let (plan, cursor) = (machine.plan, machine.cursor(id));
    let mut last_point = 0;
    let arms = plan.tree[id].children.iter().filter_map(|&child| {
        last_point = plan[child].points.map_or(last_point, |points| points.last);
        let observes =
            |&gate: &usize| plan.kind(NodeId(gate)).gate().is_some_and(AbortMode::observes);
        let (gates, last) =
            (plan[child].covers.clone().filter(observes).map(number), number(last_point));
        plan[child].can_want_control.then(|| quote!(#(#gates)|* => #cursor > #last,))
    });
    let arms: TokenStream = arms.collect();
    quote!((match #chosen { #arms _ => false }))
}

/// Which children of a running fork run.
fn fork_rule(machine: &Machine, id: NodeId) -> Option<TokenStream> {
    let (plan, children) = (machine.plan, &machine.plan[id].children);
    if !plan.is_fork(id) || !plan[id].can_run {
        return None;
    }
    let runs: Vec<_> = children
        .iter()
        .map(|&child| machine.is_fresh(child))
        .map(|fresh| quote!(!(#fresh)))
        .collect();
    let total = children.len();
    let running = quote!((#total - [#(#runs),*].iter().filter(|runs| !**runs).count()));
    let is_decided = machine
        .cell(id, Purpose::Verdict)
        .map_or(quote!(false), |kept| quote!((#kept != Status::Running)));
    // A pending abort has already stopped the children that were not latent.
    let pending_above = pending_aborts_above(machine, id);
    let is_cut_short = quote!((#is_decided #(|| #pending_above)*));
    Some(match plan.kind(id) {
        NodeKind::Race => quote!(#running == #total || (#is_cut_short && #running != 0)),
        NodeKind::Parallel(_) => {
            let [successes, failures] =
                [Purpose::Successes, Purpose::Failures].map(|count| machine.cell(id, count));
            let known = quote!((#running + #successes as usize + #failures as usize));
            quote!(#running != 0 && (#known == #total || (#is_cut_short && #known < #total)))
        }
        NodeKind::SimpleParallel { .. } => {
            let (main, background) = (&runs[0], &runs[1]);
            quote!(if #main { !#is_decided } else { #is_cut_short && #background })
        }
        _ => quote!(#running == 1),
    })
}

/// A test for each way in which the game, or a node above this one, may be waiting for an abort.
fn pending_aborts_above(machine: &Machine, id: NodeId) -> Vec<TokenStream> {
    let plan = machine.plan;
    let mut tests: Vec<_> = machine.cell(Tree::ROOT, Purpose::AbortPending).into_iter().collect();
    for above in std::iter::successors(plan[id].parent, |&node| plan[node].parent) {
        tests.extend(machine.cell(above, Purpose::Stopping));
        tests.extend(machine.cell(above, Purpose::Chosen).map(|chosen| quote!(#chosen != 0)));
        if !matches!(plan.kind(above), NodeKind::SimpleParallel { delayed: true }) {
            let verdict = machine.cell(above, Purpose::Verdict);
            tests.extend(verdict.map(|verdict| quote!(#verdict != Status::Running)));
        }
    }
    tests
}

fn while_running(machine: &Machine, id: NodeId, rule: TokenStream) -> TokenStream {
    let (cursor, points) = (machine.cursor(id), machine.plan[id].points.map(pattern));
    points.map_or(quote!(true), |points| quote!(if let #points = #cursor { #rule } else { true }))
}
