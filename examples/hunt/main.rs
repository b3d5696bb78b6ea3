//! Two guards hunt an intruder who breaks their line of sight. Guards who share a belief are set
//! against guards who only go to the last sighting.
//!
//! It prints how the nights end and plots them, in the SVG file that its argument names or in
//! `hunt.svg`. `guards.bt` and `intruder.bt` have the trees.

mod night;
mod plot;
mod yard;

use bt_runtime::Tick;
use night::{Night, Outcome, play};
use std::error::Error;
use std::time::Duration;

bt_runtime::behavior_tree!("guards.bt");
bt_runtime::behavior_tree!("intruder.bt");

const SEEDS: u64 = 200;

fn main() -> Result<(), Box<dyn Error>> {
    let trials = [true, false].map(|doubles_back| {
        [
            Trial::run::<Hunter>("belief", doubles_back),
            Trial::run::<Follower>("last sighting", doubles_back),
        ]
    });

    println!("How {SEEDS} nights end, with a 95% interval for the share caught");
    println!("intruder      guards                 caught  escaped  still hiding");
    for trial in trials.as_flattened() {
        let [caught, escaped, hiding] = [Outcome::Caught, Outcome::Escaped, Outcome::StillHiding]
            .map(|outcome| trial.percent(outcome, night::DAWN));
        let margin = 1.96 * (caught * (100.0 - caught) / SEEDS as f32).sqrt();
        println!(
            "{:<14}{:<15}{caught:>7.1}% ± {margin:.1}{escaped:>8.1}%{hiding:>13.1}%",
            trial.intruder, trial.guards
        );
    }

    let mut nights = (0..SEEDS).map(|seed| play::<Hunter>(seed, true).1);
    let shown = nights.find(|night| night.intruder().surprises() >= 2).ok_or("no night to draw")?;
    let file = std::env::args().nth(1).unwrap_or_else(|| "hunt.svg".into());
    let mut svg = String::new();
    plot::draw(&shown, &trials, &mut svg)?;
    std::fs::write(&file, svg).map_err(|error| format!("cannot write {file}: {error}"))?;
    println!("\nThe plot is in {file}");
    Ok(())
}

/// One kind of guard against one kind of intruder, on every seed.
struct Trial {
    guards: &'static str,
    intruder: &'static str,
    endings: Vec<(Outcome, Duration)>,
}

impl Trial {
    fn run<T: Tick<Night>>(guards: &'static str, doubles_back: bool) -> Self {
        let nights = (0..SEEDS).map(|seed| play::<T>(seed, doubles_back));
        Self {
            guards,
            intruder: if doubles_back { "doubles back" } else { "runs on" },
            endings: nights.map(|(outcome, night)| (outcome, night.clock)).collect(),
        }
    }

    /// The share of nights that have ended so by `time`.
    fn percent(&self, outcome: Outcome, time: Duration) -> f32 {
        let ended = self.endings.iter().filter(|ending| ending.0 == outcome && ending.1 <= time);
        100.0 * ended.count() as f32 / self.endings.len() as f32
    }
}

#[test]
fn nobody_passes_through_a_silo_or_outruns_his_legs() {
    for seed in 0..10 {
        let (_, night) = play::<Hunter>(seed, true);
        for pair in night.history.windows(2) {
            let [before, after] =
                [&pair[0], &pair[1]].map(|at| [at.intruder, at.guards[0], at.guards[1]]);
            for ((from, to), most) in before.into_iter().zip(after).zip([5.6, 4.6, 4.6]) {
                assert!(from.distance(to) <= most * night::FRAME.as_secs_f32(), "seed {seed}");
                assert!(night.yard.in_sight(from, to), "seed {seed}");
            }
        }
    }
}

#[test]
fn some_intruders_are_caught_and_some_escape_and_guards_are_surprised() {
    let nights: Vec<_> = (0..20).map(|seed| play::<Hunter>(seed, true)).collect();
    for outcome in [Outcome::Caught, Outcome::Escaped] {
        assert!(nights.iter().any(|night| night.0 == outcome), "none is {outcome:?}");
    }
    assert!(nights.iter().any(|(_, night)| night.intruder().surprises() > 0));
}
