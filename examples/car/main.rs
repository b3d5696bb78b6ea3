//! A tree that stays in JSON. The macro infers the trait `CarAgent` from its leaves.
//!
//! Run it with `cargo run --example car`. It needs the feature `import-json`.

use bt_runtime::Status;
use std::time::Duration;

bt_runtime::behavior_tree!("car.json");

const FRAME: Duration = Duration::from_millis(250);
const DEGREES_PER_FRAME: f32 = 30.0;

#[derive(Default)]
struct Taxi {
    time: Duration,
    turned: f32,
    log: Vec<String>,
}

impl Taxi {
    fn report(&mut self, event: &str) {
        self.log.push(format!("{:.2}s {event}", self.time.as_secs_f32()));
    }
}

impl CarAgent for Taxi {
    fn play_music(&mut self, track: &'static str) -> Status {
        self.report(&format!("plays {track}"));
        Status::Success
    }

    fn start_turn(&mut self, _side: &'static str, _degrees: f32) {
        self.turned = 0.0;
    }

    fn turn(&mut self, side: &'static str, degrees: f32) -> Status {
        self.turned += DEGREES_PER_FRAME;
        if self.turned < degrees {
            return Status::Running;
        }
        self.report(&format!("has turned {degrees} degrees {side}"));
        Status::Success
    }

    fn stop(&mut self) -> Status {
        self.report("stops");
        Status::Success
    }
}

fn drive() -> Vec<String> {
    let (mut tree, mut taxi) = (Car::new(0), Taxi::default());
    while tree.tick(&mut taxi, FRAME) == Status::Running {
        taxi.time += FRAME;
    }
    taxi.log
}

fn main() {
    drive().iter().for_each(|line| println!("{line}"));
}

#[test]
fn the_car_turns_waits_and_stops() {
    let expected = ["0.00s plays road song", "0.50s has turned 90 degrees right", "2.00s stops"];
    assert_eq!(drive(), expected);
}
