//! The rules of play: what a player can reach, and when the boss room seals. The Bevy plugin, a
//! [`Game`](super::Game) and the [`Walker`](crate::walk::Walker) all apply these, so a playtest
//! behaves like the game.

use glam::{Vec3, Vec3Swizzles};

use crate::assembly::Shell;
use crate::kit::Kit;
use crate::layout::{Cell, Facing, Gate, GateKind, Key, Layout, Level, Place, Room, Side};

/// A gate is in reach this many cells from its middle.
const GATE_REACH: f32 = 1.05;
/// A key is taken from its own cell or, since it may lie on a table, from this many cells away.
const KEY_REACH: f32 = 0.75;
/// The boss gates start to shut only when the players are this many cells further from them than
/// they need to be. Otherwise one step back would open them again.
const SEAL_MARGIN: f32 = 0.2;

/// Where someone stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stance {
    pub place: Place,
    /// In the space of the whole dungeon.
    pub position: Vec3,
}

impl Stance {
    pub fn at(position: Vec3, layout: &Layout, kit: &Kit) -> Self {
        Self { place: layout.place_at(position, kit), position }
    }

    /// How far above or below its floor this is. `None` if it is not in the dungeon.
    pub fn height_over_floor(&self, layout: &Layout, kit: &Kit) -> Option<f32> {
        let height = (self.position.y - kit.floor_of_level(self.place.level)).abs();
        let is_over_floor = layout[self.place.level].is_floor(self.place.cell);
        (is_over_floor && height < kit.storey_height()).then_some(height)
    }

    /// The nearest gate that is within about a cell, and not behind a wall.
    pub fn gate_in_reach<'a>(&self, layout: &'a Layout, kit: &Kit) -> Option<&'a Gate> {
        let (level, size) = (layout.get(self.place.level)?, kit.cell_size());
        let distance = |side: &Side| side.to_world(size).xz().distance(self.position.xz());
        let open_sides = self.place.cell.sides().into_iter().filter(|&side| level.can_cross(side));
        let cells = open_sides.map(Side::beyond).chain([self.place.cell]);
        let nearest = cells
            .flat_map(Cell::sides)
            .filter(|side| level.gate_on(*side).is_some() && distance(side) < GATE_REACH * size)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        level.gate_on(nearest?)
    }

    /// The keys that are near enough to pick up.
    pub fn keys_in_reach<'a>(
        self,
        layout: &'a Layout,
        kit: &Kit,
    ) -> impl Iterator<Item = &'a Key> + use<'a> {
        let (cell, size) = (self.place.cell, kit.cell_size());
        layout.get(self.place.level).into_iter().flat_map(move |level| {
            level.keys().iter().filter(move |key| {
                let leads_here = |side: Side| side.beyond() == cell && level.can_cross(side);
                let is_beside = Facing::ALL.iter().any(|&facing| leads_here(key.cell.side(facing)));
                let distance = self.position.xz().distance(key.cell.to_world(size).xz());
                key.cell == cell || is_beside && distance < KEY_REACH * size
            })
        })
    }
}

/// How the fight in the boss room stands. Set it to [`Won`](Self::Won) when the boss falls; the
/// rules set the others. In Bevy it is a component of the boss room's entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "bevy", derive(bevy::prelude::Component))]
#[non_exhaustive]
pub enum BossFight {
    /// Not every player is inside and clear of the gates. A fight comes back to this if all are
    /// taken out of the room, as when they die.
    #[default]
    Waiting,
    /// The gates are shutting. They open again if a player gets in their way.
    Closing,
    /// They are shut, and open for no one.
    Sealed,
    /// They are open again, and stay so.
    Won,
}

impl BossFight {
    /// Whether the gates are held shut.
    pub fn is_on(self) -> bool {
        matches!(self, Self::Closing | Self::Sealed)
    }
}

/// The boss room and the gates that seal it.
pub(crate) struct Arena<'a> {
    pub level_index: usize,
    pub room: &'a Room,
    level: &'a Level,
    kit: &'a Kit,
}

impl<'a> Arena<'a> {
    pub fn of(layout: &'a Layout, kit: &'a Kit) -> Option<Self> {
        let level_index = layout.boss()?.level;
        let level = &layout[level_index];
        Some(Self { level_index, room: level.boss_room()?, level, kit })
    }

    /// The gates of its own entrances, and any other boss gates unless more rooms lie behind it.
    pub fn gates(&self) -> impl Iterator<Item = &'a Gate> {
        let is_inside = |cell| self.level.room_at(cell).is_some_and(|room| room.id == self.room.id);
        self.level.gates().iter().filter(move |gate| {
            is_inside(gate.cell) != is_inside(gate.side().beyond())
                || gate.kind == GateKind::Boss && !self.room.details().leads_on
        })
    }

    /// The state that follows `fight`. `party` has each player with the radius of its body, and
    /// `gates_at_rest` says whether the leaves have stopped moving.
    pub fn next(
        &self,
        fight: BossFight,
        party: &[(Stance, f32)],
        gates_at_rest: bool,
    ) -> BossFight {
        let all_are_clear = |margin: f32| {
            let margin = margin * self.kit.cell_size();
            let is_clear = |&(stance, radius): &(Stance, f32)| {
                self.contains(stance) && self.is_clear_of_gates(stance.position, radius + margin)
            };
            !party.is_empty() && party.iter().all(is_clear)
        };
        match fight {
            BossFight::Waiting if all_are_clear(SEAL_MARGIN) => BossFight::Closing,
            BossFight::Closing if !all_are_clear(0.0) => BossFight::Waiting,
            BossFight::Closing if gates_at_rest => BossFight::Sealed,
            BossFight::Sealed if !party.iter().any(|&(stance, _)| self.encloses(stance)) => {
                BossFight::Waiting
            }
            unchanged => unchanged,
        }
    }

    /// Whether `position` is further than `distance` from all that the gates' leaves pass through.
    fn is_clear_of_gates(&self, position: Vec3, distance: f32) -> bool {
        let shell = Shell::new(self.level, self.kit);
        let mut sweeps = self.gates().flat_map(|gate| shell.reach_of(gate));
        sweeps.all(|sweep| {
            position.clamp(sweep.min, sweep.max).xz().distance(position.xz()) > distance
        })
    }

    fn contains(&self, Stance { place, .. }: Stance) -> bool {
        place.level == self.level_index && self.room.cells.binary_search(&place.cell).is_ok()
    }

    /// A block gate's leaf is in the middle of its doorway, so a player may be shut in there too.
    fn encloses(&self, stance: Stance) -> bool {
        self.contains(stance)
            || self.gates().any(|gate| gate.cell.on(self.level_index) == stance.place)
    }
}
