//! Turns a layout and a kit into placed pieces. The viewer, the exports and the check all start
//! from these, so they see the same pieces in the same places.

mod body;
mod colliders;
mod corners;
mod cuts;
pub(crate) mod dice;
mod dressing;
mod flights;
mod floors;
mod furniture;
mod gates;
mod headroom;
mod ledges;
mod mood;
mod placed;
mod posts;
mod purposes;
mod relief;
mod shell;
mod slants;
mod space;
mod strips;
mod tiling;
mod upper_walls;
mod variants;
mod wall_boxes;
mod wall_families;
mod z_fighting;

pub use body::Body;
pub(crate) use colliders::stairwell_colliders;
pub use colliders::{Collider, ColliderKind};
pub(crate) use colliders::{Ramp, THINNEST, barrier_of, flight_ramps, merged, stands_in_the_way};
pub(crate) use flights::Slant;
pub use furniture::Furniture;
pub(crate) use mood::Mood;
pub use placed::{Anchor, Placed};
pub(crate) use shell::Shell;
pub(crate) use space::{on_plan, to_world};
pub(crate) use strips::Strip;
pub(crate) use tiling::{square_around, strips};

use crate::kit::Kit;
use crate::layout::{Layout, Level, Region, Slope};
pub use crate::terms::Purpose;

/// Choices that change an assembly, but not its layout.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// How densely rooms are furnished: 0 for bare, 1 as usual, at most 2.
    pub props: f32,
    /// Whether each floor cell gets a ceiling.
    pub ceiling: bool,
    /// How many [markers](crate::play::markers) are added to the layout's own. They move no piece.
    pub markers: MarkerDensity,
    /// The radius of the [`Body`] that must reach every cell, in metres. By default, a person's.
    pub agent_radius: Option<f32>,
    /// The height of that body, in metres. By default it is a person's.
    pub agent_height: Option<f32>,
}

/// How many markers of each kind are added: 0 for none, which is the default; 1 as usual; at most 4.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MarkerDensity {
    /// The density of markers named `enemy`.
    pub enemies: f32,
    /// The density of markers named `loot`.
    pub loot: f32,
    /// The density of markers named `trap`.
    pub traps: f32,
}

impl MarkerDensity {
    /// The same density for every kind.
    pub fn all(density: f32) -> Self {
        Self { enemies: density, loot: density, traps: density }
    }

    /// Whether no marker is added.
    pub fn is_none(&self) -> bool {
        ![self.enemies, self.loot, self.traps].iter().any(|&density| density > 0.0)
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            props: 1.0,
            ceiling: false,
            markers: MarkerDensity::default(),
            agent_radius: None,
            agent_height: None,
        }
    }
}

/// The placed pieces for one layout and one kit: the shell (floors, walls, corners, gates, stairs
/// and ceilings), then the dressing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assembly {
    pieces: Vec<Placed>,
}

impl Assembly {
    /// Assembles every level, and lowers each by [`Kit::storey_height`] for each level above it.
    pub fn new(layout: &Layout, kit: &Kit, options: Options) -> Self {
        let assemble = |index| Self::of_level(&layout[index], kit, options).lowered(index, kit);
        let mut levels = (0..layout.count()).map(|index| assemble(index).pieces);
        let mut pieces = levels.next().unwrap_or_default();
        pieces.extend(levels.flatten());
        Self { pieces }
    }

    /// Assembles one level, in its own space.
    pub(crate) fn of_level(level: &Level, kit: &Kit, options: Options) -> Self {
        Self::of_region(level, kit, options, level.region().grown(1))
    }

    pub(crate) fn lowered(mut self, level: usize, kit: &Kit) -> Self {
        if level > 0 {
            for placed in &mut self.pieces {
                *placed = Placed { level, ..placed.raised(kit.floor_of_level(level)) };
            }
        }
        self
    }

    /// Exactly those pieces of `level` that belong to a cell of `region`, in that level's own space.
    pub fn of_region(level: &Level, kit: &Kit, options: Options, region: Region) -> Self {
        Self::of_part(level, kit, options, region, None)
    }

    /// See [`dressing::place`] for `for_next_strip`.
    fn of_part(
        level: &Level,
        kit: &Kit,
        options: Options,
        region: Region,
        for_next_strip: Option<&mut Vec<Placed>>,
    ) -> Self {
        let shell = Shell::new(level, kit);
        // A dressed dungeon has up to five pieces for each floor cell.
        let mut pieces = Vec::with_capacity(level.floor_in(region).count() * 5);
        let walls = shell.place(region, &mut pieces);
        if options.ceiling {
            for ceiling in level.floor_in(region).filter_map(|cell| shell.ceiling(cell)) {
                shell.add_tile(ceiling, || None, &mut pieces);
            }
            let exits = level.flights().iter().filter(|flight| !flight.is_joined);
            for flight in exits.filter(|flight| flight.slope == Slope::Up) {
                shell.add_hood(flight.region(), None, region, &mut pieces);
            }
        }
        dressing::place(&shell, walls, options, region, &mut pieces, for_next_strip);
        Self { pieces }
    }

    /// Every placed piece, from the top level down.
    pub fn pieces(&self) -> &[Placed] {
        &self.pieces
    }

    pub(crate) fn into_pieces(self) -> Vec<Placed> {
        self.pieces
    }
}
