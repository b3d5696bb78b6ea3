//! What a game compiles because of the runtime and its macro.

use std::collections::BTreeSet;
use std::process::Command;

#[test]
fn the_macro_adds_at_most_30_crates_to_a_build() {
    let output = Command::new(env!("CARGO"))
        .args(["tree", "--package=bt-runtime", "--edges=normal,build", "--prefix=none"])
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let listing = String::from_utf8(output.stdout).unwrap();
    let crates: BTreeSet<_> = listing.lines().map(|line| line.trim_end_matches(" (*)")).collect();
    assert!(crates.iter().any(|name| name.starts_with("bt-macros ")), "{crates:#?}");
    assert!(crates.len() <= 30, "{} crates: {crates:#?}", crates.len());
}
