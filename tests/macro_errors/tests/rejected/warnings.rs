// Warnings are denied only so that there is a report to compare.
#![deny(deprecated)]

mod inline {
    bt_runtime::behavior_tree! {
        import "bot.bt";

        tree Warned<Bot> { selector { say(1); walk(); } }

        #[allow(unreachable)]
        tree Allowed<Bot> { selector { say(1); walk(); } }
    }
}

mod from_a_file {
    bt_runtime::behavior_tree!("warnings.bt");
}

fn main() {}
