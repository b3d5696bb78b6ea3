//! Timers, in whole nanoseconds.
//!
//! A service or throttle keeps `fired`: 0 until it first fires, then the time of its last firing
//! plus 1.

use core::time::Duration;

#[inline]
pub fn nanos(duration: Duration) -> u64 {
    u64::try_from(duration.as_nanos()).unwrap_or(u64::MAX)
}

/// The time until an unstaggered service or throttle is due.
#[inline]
pub fn until_due(now: u64, fired: u64, period: u64) -> u64 {
    if fired == 0 { 0 } else { period.saturating_sub(now.wrapping_sub(fired - 1)) }
}

#[inline]
pub fn is_due(now: u64, fired: u64, period: u64) -> bool {
    now.wrapping_sub(fired.wrapping_sub(1)) >= period || fired == 0
}

/// How far into each period a staggered beat falls: less than `stagger` of it.
#[inline]
pub const fn beat_offset(period: u64, phase: u16, stagger: f32) -> u64 {
    let fraction = phase as u64 * (stagger.clamp(0.0, 1.0) * 65536.0) as u64;
    ((period as u128 * fraction as u128) >> 32) as u64
}

/// Whether a beat has come since the last firing.
#[inline]
pub fn is_on_beat(now: u64, fired: u64, period: u64, offset: u64) -> bool {
    period == 0 || (now >= offset && now - (now - offset) % period >= fired)
}

/// The first beat after the last firing. With a constant period, a tree keeps this and so saves a
/// division on every tick.
#[inline]
pub const fn next_beat(fired: u64, period: u64, offset: u64) -> u64 {
    match fired.checked_add(period) {
        _ if period == 0 => 0,
        // The same in half the steps, for all but the end of the clock.
        Some(end) if offset < period => end - 1 - (end - 1 - offset) % period,
        _ => {
            let beats = fired.saturating_sub(offset).div_ceil(period);
            offset.saturating_add(beats.saturating_mul(period))
        }
    }
}

/// The time until a staggered service or throttle is due.
#[inline]
pub fn until_beat(now: u64, fired: u64, period: u64, offset: u64) -> u64 {
    if is_on_beat(now, fired, period, offset) {
        0
    } else if now < offset {
        offset - now
    } else {
        period - (now - offset) % period
    }
}

/// Records a firing, and gives the `dt` that the block or node sees.
#[inline]
pub fn fire(fired: &mut u64, now: u64, dt: u64, period: u64, entering: bool) -> u64 {
    let Some(last) = core::mem::replace(fired, now.saturating_add(1)).checked_sub(1) else {
        return dt;
    };
    let since = now.saturating_sub(last);
    if entering { since.min(period.saturating_add(dt)) } else { since }
}

/// What `idle_for` returns: the end of the clock stands for never.
#[inline]
pub fn idle_time(nanos: u64) -> Duration {
    if nanos == u64::MAX { Duration::MAX } else { Duration::from_nanos(nanos) }
}

#[test]
fn the_next_beat_is_the_first_at_or_after_a_time() {
    const END: u64 = u64::MAX;
    for period in [1, 2, 7, END / 2, END] {
        for offset in [0, 1, 6, 9, period - 1] {
            for fired in (0..30).chain(END - 30..=END) {
                let beats = u128::from(fired.saturating_sub(offset)).div_ceil(period.into());
                let exact = u128::from(offset) + beats * u128::from(period);
                assert_eq!(next_beat(fired, period, offset), exact.try_into().unwrap_or(END));
            }
        }
    }
}
