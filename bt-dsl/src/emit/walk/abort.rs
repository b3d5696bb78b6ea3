//! The code that aborts a running node, innermost first.
//!
//! A function with a latent action below it takes `force`, and returns whether it is done. Until
//! then it leaves the cursors alone, so that the next abort finds the same way down.

use super::quiet::Chores;
use super::resume::Target;
use super::wide::{MOST_ARMS, span};
use crate::emit::code::{Arm, Test, select};
use crate::emit::function::{Access, Function, Pace};
use crate::emit::machine::Machine;
use crate::emit::primitive::behaviour;
use crate::emit::types::number;
use crate::lower::Points;
use crate::program::NodeId;
use proc_macro2::TokenStream;
use quote::quote;

impl Machine<'_> {
    /// The statements by which a node aborts what runs below it. They return `Running` while that
    /// is pending.
    pub fn order_abort(&mut self, id: NodeId, cause: TokenStream) -> TokenStream {
        let abort = self.abort_for_known_cause(id);
        quote!(trace.cause(#cause); #abort)
    }

    /// The same, once the probe has been told the cause.
    pub fn abort_for_known_cause(&mut self, id: NodeId) -> TokenStream {
        let abort = if self.is_quiet_below(id) {
            behaviour(self.plan, id).abort_below(self, id)
        } else {
            let call = self.call_abort_below(id, quote!(false));
            self.unless_done(id, call, quote!(return Status::Running;))
        };
        let forget = self.forget_below(id);
        quote!(#abort #forget)
    }

    /// A call that aborts this node, which is running.
    pub fn call_abort(&mut self, id: NodeId, force: TokenStream) -> TokenStream {
        self.abort_function(Function::new("abort", id, Access::Aborts), id, force, |this| {
            this.abort(id)
        })
    }

    /// Statements that abort this node, within an abort from above.
    pub fn abort(&mut self, id: NodeId) -> TokenStream {
        let (plan, behaviour) = (self.plan, behaviour(self.plan, id));
        let is_long = plan[id].is_apart || (self.has_work(id) && !self.is_tested_by_its_chain(id));
        let below = if is_long && !plan.running_children(id).is_empty() && !self.is_quiet_below(id)
        {
            let call = self.call_abort_below(id, quote!(force));
            self.unless_done(id, call, quote!(return false;))
        } else {
            behaviour.abort_below(self, id)
        };
        let leave =
            (plan.has_own_point(id) && !self.is_quiet_below(id)).then(|| self.leave_own_point(id));
        let (own, node) = (behaviour.aborted(self, id), number(id.0));
        let keep_or_clear =
            if plan[id].branch.is_some() { self.pause(id) } else { self.clear_cells(id) };
        quote!(#below #leave #own #keep_or_clear trace.aborted(#node);)
    }

    /// What most nodes do to abort what is below them.
    pub fn abort_running_child(&mut self, id: NodeId) -> TokenStream {
        let (plan, children, cursor) = (self.plan, self.running_targets(id), self.cursor(id));
        let abort_one = |this: &mut Self, children: &[Target]| {
            let mut chores = Chores::default();
            let (quiet, loud): (Vec<Target>, Vec<_>) = (children.iter())
                .partition(|child| chores.admit(this.quiet_aborts[child.node.0].as_ref()));
            let loud = loud
                .iter()
                .map(|child| Arm { points: vec![child.points], code: this.abort(child.node) });
            let mut arms: Vec<_> = loud.collect();
            if !quiet.is_empty() {
                arms.push(Arm {
                    points: Vec::new(),
                    code: this.abort_quietly(id, &quiet, &chores),
                });
            }
            select(&cursor, arms)
        };
        if self.is_quiet_below(id) {
            return abort_one(self, &children);
        }
        if children.is_empty() {
            return TokenStream::new();
        }
        if children.len() <= MOST_ARMS {
            let is_in_child =
                if plan.has_own_point(id) { !self.is_at_own_point(id) } else { Test::Known(true) };
            return is_in_child.then(abort_one(self, &children));
        }
        let parts = children.chunks(MOST_ARMS).enumerate().map(|(index, children)| {
            let part =
                Function::new("abort_in", id, Access::Aborts).part(index + 1).pace(Pace::Bulky);
            let call =
                self.abort_function(part, id, quote!(force), |this| abort_one(this, children));
            let points: Vec<Points> = vec![span(children)];
            Arm { points, code: self.unless_done(id, call, quote!(return false;)) }
        });
        select(&cursor, parts.collect())
    }

    /// A statement that makes the call of an abort, and runs `pending` unless that is done.
    pub fn unless_done(&self, id: NodeId, call: TokenStream, pending: TokenStream) -> TokenStream {
        if self.plan[id].latent { quote!(if !#call { #pending }) } else { quote!(#call;) }
    }

    fn call_abort_below(&mut self, id: NodeId, force: TokenStream) -> TokenStream {
        let function = Function::new("abort_in", id, Access::Aborts);
        self.abort_function(function, id, force, |this| {
            behaviour(this.plan, id).abort_below(this, id)
        })
    }

    pub fn abort_function(
        &mut self,
        function: Function,
        id: NodeId,
        force: TokenStream,
        body: impl FnOnce(&mut Self) -> TokenStream,
    ) -> TokenStream {
        if !self.plan[id].latent {
            return self.call(function, None, body);
        }
        self.call(function.with("force", quote!(bool), force), Some(quote!(bool)), |this| {
            let body = body(this);
            quote!(#body true)
        })
    }
}
