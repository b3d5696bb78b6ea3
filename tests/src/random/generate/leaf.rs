//! Leaves.

use bt_dsl::program::{Member, MemberKind, Type};

use super::Generator;
use super::context::{Access, Context, Name};
use super::result::{can_lend, is_borrowed};

impl Generator {
    pub(super) fn leaf(&mut self, context: Context) -> String {
        if self.places_child(context) {
            return "child;".to_owned();
        }
        if self.style.owns
            && self.dice.percent(35)
            && let Some(text) = self.owned_leaf(context)
        {
            return text + ";";
        }
        let kind = self.dice.weighted(&self.style.leaves, |kind| match kind {
            "effect" | "assignment" | "edit" | "send" | "check" | "success" | "failure" => true,
            "latent" => context.may_be_latent,
            _ => context.may_run,
        });
        let text = match kind {
            "effect" if self.dice.percent(25) => "clock(now, dt)".to_owned(),
            "effect" if self.dice.percent(15) => {
                let (single, double) = (self.number(&Type::F32, 0), self.number(&Type::F64, 0));
                format!("show_numbers(0, {single}, {double})")
            }
            "action" | "latent" | "passive" | "effect" => self.agent_call(kind),
            "assignment" if self.style.learns && self.dice.percent(70) => {
                self.learner_update().unwrap_or_else(|| self.agent_call("effect"))
            }
            "assignment" => self.assignment().unwrap_or_else(|| self.agent_call("effect")),
            "check" if self.dice.percent(40) => self.query(&Type::Bool, 1),
            "check" | "wait_until" => format!("{kind}({})", self.expression(&Type::Bool, 2)),
            "wait" => format!("wait({})", self.timer()),
            "wait_ticks" => format!("wait_ticks({})", self.count()),
            "edit" => self.list_edit().unwrap_or_else(|| self.agent_call("effect")),
            "send" => self.send().unwrap_or_else(|| self.agent_call("effect")),
            "wait_for" => match self.signal() {
                Some(signal) => format!("wait_for({})", signal.text),
                None => self.agent_call("action"),
            },
            "success" | "failure" | "running" => kind.to_owned(),
            _ => unreachable!("the generator cannot yet write the leaf `{kind}`"),
        };
        text + ";"
    }

    pub(super) fn agent_call(&mut self, kind: &str) -> String {
        let member = self.member(|member| {
            kind_of(member) == kind && !["hold", "release"].contains(&&*member.item.name)
        });
        self.call(member.expect("each kind has a member without references"), 2)
    }

    /// A call of a member, with some of its last arguments named.
    pub(super) fn call(&mut self, member: &Member, depth: usize) -> String {
        let first_named = if self.dice.percent(15) { self.dice.below(3) } else { usize::MAX };
        let mut arguments = Vec::new();
        for (position, parameter) in member.parameters.iter().enumerate() {
            let value = match parameter.name.as_str() {
                _ if is_borrowed(parameter) => {
                    let place = self.target(|name| can_lend(name, parameter));
                    let borrow =
                        if parameter.by_reference { "&mut " } else { self.dice.pick(&["", "&"]) };
                    format!("{borrow}{}", place.expect("the caller has looked for one").text)
                }
                "tag" if self.dice.percent(50) => self.fresh_number().to_string(),
                "which" if self.dice.percent(85) => self.dice.below(5).to_string(),
                "elapsed" if self.dice.percent(70) => "dt".to_owned(),
                _ => self.expression(&parameter.ty, depth),
            };
            let label = if position < first_named {
                String::new()
            } else {
                format!("{} = ", parameter.name)
            };
            arguments.push(label + &value);
        }
        format!("{}({})", member.item.name, arguments.join(", "))
    }

    fn assignment(&mut self) -> Option<String> {
        let Name { mut text, mut ty, .. } = self.target(|name| {
            name.access >= Access::Write && name.ty.is_value() && !name.ty.is_owned()
        })?;
        if matches!(ty, Type::Vec2 | Type::Vec3) && self.dice.percent(30) {
            (text, ty) = (text + self.dice.pick(&[".x", ".y"]), Type::F32);
        }
        let operator = match ty {
            Type::I32 | Type::U32 | Type::F32 | Type::F64 => {
                self.dice.pick(&["=", "=", "+=", "+=", "-=", "*=", "/="])
            }
            Type::Duration | Type::Vec2 | Type::Vec3 => self.dice.pick(&["=", "+=", "-="]),
            _ => "=",
        };
        let value = self.draw(&ty).unwrap_or_else(|| self.expression(&ty, 3));
        Some(format!("{text} {operator} {value}"))
    }

    /// Now and then, `random(a..b)` of this type.
    pub(super) fn draw(&mut self, ty: &Type) -> Option<String> {
        let can_draw = matches!(ty, Type::I32 | Type::U32 | Type::F32 | Type::F64 | Type::Duration);
        (can_draw && self.style.has_lasting_state && self.dice.percent(25))
            .then(|| format!("random({}..{})", self.typed_operand(ty, 1), self.operand(ty, 1)))
    }

    pub(super) fn place(&mut self, test: impl Fn(&Name) -> bool) -> Option<Name> {
        self.dice.pick_from(self.scope.iter().filter(|name| test(name))).cloned()
    }
}

fn kind_of(member: &Member) -> &'static str {
    match member.kind {
        MemberKind::Action { latent: true, .. } => "latent",
        MemberKind::Action { passive: true, .. } => "passive",
        MemberKind::Action { .. } => "action",
        MemberKind::Effect { .. } => "effect",
        _ => "value",
    }
}
