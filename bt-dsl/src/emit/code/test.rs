//! Conditions. Folding may drop any of them, so they must change nothing.

use super::pattern;
use crate::emit::types::number;
use crate::lower::Points;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use std::rc::Rc;

#[derive(Clone)]
pub enum Test {
    Known(bool),
    /// The code, and that of its opposite where there is better than a `!`.
    Code(Code, Option<Code>),
}

#[derive(Clone)]
pub struct Code {
    tokens: Lazy,
    binds: Binds,
    /// What stands after `if`, where a pattern reads better or compiles faster.
    head: Option<Lazy>,
}

/// Of the forms of a test, most are never written.
type Lazy = Rc<dyn Fn() -> TokenStream>;
type Form = fn(&TokenStream, &TokenStream) -> TokenStream;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binds {
    Or,
    And,
    Comparison,
    Tightly,
}

impl Test {
    /// A `bool` that binds tighter than any operator.
    pub fn flag(tokens: TokenStream) -> Test {
        Test::Code(Code::written(tokens, Binds::Tightly), None)
    }

    /// A comparison that may be of floats, and so has no opposite comparison.
    pub fn comparison(tokens: TokenStream) -> Test {
        Test::Code(Code::written(tokens, Binds::Comparison), None)
    }

    pub fn equal(left: impl ToTokens, right: impl ToTokens) -> Test {
        Test::opposites(left, right, |it, to| quote!(#it == #to), |it, to| quote!(#it != #to))
    }

    pub fn is_zero(value: impl ToTokens) -> Test {
        Test::equal(value, quote!(0))
    }

    /// Of integers.
    pub fn less(left: impl ToTokens, right: impl ToTokens) -> Test {
        Test::opposites(left, right, |it, to| quote!(#it < #to), |it, to| quote!(#it >= #to))
    }

    /// Whether a cursor is in this range.
    pub fn within(cursor: &TokenStream, points: Points) -> Test {
        if points.first == points.last {
            return Test::equal(cursor, number(points.first));
        }
        let (cursor, pattern) = (cursor.clone(), pattern(points));
        let head = quote!(let #pattern = #cursor);
        let code = Code::new(move || quote!(::core::matches!(#cursor, #pattern)), Binds::Tightly);
        Test::Code(code.with_head(move || head.clone()), None)
    }

    /// Whether a `Status` is this variant. If it is not, it matches `others`.
    pub fn is_status(
        value: &TokenStream,
        variant: impl Fn() -> TokenStream + Copy + 'static,
        others: impl Fn() -> TokenStream + 'static,
    ) -> Test {
        let value = Rc::new(value.clone());
        let with = |form: Form, pattern: Lazy| {
            let value = value.clone();
            move || form(&value, &pattern())
        };
        let code = |form: Form, pattern: Lazy| {
            Code::new(with(form, Rc::new(variant)), Binds::Comparison)
                .with_head(with(|value, pattern| quote!(let #pattern = #value), pattern))
        };
        let opposite = code(|it, to| quote!(#it != #to), Rc::new(others));
        Test::Code(code(|it, to| quote!(#it == #to), Rc::new(variant)), Some(opposite))
    }

    pub fn is_running(status: &TokenStream) -> Test {
        let others = || quote!(Status::Success | Status::Failure);
        Test::is_status(status, || quote!(Status::Running), others)
    }

    pub fn and(self, other: Test) -> Test {
        self.join(other, false, Binds::And, quote!(&&))
    }

    pub fn or(self, other: Test) -> Test {
        self.join(other, true, Binds::Or, quote!(||))
    }

    pub fn any(tests: impl IntoIterator<Item = Test>) -> Test {
        tests.into_iter().fold(Test::Known(false), Test::or)
    }

    pub fn all(tests: impl IntoIterator<Item = Test>) -> Test {
        tests.into_iter().fold(Test::Known(true), Test::and)
    }

    /// `if self { statements }`
    pub fn then(&self, statements: TokenStream) -> TokenStream {
        self.then_else(statements, TokenStream::new())
    }

    /// `if self { then } else { otherwise }`, of statements or of values.
    pub fn then_else(&self, then: TokenStream, otherwise: TokenStream) -> TokenStream {
        let head = self.head();
        match (self, then.is_empty(), otherwise.is_empty()) {
            (Test::Known(holds), ..) => {
                if *holds {
                    then
                } else {
                    otherwise
                }
            }
            (_, true, true) => then,
            (_, true, false) => (!self.clone()).then(otherwise),
            (_, false, true) => quote!(if #head { #then }),
            (_, false, false) => quote!(if #head { #then } else { #otherwise }),
        }
    }

    /// What stands after `if`.
    pub fn head(&self) -> TokenStream {
        match self {
            Test::Code(Code { head: Some(head), .. }, _) => head(),
            Test::Code(code, _) => (code.tokens)(),
            Test::Known(holds) => quote!(#holds),
        }
    }

    fn opposites(left: impl ToTokens, right: impl ToTokens, holds: Form, opposite: Form) -> Test {
        let sides = Rc::new((left.into_token_stream(), right.into_token_stream()));
        let [holds, opposite] = [holds, opposite].map(|form| {
            let sides = sides.clone();
            Code::new(move || form(&sides.0, &sides.1), Binds::Comparison)
        });
        Test::Code(holds, Some(opposite))
    }

    fn join(self, other: Test, decisive: bool, binds: Binds, operator: TokenStream) -> Test {
        match (self, other) {
            (Test::Known(known), rest) | (rest, Test::Known(known)) => {
                if known == decisive {
                    Test::Known(known)
                } else {
                    rest
                }
            }
            (Test::Code(left, _), Test::Code(right, _)) => {
                let mut tokens = left.binding(binds);
                tokens.extend([operator, right.binding(binds)]);
                Test::Code(Code::written(tokens, binds), None)
            }
        }
    }
}

impl Code {
    fn new(write: impl Fn() -> TokenStream + 'static, binds: Binds) -> Code {
        Code { tokens: Rc::new(write), binds, head: None }
    }

    fn written(tokens: TokenStream, binds: Binds) -> Code {
        Code::new(move || tokens.clone(), binds)
    }

    fn with_head(self, write: impl Fn() -> TokenStream + 'static) -> Code {
        Code { head: Some(Rc::new(write)), ..self }
    }

    fn binding(self, at_least: Binds) -> TokenStream {
        let tokens = (self.tokens)();
        if self.binds >= at_least { tokens } else { quote!((#tokens)) }
    }
}

impl std::ops::Not for Test {
    type Output = Test;

    fn not(self) -> Test {
        match self {
            Test::Known(holds) => Test::Known(!holds),
            Test::Code(code, Some(opposite)) => Test::Code(opposite, Some(code)),
            Test::Code(code, None) => {
                let operand = code.clone().binding(Binds::Tightly);
                Test::Code(Code::written(quote!(!#operand), Binds::Tightly), Some(code))
            }
        }
    }
}

impl ToTokens for Test {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Test::Known(holds) => holds.to_tokens(tokens),
            Test::Code(code, _) => tokens.extend([(code.tokens)()]),
        }
    }
}
