//! The procedural macro behind `bt_runtime::behavior_tree!`.
