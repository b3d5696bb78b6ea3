//! Compiled trees behind one object type, so that little code is compiled once for each.

use std::fmt::Debug;
use std::time::Duration;

use bt_runtime::{Abort, Event, FieldVisitor, Observer, Status, Tick, Tree};

use crate::body::Body;
use crate::play::{event_line, path_line};
use crate::saves::Format;
use crate::world::Log;

/// What the test says about a tree.
pub trait Described: Tick<Body, Blackboard: Copy> + 'static {
    /// It has a cooldown, a private field or other state that outlasts a run of its root.
    const HAS_LASTING_STATE: bool;

    fn poked(&mut self) -> &mut i32;

    /// The tree after saving and loading it. Only a tree with `#[save]` has this.
    fn reloaded(&self, _: Format) -> Result<Self, String> {
        unreachable!()
    }
}

macro_rules! case {
    ($tree:ty, $has_lasting_state:literal $(, $reload:path)?) => {
        impl compiled::Described for $tree {
            const HAS_LASTING_STATE: bool = $has_lasting_state;

            fn poked(&mut self) -> &mut i32 {
                &mut self.blackboard.poked
            }

            $(fn reloaded(&self, format: saves::Format) -> Result<Self, String> {
                $reload(self, format)
            })?
        }
    };
}

pub fn spawn<T: Described>(seed: u64) -> Box<dyn AnyTree> {
    Box::new(T::new(seed))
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
    /// Saves the tree and replaces it with what is loaded.
    fn reload(&mut self, format: Format) -> Result<(), String>;
    /// Whether it differs from a fresh tree in more than its clock, its blackboard and its lasting
    /// state.
    fn has_leftovers(&self, seed: u64, now: Duration) -> bool;
}

impl<T: Described> AnyTree for T {
    fn tick(&mut self, body: &mut Body, dt: Duration, is_traced: bool) -> Status {
        let mut tracer = Tracer(body.world.log.clone());
        if is_traced { self.tick_traced(body, dt, &mut tracer) } else { Tick::tick(self, body, dt) }
    }

    fn abort(&mut self, body: &mut Body, is_traced: bool) -> Abort {
        let mut tracer = Tracer(body.world.log.clone());
        if is_traced { self.abort_traced(body, &mut tracer) } else { Tick::abort(self, body) }
    }

    fn abort_now(&mut self, body: &mut Body) {
        Tick::abort_now(self, body);
    }

    fn poke(&mut self, value: i32) {
        *self.poked() = value;
    }

    fn fields(&self) -> Vec<String> {
        let mut lines = FieldLines(Vec::new());
        self.visit_fields(&mut lines);
        lines.0
    }

    fn path(&self) -> String {
        let mut nodes = self.active_path();
        path_line(&mut || Some(nodes.next()?.id()))
    }

    fn idle_for(&self) -> Duration {
        Tree::idle_for(self)
    }

    fn skip(&mut self, elapsed: Duration) {
        Tree::skip(self, elapsed);
    }

    fn reload(&mut self, format: Format) -> Result<(), String> {
        let loaded = self.reloaded(format)?;
        let holds_nan = !(*self).eq(self);
        let is_equal = std::mem::replace(self, loaded) == loaded;
        if is_equal || holds_nan { Ok(()) } else { Err("the loaded tree is not equal".to_owned()) }
    }

    fn has_leftovers(&self, seed: u64, now: Duration) -> bool {
        let (mut used, mut fresh) = (*self, T::new(seed));
        *used.blackboard_mut() = *fresh.blackboard();
        Tree::skip(&mut fresh, now);
        !T::HAS_LASTING_STATE && used != fresh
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
