//! Candles on the tops of walls, which break their long grey lines when seen from above.

use glam::Vec3;

use super::catalog::Catalog;
use crate::assembly::dice::{self, Dice};
use crate::assembly::{Placed, Shell};
use crate::kit::Role;
use crate::kit::profile::{PROP_SPOT_RADIUS, PROP_SPOTS};
use crate::layout::{Cell, Region, RoomRole};

/// At the usual density, one wall edge in this many has one.
const RARITY: f32 = 40.0;
/// The widest candle, as a multiple of the width of the level part of a wall's top.
const OVERHANG: f32 = 1.6;
/// The gap below a candle, in cells.
const GAP: f32 = 0.0006;

pub(super) fn place(
    shell: &Shell,
    catalog: &Catalog,
    density: f32,
    region: Region,
    pieces: &mut Vec<Placed>,
) {
    let (kit, size) = (shell.kit, shell.kit.cell_size());
    let fits = |width: f32| width < 2.0 * PROP_SPOT_RADIUS * OVERHANG * size;
    let candles = catalog.tagged("candle");
    let candles = candles.iter().filter(|candle| fits(candle.bounds.size().z));
    if kit.profile().tops.is_empty() || candles.clone().next().is_none() {
        return;
    }
    let dice = Dice::new(shell.level, Role::Torch);
    // Stairs pass these walls or end on them, or more wall stands on them.
    let is_taken = |cell| {
        shell.level.is_flight(cell)
            || shell.is_tall(cell)
            || shell.level.room_at(cell).is_some_and(|room| room.role == RoomRole::Start)
    };
    // The post of another kit may reach further along the wall than this kit's does.
    let is_by_a_room_kit =
        |cell: Cell| shell.room_kit_at(Region::from(cell).grown(1).cells()).is_some();
    let on_top = shell.level.wall_edges_in(region).filter_map(|edge| {
        let roll = dice.roll(edge.cell, edge.facing);
        let share = roll as f32 / u32::MAX as f32 * RARITY / density;
        let is_free = || {
            !Region::from(edge.cell).grown(1).cells().any(is_taken) && !is_by_a_room_kit(edge.cell)
        };
        let slab = (share < 1.0 && is_free()).then(|| shell.slab(edge))??;
        let top = *kit.profile().tops.get(&slab.piece)?;
        let candle = dice::pick(candles.clone(), (share * u32::MAX as f32) as u32)?;
        let along = PROP_SPOTS[roll as usize % 2] * size;
        let perch = Vec3::new(along, top + GAP * size, kit.wall_body().middle());
        let placed = Placed::new(candle, edge.cell, slab.transform().transform_point3(perch));
        (slab.scale == Vec3::ONE).then_some(Placed { yaw: slab.yaw, ..placed.on_wall(edge) })
    });
    pieces.extend(on_top);
}
