//! The game without its window.

use crate::level::{EAST_CLIFF, FERRY, WEST_CLIFF};
use crate::*;
use bt_runtime::monster::{Condition, MonsterState};
use bt_runtime::vec2;

const WAIT: Input = Input { run: 0.0, jump: false, strike: false };
const STRIKE: Input = Input { strike: true, ..WAIT };

/// One monster in the middle of a platform, and the player `distance` to its left.
fn duel(kind: Kind, platform: usize, distance: f32) -> Game {
    let mut game =
        Game { monsters: vec![Monster::new(kind, platform, 0.0, 0.0, 1)], ..Game::default() };
    game.player = Player::new(game.platforms[platform].origin - vec2(distance, 0.0));
    game
}

fn play(game: &mut Game, input: Input, seconds: f32) {
    (0..(seconds / DT) as u32).for_each(|_| game.step(input));
}

#[track_caller]
fn play_until(game: &mut Game, input: impl Fn(&Game) -> Input, done: impl Fn(&Game) -> bool) {
    while !done(game) {
        assert!(game.time < 120.0, "two minutes on, the player is at {:?}", game.player.position);
        game.step(input(game));
    }
}

fn wait_for_attack(game: &mut Game, progress: f32) -> Move {
    let windup = |game: &Game| game.monsters[0].body.windup.filter(|it| it.progress >= progress);
    play_until(game, |_| WAIT, |game| windup(game).is_some());
    windup(game).unwrap().what
}

/// Runs at the nearest monster, strikes it, and jumps over blows and gaps.
fn scripted_player(game: &Game) -> Input {
    let (player, alive) = (&game.player, game.monsters.iter().filter(|it| it.body.health > 0));
    let ahead = |it: &Monster| it.body.area(&game.platforms).feet.x - player.position.x;
    let nearest = alive.clone().map(ahead).min_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap();
    let closing = nearest.abs() > 120.0 || nearest * player.facing < 0.0;
    let has_floor =
        |x: f32| game.platforms[..3].iter().any(|it| (x - it.origin.x).abs() < it.half_width);
    let gap = closing && !has_floor(player.position.x + 30.0 * nearest.signum());
    let too_wide = gap && !has_floor(player.position.x + 200.0 * nearest.signum());
    let threatened =
        alive.filter_map(|it| it.body.windup).any(|it| (0.5..1.0).contains(&it.progress));
    let waits = too_wide && player.standing_on.is_some();
    let on_ledge = player.standing_on.is_some_and(|index| index > EAST_CLIFF);
    let run = if closing && !waits { nearest.signum() } else { 0.0 };
    Input {
        run: if on_ledge { player.facing } else { run },
        jump: threatened || gap && !too_wide || player.velocity.y < 0.0,
        strike: nearest.abs() < 150.0,
    }
}

#[test]
fn a_player_who_dodges_and_strikes_wins() {
    let mut game = Game::default();
    play_until(&mut game, scripted_player, |game| game.outcome().is_some());
    assert_eq!(game.outcome(), Some(Outcome::Won));
    game.step(WAIT);
    assert!(game.monsters.iter().all(|monster| monster.mind().state == MonsterState::Dead));
}

#[test]
fn a_player_who_never_strikes_loses_and_is_left_alone() {
    for kind in [Kind::Goblin, Kind::Goblu, Kind::Obscur] {
        let mut game = duel(kind, WEST_CLIFF, -300.0);
        let stays_near = |game: &Game| {
            let strayed = game.platforms[WEST_CLIFF].origin.x - game.player.position.x;
            Input { run: if strayed.abs() > 300.0 { strayed.signum() } else { 0.0 }, ..WAIT }
        };
        play_until(&mut game, stays_near, |game| game.outcome() == Some(Outcome::Lost));
        play(&mut game, WAIT, 1.0);
        for _ in 0..600 {
            game.step(STRIKE);
            assert_eq!(game.monsters[0].mind().state, MonsterState::Idle);
        }
    }
}

#[test]
fn obscur_claws_when_near() {
    let mut game = duel(Kind::Obscur, EAST_CLIFF, 180.0);
    assert_eq!(wait_for_attack(&mut game, 1.0), Move::Claw);
    assert_eq!(game.player.health, Player::FULL_HEALTH - 1);
}

#[test]
fn obscur_casts_ice_at_where_the_player_stood() {
    for (distance, run, damage) in [(181.0, 0.0, 1), (500.0, 0.0, 1), (500.0, -1.0, 0)] {
        let mut game = duel(Kind::Obscur, EAST_CLIFF, distance);
        let stood = game.player.position;
        assert_eq!(wait_for_attack(&mut game, 0.0), Move::Ice(stood));
        play_until(&mut game, |_| Input { run, ..WAIT }, |game| !game.flashes.is_empty());
        assert_eq!((game.flashes[0].kind, game.flashes[0].area.feet), (FlashKind::Ice, stood));
        assert_eq!(game.player.health, Player::FULL_HEALTH - damage);
    }
}

#[test]
fn ice_rises_from_the_floor_under_a_jumping_player() {
    let mut game = duel(Kind::Obscur, EAST_CLIFF, 200.0);
    let stood = game.player.position;
    let jump = Input { jump: true, ..WAIT };
    play_until(&mut game, |_| jump, |game| game.monsters[0].body.windup.is_some());
    assert!(game.player.position.y < -50.0);
    assert_eq!(wait_for_attack(&mut game, 0.0), Move::Ice(stood));
}

#[test]
fn hits_wait_for_the_end_of_the_step_so_both_sides_land_theirs() {
    let mut game = duel(Kind::Goblin, WEST_CLIFF, 100.0);
    game.monsters[0].body.health = 1;
    wait_for_attack(&mut game, 0.97);
    let healths = |game: &Game| (game.player.health, game.monsters[0].body.health);

    game.decide(STRIKE);
    assert_eq!((game.blows.len(), game.hits.len()), (2, 0));
    game.step_physics();
    assert_eq!((game.hits.len(), healths(&game)), (2, (Player::FULL_HEALTH, 1)));
    game.resolve_hits();
    assert_eq!((game.hits.len(), healths(&game)), (0, (Player::FULL_HEALTH - 1, 0)));
}

#[test]
fn an_interrupted_attack_deals_no_blow() {
    let cases = [(Kind::Goblin, 0.0, Condition::Hurt), (Kind::Obscur, -60.0, Condition::Stunned)];
    for (kind, height, condition) in cases {
        let mut game = duel(kind, WEST_CLIFF, 100.0);
        wait_for_attack(&mut game, 0.5);
        game.player.position.y = height;
        game.step(WAIT);
        game.step(STRIKE);
        assert_eq!(game.monsters[0].body.condition, condition);
        play(&mut game, WAIT, 1.5);
        assert!(game.monsters[0].body.windup.is_none());
        assert_eq!(game.player.health, Player::FULL_HEALTH);
    }
}

#[test]
fn the_ferry_carries_its_goblins_patrol() {
    let mut game = Game::default();
    let (mut on_deck, mut in_world) = (0.0_f32, 0.0_f32);
    for _ in 0..3600 {
        game.step(WAIT);
        let body = &game.monsters[2].body;
        on_deck = on_deck.max(body.x.abs());
        in_world = in_world.max((body.area(&game.platforms).feet.x - 2880.0).abs());
    }
    assert!((190.0..210.0).contains(&on_deck) && in_world > 400.0, "{on_deck}, {in_world}");
}

#[test]
fn a_fight_on_the_moving_ferry_goes_as_on_land() {
    let first_wound = |platform| {
        let mut game = duel(Kind::Goblin, platform, 280.0);
        play_until(&mut game, |_| WAIT, |game| game.player.health < Player::FULL_HEALTH);
        (game.time, game.monsters[0].body.x, game.platforms[platform].shift != 0.0)
    };
    let (time, x, _) = first_wound(WEST_CLIFF);
    assert!(x < -125.0, "the goblin came only to {x}");
    assert_eq!(first_wound(FERRY), (time, x, true));
}

#[test]
fn a_fall_costs_a_heart_and_returns_the_player_to_the_cliff() {
    let mut game = Game { monsters: Vec::new(), ..Game::default() };
    game.platforms[FERRY].half_width = 0.0;
    let run = Input { run: 1.0, ..WAIT };
    play_until(&mut game, |_| run, |game| game.player.health < Player::FULL_HEALTH);
    play(&mut game, WAIT, 1.0);
    assert_eq!(game.player.standing_on, Some(WEST_CLIFF));
    assert_eq!(game.player.health, Player::FULL_HEALTH - 1);
}
