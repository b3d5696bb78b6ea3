//! What a test sets with `given`.

use super::{HOOK_ANSWERS, OUTCOMES};
use crate::check::report::quoted;
use crate::check::scope::{Scope, Variable};
use crate::diagnostic::Code;
use crate::program::{Expr, ExprKind, Given, MemberId, MemberKind, Place, Type};
use crate::syntax::ast::{self, Name};

const WHAT: &str = "a `given` value";

impl<'s> Scope<'_, 's> {
    pub(super) fn given_answer(&mut self, given: &'s ast::Given) -> Option<Given> {
        let name = match &given.target.kind {
            ast::ExprKind::Name(name) => name,
            ast::ExprKind::Error => return None,
            _ => {
                let help = "Give the whole value, as in `given post = vec2(3, 4);`.";
                self.report().add(
                    Code::InvalidStep,
                    given.target.span,
                    "`given` sets a whole field, not a part of one",
                    help,
                );
                return None;
            }
        };
        let variable = if given.abort { None } else { self.variable(name) };
        match (variable, self.member(name)) {
            (Some(Variable::Reported), _) => None,
            (Some(Variable::Place(place @ Place::Field(_), ty)), Some(member)) => {
                self.given_either(place, ty, member, name, given)
            }
            (Some(Variable::Place(place, ty)), _) => self.given_place(place, ty, given),
            (_, Some(member)) => self.given_member(member, name, given),
            (_, None) => {
                let help = "Name a field of the tree's blackboard, or a member of its agent.";
                self.unresolved(name, ("a", "field or member"), &[], help);
                None
            }
        }
    }

    /// Where a field and a member have one name, the value's type tells them apart.
    fn given_either(
        &mut self,
        place: Place,
        ty: Type,
        member: MemberId,
        name: &Name,
        given: &'s ast::Given,
    ) -> Option<Given> {
        let reported = self.report().diagnostics.len();
        let as_member = self.given_member(member, name, given);
        let as_member = as_member.filter(|_| self.report().diagnostics.len() == reported);
        self.report().diagnostics.truncate(reported);
        let as_place = self.given_place(place, ty, given);
        if as_member.is_none() {
            return as_place;
        }
        if self.report().diagnostics.len() == reported {
            let message = format!("{} is both a field and a member of the agent", quoted(name));
            self.report().add(
                Code::InvalidStep,
                name.span,
                message,
                "Rename one of the two, so that a test can set each.",
            );
            return None;
        }
        self.report().diagnostics.truncate(reported);
        as_member
    }

    fn given_place(&mut self, place: Place, ty: Type, given: &'s ast::Given) -> Option<Given> {
        let value = self.constant(&given.value, &ty, WHAT);
        match self.expand_in_test(&Expr { kind: ExprKind::Read(place), ty }, given.target.span).kind
        {
            ExprKind::Read(place) => Some(Given::Place(place, value)),
            _ => None,
        }
    }

    fn given_member(
        &mut self,
        member: MemberId,
        name: &Name,
        given: &'s ast::Given,
    ) -> Option<Given> {
        let value = &given.value;
        let (problem, help) = match (self.member_kind(member, name)?, given.abort) {
            (MemberKind::Action { latent: true, .. }, true) => {
                return Some(Given::Hook {
                    action: member,
                    pending: self.mode(value, "answer of an abort hook", &HOOK_ANSWERS)?,
                });
            }
            (_, true) => (
                "is not a latent action",
                "Only the abort hook of a `latent action` gives an answer.",
            ),
            (MemberKind::Action { .. }, _) => {
                return Some(Given::Action(member, self.mode(value, "status", &OUTCOMES)?));
            }
            (MemberKind::Query(ty), _) => {
                return Some(Given::Answer(member, self.constant(value, &ty, WHAT)));
            }
            (MemberKind::Effect { fallible: true }, _) => {
                return Some(Given::Answer(member, self.constant(value, &Type::Bool, WHAT)));
            }
            _ => ("gives no answer", "Only an effect that is declared `-> bool` can fail."),
        };
        self.report().add(
            Code::InvalidStep,
            name.span,
            format!("{} {problem}", quoted(name)),
            help,
        );
        None
    }
}
