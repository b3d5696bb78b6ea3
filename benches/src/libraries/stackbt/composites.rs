//! Sequences, selectors and loops, over `SerialBranchNode`.

use super::{End, Node};
use stackbt_behavior_tree::behavior_tree_node::{BehaviorTreeNode, NodeResult};
use stackbt_behavior_tree::serial_node::{
    EnumNode, Enumerable, NontermDecision, NontermReturn, SerialBranchNode, SerialDecider,
    TermDecision,
};
use std::marker::PhantomData;

pub type Sequence<E> = Serial<E, false, false>;
pub type Selector<E> = Serial<E, true, false>;
pub type RepeatedSequence<E> = Serial<E, false, true>;

pub trait Children: EnumNode<Nonterminal = (), Terminal = End> {}
impl<E: EnumNode<Nonterminal = (), Terminal = End>> Children for E {}

/// Steps on through every child that finishes, where the library would stop after each.
pub struct Serial<E: Children, const SELECTS: bool, const REPEATS: bool>(
    SerialBranchNode<E, Decider<E, SELECTS, REPEATS>, End>,
);

impl<E: Children, const S: bool, const R: bool> Default for Serial<E, S, R> {
    #[inline(always)]
    fn default() -> Self {
        Self(SerialBranchNode::default())
    }
}

impl<E: Children, const S: bool, const R: bool> BehaviorTreeNode for Serial<E, S, R> {
    type Input = E::Input;
    type Nonterminal = ();
    type Terminal = End;

    #[inline]
    fn step(mut self, input: &E::Input) -> NodeResult<(), End, Self> {
        loop {
            match self.0.step(input) {
                NodeResult::Nonterminal(NontermReturn::Terminal(..), next) => self = Self(next),
                NodeResult::Nonterminal(_, next) => return NodeResult::Nonterminal((), Self(next)),
                NodeResult::Terminal(end) => return NodeResult::Terminal(end),
            }
        }
    }
}

struct Decider<E, const SELECTS: bool, const REPEATS: bool>(PhantomData<E>);

impl<E: Children, const SELECTS: bool, const REPEATS: bool> SerialDecider
    for Decider<E, SELECTS, REPEATS>
{
    type Enum = E::Discriminant;
    type Input = E::Input;
    type Nonterm = ();
    type Term = End;
    type Exit = End;

    #[inline(always)]
    fn on_nonterminal(_: &E::Input, _: Self::Enum, (): ()) -> NontermDecision<Self::Enum, (), End> {
        NontermDecision::Step(())
    }

    #[inline(always)]
    fn on_terminal(
        _: &E::Input,
        child: Self::Enum,
        end: End,
    ) -> TermDecision<Self::Enum, End, End> {
        let next = match (end, SELECTS) {
            (End::Interrupted, true) => Some(Enumerable::zero()),
            (End::Failure, true) | (End::Success, false) => {
                child.successor().or(REPEATS.then(Enumerable::zero))
            }
            _ => None,
        };
        next.map_or(TermDecision::Exit(end), |next| TermDecision::Trans(next, end))
    }
}

/// The position of one of `COUNT` children.
#[derive(Clone, Copy)]
pub struct Position<const COUNT: u8>(u8);

impl<const COUNT: u8> Enumerable for Position<COUNT> {
    #[inline(always)]
    fn zero() -> Self {
        Self(0)
    }

    #[inline(always)]
    fn successor(self) -> Option<Self> {
        (self.0 + 1 < COUNT).then_some(Self(self.0 + 1))
    }
}

macro_rules! enum_of_children {
    ($name:ident, $count:literal: A $(, $child:ident $position:literal)*) => {
        pub enum $name<A, $($child),*> {
            A(A),
            $($child($child)),*
        }

        impl<A: Node, $($child: Node<Input = A::Input>),*> BehaviorTreeNode for $name<A, $($child),*> {
            type Input = A::Input;
            type Nonterminal = ();
            type Terminal = End;

            #[inline(always)]
            fn step(self, input: &A::Input) -> NodeResult<(), End, Self> {
                match self {
                    Self::A(child) => wrap(child.step(input), Self::A),
                    $(Self::$child(child) => wrap(child.step(input), Self::$child)),*
                }
            }
        }

        impl<A: Node, $($child: Node<Input = A::Input>),*> EnumNode for $name<A, $($child),*> {
            type Discriminant = Position<$count>;

            #[inline(always)]
            fn new(position: Position<$count>) -> Self {
                match position.0 {
                    $($position => Self::$child($child::default()),)*
                    _ => Self::A(A::default()),
                }
            }

            #[inline(always)]
            fn discriminant(&self) -> Position<$count> {
                match self {
                    Self::A(_) => Position(0),
                    $(Self::$child(_) => Position($position)),*
                }
            }
        }
    };
}

enum_of_children!(Two, 2: A, B 1);
enum_of_children!(Three, 3: A, B 1, C 2);
enum_of_children!(Four, 4: A, B 1, C 2, D 3);
enum_of_children!(Six, 6: A, B 1, C 2, D 3, E 4, F 5);
enum_of_children!(Eight, 8: A, B 1, C 2, D 3, E 4, F 5, G 6, H 7);

/// Puts a child that is still running back into its parent.
#[inline(always)]
pub fn wrap<Child, Parent>(
    result: NodeResult<(), End, Child>,
    parent: impl FnOnce(Child) -> Parent,
) -> NodeResult<(), End, Parent> {
    match result {
        NodeResult::Nonterminal((), child) => NodeResult::Nonterminal((), parent(child)),
        NodeResult::Terminal(end) => NodeResult::Terminal(end),
    }
}
