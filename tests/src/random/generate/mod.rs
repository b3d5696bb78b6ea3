//! Writes valid random programs, as text.

mod context;
mod data;
mod decorator;
mod dice;
mod expression;
mod leaf;
mod learner;
mod literal;
mod loops;
mod menu;
mod monster;
mod node;
mod parameter;
mod pattern;
mod result;
mod reuse;
mod signal;
mod style;
mod template;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use bt_dsl::program::{EnumId, Member, OpaqueId, Program, StructId, Type};

use context::{Context, Name, Scope};
use dice::Dice;
use learner::is_learner;
use result::owned_option;
use reuse::{Child, Reusable};
use style::{Shape, Style};

static ACTOR: LazyLock<Program> =
    LazyLock::new(|| crate::cases::compile(&super::folder().join("actor.bt")).program);

const AWKWARD_NAMES: &str = "tree agent status probe seed value memory resumed cursors times observer \
    visitor elapsed new tick f other core r#loop r#gen r#async größe Upper _under Status Default Ok";

const MOOD: Type = Type::Enum(EnumId(0));
const KEY: Type = Type::Opaque(OpaqueId(0));

/// The program for this seed. It imports `actor.bt` and has one tree, `Random`, with the field
/// `poked: i32`, and perhaps `bell: Signal` and `knock: Signal<i32>`.
///
/// Of every hundred seeds, one gives a wide tree, one a deep one, one a large one and two a monster.
pub fn program(seed: u64) -> String {
    let mut dice = Dice::new(seed);
    let style = Style::new(seed, &mut dice);
    let mut generator = Generator { dice, style, ..Generator::default() };
    generator.write_constants();
    let tree = generator.tree();
    let items = generator.items;
    indent(&format!("import \"actor.bt\" as crate::actor;\n\n{items}{tree}\n"))
}

#[derive(Default)]
struct Generator {
    dice: Dice,
    style: Style,
    /// What the node that is being written can name.
    scope: Scope,
    /// What every item can name.
    globals: Scope,
    /// The same with the tree's blackboard.
    tree_scope: Scope,
    /// The tree, or an item inside it, is being written.
    is_in_tree: bool,
    child: Child,
    reusables: Vec<Reusable>,
    items: String,
    inner_items: String,
    last_number: u32,
    awkward_names: BTreeSet<&'static str>,
}

impl Generator {
    fn write_constants(&mut self) {
        for _ in 0..self.dice.below(3) {
            let (name, ty) = (self.fresh_name("LIMIT_"), self.storable_type());
            let value = self.literal(&ty);
            self.items += &format!("const {name}: {} = {value};\n\n", type_name(&ty));
            self.globals.push(Name::value(name, ty));
        }
        if !self.style.is_sleepy {
            let shared = ACTOR.members.iter().filter_map(Name::shared);
            self.globals.extend(shared.filter(|name| self.style.learns || !is_learner(&name.ty)));
        }
    }

    fn tree(&mut self) -> String {
        self.scope = self.globals.clone();
        self.scope.push(Name::field("poked".into(), Type::I32));
        let count = self.dice.below(7);
        let fields = self.signals_of_the_game() + &self.fields(count);
        (self.tree_scope, self.is_in_tree) = (self.scope.clone(), true);
        let (keyword, root) = match self.style.shape {
            Shape::Monster => ("monster", self.monster()),
            Shape::Watchful | Shape::Vast => {
                ("tree", self.watchful_selector(Context::root(self.style.size)))
            }
            _ if self.style.is_often_paused => ("tree", self.pausing_root()),
            _ => ("tree", self.node(Context::root(self.style.size))),
        };
        let (items, agent) = (&self.inner_items, self.agent());
        let attribute = if self.style.is_saved { "#[save]\n" } else { "" };
        format!(
            "{attribute}{keyword} Random<{agent}> {{\nblackboard {{\npoked: i32;\n{fields}}}\n\n{items}{root}\n}}"
        )
    }

    fn agent(&self) -> &'static str {
        if self.style.owns { "Owner" } else { "Actor" }
    }

    /// Declares fields, one a line, and adds them to the scope.
    fn fields(&mut self, count: usize) -> String {
        let mut text = String::new();
        for _ in 0..count {
            if self.style.learns && self.dice.percent(35) {
                let (name, (ty, start)) = (self.fresh_name("learnt"), self.learner());
                text += &format!("{name}: {}{start};\n", type_name(&ty));
                self.scope.push(Name::field(name, ty));
                continue;
            }
            if self.style.listens && self.dice.percent(20) {
                text += &self.signal_field();
                continue;
            }
            let is_owned = self.style.owns && self.dice.percent(45);
            let ty = if is_owned { owned_option() } else { self.storable_type() };
            let name = self.fresh_name("field");
            if self.style.has_lasting_state && self.dice.percent(10) {
                text += "#[reset_on_abort] ";
            }
            if self.style.has_lasting_state && self.dice.percent(20) {
                text += "private ";
            }
            text += &format!("{name}: {}", type_name(&ty));
            if ty == KEY || (!is_owned && self.dice.percent(50)) {
                text += &format!(" = {}", self.literal(&ty));
            }
            text += ";\n";
            self.scope.push(Name::field(name, ty));
        }
        text
    }

    fn storable_type(&mut self) -> Type {
        use Type::*;
        match self.dice.below(8) {
            _ if self.style.has_data && self.dice.percent(35) => self.data_type(),
            0 => self.option_type(),
            1..4 => self.dice.pick(&[U32, F64, Vec2, Vec3, MOOD, KEY]),
            _ => self.dice.pick(&[Bool, I32, I32, F32, Duration]),
        }
    }

    fn option_type(&mut self) -> Type {
        if self.style.has_data && self.dice.percent(20) {
            return Type::Option(Box::new(named_type("Order")));
        }
        Type::Option(Box::new(self.dice.pick(&[
            Type::I32,
            Type::I32,
            Type::Duration,
            Type::Vec2,
            KEY,
        ])))
    }

    /// One of the agent's members that pass `test` and can be used here, if there is any.
    fn member(&mut self, test: impl Fn(&Member) -> bool) -> Option<&'static Member> {
        let members = ACTOR.members.iter().filter(|member| test(member) && self.can_use(member));
        self.dice.pick_from(members.collect::<Vec<_>>().into_iter())
    }

    /// Now and then, one that Rust or generated code has a use for.
    fn fresh_name(&mut self, stem: &str) -> String {
        let awkward = self.dice.pick_from(AWKWARD_NAMES.split(' ')).expect("there are some");
        if self.dice.percent(15) && self.awkward_names.insert(awkward) {
            return awkward.to_owned();
        }
        format!("{stem}{}", self.fresh_number())
    }

    /// Now and then, a `///` comment for the next node.
    fn label(&mut self) -> &'static str {
        let labels = ["/// Looks round.\n", "/// One \"line\" \\ <é>,\n/// and another.\n"];
        if self.dice.percent(4) { self.dice.pick(&labels) } else { "" }
    }

    fn fresh_number(&mut self) -> u32 {
        self.last_number += 1;
        self.last_number
    }
}

/// An enum, a struct or the owned type of `actor.bt`.
fn named_type(name: &str) -> Type {
    let enums = (0..ACTOR.enums.len()).map(|id| Type::Enum(EnumId(id)));
    let structs = (0..ACTOR.structs.len()).map(|id| Type::Struct(StructId(id)));
    let owned = (0..ACTOR.opaques.len()).map(|id| Type::Owned(OpaqueId(id)));
    enums.chain(structs).chain(owned).find(|ty| type_name(ty) == name).expect("it is declared")
}

fn type_name(ty: &Type) -> String {
    match ty {
        Type::Duration | Type::Vec2 | Type::Vec3 => format!("{ty:?}"),
        Type::Option(inner) => format!("Option<{}>", type_name(inner)),
        Type::Feedback(sample, 20) => format!("Feedback<{}>", type_name(sample)),
        Type::Feedback(sample, capacity) => format!("Feedback<{}, {capacity}>", type_name(sample)),
        Type::Belief(sample) => format!("Belief<{}>", type_name(sample)),
        Type::Signal(None) => "Signal".to_owned(),
        Type::Signal(Some(sent)) => format!("Signal<{}>", type_name(sent)),
        Type::List(item, room) => format!("List<{}, {room}>", type_name(item)),
        Type::Enum(id) => ACTOR[*id].item.name.clone(),
        Type::Struct(id) => ACTOR[*id].item.name.clone(),
        Type::Opaque(id) | Type::Owned(id) => ACTOR[*id].item.name.clone(),
        _ => format!("{ty:?}").to_lowercase(),
    }
}

fn indent(text: &str) -> String {
    let mut depth = 0;
    let indent_line = |line: &str| {
        depth -= usize::from(line.starts_with('}'));
        let margin = if line.is_empty() { 0 } else { depth * 4 };
        depth += usize::from(line.ends_with('{'));
        format!("{:margin$}{line}\n", "")
    };
    text.lines().map(indent_line).collect()
}
