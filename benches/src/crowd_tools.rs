//! Rivals that run a generated tree through the runtime's batches and scheduler.

use crate::crowd::{Brain, Calls, Crowd, InTurn, Rival};
use bt_runtime::{Scheduler, Slot, Tick};
use std::time::Duration;

pub const fn batched<T: Brain + Tick<T::Body>>() -> Rival {
    let spawn = |agents| Box::new(Batched(InTurn::<T>::spawn(agents))) as Box<dyn Crowd>;
    Rival { spawn, ..Rival::of::<T>("generated, batch") }
}

pub const fn scheduled<T: Brain + Tick<T::Body>>() -> Rival {
    let spawn = |agents| Box::new(Scheduled::<T, false>::spawn(agents)) as Box<dyn Crowd>;
    Rival { spawn, ..Rival::of::<T>("generated, scheduler") }
}

pub const fn scheduled_in_batches<T: Brain + Tick<T::Body>>() -> Rival {
    let spawn = |agents| Box::new(Scheduled::<T, true>::spawn(agents)) as Box<dyn Crowd>;
    Rival { spawn, ..Rival::of::<T>("generated, batched scheduler") }
}

struct Batched<T: Brain>(InTurn<T>);

impl<T: Brain + Tick<T::Body>> Crowd for Batched<T> {
    fn sense(&mut self, frame: u32) {
        self.0.sense(frame);
    }

    fn tick(&mut self, dt: Duration) {
        bt_runtime::batch::tick(&mut self.0.brains, &mut self.0.bodies, dt);
    }

    fn calls(&self) -> Vec<Calls> {
        self.0.calls()
    }
}

struct Scheduled<T: Brain, const BATCHED: bool> {
    scheduler: Scheduler<T, Vec<Slot<T>>>,
    /// Its brains have moved to the scheduler.
    rest: InTurn<T>,
}

impl<T: Brain + Tick<T::Body>, const BATCHED: bool> Scheduled<T, BATCHED> {
    fn spawn(agents: usize) -> Self {
        let mut rest = InTurn::<T>::spawn(agents);
        let mut scheduler = Scheduler::new(vec![Slot::VACANT; agents]);
        for (index, tree) in std::mem::take(&mut rest.brains).into_iter().enumerate() {
            scheduler.insert(index, tree);
        }
        Self { scheduler, rest }
    }
}

impl<T: Brain + Tick<T::Body>, const BATCHED: bool> Crowd for Scheduled<T, BATCHED> {
    fn sense(&mut self, frame: u32) {
        self.rest.sense(frame);
    }

    fn tick(&mut self, dt: Duration) {
        let bodies = &mut self.rest.bodies[..];
        let think = |index: usize, tree: &mut T| tree.think(&mut bodies[index], dt);
        if BATCHED {
            self.scheduler.tick_batched(dt, think)
        } else {
            self.scheduler.tick(dt, think)
        }
    }

    fn calls(&self) -> Vec<Calls> {
        self.rest.calls()
    }
}
