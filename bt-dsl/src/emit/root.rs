//! What a tree does around its root: the clock, the game's aborts, and sleep.
//!
//! The code here sees `tree`, `agent` and `trace`, and a tick also `dt`.

use super::code::{Flow, Test, Time};
use super::function::{Function, parameter};
use super::layout::Purpose;
use super::machine::Machine;
use crate::program::{Expr, ExprKind, FieldId, NodeId, Place, Tree};
use proc_macro2::TokenStream;
use quote::quote;

const ROOT: NodeId = Tree::ROOT;

impl Machine<'_> {
    /// A call that makes one tick.
    pub fn tick_root(&mut self) -> TokenStream {
        self.root_function(
            "tick",
            parameter("dt", quote!(u64), quote!(rt::nanos(dt))),
            quote!(Status),
            |this| {
                let mut steps = this.advance_clock(&quote!(dt), &quote!(age));
                steps.extend(this.layout.has_stamp.then(|| quote!(tree.stamp.advance();)));
                let start = |this: &mut Self| match this.plan[ROOT].can_run {
                    true => this.call_flow(Function::rare("begin", ROOT), |this| this.enter(ROOT)),
                    false => this.enter(ROOT),
                };
                let finish_abort = |this: &mut Self| this.repeat_abort().then(|_| start(this));
                let tick = |this: &mut Self| {
                    let wait = this.return_if_waiting(&[ROOT]);
                    let resume = |this: &mut Self| this.resume_unless_waiting(ROOT);
                    let may_start = Test::Known(this.starts_steadily(ROOT))
                        .and(Test::flag(quote!(trace.is_silent())));
                    this.branch(may_start.or(this.is_under_way(ROOT)), resume, start).after(wait)
                };
                this.branch(this.is_set(ROOT, Purpose::AbortPending), finish_abort, tick)
                    .after(steps)
                    .body()
            },
        )
    }

    /// A call that lets time pass while the game's abort is pending. It gives `Running` until that is done.
    pub fn wind_down_root(&mut self) -> TokenStream {
        self.root_function(
            "wind_down",
            parameter("dt", quote!(u64), quote!(rt::nanos(dt))),
            quote!(Status),
            |this| {
                let steps = this.advance_clock(&quote!(dt), &quote!(age));
                this.branch(this.is_set(ROOT, Purpose::AbortPending), Self::repeat_abort, |_| {
                    Flow::known(true)
                })
                .after(steps)
                .body()
            },
        )
    }

    /// What a tick does while the game's abort is pending. It succeeds once that is done.
    fn repeat_abort(&mut self) -> Flow {
        self.call_flow(Function::rare("stop", ROOT), |this| {
            let refused = Flow::running().after(quote!(trace.held(0, Cause::Game);));
            let hold = this.tick_if_shielded(ROOT, &[ROOT], refused.returned());
            let (call, done) =
                (this.call_abort(ROOT, quote!(false)), this.reset(ROOT, Purpose::AbortPending));
            let abort = this.unless_done(ROOT, call, Flow::running().returned());
            Flow::known(true).after(quote!(#hold trace.cause(Cause::Game); #abort #done))
        })
    }

    /// A call that stops what is running. With `force`, it waits for nothing and keeps no place.
    pub fn abort_root(&mut self, force: bool) -> TokenStream {
        self.root_function(
            "abort",
            parameter("force", quote!(bool), quote!(#force)),
            quote!(Abort),
            |this| {
                let resets = this.reset_fields();
                if !this.plan[ROOT].can_run {
                    return quote!(#resets Abort::Done);
                }
                let force = Test::flag(quote!(force));
                let wait = this.set(ROOT, Purpose::AbortPending, true);
                let wait = quote!(#wait return Abort::Pending;);
                let refuse = (!force.clone()).and(this.is_shielded(ROOT));
                let refuse = refuse.then(quote!(trace.held(0, Cause::Game); #wait));
                let call = this.call_abort(ROOT, quote!(force));
                let abort = this.is_under_way(ROOT).then(this.unless_done(ROOT, call, wait));
                let dt = this.plan.reads_dt(&this.plan[ROOT].covers).then(|| quote!(let dt = 0;));
                let (done, forget) = (
                    this.reset(ROOT, Purpose::AbortPending),
                    force.then(this.forget_every_place(ROOT)),
                );
                quote!(#resets #dt #refuse #abort #done #forget Abort::Done)
            },
        )
    }

    /// Statements that give the fields marked `#[reset_on_abort]` their initial values.
    fn reset_fields(&self) -> TokenStream {
        let fields = self.plan.tree.fields.iter().enumerate();
        let resets = fields.filter(|(_, field)| field.resets_on_abort).map(|(index, field)| {
            let value = Expr { kind: ExprKind::Value(field.initial.clone()), ty: field.ty.clone() };
            self.assign(Place::Field(FieldId(index)), &value)
        });
        resets.collect()
    }

    /// The nanoseconds for which ticks can do nothing but count time.
    pub fn idle_root(&mut self) -> Time {
        if !self.plan[ROOT].can_run {
            return Time::Zero;
        }
        let is_busy = (!self.is_under_way(ROOT)).or(self.is_set(ROOT, Purpose::AbortPending));
        self.idle(ROOT).unless(&is_busy.or(self.has_new_signal()))
    }

    /// Statements that let `elapsed` pass. `age` is the runtime's function for signals.
    pub fn advance_clock(&self, elapsed: &TokenStream, age: &TokenStream) -> TokenStream {
        let clock = self.pass_time(elapsed);
        let signals = self.age_signals(age, elapsed);
        quote!(#clock #signals)
    }
}
