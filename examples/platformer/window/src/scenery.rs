//! The sky, the hills and the platforms.

use crate::pen::{Pen, blend, rgb, scatter};
use macroquad::prelude::*;
use platformer::{Game, Platform, PlatformKind};

const GRASS: Color = rgb(0x58a06a);
const ROCK: Color = rgb(0x2b2238);

pub fn draw(game: &Game, view: Rect) {
    sky(view, game.time);
    hills(view, 0.15, 520.0, 400.0, rgb(0x5d4277));
    hills(view, 0.3, 380.0, 250.0, rgb(0x413463));
    pines(view);
    for platform in &game.platforms {
        let pen = Pen::new(platform.origin, 1.0);
        match platform.kind {
            PlatformKind::Cliff => cliff(pen, platform),
            PlatformKind::Ledge => ledge(pen, platform),
            PlatformKind::Ferry => ferry(pen, platform, game.time),
        }
    }
}

fn sky(view: Rect, time: f32) {
    clear_background(rgb(0x171633));
    let band = view.h / 64.0;
    for row in 0..64 {
        let depth = (row as f32 / 44.0).min(1.0);
        let color = blend(rgb(0x171633), rgb(0xb5627f), depth * depth);
        draw_rectangle(view.x - 20.0, view.y + row as f32 * band, view.w + 40.0, band + 1.0, color);
    }
    let unit = view.h / 900.0;
    for star in 0..70 {
        let at = view.point() + view.size() * vec2(scatter(star), scatter(star + 99) * 0.45);
        let twinkle = 0.5 + 0.3 * (time * 2.0 + star as f32).sin();
        draw_poly(at.x, at.y, 4, 2.4 * unit, 0.0, WHITE.with_alpha(twinkle));
    }
    let moon = view.point() + view.size() * vec2(0.78, 0.2);
    for (radius, alpha) in [(110.0, 0.04), (80.0, 0.07), (56.0, 1.0)] {
        draw_poly(moon.x, moon.y, 48, radius * unit, 0.0, rgb(0xfdeecb).with_alpha(alpha));
    }
}

/// The things of a far layer that are in view, each with its x. The layer moves `parallax` times
/// as fast as the ground.
fn layer(view: Rect, parallax: f32, spacing: f32) -> impl Iterator<Item = (i32, f32)> {
    let lag = view.center().x * (1.0 - parallax);
    let [first, last] = [view.left(), view.right()].map(|x| ((x - lag) / spacing) as i32);
    (first - 3..last + 3).map(move |i| (i, lag + (i as f32 + scatter(i) * 0.6) * spacing))
}

fn hills(view: Rect, parallax: f32, spacing: f32, height: f32, color: Color) {
    for (index, x) in layer(view, parallax, spacing) {
        let peak = vec2(x, -height * (0.6 + 0.5 * scatter(index + spacing as i32)));
        let (left, right) = (vec2(x - spacing * 1.3, 60.0), vec2(x + spacing * 1.3, 60.0));
        draw_triangle(peak, left, right, color);
        draw_triangle(peak, left, vec2(x - spacing * 0.4, 60.0), blend(color, PINK, 0.07));
    }
}

fn pines(view: Rect) {
    let color = rgb(0x2a2850);
    for (index, x) in layer(view, 0.6, 130.0) {
        let height = 130.0 + 120.0 * scatter(index + 7);
        for tier in [1.0, 0.75, 0.5] {
            let (top, half) = (vec2(x, 40.0 - height * tier), height * (0.45 - 0.25 * tier));
            let drop = height * 0.5;
            draw_triangle(top, top + vec2(-half, drop), top + vec2(half, drop), color);
        }
    }
    for row in 0..24 {
        let color = blend(color, rgb(0x0b0a18), row as f32 / 23.0);
        draw_rectangle(view.x - 20.0, 30.0 + row as f32 * 15.0, view.w + 40.0, 16.0, color);
    }
}

fn cliff(pen: Pen, platform: &Platform) {
    let half = platform.half_width;
    pen.shape(&[(-half, 0.0), (half, 0.0), (half, 600.0), (-half, 600.0)], ROCK);
    for stone in 0..60 {
        let (x, y) =
            ((scatter(stone) * 2.0 - 1.0) * (half - 70.0), 50.0 + scatter(stone * 7 + 90) * 300.0);
        pen.stroke((x, y), (x + 15.0 + scatter(stone + 5) * 35.0, y), 14.0, rgb(0x382c47));
    }
    turf(pen, platform);
}

fn ledge(pen: Pen, platform: &Platform) {
    let half = platform.half_width;
    let corners =
        [(-half, 4.0), (half, 4.0), (half * 0.7, 42.0), (10.0, 66.0), (-half * 0.75, 38.0)];
    pen.shape(&corners, ROCK);
    turf(pen, platform);
}

fn turf(pen: Pen, platform: &Platform) {
    let half = platform.half_width;
    pen.stroke((-half, 13.0), (half, 13.0), 18.0, rgb(0x356b55));
    pen.stroke((-half, 6.0), (half, 6.0), 12.0, GRASS);
    for tuft in 0..(half / 22.0) as i32 {
        let x = (scatter(tuft + platform.origin.x as i32) * 2.0 - 1.0) * (half - 12.0);
        pen.shape(&[(x - 6.0, 1.0), (x - 7.0, -11.0), (x, 1.0)], GRASS);
        pen.shape(&[(x - 1.0, 1.0), (x + 5.0, -16.0), (x + 6.0, 1.0)], GRASS);
    }
}

fn ferry(pen: Pen, platform: &Platform, time: f32) {
    let half = platform.half_width;
    for x in [-0.6 * half, 0.0, 0.6 * half] {
        pen.disc((x, 52.0), 36.0 + 4.0 * (time * 4.0 + x).sin(), SKYBLUE.with_alpha(0.15));
        pen.shape(&[(x - 15.0, 40.0), (x, 20.0), (x + 15.0, 40.0), (x, 76.0)], rgb(0x8fe3f5));
    }
    let hull = [(-half, 0.0), (half, 0.0), (half - 24.0, 32.0), (24.0 - half, 32.0)];
    pen.shape(&hull, rgb(0x7a4f35));
    for plank in 1..10 {
        let x = half * (plank as f32 / 5.0 - 1.0);
        pen.stroke((x, 4.0), (x, 30.0), 3.0, rgb(0x553524));
    }
    pen.stroke((-half, 4.0), (half, 4.0), 9.0, rgb(0xc08a55));
}
