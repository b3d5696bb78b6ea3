//! The choices of a `random_selector(bag)`, and of a `utility_selector` that scores again.

use super::{Bits, Random, best};
use core::hint::select_unpredictable;

/// Draws a child that has not been `dealt`. `last` is 0, or 1 more than the index last drawn.
#[inline]
pub fn deal<const CHILDREN: usize, const BYTES: usize>(
    random: &mut Random,
    weights: [f32; CHILDREN],
    dealt: &mut Bits<BYTES>,
    last: &mut u16,
) -> Option<usize> {
    // The optimiser knows this of most bags, and then keeps only the one way.
    if let ([byte], true) = (&mut dealt.0[..], weights.iter().all(|&weight| weight == 1.0)) {
        return Some(deal_evenly(random, u8::MAX >> (8 - CHILDREN), byte, last));
    }
    let (mut left, mut others) = (weights, weights);
    for index in 0..CHILDREN {
        left[index] = select_unpredictable(dealt.has(index), 0.0, weights[index]);
    }
    let has_any = |weights: &[f32]| weights.iter().fold(false, |any, &weight| any | (weight > 0.0));
    let is_empty = !has_any(&left);
    *dealt = select_unpredictable(is_empty, Bits::EMPTY, *dealt);
    for index in 0..CHILDREN {
        left[index] = select_unpredictable(is_empty, weights[index], left[index]);
        others[index] = select_unpredictable(index + 1 == usize::from(*last), 0.0, left[index]);
    }
    let offered = if has_any(&others) { others } else { left };
    let picked = random.pick(&offered)?;
    dealt.add(picked);
    *last = picked as u16 + 1;
    Some(picked)
}

/// The same draw, where `all` has a bit for each child and their weights are 1.
#[inline]
fn deal_evenly(random: &mut Random, all: u8, dealt: &mut u8, last: &mut u16) -> usize {
    *dealt = select_unpredictable(all & !*dealt == 0, 0, *dealt);
    let (left, before) = (all & !*dealt, (1u16.unbounded_shl((*last).into()) >> 1) as u8);
    let offered = select_unpredictable(left & !before == 0, left, left & !before);
    let skipped = (random.unit() * f64::from(offered.count_ones())) as u32;
    let rest = (1..all.count_ones()).fold(offered, |rest, step| {
        select_unpredictable(step <= skipped, rest & rest.wrapping_sub(1), rest)
    });
    let picked = rest.trailing_zeros();
    (*dealt, *last) = (*dealt | 1 << picked, picked as u16 + 1);
    picked as usize
}

/// The best child, if it beats the `running` one by more than `margin`.
#[inline]
pub fn outscoring<const CHILDREN: usize>(
    mut scores: [Option<f32>; CHILDREN],
    running: usize,
    margin: f32,
) -> Option<usize> {
    let ranked = |score: Option<f32>| score.filter(|s| !s.is_nan()).unwrap_or(f32::NEG_INFINITY);
    let own = ranked(scores.get_mut(running)?.take());
    best(&scores).filter(|&rival| ranked(scores[rival]) > own + margin)
}

/// The index of the child that holds a node or a resume point, given where each child's end.
#[inline]
pub fn position(ends: &[u16], held: u16) -> usize {
    ends.partition_point(|&end| end <= held)
}

#[test]
fn equal_weights_deal_alike_whatever_they_are() {
    fn draws<const CHILDREN: usize>(weight: f32) -> [Option<usize>; 500] {
        let (mut random, mut dealt, mut last) = (Random::new(7), Bits::<1>::EMPTY, 0);
        core::array::from_fn(|_| deal(&mut random, [weight; CHILDREN], &mut dealt, &mut last))
    }
    assert_eq!(draws::<1>(1.0), draws::<1>(2.0));
    assert_eq!(draws::<3>(1.0), draws::<3>(2.0));
    assert_eq!(draws::<8>(1.0), draws::<8>(2.0));
}
