//! Exit statuses, streams and output files.

use crate::project::{AGENT, with_agent};
use std::process::Stdio;

const TREE: &str = "tree Walker<Bot> { sequence { say(1); walk(); } }\n";
const WARNED: &str = "tree Walker<Bot> { sequence { running; walk(); } }\n";

#[test]
fn build_writes_the_same_to_a_file_as_to_standard_output() {
    let project = with_agent(TREE);
    let printed = project.btc("build main.bt").succeeds();
    assert!(printed.contains("pub struct Walker"), "{printed}");
    assert_eq!(project.btc("build ./main.bt -o trees.rs").succeeds(), "");
    assert_eq!(project.read("trees.rs"), printed);
}

#[test]
fn a_failed_build_leaves_the_output_as_it_was() {
    let project = with_agent("tree Walker<Bot> { run(); }");
    project.write("trees.rs", "old");
    project.btc("build main.bt -o trees.rs").fails_with("`run`");
    assert_eq!(project.read("trees.rs"), "old");
    assert_eq!(std::fs::read_dir(project.path("")).unwrap().count(), 2);
}

#[test]
fn build_replaces_no_input() {
    let project = with_agent("");
    project.write("top.bt", "import \"main.bt\";");
    project.btc("build top.bt -o top.bt").fails_with("it is an input");
    project.btc("build top.bt -o ./main.bt").fails_with("it is an input");
    assert_eq!(project.read("main.bt"), AGENT);
}

#[test]
fn an_output_that_cannot_be_written_is_named_with_the_cause() {
    let run = with_agent(TREE).btc("build main.bt -o nowhere/trees.rs");
    run.fails_with("cannot write `nowhere/trees.rs`: its folder does not exist");
}

#[cfg(unix)]
#[test]
fn build_writes_through_a_link_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = with_agent(TREE);
    project.write("real.rs", "old");
    std::fs::set_permissions(project.path("real.rs"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real.rs", project.path("link.rs")).unwrap();
    project.btc("build main.bt -o link.rs").succeeds();
    assert!(project.read("real.rs").contains("Walker"));
    assert_eq!(project.path("real.rs").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let project = with_agent(TREE);
    let output =
        project.command("build main.bt").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_wrong_command_line_exits_with_2() {
    for arguments in ["", "check", "build a.bt b.bt", "frobnicate", "check --format xml main.bt"] {
        assert_eq!(with_agent("").btc(arguments).status, 2, "btc {arguments}");
    }
}

#[test]
fn a_warning_fails_only_when_denied() {
    let project = with_agent(WARNED);
    for command in ["check", "build", "test"] {
        let run = project.btc(&format!("{command} main.bt"));
        assert_eq!((run.status, run.stderr.contains("warning[")), (0, true), "{run:#?}");
        project.btc(&format!("{command} --deny-warnings main.bt")).fails_with("--deny-warnings");
    }
}

#[test]
fn check_goes_on_after_a_bad_file_and_reports_a_shared_import_once() {
    let project = with_agent("const A: i32 = true;");
    project.write("one.bt", "import \"main.bt\";");
    project.write("two.bt", "import \"main.bt\"; const B: bool = 1;");
    let places: Vec<_> =
        project.findings("one.bt two.bt").iter().map(|line| line[..8].to_owned()).collect();
    assert_eq!(places, ["main.bt:", "two.bt:1"]);
}

#[test]
fn test_counts_results_and_shows_the_failing_step() {
    let project = with_agent(&format!(
        "{TREE}test right for Walker {{ tick(1s) => running [say(1), start walk]; }}\n\
         test wrong for Walker {{ tick(1s) => running [say(2)]; }}"
    ));
    let run = project.btc("test main.bt");
    assert_eq!(
        run.stdout,
        "test main.bt: right ... ok\ntest main.bt: wrong ... FAILED\n1 passed, 1 failed\n"
    );
    for shown in ["main.bt:4:25", "say(2)", "say(1)", "start walk"] {
        run.fails_with(shown);
    }
    assert!(project.btc("test main.bt --filter rig").succeeds().ends_with("1 passed, 0 failed\n"));
    assert!(project.btc("test main.bt --filter typo").succeeds().contains("name contains `typo`"));
}
