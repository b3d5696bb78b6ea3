//! The code that starts a node's run.

use crate::emit::code::Flow;
use crate::emit::function::{Access, Function, Pace};
use crate::emit::layout::Purpose;
use crate::emit::machine::Machine;
use crate::emit::primitive::behaviour;
use crate::emit::types::number;
use crate::program::NodeId;
use proc_macro2::TokenStream;
use quote::quote;

impl Machine<'_> {
    /// A node's first tick, in the one place that enters it.
    pub fn enter(&mut self, id: NodeId) -> Flow {
        let (comment, node) = (self.names.comment(|| self.description(id)), number(id.0));
        let flow = behaviour(self.plan, id).enter(self, id);
        self.finish(id, flow).after(quote!(#comment trace.start(#node);))
    }

    /// The same where several places enter it.
    pub fn enter_apart(&mut self, id: NodeId) -> Flow {
        self.call_flow(Function::new("enter", id, Access::Ticks), |this| this.enter(id))
    }

    /// The same as an expression, for a parent with more to do when the node is running.
    pub fn status_of_entry(&mut self, id: NodeId) -> TokenStream {
        let function = Function::new("start", id, Access::Ticks).pace(self.pace_of(id));
        self.call(function, Some(quote!(Status)), |this| this.enter(id).body())
    }

    /// A composite's own code, as a function if it is long.
    pub fn in_place_or_apart(&mut self, id: NodeId, write: impl FnOnce(&mut Self) -> Flow) -> Flow {
        if self.plan[id].is_apart {
            self.call_flow(Function::new("run", id, Access::Ticks).pace(self.pace_of(id)), write)
        } else {
            self.with_exits(id, write)
        }
    }

    /// A node that ends at once runs whole on each tick that reaches it.
    fn pace_of(&self, id: NodeId) -> Pace {
        if self.here.is_steady && !self.plan[id].can_run { Pace::Steady } else { Pace::Usual }
    }

    /// What follows the end of any node's run.
    pub fn finish(&self, id: NodeId, flow: Flow) -> Flow {
        let (node, clear) = (number(id.0), self.clear_cells(id));
        let flow = match clear.is_empty() {
            true => flow.then_with_status(|| Flow::status(quote!(trace.leave(#node, status)))),
            false => Err(flow),
        };
        flow.unwrap_or_else(|flow| flow.and(|outcome| quote!(trace.end(#node, #outcome); #clear)))
    }

    /// A statement that runs every node of a decorator's block.
    pub fn block(&mut self, id: NodeId, pace: Pace) -> TokenStream {
        let nodes = self.plan.tree[id].block();
        if nodes.is_empty() {
            return TokenStream::new();
        }
        let function = Function::new("block", id, Access::Ticks).block().pace(pace);
        let call = self.call(function, None, |this| {
            let mut steps: TokenStream =
                nodes.iter().map(|&node| this.enter(node).statements()).collect();
            let bindings = this
                .layout
                .cells_of(id)
                .rev()
                .filter(|cell| matches!(cell.purpose, Purpose::Local(_)));
            steps.extend(bindings.map(|cell| this.zero(cell)));
            steps
        });
        quote!(#call;)
    }

    /// A source node, for a comment.
    pub fn description(&self, id: NodeId) -> String {
        let source = &self.plan.tree[id];
        let calls: String = source.calls.iter().map(|call| format!("{call}: ")).collect();
        format!("{calls}{} (line {})", source.text, source.line)
    }
}
