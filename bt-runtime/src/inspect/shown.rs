//! Wrappers for values whose own `Debug` is missing or would mislead.

use core::fmt::{self, Debug};
use core::marker::PhantomData;
use core::ops::Deref;
use core::time::Duration;

/// A duration, as a tree computes with it.
pub struct Nanos(pub u64);

impl Debug for Nanos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Duration::from_nanos(self.0).fmt(f)
    }
}

/// `opaque::<T>().wrap(value)` is `Debug` even if `T` is not, since method lookup then passes on
/// to `Fallback`. Nothing else asks that of a type that is only passed from a query to an action.
#[inline(always)]
pub fn opaque<T>() -> Opaque<T> {
    Opaque(Fallback(PhantomData))
}

pub struct Opaque<T>(Fallback<T>);
pub struct Fallback<T>(PhantomData<T>);
pub struct Shown<T>(pub T);
pub struct Unshown<T>(pub T);

impl<T: Debug> Opaque<T> {
    #[inline(always)]
    pub fn wrap(&self, value: T) -> Shown<T> {
        Shown(value)
    }
}

impl<T> Fallback<T> {
    #[inline(always)]
    pub fn wrap(&self, value: T) -> Unshown<T> {
        Unshown(value)
    }
}

impl<T> Deref for Opaque<T> {
    type Target = Fallback<T>;

    #[inline(always)]
    fn deref(&self) -> &Fallback<T> {
        &self.0
    }
}

impl<T: Debug> Debug for Shown<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T> Debug for Unshown<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("…")
    }
}
