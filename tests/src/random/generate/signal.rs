//! Signals, and the nodes that send and take them.

use bt_dsl::program::Type;

use super::context::{Context, Name};
use super::{Generator, type_name};

impl Generator {
    /// Declares the two that the game sends, if the tree listens.
    pub(super) fn signals_of_the_game(&mut self) -> String {
        if !self.style.listens {
            return String::new();
        }
        self.declare_signal("bell".into(), None)
            + &self.declare_signal("knock".into(), Some(Type::I32))
    }

    pub(super) fn signal_field(&mut self) -> String {
        let (name, sent) =
            (self.fresh_name("heard"), self.dice.percent(75).then(|| self.storable_type()));
        self.declare_signal(name, sent)
    }

    fn declare_signal(&mut self, name: String, sent: Option<Type>) -> String {
        let ty = Type::Signal(sent.map(Box::new));
        let text = format!("{name}: {};\n", type_name(&ty));
        self.scope.push(Name::field(name, ty));
        text
    }

    /// One that is in scope, if any is.
    pub(super) fn signal(&mut self) -> Option<Name> {
        self.place(|name| matches!(name.ty, Type::Signal(_)))
    }

    /// A `send` or a `clear`.
    pub(super) fn send(&mut self) -> Option<String> {
        let Name { text, ty, .. } = self.signal()?;
        Some(match ty {
            _ if self.dice.percent(15) => format!("{text}.clear()"),
            Type::Signal(Some(sent)) => format!("{text}.send({})", self.expression(&sent, 2)),
            _ => format!("{text}.send()"),
        })
    }

    /// What follows `@on`. A signal must be in scope, and its binding is left there.
    pub(super) fn on_arguments(&mut self, observes: bool) -> String {
        let signal = self.signal().expect("the caller has looked for one");
        let within = self.dice.percent(50).then(|| format!(", within = {}", self.duration()));
        let binding = if self.dice.percent(75) { self.bind_signal(&signal) } else { None };
        let mode = if observes {
            ", abort = lower_priority"
        } else {
            self.dice.pick(&["", "", ", abort = none"])
        };
        let restart = self.dice.pick(&["", ", restart"]);
        format!(
            "({}{}{}{mode}{restart})",
            binding.unwrap_or_default(),
            signal.text,
            within.unwrap_or_default()
        )
    }

    /// An `@on` that observes, often with a condition on its value.
    pub(super) fn observed_signal(&mut self) -> String {
        let outer = self.scope.len();
        let arguments = self.on_arguments(true);
        let filter = self.scope.get(outer).cloned().filter(|_| self.dice.percent(50)).map(|sent| {
            let signs = if sent.ty == Type::I32 { ["<", ">"] } else { ["==", "!="] };
            format!(
                " @when({} {} {})",
                sent.text,
                self.dice.pick(&signs),
                self.operand(&sent.ty, 0)
            )
        });
        format!("@on{arguments}{}\n", filter.unwrap_or_default())
    }

    /// `let … = wait_for(…);`, whose binding is left in scope.
    pub(super) fn let_from_signal(&mut self, context: Context) -> Option<String> {
        let Name { text, ty: Type::Signal(Some(sent)), .. } = self.signal()? else { return None };
        Some(self.let_with_result(context, *sent, |_| format!("wait_for({text})")))
    }

    /// `let name = `, unless the signal is bare.
    fn bind_signal(&mut self, signal: &Name) -> Option<String> {
        let Type::Signal(Some(sent)) = &signal.ty else { return None };
        let name = self.fresh_name("sent");
        self.scope.push(Name::value(name.clone(), (**sent).clone()));
        Some(format!("let {name} = "))
    }
}
