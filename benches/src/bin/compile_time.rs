//! Times `btc check` and rustc on one tree of a given size. See docs/benchmarks.md.

use clap::Parser;
use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// Prints the seconds that a tree takes to check, and to build with its dependencies built.
#[derive(Parser)]
struct Options {
    /// The nodes in each tree, counting decorators
    #[arg(default_values_t = [500, 5000, 20000])]
    nodes: Vec<usize>,
}

const AGENT: &str = "agent Unit {
    query senses(which: u32) -> bool;
    effect signal(which: u32);
    action perform(which: u32);
}
";

/// It ticks the tree, so that all of the tree's code is compiled.
const MAIN: &str = r#"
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

fn main() -> Result {
    let options = Options::parse();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").canonicalize()?;
    let game = root.join("target/compile-time");
    fs::create_dir_all(game.join("src"))?;
    let runtime = format!("bt-runtime = {{ path = {:?} }}", root.join("bt-runtime"));
    let package = "[package]\nname = \"game\"\nedition = \"2024\"\n[workspace]";
    fs::write(game.join("Cargo.toml"), format!("{package}\n[dependencies]\n{runtime}\n"))?;
    fs::write(game.join("src/main.rs"), MAIN)?;

    let source = game.join("src/large.bt");
    let build = |profile| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--quiet", "--profile", profile]).env("CARGO_INCREMENTAL", "0");
        seconds(cargo.current_dir(&game))
    };
    fs::write(&source, program(1)?)?;
    build("dev")?;
    build("release")?;
    let build_btc = ["build", "--quiet", "--release", "-p", "bt-cli", "--target-dir", "target"];
    seconds(Command::new(env!("CARGO")).args(build_btc).current_dir(&root))?;

    println!("| Nodes | `btc check` | Debug build | Release build |\n|--:|--:|--:|--:|");
    for nodes in options.nodes {
        fs::write(&source, program(nodes)?)?;
        let check =
            seconds(Command::new(root.join("target/release/btc")).arg("check").arg(&source))?;
        println!(
            "| {nodes} | {check:.3} s | {:.1} s | {:.1} s |",
            build("dev")?,
            build("release")?
        );
    }
    Ok(())
}

fn seconds(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    if !command.status()?.success() {
        return Err(format!("{command:?} failed").into());
    }
    Ok(start.elapsed().as_secs_f64())
}

fn program(nodes: usize) -> Result<String> {
    let mut text = format!("{AGENT}tree Large<Unit> {{\n");
    write_node(&mut text, nodes, true, &mut 0)?;
    Ok(text + "}\n")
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
                    write!(text, "@when(senses({serial}), abort = both) ")?;
                }
                write_node(text, (nodes - 1 + child) / children - gate, !selects, serial)?;
            }
            writeln!(text, "}}")?;
        }
    }
    Ok(())
}

#[test]
fn a_program_has_the_nodes_asked_for() {
    for nodes in [1, 2, 3, 4, 500, 20_000] {
        let text = program(nodes).unwrap();
        let tree = text.split_once("Large<Unit> {").unwrap().1;
        assert_eq!(tree.matches([';', '{', '@']).count(), nodes);
    }
}
