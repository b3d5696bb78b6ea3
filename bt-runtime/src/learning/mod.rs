//! Learning from outcomes: [`Feedback`] on an agent's own actions, and a [`Belief`] about the world.

mod belief;
mod feedback;
mod ring;
mod sample;
#[cfg(feature = "serde")]
mod saved;

pub use belief::Belief;
pub use feedback::{Feedback, FeedbackRecord};
#[doc(hidden)]
pub use ring::FeedbackRing;
pub use sample::Sample;
