//! Generated trees against hand-written code and other libraries. See docs/benchmarks.md.

mod actor;
mod chart;
mod crowd;
mod crowd_tools;
#[cfg(test)]
mod dependencies;
mod instructions;
mod libraries;
mod memory;
mod proof;
mod scenarios;
mod table;
mod timing;

use clap::Parser;
use clap::builder::PossibleValuesParser;
use scenarios::SCENARIOS;
use std::error::Error;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

/// Prints the time per agent and tick, and its ratio to that of hand-written code.
#[derive(Parser)]
struct Options {
    /// The scenarios to run [default: all]
    #[arg(value_parser = PossibleValuesParser::new(SCENARIOS.iter().map(|it| it.name)))]
    scenarios: Vec<String>,
    /// The sizes of crowd
    #[arg(long, value_delimiter = ',', default_value = "10000")]
    agents: Vec<NonZeroUsize>,
    /// How many times each rival is timed
    #[arg(long, default_value = "21")]
    rounds: NonZeroUsize,
    /// Time only generated and hand-written code
    #[arg(long)]
    no_libraries: bool,
    /// Also count instructions, which needs valgrind
    #[arg(long)]
    instructions: bool,
    /// Draw the ratios at the middle size of crowd in this SVG file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    #[arg(long, hide = true, value_name = "RIVAL")]
    under_valgrind: Option<String>,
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

fn run(options: &Options) -> Result<(), Box<dyn Error>> {
    let chosen = SCENARIOS.iter().filter(|scenario| {
        options.scenarios.is_empty() || options.scenarios.iter().any(|name| name == scenario.name)
    });
    if let Some(name) = &options.under_valgrind {
        let rivals = chosen.flat_map(|scenario| scenario.rivals);
        rivals.filter(|rival| rival.name == name).for_each(instructions::run_counted);
        return Ok(());
    }
    if cfg!(debug_assertions) {
        return Err("a debug build's times mean nothing: add --release".into());
    }
    println!("{}", table::header(options));
    let mut all_rows = Vec::new();
    for scenario in chosen {
        proof::prove_same_calls(scenario)?;
        let rows = table::measure(scenario, options)?;
        rows.iter().for_each(|row| println!("{row}"));
        all_rows.extend(rows);
    }
    if let Some(file) = &options.chart {
        let column = options.agents.len() / 2;
        chart::draw(&all_rows, column, options.agents[column].get(), file)?;
    }
    Ok(())
}
