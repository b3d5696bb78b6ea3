//! A program that ticks one tree of a given size.

use super::Result;
use bt_runtime::support::Random;
use std::fmt::Write;

const AGENT: &str = "agent Unit {
    query senses(which: u32) -> bool;
    effect signal(which: u32);
    action perform(which: u32);
}
";

/// It ticks the tree, so that all of the tree's code is compiled.
pub const MAIN: &str = r#"
// Some observers have only effects after them. Printing their warnings is not to be timed.
#![allow(deprecated)]
use std::hint::black_box;
bt_runtime::behavior_tree!("large.bt");

struct Npc(u32);
impl Unit for Npc {
    fn senses(&self, which: u32) -> bool { black_box(which) == self.0 }
    fn signal(&mut self, which: u32) { self.0 ^= which }
    fn perform(&mut self, which: u32) -> bt_runtime::Status { black_box((which > self.0).into()) }
    fn abort_perform(&mut self) { self.0 += 1 }
}

fn main() {
    black_box(&mut Large::new(0)).tick(black_box(&mut Npc(0)), black_box(Default::default()));
}
"#;

#[derive(Clone, Copy)]
pub enum Shape {
    Regular,
    Mixed,
}

impl Shape {
    pub const ALL: [Shape; 2] = [Shape::Regular, Shape::Mixed];

    pub fn name(self) -> &'static str {
        match self {
            Shape::Regular => "regular",
            Shape::Mixed => "mixed",
        }
    }

    pub fn program(self, nodes: usize) -> Result<String> {
        let mut text = format!("{AGENT}tree Large<Unit> {{\n");
        match self {
            Shape::Regular => write_node(&mut text, nodes, true, &mut 0)?,
            Shape::Mixed => write_mixed(&mut text, nodes, &mut Random::new(5))?,
        }
        Ok(text + "}\n")
    }
}

/// Writes exactly `nodes` nodes: selectors of observers and sequences in turn, five children to each.
fn write_node(text: &mut String, nodes: usize, selects: bool, serial: &mut usize) -> Result {
    *serial += 1;
    match nodes {
        0 | 1 if serial.is_multiple_of(4) => writeln!(text, "wait({serial}ms);")?,
        0 | 1 if serial.is_multiple_of(5) && selects => writeln!(text, "signal({serial});")?,
        0 | 1 => writeln!(text, "perform({serial});")?,
        _ => {
            let selects = selects && nodes > 2;
            let gate = usize::from(selects);
            let children = ((nodes - 1) / (1 + gate)).min(5);
            writeln!(text, "{} {{", if selects { "selector" } else { "sequence" })?;
            for child in 0..children {
                if selects {
                    // The last child has no later one to take control from.
                    let mode = if child + 1 < children { "both" } else { "self" };
                    write!(text, "@when(senses({serial}), abort = {mode}) ")?;
                }
                write_node(text, (nodes - 1 + child) / children - gate, !selects, serial)?;
            }
            writeln!(text, "}}")?;
        }
    }
    Ok(())
}

/// Writes exactly `nodes` nodes of many kinds. Only small subtrees are parallel or drawn at random.
fn write_mixed(text: &mut String, nodes: usize, random: &mut Random) -> Result {
    let serial = text.len();
    let mut below = |end: usize| random.u64(0, end as u64) as usize;
    if nodes <= 1 {
        let leaf =
            ["perform(#)", "perform(#)", "wait(#ms)", "signal(#)", "check(senses(#))"][below(5)];
        return Ok(writeln!(text, "{};", leaf.replace('#', &serial.to_string()))?);
    }
    if nodes == 2 || below(5) == 0 {
        let decorator =
            ["cooldown(2s)", "invert", "force_success", "time_limit(3s)", "retry(3)"][below(5)];
        write!(text, "@{decorator} ")?;
        return write_mixed(text, nodes - 1, random);
    }
    let kinds = ["sequence", "selector", "sequence", "selector", "random_selector", "parallel"];
    let kind = kinds[below(if nodes < 30 { 6 } else { 2 })];
    let children = (3 + below(4)).min(nodes - 1);
    writeln!(text, "{kind} {{")?;
    for child in 0..children {
        let share = (nodes - 1 + child) / children;
        let is_gated = kind == "selector" && share > 1 && random.u32(0, 5) < 3;
        if is_gated {
            write!(text, "@when(senses({}), abort = both) ", text.len())?;
        }
        write_mixed(text, share - usize::from(is_gated), random)?;
    }
    Ok(writeln!(text, "}}")?)
}

#[test]
fn a_program_has_the_nodes_asked_for() {
    for shape in Shape::ALL {
        for nodes in [1, 2, 3, 4, 500, 20_000] {
            let text = shape.program(nodes).unwrap();
            let tree = text.split_once("Large<Unit> {").unwrap().1;
            assert_eq!(tree.matches([';', '{', '@']).count(), nodes);
        }
    }
}
