//! Each way of passing a limit that the parser sees gives one short error, and no overflow.

use crate::project::with_agent;

const MANY: usize = 30_000;

fn tree(root: String) -> String {
    format!("tree T<Bot> {{ {root} }}")
}

fn nested(open: &str, inside: &str, close: &str, levels: usize) -> String {
    format!("{}{inside}{}", open.repeat(levels), close.repeat(levels))
}

#[track_caller]
fn assert_refused(text: &str, code: &str) {
    let run = with_agent(text).btc("check main.bt");
    run.fails_with(&format!("error[{code}]"));
    assert!(run.stderr.matches("error[").count() == 1 && run.stderr.len() < 1500, "{}", run.stderr);
}

#[test]
fn deep_nesting_is_refused() {
    for levels in [129, 1000, MANY] {
        let around = |open, inside, close| nested(open, inside, close, levels);
        for text in [
            tree(around("sequence { ", "walk();", " }")),
            tree(around("@invert ", "walk();", "")),
            tree(around("@on_enter { ", "say(1);", " } say(1);")),
            tree(around("if hurt() {} else ", "{}", "")),
            tree(format!("say({});", around("if hurt() { 1 } else ", "{ 2 }", ""))),
            tree(format!("check({});", around("if ", "true", " { true } else { false }"))),
            tree(format!("check({});", around("((", "true", "))"))),
            tree(format!("check({});", around("!", "hurt()", ""))),
            tree(format!("check({});", around("", "hurt()", " || hurt()"))),
            tree(format!("say({});", around("", "1", ".abs()"))),
            tree(format!("say({});", around("", "1", " as i32"))),
            format!("const A: {} = None;", around("Option<", "i32", ">")),
            format!("type A = {};", around("B<u8, ", "u8", ">")),
            format!("type A = u8; const B: A = rust {{ {} }};", around("-!", "1", "")),
        ] {
            assert_refused(&text, "E020");
        }
    }
}

#[test]
fn a_large_tree_is_refused() {
    assert_refused(&tree(format!("sequence {{ {} }}", "walk();".repeat(MANY))), "E021");
    assert_refused(&tree(format!("sequence {{ {} }}", "race{}".repeat(MANY))), "E021");
    assert_refused(&tree(format!("say({});", "1,".repeat(400_000))), "E021");
}

#[test]
fn a_tree_at_the_limit_of_depth_builds() {
    let deep = tree(nested("sequence { ", "walk();", " }", 127));
    assert!(with_agent(&deep).btc("build main.bt").succeeds().contains("pub struct T"));
}

#[test]
fn a_tree_at_the_limits_of_size_is_accepted() {
    let leaf = format!("say({});", ["1"; 5].join(" + "));
    let full = tree(format!("blackboard {{ x: i32; }} sequence {{ {} }}", leaf.repeat(19_999)));
    with_agent(&full).btc("check main.bt").succeeds();
}

#[test]
fn a_file_of_mistakes_is_given_up() {
    let found = with_agent(&"what;\n".repeat(MANY)).findings("main.bt");
    assert_eq!(found.len(), 101);
    assert_eq!(found[100], "main.bt:102:1 E010 more than 100 syntax errors; the rest is not read");
}

#[test]
fn a_file_of_too_many_entries_is_refused_before_it_is_parsed() {
    let one_tree = tree(format!("sequence {{ {} }}", "a;".repeat(15_000)));
    assert_refused(&one_tree.repeat(67), "E021");
}

#[test]
fn a_file_whose_trees_are_too_large_together_is_refused_before_it_is_parsed() {
    let leaf = format!("say({});", ["1"; 50].join("+"));
    let one_tree = tree(format!("sequence {{ {} }}", leaf.repeat(1_000)));
    // Had they been parsed, their equal names would be errors too.
    assert_refused(&one_tree.repeat(39), "E021");
}

/// Past the size at which a sample of a file is checked first.
fn very_large(start: &str, end: &str) -> String {
    format!("{start}\ntype Filler = ({});\n{end}", "u8,".repeat(200_000))
}

#[test]
fn a_very_large_file_that_starts_with_many_mistakes_is_given_up() {
    let mistakes = tree(format!("sequence {{ {} }}", "stroll();".repeat(150)));
    let found = with_agent(&very_large(&mistakes, "")).findings("main.bt");
    assert_eq!(found.iter().filter(|line| line.ends_with("unknown leaf `stroll`")).count(), 150);
    assert!(found.len() == 151 && found[150].ends_with("the rest is not read"), "{found:?}");
}

/// Trees that each make the same 100 calls.
fn many_trees(names: std::ops::Range<usize>, agent: &str, call: &str) -> String {
    let calls = call.repeat(100);
    let tree = |name| {
        format!("tree T{name}<{agent}> {{ blackboard {{ n: u32; }} sequence {{ {calls} }} }}\n")
    };
    names.map(tree).collect()
}

#[test]
fn a_very_large_file_is_given_up_wherever_its_mistakes_start() {
    let agent = "agent Late: Base {} agent Base { action step(n: u32); }";
    let [good, bad] = [(0..600, "step(n);"), (600..900, "step(true);")]
        .map(|(names, call)| many_trees(names, "Late", call));
    let found = with_agent(&format!("{good}{bad}{agent}")).findings("main.bt");
    assert!((1_000..15_000).contains(&found.len()), "{}", found.len());
    assert_eq!(found.iter().filter(|line| line.ends_with("the rest is not read")).count(), 1);
    assert_eq!(found.iter().filter(|line| !line.contains(" E040 ")).count(), 1);
}

#[test]
fn a_sample_blames_no_item_for_what_it_had_no_room_for() {
    let members: String = (0..30_000).map(|at| format!("action step_{at}();")).collect();
    let agents = format!("agent Late: Base {{}} agent Base {{ {members} }}");
    let trees = many_trees(0..800, "Late", "step_29999();");
    assert_eq!(with_agent(&format!("{trees}{agents}")).findings("main.bt"), [""; 0]);
}

#[test]
fn the_start_of_a_very_large_file_may_use_what_its_end_declares() {
    let uses = format!("tree T<Late> {{ sequence {{ {} }} }}", "wait(true); Rest();".repeat(150));
    let end = "agent Late { action wait(long: bool); } subtree Rest() { unread(); }";
    let found = with_agent(&very_large(&uses, end)).findings("main.bt");
    assert_eq!(found, ["main.bt:4:58 E030 unknown leaf `unread`"]);
}
