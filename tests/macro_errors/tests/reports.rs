//! Compares rustc's reports with the expected ones. `TRYBUILD=overwrite` writes those anew.

#[test]
fn rustc_reports_each_mistake_once_at_its_token() {
    trybuild::TestCases::new().compile_fail("tests/rejected/*.rs");
}
