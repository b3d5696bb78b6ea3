//! Times rivals in turn, on the same frames, so that a slow moment of the machine hits them all.

use crate::crowd::{Crowd, FRAME, Rival};
use std::hint::black_box;
use std::time::{Duration, Instant};

/// The slowest rivals take minutes for what the others do in a second, so they run fewer frames.
const WARM_UP_LIMIT: Duration = Duration::from_secs(4);
const ROUND_LIMIT: Duration = Duration::from_millis(40);

/// For each rival, the nanoseconds per agent and tick in each round.
pub fn time_in_turn(rivals: &[Rival], agents: usize, rounds: usize) -> Vec<Vec<f64>> {
    let frames_per_round = (320_000 / agents).clamp(1, 1000);
    let mut runs: Vec<_> =
        rivals.iter().map(|it| Run::warmed_up(it, agents, WARM_UP_LIMIT)).collect();
    let mut samples = vec![Vec::new(); rivals.len()];
    let clock_cost = clock_cost();
    for _ in 0..rounds {
        for (run, samples) in runs.iter_mut().zip(&mut samples) {
            // The other rivals have just emptied the caches.
            run.frame();
            let (mut frames, mut total) = (0, Duration::ZERO);
            while frames < frames_per_round && total < ROUND_LIMIT {
                total += run.frame().saturating_sub(clock_cost);
                frames += 1;
            }
            samples.push(total.as_nanos() as f64 / (frames * agents) as f64);
        }
    }
    samples
}

/// A crowd and the frame that it has reached.
pub struct Run {
    pub crowd: Box<dyn Crowd>,
    next_frame: u32,
}

impl Run {
    /// Spawns a crowd and runs it until its agents have drifted apart.
    pub fn warmed_up(rival: &Rival, agents: usize, limit: Duration) -> Self {
        let mut run = Self { crowd: (rival.spawn)(agents), next_frame: 0 };
        let start = Instant::now();
        while run.next_frame < 64 || (run.next_frame < 512 && start.elapsed() < limit) {
            run.frame();
        }
        run
    }

    pub fn sense(&mut self) {
        self.crowd.sense(self.next_frame);
        self.next_frame += 1;
    }

    pub fn frame(&mut self) -> Duration {
        self.sense();
        let start = Instant::now();
        self.crowd.tick(black_box(FRAME));
        start.elapsed()
    }
}

/// What timing nothing measures. It matters for a frame of 100 agents.
fn clock_cost() -> Duration {
    let samples = (0..1001).map(|_| Instant::now().elapsed().as_secs_f64());
    Duration::from_secs_f64(Summary::of(samples).median)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub median: f64,
    /// Half the distance between the quartiles, as a part of the median.
    pub spread: f64,
}

impl Summary {
    pub fn of(samples: impl IntoIterator<Item = f64>) -> Self {
        let mut sorted: Vec<f64> = samples.into_iter().collect();
        sorted.sort_by(f64::total_cmp);
        let quartile = |which: usize| sorted[(sorted.len() - 1) * which / 4];
        Self { median: quartile(2), spread: (quartile(3) - quartile(1)) / 2.0 / quartile(2) }
    }
}

#[test]
fn an_outlier_moves_neither_the_median_nor_the_spread() {
    let summary = Summary::of([11.0, 900.0, 10.0, 8.0, 9.0]);
    assert_eq!(summary, Summary { median: 10.0, spread: 0.1 });
}
