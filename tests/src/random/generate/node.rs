//! Nodes and composites.

use bt_dsl::program::Type;

use super::Generator;
use super::context::{Context, Modes, Name};
use super::style::Shape;

impl Generator {
    /// A node with its decorators.
    pub(super) fn node(&mut self, mut context: Context) -> String {
        let outer_names = self.scope.len();
        let is_wide_root = self.style.shape == Shape::Wide && context.depth == 0;
        let mut text = self.decorators(&mut context);
        text += &if is_wide_root {
            self.wide_composite(context)
        } else if context.has_room() && self.dice.percent(7) {
            self.subtree_call(context)
        } else if context.has_room() && (2..5).contains(&context.size) && self.dice.percent(3) {
            self.composite_with_copies(context)
        } else if context.has_room() && (context.size > 1 || self.dice.percent(5)) {
            let kind = self
                .dice
                .weighted(&self.style.composites, |kind| kind != "while" || context.may_run);
            let sizes = self.split(context.size, kind);
            self.composite(kind, context, &sizes)
        } else {
            self.leaf(context)
        };
        self.scope.truncate(outer_names);
        text
    }

    /// A `@resume` round nearly all of the tree, whose pauses last for some ticks.
    pub(super) fn pausing_root(&mut self) -> String {
        let (pauses, size) = (self.chance(0.3), self.style.size);
        let node = self.node(Context { depth: 2, ..Context::root(size) });
        format!("selector {{\n@when({pauses}, abort = both) running;\n@resume\n{node}\n}}")
    }

    /// A selector with an observer on nearly every child but the last.
    pub(super) fn watchful_selector(&mut self, context: Context) -> String {
        let has_only_selectors = self.style.shape == Shape::Vast && context.depth < 2;
        let count = if has_only_selectors { 6 } else { 2 + self.dice.below(3) };
        let mut text = "selector {\n".to_owned();
        for position in 1..=count {
            let (outer_names, place) = (self.scope.len(), context.child(context.size, Modes::All));
            if position < count && self.dice.percent(90) {
                text += &self.observer(count);
            }
            text += &match self.dice.below(10) {
                _ if has_only_selectors => self.watchful_selector(place),
                // One tick function starts and goes on with a last selector, also while it aborts.
                0..4 if position == count && context.depth == 0 => self.watchful_selector(place),
                0 | 1 if position == count && place.may_be_latent => {
                    self.agent_call("latent") + ";"
                }
                0..4 => self.agent_call("action") + ";",
                4..6 if context.depth < 2 => self.watchful_selector(place),
                _ => self.node(place),
            };
            text += "\n";
            self.scope.truncate(outer_names);
        }
        text + "}"
    }

    fn wide_composite(&mut self, context: Context) -> String {
        let kind = match self.dice.percent(40) {
            true => "selector",
            false => self
                .dice
                .weighted(&self.style.composites, |kind| !has_two_parts(kind) && !is_loop(kind)),
        };
        self.composite(kind, context, &vec![1; context.size])
    }

    /// The sizes of a composite's children.
    fn split(&mut self, size: usize, kind: &str) -> Vec<usize> {
        let count = if has_two_parts(kind) { 2 } else { self.dice.pick(&[1, 2, 2, 2, 3, 3, 4, 5]) };
        if kind == "selector" && self.style.is_turbulent && size < 5 {
            // One observer can overtake another only among three children.
            return vec![1; 3];
        }
        let mut sizes = vec![1; if has_two_parts(kind) { count } else { count.min(size) }];
        let spine = if self.dice.percent(98) { 0 } else { self.dice.below(sizes.len()) };
        for _ in sizes.len()..size {
            let is_deep = self.style.shape == Shape::Deep;
            let position = if is_deep { spine } else { self.dice.below(sizes.len()) };
            sizes[position] += 1;
        }
        sizes
    }

    fn composite(&mut self, kind: &str, context: Context, sizes: &[usize]) -> String {
        let head = match kind {
            "if" => return self.if_else(context, sizes),
            "for" => return self.for_loop(context, sizes),
            "for(list)" => return self.list_loop(context, sizes),
            "match" => return self.match_node(context, sizes),
            "while" => return self.while_loop(context, sizes),
            "random_selector" => {
                kind.to_owned() + self.dice.pick(&["", "(bag)", "(fallback)", "(fallback, bag)"])
            }
            "utility_selector" => self.utility_head(),
            "sequence" => return format!("{kind} {}", self.steps(context, sizes)),
            // It could go back to a step that has moved a value.
            "sequence(interruptible)" => {
                return format!("{kind} {}", self.steps_that_move(context, sizes, 0));
            }
            "parallel" if self.dice.percent(50) => {
                format!("parallel({})", 1 + self.dice.below(sizes.len()))
            }
            "simple_parallel" => {
                let finish =
                    ["", "(finish = immediate)", "(finish = delayed)", "(finish = delayed)"];
                format!("{kind}{}", self.dice.pick(&finish))
            }
            _ => kind.to_owned(),
        };
        let is_wrapped = !is_rated(kind) && self.dice.percent(8);
        let context = Context { depth: context.depth + usize::from(is_wrapped), ..context };
        let head = if is_wrapped { self.composite_around(&head, sizes.len()) } else { head };
        let mut text = format!("{head} {{\n");
        for (position, &size) in sizes.iter().enumerate() {
            let mut place = context.child(size, Modes::UpToSelf);
            let outer_names = self.scope.len();
            text += self.label();
            match kind {
                "selector" => {
                    place.modes = Modes::All;
                    let is_watchful = sizes.len() > 20 || self.style.is_turbulent;
                    if position + 1 < sizes.len() && (is_watchful || self.dice.percent(40)) {
                        text += &self.observer(sizes.len());
                        place.depth += 1;
                    }
                }
                "simple_parallel" => place.modes = Modes::OnlyNone,
                "reactive_sequence" | "reactive_selector" => place.may_be_latent &= position == 0,
                "random_selector" if self.dice.percent(60) => text += &self.rating("weight"),
                "utility_selector" => text += &self.rating("score"),
                _ => {}
            }
            if sizes.len() > 20 && kind != "selector" && self.dice.percent(97) {
                // Or else the first few of so many children would decide everything.
                text +=
                    if kind == "reactive_selector" { "@force_failure " } else { "@force_success " };
            }
            text += &(self.node(place) + "\n");
            self.scope.truncate(outer_names);
        }
        text + "}"
    }

    fn utility_head(&mut self) -> String {
        let mut options = Vec::new();
        if self.dice.percent(70) {
            options.push(format!("every = {}", self.duration()));
            if self.dice.percent(50) {
                options.push(format!("margin = {}", self.expression(&Type::F32, 0)));
            }
        }
        options.extend(self.dice.percent(45).then(|| "fallback".to_owned()));
        let options =
            if options.is_empty() { String::new() } else { format!("({})", options.join(", ")) };
        format!("utility_selector{options}")
    }

    fn rating(&mut self, name: &str) -> String {
        if name == "score" && self.dice.percent(50) {
            return format!("@score(luck({}) as f32) ", self.fresh_number());
        }
        format!("@{name}({}) ", self.expression(&Type::F32, 1))
    }

    fn if_else(&mut self, context: Context, sizes: &[usize]) -> String {
        let context = context.child(context.size, Modes::UpToSelf);
        let outer_names = self.scope.len();
        let head = format!("if {} {}", self.condition(), self.branch(context, sizes[0]));
        self.scope.truncate(outer_names);
        match self.dice.below(4) {
            0 if sizes[1] == 1 => head,
            1 if context.has_room() => {
                format!("{head} else {}", self.if_else(context, &[sizes[1], 1]))
            }
            _ => format!("{head} else {}", self.branch(context, sizes[1])),
        }
    }

    pub(super) fn branch(&mut self, context: Context, size: usize) -> String {
        let is_empty = size == 1 && self.dice.percent(5);
        let sizes = if is_empty { Vec::new() } else { self.split(size, "sequence") };
        self.steps(context, &sizes)
    }

    /// A block of nodes, with a `let` before some of them.
    pub(super) fn steps(&mut self, context: Context, sizes: &[usize]) -> String {
        self.steps_that_move(context, sizes, 35)
    }

    /// The same, with this chance in percent that an owned value moves before or after a node.
    fn steps_that_move(&mut self, context: Context, sizes: &[usize], moves: usize) -> String {
        let outer_names = self.scope.len();
        let maybe_move = |this: &mut Self| {
            let does_move = this.style.owns && this.dice.percent(moves);
            does_move.then(|| this.move_to_field(outer_names)).flatten().unwrap_or_default()
        };
        let mut text = "{\n".to_owned();
        for &size in sizes {
            if self.dice.percent(20) {
                let (name, ty) = (self.fresh_name("kept"), self.bindable_type());
                let value = self.draw(&ty).unwrap_or_else(|| self.typed_expression(&ty, 2));
                text += &format!("let {name} = {value};\n");
                self.scope.push(Name::value(name, ty));
            }
            if context.may_run && self.dice.percent(10) {
                text += &self.let_from_signal(context).unwrap_or_default();
            }
            if sizes.len() <= 20 && context.has_room() && self.dice.percent(self.style.results) {
                text += &self.let_from_call(context);
            }
            text += &maybe_move(self);
            text += self.label();
            if sizes.len() > 20 {
                text += "@force_success ";
            }
            text += &(self.node(context.child(size, Modes::UpToSelf)) + "\n");
        }
        text += &maybe_move(self);
        self.scope.truncate(outer_names);
        text + "}"
    }
}

fn is_loop(kind: &str) -> bool {
    matches!(kind, "for" | "for(list)" | "while")
}

fn is_rated(kind: &str) -> bool {
    matches!(kind, "random_selector" | "utility_selector")
}

fn has_two_parts(kind: &str) -> bool {
    matches!(kind, "if" | "simple_parallel")
}
