//! Ticks a million foragers on one thread, then on all with rayon, and compares the results.
//!
//! A tree is plain `Send` data with its own random stream, so the threads need no lock, and the
//! result does not depend on how they share the work.

use bt_runtime::{Status, batch};
use rayon::prelude::*;
use std::time::{Duration, Instant};

bt_runtime::behavior_tree! {
    agent Ant {
        query is_tired() -> bool;
        effect unload();
        action walk_to(goal: i32);
        action sleep();
    }

    tree Forager<Ant> {
        selector {
            @when(is_tired(), abort = lower_priority) sleep();

            sequence {
                let food = random(1..12);
                walk_to(food);
                wait(100ms..900ms);
                walk_to(0);
                unload();
            }
        }
    }
}

const FRAME: Duration = Duration::from_millis(100);
const FRAMES: u32 = 100;
/// Large enough to pay for handing it to a thread.
const CHUNK: usize = 4096;

#[derive(Clone, Default, PartialEq)]
struct Body {
    position: i32,
    fatigue: u32,
    crumbs: u32,
}

impl Ant for Body {
    fn is_tired(&self) -> bool {
        self.fatigue > 30
    }

    fn unload(&mut self) {
        self.crumbs += 1;
    }

    fn walk_to(&mut self, goal: i32) -> Status {
        self.position += (goal - self.position).signum();
        self.fatigue += 1;
        if self.position == goal { Status::Success } else { Status::Running }
    }

    fn sleep(&mut self) -> Status {
        self.fatigue = self.fatigue.saturating_sub(3);
        if self.fatigue == 0 { Status::Success } else { Status::Running }
    }
}

#[derive(PartialEq)]
struct Colony {
    trees: Vec<Forager>,
    bodies: Vec<Body>,
}

impl Colony {
    fn tick_on_one_thread(&mut self) {
        batch::tick(&mut self.trees, &mut self.bodies, FRAME);
    }

    fn tick_on_all_threads(&mut self) {
        let chunks = self.trees.par_chunks_mut(CHUNK).zip(self.bodies.par_chunks_mut(CHUNK));
        chunks.for_each(|(trees, bodies)| batch::tick(trees, bodies, FRAME));
    }
}

fn simulate(ants: usize, threads: usize, tick: fn(&mut Colony)) -> Colony {
    let trees = (0..ants as u64).map(Forager::new).collect();
    let mut colony = Colony { trees, bodies: vec![Body::default(); ants] };
    let start = Instant::now();
    (0..FRAMES).for_each(|_| tick(&mut colony));
    let frame_time = start.elapsed() / FRAMES;
    let crumbs: u32 = colony.bodies.iter().map(|body| body.crumbs).sum();
    println!(
        "{ants} ants, {threads} thread(s): {frame_time:.1?} a frame, {crumbs} crumbs gathered"
    );
    assert!(crumbs as usize > ants);
    colony
}

fn compare(ants: usize) {
    let alone = simulate(ants, 1, Colony::tick_on_one_thread);
    let together = simulate(ants, rayon::current_num_threads(), Colony::tick_on_all_threads);
    assert!(alone == together, "the threads changed the result");
    println!("Every tree and every ant ended in the same state.");
}

fn main() {
    compare(1_000_000);
}

#[test]
fn threads_do_not_change_the_result() {
    compare(3 * CHUNK + 1);
}
