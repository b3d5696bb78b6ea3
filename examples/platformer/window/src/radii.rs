//! What Tab shows: each monster's radii and state, read from its blackboard.

use crate::hud::{caption, centred};
use crate::pen::{point, rgb};
use macroquad::prelude::*;
use platformer::{Game, Monster};

const AGGRO: Color = rgb(0xffd75e);
const ATTACK: Color = rgb(0xff6b6b);
const LEASH: Color = rgb(0x6ee7d8);

fn living(game: &Game) -> impl Iterator<Item = &Monster> {
    game.monsters.iter().filter(|monster| monster.body.health > 0)
}

/// Draws in the world, where one pixel is `pixel` long.
pub fn draw(game: &Game, pixel: f32) {
    let ring = |at: Vec2, radius, color: Color| {
        draw_poly_lines(at.x, at.y, 120, radius, 0.0, 2.0 * pixel, color.with_alpha(0.75));
    };
    for monster in living(game) {
        let (body, mind) = (&monster.body, monster.mind());
        let feet = point(body.area(&game.platforms).feet);
        draw_poly(feet.x, feet.y, 120, mind.aggro_radius, 0.0, AGGRO.with_alpha(0.04));
        ring(feet, mind.aggro_radius, AGGRO);

        // The attack range is horizontal, so it is no circle.
        let (range, y) = (body.kind.attack_range(), feet.y + 100.0);
        draw_line(feet.x - range, y, feet.x + range, y, 3.0 * pixel, ATTACK);
        for x in [feet.x - range, feet.x + range] {
            draw_line(x, y, x, feet.y - 150.0, 2.0 * pixel, ATTACK);
        }

        if let Some(home) = mind.home.filter(|_| mind.leash_radius > 0.0) {
            let home = point(game.platforms[body.platform].origin + home);
            ring(home, mind.leash_radius, LEASH);
            draw_triangle(
                home + vec2(0.0, 20.0),
                home + vec2(-16.0, 50.0),
                home + vec2(16.0, 50.0),
                LEASH,
            );
        }
    }
}

/// Draws on the screen.
pub fn label(game: &Game, camera: &Camera2D) {
    for monster in living(game) {
        let (area, mind) = (monster.body.area(&game.platforms), monster.mind());
        let at = camera.world_to_screen(point(area.feet) - vec2(0.0, area.size.y + 62.0));
        let returning = if mind.returning { " home" } else { "" };
        centred(&format!("{:?}: {:?}{returning}", monster.body.kind, mind.state), at, 16.0, WHITE);
    }
    let legend = [("aggro radius", AGGRO), ("attack range", ATTACK), ("home and leash", LEASH)];
    for (row, (name, color)) in legend.into_iter().enumerate() {
        caption(name, vec2(24.0, 84.0 + 24.0 * row as f32), 16.0, color);
    }
}
