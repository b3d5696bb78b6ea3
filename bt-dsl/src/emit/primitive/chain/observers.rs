//! The steady tick of a chain that polls: conditions first, as a person would write it.
//!
//! It goes through the children in order, and ticks the running one when it gets there. If an
//! observer is open before that, or the running child's own gate is closed, it leaves for `switch`
//! with the id of that observer, or `NOBODY`. Ids are depth first, so one also names a child.

use super::fresh::{self, Start};
use crate::emit::code::{Arm, Flow, Test, Time, label, select};
use crate::emit::function::{Access, Function, Pace};
use crate::emit::layout::Purpose;
use crate::emit::machine::Machine;
use crate::emit::types::number;
use crate::lower::Plan;
use crate::lower::primitive::{Chain, Gate, Lock, Primitive};
use crate::program::{Condition, NodeId, Tree};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

/// One function polls at most so many children.
const PART: usize = 96;
/// With more children, a function that does all would be long.
const FEW: usize = 6;

impl<'m> Machine<'m> {
    /// Whether this is a `both` gate whose test as an observer also serves as its test of itself.
    pub fn is_tested_by_its_chain(&self, id: NodeId) -> bool {
        self.shared_test(id).is_some()
    }

    fn shared_test(&self, id: NodeId) -> Option<&'m Condition> {
        let plan = self.plan;
        let Gate { lock: Lock::Condition(condition), watches: true, observes: true } =
            plan[id].primitive.gate()?
        else {
            return None;
        };
        let chain = plan[id].parent?;
        let is_shared = plan[chain].polled.binary_search(&id).is_ok()
            && matches!(&plan[chain].primitive, Primitive::Chain(chain) if !chain.goes_on_after)
            && plan[id].can_run
            && !plan.can_delay_abort(id)
            && plan.tree.leading_gates(id).0.len() == 1;
        is_shared.then_some(condition)
    }
}

pub(super) fn tick(chain: &Chain, m: &mut Machine, id: NodeId) -> Flow {
    let children = m.plan.children(id);
    let flow = if is_one_function(m, id) {
        m.going_on_in_place(id, |m| tick_from(chain, m, id, children, 1))
    } else {
        tick_from(chain, m, id, children, 1)
    };
    flow.after(m.read_point(id)).after(m.reset(id, Purpose::Deferred))
}

/// Whether what follows a change stays in the steady tick's function. A large tree gains little
/// from keeping it out of the way, and each function lengthens its build.
fn is_one_function(m: &Machine, id: NodeId) -> bool {
    m.plan.is_large(Tree::ROOT)
        && m.plan.children(id).len() <= FEW
        && !m.starts_steadily(id)
        && m.hears_first_of_each_end(id)
}

fn tick_from(chain: &Chain, m: &mut Machine, id: NodeId, children: &[NodeId], part: usize) -> Flow {
    let (plan, steady) = (m.plan, label("steady"));
    let polled = &plan[id].polled;
    let polled = &polled[polled.partition_point(|&child| child < children[0])..];
    let (mut steps, mut rest) = (TokenStream::new(), children);
    // The first child at which a selector that is starting has to leave.
    let mut stop = (m.starts_steadily(id))
        .then(|| children.iter().copied().find(|&child| m.start_of(id, child).is_none()))
        .flatten();
    for &child in polled.iter().take(PART) {
        let at = rest.partition_point(|&earlier| earlier < child);
        let shared_test = m.shared_test(child);
        steps.extend([tick_if_running(m, id, &rest[..at + usize::from(shared_test.is_none())])]);
        steps.extend(stop.take_if(|stop| *stop <= child).map(|stop| fresh::leave_at(m, id, stop)));
        steps.extend([match shared_test {
            Some(condition) => tick_or_observe(m, id, child, condition),
            None => if_wants_control(m, child, &|m, open| {
                let start = fresh::if_open(m, id, child);
                quote!(#start break #steady #open;)
            }),
        }]);
        rest = &rest[at + 1..];
    }
    let last = if polled.len() > PART {
        let function = Function::new("tick", id, Access::Ticks).part(part + 1).pace(Pace::Bulky);
        let rest =
            |m: &mut Machine| tick_from(chain, m, id, rest, part + 1).after(m.read_point(id));
        m.call_flow(function, rest).returned()
    } else {
        let last = match m.start_of(id, rest[0]) {
            Some(Start::Joins(node)) => fresh::join(m, id, node, TokenStream::new()),
            _ => tick_if_running(m, id, rest),
        };
        let start = stop.map(|stop| fresh::leave_at(m, id, stop));
        quote!(#last #start rt::NOBODY)
    };
    let switch = if is_one_function(m, id) {
        switch(chain, m, id)
    } else {
        let function = Function::rare("switch", id).with("open", quote!(u16), quote!(open));
        m.call_flow(function, |m| switch(chain, m, id))
    };
    switch.after(quote!(let open: u16 = #steady: { #steps #last };))
}

/// Returns the chain's status if one of these neighbours is running, and no abort of it is pending.
fn tick_if_running(m: &mut Machine, id: NodeId, children: &[NodeId]) -> TokenStream {
    let is_running = m.is_point_in(children);
    if let Test::Known(false) = is_running {
        return TokenStream::new();
    }
    let wait = leave_if_aborting(m, id, children);
    is_running.then(m.jump(children).after(wait).returned())
}

/// Leaves for `switch` if the chain waits for the abort of the one of `nodes` that is running.
pub(super) fn leave_if_aborting(m: &Machine, id: NodeId, nodes: &[NodeId]) -> TokenStream {
    let is_latent = Test::Known(nodes.iter().any(|&node| m.plan[node].latent));
    let steady = label("steady");
    is_latent.and(m.is_set(id, Purpose::Chosen)).then(quote!(break #steady rt::NOBODY;))
}

fn tick_or_observe(
    m: &mut Machine,
    id: NodeId,
    gate: NodeId,
    condition: &Condition,
) -> TokenStream {
    let if_open = |m: &mut Machine, store: TokenStream| {
        let tick = match m.start_of(id, gate) {
            Some(Start::Joins(node)) => fresh::join(m, id, node, store),
            _ => m.is_point_in(&[gate]).then(m.jump(&[m.plan.child(gate)]).after(store).returned()),
        };
        let (start, steady, open) = (fresh::if_open(m, id, gate), label("steady"), number(gate.0));
        Flow::known(true).after(quote!(#tick #start break #steady #open;))
    };
    m.if_bindable(m.binder(condition), if_open, |_| Flow::known(true)).statements()
}

/// Runs `then` with an observer's id if this child wants control.
fn if_wants_control(
    m: &mut Machine,
    child: NodeId,
    then: &dyn Fn(&mut Machine, TokenStream) -> TokenStream,
) -> TokenStream {
    let plan = m.plan;
    let (gates, below) = plan.tree.leading_gates(child);
    let observer = gates.iter().find(|&&gate| plan.observes(gate)).map(|gate| number(gate.0));
    m.if_polled_open(&gates, &mut |m| match &observer {
        Some(observer) => then(m, quote!(#observer)),
        None => {
            let (inner, then) = (first_to_want_control(m, below), then(m, quote!(open)));
            quote!(let open = #inner; if open != rt::NOBODY { #then })
        }
    })
}

/// A poll of all children of a nested selector. Every selector above may call it.
fn first_to_want_control(m: &mut Machine, selector: NodeId) -> TokenStream {
    let plan = m.plan;
    m.call(Function::new("poll", selector, Access::Asks), Some(quote!(u16)), |m| {
        let children =
            plan.children(selector).iter().filter(|&&child| plan[child].can_want_control);
        let tests =
            children.map(|&child| if_wants_control(m, child, &|_, open| quote!(return #open;)));
        quote!(#(#tests)* rt::NOBODY)
    })
}

/// Aborts the running child, and goes on with the one that has control.
fn switch(chain: &Chain, m: &mut Machine, id: NodeId) -> Flow {
    let deferred = m.is_shielded(id).then(m.set(id, Purpose::Deferred, quote!(open)));
    let (hold, granted) =
        (m.hold_off(id, &quote!(Cause::Observer(open))), m.reset(id, Purpose::Deferred));
    let (decide, abort) = (decide(m, id), m.abort_for_known_cause(id));
    let (done, forget) = (m.reset(id, Purpose::Chosen), forget_later_lets(m, id));
    let steps = quote!(#deferred #hold #granted #decide #abort #done #forget);
    chain.run_from(m, id, quote!(first)).after(steps)
}

/// Statements that work out `first`, and tell the cause of the abort.
fn decide(m: &Machine, id: NodeId) -> TokenStream {
    let plan = m.plan;
    let (mut choose, mut observer) = (TokenStream::new(), quote!(open));
    if let Some(chosen) = m.cell(id, Purpose::Chosen) {
        // A waiting selector gives way only to a child before the one that it chose.
        let ends = plan.children(id).iter().map(|&child| number(plan[child].covers.end));
        choose = quote! {
            let ends = &[#(#ends),*];
            if #chosen == 0 || rt::position(ends, open) < rt::position(ends, #chosen) { #chosen = open; }
        };
        observer = chosen;
    }
    let gates = plan[id].polled.iter().filter(|&&child| m.is_tested_by_its_chain(child));
    let mut arms: Vec<_> = gates
        .map(|&gate| Arm {
            points: plan[gate].points.into_iter().collect(),
            code: number(plan[gate].covers.end).into_token_stream(),
        })
        .collect();
    if arms.is_empty() {
        return quote!(#choose let first = #observer; trace.cause(Cause::Observer(first)););
    }
    // A poll gets past a running child only if its gate has closed.
    arms.push(Arm { points: Vec::new(), code: quote!(rt::NOBODY) });
    let (node, cursor) = (number(id.0), m.cursor(id));
    let next = select(&cursor, arms);
    quote! {
        #choose
        let next = #next;
        let first = rt::min(#observer, next);
        trace.cause_of_switch(#node, #cursor, #observer);
    }
}

/// An interruptible sequence that goes back has not yet run the `let`s after that child.
fn forget_later_lets(m: &Machine, id: NodeId) -> TokenStream {
    let steps = m.layout.cells_of(id).rev().filter_map(|cell| {
        let Purpose::Local(local) = cell.purpose else { return None };
        Some(Test::less(quote!(first), number(m.plan.binder(local).0)).then(m.zero(cell)))
    });
    steps.collect()
}

/// Statements that work out `first` for a chain that may be going on from a pause.
pub(super) fn poll_on_return(m: &mut Machine, id: NodeId) -> TokenStream {
    let (plan, paused, block) = (m.plan, m.paused(id), label("poll"));
    let from = m.cell(id, Purpose::Chosen).map_or(quote!(#paused), |chosen| {
        m.is_set(id, Purpose::Chosen).then_else(chosen, quote!(#paused))
    });
    let tests = plan[id].polled.iter().map(|&child| {
        let (end, test) = (
            number(plan[child].covers.end),
            if_wants_control(m, child, &|_, open| quote!(break #block #open;)),
        );
        quote!(if from < #end { break #block from; } #test)
    });
    let tests: TokenStream = tests.collect();
    let (below, lets, done) =
        (m.forget_below(id), forget_later_lets(m, id), m.reset(id, Purpose::Chosen));
    quote! {
        let from = #from;
        let first = #block: { #tests from };
        if first != #paused { #below #lets #done }
    }
}

/// For each polled child, the time until it may take control.
pub(super) fn until_wanted(m: &mut Machine, id: NodeId) -> Vec<Time> {
    let (plan, cursor) = (m.plan, m.cursor(id));
    let (mut last_point, mut times) = (None, Vec::new());
    for &child in plan.children(id) {
        last_point = plan[child].points.map(|points| number(points.last)).or(last_point);
        if plan[id].polled.binary_search(&child).is_ok() {
            let is_past =
                last_point.as_ref().map_or(Test::Known(true), |last| Test::less(last, &cursor));
            times.push(until_child_wants(m, child).only_if(&is_past));
        }
    }
    times
}

fn until_child_wants(m: &mut Machine, child: NodeId) -> Time {
    let plan = m.plan;
    let (gates, selector) = plan.tree.leading_gates(child);
    m.until_open(&gates, &mut |m| {
        if gates.iter().any(|&gate| plan.observes(gate)) {
            return Time::Zero;
        }
        Time::Nanos(m.call(
            Function::new("until_wanted", selector, Access::Looks),
            Some(quote!(u64)),
            |m| {
                let children =
                    plan.children(selector).iter().filter(|&&child| plan[child].can_want_control);
                Time::least(children.map(|&child| until_child_wants(m, child))).into_token_stream()
            },
        ))
    })
}

/// Whether `chosen` is an observer in a child before the running one.
pub(super) fn is_earlier_observer(m: &Machine, id: NodeId, chosen: &TokenStream) -> Test {
    let plan = m.plan;
    let mut earlier = Vec::new();
    let arms = plan.children(id).iter().filter_map(|&child| {
        let (count, points) = (number(earlier.len()), plan[child].points);
        earlier.extend(
            plan.subtree(child).filter(|&node| plan[child].can_want_control && plan.observes(node)),
        );
        Some(Arm { points: vec![points?], code: quote!(#count) })
    });
    let count = select(&m.cursor(id), arms.collect());
    let earlier = earlier.iter().map(|observer| number(observer.0));
    Test::flag(quote!(rt::is_among(#chosen, &[#(#earlier),*], #count)))
}

/// Whether a signal that is polled here may have an age, which stands still while the chain waits.
pub(super) fn has_timed_signal(plan: &Plan, id: NodeId) -> bool {
    let nodes = plan[id].polled.iter().flat_map(|&child| plan.subtree(child));
    let mut locks = nodes.filter_map(|node| Some(&plan[node].primitive.gate()?.lock));
    locks.any(
        |lock| matches!(lock, Lock::Signal { signal, .. } if plan.aged_signals.contains(signal)),
    )
}
