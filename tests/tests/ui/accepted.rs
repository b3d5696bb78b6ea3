//! Where the macro may stand, and what it makes of Rust's tokens.

use bt_runtime::{Status, Tree, behavior_tree};
use std::time::Duration;

fn outline<T: Tree>(first_line: u32) -> Vec<(u32, &'static str)> {
    T::nodes().map(|node| (node.line() - first_line, node.text())).collect()
}

#[test]
fn inline_nodes_have_the_lines_and_the_spacing_of_the_rust_file() {
    let first_line = line!();
    behavior_tree! {
        //! An inner comment documents nothing.
        /** A comment
            of "two" lines. */
        agent Walker { action walk(speed: f32, note: str); }
        tree Stroll<Walker> {
            /// A comment on a node is only a comment.
            @when(now>=0s && !false,
                  abort = self)

            walk(1.5 /* gone */ * -2, "é {}");
        }
    }
    let expected =
        [(8, "@when(now>=0s && !false, abort = self)"), (11, "walk(1.5 * -2, \"é {}\")")];
    assert_eq!(outline::<Stroll>(first_line), expected);
}

#[test]
fn a_file_is_found_beside_the_calling_file() {
    behavior_tree!("trees/walker.bt");
    assert_eq!(outline::<Stroll>(0), [(4, "@time_limit(2s)"), (5, "walk(1.5 * -2)")]);
}

#[test]
fn an_inline_import_is_found_beside_the_calling_file() {
    behavior_tree! {
        import "trees/walker.bt";
        tree Dash<Walker> { walk(9); }
    }
    struct Legs(f32);
    impl Walker for Legs {
        fn walk(&mut self, speed: f32) -> Status {
            self.0 = speed;
            Status::Success
        }
    }
    let mut legs = Legs(0.0);
    assert_eq!(Dash::new(0).tick(&mut legs, Duration::ZERO), Status::Success);
    assert_eq!(legs.0, 9.0);
}

#[test]
fn fragments_of_another_macro_keep_their_meaning() {
    macro_rules! doubling {
        ($(#[$note:meta])* $name:ident: $ty:ty = $value:expr, $pause:expr, $path:literal) => {
            behavior_tree!($path);
            behavior_tree! {
                agent Nobody {}
                $(#[$note])*
                tree $name<Nobody> { blackboard { value: $ty = Some($value * 2); } wait($pause); }
            }
        };
    }
    doubling!(#[doc = "Twice three."] Six: Option<i32> = 1 + 2, 1s..2s, "trees/walker.bt");
    assert_eq!(Six::new(0).blackboard.value, Some(6));
    assert_eq!(Stroll::NAME, "Stroll");
}

mod at_module_level {
    bt_runtime::behavior_tree! {}
    bt_runtime::behavior_tree! {
        type Handle = (u8, [u16; 2]);
        const NOBODY: Handle = rust { (u8::MAX, [b'\'' as u16; 2]) };
    }

    #[test]
    fn rust_text_comes_through() {
        assert_eq!(NOBODY, (255, [39, 39]));
    }
}
