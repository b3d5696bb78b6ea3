//! `import`.

use crate::project::{AGENT, Project};

#[test]
fn a_file_is_added_once_however_it_is_reached() {
    let project = Project::new(&[
        ("common.bt", AGENT),
        ("parts/idle.bt", "import \"../common.bt\"; subtree Idle<Bot>() { walk(); }"),
        ("main.bt", "import \"./common.bt\"; import \"parts/idle.bt\"; tree T<Bot> { Idle(); }"),
    ]);
    assert_eq!(project.btc("build main.bt").succeeds().matches("pub trait Bot").count(), 1);
}

#[test]
fn as_reaches_what_the_imported_file_imports() {
    let project = Project::new(&[
        ("agent.bt", AGENT),
        ("main.bt", "import \"common.bt\" as crate::ai::common; tree T<Bot> { walk(); }"),
    ]);
    for (common, path) in [
        ("import \"agent.bt\";", "crate::ai::common::Bot"),
        ("import \"agent.bt\" as super::agent;", "crate::ai::agent::Bot"),
    ] {
        project.write("common.bt", common);
        let rust = project.btc("build main.bt").succeeds();
        assert!(rust.contains(path) && !rust.contains("pub trait Bot"), "{rust}");
    }
}

#[test]
fn a_cycle_is_one_error_at_the_import_that_closes_it() {
    let project = Project::new(&[("a.bt", "import \"b.bt\";"), ("b.bt", "\nimport \"a.bt\";")]);
    assert_eq!(
        project.findings("a.bt"),
        ["b.bt:2:8 E003 this import makes a cycle: `a.bt` imports itself"]
    );
}

#[test]
fn what_a_missing_import_would_declare_is_not_reported_too() {
    let project = Project::new(&[("main.bt", "import \"gone.bt\"; tree T<Bot> { walk(); }")]);
    assert_eq!(
        project.findings("main.bt"),
        ["main.bt:1:8 E001 cannot read `gone.bt`: no such file"]
    );
}

#[test]
fn one_file_cannot_be_in_two_modules() {
    let project =
        Project::new(&[("a.bt", ""), ("main.bt", "import \"a.bt\" as x;\nimport \"a.bt\" as y;")]);
    assert_eq!(
        project.findings("main.bt"),
        ["main.bt:2:18 E004 this file is already imported as `x`"]
    );
}
