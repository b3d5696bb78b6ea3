//! Subtrees, each written when it is first called.

use super::context::{Access, Context, Name};
use super::{Generator, type_name};

#[derive(Clone)]
pub(super) struct Subtree {
    name: String,
    parameters: Vec<Parameter>,
    /// The place that its node was written for.
    context: Context,
}

#[derive(Clone)]
struct Parameter {
    /// One that can be written is a reference.
    name: Name,
    default: Option<String>,
}

impl Generator {
    pub(super) fn subtree_call(&mut self, context: Context) -> String {
        let fits = |subtree: &&Subtree| {
            context.admits(subtree.context)
                && subtree.parameters.iter().all(|Parameter { name, .. }| {
                    name.access == Access::Read
                        || self.scope.iter().any(|place| can_pass(place, name))
                })
        };
        let known = self.dice.pick_from(self.subtrees.iter().filter(fits)).cloned();
        let subtree = match known {
            Some(subtree) if context.size < 8 && self.dice.percent(70) => subtree,
            _ => self.write_subtree(context.child(context.size, context.modes)),
        };
        format!("{}({});", subtree.name, self.arguments(&subtree.parameters))
    }

    fn write_subtree(&mut self, context: Context) -> Subtree {
        let (name, parameters) = (self.fresh_name("Part"), self.parameters());
        let caller_scope = std::mem::replace(&mut self.scope, self.globals.clone());
        self.scope.extend(parameters.iter().map(|parameter| parameter.name.clone()));
        let count = if self.style.has_lasting_state { self.dice.below(3) } else { 0 };
        let fields = self.fields(count).replace("private ", "");
        let blackboard = if count > 0 { format!("blackboard {{\n{fields}}}\n") } else { fields };
        let node = self.node(context);
        self.scope = caller_scope;

        let declared: Vec<_> = parameters.iter().map(Parameter::declaration).collect();
        let declared = declared.join(", ");
        self.items.push(format!("subtree {name}<Actor>({declared}) {{\n{blackboard}{node}\n}}"));
        let subtree = Subtree { name, parameters, context };
        self.subtrees.push(subtree.clone());
        subtree
    }

    /// There is at most one reference, so no field can reach a call twice.
    fn parameters(&mut self) -> Vec<Parameter> {
        let mut parameters = Vec::new();
        if let Some(place) = self.place(|name| name.access >= Access::Write)
            && self.dice.percent(40)
        {
            let name = Name { text: self.fresh_name("lent"), ..place };
            parameters.push(Parameter { name, default: None });
        }
        for _ in 0..self.dice.below(3) {
            let name = Name::value(self.fresh_name("given"), self.storable_type());
            let default = self.dice.percent(40).then(|| self.literal(&name.ty));
            parameters.push(Parameter { name, default });
        }
        parameters
    }

    fn arguments(&mut self, parameters: &[Parameter]) -> String {
        let mut arguments = Vec::new();
        let mut is_named = false;
        for Parameter { name, default } in parameters {
            if default.is_some() && self.dice.percent(50) {
                is_named = true;
                continue;
            }
            is_named |= self.dice.percent(20);
            let value = match name.access {
                Access::Read => self.expression(&name.ty, 1),
                _ => format!(
                    "&mut {}",
                    self.place(|place| can_pass(place, name)).expect("it fits").text
                ),
            };
            arguments.push(if is_named { format!("{} = {value}", name.text) } else { value });
        }
        arguments.join(", ")
    }
}

impl Parameter {
    fn declaration(&self) -> String {
        let reference = if self.name.access == Access::Read { "" } else { "&mut " };
        let default = self.default.as_ref().map_or(String::new(), |value| format!(" = {value}"));
        format!("{}: {reference}{}{default}", self.name.text, type_name(&self.name.ty))
    }
}

fn can_pass(place: &Name, parameter: &Name) -> bool {
    place.ty == parameter.ty && place.access >= parameter.access
}
