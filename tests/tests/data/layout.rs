//! `btc layout` knows how large data is.

use std::process::Command;

bt_runtime::behavior_tree!("layout.bt");

macro_rules! sizes {
    ($($tree:ident)*) => { [$(format!("{}: {} bytes", stringify!($tree), size_of::<$tree>())),*] };
}

#[test]
fn the_totals_are_rustcs() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/layout.bt");
    let output = Command::new(env!("CARGO_BIN_EXE_btc_under_test")).args(["layout", file]).output();
    let report = String::from_utf8(output.unwrap().stdout).unwrap();
    let totals: Vec<_> =
        report.lines().filter(|line| line.starts_with(char::is_alphabetic)).collect();
    assert_eq!(totals, sizes!(Structs Orders Packs Smalls Numbers Flags Nodes Signals), "{report}");
}
