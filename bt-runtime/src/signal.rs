//! Something that happens once.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::num::NonZeroU64;

/// A blackboard field that holds at most one waiting value, until an `@on` or a `wait_for` takes it.
///
/// ```
/// use bt_runtime::Status;
/// use core::time::Duration;
///
/// bt_runtime::behavior_tree! {
///     agent Idler {}
///     tree Doorman<Idler> {
///         blackboard { bell: Signal; guests: Signal<u32>; total: u32; }
///         sequence { wait_for(bell); let more = wait_for(guests); total += more; }
///     }
/// }
/// impl Idler for () {}
///
/// let mut doorman = Doorman::new(0);
/// doorman.blackboard.guests.send(3);
/// assert_eq!(doorman.tick(&mut (), Duration::ZERO), Status::Running);
/// assert_eq!(doorman.blackboard.guests.peek(), Some(3));
///
/// doorman.blackboard.bell.send();
/// assert_eq!(doorman.tick(&mut (), Duration::ZERO), Status::Success);
/// assert!(!doorman.blackboard.guests.is_waiting());
/// ```
#[derive(Clone, Copy)]
pub struct Signal<T = Bare> {
    /// The value, and 1 more than its age in nanoseconds, or [`NEW`]. The `Option` then takes no room.
    waiting: Option<(T, NonZeroU64)>,
}

/// What a `Signal` with no value holds.
// It must not be `PartialEq`: that is what lets `send` take no argument.
#[derive(Clone, Copy, Default, Hash)]
pub struct Bare;

/// An age stops here, just short of the mark of a new value.
const OLDEST: u64 = u64::MAX - 2;
/// No tick has started since the value was sent.
const NEW: NonZeroU64 = NonZeroU64::MAX;

impl<T> Signal<T> {
    /// A value with no age is new.
    #[inline]
    pub(crate) fn from_parts(value: Option<T>, age: Option<u64>) -> Self {
        let mut signal = Signal { waiting: value.map(|value| (value, NEW)) };
        signal.set_age(age);
        signal
    }

    #[inline]
    pub(crate) fn value(&self) -> Option<&T> {
        self.waiting.as_ref().map(|(value, _)| value)
    }

    /// In nanoseconds, if a value has been waiting since a tick started.
    #[inline]
    pub(crate) fn age(&self) -> Option<u64> {
        self.waiting.as_ref().filter(|(_, age)| *age != NEW).map(|(_, age)| age.get() - 1)
    }

    #[inline]
    pub(crate) fn set_age(&mut self, nanos: Option<u64>) {
        if let Some((_, age)) = &mut self.waiting {
            *age = nanos.map_or(NEW, |nanos| NonZeroU64::MIN.saturating_add(nanos.min(OLDEST)));
        }
    }
}

impl<T: Copy> Signal<T> {
    /// A signal on which nothing waits.
    pub const fn new() -> Self {
        Signal { waiting: None }
    }

    /// Withdraws the waiting value.
    #[inline]
    pub fn clear(&mut self) {
        *self = Self::new();
    }

    /// Whether a value waits, however old.
    #[inline]
    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    /// The waiting value, which goes on waiting.
    #[inline]
    pub fn peek(&self) -> Option<T> {
        self.value().copied()
    }
}

impl<T: PartialEq> Signal<T> {
    /// Leaves `value` waiting, in place of any other.
    #[inline]
    pub fn send(&mut self, value: T) {
        self.waiting = Some((value, NEW));
    }
}

impl Signal {
    /// Leaves the signal waiting.
    #[inline]
    pub fn send(&mut self) {
        self.waiting = Some((Bare, NEW));
    }
}

impl<T: Copy> Default for Signal<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: PartialEq> PartialEq for Signal<T> {
    fn eq(&self, other: &Self) -> bool {
        self.waiting == other.waiting
    }
}

impl PartialEq for Signal {
    fn eq(&self, other: &Self) -> bool {
        self.is_waiting() == other.is_waiting() && self.age() == other.age()
    }
}

impl<T: Eq> Eq for Signal<T> {}

impl Eq for Signal {}

impl<T: Hash> Hash for Signal<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.waiting.hash(state);
    }
}

impl<T: fmt::Debug> fmt::Debug for Signal<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Signal").field(&self.value()).finish()
    }
}

impl fmt::Debug for Bare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("()")
    }
}
