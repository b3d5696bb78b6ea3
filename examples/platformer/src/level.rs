//! Two cliffs, a ferry between them, and who lives where.

use crate::{Kind, Monster};
use bt_runtime::{Vec2, vec2};

pub const START: Vec2 = vec2(100.0, 0.0);
pub const WEST_CLIFF: usize = 0;
pub const FERRY: usize = 1;
pub const EAST_CLIFF: usize = 2;
/// How far past a platform's edge the player can still stand.
pub const TOEHOLD: f32 = 15.0;
const FERRY_MIDWAY: f32 = 2880.0;

#[derive(Clone, Copy, Debug)]
pub struct Platform {
    pub kind: PlatformKind,
    /// The middle of its top, in the world. It is the origin for the monsters on it.
    pub origin: Vec2,
    pub half_width: f32,
    /// How far it moved in the last step.
    pub shift: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlatformKind {
    /// Solid all the way down.
    Cliff,
    /// The player can jump up through it.
    Ledge,
    /// A ledge that moves.
    Ferry,
}

pub fn platforms() -> Vec<Platform> {
    use PlatformKind::*;
    let layout = [
        (Cliff, 1050.0, 0.0, 1250.0),
        (Ferry, FERRY_MIDWAY, 0.0, 300.0),
        (Cliff, 4660.0, 0.0, 1200.0),
        (Ledge, 560.0, -170.0, 110.0),
        (Ledge, 900.0, -320.0, 130.0),
        (Ledge, 1550.0, -180.0, 140.0),
        (Ledge, 3850.0, -180.0, 120.0),
        (Ledge, 4220.0, -330.0, 130.0),
        (Ledge, 4750.0, -180.0, 110.0),
        (Ledge, 5550.0, -180.0, 110.0),
    ];
    let platform =
        |(kind, x, y, half_width)| Platform { kind, origin: vec2(x, y), half_width, shift: 0.0 };
    layout.map(platform).into()
}

pub fn monsters(platforms: &[Platform]) -> Vec<Monster> {
    let layout = [
        (Kind::Goblin, WEST_CLIFF, 1150.0, 200.0),
        (Kind::Goblin, WEST_CLIFF, 1900.0, 250.0),
        (Kind::Goblin, FERRY, FERRY_MIDWAY, 200.0),
        (Kind::Goblu, EAST_CLIFF, 4200.0, 220.0),
        (Kind::Obscur, EAST_CLIFF, 5200.0, 0.0),
    ];
    let spawn = |((kind, platform, x, patrol), seed): ((_, usize, f32, _), _)| {
        Monster::new(kind, platform, x - platforms[platform].origin.x, patrol, seed)
    };
    layout.into_iter().zip(0..).map(spawn).collect()
}

impl Platform {
    /// Where the level ends, in the west and in the east.
    pub fn ends(platforms: &[Platform]) -> (f32, f32) {
        let (west, east) = (platforms[WEST_CLIFF], platforms[EAST_CLIFF]);
        (west.origin.x - west.half_width, east.origin.x + east.half_width)
    }

    /// The nearest floor straight below a point, or over the chasm the point itself.
    pub(crate) fn floor_under(platforms: &[Platform], point: Vec2) -> Vec2 {
        let is_below = |platform: &&Platform| {
            platform.origin.y >= point.y
                && (platform.origin.x - point.x).abs() <= platform.half_width + TOEHOLD
        };
        let floors = platforms.iter().filter(is_below).map(|platform| platform.origin.y);
        vec2(point.x, floors.reduce(f32::min).unwrap_or(point.y))
    }

    pub(crate) fn advance(&mut self, time: f32) {
        if self.kind == PlatformKind::Ferry {
            let x = FERRY_MIDWAY + 260.0 * (time * 0.8).sin();
            (self.shift, self.origin.x) = (x - self.origin.x, x);
        }
    }
}
