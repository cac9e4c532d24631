//! A dungeon as plain data that an engine can build node for node: batches of meshes, baked light,
//! collision, navigation, gates, rooms and marks. The Godot add-on is made from it, and
//! [`Game`](crate::play::Game) has the rules.
//!
//! Positions are in the space of the whole dungeon, unless an item says otherwise. Names and
//! `extras` are those of a GLB.

mod collision;
mod extras;
mod gate;
mod level;
mod light_map;
mod marks;
mod names;
mod square;
mod warnings;

use rayon::prelude::*;
use serde_json::Value;

pub(crate) use collision::{Collision, solid_box};
pub(crate) use extras::Extras;
pub use gate::{SceneGate, SceneLeaf};
pub use level::{Label, Mark, SceneLevel, SceneRoom};
pub use light_map::LightMap;
pub(crate) use marks::marks_of;
pub(crate) use names::Names;
pub use square::{Batch, Lamp, LoosePiece, Square};
pub use warnings::warnings_for_godot;

use crate::assembly::{Options, Strip};
use crate::kit::Kit;
use crate::layout::{Layout, Region};
use crate::play::NavMesh;

/// The navigation mesh of more floor cells than this would take gigabytes to make.
pub(crate) const MAX_FLOOR: usize = 500_000;

/// A dungeon has too much floor to be given a navigation mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a dungeon with navigation has at most {MAX_FLOOR} floor cells")]
#[non_exhaustive]
pub struct TooLarge;

impl TooLarge {
    pub(crate) fn check(layout: &Layout) -> Result<(), Self> {
        let floor: usize = layout.iter().map(|level| level.floor_count()).sum();
        if floor > MAX_FLOOR { Err(Self) } else { Ok(()) }
    }
}

/// Everything that an engine needs to build a dungeon.
#[non_exhaustive]
pub struct Scene {
    /// The kit that its pieces are from.
    pub kit: Kit,
    /// The size of its cells, its title and so on.
    pub extras: Value,
    /// From the top down.
    pub levels: Vec<SceneLevel>,
    /// Those of every level, from the top down.
    pub squares: Vec<Square>,
    /// Each gate once, however wide it is.
    pub gates: Vec<SceneGate>,
}

impl Scene {
    /// Makes the scene on all cores. A prop, torch or key whose tag or model is named in
    /// `replaced` is left [loose](LoosePiece), for the game to draw.
    pub fn new(
        layout: &Layout,
        kit: &Kit,
        options: Options,
        replaced: &[String],
    ) -> Result<Self, TooLarge> {
        TooLarge::check(layout)?;
        let regions = layout.iter().enumerate().flat_map(|(index, level)| {
            Strip::squares(level).into_iter().map(move |region| (index, region))
        });
        let regions = Vec::from_iter(regions);
        let make_squares = || {
            let make =
                |&(level, region)| Square::new(layout, level, region, kit, options, replaced);
            let mut squares: Vec<_> = regions.par_iter().map(make).collect();
            let light = |square| LightMap::bake(square, &squares, layout, kit, false);
            let maps: Vec<_> = squares.par_iter().map(light).collect();
            squares.iter_mut().zip(maps).for_each(|(square, map)| square.light = map);
            squares
        };
        let make_levels = || {
            let mut gates = SceneGate::all(layout, kit, &regions);
            let barriers = Vec::from_iter(gates.iter().map(SceneGate::barrier_on_level));
            let make = |index| SceneLevel::new(layout, index, kit, options);
            let (mut levels, navmeshes): (Vec<_>, _) = rayon::join(
                || (0..layout.count()).into_par_iter().map(make).collect(),
                || NavMesh::of_each(layout, kit, options, &barriers),
            );
            let of_levels = levels.iter_mut().map(|level| &mut level.navmesh);
            let slots = of_levels.chain(gates.iter_mut().map(|gate| &mut gate.navmesh));
            slots.zip(navmeshes).for_each(|(slot, navmesh)| *slot = navmesh);
            (levels, gates)
        };
        let (squares, (levels, gates)) = rayon::join(make_squares, make_levels);
        let extras = Extras::of_dungeon(&layout[0], kit, layout.count() > 1).to_value();
        Ok(Self { kit: kit.clone(), extras, levels, squares, gates })
    }

    /// The index of each square whose light depends on what is in `region` of `level`.
    pub fn squares_lit_from(&self, level: usize, region: Region) -> Vec<usize> {
        let is_near = |&nth: &usize| {
            let square = &self.squares[nth];
            square.level == level && light_map::window(square).intersection(region).is_some()
        };
        (0..self.squares.len()).filter(is_near).collect()
    }

    /// Bakes the light of a square again, for the gates as they are in `layout`. A boss room that
    /// `is_sealed` burns in the kit's colour for that.
    pub fn light_of(&self, square: usize, layout: &Layout, is_sealed: bool) -> LightMap {
        LightMap::bake(&self.squares[square], &self.squares, layout, &self.kit, is_sealed)
    }
}
