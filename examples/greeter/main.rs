//! A villager who naps, and on waking greets the hero if they are near. The tree stays in JSON.
//!
//! Run it with `cargo run --example greeter`. It needs the feature `import-json`.

use bt_runtime::Status;
use std::ops::Range;
use std::time::Duration;

bt_runtime::behavior_tree!("greeter.json");

const HERO_VISIT: Range<u32> = 3..5;
const NAP_SECONDS: u32 = 3;

#[derive(Default)]
struct Villager {
    second: u32,
    wakes_at: u32,
    lowers_hand_at: u32,
    diary: Vec<(u32, &'static str)>,
}

impl Villager {
    fn until(&self, second: u32) -> Status {
        if self.second < second { Status::Running } else { Status::Success }
    }
}

impl GreeterAgent for Villager {
    fn meets_hero(&self) -> bool {
        HERO_VISIT.contains(&self.second)
    }

    fn start_wave(&mut self) {
        self.diary.push((self.second, "waves"));
        self.lowers_hand_at = self.second + 2;
    }

    fn wave(&mut self) -> Status {
        self.until(self.lowers_hand_at)
    }

    fn greet(&mut self) -> Status {
        self.diary.push((self.second, "says hello"));
        Status::Success
    }

    fn start_sleep(&mut self) {
        self.diary.push((self.second, "falls asleep"));
        self.wakes_at = self.second + NAP_SECONDS;
    }

    fn sleep(&mut self) -> Status {
        self.until(self.wakes_at)
    }
}

fn live_a_while() -> Vec<(u32, &'static str)> {
    let (mut tree, mut villager) = (Greeter::new(0), Villager::default());
    for second in 0..8 {
        villager.second = second;
        tree.tick(&mut villager, Duration::from_secs(1));
    }
    villager.diary
}

fn main() {
    for (second, event) in live_a_while() {
        println!("{second}s {event}");
    }
}

#[test]
fn the_villager_greets_the_hero_between_naps() {
    let expected = [(0, "falls asleep"), (3, "waves"), (3, "says hello"), (5, "falls asleep")];
    assert_eq!(live_a_while(), expected);
}
