//! The compiler's front: the macro as its user meets it, mutated programs, and the formatter.

mod accepted;
mod formatting;
mod mutation;

/// `TRYBUILD=overwrite` writes the expected reports anew.
#[test]
fn rustc_reports_each_mistake_once_at_its_token() {
    trybuild::TestCases::new().compile_fail("tests/ui/rejected/*.rs");
}
