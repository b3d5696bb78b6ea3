// What goes wrong in another file is reported at the path that leads to it.

bt_runtime::behavior_tree!("gone.bt");

bt_runtime::behavior_tree! {
    const FIRST: i32 = 1;
    import "imports.bt";
}

fn main() {}
