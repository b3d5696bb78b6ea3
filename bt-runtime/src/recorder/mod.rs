//! Records what a tree does in a running game, as a trace for `btc view`.
//!
//! Tick the tree through a [`Recorder`]. One made by [`create`](Recorder::create) or
//! [`new`](Recorder::new) writes each tick as it ends, so a crash loses none that was complete. One
//! made by [`keep_last`](Recorder::keep_last) holds the latest ticks in memory until it is asked.
//!
//! ```
//! use bt_runtime::recorder::Recorder;
//! use core::time::Duration;
//!
//! bt_runtime::behavior_tree! {
//!     agent Idler {}
//!     tree Count<Idler> { blackboard { total: i32; } total += 1; }
//! }
//! impl Idler for () {}
//!
//! let mut count = Count::new(0);
//! let mut recorder = Recorder::keep_last(2);
//! for _ in 0..1000 {
//!     recorder.tick(&mut count, &mut (), Duration::from_millis(16));
//! }
//!
//! let mut trace = Vec::new();
//! recorder.write_to(&mut trace)?;
//! let trace = String::from_utf8(trace)?;
//! assert_eq!(trace.lines().count(), 3);
//! assert!(trace.ends_with("\"after\":[[0,\"1000\"]]}\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[doc(hidden)]
pub mod format;
#[doc(hidden)]
pub mod journal;
mod ring;
mod stream;

pub use ring::Ring;
pub use stream::Stream;

use crate::{Abort, Event, FieldVisitor, Node, Status, Tick, Tree};
use core::fmt::{Debug, Display};
use core::marker::PhantomData;
use core::time::Duration;
use format::{Header, SourceNode};
use journal::{Journal, Sink};
use std::string::{String, ToString};
use std::vec::Vec;

/// Ticks one tree of type `T` and records it, into a [`Stream`] or a [`Ring`].
///
/// It may start at any time in the tree's life. Whatever changes between its calls, be it a field
/// that the game writes or the whole tree after a load, is recorded with the next one.
#[derive(Debug)]
pub struct Recorder<T, S> {
    journal: Journal,
    sink: S,
    tree: PhantomData<fn(&T)>,
}

impl<T: Tree, S: Sink> Recorder<T, S> {
    /// Does `tree.tick(agent, dt)`, and records it.
    pub fn tick<A: ?Sized>(&mut self, tree: &mut T, agent: &mut A, dt: Duration) -> Status
    where
        T: Tick<A>,
    {
        self.begin(tree);
        let status = tree.tick_traced(agent, dt, &mut observer(&mut self.journal));
        tree.visit_fields(&mut Fields(&mut self.journal));
        self.sink.push(self.journal.end_tick(crate::support::nanos(dt), status));
        status
    }

    /// Does `tree.abort(agent)`, and records it.
    pub fn abort<A: ?Sized>(&mut self, tree: &mut T, agent: &mut A) -> Abort
    where
        T: Tick<A>,
    {
        self.begin(tree);
        let answer = tree.abort_traced(agent, &mut observer(&mut self.journal));
        tree.visit_fields(&mut Fields(&mut self.journal));
        self.sink.push(self.journal.end_abort(answer));
        answer
    }

    /// Adds a line of text to the next tick: what the agent senses, say, which no blackboard holds.
    pub fn note(&mut self, text: impl Display) {
        self.journal.note(text.to_string());
    }

    fn with_sink(sink: S) -> Self {
        Recorder { journal: Journal::new(T::NODES.len()), sink, tree: PhantomData }
    }

    fn begin(&mut self, tree: &T) {
        tree.visit_fields(&mut Fields(&mut self.journal));
        self.journal.begin();
        self.journal.expect_running(tree.active_path().map(Node::id));
    }
}

fn observer(journal: &mut Journal) -> impl FnMut(Event) {
    |event| journal.event(event.map(Node::id))
}

struct Fields<'j>(&'j mut Journal);

impl FieldVisitor for Fields<'_> {
    fn field(&mut self, _: &'static str, value: &impl Debug) {
        self.0.field(format_args!("{value:?}"));
    }
}

fn header<T: Tree>() -> Header {
    struct Names(Vec<String>);

    impl FieldVisitor for Names {
        fn field(&mut self, name: &'static str, _: &impl Debug) {
            self.0.push(name.into());
        }
    }

    let mut names = Names(Vec::new());
    T::new(0).visit_fields(&mut names);
    let nodes = T::nodes().map(|node| SourceNode {
        text: node.text().into(),
        line: node.line(),
        parent: node.parent().map(Node::id),
        calls: node.calls().map(String::from).collect(),
    });
    Header::new(T::NAME.into(), nodes.collect(), names.0)
}
