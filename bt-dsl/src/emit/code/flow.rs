//! Statements that end in a node's status.
//!
//! A node that is running has nothing more to do in this tick, and nor have most nodes above it. So
//! `Running` leaves the function at once, and whatever follows a node's code deals only with results.

use super::Test;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

#[must_use]
pub struct Flow {
    steps: TokenStream,
    end: End,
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
            Outcome::In(value) => Test::is_status(value, status(result), status(!result)),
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
        Flow { steps, end: End::InStatus }
    }

    /// An expression for success or failure.
    pub fn result(value: TokenStream) -> Flow {
        Flow::from(Outcome::In(quote!(status))).after(quote!(let status = #value;))
    }

    /// Statements after which nothing runs.
    pub fn gone(steps: TokenStream) -> Flow {
        Flow { steps, end: End::Gone }
    }

    pub fn after(self, mut steps: TokenStream) -> Flow {
        steps.extend([self.steps]);
        Flow { steps, end: self.end }
    }

    /// Goes on once there is a result.
    pub fn then(self, next: impl FnOnce(Outcome) -> Flow) -> Flow {
        let settled = self.if_running(TokenStream::new());
        match settled.end {
            End::Ended(outcome) => next(outcome).after(settled.steps),
            _ => settled,
        }
    }

    /// Adds statements that run once there is a result, and leave it as it is.
    pub fn and(self, steps: impl FnOnce(&Outcome) -> TokenStream) -> Flow {
        self.then(|outcome| {
            let steps = steps(&outcome);
            Flow::from(outcome).after(steps)
        })
    }

    /// Runs `pause` if the last step gives `Running`.
    pub fn if_running(mut self, pause: TokenStream) -> Flow {
        match self.end {
            End::Ended(_) | End::Gone => return self,
            End::Running => return Flow::running().after(pause).after(self.steps),
            End::Unsettled(value) => self.steps.extend(quote!(let status = #value;)),
            End::InStatus => {}
        }
        self.steps
            .extend(quote!(if let Status::Running = status { #pause return Status::Running; }));
        Flow { steps: self.steps, end: End::Ended(Outcome::In(quote!(status))) }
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
                Flow::running().after(either(then.steps, otherwise.steps))
            }
            (End::Running | End::Gone, _) => otherwise.after(either(then.returned(), quote!())),
            (_, End::Running | End::Gone) => then.after(unless(otherwise.returned())),
            (&End::Ended(Outcome::Known(one)), &End::Ended(Outcome::Known(other)))
                if one == other =>
            {
                Flow::known(one).after(match (then.steps.is_empty(), otherwise.steps.is_empty()) {
                    (true, true) => quote!(),
                    _ => either(then.steps, otherwise.steps),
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
        let (mut steps, value) = self.parts();
        steps.extend(value);
        steps
    }

    /// Statements that return the status.
    pub fn returned(self) -> TokenStream {
        let (mut steps, value) = self.parts();
        steps.extend(value.map(|value| quote!(return #value;)));
        steps
    }

    /// Statements that go on if there is a result, whichever it is.
    pub fn statements(self) -> TokenStream {
        let settled = self.if_running(TokenStream::new());
        if let End::Running = settled.end { settled.returned() } else { settled.steps }
    }

    /// Whether it only gives a known result.
    pub fn does_nothing(&self) -> bool {
        self.steps.is_empty() && self.known_result().is_some()
    }

    /// Whether nothing runs after it.
    pub fn leaves(&self) -> bool {
        matches!(self.end, End::Running | End::Gone)
    }

    fn parts(self) -> (TokenStream, Option<TokenStream>) {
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
        Flow { steps: TokenStream::new(), end }
    }
}
