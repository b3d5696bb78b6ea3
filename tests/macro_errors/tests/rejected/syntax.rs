// Syntax errors, and code that uses the broken declarations without adding an error.

mod inline {
    bt_runtime::behavior_tree! {
        agent Bot {
            query enemy() bool;
            query health() -> f3;
            efect say(n: i32);
            action fight;
            action walk(speed f32)
        }

        tre Guard<Bot> {
            blackboard { ammo: i32; }
            walk(1);
        }

        tree Sentry<Bot {
            blackboard { ammo i32; }
            sequence { fight() say(1); wait(2 s); }
        }
    }
}

mod from_a_file {
    bt_runtime::behavior_tree!("syntax.bt");
}

macro_rules! use_the_api {
    ($module:ident) => {{
        use $module::*;
        use bt_runtime::Status;

        struct Npc;
        impl Bot for Npc {
            fn enemy(&self) -> bool { true }
            fn health(&self) -> f32 { 1.0 }
            fn say(&mut self, _: i32) {}
            fn fight(&mut self) -> Status { Status::Running }
            fn abort_fight(&mut self) {}
            fn walk(&mut self, _: f32) -> Status { Status::Running }
        }
        let (mut guard, mut sentry) = (Guard::new(0), Sentry::new(0));
        sentry.blackboard.ammo = guard.blackboard.ammo;
        let _: Status = guard.tick(&mut Npc, Default::default());
        let _: Status = sentry.tick(&mut Npc, Default::default());
    }};
}

fn main() {
    use_the_api!(inline);
    use_the_api!(from_a_file);
}
