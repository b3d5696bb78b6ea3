//! Which expressions of each kind of node are watched.

use super::{Subject, Taker, Watch, operands};
use crate::program::{
    Argument, Condition, Expr, ExprKind, LocalId, MemberId, NodeKind, Program, Tree,
};

/// For each node. A score, a weight and an arm's pattern count as their child's, and come last.
pub(super) fn watches<'t>(program: &Program, tree: &'t Tree) -> Vec<Vec<Watch<'t>>> {
    let mut is_called = vec![false; tree.nodes.len()];
    let mut all = Vec::new();
    for (id, node) in tree.nodes.iter().enumerate() {
        is_called[id] |= !node.calls.is_empty();
        node.children.iter().for_each(|child| is_called[child.0] = is_called[id]);
        all.push(own_watches(program, &node.kind, is_called[id]));
    }
    for node in &tree.nodes {
        for (child, watch) in node.children.iter().zip(watches_of_children(&node.kind)) {
            all[child.0].extend(watch);
        }
    }
    all
}

fn own_watches<'t>(program: &Program, kind: &'t NodeKind, is_called: bool) -> Vec<Watch<'t>> {
    use NodeKind::*;
    let argument = |word, expression| value("argument", Taker::Word(word), expression);
    let signal = |signal, binding: Option<LocalId>, has_limit| {
        let subject = Subject::Signal { signal, has_limit };
        Some(Watch { role: "test", taker: taker_of(binding), subject })
    };
    let watches = match kind {
        Action(member, arguments, result) | Effect(member, arguments, result) => {
            let (taker, subject) = (taker_of(*result), Subject::Result(*member));
            let result = has_result(program, *member);
            let result = result.then_some(Watch { role: "result", taker, subject });
            let arguments = arguments.iter().enumerate();
            let arguments = arguments.map(|(at, one)| passed(*member, at, one, is_called));
            [result].into_iter().chain(arguments).collect()
        }
        Assign(target, new) => vec![value("assigned", Taker::Target(target), new)],
        Let(local, bound) => vec![value("binding", Taker::Local(*local), bound)],
        Check(holds) | WaitUntil(holds) | RestartWhen(holds) => vec![test(holds, None)],
        If(tested) | While(tested) | When { condition: tested, .. } => vec![condition(tested)],
        Wait(time) | TimeLimit(time) => vec![argument("duration", time)],
        WaitTicks(count) | Repeat(Some(count)) | Retry(Some(count)) => {
            vec![argument("count", count)]
        }
        Chance(odds) => vec![argument("chance", odds)],
        For { start, end, .. } => vec![argument("from", start), argument("to", end)],
        Match { value: one, .. } => vec![argument("", one)],
        WaitFor { signal: place, binding } => vec![signal(*place, *binding, false)],
        On { signal: place, binding, within, .. } => {
            vec![signal(*place, *binding, within.is_some())]
        }
        Cooldown { duration, .. } => {
            let ready = Watch { role: "test", taker: Taker::Nothing, subject: Subject::Cooldown };
            vec![Some(ready), argument("duration", duration)]
        }
        RandomSelector { .. } | UtilitySelector { .. } | Service(_) | Throttle(_) => Vec::new(),
        other => other.expressions().into_iter().map(|one| argument("", one)).collect(),
    };
    watches.into_iter().flatten().collect()
}

fn watches_of_children(kind: &NodeKind) -> Vec<Option<Watch<'_>>> {
    if let NodeKind::UtilitySelector { scores, .. } = kind {
        scores.iter().map(|score| always("score", Taker::Word("score"), score)).collect()
    } else if let NodeKind::RandomSelector { weights, .. } = kind {
        weights.iter().map(|weight| value("weight", Taker::Word("weight"), weight)).collect()
    } else if let NodeKind::Match { arms, .. } = kind {
        // The last always holds, so it is tested only for the sake of its binding.
        let is_tested =
            |&(at, arm): &(usize, &Condition)| at + 1 < arms.len() || arm.binding.is_some();
        arms.iter().enumerate().take_while(is_tested).map(|(_, arm)| condition(arm)).collect()
    } else {
        Vec::new()
    }
}

/// A literal is in its node's text, unless a call has passed it in.
fn passed(member: MemberId, at: usize, argument: &Argument, is_called: bool) -> Option<Watch<'_>> {
    let Argument::Value(passed) = argument else { return None };
    let is_hidden = is_called || !matches!(passed.kind, ExprKind::Value(_));
    always("argument", Taker::Parameter(member, at), passed).filter(|_| is_hidden)
}

/// Whether the first watch of a call of this member is its result.
pub fn has_result(program: &Program, member: MemberId) -> bool {
    program[member].result.as_ref().is_some_and(operands::is_showable)
}

fn taker_of(binding: Option<LocalId>) -> Taker<'static> {
    binding.map_or(Taker::Nothing, Taker::Local)
}

fn condition(condition: &Condition) -> Option<Watch<'_>> {
    test(&condition.value, condition.binding)
}

fn test(tested: &Expr, binding: Option<LocalId>) -> Option<Watch<'_>> {
    let subject = Subject::Value(tested, operands::of_condition(tested));
    let taker = taker_of(binding);
    operands::varies(tested).then_some(Watch { role: "test", taker, subject })
}

fn value<'t>(role: &'static str, taker: Taker<'t>, value: &'t Expr) -> Option<Watch<'t>> {
    always(role, taker, value).filter(|_| operands::varies(value))
}

fn always<'t>(role: &'static str, taker: Taker<'t>, value: &'t Expr) -> Option<Watch<'t>> {
    let subject = Subject::Value(value, operands::of_value(value));
    operands::is_showable(&value.ty).then_some(Watch { role, taker, subject })
}
