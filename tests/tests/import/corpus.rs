//! Other people's trees, if they lie beside the project in `../shared/corpus` or in `BT_CORPUS`.

use bt_dsl::driver;
use bt_tests::cases::{files_below, workspace};

/// Each with a part of a refusal.
const REFUSED: [(&str, &str); 5] = [
    ("allrounder.json", "`Wait` has no setting `time`"),
    ("sample_load_bt.json", "`select` is a custom"),
    ("safety.xml", "`_skipIf` on `Sequence` runs a script"),
    ("navigate_to_pose_w_replanning_and_recovery.xml", "`RecoveryNode` is a custom"),
    ("navigate_w_basic_complete_coverage.xml", "`RateController` is a custom"),
];

#[test]
fn each_file_imports_or_is_refused_for_its_known_reason() {
    let beside = workspace().join("../shared/corpus");
    let folder = std::env::var_os("BT_CORPUS").map_or(beside, Into::into);
    if !folder.is_dir() {
        return eprintln!("skipped: there is no {}", folder.display());
    }
    for path in files_below(&folder) {
        if !path.extension().is_some_and(|it| it == "xml" || it == "json" || it == "b3") {
            continue;
        }
        let compilation = driver::compile_file(&path);
        let report = compilation.report();
        let refusal = REFUSED.iter().find(|(name, _)| path.ends_with(name));
        assert_eq!(compilation.has_errors(), refusal.is_some(), "{}: {report}", path.display());
        assert!(refusal.is_none_or(|(_, reason)| report.contains(reason)), "{report}");
    }
}
