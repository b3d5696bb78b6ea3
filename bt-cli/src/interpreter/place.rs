//! Blackboard fields and shared fields.
//!
//! A feedback record or belief is never copied, so it is no [`Value`]. The interpreter keeps it,
//! even a shared one, and the place itself only holds the value that it started as.

use bt_dsl::program::{MemberKind, Place, Type, Value};

use super::learner::{Learner, learner};
use super::{Agent, AsRust, Interpreter};

impl<'p, A: Agent> Interpreter<'p, A> {
    /// Assigns to a place. A feedback record or belief starts afresh.
    pub fn write(&mut self, place: Place, value: Value) {
        self.learners.remove(&place);
        match place {
            Place::Field(field) => self.fields[field.0] = value,
            Place::Shared(field) => self.agent.write_shared(field, value),
        }
    }

    /// What is in a place, as `Debug` shows it in compiled code.
    pub fn show(&mut self, place: Place) -> String {
        match self.learner_at(place) {
            Some(learner) => format!("{learner:?}"),
            None => format!("{:?}", AsRust(self.program, &self.read(place))),
        }
    }

    pub(super) fn read(&mut self, place: Place) -> Value {
        match place {
            Place::Field(field) => self.fields[field.0].clone(),
            Place::Shared(field) => self.agent.read_shared(field),
        }
    }

    /// The feedback record or belief in a place, if it is of such a type.
    pub(super) fn learner_at(&mut self, place: Place) -> Option<&mut Box<dyn Learner>> {
        let ty = self.type_of(place);
        if matches!(ty, Type::Feedback(..) | Type::Belief(_)) && !self.learners.contains_key(&place)
        {
            let fresh = learner(ty, &self.read(place))?;
            self.learners.insert(place, fresh);
        }
        self.learners.get_mut(&place)
    }

    pub(super) fn name_of(&self, place: Place) -> &'p str {
        match place {
            Place::Field(field) => &self.tree[field].name,
            Place::Shared(field) => &self.program[field].item.name,
        }
    }

    fn type_of(&self, place: Place) -> &'p Type {
        match place {
            Place::Field(field) => &self.tree[field].ty,
            Place::Shared(field) => match &self.program[field].kind {
                MemberKind::Shared(ty) => ty,
                other => unreachable!("{other:?} is not a shared field"),
            },
        }
    }
}
