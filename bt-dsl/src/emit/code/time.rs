//! Spans of time, in nanoseconds, for `idle_for`.

use super::Test;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

#[derive(Clone)]
pub enum Time {
    Zero,
    Forever,
    Nanos(TokenStream),
}

impl Time {
    pub fn min(self, other: Time) -> Time {
        match (self, other) {
            (Time::Zero, _) | (_, Time::Zero) => Time::Zero,
            (Time::Forever, time) | (time, Time::Forever) => time,
            (one, other) => Time::Nanos(quote!(rt::min(#one, #other))),
        }
    }

    /// The least of many, with no nesting.
    pub fn least(times: impl IntoIterator<Item = Time>) -> Time {
        let mut times: Vec<_> = times.into_iter().filter(|t| !matches!(t, Time::Forever)).collect();
        if times.len() <= 2 || times.iter().any(|time| matches!(time, Time::Zero)) {
            return times.into_iter().fold(Time::Forever, Time::min);
        }
        let first = times.remove(0);
        Time::Nanos(quote!({ let mut idle: u64 = #first; #(idle = rt::min(idle, #times);)* idle }))
    }

    pub fn choose(test: &Test, then: Time, otherwise: Time) -> Time {
        match (test, then, otherwise) {
            (Test::Known(true), time, _) | (Test::Known(false), _, time) => time,
            (_, Time::Zero, Time::Zero) => Time::Zero,
            (_, Time::Forever, Time::Forever) => Time::Forever,
            (_, then, otherwise) => Time::Nanos(test.then_else(quote!(#then), quote!(#otherwise))),
        }
    }

    /// No time at all while the test holds.
    pub fn unless(self, is_busy: &Test) -> Time {
        Time::choose(is_busy, Time::Zero, self)
    }

    /// No limit unless the test holds.
    pub fn only_if(self, applies: &Test) -> Time {
        Time::choose(applies, self, Time::Forever)
    }
}

impl ToTokens for Time {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Time::Zero => tokens.extend(quote!(0)),
            Time::Forever => tokens.extend(quote!(u64::MAX)),
            Time::Nanos(nanos) => nanos.to_tokens(tokens),
        }
    }
}
