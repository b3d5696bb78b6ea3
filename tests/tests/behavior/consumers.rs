//! Generated code in crates as users set them up. Their sources are in `tests/consumers`.

use bt_tests::cases::{compile, read};
use bt_tests::consumer::Consumer;

#[test]
fn a_no_std_library_links_without_an_allocator() {
    Consumer::new("bare").cargo("build");
}

#[test]
fn a_tree_never_allocates() {
    let consumer = Consumer::new("counted");
    assert_eq!(consumer.cargo("run"), "tree 0, box 1\n");
    consumer.assert_clippy_is_silent();
}

#[test]
fn the_macro_rebuilds_when_a_file_or_its_import_changes() {
    assert_follows_edits(&Consumer::new("rebuilt"));
}

#[test]
fn a_build_script_rebuilds_when_a_file_or_its_import_changes() {
    assert_follows_edits(&Consumer::new("build_script"));
}

#[test]
fn saves_without_the_serde_feature_are_one_error_that_names_it() {
    let consumer = Consumer::new("unsaved");
    consumer.write("src/trees.rs", &compile(&consumer.path("src/trees.bt")).rust_file());
    for program in ["from_macro", "from_file"] {
        let report = consumer.try_cargo(&format!("build --bin {program}")).unwrap_err();
        let first_error = report.lines().find(|line| line.starts_with("error")).unwrap();
        assert!(first_error.contains("`serde` feature"), "{report}");
        assert!(report.contains("due to 1 previous error"), "{report}");
    }
}

fn assert_follows_edits(consumer: &Consumer) {
    let edit = |file, old, new| consumer.write(file, &read(&consumer.path(file)).replace(old, new));
    assert_eq!(consumer.cargo("run"), "1");
    edit("src/trees/shared/step.bt", "= 1", "= 2");
    assert_eq!(consumer.cargo("run"), "2");
    edit("src/trees/counter.bt", "+=", "-=");
    assert_eq!(consumer.cargo("run"), "-2");
}
