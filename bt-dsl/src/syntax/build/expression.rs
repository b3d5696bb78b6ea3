//! Expressions, with Rust's precedence.

use super::{Builder, Pair, Parts};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::source::Span;
use crate::syntax::ast::{
    Argument, Arguments, BinaryOperator, Expr, ExprKind, Name, RustText, UnaryOperator,
};
use crate::syntax::{MAX_DEPTH, Rule, literal};

const RANGE: u8 = 1;
const COMPARISON: u8 = 4;

impl Builder<'_, '_> {
    pub(super) fn expression(&mut self, pair: Pair) -> Expr {
        self.binary(&mut Parts::of(pair), RANGE)
    }

    /// An operand, and the operators after it that bind at least as tightly as `lowest`.
    fn binary(&mut self, row: &mut Parts, lowest: u8) -> Expr {
        let first = self.operand(row);
        self.operators(first, row, lowest)
    }

    fn operators(&mut self, mut left: Expr, row: &mut Parts, lowest: u8) -> Expr {
        let mut previous = 0;
        while let Some(sign) = &row.next {
            let operator = binary_operator(self.first_text(sign));
            let level = operator.map_or(RANGE, precedence);
            if level < lowest || self.too_deep {
                break;
            }
            let operator_span = self.span(&row.required());
            let right = Box::new(self.binary(row, level + 1));
            let span = left.span.to(right.span);
            let kind = match operator {
                _ if level == previous && matches!(level, RANGE | COMPARISON) => {
                    let help = "compare two values at a time, as in `a < b && b < c`";
                    self.error(operator_span, "comparisons and ranges cannot be chained", help);
                    self.context.silence(span);
                    ExprKind::Error
                }
                Some(operator) => {
                    ExprKind::Binary { operator, operator_span, left: Box::new(left), right }
                }
                None => ExprKind::Range { start: Box::new(left), end: right },
            };
            (left, previous) = (self.nest(kind, span), level);
        }
        left
    }

    fn operand(&mut self, row: &mut Parts) -> Expr {
        let mut parts = Parts::of(row.required());
        let mut prefixes = Vec::new();
        let mut pair = parts.required();
        while matches!(pair.as_rule(), Rule::prefix | Rule::reference | Rule::let_test) {
            prefixes.push(std::mem::replace(&mut pair, parts.required()));
        }
        // A `let` in front takes all that binds tighter than `&&`.
        let is_test = prefixes.first().is_some_and(|first| first.as_rule() == Rule::let_test);
        let test = is_test.then(|| prefixes.remove(0));
        let mut value = self.primary(pair);
        while let Some(postfix) = parts.optional(Rule::postfix) {
            let span = value.span.to(self.span(&postfix));
            let mut parts = Parts::of(postfix);
            let (receiver, name) = (Box::new(value), self.name(parts.required()));
            let kind = match parts.next() {
                Some(list) => ExprKind::Method { receiver, name, arguments: self.arguments(list) },
                None => ExprKind::Field { receiver, name },
            };
            value = self.nest(kind, span);
        }
        for prefix in prefixes.into_iter().rev() {
            value = self.prefixed(prefix, value);
        }
        for cast in parts {
            let ty = self.name(Parts::of(cast).required());
            let span = value.span.to(ty.span);
            value = self.nest(ExprKind::Cast { operand: Box::new(value), ty }, span);
        }
        let Some(test) = test else { return value };
        let value = self.operators(value, row, COMPARISON);
        self.prefixed(test, value)
    }

    fn prefixed(&mut self, prefix: Pair, operand: Expr) -> Expr {
        let span = self.span(&prefix).to(operand.span);
        let operand = Box::new(operand);
        let kind = match self.first_text(&prefix) {
            "-" => ExprKind::Unary { operator: UnaryOperator::Negate, operand },
            "!" => ExprKind::Unary { operator: UnaryOperator::Not, operand },
            "&" if self.range(&prefix).len() == 1 => ExprKind::Borrow(operand),
            "&" => ExprKind::Reference(operand),
            _ => {
                let pattern = Box::new(self.pattern(Parts::of(prefix).required()));
                ExprKind::LetTest { pattern, value: operand }
            }
        };
        self.nest(kind, span)
    }

    pub(super) fn primary(&mut self, pair: Pair) -> Expr {
        let span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::number => return self.number(&pair),
            Rule::string => self.string(&pair).map_or(ExprKind::Error, ExprKind::Str),
            Rule::boolean => ExprKind::Bool(self.first_text(&pair) == "true"),
            Rule::parenthesized => self.expression(Parts::of(pair).required()).kind,
            Rule::if_value => return self.if_value(pair),
            Rule::match_value => self.match_value(Parts::of(pair)),
            Rule::record => self.record(pair),
            Rule::list => {
                ExprKind::List(Parts::of(pair).map(|item| self.expression(item)).collect())
            }
            Rule::rust => {
                let range = self.range(&pair);
                let text = self.embedded_rust(range.start + 2..range.end - 1);
                self.context.rust_values.push(RustText { text: text.clone(), span });
                ExprKind::Rust(text)
            }
            _ => self.path(Parts::of(pair)),
        };
        self.nest(kind, span)
    }

    /// `Mood::Calm`, or a name alone.
    pub(super) fn owner_and_name(&self, parts: &mut Parts) -> (Option<Name>, Name) {
        let first = self.name(parts.required());
        match parts.optional(Rule::name) {
            Some(second) => (Some(first), self.name(second)),
            None => (None, first),
        }
    }

    fn path(&mut self, mut parts: Parts) -> ExprKind {
        let (owner, name) = self.owner_and_name(&mut parts);
        match (owner, parts.next()) {
            (owner, Some(list)) => ExprKind::Call { owner, name, arguments: self.arguments(list) },
            (Some(owner), None) => ExprKind::Path { owner, name },
            (None, None) => ExprKind::Name(name),
        }
    }

    fn if_value(&mut self, pair: Pair) -> Expr {
        let whole = self.span(&pair);
        let mut parts = Parts::of(pair);
        let arms: Vec<_> = std::iter::from_fn(|| parts.optional(Rule::if_arm)).collect();
        let mut value = self.value_block(parts.required());
        for arm in arms.into_iter().rev() {
            let span = self.span(&arm).to(whole);
            let mut parts = Parts::of(arm);
            let condition = Box::new(self.expression(parts.required()));
            let then = Box::new(self.value_block(parts.required()));
            value = self.nest(ExprKind::If { condition, then, otherwise: Box::new(value) }, span);
        }
        value
    }

    /// A name, or fields of one.
    pub(super) fn place(&mut self, pair: Pair) -> Expr {
        let mut parts = Parts::of(pair);
        let name = self.name(parts.required());
        let mut place = Expr { span: name.span, kind: ExprKind::Name(name) };
        for field in parts {
            let name = self.name(field);
            let span = place.span.to(name.span);
            place = self.nest(ExprKind::Field { receiver: Box::new(place), name }, span);
        }
        place
    }

    pub(super) fn arguments(&mut self, pair: Pair) -> Arguments {
        let span = self.span(&pair);
        self.argument_list(Parts::of(pair), span)
    }

    pub(super) fn argument_list(&mut self, list: Parts, span: Span) -> Arguments {
        let argument = |pair: Pair| {
            let mut parts = Parts::of(pair);
            let name = parts.optional(Rule::argument_name).map(|name| self.name(name));
            Argument { name, value: self.expression(parts.required()) }
        };
        // Most lists have one entry, and a `Vec` would make room for four.
        let mut arguments = Vec::with_capacity(usize::from(list.next.is_some()));
        arguments.extend(list.map(argument));
        Arguments { list: arguments, span }
    }

    pub(super) fn number(&mut self, pair: &Pair) -> Expr {
        let (text, span) = (self.first_text(pair), self.span(pair));
        let kind = match literal::number(text) {
            Ok((value, suffix)) => ExprKind::Number { value, suffix },
            Err(cause) => {
                let message = format!("{} is not a number: {cause}", quoted(text));
                let help = "numbers are written as in Rust: `700`, `0.25`, `1e-3`, `0xff`";
                self.context.report(Diagnostic::new(Code::InvalidToken, span, message).help(help));
                ExprKind::Error
            }
        };
        Expr { kind, span }
    }

    pub(super) fn string(&mut self, pair: &Pair) -> Option<String> {
        let span = self.span(pair);
        let value = literal::string(self.first_text(pair)).inspect_err(|escape| {
            let message = format!("invalid escape {} in this string", quoted(escape));
            let help = "write `\\\\` for a backslash, or use a raw string: `r\"…\"`";
            self.context.report(Diagnostic::new(Code::InvalidToken, span, message).help(help));
        });
        value.ok()
    }

    /// Builds an expression, unless it would nest too deeply.
    pub(super) fn nest(&mut self, kind: ExprKind, span: Span) -> Expr {
        let expression = Expr { kind, span };
        // Each level takes a byte at least, so most expressions need no measuring.
        if self.too_deep || span.end - span.start > MAX_DEPTH && expression.height() > MAX_DEPTH {
            self.report_too_deep(span);
            return Expr { kind: ExprKind::Error, span };
        }
        expression
    }
}

pub(super) fn binary_operator(sign: &str) -> Option<BinaryOperator> {
    use BinaryOperator::*;
    Some(match sign {
        "+" => Add,
        "-" => Subtract,
        "*" => Multiply,
        "/" => Divide,
        "%" => Remainder,
        "==" => Equal,
        "!=" => NotEqual,
        "<" => Less,
        "<=" => LessOrEqual,
        ">" => Greater,
        ">=" => GreaterOrEqual,
        "&&" => And,
        "||" => Or,
        _ => return None,
    })
}

fn precedence(operator: BinaryOperator) -> u8 {
    use BinaryOperator::*;
    match operator {
        Or => 2,
        And => 3,
        Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual => COMPARISON,
        Add | Subtract => 5,
        Multiply | Divide | Remainder => 6,
    }
}
