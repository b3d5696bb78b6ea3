// Each cell of the table of abort modes. Those that are allowed must add nothing.

mod inline {
    bt_runtime::behavior_tree! {
        import "bot.bt";

        tree UnderSelector<Bot> {
            selector {
                @when(enemy(), abort = none) fight();
                @when(enemy(), abort = self) fight();
                @when(enemy(), abort = lower_priority) fight();
                @when(enemy(), abort = both) fight();
                walk();
            }
        }
        tree UnderSequence<Bot> {
            sequence {
                @when(enemy(), abort = none) fight();
                @when(enemy(), abort = self) fight();
                @when(enemy(), abort = lower_priority) fight();
                @when(enemy(), abort = both) fight();
                walk();
            }
        }
        tree UnderParallel<Bot> {
            parallel {
                @when(enemy(), abort = none) fight();
                @when(enemy(), abort = self) fight();
                @when(enemy(), abort = lower_priority) fight();
                @when(enemy(), abort = both) fight();
                walk();
            }
        }
        tree Root0<Bot> { @when(enemy(), abort = none) fight(); }
        tree Root1<Bot> { @when(enemy(), abort = self) fight(); }
        tree Root2<Bot> { @when(enemy(), abort = lower_priority) fight(); }
        tree Root3<Bot> { @when(enemy(), abort = both) fight(); }
        tree Simple0<Bot> { simple_parallel { @when(enemy(), abort = none) fight(); walk(); } }
        tree Simple1<Bot> { simple_parallel { @when(enemy(), abort = self) fight(); walk(); } }
        tree Simple2<Bot> { simple_parallel { @when(enemy(), abort = lower_priority) fight(); walk(); } }
        tree Simple3<Bot> { simple_parallel { @when(enemy(), abort = both) fight(); walk(); } }
        tree SimpleLimit<Bot> { simple_parallel { @time_limit(1s) fight(); walk(); } }
        tree Cooldown<Bot> {
            selector {
                @cooldown(1s, abort = none) fight();
                @cooldown(1s, abort = self) fight();
                @cooldown(1s, abort = lower_priority) fight();
                @cooldown(1s, abort = both) fight();
                walk();
            }
        }
        tree TimeLimit<Bot> {
            selector {
                @time_limit(1s, abort = none) fight();
                @time_limit(1s, abort = self) fight();
                @time_limit(1s, abort = lower_priority) fight();
                @time_limit(1s, abort = both) fight();
                walk();
            }
        }
        tree Hidden<Bot> {
            selector {
                @invert @when(enemy(), abort = none) fight();
                @invert @when(enemy(), abort = self) fight();
                @invert @when(enemy(), abort = lower_priority) fight();
                @invert @when(enemy(), abort = both) fight();
                walk();
            }
        }
        subtree Engage<Bot>() { @when(enemy(), abort = both) fight(); }
        tree Called<Bot> { sequence { Engage(); walk(); } }
        tree Latent<Bot> { reactive_sequence { enemy(); climb(); } }
    }
}

mod from_a_file {
    bt_runtime::behavior_tree!("abort_modes.bt");
}

fn main() {}
