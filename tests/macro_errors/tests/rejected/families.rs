// One error of each of the checker's families.

mod inline {
    bt_runtime::behavior_tree! {
        import "bot.bt";

        enum Mood { Calm, Calm }
        const LOOP: i32 = LOOP + 1;
        subtree Deep<Bot>() { check(!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!!enemy()); }

        tree Guard<Bot> {
            blackboard { ammo: i32; }
            sequence {
                wlak();
                Fallback { fight(); walk(); }
                wait(1 + ammo);
                say();
                @on_enter { fight(); } walk();
            }
        }

        test fights for Guard { tick(1s); seed(1); }
    }
}

mod from_a_file {
    bt_runtime::behavior_tree!("families.bt");
}

fn main() {}
