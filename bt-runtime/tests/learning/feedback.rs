//! A ring against a plain `Vec` of records.

use crate::{NOT_FINITE, is_finite, wild_number, wild_vector};
use bt_runtime::support::Random;
use bt_runtime::{Feedback, FeedbackRecord, FeedbackRing, Vec2, Vec3, vec2, vec3};

/// Expected, actual, correction and input.
type Row = (Vec3, Vec3, Vec3, f32);

/// Calls `check` after each step of many histories. The numbers are small and whole, so that ties
/// between misses are common.
fn for_each_history<const N: usize>(mut check: impl FnMut(&Feedback<Vec3, N>, &[Row])) {
    for seed in 0..20 {
        let random = &mut Random::new(seed);
        let (mut feedback, mut rows) = (Feedback::<Vec3, N>::new(), Vec::new());
        for _ in 0..70 {
            check(&feedback, &rows[rows.len().saturating_sub(N)..]);
            if random.u32(0, 50) == 0 {
                feedback.clear();
                rows.clear();
                continue;
            }
            let mut vector = || Vec3::from([(); 3].map(|()| random.i32(-2, 3) as f32));
            let row = (vector(), vector(), vector(), random.i32(0, 10) as f32);
            feedback.record(row.0, row.1, row.2, row.3);
            rows.push(row);
        }
    }
}

fn plain_bias(rows: &[Row], weight: impl Fn(f32) -> f32) -> Option<Vec3> {
    let total: f32 = rows.iter().map(|row| weight(row.3)).sum();
    let terms = rows.iter().map(|row| (row.1 - row.0 + row.2) * weight(row.3));
    (total > 0.0).then(|| terms.fold(Vec3::ZERO, |sum, term| sum + term) / total)
}

fn agrees_with_a_vec<const N: usize>() {
    for_each_history::<N>(|feedback, rows| {
        let records =
            feedback.records().map(|it| (it.expected, it.actual, it.correction, it.input));
        assert_eq!(Vec::from_iter(records), rows);
        assert_eq!((feedback.len() as usize, feedback.is_empty()), (rows.len(), rows.is_empty()));

        let bias = plain_bias(rows, |_| 1.0).unwrap_or(Vec3::ZERO);
        assert!(feedback.bias().distance(bias) < 1e-5, "{feedback:?}");
        for (input, width) in [(3.0, 2.0), (4.5, 0.5), (0.0, 100.0), (50.0, 3.0)] {
            let near = plain_bias(rows, |other| (1.0 - (other - input).abs() / width).max(0.0));
            let found = feedback.bias_near(input, width);
            assert!(found.distance(near.unwrap_or(bias)) < 1e-5, "{input} {width} {feedback:?}");
        }

        let misses = Vec::from_iter(rows.iter().map(|row| row.0.distance(row.1)));
        let mean = misses.iter().sum::<f32>() / misses.len().max(1) as f32;
        assert!((feedback.mean_miss() - mean).abs() < 1e-5, "{feedback:?}");
        assert_eq!(feedback.last_miss(), misses.last().copied().unwrap_or(0.0));
        assert_eq!(feedback.converging(), matches!(misses[..], [.., a, b, c] if a > b && b > c));
    });
}

#[test]
fn a_ring_of_any_size_agrees_with_a_vec() {
    agrees_with_a_vec::<0>();
    agrees_with_a_vec::<1>();
    agrees_with_a_vec::<2>();
    agrees_with_a_vec::<3>();
    agrees_with_a_vec::<20>();
}

#[test]
fn equal_records_are_equal_wherever_the_head_is_and_whatever_stores_them() {
    let mut previous = Feedback::new();
    for_each_history::<5>(|feedback, rows| {
        let mut fresh = Feedback::<Vec3, 5>::default();
        let mut on_the_heap = FeedbackRing::over(vec![FeedbackRecord::default(); 5]);
        for row in rows {
            fresh.record(row.0, row.1, row.2, row.3);
            on_the_heap.record(row.0, row.1, row.2, row.3);
        }
        assert_eq!(fresh, *feedback);
        assert_eq!(format!("{on_the_heap:?}"), format!("{feedback:?}"));
        assert!(rows.is_empty() || previous != *feedback);
        previous = *feedback;
    });
}

#[test]
fn a_record_with_any_part_that_is_not_finite_is_refused() {
    let mut full = Feedback::<Vec3, 1>::new();
    full.record(Vec3::ZERO, vec3(1.0, 2.0, 3.0), Vec3::ZERO, 4.0);
    for bad in NOT_FINITE {
        for place in 0..10 {
            let n: [f32; 10] = std::array::from_fn(|index| if index == place { bad } else { 1.0 });
            let [expected, actual, correction] = [0, 3, 6].map(|i| vec3(n[i], n[i + 1], n[i + 2]));
            let mut feedback = full;
            feedback.record(expected, actual, correction, n[9]);
            assert_eq!(feedback, full);
        }
    }
}

#[test]
fn no_finite_input_gives_a_result_that_is_not_finite() {
    let random = &mut Random::new(1);
    let mut feedback = Feedback::<Vec3, 4>::new();
    for _ in 0..5000 {
        let [expected, actual, correction] = [(); 3].map(|()| wild_vector(random));
        feedback.record(expected, actual, correction, wild_number(random));
        assert_eq!(feedback.records().last().map(|record| record.actual), Some(actual));
        let near = feedback.bias_near(wild_number(random), wild_number(random));
        assert!(is_finite(feedback.bias()) && is_finite(near), "{feedback:?}");
        assert!(feedback.last_miss().is_finite() && feedback.mean_miss().is_finite());
    }
}

#[test]
fn a_neighbourhood_with_no_meaning_gives_the_plain_bias() {
    let mut feedback = Feedback::<f32>::new();
    feedback.record(0.0, 2.0, 0.0, 1.0);
    feedback.record(0.0, 6.0, 0.0, 5.0);
    for odd in NOT_FINITE {
        assert_eq!((feedback.bias_near(odd, 1.0), feedback.bias_near(1.0, odd)), (4.0, 4.0));
    }
    assert_eq!((feedback.bias_near(1.0, 0.0), feedback.bias_near(1.0, -1.0)), (4.0, 4.0));
}

#[test]
fn debug_shows_the_bias_and_only_the_live_records() {
    let mut feedback = Feedback::<Vec2>::new();
    assert_eq!(format!("{feedback:?}"), "Feedback { bias: Vec2 { x: 0.0, y: 0.0 }, records: [] }");
    feedback.record(Vec2::ZERO, vec2(3.0, 4.0), Vec2::ZERO, 0.0);
    assert_eq!(format!("{feedback:?}").matches("expected").count(), 1);
}
