//! Statements that end in a node's status.
//!
//! A node that is running has nothing more to do in this tick, and nor have most nodes above it. So
//! `Running` leaves the function at once, and whatever follows a node's code deals only with results.

use super::Test;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use std::collections::VecDeque;

#[must_use]
pub struct Flow {
    steps: Steps,
    end: End,
}

/// Pieces that are joined once, since in a macro each join is a call into rustc.
#[derive(Default)]
struct Steps(VecDeque<TokenStream>);

impl Steps {
    fn is_empty(&self) -> bool {
        self.0.iter().all(TokenStream::is_empty)
    }

    fn and(mut self, last: impl IntoIterator<Item = TokenStream>) -> Steps {
        self.0.extend(last);
        self
    }

    fn joined(self) -> TokenStream {
        self.0.into_iter().collect()
    }
}

enum End {
    Ended(Outcome),
    Running,
    /// An expression for a status that may be `Running`.
    Unsettled(TokenStream),
    /// The same, in the variable `status`.
    InStatus,
    /// The steps have left the function, or a block around them.
    Gone,
}

/// Success or failure.
#[derive(Clone)]
pub enum Outcome {
    Known(bool),
    /// A variable or a slot, which later steps may overwrite.
    In(TokenStream),
}

/// The `Status` of a result.
pub fn status(succeeded: bool) -> TokenStream {
    if succeeded { quote!(Status::Success) } else { quote!(Status::Failure) }
}

impl Outcome {
    pub fn is(&self, result: bool) -> Test {
        match self {
            Outcome::Known(known) => Test::Known(*known == result),
            Outcome::In(value) => {
                Test::is_status(value, move || status(result), move || status(!result))
            }
        }
    }
}

impl ToTokens for Outcome {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Outcome::Known(result) => tokens.extend(status(*result)),
            Outcome::In(value) => value.to_tokens(tokens),
        }
    }
}

impl From<Outcome> for Flow {
    fn from(outcome: Outcome) -> Flow {
        Flow::ending(End::Ended(outcome))
    }
}

impl Flow {
    pub fn known(result: bool) -> Flow {
        Outcome::Known(result).into()
    }

    pub fn running() -> Flow {
        Flow::ending(End::Running)
    }

    /// An expression for any status.
    pub fn status(value: TokenStream) -> Flow {
        Flow::ending(End::Unsettled(value))
    }

    /// Statements that leave any status in the variable `status`.
    pub fn in_status(steps: TokenStream) -> Flow {
        Flow::ending(End::InStatus).after(steps)
    }

    /// An expression for success or failure.
    pub fn result(value: TokenStream) -> Flow {
        Flow::from(Outcome::In(quote!(status))).after(quote!(let status = #value;))
    }

    /// Statements after which nothing runs.
    pub fn gone(steps: TokenStream) -> Flow {
        Flow::ending(End::Gone).after(steps)
    }

    pub fn after(mut self, steps: TokenStream) -> Flow {
        self.steps.0.push_front(steps);
        self
    }

    /// Goes on once there is a result.
    pub fn then(self, next: impl FnOnce(Outcome) -> Flow) -> Flow {
        let settled = self.settled(None);
        let End::Ended(outcome) = settled.end else { return settled };
        let next = next(outcome);
        Flow { steps: settled.steps.and(next.steps.0), end: next.end }
    }

    /// Goes on with the variable `status`, if that may hold any status. Otherwise it is `Err(self)`.
    pub fn then_with_status(self, next: impl FnOnce() -> Flow) -> Result<Flow, Flow> {
        let steps = match self.end {
            End::Unsettled(value) => self.steps.and([quote!(let status = #value;)]),
            End::InStatus => self.steps,
            End::Ended(_) | End::Running | End::Gone => return Err(self),
        };
        let next = next();
        Ok(Flow { steps: steps.and(next.steps.0), end: next.end })
    }

    /// Adds statements that run once there is a result, and leave it as it is.
    pub fn and(self, steps: impl FnOnce(&Outcome) -> TokenStream) -> Flow {
        self.then(|outcome| {
            let steps = steps(&outcome);
            Flow::from(outcome).after(steps)
        })
    }

    /// Runs `pause` if the last step gives `Running`.
    pub fn if_running(self, pause: TokenStream) -> Flow {
        self.settled(Some(pause))
    }

    fn settled(self, pause: Option<TokenStream>) -> Flow {
        if let End::Running = self.end {
            return Flow { steps: self.steps.and(pause), end: End::Running };
        }
        let leave = || {
            let leave = quote!(if let Status::Running = status { #pause return Status::Running; });
            Flow::from(Outcome::In(quote!(status))).after(leave)
        };
        self.then_with_status(leave).unwrap_or_else(|settled| settled)
    }

    /// `if HEAD { then } else { otherwise }`. A side that leaves stands alone, so that the other
    /// is not indented. `unless` writes the code for that where it is `otherwise`.
    pub fn fork(
        head: &TokenStream,
        unless: impl FnOnce(TokenStream) -> TokenStream,
        then: Flow,
        otherwise: Flow,
    ) -> Flow {
        let either = |then: TokenStream, otherwise: TokenStream| match otherwise.is_empty() {
            true => quote!(if #head { #then }),
            false => quote!(if #head { #then } else { #otherwise }),
        };
        match (&then.end, &otherwise.end) {
            (End::Running, End::Running) => {
                Flow::running().after(either(then.steps.joined(), otherwise.steps.joined()))
            }
            (End::Running | End::Gone, _) => otherwise.after(either(then.returned(), quote!())),
            (_, End::Running | End::Gone) => then.after(unless(otherwise.returned())),
            (&End::Ended(Outcome::Known(one)), &End::Ended(Outcome::Known(other)))
                if one == other =>
            {
                Flow::known(one).after(match (then.steps.is_empty(), otherwise.steps.is_empty()) {
                    (true, true) => quote!(),
                    _ => either(then.steps.joined(), otherwise.steps.joined()),
                })
            }
            (End::Ended(_), End::Ended(_)) => Flow::result(either(then.body(), otherwise.body())),
            _ => Flow::status(either(then.body(), otherwise.body())),
        }
    }

    /// The result, if it is always the same and the last step cannot be running.
    pub fn known_result(&self) -> Option<bool> {
        if let End::Ended(Outcome::Known(result)) = self.end { Some(result) } else { None }
    }

    /// The inside of a block whose value is the status.
    pub fn body(self) -> TokenStream {
        let (steps, value) = self.parts();
        steps.and(value).joined()
    }

    /// Statements that return the status.
    pub fn returned(self) -> TokenStream {
        let (steps, value) = self.parts();
        steps.and(value.map(|value| quote!(return #value;))).joined()
    }

    /// Leaves a block with the status.
    pub fn broken(self, block: &TokenStream) -> Flow {
        let (steps, value) = self.parts();
        Flow { steps: steps.and(value.map(|value| quote!(break #block #value;))), end: End::Gone }
    }

    /// Statements that go on if there is a result, whichever it is.
    pub fn statements(self) -> TokenStream {
        let settled = self.settled(None);
        if let End::Running = settled.end { settled.returned() } else { settled.steps.joined() }
    }

    /// Whether it only gives a known result.
    pub fn does_nothing(&self) -> bool {
        self.steps.is_empty() && self.known_result().is_some()
    }

    /// Whether nothing runs after it.
    pub fn leaves(&self) -> bool {
        matches!(self.end, End::Running | End::Gone)
    }

    fn parts(self) -> (Steps, Option<TokenStream>) {
        let value = match self.end {
            End::Ended(outcome) => Some(outcome.into_token_stream()),
            End::Running => Some(quote!(Status::Running)),
            End::Unsettled(value) => Some(value),
            End::InStatus => Some(quote!(status)),
            End::Gone => None,
        };
        (self.steps, value)
    }

    fn ending(end: End) -> Flow {
        Flow { steps: Steps::default(), end }
    }
}
