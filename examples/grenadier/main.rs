//! Grenadiers throw through a wind that they cannot sense: without feedback, with records of their
//! own, and with their squad's.
//!
//! It prints the misses and plots them, in the SVG file that its argument names or in
//! `grenadier.svg`. `grenadier.bt` has the three trees.

mod ballistics;
mod field;
mod plot;

use bt_runtime::{Feedback, Tick, Vec2};
use field::{Exercise, Field};
use std::error::Error;

bt_runtime::behavior_tree!("grenadier.bt");

type Throws = Feedback<Vec2, 8>;

const SEEDS: u64 = 200;
const STEADY: Exercise = Exercise { squad: 1, throws_each: 5, wind_turns_after: 5, noisy: false };
const GUSTY: Exercise = Exercise { squad: 4, throws_each: 24, wind_turns_after: 12, noisy: true };

fn main() -> Result<(), Box<dyn Error>> {
    println!(
        "One grenadier in a constant wind: the miss as a share of the first, worst of {SEEDS} seeds"
    );
    for (throw, share) in worst_shares_of_first_miss().iter().enumerate() {
        println!("{:>5} {:>7.1}%", throw + 1, 100.0 * share);
    }

    let curves = mean_misses_by_setup(SEEDS);
    println!("\nA squad of {} in gusts: the mean miss in metres over {SEEDS} seeds", GUSTY.squad);
    println!("throw{}", curves.each_ref().map(|(name, _)| format!("{name:>17}")).concat());
    for throw in 0..GUSTY.throws_each {
        let cells = curves.each_ref().map(|(_, misses)| format!("{:>17.2}", misses[throw]));
        let note = if throw == GUSTY.wind_turns_after { "  the wind has turned" } else { "" };
        println!("{:>5}{}{note}", throw + 1, cells.concat());
    }

    let file = std::env::args().nth(1).unwrap_or_else(|| "grenadier.svg".into());
    let mut svg = String::new();
    plot::draw(&curves, GUSTY, &mut svg)?;
    std::fs::write(&file, svg).map_err(|error| format!("cannot write {file}: {error}"))?;
    println!("\nThe plot is in {file}");
    Ok(())
}

fn worst_shares_of_first_miss() -> Vec<f32> {
    (0..SEEDS).map(|seed| STEADY.misses::<Loner>(seed)).fold(
        vec![0.0; STEADY.throws_each],
        |worst, misses| {
            worst.iter().zip(&misses).map(|(worst, miss)| worst.max(miss / misses[0])).collect()
        },
    )
}

fn mean_misses_by_setup(seeds: u64) -> [(&'static str, Vec<f32>); 3] {
    [
        ("no feedback", mean_misses::<Stubborn>(seeds)),
        ("private records", mean_misses::<Loner>(seeds)),
        ("shared records", mean_misses::<TeamPlayer>(seeds)),
    ]
}

/// The mean miss of each grenadier's first throw, of the second, and so on.
fn mean_misses<T: Tick<Field>>(seeds: u64) -> Vec<f32> {
    let mut means = vec![0.0; GUSTY.throws_each];
    for seed in 0..seeds {
        for (throw, miss) in GUSTY.misses::<T>(seed).into_iter().enumerate() {
            means[throw / GUSTY.squad] += miss / (GUSTY.squad as f32 * seeds as f32);
        }
    }
    means
}

#[test]
fn in_a_constant_wind_the_fifth_miss_is_under_a_twentieth_of_the_first() {
    let shares = worst_shares_of_first_miss();
    assert!(shares[4] < 0.05, "{shares:?}");
}

#[test]
fn feedback_recovers_from_a_turn_of_the_wind_and_sooner_when_shared() {
    let [none, private, shared] = mean_misses_by_setup(10).map(|(_, misses)| misses);
    let (turn, last) = (GUSTY.wind_turns_after, GUSTY.throws_each - 1);
    assert!(private[turn] > none[turn], "a stale correction is worse than none");
    assert!(shared[turn + 2] < private[turn + 2] / 2.0);
    assert!(private[last] < none[last] / 2.0 && shared[last] < none[last] / 2.0);
}
