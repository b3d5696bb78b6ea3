//! Measures a scenario, and writes its rows of the table in Markdown.

use crate::memory::Footprint;
use crate::scenarios::Scenario;
use crate::timing::{Summary, time_in_turn};
use crate::{Options, instructions};
use std::error::Error;

/// A rival sits out a crowd that would take more memory than this.
const MEMORY_LIMIT: usize = 3 << 30;

pub struct Row {
    pub scenario: &'static str,
    pub rival: &'static str,
    footprint: Footprint,
    instructions: Option<f64>,
    /// One for each size of crowd.
    pub times: Vec<Option<Time>>,
}

#[derive(Clone, Copy)]
pub struct Time {
    nanos: Summary,
    /// The median, over the rounds, of this time divided by the first rival's.
    pub ratio: f64,
}

pub fn measure(scenario: &Scenario, options: &Options) -> Result<Vec<Row>, Box<dyn Error>> {
    let mut rivals = scenario.rivals.to_vec();
    if options.no_libraries {
        rivals.retain(|rival| !crate::libraries::NAMES.contains(&rival.name));
    }
    let mut rows = Vec::new();
    for rival in &rivals {
        let count = options.instructions.then(|| instructions::count(scenario.name, rival));
        rows.push(Row {
            scenario: scenario.name,
            rival: rival.name,
            footprint: Footprint::of(rival),
            instructions: count.transpose()?,
            times: vec![None; options.agents.len()],
        });
    }
    for (column, agents) in options.agents.iter().map(|agents| agents.get()).enumerate() {
        let fits = |row: &Row| row.footprint.bytes_per_agent.saturating_mul(agents) <= MEMORY_LIMIT;
        let (rows, rivals): (Vec<_>, Vec<_>) =
            rows.iter_mut().zip(rivals.iter().copied()).filter(|(row, _)| fits(row)).unzip();
        let samples = time_in_turn(&rivals, agents, options.rounds.get());
        for (row, own) in rows.into_iter().zip(&samples) {
            let ratio = Summary::of(own.iter().zip(&samples[0]).map(|(own, first)| own / first));
            let nanos = Summary::of(own.iter().copied());
            row.times[column] = Some(Time { nanos, ratio: ratio.median });
        }
    }
    Ok(rows)
}

pub fn header(options: &Options) -> String {
    let mut titles = vec!["Scenario".to_owned(), "Rival".to_owned()];
    for agents in &options.agents {
        titles.extend([format!("ns, {agents} agents"), "ratio".to_owned()]);
    }
    titles.extend(["Bytes", "Allocations"].map(String::from));
    titles.extend(options.instructions.then(|| "Instructions".to_owned()));
    format!("| {} |\n|---|---|{}", titles.join(" | "), "--:|".repeat(titles.len() - 2))
}

impl std::fmt::Display for Row {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "| {:8} | {:28} |", self.scenario, self.rival)?;
        for time in &self.times {
            match time {
                Some(Time { nanos, ratio }) => {
                    let percent = nanos.spread * 100.0;
                    write!(out, " {:7.2} ±{percent:2.0}% | {ratio:6.2} |", nanos.median)?;
                }
                None => write!(out, " {:>12} | {:6} |", "too large", "")?,
            }
        }
        let Footprint { bytes_per_agent, allocations_per_spawn } = self.footprint;
        write!(out, " {bytes_per_agent:5} | {allocations_per_spawn:3} |")?;
        self.instructions.map_or(Ok(()), |count| write!(out, " {count:5.0} |"))
    }
}
