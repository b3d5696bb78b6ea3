//! The player and the three monsters.

use crate::pen::{Pen, rgb};
use bt_runtime::monster::Condition;
use macroquad::prelude::*;
use platformer::{Game, Kind, MonsterBody, Move, Player};

const STEEL: Color = rgb(0xdfe6f0);
const WOOD: Color = rgb(0x8a5a36);
const DARK: Color = rgb(0x15122a);
pub const ICE: Color = rgb(0x9fe8ff);

pub fn draw(game: &Game) {
    for monster in &game.monsters {
        let body = &monster.body;
        let mut pen = Pen::new(body.area(&game.platforms).feet, body.facing);
        pen.glare = (1.0 - body.since_hit * 6.0).max(0.0);
        match body.condition {
            Condition::Dead if body.since_hit > 1.2 => continue,
            Condition::Dead => {
                pen = toppled(pen, body.since_hit);
                pen.opacity = (2.4 - body.since_hit * 2.0).min(1.0);
            }
            Condition::Hurt | Condition::Stunned => pen = pen.jointed((0.0, 0.0), -0.18),
            Condition::Able => {}
        }
        let stride = if body.velocity == 0.0 { 0.0 } else { (game.time * 11.0).sin() };
        match body.kind {
            Kind::Goblin => goblin(pen, stride, swing(body)),
            Kind::Goblu => goblu(pen, stride, swing(body)),
            Kind::Obscur => obscur(pen, body, game.time),
        }
    }
    knight(&game.player, game.time);
}

fn toppled(pen: Pen, seconds: f32) -> Pen {
    pen.jointed((0.0, -12.0), -(seconds * 5.0).min(1.5))
}

/// 0 at rest, sinking to -1 as the weapon is drawn back, and 1 as the blow falls.
fn swing(body: &MonsterBody) -> f32 {
    match body.windup.map_or(0.0, |windup| windup.progress) {
        early @ ..0.85 => -early / 0.85,
        falling @ ..1.0 => (falling - 0.925) / 0.075,
        late => ((1.6 - late) / 0.3).min(1.0),
    }
}

fn legs(pen: Pen, length: f32, width: f32, stride: f32, color: Color) {
    for side in [-1.0, 1.0] {
        let leg = pen.jointed((side * width * 0.6, -length), side * stride * 0.7);
        leg.stroke((0.0, 0.0), (0.0, length - width / 2.0), width, color);
    }
}

fn knight(player: &Player, time: f32) {
    let mut pen = Pen::new(player.position, player.facing);
    if player.health == 0 {
        pen = toppled(pen, player.since_wound);
    } else if !player.is_vulnerable() && (time * 14.0).fract() < 0.5 {
        pen.glare = 0.7;
    }
    let pace = (player.velocity.x.abs() / 440.0).min(1.0);
    let stride = if player.standing_on.is_some() { (time * 17.0).sin() * pace } else { 0.9 };
    let flutter = pace * (22.0 + 5.0 * (time * 20.0).sin());
    let cape = [(0.0, -66.0), (-12.0, -62.0), (-26.0 - flutter, -18.0 - flutter), (-4.0, -24.0)];
    pen.shape(&cape, rgb(0xd9434f));
    legs(pen, 30.0, 11.0, stride, rgb(0x8793b3));
    pen.stroke((0.0, -52.0), (0.0, -38.0), 28.0, rgb(0xb7c2da));
    pen.stroke((-12.0, -33.0), (12.0, -33.0), 5.0, GOLD);
    pen.stroke((-2.0, -93.0), (-18.0, -88.0), 9.0, rgb(0xd9434f));
    pen.disc((1.0, -76.0), 16.0, STEEL);
    pen.stroke((4.0, -77.0), (14.0, -77.0), 5.0, DARK);

    let slash = (player.since_strike / 0.25).min(1.0);
    let angle = if slash < 1.0 { (slash * 7.0 - 1.2).min(0.6) } else { -0.8 };
    let arm = pen.jointed((8.0, -46.0), angle);
    arm.shape(&[(16.0, -4.0), (66.0, -4.0), (78.0, 0.0), (66.0, 4.0), (16.0, 4.0)], WHITE);
    arm.stroke((16.0, -9.0), (16.0, 9.0), 5.0, GOLD);
    arm.disc((7.0, 0.0), 7.0, rgb(0x8793b3));
    pen.jointed((40.0, -48.0), 0.0).crescent(85.0, 30.0, WHITE.with_alpha(0.9 * (1.0 - slash)));
}

fn goblin(pen: Pen, stride: f32, swing: f32) {
    let skin = rgb(0x8fce55);
    legs(pen, 22.0, 9.0, stride, rgb(0x5f9a3c));
    let pen = pen.jointed((0.0, -stride.abs() * 3.0), swing * 0.15);
    pen.shape(&[(-13.0, -48.0), (13.0, -48.0), (18.0, -17.0), (-18.0, -17.0)], rgb(0x9a5b34));
    pen.shape(&[(-8.0, -68.0), (-40.0, -78.0), (-10.0, -52.0)], skin);
    pen.shape(&[(12.0, -70.0), (38.0, -80.0), (18.0, -56.0)], skin);
    pen.disc((3.0, -61.0), 19.0, skin);
    for x in [3.0, 15.0] {
        pen.disc((x, -64.0), 4.5, rgb(0xfff3a0));
        pen.disc((x + 1.5, -64.0), 2.2, DARK);
    }
    pen.stroke((3.0, -52.0), (15.0, -53.0), 3.0, DARK);
    let thrust = swing * if swing > 0.0 { 70.0 } else { 26.0 };
    let spear = pen.jointed((thrust, -34.0), (swing.abs() - 1.0) * 0.2 - swing * 0.15);
    spear.stroke((-45.0, 0.0), (56.0, 0.0), 5.0, rgb(0xc9a26b));
    spear.shape(&[(52.0, 0.0), (58.0, -7.0), (80.0, 0.0), (58.0, 7.0)], STEEL);
    pen.stroke((0.0, -40.0), (8.0 + thrust * 0.4, -34.0), 9.0, skin);
}

fn goblu(pen: Pen, stride: f32, swing: f32) {
    let (skin, shade) = (rgb(0x5aa3dd), rgb(0x3d78b3));
    legs(pen, 34.0, 26.0, stride * 0.6, shade);
    let pen = pen.jointed((0.0, -stride.abs() * 4.0), swing * 0.12);
    pen.disc((0.0, -70.0), 50.0, skin);
    pen.disc((14.0, -60.0), 31.0, rgb(0x9ccdf0));
    pen.shape(&[(-44.0, -42.0), (44.0, -42.0), (24.0, -16.0), (-26.0, -18.0)], rgb(0x6b4229));
    pen.shape(&[(0.0, -130.0), (-8.0, -158.0), (14.0, -138.0)], STEEL);
    pen.shape(&[(24.0, -138.0), (42.0, -158.0), (38.0, -128.0)], STEEL);
    pen.disc((19.0, -117.0), 26.0, skin);
    pen.stroke((14.0, -105.0), (38.0, -105.0), 4.0, DARK);
    for x in [18.0, 34.0] {
        pen.disc((x, -123.0), 4.0, DARK);
        pen.shape(&[(x - 4.0, -104.0), (x, -116.0), (x + 4.0, -104.0)], WHITE);
    }
    let arm = pen.jointed((-8.0, -84.0), -0.15 + swing * if swing > 0.0 { 0.3 } else { 1.9 });
    let reach = 130.0 + 65.0 * swing.abs();
    arm.shape(&[(36.0, 14.0), (reach, -8.0), (reach, 36.0), (36.0, 24.0)], WOOD);
    arm.disc((reach, 14.0), 23.0, WOOD);
    for (x, y) in [(6.0, 4.0), (-4.0, 24.0), (-22.0, 10.0)] {
        arm.disc((reach + x, y), 4.0, STEEL);
    }
    arm.stroke((0.0, 0.0), (50.0, 19.0), 24.0, shade);
}

fn obscur(pen: Pen, body: &MonsterBody, time: f32) {
    let (robe, swing) = (rgb(0x7a45c2), swing(body));
    let pen = pen.jointed((0.0, -8.0 + 5.0 * (time * 2.5).sin()), swing * 0.1);
    pen.disc((0.0, -72.0), 84.0, robe.with_alpha(0.16));
    pen.shape(&[(-18.0, -108.0), (20.0, -108.0), (38.0, -20.0), (-42.0, -20.0)], robe);
    for x in [-42.0, -22.0, -2.0, 18.0] {
        let tip = (x + 6.0 + 5.0 * (time * 5.0 + x).sin(), 2.0);
        pen.shape(&[(x, -21.0), (x + 20.0, -21.0), tip], robe);
    }
    pen.shape(&[(4.0, -100.0), (20.0, -20.0), (-6.0, -20.0)], rgb(0x4c2888));
    pen.shape(&[(8.0, -140.0), (-38.0, -150.0), (-20.0, -108.0)], robe);
    pen.disc((2.0, -118.0), 25.0, robe);
    pen.disc((9.0, -116.0), 16.0, DARK);
    pen.disc((6.0, -118.0), 3.5, ICE);
    pen.disc((18.0, -118.0), 3.5, ICE);

    let casts = body.windup.is_some_and(|windup| matches!(windup.what, Move::Ice(_)));
    let arm = pen.jointed((8.0, -88.0), if casts { -0.8 } else { 0.6 + swing.min(0.0) * 2.2 });
    arm.stroke((0.0, 0.0), (40.0, 0.0), 15.0, rgb(0x9966dd));
    for finger in [-0.35, 0.0, 0.35] {
        arm.jointed((44.0, 0.0), finger).shape(&[(0.0, -4.0), (34.0, 4.0), (0.0, 4.0)], STEEL);
    }
    if casts {
        arm.disc((84.0, 0.0), 26.0 * swing.abs(), ICE.with_alpha(0.3));
        arm.disc((84.0, 0.0), 13.0 * swing.abs(), ICE);
    } else if swing > 0.0 {
        for radius in [80.0, 100.0, 120.0] {
            pen.jointed((60.0, -60.0), 0.0).crescent(radius, 10.0, PINK.with_alpha(swing));
        }
    }
}
