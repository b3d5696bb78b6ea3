//! `btc layout`, against the sizes that rustc gives.

use crate::project::Project;
use bt_runtime::Tree;

#[allow(dead_code, reason = "only the sizes are of use")]
mod trees {
    bt_runtime::behavior_tree!("sizes.bt");
}

fn report<T: Tree>() -> String {
    let project = Project::new(&[("sizes.bt", include_str!("sizes.bt"))]);
    project.btc(&format!("layout sizes.bt --tree {}", T::NAME)).succeeds()
}

#[track_caller]
fn assert_total_is_size_of<T: Tree>() {
    let report = report::<T>();
    assert!(report.starts_with(&format!("{}: {} byte", T::NAME, size_of::<T>())), "{report}");
    let bytes = |line: &str| line.split_whitespace().next()?.parse::<usize>().ok();
    assert_eq!(report.lines().filter_map(bytes).sum::<usize>(), size_of::<T>(), "{report}");
}

#[test]
fn the_total_is_the_real_size() {
    assert_total_is_size_of::<trees::Bare>();
    assert_total_is_size_of::<trees::Small>();
    assert_total_is_size_of::<trees::Padded>();
    assert_total_is_size_of::<trees::Learning>();
    assert_total_is_size_of::<trees::Busy>();
    assert_total_is_size_of::<trees::Sharing>();
    assert_total_is_size_of::<trees::Goblin>();
}

#[test]
fn nodes_that_exclude_each_other_share_a_slot() {
    let report = report::<trees::Sharing>();
    let slots = "      8  slot 1: time
           line 49  @cooldown(5s)  when it opens
      8  slot 2: time, shared by 2 nodes
           line 48  wait(1s)  when it ends
           line 50  wait(2s)  when it ends
      8  slot 3: time
           line 50  wait(3s)  when it ends
";
    assert!(report.contains(slots), "{report}");
}

#[test]
fn the_size_of_an_opaque_type_is_not_guessed() {
    let report = report::<trees::Opaque>();
    assert!(report.starts_with("Opaque: at least 5 bytes\n"), "{report}");
    assert!(report.contains("      ?  slot 1: Option<Route>\n"), "{report}");
}
