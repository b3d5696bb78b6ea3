//! Warnings of blows, their flashes, and what hangs over a monster's head.

use crate::figures::ICE;
use crate::pen::{Pen, rgb, scatter};
use bt_runtime::monster::Condition;
use macroquad::prelude::*;
use platformer::{Area, Flash, FlashKind, Game, MonsterBody, Move, Windup};

pub fn draw(game: &Game) {
    for body in game.monsters.iter().map(|monster| &monster.body).filter(|body| body.health > 0) {
        overhead(body, body.area(&game.platforms), game.time);
        if let Some(windup) = body.windup.filter(|windup| windup.progress < 1.0) {
            warning(windup);
        }
    }
    for flash in &game.flashes {
        match flash.kind {
            FlashKind::Sparks => burst(flash, flash.area.middle(), GOLD),
            FlashKind::Wound => burst(flash, flash.area.middle(), rgb(0xff5566)),
            FlashKind::Dust => burst(flash, flash.area.feet, BEIGE),
            FlashKind::Ice => icicles(flash),
        }
    }
}

fn overhead(body: &MonsterBody, area: Area, time: f32) {
    let pen = Pen::new(area.feet, 1.0).jointed((0.0, -area.size.y - 32.0), 0.0);
    let full = body.kind.full_health();
    for pip in 0..full {
        let x = (pip as f32 - (full - 1) as f32 / 2.0) * 13.0;
        pen.disc((x, 0.0), 5.0, if pip < body.health { rgb(0xff6b6b) } else { rgb(0x15122a) });
    }
    if body.condition == Condition::Stunned {
        for star in 0..4 {
            let around = Vec2::from_angle(time * 7.0 + star as f32 * 1.57);
            pen.disc((around.x * 34.0, 20.0 + around.y * 7.0), 6.0, YELLOW);
        }
    }
}

/// Marks where a blow is about to fall, and fills the mark as it nears.
fn warning(Windup { what, area, progress }: Windup) {
    let color = if matches!(what, Move::Ice(_)) { ICE } else { rgb(0xff5544) };
    let (pen, half) = (Pen::new(area.feet, 1.0), area.size.x / 2.0);
    let top = -area.size.y * progress;
    pen.shape(&[(-half, 0.0), (half, 0.0), (half, top), (-half, top)], color.with_alpha(0.18));
    pen.stroke((-half, 0.0), (half, 0.0), 6.0, color);
}

fn burst(flash: &Flash, from: bt_runtime::Vec2, color: Color) {
    let (pen, left) = (Pen::new(from, 1.0), 1.0 - flash.progress);
    for spark in 0..14 {
        let flown = (1.0 - left.powi(3)) * (50.0 + 70.0 * scatter(spark));
        let ray = pen.jointed((0.0, 0.0), spark as f32 * 0.45);
        ray.stroke((flown, 0.0), (flown + 16.0 * left, 0.0), 7.0 * left, color);
    }
}

fn icicles(flash: &Flash) {
    let mut pen = Pen::new(flash.area.feet, 1.0);
    pen.opacity = (3.0 - 3.0 * flash.progress).min(1.0);
    for side in [-1.0_f32, 1.0, -0.5, 0.5, 0.0] {
        let tip =
            (0.0, -flash.area.size.y * (flash.progress * 10.0).min(1.0) * (1.0 - side.abs() * 0.4));
        let icicle = pen.jointed((side * flash.area.size.x * 0.36, 4.0), side * 0.25);
        icicle.shape(&[(-19.0, 0.0), tip, (19.0, 0.0)], ICE);
        icicle.shape(&[(-19.0, 0.0), tip, (-4.0, 0.0)], WHITE);
    }
}
