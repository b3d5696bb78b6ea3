//! Shapes in a figure's own space, where it stands at the origin and looks to the right.

use macroquad::prelude::*;

type Point = (f32, f32);

#[derive(Clone, Copy)]
pub struct Pen {
    origin: Vec2,
    facing: f32,
    rotation: Vec2,
    /// How far every colour is washed out to white.
    pub glare: f32,
    pub opacity: f32,
}

impl Pen {
    pub fn new(origin: bt_runtime::Vec2, facing: f32) -> Pen {
        Pen { origin: point(origin), facing, rotation: Vec2::X, glare: 0.0, opacity: 1.0 }
    }

    /// The pen for a limb that is jointed at `joint`. A positive angle turns it forward and down.
    pub fn jointed(self, joint: Point, angle: f32) -> Pen {
        let rotation = self.rotation.rotate(Vec2::from_angle(angle));
        Pen { origin: self.place(joint), rotation, ..self }
    }

    /// Fills a polygon, all of which can be seen from its first corner.
    pub fn shape(self, corners: &[Point], color: Color) {
        for side in corners[1..].windows(2) {
            let [a, b, c] = [corners[0], side[0], side[1]].map(|corner| self.place(corner));
            draw_triangle(a, b, c, self.ink(color));
        }
    }

    pub fn disc(self, middle: Point, radius: f32, color: Color) {
        let middle = self.place(middle);
        draw_poly(
            middle.x,
            middle.y,
            if radius > 30.0 { 40 } else { 16 },
            radius,
            0.0,
            self.ink(color),
        );
    }

    /// A line with round ends.
    pub fn stroke(self, from: Point, to: Point, width: f32, color: Color) {
        let (a, b) = (self.place(from), self.place(to));
        draw_line(a.x, a.y, b.x, b.y, width, self.ink(color));
        self.disc(from, width / 2.0, color);
        self.disc(to, width / 2.0, color);
    }

    /// The trail of a blade that has swept down in front of the origin.
    pub fn crescent(self, radius: f32, width: f32, color: Color) {
        let edges = |step: u8| {
            let along = f32::from(step) / 7.0 - 1.0;
            let inner = radius - width * (1.0 - along * along);
            [radius, inner].map(|radius| (Vec2::from_angle(along * 0.9) * radius).into())
        };
        for step in 0..14 {
            let ([a, b], [d, c]) = (edges(step), edges(step + 1));
            self.shape(&[a, b, c, d], color);
        }
    }

    fn place(self, local: Point) -> Vec2 {
        self.origin + self.rotation.rotate(local.into()) * vec2(self.facing, 1.0)
    }

    fn ink(self, color: Color) -> Color {
        blend(color, WHITE, self.glare).with_alpha(color.a * self.opacity)
    }
}

pub fn point(vector: bt_runtime::Vec2) -> Vec2 {
    Vec2::from_array(vector.into())
}

pub fn blend(from: Color, to: Color, amount: f32) -> Color {
    Color::from_vec(from.to_vec().lerp(to.to_vec(), amount))
}

pub const fn rgb(hex: u32) -> Color {
    Color::from_hex(hex)
}

/// A fixed number from 0 to 1 for each `index`, to scatter things by.
pub fn scatter(index: i32) -> f32 {
    ((index as f32 * 12.9898).sin() * 4375.85).rem_euclid(1.0)
}
