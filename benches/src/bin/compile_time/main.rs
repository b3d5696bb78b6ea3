//! Times `btc check` and rustc on trees of a given size. See docs/benchmarks.md.

#[path = "../../report/document.rs"]
mod document;
mod game;
mod program;

use clap::Parser;
use game::Game;
use program::Shape;
use std::error::Error;
use std::num::NonZeroUsize;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const PROFILES: [&str; 2] = ["dev", "release"];

/// Prints the seconds that a tree takes to check, and to build with its dependencies built.
#[derive(Parser)]
struct Options {
    /// The nodes in each tree, counting decorators
    #[arg(default_values_t = [500, 5000, 20000])]
    nodes: Vec<usize>,
    /// Also build each tree with the compiler of this commit, in turn with this one
    #[arg(long, value_name = "COMMIT")]
    against: Option<String>,
    /// How many times each build is timed. The fastest counts
    #[arg(long, default_value = "1")]
    rounds: NonZeroUsize,
    /// Leave out `btc check`, and so the release build of btc
    #[arg(long)]
    no_check: bool,
    /// Rewrite the table in docs/benchmarks.md
    #[arg(long)]
    write_docs: bool,
    /// What the docs call the processor [default: from /proc/cpuinfo]
    #[arg(long, requires = "write_docs", value_name = "NAME")]
    processor: Option<String>,
}

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options) -> Result {
    let processor = options.processor.as_deref();
    let setting = options.write_docs.then(|| document::setting(processor)).transpose()?;
    let mut games = vec![Game::on_working_tree()?];
    games.extend(options.against.as_deref().map(Game::on_commit).transpose()?);
    // This builds the dependencies.
    fastest_builds(&games, &Shape::Regular.program(1)?, 1)?;
    if !options.no_check {
        let build_btc = ["build", "--quiet", "--release", "-p", "bt-cli", "--target-dir", "target"];
        seconds(Command::new(env!("CARGO")).args(build_btc).current_dir(document::root()))?;
    }

    let titles = "| Nodes | Tree | Compiler | `btc check` | Debug build | Release build |";
    let mut table = format!("{titles}\n|--:|---|---|--:|--:|--:|\n");
    print!("{table}");
    for &nodes in &options.nodes {
        for shape in Shape::ALL {
            let rows = rows(&games, nodes, shape, options)?;
            print!("{rows}");
            table += &rows;
        }
    }
    setting.map_or(Ok(()), |setting| {
        let text = format!("{table}\nBest of {}, {setting}\n", options.rounds);
        document::replace(document::PAGE, "builds", &text)
    })
}

/// The working tree's row, and after it the other commit's, to which the first has a ratio.
fn rows(games: &[Game], nodes: usize, shape: Shape, options: &Options) -> Result<String> {
    let times = fastest_builds(games, &shape.program(nodes)?, options.rounds.get())?;
    let mut check = String::new();
    if !options.no_check {
        let mut btc = Command::new(document::root().join("target/release/btc"));
        check = format!(
            "{:.3} s",
            seconds(btc.arg("check").arg(games[0].source()).stderr(Stdio::null()))?
        );
    }
    let [debug, release] = [0, 1].map(|profile| {
        let own = times[0][profile];
        let ratio = times.get(1).map(|other| format!(" ({:.2}×)", own / other[profile]));
        format!("{own:.1} s{}", ratio.unwrap_or_default())
    });
    let (shape, compiler) = (shape.name(), &games[0].name);
    let mut rows = format!("| {nodes} | {shape} | {compiler} | {check} | {debug} | {release} |\n");
    for (game, [debug, release]) in games.iter().zip(times).skip(1) {
        rows += &format!("| | | {} | | {debug:.1} s | {release:.1} s |\n", game.name);
    }
    Ok(rows)
}

/// For each game, the seconds in each profile. The games take turns, there and back.
fn fastest_builds(games: &[Game], program: &str, rounds: usize) -> Result<Vec<[f64; 2]>> {
    let mut times = vec![[f64::INFINITY; 2]; games.len()];
    let mut turns: Vec<_> = games.iter().zip(&mut times).collect();
    for (index, profile) in PROFILES.into_iter().enumerate() {
        for _ in 0..rounds {
            for (game, fastest) in &mut turns {
                fastest[index] = fastest[index].min(game.build(program, profile)?);
            }
            turns.reverse();
        }
    }
    Ok(times)
}

fn seconds(command: &mut Command) -> Result<f64> {
    let start = Instant::now();
    if !command.status()?.success() {
        return Err(format!("{command:?} failed").into());
    }
    Ok(start.elapsed().as_secs_f64())
}
