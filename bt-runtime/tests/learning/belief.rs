//! A belief's geometry, and what extreme input may not do to it. Its ordinary rules are in the
//! scenarios of `tests/cases/feedback`.

use crate::{NOT_FINITE, is_finite, seconds, wild_beliefs, wild_time};
use bt_runtime::support::Random;
use bt_runtime::{Belief, Vec2, Vec3, vec2, vec3};
use std::f32::consts::PI;

/// Seen at 0 after 1 s, and at 1 after 2 s.
fn walker() -> Belief<f32> {
    let mut belief = Belief::new();
    belief.observe(0.0, seconds(1.0));
    belief.observe(1.0, seconds(2.0));
    belief
}

#[test]
fn the_errors_measure_a_turn_and_a_change_of_pace() {
    let random = &mut Random::new(2);
    let towards = |angle: f32| vec2(angle.cos(), angle.sin());
    for _ in 0..1000 {
        let (bearing, turn) = (random.f32(-PI, PI), random.f32(-PI, PI));
        let (speed, pace, gap) = (random.f32(1.0, 9.0), random.f32(0.5, 2.0), random.f32(0.5, 4.0));
        let (start, rate) = (vec2(3.0, -2.0), towards(bearing) * speed);
        let mut belief = Belief::<Vec2>::new();
        belief.observe(start - rate * 2.0, seconds(0.0));
        belief.observe(start, seconds(2.0));

        let now = seconds(2.0 + f64::from(gap));
        let predicted = belief.predicted(now).unwrap();
        assert!(predicted.distance(start + rate * gap) < 1e-4);

        let (before, surprises) = (belief.confidence(now), belief.surprises());
        let actual = start + towards(bearing + turn) * (speed * pace * gap);
        belief.observe(actual, now);
        assert!((belief.distance_error() - predicted.distance(actual)).abs() < 1e-4);
        assert!((belief.angle_error() - turn.abs()).abs() < 1e-4, "{turn} {belief:?}");
        assert!((belief.timing_error() - gap * (pace * turn.cos() - 1.0)).abs() < 1e-4);

        let failed = belief.distance_error() > 2.0;
        assert_eq!(belief.surprises(), surprises + u32::from(failed));
        assert_eq!(belief.confidence(now) < before, failed);
    }
}

#[test]
fn no_finite_input_or_order_of_times_gives_a_result_out_of_range() {
    let random = &mut Random::new(3);
    for belief in wild_beliefs() {
        let now = wild_time(random);
        assert!(belief.predicted(now).is_none_or(is_finite), "{belief:?}");
        assert!((0.0..=1.0).contains(&belief.confidence(now)), "{belief:?}");
        assert!((0.0..=f32::MAX).contains(&belief.distance_error()), "{belief:?}");
        assert!((0.0..=PI).contains(&belief.angle_error()), "{belief:?}");
        assert!(belief.timing_error().is_finite(), "{belief:?}");
    }
}

#[test]
fn a_sighting_or_a_setting_that_is_not_finite_is_refused() {
    for bad in NOT_FINITE {
        for before in wild_beliefs().take(60).chain([Belief::<Vec3>::default()]) {
            let mut belief = before.with_decay(bad).with_gain(bad).with_surprise(bad);
            for sighting in [vec3(bad, 0.0, 0.0), vec3(0.0, bad, 0.0), vec3(0.0, 0.0, bad)] {
                belief.observe(sighting, seconds(1.0));
            }
            assert_eq!(belief, before);
        }
    }
}

#[test]
fn settings_are_clamped() {
    let tuned =
        |decay, gain, surprise| walker().with_decay(decay).with_gain(gain).with_surprise(surprise);
    assert_eq!(tuned(-1.0, 7.0, -3.0), tuned(0.0, 1.0, 0.0));
    assert_eq!(tuned(0.2, 0.25, 2.0), walker());
}

#[test]
fn time_that_stands_still_keeps_the_rate() {
    let mut belief = walker();
    belief.observe(1.5, seconds(2.0));
    assert_eq!((belief.predicted(seconds(3.0)), belief.surprises()), (Some(2.5), 0));
}

#[test]
fn after_time_goes_back_it_follows_the_new_clock() {
    let mut belief = walker();
    assert_eq!(belief.predicted(seconds(0.0)), Some(1.0));
    belief.observe(0.0, seconds(0.0));
    assert_eq!(belief.predicted(seconds(1.0)), Some(1.0));
    belief.observe(-0.5, seconds(1.0));
    assert_eq!(belief.predicted(seconds(2.0)), Some(-1.0));
}

#[test]
fn a_year_of_uptime_costs_no_precision() {
    let year = seconds(365.0 * 86_400.0);
    let mut belief = Belief::<f32>::new();
    belief.observe(0.0, year);
    belief.observe(0.125, year + seconds(0.015625));
    assert_eq!(belief.predicted(year + seconds(1.0)), Some(8.0));
}
