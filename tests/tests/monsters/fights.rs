//! Random fights, in which the compiled monster and the hand-written one must do the same.

use crate::by_hand::{Attack, Blackboard, BodysOwnAttack, Monster, Settings};
use crate::kinds::*;
use crate::puppet::Puppet;
use crate::rules::Tally;
use bt_runtime::{Status, Tick, vec2};

const FIGHTS_OF_EACH_KIND: u64 = 250;
const TICKS: usize = 500;

#[test]
fn compiled_monsters_agree_with_the_hand_written_one() {
    let mut tally = Tally::default();
    for seed in 0..FIGHTS_OF_EACH_KIND {
        fight::<Goblin, BodysOwnAttack>(seed * 6, &mut tally);
        fight::<Defaults, BodysOwnAttack>(seed * 6 + 1, &mut tally);
        fight::<Eager, BodysOwnAttack>(seed * 6 + 2, &mut tally);
        fight::<Sluggish, BodysOwnAttack>(seed * 6 + 3, &mut tally);
        fight::<Lunger, Lunge<true>>(seed * 6 + 4, &mut tally);
        fight::<Sentry, Lunge<false>>(seed * 6 + 5, &mut tally);
    }
    tally.assert_every_rule_was_reached();
}

#[test]
fn a_goblin_is_at_most_144_bytes() {
    assert!(size_of::<Goblin>() <= 144, "it is {}", size_of::<Goblin>());
}

fn fight<T: Compiled, A: Attack<Puppet> + Default>(seed: u64, tally: &mut Tally) {
    let (mut compiled, mut by_hand) = (T::new(seed), Monster::<T, A>::new(seed));
    assert_eq!(compiled.read(), by_hand.blackboard, "{} as it starts", T::NAME);
    let mut body = Puppet::new(seed);
    for tick in 0..TICKS {
        if tick == 0 || body.one_in(250) {
            place(&mut by_hand.blackboard, &mut body);
            compiled.write(by_hand.blackboard);
        }
        let (dt, before) = (body.next_frame(), by_hand.blackboard);
        let mut twin = body.clone();
        by_hand.tick(&mut body, dt);
        assert_eq!(compiled.tick(&mut twin, dt), Status::Running);
        assert_eq!(
            (&twin.calls, compiled.read()),
            (&body.calls, by_hand.blackboard),
            "{} (left), seed {seed}, tick {tick} of {dt:?}\n{before:?}\n{body:?}",
            T::NAME
        );
        tally.count::<T>(before, by_hand.blackboard, &body);
    }
}

/// What a level does to a monster's blackboard.
fn place(board: &mut Blackboard, body: &mut Puppet) {
    let x = body.position.x;
    board.home = (!body.one_in(4)).then(|| vec2(x + body.tens(5), body.tens(2)));
    board.patrol_left = x + body.tens(10);
    let width = if body.one_in(3) { body.tens(2) / 10.0 } else { 100.0 + body.tens(14) };
    board.patrol_right = board.patrol_left + width;
    for radius in [&mut board.aggro_radius, &mut board.leash_radius, &mut board.active_range] {
        if body.one_in(5) {
            *radius = (200.0 + body.tens(30)).max(0.0);
        }
    }
}

/// A compiled monster, with its blackboard in the hand-written one's type.
trait Compiled: Tick<Puppet> + Settings {
    fn read(&self) -> Blackboard;
    fn write(&mut self, board: Blackboard);
}

macro_rules! compiled {
    ($($monster:ident),* have $fields:tt) => { $(compiled!($monster $fields);)* };
    ($monster:ident [$($field:ident),*]) => {
        impl Compiled for $monster {
            fn read(&self) -> Blackboard {
                Blackboard { $($field: self.blackboard.$field),* }
            }

            fn write(&mut self, board: Blackboard) {
                $(self.blackboard.$field = board.$field;)*
            }
        }
    };
}

compiled! {
    Goblin, Defaults, Eager, Sluggish, Lunger, Sentry have [
        state, home, patrol_left, patrol_right, aggro_radius, leash_radius, active_range,
        has_target, returning
    ]
}
