//! Composites that run several children at once.

use bt_runtime::{Cause, Status};

use super::state::Visit;
use super::{Agent, Interpreter};

impl<A: Agent> Interpreter<'_, A> {
    /// A `parallel` or `race`. `decide` is given the numbers of successes and of failures.
    pub(super) fn tick_parallel(
        &mut self,
        visit: Visit,
        decide: impl Fn(usize, usize) -> Option<Status>,
    ) -> Status {
        let Visit { id, entering, dt } = visit;
        let children = &self.tree[id].children;
        if entering {
            self.runs[id.0].finished = vec![None; children.len()];
        }
        let count = |wanted| self.runs[id.0].finished.iter().filter(|&&end| end == wanted).count();
        let mut successes = count(Some(Status::Success));
        let mut failures = count(Some(Status::Failure));
        for (position, &child) in children.iter().enumerate() {
            if decide(successes, failures).is_some() {
                break;
            }
            if self.runs[id.0].finished[position].is_none() {
                let status = self.tick_node(child, dt);
                match status {
                    Status::Success => successes += 1,
                    Status::Failure => failures += 1,
                    Status::Running => continue,
                }
                self.runs[id.0].finished[position] = Some(status);
            }
        }
        match decide(successes, failures) {
            Some(result) => self.abort_then(visit, Cause::Decided(id.0), result),
            None => Status::Running,
        }
    }

    pub(super) fn tick_simple_parallel(&mut self, visit: Visit, delayed: bool) -> Status {
        let Visit { id, dt, .. } = visit;
        let children = &self.tree[id].children;
        let (main, background) = (children[0], children[1]);
        let result = self.runs[id.0].result.unwrap_or_else(|| self.tick_node(main, dt));
        if result == Status::Running {
            let began_earlier = self.runs[background.0].active;
            if self.tick_node(background, dt) != Status::Running && began_earlier {
                self.tick_node(background, dt);
            }
            return Status::Running;
        }
        self.runs[id.0].result = Some(result);
        if !delayed {
            self.abort_then(visit, Cause::Decided(id.0), result)
        } else if self.runs[background.0].active
            && self.tick_node(background, dt) == Status::Running
        {
            Status::Running
        } else {
            result
        }
    }
}
