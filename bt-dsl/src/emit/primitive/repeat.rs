//! *Loop*: nodes that run their child in passes.
//!
//! A paced loop starts at most one pass in a tick, and waits at its own point if that ends at once.

use super::{Behaviour, Role};
use crate::emit::code::{Flow, Outcome, Test, Time};
use crate::emit::expression::to_inner;
use crate::emit::function::{Access, Function};
use crate::emit::layout::{Needs, Purpose, SlotType};
use crate::emit::machine::Machine;
use crate::lower::Plan;
use crate::lower::primitive::Loop;
use crate::program::{Condition, LocalId, NodeId, Type, Value};
use proc_macro2::TokenStream;
use quote::quote;

impl Behaviour for Loop<'_> {
    fn role(&self, _: &Plan, _: NodeId) -> Role {
        Role::Junction
    }

    fn needs(&self, needs: &mut Needs) {
        let child_can_run = needs.plan[needs.plan.child(needs.id)].can_run;
        match self {
            Loop::Again { count, .. } => {
                needs.cell_if(count.is_some(), Purpose::Remaining, SlotType::COUNT)
            }
            Loop::While(condition) => needs.local(condition.binding.filter(|_| child_can_run)),
            Loop::Count { counter, end, .. } if child_can_run => {
                needs.value(Purpose::Local(*counter), &end.ty);
                needs.value(Purpose::End, &end.ty);
            }
            Loop::Each { item, list } if child_can_run => {
                needs.local(Some(*item));
                needs.value(Purpose::Items, &list.ty);
                needs.cell(Purpose::Position, SlotType::COUNT);
            }
            Loop::Count { .. } | Loop::Each { .. } => {}
        }
    }

    fn enter(&self, m: &mut Machine, id: NodeId) -> Flow {
        let (is_fresh, arrive) = (!m.is_returning(id), m.arrive(id));
        match *self {
            Loop::Count { counter, start, end } if !m.plan[id].can_run => {
                let [start, end] = [start, end].map(|bound| m.operand(bound));
                m.with_exits(id, |m| at_once(m, id, counter, quote!(#start..#end)))
            }
            Loop::Each { item, list } if !m.plan[id].can_run => {
                let (list, is_time) = (m.value(list), m.plan.tree[item].ty == Type::Duration);
                let convert = is_time.then(|| quote!(.map(rt::nanos)));
                let items = quote!(items.iter().copied() #convert);
                m.with_exits(id, |m| at_once(m, id, item, items)).after(quote!(let items = #list;))
            }
            Loop::Each { list, .. } => {
                self.pass(m, id).after(is_fresh.then(m.set(id, Purpose::Items, m.value(list))))
            }
            Loop::Count { counter, start, end } => {
                let (start, end) =
                    (m.bind(counter, m.value(start)), m.set(id, Purpose::End, m.value(end)));
                self.pass(m, id).after(is_fresh.then(quote!(#start #end)))
            }
            Loop::Again { count: Some(count), .. } => {
                let start = is_fresh.then(m.set(id, Purpose::Remaining, m.value(count)));
                let may_be_zero =
                    Test::Known(!matches!(m.plan.constant(count), Some(Value::U32(1..))));
                self.unless_done(m, id, may_be_zero, |m| self.pass(m, id))
                    .after(quote!(#start #arrive))
            }
            Loop::Again { count: None, .. } | Loop::While(_) => self.pass(m, id).after(arrive),
        }
    }

    fn has_work(&self, _: &Plan, _: NodeId) -> bool {
        false
    }

    fn tick(&self, m: &mut Machine, id: NodeId) -> Flow {
        self.pass(m, id).after(m.leave_own_point(id))
    }

    fn go_on(&self, m: &mut Machine, id: NodeId) -> Flow {
        m.take_ended_child(id, None, |m, ended| {
            self.pass_ended(m, id, ended.outcome, |m| self.pass(m, id))
        })
    }

    fn aborts_quietly(&self, _: &Plan, _: NodeId) -> bool {
        true
    }

    fn idle(&self, m: &mut Machine, id: NodeId) -> Time {
        m.idle_below(id)
    }

    fn invariant(&self, m: &Machine, id: NodeId) -> Test {
        m.while_running(id, self.has_passes_left(m, id))
    }
}

impl Loop<'_> {
    /// The result after which it goes round again.
    fn goes_on_after(&self) -> bool {
        !matches!(self, Loop::Again { after: false, .. })
    }

    fn has_passes_left(&self, m: &Machine, id: NodeId) -> Test {
        match *self {
            Loop::Again { count: Some(_), .. } => m.is_set(id, Purpose::Remaining),
            Loop::Count { counter, .. } if m.plan[id].can_run => {
                Test::less(m.local(counter), m.cell(id, Purpose::End))
            }
            Loop::Each { .. } if m.plan[id].can_run => {
                let items = items(m, id);
                Test::less(m.cell(id, Purpose::Position), quote!(rt::len(&#items)))
            }
            Loop::Again { count: None, .. }
            | Loop::While(_)
            | Loop::Count { .. }
            | Loop::Each { .. } => Test::Known(true),
        }
    }

    fn unless_done(
        &self,
        m: &mut Machine,
        id: NodeId,
        may_be_done: Test,
        next: impl FnOnce(&mut Machine) -> Flow,
    ) -> Flow {
        let is_done = may_be_done.and(!self.has_passes_left(m, id));
        m.branch(is_done, |_| Flow::known(self.goes_on_after()), next)
    }

    /// Starts a pass.
    fn pass(&self, m: &mut Machine, id: NodeId) -> Flow {
        let child = m.plan.child(id);
        let paced = |m: &mut Machine| {
            m.enter(child).then(|outcome| self.pass_ended(m, id, outcome, |m| m.wait_at(id)))
        };
        m.call_flow(Function::new("pass", id, Access::Ticks), |m| match *self {
            Loop::Again { .. } => paced(m),
            Loop::While(condition) => test_then(m, child, condition, paced),
            Loop::Count { .. } | Loop::Each { .. } => {
                let take = self.take_item(m, id);
                let pass = m.enter(child).after(take);
                let pass = m.exit_unless(pass, true).and(|_| self.count_pass(m, id)).statements();
                let has_passes_left = self.has_passes_left(m, id);
                Flow::known(true).after(quote!(while #has_passes_left { #pass }))
            }
        })
    }

    fn pass_ended(
        &self,
        m: &mut Machine,
        id: NodeId,
        outcome: Outcome,
        next: impl FnOnce(&mut Machine) -> Flow,
    ) -> Flow {
        let go_on = |m: &mut Machine| {
            let is_counted = Test::Known(matches!(self, Loop::Again { .. }));
            self.unless_done(m, id, is_counted, next).after(self.count_pass(m, id))
        };
        m.branch(outcome.is(self.goes_on_after()), go_on, |_| Flow::known(!self.goes_on_after()))
    }

    fn count_pass(&self, m: &mut Machine, id: NodeId) -> TokenStream {
        match *self {
            Loop::Again { .. } => m
                .cell(id, Purpose::Remaining)
                .map(|left| quote!(#left = u32::saturating_sub(#left, 1);))
                .unwrap_or_default(),
            Loop::While(_) => m.clear_cells(id),
            Loop::Count { counter, .. } => {
                let value = m.local(counter);
                m.bind(counter, quote!(#value.saturating_add(1)))
            }
            Loop::Each { .. } => {
                let position = m.cell(id, Purpose::Position);
                quote!(#position += 1;)
            }
        }
    }

    fn take_item(&self, m: &mut Machine, id: NodeId) -> TokenStream {
        let Loop::Each { item, .. } = *self else { return TokenStream::new() };
        if m.layout.local(item).is_none() {
            return TokenStream::new();
        }
        let (items, position) = (items(m, id), m.cell(id, Purpose::Position));
        m.bind(item, to_inner(quote!(#items[#position as usize]), &m.plan.tree[item].ty))
    }
}

fn items(m: &Machine, id: NodeId) -> Option<TokenStream> {
    m.layout.cell(id, Purpose::Items).map(|cell| m.read(cell))
}

/// A pass of a `while`. One that was paused is not tested again.
fn test_then(
    m: &mut Machine,
    child: NodeId,
    condition: &Condition,
    pass: impl FnOnce(&mut Machine) -> Flow,
) -> Flow {
    let binder = m.binder(condition);
    if m.paused(child).is_none() {
        return m.if_bound(binder, pass, |_| Flow::known(true));
    }
    let test = |m: &mut Machine| {
        m.if_bound(binder, |_| Flow::known(true), |m| m.exit(&Outcome::Known(true)))
    };
    m.branch(m.is_returning(child), |_| Flow::known(true), test).then(|_| pass(m))
}

/// A `for` whose block cannot be running.
fn at_once(m: &mut Machine, id: NodeId, counter: LocalId, values: TokenStream) -> Flow {
    let name = m.variable(counter);
    m.here.variables.push(counter);
    let pass = m.enter(m.plan.child(id)).after(m.forget_answers_with(counter));
    let pass = m.exit_unless(pass, true).statements();
    m.here.variables.pop();
    let pattern = if m.plan.last_reader(counter).is_some() { quote!(#name) } else { quote!(_) };
    Flow::known(true).after(quote!(for #pattern in #values { #pass }))
}
