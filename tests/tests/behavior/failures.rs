//! What the interpreter says about a scenario that fails.

use std::path::Path;

use bt_cli::interpreter::run_scenario;

const ITEMS: &str = "
    type Entity = u64;
    const BOSS: Entity = rust { 7 };

    agent Bot {
        query sees() -> bool;
        query target() -> Entity;
        shared leader: Entity;
        effect say(n: i32, pause: Duration);
        action chase(who: Entity);
        latent action climb();
    }

    tree Talks<Bot> { blackboard { said: i32; } sequence { say(1, 250ms); said += 1; climb(); } }
    tree Chases<Bot> { @when(sees() && target() != leader) chase(target()); }
";

/// The step that fails, the message and the details, or nothing if the scenario passes.
fn report(tree: &str, steps: &str) -> String {
    let text = format!("{ITEMS} test it for {tree} {{ {steps} }}");
    let compilation = bt_dsl::driver::compile_text("it.bt", &text, Path::new("."));
    assert!(!compilation.has_errors(), "{}", compilation.report());
    let program = &compilation.program;
    let Err(failure) = run_scenario(program, &program.scenarios[0]) else { return String::new() };
    let step = text[failure.span.start..failure.span.end].trim_end_matches(';');
    format!("{step}\n{}\n{}", failure.message, failure.details)
}

#[test]
fn other_calls_are_shown_beside_the_expected_ones() {
    insta::assert_snapshot!(report("Talks", "tick(1s) => running [say(1), climb, say];"), @r"
    tick(1s) => running [say(1), climb, say]
    the tree made other calls than expected
      expected calls   real calls
      say(1, _)        say(1, 250ms)
    > climb            start climb
      say              -
    ");
}

#[test]
fn a_wrong_argument_or_an_extra_call_fails() {
    for calls in ["say(2), start climb", "say(1, 1s), start climb", "say", ""] {
        let report = report("Talks", &format!("tick(1s) => running [{calls}];"));
        assert!(report.contains("other calls"), "{calls}: {report}");
    }
}

#[test]
fn a_wrong_result_names_its_repetition() {
    let steps = "tick(1s); given abort climb = pending; abort => pending; given abort climb = done;
                 given climb = success; tick(1s) => success; given climb = running;
                 tick(1s) * 3 => running [say, start climb];";
    assert!(report("Talks", steps).contains("expected (repetition 2 of 3)"));
    insta::assert_snapshot!(report("Talks", "tick(1s); abort => pending;"), @r"
    abort => pending
    expected pending, but the result was done
    real calls: [abort climb]
    ");
}

#[test]
fn a_false_check_shows_what_it_read() {
    insta::assert_snapshot!(report("Talks", "tick(1500ms); check(said == 2 || said < 0 || now < 1s);"), @r"
    check(said == 2 || said < 0 || now < 1s)
    the check is false
    said = 1
    now = 1.5s
    ");
}

#[test]
fn an_opaque_value_must_be_given_before_it_is_read() {
    assert_eq!(report("Chases", "tick(1s) => failure;"), "");
    for (given, missing) in [("leader", "target"), ("target", "leader")] {
        let report = report("Chases", &format!("given sees = true, {given} = BOSS; tick(1s);"));
        let expected = format!("tick(1s)\n`{missing}` was read before any `given`");
        assert!(report.starts_with(&expected), "{report}");
    }
}
