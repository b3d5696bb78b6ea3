//! The language's operators, where they differ from Rust's: none can panic.

/// Unlike `f32::min`, this treats the two zeros alike on every platform.
#[inline]
pub fn min<T: PartialOrd>(a: T, b: T) -> T {
    if b < a || is_nan(&a) { b } else { a }
}

#[inline]
pub fn max<T: PartialOrd>(a: T, b: T) -> T {
    if b > a || is_nan(&a) { b } else { a }
}

#[inline]
pub fn clamp<T: PartialOrd>(value: T, low: T, high: T) -> T {
    min(max(value, low), high)
}

#[inline]
fn is_nan<T: PartialOrd>(value: &T) -> bool {
    value.partial_cmp(value).is_none()
}

#[inline]
pub fn div_i32(a: i32, b: i32) -> i32 {
    if b == 0 { 0 } else { a.saturating_div(b) }
}

#[inline]
pub fn to_u32(value: i32) -> u32 {
    u32::try_from(value).unwrap_or(0)
}

#[inline]
pub fn to_i32(value: u32) -> i32 {
    i32::try_from(value).unwrap_or(i32::MAX)
}

#[inline]
pub fn sqrt_f32(value: f32) -> f32 {
    libm::sqrtf(value)
}

#[inline]
pub fn sqrt_f64(value: f64) -> f64 {
    libm::sqrt(value)
}

/// A duration times a float. The cast saturates, and takes NaN and negatives to 0.
#[inline]
pub fn mul_nanos(nanos: u64, factor: f64) -> u64 {
    libm::round(nanos as f64 * factor) as u64
}

#[inline]
pub fn div_nanos(nanos: u64, divisor: f64) -> u64 {
    if divisor == 0.0 { 0 } else { libm::round(nanos as f64 / divisor) as u64 }
}

#[inline]
pub fn secs(nanos: u64) -> f32 {
    (nanos as f64 / 1e9) as f32
}

/// The index of the highest score, the first among equals. `None` is a closed child.
#[inline]
pub fn best(scores: &[Option<f32>]) -> Option<usize> {
    let mut best = None;
    for (index, score) in scores.iter().enumerate() {
        let Some(score) = score.map(|score| max(score, f32::NEG_INFINITY)) else { continue };
        if best.is_none_or(|(_, highest)| score > highest) {
            best = Some((index, score));
        }
    }
    best.map(|(index, _)| index)
}
