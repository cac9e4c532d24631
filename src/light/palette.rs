//! The colours of the light in each part of a level, which change when the boss room is sealed.

use glam::Vec3;

use crate::assembly::Mood;
use crate::color::luminance;
use crate::kit::Kit;
use crate::layout::{Cell, Gate, GateKind, Level, RoomRole};

/// The eye adapts to a flame's colour, so flames are moved this far toward white.
const ADAPTATION: f32 = 0.14;
/// The most luminance of a flame, since a white lamp would outshine a torch. The boss room has more
/// flames than any other, so each gets less.
const BRIGHTEST: f32 = 0.62;
const BRIGHTEST_FOR_BOSS: f32 = 0.42;
/// The fill of a sealed room, as a share of the seal's colour.
const SEALED_FILL: f32 = 0.16;

#[derive(Clone, Copy)]
pub(crate) struct Palette<'a> {
    pub level: &'a Level,
    pub kit: &'a Kit,
    is_sealed: bool,
}

impl<'a> Palette<'a> {
    pub fn new(level: &'a Level, kit: &'a Kit, is_sealed: bool) -> Self {
        Self { level, kit, is_sealed }
    }

    /// The light of the room at `cell`, or else of the corridors. In a sealed room the flames
    /// burn in the seal's colour, and all else goes dark.
    pub fn at(self, cell: Cell) -> Mood {
        let room = self.level.room_at(cell);
        let is_boss = room.is_some_and(|room| room.role == RoomRole::Boss);
        if is_boss && self.is_sealed {
            let sealed = self.kit.lighting().sealed;
            return Mood { flame: sealed, fill: sealed * SEALED_FILL };
        }
        let Mood { flame, fill } = Mood::of(self.level, self.kit, room);
        Mood { flame: adapted(flame, if is_boss { BRIGHTEST_FOR_BOSS } else { BRIGHTEST }), fill }
    }

    /// The colour of an ordinary flame.
    pub fn torch(self) -> Vec3 {
        adapted(self.kit.lighting().torch, BRIGHTEST)
    }

    /// The gates that seal the boss room. They are lit in plain light, so that they stand out.
    pub fn seals(self) -> impl Iterator<Item = &'a Gate> {
        let gates = if self.is_sealed { self.level.gates() } else { &[] };
        gates.iter().filter(|gate| gate.kind == GateKind::Boss)
    }
}

fn adapted(flame: Vec3, most_luminance: f32) -> Vec3 {
    let flame = flame.lerp(Vec3::splat(flame.max_element()), ADAPTATION);
    flame * (most_luminance / luminance(flame)).min(1.0)
}
