//! `random_selector`, `utility_selector` and `round_robin`. A pick is an `Option` of a child's index.

use crate::emit::code::{Flow, Outcome, Test, Time};
use crate::emit::function::{Access, Function};
use crate::emit::layout::{Needs, Purpose, SlotType};
use crate::emit::machine::Machine;
use crate::emit::primitive::{Behaviour, Role};
use crate::emit::types::number;
use crate::lower::Plan;
use crate::lower::primitive::{Pick, Rule};
use crate::program::{NodeId, Rescoring};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

impl Behaviour for Pick<'_> {
    fn role(&self, _: &Plan, _: NodeId) -> Role {
        Role::Junction
    }

    fn needs(&self, needs: &mut Needs) {
        let (plan, id) = (needs.plan, needs.id);
        let children = SlotType::Bits(plan.children(id).len().div_ceil(8));
        match self.rule {
            Rule::Drawn { from_bag, .. } => {
                needs.draws = true;
                needs.cell_if(from_bag, Purpose::Dealt, children.clone());
                needs.cell_if(from_bag, Purpose::LastDealt, SlotType::U16);
            }
            Rule::Best { .. } => {
                let rescores = self.has_work(plan, id);
                needs.cell_if(rescores, Purpose::Deadline, SlotType::Nanos);
                needs.cell_if(rescores && plan[id].latent, Purpose::Rival, SlotType::U16);
            }
            Rule::InTurn => {
                needs.cell(Purpose::Turn, SlotType::U16);
                return needs.cell(Purpose::Failures, SlotType::U16);
            }
        }
        needs.cell_if(self.falls_back, Purpose::Failed, children);
    }

    fn enter(&self, m: &mut Machine, id: NodeId) -> Flow {
        let mut picked = self.pick(m, id);
        if m.paused(id).is_some() {
            picked = m.is_returning(id).then_else(self.pick_on_return(m, id), picked);
        }
        self.run(m, id, quote!(picked)).after(quote!(let picked = #picked;))
    }

    fn has_work(&self, plan: &Plan, id: NodeId) -> bool {
        self.rescoring().is_some() && plan[id].can_run
    }

    fn tick(&self, m: &mut Machine, id: NodeId) -> Flow {
        let plan = m.plan;
        let points = plan.children(id).iter().scan(0, |end, &child| {
            *end = plan[child].points.map_or(*end, |points| points.last + 1);
            Some(number(*end))
        });
        let rival =
            self.find_rival(m, id, &quote!(rt::position(&[#(#points),*], u16::from(point))));
        let switch = self.switch(m, id).returned();
        let (point, below) = (m.read_point(id), m.jump(plan.children(id)));
        let waits = m.cell(id, Purpose::Rival).map(|rival| {
            quote! {
                if #rival != 0 { let (rival, next) = (usize::from(#rival) - 1, deadline); #switch }
            }
        });
        let (deadline, is_due) = (m.cell(id, Purpose::Deadline), !m.is_before(quote!(deadline)));
        below.after(quote! {
            #point
            let deadline = #deadline;
            #waits
            if #is_due {
                #rival
                if let Some(rival) = rival { #switch }
                #deadline = next;
            }
        })
    }

    fn go_on(&self, m: &mut Machine, id: NodeId) -> Flow {
        let index = |index, _| number(index).into_token_stream();
        let needs_index = m.cell(id, Purpose::Failed).is_some();
        m.take_ended_child(id, needs_index.then_some(&index), |m, ended| {
            let pick_again = |m: &mut Machine| {
                let note = &ended.note;
                let index = if m.plan.running_children(id).len() == 1 {
                    quote!(#note)
                } else {
                    quote!(usize::from(#note))
                };
                let (note, pick) = (note_failure(m, id, &index), self.pick(m, id));
                self.run(m, id, quote!(picked)).after(quote!(#note let picked = #pick;))
            };
            let falls_back = Test::Known(self.falls_back).and(ended.outcome.is(false));
            m.branch(falls_back, pick_again, |_| ended.outcome.clone().into())
        })
    }

    fn aborts_quietly(&self, _: &Plan, _: NodeId) -> bool {
        true
    }

    fn idle(&self, m: &mut Machine, id: NodeId) -> Time {
        let scoring = m.cell(id, Purpose::Deadline).map_or(Time::Forever, |end| m.time_until(end));
        m.idle_below(id).min(scoring).unless(&m.is_set(id, Purpose::Rival))
    }

    fn invariant(&self, m: &Machine, id: NodeId) -> Test {
        let count = m.plan.children(id).len();
        let below = |purpose, end| {
            m.cell(id, purpose).map_or(Test::Known(true), |cell| Test::less(cell, number(end)))
        };
        let running = below(Purpose::Rival, count + 1).and(below(Purpose::Failures, count));
        Test::all([
            below(Purpose::Turn, count),
            m.while_running(id, running),
            m.waits_for_a_reason(id, Purpose::Rival),
        ])
    }
}

impl<'p> Pick<'p> {
    pub(super) fn rescoring(&self) -> Option<&'p Rescoring> {
        if let Rule::Best { rescoring, .. } = self.rule { rescoring } else { None }
    }

    /// Enters the picked child, and others for as long as they fail and it falls back.
    fn run(&self, m: &mut Machine, id: NodeId, picked: TokenStream) -> Flow {
        m.call_flow(
            Function::new("run", id, Access::Ticks).with("picked", quote!(Option<usize>), picked),
            |m| {
                let arms = m.plan.children(id).iter().enumerate().map(|(index, &child)| {
                    let (index, enter) = (number(index), m.enter(child).body());
                    quote!(Some(#index) => { #enter })
                });
                let arms: TokenStream = arms.collect();
                let flow = Flow::status(quote!(match picked { #arms _ => Status::Failure }));
                if !self.falls_back {
                    return flow;
                }
                let (flow, note, pick) =
                    (flow.body(), note_failure(m, id, &quote!(index)), self.pick(m, id));
                let index =
                    if m.cell(id, Purpose::Failed).is_some() { quote!(index) } else { quote!(_) };
                m.here.has_exited = true;
                Flow::from(Outcome::Known(false)).after(quote! {
                    let mut picked = picked;
                    while let Some(#index) = picked {
                        let status = #flow;
                        if status != Status::Failure { return status; }
                        #note
                        picked = #pick;
                    }
                })
            },
        )
    }

    /// The paused child, unless another has outscored it.
    fn pick_on_return(&self, m: &mut Machine, id: NodeId) -> TokenStream {
        let (plan, paused) = (m.plan, m.paused(id));
        let ends = plan.children(id).iter().map(|&child| number(plan[child].covers.end));
        let current = quote!(rt::position(&[#(#ends),*], #paused));
        let Some(deadline) = m.cell(id, Purpose::Deadline) else { return quote!(Some(#current)) };
        let (restart, forget) = (m.start_deadline(id, quote!(0)), m.forget_below(id));
        let find = self.find_rival(m, id, &quote!(current));
        let mut rival =
            quote!(if tree.now < #deadline { None } else { #find #deadline = next; rival });
        if let Some(waiting) = m.cell(id, Purpose::Rival) {
            rival = quote!(if #waiting != 0 { Some(usize::from(::core::mem::take(&mut #waiting)) - 1) } else { #rival });
        }
        quote! {
            #restart
            let current = #current;
            let rival = #rival;
            if rival.is_some() { #forget }
            rival.or(Some(current))
        }
    }

    /// Aborts the running child for the one at `rival`. The next scoring is at `next`.
    fn switch(&self, m: &mut Machine, id: NodeId) -> Flow {
        let function = Function::rare("switch", id).with("rival", quote!(usize), quote!(rival));
        m.call_flow(function.with("next", quote!(u64), quote!(next)), |m| {
            let nodes = m.plan.children(id).iter().map(|child| number(child.0));
            let cause = quote!(Cause::Outscored([#(#nodes),*][rival]));
            let (hold, scored) =
                (m.hold_off(id, &cause), m.set(id, Purpose::Deadline, quote!(next)));
            let (wait, abort) =
                (m.set(id, Purpose::Rival, quote!(rival as u16 + 1)), m.order_abort(id, cause));
            let done = m.reset(id, Purpose::Rival);
            self.run(m, id, quote!(Some(rival))).after(quote!(#hold #scored #wait #abort #done))
        })
    }
}

fn note_failure(m: &Machine, id: NodeId, index: &TokenStream) -> TokenStream {
    let failed = m.cell(id, Purpose::Failed).map(|failed| quote!(#failed.add(#index);));
    let count =
        m.cell(id, Purpose::Failures).map(|count| quote!(#count = u16::saturating_add(#count, 1);));
    quote!(#failed #count)
}
