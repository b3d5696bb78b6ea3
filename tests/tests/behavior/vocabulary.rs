//! The random programs reach the whole language, so that their agreement means something.

use std::collections::BTreeSet;
use std::fmt::Debug;

use bt_dsl::program::{ExprKind, NodeId, NodeKind, Tree};
use bt_tests::random;
use bt_tests::random::play::EVENT;

const NODES: &str = "Action Assign Check Cooldown Effect Failure ForceFailure ForceSuccess If Invert \
    Let OnEnter OnExit Parallel Race RandomSelector ReactiveSelector ReactiveSequence Repeat \
    RestartWhen Retry Running Selector Sequence Service SimpleParallel Success Throttle TimeLimit \
    Update UtilitySelector Wait WaitTicks WaitUntil When";

const OPERATORS: &str = "Abs Add And Cast Clamp Component Distance Div Dot Eq Ge Gt If IsNone IsSome \
    Le Length Lt Max Min Mul Ne Neg Normalize Not Or Random Rem Secs Signum Some Sqrt Sub UnwrapOr \
    Vector";

const HAPPENINGS: [&str; 9] = [
    "Gate(",
    "Observer(",
    "TimeLimit(",
    "Restart(",
    "Decided(",
    "Game)",
    "abort => Pending",
    "=> Success",
    "=> Failure",
];

#[test]
fn every_node_operator_and_cause_of_an_abort_is_played() {
    let (mut nodes, mut operators, mut happenings) =
        (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    let (mut widest, mut deepest, mut largest) = (0, 0, 0);
    for seed in 0..200 {
        let program = random::compile(&random::program(seed)).program;
        let tree = &program.trees[0];
        let log = random::interpret(&program, seed).concat().join("\n");
        happenings.extend(HAPPENINGS.into_iter().filter(|text| log.contains(text)));
        let entered =
            log.lines().filter_map(|line| line.strip_prefix(EVENT)?.strip_prefix("Entered("));
        let entered: BTreeSet<_> = entered.collect();
        for (id, node) in tree.nodes.iter().enumerate() {
            widest = widest.max(node.children.len());
            if entered.contains(format!("{id})").as_str()) {
                nodes.insert(variant_name(&node.kind));
                operators.extend(operators_of(&node.kind));
                deepest = deepest.max(depth_of(tree, NodeId(id)));
            }
        }
        largest = largest.max(tree.nodes.len());
    }
    assert_eq!(Vec::from_iter(nodes).join(" "), NODES);
    assert_eq!(Vec::from_iter(operators).join(" "), OPERATORS);
    assert_eq!(happenings, HAPPENINGS.into());
    assert!(widest > 256 && deepest > 40 && largest > 500, "{widest}, {deepest}, {largest}");
}

fn operators_of(kind: &NodeKind) -> Vec<String> {
    let mut names = Vec::new();
    for expression in kind.expressions() {
        expression.walk(&mut |term| {
            if let ExprKind::Op(op, _) = &term.kind {
                names.push(variant_name(op));
            }
        });
    }
    names
}

fn depth_of(tree: &Tree, id: NodeId) -> usize {
    let parent = tree.nodes[..id.0].iter().rposition(|node| node.children.contains(&id));
    parent.map_or(0, |parent| 1 + depth_of(tree, NodeId(parent)))
}

fn variant_name(value: &impl Debug) -> String {
    format!("{value:?}").chars().take_while(char::is_ascii_alphabetic).collect()
}
