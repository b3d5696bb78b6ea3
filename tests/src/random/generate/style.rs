//! What one program is mostly made of.
//!
//! Each program favours a few kinds of node and nearly drops others. That reaches combinations,
//! such as three nested latent aborts, which an even mix would almost never give.

use super::dice::Dice;
use super::menu::{self, Menu};

const LASTING: &str =
    "sequence(resume) random_selector round_robin cooldown service throttle resume chance";
const SLEEPLESS: &str = "action latent wait_ticks wait_until";
const SIGNALS: &str = "on wait_for send";
const DATA: &str = "edit match for(list)";
const TURBULENT: &str = "latent selector when on restart_when on_exit";
/// What holds an abort off or outlasts one, and what that is hardest to combine with.
const COMMITTED: &str = "uninterruptible resume sequence(resume) parallel race time_limit throttle";
/// What seldom lets a tick reach the bottom of a deep tree, or multiplies its work.
const SHALLOW: &str = "random_selector utility_selector round_robin chance on for for(list) match";

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Shape {
    #[default]
    Bushy,
    /// The root has dozens of children, or more than a byte can count.
    Wide,
    /// One child of each composite takes nearly all of its size.
    Deep,
    /// Selectors of observers, many of them straight over an action, as most enemies are.
    Watchful,
    /// The same three deep, with so many nodes that the tree is compiled as a large one.
    Vast,
    /// The standard brain, around a random attack.
    Monster,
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
    /// Nearly all of it is under a `@resume`.
    pub is_often_paused: bool,
    /// It has feedback records and beliefs.
    pub learns: bool,
    /// It has structs, lists and patterns.
    pub has_data: bool,
    /// It has owned values.
    pub owns: bool,
    /// The chance, in percent, that a step follows a `let` with the result of a call.
    pub results: usize,
    /// It may have a `sequence(resume)`.
    pub keeps_places: bool,
    /// It has signals.
    pub listens: bool,
    /// It has `#[save]`, which changes its layout.
    pub is_saved: bool,
    pub leaves: Menu,
    pub composites: Menu,
    pub decorators: Menu,
}

impl Style {
    pub fn new(seed: u64, dice: &mut Dice) -> Self {
        let (shape, size) = match seed % 100 {
            17 => (Shape::Wide, dice.pick(&[40, 70, 140, 300])),
            33 => (Shape::Deep, 80 + dice.below(60)),
            8 | 58 => (Shape::Monster, dice.pick(&[1, 3, 6])),
            67 => (Shape::Vast, 1),
            49 => (Shape::Bushy, 100 + dice.below(100)),
            rest if rest % 10 == 2 => (Shape::Watchful, dice.pick(&[1, 2, 3])),
            _ => (Shape::Bushy, dice.pick(&[1, 2, 3, 4, 6, 8, 10, 14])),
        };
        let [has_lasting_state, learns, listens, is_saved] =
            [85, 15, 45, 60].map(|chance| dice.percent(chance));
        let [has_data, owns, keeps_places] = [50, 25, 65].map(|chance| dice.percent(chance));
        let owns = owns && shape != Shape::Deep;
        let results = match shape {
            Shape::Deep => 0,
            _ if owns => 45,
            _ => dice.pick(&[0, 5, 20]),
        };
        let temper = dice.below(20);
        let (is_sleepy, is_turbulent) = (temper < 4, temper >= 11 && shape == Shape::Bushy);
        let is_committed = dice.percent(if is_turbulent { 65 } else { 25 });
        let is_often_paused =
            has_lasting_state && shape == Shape::Bushy && dice.percent(if owns { 45 } else { 20 });
        let decoration = if size > 20 { 25 } else { dice.pick(&[30, 45, 60]) };
        let [leaves, composites, decorators] = menu::menus().map(|menu| {
            let reweigh = |(kind, weight): (&'static str, f32)| {
                let is_in = |kinds: &str| kinds.split(' ').any(|other| other == kind);
                match kind {
                    _ if !has_lasting_state && is_in(LASTING) => (kind, 0.0),
                    "sequence(resume)" if !keeps_places => (kind, 0.0),
                    "sequence" if owns => (kind, 20.0),
                    _ if !has_data && is_in(DATA) => (kind, 0.0),
                    _ if !listens && is_in(SIGNALS) => (kind, 0.0),
                    _ if is_sleepy && is_in(SLEEPLESS) => (kind, weight / 10.0),
                    _ if shape == Shape::Deep && is_in(SHALLOW) => (kind, 0.05),
                    "wait" | "passive" if is_sleepy => (kind, 8.0),
                    "assignment" if learns => (kind, 15.0),
                    _ if is_committed && is_in(COMMITTED) => {
                        (kind, weight * dice.pick(&[1.0, 5.0, 10.0]))
                    }
                    _ if is_turbulent && is_in(TURBULENT) => (kind, weight * 5.0),
                    _ => (kind, weight * dice.pick(&[0.05, 1.0, 1.0, 4.0])),
                }
            };
            menu.into_iter().map(reweigh).collect()
        });
        Style {
            shape,
            size,
            decoration,
            has_lasting_state,
            is_sleepy,
            is_turbulent,
            is_often_paused,
            learns,
            has_data,
            owns,
            results,
            keeps_places,
            listens,
            is_saved,
            leaves,
            composites,
            decorators,
        }
    }
}
