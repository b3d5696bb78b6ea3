//! Builds some random trees in `tests/consumers/random`, and plays them there.

use std::cmp::Reverse;
use std::thread;

use bt_dsl::emit;
use bt_dsl::program::{Expr, ExprKind, NodeKind, Op, Program, SequenceMode, Tree};
use bt_tests::consumer::Consumer;

use super::Case;

/// How many programs share the trees of a round. Most of rustc's work on one takes a single core.
const PARTS: usize = 2;

/// A case with the log of each of its games, or with what rustc said of it.
type Played<'a> = (&'a Case, Result<Vec<String>, String>);

pub fn play<'a>(consumer: &Consumer, cases: &'a [Case]) -> Vec<Played<'a>> {
    let (mut parts, mut played) = (share_out(cases), Vec::new());
    while let Err(errors) = build(consumer, &parts) {
        let known = played.len();
        for (number, part) in parts.iter_mut().enumerate() {
            let mut files = (0..).map(|index| format!("part_{number}/tree_{index}.rs"));
            part.retain(|&case| {
                let file = files.next().expect("they never end");
                let own: Vec<_> = errors.lines().filter(|line| line.contains(&file)).collect();
                played.extend((!own.is_empty()).then(|| (case, Err(own.join("\n")))));
                own.is_empty()
            });
        }
        assert!(played.len() > known, "{errors}");
    }
    let run = |number: &usize| consumer.cargo(&format!("run --bin part_{number}"));
    for (part, output) in parts.into_iter().zip(on_every_core(&Vec::from_iter(0..PARTS), run)) {
        let logs: Vec<_> = output.split_terminator("\n\n").map(String::from).collect();
        assert_eq!(logs.len(), 3 * part.len(), "each game has a log");
        played.extend(part.into_iter().zip(logs.chunks(3).map(|logs| Ok(logs.to_vec()))));
    }
    played
}

/// Parts with about as much code each.
fn share_out(cases: &[Case]) -> [Vec<&Case>; PARTS] {
    let (mut longest_first, mut parts) = (Vec::from_iter(cases), [const { Vec::new() }; PARTS]);
    longest_first.sort_by_key(|case| Reverse(case.rust.len()));
    let length = |part: &&mut Vec<&Case>| part.iter().map(|case| case.rust.len()).sum::<usize>();
    for case in longest_first {
        parts.iter_mut().min_by_key(length).expect("there are parts").push(case);
    }
    parts
}

/// Maps the items in order, on threads with room for the deepest tree.
pub fn on_every_core<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let share = items.len().div_ceil(thread::available_parallelism().map_or(1, usize::from));
    let work = &work;
    thread::scope(|scope| {
        let spawn = |items| {
            let work = move || <[T]>::iter(items).map(work).collect::<Vec<_>>();
            thread::Builder::new().stack_size(256 << 20).spawn_scoped(scope, work).unwrap()
        };
        let threads: Vec<_> = items.chunks(share).map(spawn).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    })
}

/// Formatting is slow, so only some are.
fn is_built_as_a_file(seed: u64) -> bool {
    seed.is_multiple_of(11)
}

/// The macro's tokens, or the file of `btc build`.
pub fn rust_of(seed: u64, program: &Program) -> String {
    let rust = match is_built_as_a_file(seed) {
        true => emit::file(program, &format!("seed_{seed}.bt")),
        false => emit::tokens(program, &"::bt_runtime".parse().unwrap()).to_string(),
    };
    crate::assert_no_unsafe_or_dyn(&rust);
    rust
}

fn build(consumer: &Consumer, parts: &[Vec<&Case>]) -> Result<String, String> {
    for (number, part) in parts.iter().enumerate() {
        let (mut modules, mut rows) = (String::new(), String::new());
        for (index, case) in part.iter().enumerate() {
            consumer.write(format!("src/bin/part_{number}/tree_{index}.rs"), &case.rust);
            let (description, row) = describe(case, &format!("tree_{index}::Random"));
            // rustc warns of next to nothing in a macro's output.
            let excuse = if is_built_as_a_file(case.seed) { "" } else { "#[allow(warnings)] " };
            modules += &format!("{excuse}mod tree_{index};\n{description}\n");
            rows += &row;
        }
        let head =
            "#![forbid(unsafe_code)]\n#![deny(warnings)]\n#![allow(dead_code)]\nuse random::*;";
        let main = format!("{head}\n{modules}fn main() {{ play_all(&[\n{rows}]); }}\n");
        consumer.write(format!("src/bin/part_{number}/main.rs"), &main);
    }
    consumer.try_cargo("build --bins --keep-going --message-format short")
}

/// A tree's `Described`, and its `Case`. What needs more code for each tree is given only to some.
fn describe(Case { seed, program, rust, .. }: &Case, name: &str) -> (String, String) {
    let tree = &program.trees[0];
    // Only a tick that nobody watches starts a selector by the way of its steady tick.
    let (has_unwatched, owns) = (seed % 3 == 0 || rust.contains("is_silent"), tree.owns(program));
    let format = if seed % 7 == 0 { "json" } else { "postcard" };
    let methods = [
        ("poked", true),
        ("signals", tree.fields.iter().any(|field| field.name == "bell")),
        ("unwatched", has_unwatched),
        ("forgets", !owns && !has_lasting_state(tree)),
        (format, tree.save && !owns),
        (&format!("owning {format}"), tree.save && owns),
    ];
    let methods = methods.iter().filter(|(_, has)| *has);
    let methods: String = methods.map(|(method, _)| format!("methods!({method}); ")).collect();
    let batch = if seed % 9 == 0 && !owns {
        format!("Some(crowd::batched::<{name}>)")
    } else {
        "None".into()
    };
    let row = format!(
        "Case {{ seed: {seed}, is_saved: {}, owns: {owns}, has_unwatched: {has_unwatched}, \
         spawn: |seed| Box::new({name}::new(seed)), batch: {batch} }},\n",
        tree.save
    );
    (format!("impl compiled::Described for {name} {{ {methods}}}"), row)
}

fn has_lasting_state(tree: &Tree) -> bool {
    use NodeKind::*;
    let draws = |value: &Expr| value.contains(|term| matches!(term, ExprKind::Op(Op::Random, _)));
    tree.fields.iter().any(|field| !field.public)
        || tree.nodes.iter().map(|node| &node.kind).any(|kind| {
            matches!(kind, Cooldown { .. } | Service(_) | Throttle(_) | Resume | Chance(_))
                || matches!(
                    kind,
                    Sequence(SequenceMode::Resume) | RandomSelector { .. } | RoundRobin
                )
                || kind.expressions().into_iter().any(draws)
        })
}
