//! The colours of the light in each part of a level, which change when the boss room is sealed.

use bevy::prelude::*;

use crate::assembly::Mood;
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
pub(super) struct Palette<'a> {
    level: &'a Level,
    kit: &'a Kit,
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

/// Whether the boss room is lit as sealed. A gate that has been locked from the start does not seal it.
pub(super) fn looks_sealed(level: &Level, has_boss_gate_moved: bool) -> bool {
    let starts_shut = |gate: &Gate| gate.key.is_some() || gate.is_secret();
    let mut gates = level.gates().iter().filter(|gate| gate.kind == GateKind::Boss);
    level.is_boss_sealed() && (has_boss_gate_moved || !gates.all(starts_shut))
}

fn adapted(flame: Vec3, most_luminance: f32) -> Vec3 {
    let flame = flame.lerp(Vec3::splat(flame.max_element()), ADAPTATION);
    flame * (most_luminance / LinearRgba::from_vec3(flame).luminance()).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recipe::{Recipe, Theme};

    #[test]
    fn a_locked_boss_gate_seals_its_room_only_once_it_has_moved() {
        for (theme, is_locked) in [("crypt", true), ("castle", false)] {
            let mut recipe = Recipe::themed(Theme::named(theme).unwrap());
            recipe.set(crate::recipe::Setting::Locks, Some(is_locked.into())).unwrap();
            let mut layout = crate::generate::generate(&recipe).unwrap();
            layout.set_all_gates_open(false);
            let looks = [false, true].map(|has_moved| looks_sealed(&layout[0], has_moved));
            assert_eq!(looks, [!is_locked, true], "{theme}");
        }
    }
}
