//! Decorators.

use bt_dsl::program::Type;

use super::Generator;
use super::context::{Context, Modes, Name};
use super::menu::has_block;
use super::style::Shape;

/// The last two are allowed, but leave it open when an owned result is dropped.
const NOT_FOR_RESULTS: [&str; 5] =
    ["invert", "force_success", "repeat", "force_failure", "uninterruptible"];

impl Generator {
    /// Some decorators, one a line. Leaves their bindings in scope, and `context` at their node.
    pub(super) fn decorators(&mut self, context: &mut Context) -> String {
        let mut text = String::new();
        if self.style.is_turbulent && context.may_run && self.dice.percent(15) {
            text += "@on_exit { clock(now, dt); }\n";
            context.depth += 1;
        }
        if context.has_room() && self.dice.percent(if context.may_run { 12 } else { 2 }) {
            text += &self.paired_hooks(context);
        }
        while context.has_room() && self.dice.percent(self.style.decoration) {
            // The user's own decorators often keep their node from running.
            if self.style.shape != Shape::Deep && !context.gives_result && self.dice.percent(6) {
                text += &self.decorator_call(context);
                continue;
            }
            if self.dice.percent(3) {
                text += &self.decorator_with_constant(context);
                continue;
            }
            let has_signal = self.signal().is_some();
            let kind = self.dice.weighted(&self.style.decorators, |kind| match kind {
                _ if context.gives_result && NOT_FOR_RESULTS.contains(&kind) => false,
                "repeat" | "retry" | "throttle" => context.may_run,
                "time_limit" => context.modes > Modes::OnlyNone,
                "uninterruptible" => context.may_be_latent,
                "on" => has_signal,
                _ if has_block(kind) => context.may_run || context.depth < 4,
                _ => true,
            });
            text += &format!("@{kind}{}\n", self.decorator_tail(kind, *context));
            context.depth += 1;
            let keeps_leading = ["when", "cooldown", "on"].contains(&kind) || has_block(kind);
            if !keeps_leading && context.modes == Modes::All {
                context.modes = Modes::UpToSelf;
            }
        }
        text
    }

    /// What follows a decorator's name.
    fn decorator_tail(&mut self, kind: &str, context: Context) -> String {
        match kind {
            "when" => {
                let modes: &[&str] = match context.modes {
                    Modes::OnlyNone => &["", ", abort = none"],
                    Modes::UpToSelf => &["", ", abort = self", ", abort = self"],
                    Modes::All => {
                        &["", ", abort = self", ", abort = lower_priority", ", abort = both"]
                    }
                };
                format!("({}{})", self.condition(), self.dice.pick(modes))
            }
            "cooldown" => {
                let observes = context.modes == Modes::All && self.dice.percent(50);
                let mode = if observes { ", abort = lower_priority" } else { "" };
                let tag =
                    self.dice.pick(&["", "", ", tag = heavy", ", tag = heavy", ", tag = poked"]);
                format!("({}{mode}{tag})", self.timer())
            }
            "on" => {
                let observes = context.modes == Modes::All && self.dice.percent(50);
                self.on_arguments(observes)
            }
            "chance" if self.dice.percent(60) => self.dice.pick(&["(0.5)", "(0.8)"]).to_owned(),
            "chance" => format!("({})", self.expression(&Type::F32, 1)),
            "restart_on_change" => {
                let ty = self.storable_type();
                format!("({})", self.typed_expression(&ty, 1))
            }
            "time_limit" => {
                format!("({}{})", self.timer(), self.dice.pick(&["", "", ", abort = self"]))
            }
            "restart_when" if self.dice.percent(50) => format!("({})", self.chance(0.2)),
            "restart_when" => format!("({})", self.expression(&Type::Bool, 2)),
            "repeat" | "retry" if self.style.shape == Shape::Deep => "(2)".to_owned(),
            "repeat" | "retry" if self.dice.percent(65) => format!("({})", self.count()),
            "service" => {
                let (period, on_entry) = (self.period(), self.dice.pick(&["", "", ", on_entry"]));
                format!("({period}{on_entry}) {}", self.block(context))
            }
            "throttle" => format!("({})", self.period()),
            _ if has_block(kind) => format!(" {}", self.block(context)),
            _ => String::new(),
        }
    }

    /// Hooks by which the world checks that each entry has exactly one end.
    fn paired_hooks(&mut self, context: &mut Context) -> String {
        let number = self.fresh_number();
        let hooks = self.dice.pick(&[
            "enter exit",
            "enter exit",
            "exit enter",
            "abort enter success failure",
        ]);
        let hook = |name| {
            context.depth += 1;
            let effect = if name == "enter" { "hold" } else { "release" };
            format!("@on_{name} {{ {effect}({number}); }}\n")
        };
        hooks.split(' ').map(hook).collect()
    }

    /// A gate that observes. Among many `siblings` it is seldom open, so that the last get a turn.
    pub(super) fn observer(&mut self, siblings: usize) -> String {
        let is_crowded = siblings > 20;
        if !is_crowded && self.signal().is_some() && self.dice.percent(45) {
            return self.observed_signal();
        }
        let condition = if is_crowded || self.style.is_turbulent && self.dice.percent(50) {
            self.chance(1.2 / siblings as f64)
        } else {
            self.condition()
        };
        let watches_self = self.dice.percent(if is_crowded { 95 } else { 65 });
        format!(
            "@when({condition}, abort = {})\n",
            if watches_self { "both" } else { "lower_priority" }
        )
    }

    /// A condition, whose binding is left in scope.
    pub(super) fn condition(&mut self) -> String {
        if self.style.shape == Shape::Deep {
            return self.chance(0.98);
        }
        if self.style.has_data && self.dice.percent(35) {
            return self.chain(1);
        }
        if self.style.is_turbulent && self.dice.percent(60) {
            let probability = self.dice.pick(&[0.3, 0.6, 0.8]);
            return self.chance(probability);
        }
        if self.dice.percent(70) {
            return self.expression(&Type::Bool, 2);
        }
        let (name, ty) = (self.fresh_name("found"), self.option_type());
        let text = format!("let Some({name}) = {}", self.typed_expression(&ty, 1));
        let Type::Option(inner) = ty else { unreachable!() };
        self.scope.push(Name::value(name, *inner));
        text
    }

    pub(super) fn chance(&mut self, probability: f64) -> String {
        format!("luck({}) < {probability:.4}", self.fresh_number())
    }

    fn block(&mut self, context: Context) -> String {
        let sizes: &[usize] = self.dice.pick(&[&[1][..], &[1], &[1], &[1, 1], &[2]]);
        self.steps(context.block(), sizes)
    }

    fn period(&mut self) -> String {
        if self.dice.percent(30) {
            let stagger = self.dice.pick(&["0", "0.25", "0.5", "1", "1"]);
            return format!("{}, stagger = {stagger}", self.duration());
        }
        self.timer()
    }

    /// A duration or a range of them.
    pub(super) fn timer(&mut self) -> String {
        if self.style.has_lasting_state && self.dice.percent(25) {
            return format!("{}..{}", self.duration(), self.duration());
        }
        self.duration()
    }

    pub(super) fn duration(&mut self) -> String {
        match self.dice.percent(60) {
            true => self.literal(&Type::Duration),
            false => self.operand(&Type::Duration, 1),
        }
    }

    pub(super) fn count(&mut self) -> String {
        match self.dice.below(6) {
            0 => self.typed_expression(&Type::I32, 1),
            1 => self.expression(&Type::U32, 1),
            _ => self.dice.pick(&["0", "1", "2", "2", "3", "4", "300"]).to_owned(),
        }
    }
}
