//! Compiled trees behind one object type, so that little code is compiled once for each.

use std::fmt::Debug;
use std::time::Duration;

use bt_runtime::{Abort, Event, FieldVisitor, Observer, Status, Tick};

use crate::body::Body;
use crate::play::{event_line, path_line};
use crate::world::Log;

/// What the test says about one tree.
pub struct Case<T> {
    pub poked: fn(&mut T) -> &mut i32,
    /// It has a cooldown, a private field or other state that outlasts a run of its root.
    pub has_lasting_state: bool,
}

pub trait Spawn {
    fn spawn(&'static self, seed: u64) -> Box<dyn AnyTree>;
}

pub trait AnyTree {
    fn tick(&mut self, body: &mut Body, dt: Duration, is_traced: bool) -> Status;
    fn abort(&mut self, body: &mut Body, is_traced: bool) -> Abort;
    fn abort_now(&mut self, body: &mut Body);
    fn poke(&mut self, value: i32);
    fn fields(&self) -> Vec<String>;
    fn path(&self) -> String;
    fn idle_for(&self) -> Duration;
    fn skip(&mut self, elapsed: Duration);
    /// Whether it differs from a fresh tree in more than its clock, its blackboard and its lasting
    /// state.
    fn has_leftovers(&self, seed: u64, now: Duration) -> bool;
}

struct Compiled<T: 'static>(T, &'static Case<T>);

impl<T: Tick<Body, Blackboard: Copy>> Spawn for Case<T> {
    fn spawn(&'static self, seed: u64) -> Box<dyn AnyTree> {
        Box::new(Compiled(T::new(seed), self))
    }
}

impl<T: Tick<Body, Blackboard: Copy>> AnyTree for Compiled<T> {
    fn tick(&mut self, body: &mut Body, dt: Duration, is_traced: bool) -> Status {
        let mut tracer = Tracer(body.world.log.clone());
        if is_traced { self.0.tick_traced(body, dt, &mut tracer) } else { self.0.tick(body, dt) }
    }

    fn abort(&mut self, body: &mut Body, is_traced: bool) -> Abort {
        let mut tracer = Tracer(body.world.log.clone());
        if is_traced { self.0.abort_traced(body, &mut tracer) } else { self.0.abort(body) }
    }

    fn abort_now(&mut self, body: &mut Body) {
        self.0.abort_now(body);
    }

    fn poke(&mut self, value: i32) {
        *(self.1.poked)(&mut self.0) = value;
    }

    fn fields(&self) -> Vec<String> {
        let mut lines = FieldLines(Vec::new());
        self.0.visit_fields(&mut lines);
        lines.0
    }

    fn path(&self) -> String {
        let mut nodes = self.0.active_path();
        path_line(&mut || Some(nodes.next()?.id()))
    }

    fn idle_for(&self) -> Duration {
        self.0.idle_for()
    }

    fn skip(&mut self, elapsed: Duration) {
        self.0.skip(elapsed);
    }

    fn has_leftovers(&self, seed: u64, now: Duration) -> bool {
        let (mut used, mut fresh) = (self.0, T::new(seed));
        *used.blackboard_mut() = *fresh.blackboard();
        fresh.skip(now);
        !self.1.has_lasting_state && used != fresh
    }
}

struct Tracer(Log);

impl Observer for Tracer {
    fn observe(&mut self, event: Event) {
        self.0.push(event_line(event.map(|node| node.id())));
    }
}

struct FieldLines(Vec<String>);

impl FieldVisitor for FieldLines {
    fn field(&mut self, name: &'static str, value: &impl Debug) {
        self.0.push(format!("{name} = {value:?}"));
    }
}
