//! Runs a `test` block.

mod calls;
mod script;

use bt_dsl::program::{
    ExpectedCall, Expr, ExprKind, Given, Outcome, Place, Program, Scenario, Step, StepKind,
};
use bt_dsl::source::Span;
use bt_runtime::{Abort, Status};

use super::{Interpreter, show_value};
use script::Script;

/// Why a scenario failed.
#[derive(Clone, Debug)]
pub struct ScenarioFailure {
    /// The step that failed.
    pub span: Span,
    /// What went wrong, on one line.
    pub message: String,
    /// The expected calls beside the real ones, or the values that a `check` read. May be empty.
    pub details: String,
}

/// Interprets a scenario of `program`, as far as its first step that fails.
pub fn run_scenario(program: &Program, scenario: &Scenario) -> Result<(), ScenarioFailure> {
    let tree = &program[scenario.tree];
    let mut subject = Interpreter::new(program, tree, scenario.seed, Script::new(program));
    scenario.steps.iter().try_for_each(|step| subject.run_step(step))
}

impl Interpreter<'_, Script<'_>> {
    fn run_step(&mut self, step: &Step) -> Result<(), ScenarioFailure> {
        match &step.kind {
            StepKind::Given(givens) => {
                for given in givens {
                    match given {
                        Given::Place(place, value) => self.write(*place, value.clone()),
                        answer => self.agent.give(answer),
                    }
                }
                Ok(())
            }
            StepKind::Tick { dt, times, result, calls } => {
                let result = result.map(|outcome| status_word(status_of(outcome)));
                let tick = |this: &mut Self| status_word(this.tick(*dt));
                self.expect(step, *times, result, calls.as_deref(), tick)
            }
            StepKind::Abort { times, pending, calls } => {
                let abort = |this: &mut Self| abort_word(this.abort() == Abort::Pending);
                self.expect(step, *times, pending.map(abort_word), calls.as_deref(), abort)
            }
            StepKind::Check(condition) => {
                let holds = self.holds(condition, 0);
                self.agent.had_every_answer(step)?;
                if holds {
                    return Ok(());
                }
                let details = self.values_read_by(condition);
                Err(ScenarioFailure {
                    span: step.span,
                    message: "the check is false".into(),
                    details,
                })
            }
        }
    }

    /// Does a tick or an abort `times` times, and compares each with what the step states.
    fn expect(
        &mut self,
        step: &Step,
        times: u32,
        result: Option<&str>,
        calls: Option<&[ExpectedCall]>,
        mut act: impl FnMut(&mut Self) -> &'static str,
    ) -> Result<(), ScenarioFailure> {
        for time in 1..=times {
            let real_result = act(self);
            let real_calls = std::mem::take(&mut self.agent.calls);
            self.agent.had_every_answer(step)?;
            let mut message = match (result, calls) {
                (Some(result), _) if result != real_result => {
                    format!("expected {result}, but the result was {real_result}")
                }
                (_, Some(calls)) if !calls::agree(calls, &real_calls) => {
                    "the tree made other calls than expected".to_owned()
                }
                _ => continue,
            };
            if times > 1 {
                message += &format!(" (repetition {time} of {times})");
            }
            let details = calls::compare(self.program, calls, &real_calls);
            return Err(ScenarioFailure { span: step.span, message, details });
        }
        Ok(())
    }

    /// One line for each field, and for the clock, that a condition names.
    fn values_read_by(&mut self, condition: &Expr) -> String {
        let mut lines = Vec::new();
        condition.walk(&mut |term| {
            let name = match term.kind {
                ExprKind::Read(Place::Field(field)) => &self.tree[field].name,
                ExprKind::Read(Place::Shared(field)) => &self.program[field].item.name,
                ExprKind::Now => "now",
                _ => return,
            };
            let line = format!("{name} = {}", show_value(self.program, &self.evaluate(term, 0)));
            if !lines.contains(&line) {
                lines.push(line);
            }
        });
        lines.join("\n")
    }
}

fn status_of(outcome: Outcome) -> Status {
    match outcome {
        Outcome::Success => Status::Success,
        Outcome::Failure => Status::Failure,
        Outcome::Running => Status::Running,
    }
}

fn status_word(status: Status) -> &'static str {
    match status {
        Status::Success => "success",
        Status::Failure => "failure",
        Status::Running => "running",
    }
}

fn abort_word(pending: bool) -> &'static str {
    if pending { "pending" } else { "done" }
}
