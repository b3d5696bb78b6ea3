//! Rust's tokens and precedence, seen through the values that they give.

use crate::project::{Project, with_agent};

#[test]
fn literals_and_operators_mean_what_they_do_in_rust() {
    let facts = [
        "1_000 == 0x3e8 && 0b101 == 0o5 && 7u32 == 7 && 0xf32 == 3890",
        "1e3 == 1000. && 2.5e-1_f32 == 0.25 && 1_0.0E+1 == 100",
        "1.5s == 1_500ms && 1e3ms == 1s && 2min == 120s",
        "2f32.max(3.) == 3 && -2f32.abs() == -2 && -1.5f32 as i32 == -1",
        "2 + 3 * 4 == 14 && (2 + 3) * 4 == 20 && 10 - 3 - 2 == 5 && 17 % 5 * 2 == 4",
        "true || false && false",
        "!(!true == true) && !(1<-2)",
        "if false { 1 } else if true { 2 } else { 3 } + 1 == 3",
        r##""a\x41\u{e_9}\"" == r#"aAé""#"##,
        "\"a\\\n   b\" == \"ab\"",
    ];
    let checks = facts.map(|fact| format!("check({fact});\n")).concat();
    let text = format!(
        "tree T<Bot> {{ sequence {{ {checks} wait(1s..2s); }} }} test t for T {{ tick(0s) => running; }}"
    );
    assert!(with_agent(&text).btc("test main.bt").succeeds().ends_with("1 passed, 0 failed\n"));
}

#[test]
fn keywords_are_contextual() {
    let text = "
        agent agent { query query() -> bool; effect if(let: i32); action tree(); action start(); effect r#type(); }
        tree tree<agent> {
            blackboard { private: i32; private blackboard: i32; größe: Option<f32>= None; else: i32; }
            sequence { private = 1; blackboard += private; if (query()) { } else = 2; if(else); type(); start(); }
        }
        test test for tree { tick(1s) => running [if(let = 2), r#type, start start]; tick(1s) => running [start]; }";
    let project = Project::new(&[("main.bt", text)]);
    assert!(project.btc("test main.bt").succeeds().ends_with("1 passed, 0 failed\n"));
}

#[test]
fn doc_comments_reach_the_rust() {
    let project = with_agent(
        "//! Not this.\n/// One.\n#[derive(Hash)]\n/** Two. */\n//// Nor this.\nenum Mood { /// Three.\nCalm }",
    );
    let rust = project.btc("build main.bt").succeeds();
    let found = ["One.", "Two.", "Three.", "Not this", "Nor this"].map(|doc| rust.contains(doc));
    assert_eq!(found, [true, true, true, false, false]);
}
