//! Leaves and gates.

use super::{End, Node, wrap};
use crate::libraries::{Context, Observers};
use bt_runtime::Status;
use stackbt_behavior_tree::base_nodes::{PredicateWait, WaitCondition};
use stackbt_behavior_tree::behavior_tree_node::{BehaviorTreeNode, NodeResult, Statepoint};
use std::cell::Cell;
use std::marker::PhantomData;
use std::time::Duration;

/// A scenario's context runs its leaves, which are told apart at compile time.
pub trait Leaves: Copy {
    fn leaf<const LEAF: u8, const ARGUMENT: u32>(&mut self) -> Status;
}

/// Declares a scenario's leaves, and an alias that makes a node of one.
macro_rules! leaves {
    (
        $alias:ident, |$context:ident: $type:ty, $argument:ident| {
            $($name:ident = $number:literal => $body:expr,)*
        }
    ) => {
        type $alias<const LEAF: u8, const ARGUMENT: u32 = 0> = Leaf<$type, LEAF, ARGUMENT>;
        $(const $name: u8 = $number;)*

        impl Leaves for $type {
            #[inline(always)]
            fn leaf<const LEAF: u8, const ARGUMENT: u32>(&mut self) -> bt_runtime::Status {
                let ($context, $argument) = (self, ARGUMENT);
                match LEAF {
                    $($name => $body,)*
                    _ => unreachable!(),
                }
            }
        }
    };
}
pub(crate) use leaves;

pub type Leaf<C, const LEAF: u8, const ARGUMENT: u32> = PredicateWait<Call<C, LEAF, ARGUMENT>>;

pub struct Call<C, const LEAF: u8, const ARGUMENT: u32>(PhantomData<C>);

impl<C: Leaves, const LEAF: u8, const ARGUMENT: u32> WaitCondition for Call<C, LEAF, ARGUMENT> {
    type Input = Cell<C>;
    type Nonterminal = ();
    type Terminal = End;

    #[inline(always)]
    fn do_end(input: &Cell<C>) -> Statepoint<(), End> {
        let mut context = input.get();
        let status = context.leaf::<LEAF, ARGUMENT>();
        input.set(context);
        match status {
            Status::Running => Statepoint::Nonterminal(()),
            Status::Success => Statepoint::Terminal(End::Success),
            Status::Failure => Statepoint::Terminal(End::Failure),
        }
    }
}

pub struct Wait<C, const MILLIS: u64> {
    started: bool,
    context: PhantomData<C>,
}

impl<C, const MILLIS: u64> Default for Wait<C, MILLIS> {
    fn default() -> Self {
        Self { started: false, context: PhantomData }
    }
}

impl<A: Copy, Board: Copy, const MILLIS: u64> BehaviorTreeNode for Wait<Context<A, Board>, MILLIS> {
    type Input = Cell<Context<A, Board>>;
    type Nonterminal = ();
    type Terminal = End;

    #[inline(always)]
    fn step(self, input: &Self::Input) -> NodeResult<(), End, Self> {
        let mut context = input.get();
        if !self.started {
            context.start_wait(Duration::from_millis(MILLIS));
            input.set(context);
        }
        match context.wait() {
            Status::Running => NodeResult::Nonterminal((), Self { started: true, ..self }),
            _ => NodeResult::Terminal(End::Success),
        }
    }
}

/// A branch of a selector with observers. `GuardedNode` would test only after the branch's step.
pub struct Gate<O, const BRANCH: usize, Child>(Option<Child>, PhantomData<O>);

impl<O, const BRANCH: usize, Child> Default for Gate<O, BRANCH, Child> {
    fn default() -> Self {
        Self(None, PhantomData)
    }
}

impl<O, const BRANCH: usize, Child> BehaviorTreeNode for Gate<O, BRANCH, Child>
where
    O: Observers<Context: Copy>,
    Child: Node<Input = Cell<O::Context>>,
{
    type Input = Child::Input;
    type Nonterminal = ();
    type Terminal = End;

    #[inline(always)]
    fn step(self, input: &Self::Input) -> NodeResult<(), End, Self> {
        let context = input.get();
        let child = match self.0 {
            Some(_) if O::interrupter(BRANCH, &context).is_some() => {
                return NodeResult::Terminal(End::Interrupted);
            }
            Some(child) if O::stays_open(BRANCH, &context) => child,
            None if O::opens(BRANCH, &context) => Child::default(),
            _ => return NodeResult::Terminal(End::Failure),
        };
        wrap(child.step(input), |child| Self(Some(child), PhantomData))
    }
}
