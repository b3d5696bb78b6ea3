//! Blows are dealt during ticks, become hits in the physics step, and are resolved after it.
//!
//! So no brain sees its body change in mid-tick, and two who strike in one step both land their
//! blows, whichever of them comes first in a list.

use crate::{DT, Game, Monster, Platform, Player};
use bt_runtime::{Vec2, vec2};

#[derive(Clone, Copy, Debug)]
pub struct Blow {
    pub weapon: Weapon,
    pub area: Area,
    pub facing: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Weapon {
    Sword,
    FallingSword,
    Spear,
    Club,
    Claw,
    Ice,
}

pub enum Hit {
    OnPlayer(Blow),
    OnMonster(usize, Blow),
}

/// Stands for a physics engine's contact detection.
pub fn find_contacts(
    blows: &[Blow],
    player: &Player,
    monsters: &[Monster],
    platforms: &[Platform],
    mut on_contact: impl FnMut(Hit),
) {
    for &blow in blows {
        if matches!(blow.weapon, Weapon::Sword | Weapon::FallingSword) {
            for (index, Monster { body, .. }) in monsters.iter().enumerate() {
                if body.health > 0 && blow.area.overlaps(body.area(platforms)) {
                    on_contact(Hit::OnMonster(index, blow));
                }
            }
        } else if blow.area.overlaps(player.area()) {
            on_contact(Hit::OnPlayer(blow));
        }
    }
}

impl Game {
    pub(crate) fn resolve_hits(&mut self) {
        self.flashes.retain_mut(|flash| {
            flash.progress += DT / 0.5;
            flash.progress < 1.0
        });
        let mut flash = |kind, area| self.flashes.push(Flash { kind, area, progress: 0.0 });
        for blow in self.blows.drain(..) {
            match blow.weapon {
                Weapon::Ice => flash(FlashKind::Ice, blow.area),
                Weapon::Club => flash(FlashKind::Dust, blow.area),
                _ => {}
            }
        }
        for hit in self.hits.drain(..) {
            match hit {
                Hit::OnMonster(index, blow) => {
                    let body = &mut self.monsters[index].body;
                    body.take(&blow);
                    flash(FlashKind::Sparks, body.area(&self.platforms));
                }
                Hit::OnPlayer(blow) if self.player.is_vulnerable() => {
                    self.player.take(&blow);
                    flash(FlashKind::Wound, self.player.area());
                }
                Hit::OnPlayer(_) => {}
            }
        }
    }
}

/// Something to draw for a moment. It has no effect on the game.
#[derive(Clone, Copy, Debug)]
pub struct Flash {
    pub kind: FlashKind,
    pub area: Area,
    /// From 0 to 1.
    pub progress: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FlashKind {
    Sparks,
    Wound,
    Dust,
    Ice,
}

/// An upright box in the world.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    /// The middle of its bottom.
    pub feet: Vec2,
    pub size: Vec2,
}

impl Area {
    pub(crate) fn ahead_of(feet: Vec2, facing: f32, reach: f32, height: f32) -> Area {
        Area { feet: feet + vec2(facing * reach / 2.0, 0.0), size: vec2(reach, height) }
    }

    pub fn middle(self) -> Vec2 {
        self.feet - vec2(0.0, self.size.y / 2.0)
    }

    fn overlaps(self, other: Area) -> bool {
        let (apart, touching) = (self.middle() - other.middle(), (self.size + other.size) / 2.0);
        apart.x.abs() < touching.x && apart.y.abs() < touching.y
    }
}
