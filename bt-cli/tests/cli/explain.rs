//! `btc explain`, and the examples in its text.

use crate::project::{Project, workspace};
use bt_dsl::diagnostic::Code;

#[test]
fn the_page_in_the_docs_is_the_text_in_btc() {
    let read = |path| std::fs::read_to_string(workspace().join(path)).unwrap();
    let same = read("docs/errors.md") == read("bt-cli/src/commands/explanations.md");
    assert!(same, "after an edit, copy docs/errors.md to bt-cli/src/commands/explanations.md");
}

#[test]
fn each_wrong_example_gives_its_code_alone_and_each_right_one_nothing() {
    let project =
        Project::new(&[("common.bt", "const SIGHT: f32 = 12;"), ("cut.json", "{\"type\": ")]);
    project.write("huge.bt", " ".repeat(9 << 20));
    project.write("car.json", std::fs::read(workspace().join("tests/cases/car.json")).unwrap());
    let mut faults = Vec::new();
    let has_importers = bt_dsl::driver::translation::importer_for("car.json").is_some();
    for code in Code::ALL.iter().filter(|&&code| has_importers || code != Code::ForeignFormat) {
        let text = project.btc(&format!("explain {}", code.id())).stdout;
        let example = |heading: &str| {
            Some(text.split_once(&format!("{heading}:\n\n```bt\n"))?.1.split_once("```")?.0)
        };
        let (Some(wrong), Some(right)) = (example("Wrong"), example("Right")) else {
            faults.push(format!("{} needs a section in docs/errors.md", code.id()));
            continue;
        };
        assert!(text.starts_with(&format!("## {}: {}\n", code.id(), code.title())), "{text}");
        assert!(
            code.allow_name().is_none_or(|name| text.contains(&format!("#[allow({name})]"))),
            "{text}"
        );
        for (source, expected) in [(wrong, &[code.id()][..]), (right, &[])] {
            project.write("guard.bt", source);
            let found = project.findings("guard.bt");
            if !found
                .iter()
                .map(|finding| finding.split(' ').nth(1).unwrap())
                .eq(expected.iter().copied())
            {
                faults.push(format!("{} expected {expected:?}, found {found:?}", code.id()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_code_is_found_in_any_case_or_by_its_name_or_in_the_list() {
    let project = Project::new(&[]);
    let text = project.btc("explain W001").succeeds();
    assert_eq!(project.btc("explain w001").succeeds(), text);
    assert_eq!(project.btc("explain unreachable").succeeds(), text);
    assert_eq!(project.btc("explain").succeeds().lines().count(), Code::ALL.len());
    project.btc("explain E999").fails_with("there is no code `E999`");
}
