//! The times at which timers end.
//!
//! They are on the tree's clock. But a tree with one timer and no other use for the time has no clock,
//! and counts that timer down: to its code, the time is always 0.

use super::code::{Test, Time};
use super::machine::Machine;
use super::storage;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

impl Machine<'_> {
    /// The time by which timers go.
    pub fn timer_time(&self) -> TokenStream {
        if self.layout.has_clock { quote!(tree.now) } else { quote!(0) }
    }

    /// Whether a timer that ends at this time still runs.
    pub fn is_before(&self, end: impl ToTokens) -> Test {
        if self.layout.has_clock { Test::less(quote!(tree.now), end) } else { !Test::is_zero(end) }
    }

    /// The end of a timer that starts now.
    pub fn time_after(&self, length: TokenStream) -> TokenStream {
        if self.layout.has_clock { quote!(u64::saturating_add(tree.now, #length)) } else { length }
    }

    pub fn time_until(&self, end: impl ToTokens) -> Time {
        Time::Nanos(match self.layout.has_clock {
            true => quote!(u64::saturating_sub(#end, tree.now)),
            false => end.into_token_stream(),
        })
    }

    /// A statement that lets `elapsed` pass.
    pub fn pass_time(&self, elapsed: &TokenStream) -> Option<TokenStream> {
        if self.layout.has_clock {
            return Some(quote!(tree.now = u64::saturating_add(tree.now, #elapsed);));
        }
        let left = storage::slot(self.layout, self.layout.countdown?);
        Some(quote!(#left = u64::saturating_sub(#left, #elapsed);))
    }

    /// The methods by which the runtime reads the clock, and tells that a tree has been ticked.
    pub fn clock_methods(&self) -> TokenStream {
        let stamp = match self.layout.countdown {
            _ if self.layout.has_clock => {
                return quote!(
                    #[inline]
                    fn clock_nanos(&self) -> Option<u64> {
                        Some(self.now)
                    }
                );
            }
            _ if self.layout.has_stamp => quote!(self.stamp.get()),
            Some(slot) => {
                let left = storage::slot(self.layout, slot);
                quote!(let tree = self; Some(#left))
            }
            None => return TokenStream::new(),
        };
        quote!(#[inline] fn tick_stamp(&self) -> Option<u64> { #stamp })
    }
}
