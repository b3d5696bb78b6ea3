//! What ticks and aborts answer.

/// The result of one tick of a tree or an action.
///
/// ```
/// use bt_runtime::Status;
///
/// assert_eq!(Status::from(2 > 1), Status::Success);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// It ended, and did what it was for.
    Success,
    /// It ended without doing so.
    Failure,
    /// It wants another tick.
    Running,
}

impl From<bool> for Status {
    #[inline]
    fn from(succeeded: bool) -> Self {
        if succeeded { Status::Success } else { Status::Failure }
    }
}

/// The answer to an abort, from a tree or from a latent action's hook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Abort {
    /// Everything has stopped.
    Done,
    /// A latent action needs more time. Its hook is called again until it is done.
    Pending,
}
