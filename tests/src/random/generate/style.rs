//! What one program is mostly made of.
//!
//! Each program favours a few kinds of node and nearly drops others. That reaches combinations,
//! such as three nested latent aborts, which an even mix would almost never give.

use super::dice::Dice;

/// Kinds of node with their weights.
pub(super) type Menu = Vec<(&'static str, f32)>;

const LEAVES: &[(&str, f32)] = &[
    ("action", 6.0),
    ("latent", 4.0),
    ("passive", 1.0),
    ("effect", 5.0),
    ("assignment", 3.0),
    ("check", 1.5),
    ("success", 0.3),
    ("failure", 0.5),
    ("running", 0.2),
    ("wait", 3.0),
    ("wait_ticks", 1.0),
    ("wait_until", 0.7),
];

const COMPOSITES: &[(&str, f32)] = &[
    ("sequence", 4.0),
    ("sequence(resume)", 1.0),
    ("sequence(interruptible)", 1.0),
    ("selector", 5.0),
    ("reactive_sequence", 0.8),
    ("reactive_selector", 0.8),
    ("random_selector", 0.8),
    ("utility_selector", 0.8),
    ("parallel", 2.0),
    ("race", 1.0),
    ("simple_parallel", 1.5),
    ("if", 1.5),
];

const DECORATORS: &[(&str, f32)] = &[
    ("when", 5.0),
    ("cooldown", 2.0),
    ("time_limit", 1.5),
    ("restart_when", 1.0),
    ("repeat", 1.5),
    ("retry", 1.0),
    ("invert", 0.7),
    ("force_success", 1.0),
    ("force_failure", 0.6),
    ("service", 1.5),
    ("throttle", 1.2),
    ("on_enter", 1.0),
    ("on_exit", 2.0),
];

const LASTING: [&str; 5] =
    ["sequence(resume)", "random_selector", "cooldown", "service", "throttle"];
const SLEEPLESS: [&str; 4] = ["action", "latent", "wait_ticks", "wait_until"];

const TURBULENT: [&str; 5] = ["latent", "selector", "when", "restart_when", "on_exit"];

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Shape {
    #[default]
    Bushy,
    /// The root has dozens of children, or more than a byte can count.
    Wide,
    /// One child of each composite takes nearly all of its size.
    Deep,
}

#[derive(Default)]
pub(super) struct Style {
    pub shape: Shape,
    /// About how many leaves the tree has.
    pub size: usize,
    /// The chance, in percent, that a node has one more decorator.
    pub decoration: usize,
    /// Without it, a tree at rest must equal a fresh one but for its clock and public fields.
    pub has_lasting_state: bool,
    /// The tree mostly waits and seldom reads its agent, so that it can sleep.
    pub is_sleepy: bool,
    /// Latent actions under conditions that keep changing, so that aborts overtake one another.
    pub is_turbulent: bool,
    /// It has feedback records and beliefs.
    pub learns: bool,
    /// It has `#[save]`, which changes its layout.
    pub is_saved: bool,
    pub leaves: Menu,
    pub composites: Menu,
    pub decorators: Menu,
}

impl Style {
    pub fn new(seed: u64, dice: &mut Dice) -> Self {
        let (shape, size) = match seed % 50 {
            17 => (Shape::Wide, dice.pick(&[40, 70, 140, 300])),
            33 => (Shape::Deep, 80 + dice.below(60)),
            49 => (Shape::Bushy, 100 + dice.below(100)),
            _ => (Shape::Bushy, dice.pick(&[1, 2, 3, 4, 6, 8, 10, 14])),
        };
        let (has_lasting_state, learns, is_saved) =
            (dice.percent(75), dice.percent(20), dice.percent(50));
        let temper = dice.below(20);
        let (is_sleepy, is_turbulent) = (temper < 4, temper >= 14 && shape == Shape::Bushy);
        let decoration = if size > 20 { 25 } else { dice.pick(&[25, 40, 55]) };
        let [leaves, composites, decorators] = [LEAVES, COMPOSITES, DECORATORS].map(|menu| {
            let reweigh = |&(kind, weight): &(&'static str, f32)| match kind {
                _ if !has_lasting_state && LASTING.contains(&kind) => (kind, 0.0),
                _ if is_sleepy && SLEEPLESS.contains(&kind) => (kind, weight / 10.0),
                "random_selector" | "utility_selector" if shape == Shape::Deep => (kind, 0.1),
                "wait" | "passive" if is_sleepy => (kind, 8.0),
                "assignment" if learns => (kind, 15.0),
                _ if is_turbulent && TURBULENT.contains(&kind) => (kind, weight * 6.0),
                _ => (kind, weight * dice.pick(&[0.05, 1.0, 1.0, 4.0])),
            };
            menu.iter().map(reweigh).collect()
        });
        Style {
            shape,
            size,
            decoration,
            has_lasting_state,
            is_sleepy,
            is_turbulent,
            learns,
            is_saved,
            leaves,
            composites,
            decorators,
        }
    }
}
