//! Counts how often the fights reach each rule. It looks only from outside, so that the
//! hand-written monster carries no counters into the benchmark.

use crate::by_hand::{Blackboard, Settings};
use crate::puppet::{Call, Move, Puppet};
use bt_runtime::monster::{Condition, MonsterState::*};
use bt_runtime::{Abort, Status};

const RULES: usize = 34;

pub struct Tally([(&'static str, u32); RULES]);

impl Default for Tally {
    fn default() -> Self {
        Tally([("", 0); RULES])
    }
}

impl Tally {
    pub fn count<S: Settings>(&mut self, before: Blackboard, after: Blackboard, body: &Puppet) {
        for (total, (rule, applied)) in self.0.iter_mut().zip(rules::<S>(before, after, body)) {
            *total = (rule, total.1 + u32::from(applied));
        }
    }

    pub fn assert_every_rule_was_reached(&self) {
        let rare: Vec<_> = self.0.iter().filter(|(_, times)| *times < 10).collect();
        assert!(rare.is_empty(), "the fights seldom reach {rare:?}");
    }
}

/// Each rule, and whether it applied in the tick that led from `before` to `after`.
fn rules<S: Settings>(
    before: Blackboard,
    after: Blackboard,
    body: &Puppet,
) -> [(&'static str, bool); RULES] {
    let called = |call| body.calls.contains(&call);
    let any = |is: fn(&Call) -> bool| body.calls.iter().any(is);
    let goes = |from, to| (before.state, after.state) == (from, to);
    let (able, gone) = (body.condition == Condition::Able, body.quarry.is_none());
    let across = body.quarry.map_or(f32::NAN, |at| (at.x - body.position.x).abs());
    let distance = body.quarry.map_or(f32::NAN, |at| at.distance(body.position));
    let inactive = able && after.active_range != 0.0 && across > after.active_range;

    let (noticed, lost) =
        (!before.has_target && after.has_target, before.has_target && !after.has_target);
    let (leashed, is_back) =
        (!before.returning && after.returning, before.returning && !after.returning);
    let escaped = lost && !gone && !leashed;
    let (aggro, gives_up_at) = (after.aggro_radius, after.aggro_radius * S::AGGRO_HYSTERESIS);
    let (stopped, faced) = (called(Call::Velocity(0.0)), any(|call| matches!(call, Call::Face(_))));
    let (left, right) =
        (called(Call::Velocity(-S::MOVE_SPEED)), called(Call::Velocity(S::MOVE_SPEED)));
    let chases = after.state == Walking && after.has_target && !inactive;
    let started = any(|call| matches!(call, Call::Start(_)));
    let aborted = before.state == Attacking && any(|call| matches!(call, Call::Abort(_)));
    let pending = called(Call::Abort(Abort::Pending));
    let ended = |status| called(Call::Tick(Move::Attack, status)) && goes(Attacking, Idle);
    let lunged = any(|call| matches!(call, Call::Start(Move::Lunge(_))));
    [
        ("death aborts an attack", aborted && after.state == Dead),
        ("a hurt aborts an attack", aborted && after.state == Hurt),
        ("a stun aborts an attack", aborted && body.condition == Condition::Stunned),
        ("an interruption ends a return", !able && is_back),
        ("the dead rise", goes(Dead, Idle) && able),
        ("an abort outlasts its interruption", pending && able && before.state == Hurt),
        ("an abort is pending while inactive", pending && inactive && !aborted),
        ("inactivity aborts an attack", aborted && inactive),
        ("it thinks while inactive", inactive && (lost || noticed)),
        ("it is active exactly at the range", across == after.active_range && (left || right)),
        ("it notices within a radius", noticed && aggro != 0.0),
        ("it notices exactly at the radius", noticed && aggro != 0.0 && distance == aggro),
        ("it notices with no radius", noticed && aggro == 0.0),
        (
            "it ignores the quarry while returning",
            before.returning && after.returning && distance < aggro,
        ),
        (
            "it chases beyond the aggro radius",
            chases && aggro < distance && distance <= gives_up_at,
        ),
        ("the target escapes, and it patrols", escaped && after.state == Patrolling),
        ("the target escapes, and it idles", escaped && after.state == Idle),
        ("the quarry vanishes", lost && gone),
        ("it heads for where it last saw it", chases && gone && (left || right)),
        ("the leash turns it back", leashed && after.state == Walking),
        ("it comes home", able && is_back),
        ("it patrols to the left", after.state == Patrolling && left),
        ("it patrols to the right", after.state == Patrolling && right),
        ("it idles in range", goes(Walking, Idle) && able && after.has_target),
        ("a move stops in range", chases && stopped && across <= S::ATTACK_RANGE),
        ("a move stops in the dead zone", chases && stopped && across > S::ATTACK_RANGE),
        ("it moves without turning", (left || right) && !faced),
        ("it faces the target while idle", goes(Idle, Idle) && faced),
        ("an attack starts from a walk", started && before.state == Walking),
        ("an attack starts exactly at the range", started && across == S::ATTACK_RANGE),
        ("an attack outlasts the quarry", goes(Attacking, Attacking) && gone),
        ("an attack succeeds", ended(Status::Success)),
        ("an attack fails", ended(Status::Failure)),
        ("a custom attack falls back", lunged && before.state == Attacking),
    ]
}
