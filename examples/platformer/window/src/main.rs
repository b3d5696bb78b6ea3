//! The platformer's window: keys in, shapes out.

mod effects;
mod figures;
mod hud;
mod pen;
mod radii;
mod scenery;

use macroquad::prelude::*;
use platformer::{Game, Input, Platform, STEP};

fn window() -> Conf {
    Conf {
        window_title: "Goblin, Goblu and Obscur".into(),
        window_width: 1280,
        window_height: 720,
        sample_count: 4,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    let mut game = Game::default();
    let mut view = View { x: 0.0, height: View::NEAR };
    let (mut shows_radii, mut unplayed) = (false, 0.0);
    let mut input = Input::default();
    while !is_key_pressed(KeyCode::Escape) {
        shows_radii ^= is_key_pressed(KeyCode::Tab);
        if is_key_pressed(KeyCode::R) {
            game = Game::default();
        }

        // After a stall the game slows down, instead of leaping ahead.
        let elapsed = get_frame_time().min(0.1);
        unplayed += elapsed;
        input = read_keys(input);
        let steps = (unplayed / STEP.as_secs_f32()) as u32;
        unplayed -= steps as f32 * STEP.as_secs_f32();
        if steps > 0 {
            (0..steps).for_each(|_| game.step(input));
            input = Input::default();
        }

        view.follow(&game, shows_radii, elapsed);
        draw(&game, view.rect(), shows_radii);
        next_frame().await;
    }
}

/// Adds to the keys that no step has seen yet, so that a quick tap is never lost.
fn read_keys(unseen: Input) -> Input {
    use KeyCode::*;
    let any = |keys: &[KeyCode]| keys.iter().any(|&key| is_key_down(key) || is_key_pressed(key));
    Input {
        run: f32::from(any(&[Right, D])) - f32::from(any(&[Left, A])),
        jump: unseen.jump || any(&[Space, Up, W]),
        strike: unseen.strike || any(&[X, J]),
    }
}

fn draw(game: &Game, view: Rect, shows_radii: bool) {
    let wound = (0.25 - game.player.since_wound).max(0.0);
    let shake = vec2((game.time * 90.0).sin(), (game.time * 70.0).cos()) * wound * 50.0;
    let camera =
        Camera2D { target: view.center() + shake, zoom: 2.0 / view.size(), ..Camera2D::default() };
    set_camera(&camera);
    scenery::draw(game, view);
    if shows_radii {
        radii::draw(game, view.h / screen_height());
    }
    figures::draw(game);
    effects::draw(game);

    set_default_camera();
    if shows_radii {
        radii::label(game, &camera);
    }
    hud::draw(game);
}

/// The part of the world that is shown.
struct View {
    x: f32,
    height: f32,
}

impl View {
    const NEAR: f32 = 900.0;
    /// High enough for an aggro radius.
    const FAR: f32 = 1500.0;

    fn follow(&mut self, game: &Game, shows_radii: bool, elapsed: f32) {
        let ease = 1.0 - (-5.0 * elapsed).exp();
        self.height += (if shows_radii { Self::FAR } else { Self::NEAR } - self.height) * ease;
        self.x += (game.player.position.x + game.player.facing * 100.0 - self.x) * ease;
        let ((west, east), half) = (Platform::ends(&game.platforms), self.rect().w / 2.0);
        self.x = self.x.min(east - half).max(west + half);
    }

    fn rect(&self) -> Rect {
        let width = self.height * screen_width() / screen_height();
        Rect::new(self.x - width / 2.0, self.height * -0.77, width, self.height)
    }
}
