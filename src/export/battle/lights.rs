//! The flames of a battle map, as lights.

use glam::{Vec2, Vec3Swizzles};

use super::Stage;
use crate::assembly::{Mood, Placed};
use crate::canvas::Color;
use crate::color::to_srgb;
use crate::kit::{Kit, Role};
use crate::layout::{Cell, Outline};

/// How far a torch lights, and any other flame, in cells.
const TORCH_RANGE: f32 = 4.0;
const FLAME_RANGE: f32 = 2.0;
/// A light stays this many cells inside its own cell, so that no wall line blocks it.
const CLEAR_OF_WALLS: f32 = 0.1;

/// A light, with its position and its range in cells.
pub(super) struct Light {
    pub position: Vec2,
    pub range: f32,
    pub color: Color,
}

/// `outline` is that of the pictured level.
pub(super) fn of(stage: &Stage, outline: Outline, kit: &Kit) -> Vec<Light> {
    let level = &stage.pictured;
    let light = |placed: &Placed| {
        let flame = placed.transform().transform_point3(placed.light(kit)?);
        let position = flame.xz() / kit.cell_size() + 0.5;
        let color = Mood::of(level, kit, level.room_at(placed.cell)).flame;
        Some(Light {
            position: within(outline, placed.cell, position) - stage.corner.centre().floor(),
            range: if placed.role == Role::Torch { TORCH_RANGE } else { FLAME_RANGE },
            color: to_srgb(color),
        })
    };
    let mut lights = Vec::from_iter(stage.pieces.iter().filter_map(light));
    // Each light slows a tabletop down, so a cell has only its brightest.
    let cell = |light: &Light| light.position.as_ivec2().to_array();
    lights.sort_by_key(|light| (cell(light), light.range < TORCH_RANGE));
    lights.dedup_by_key(|light| cell(light));
    lights
}

/// `point`, moved into `cell` and clear of its sides.
fn within(outline: Outline, cell: Cell, point: Vec2) -> Vec2 {
    const TRIES: u8 = 16;
    if !outline.is_warped(cell) {
        let reach = 0.5 - CLEAR_OF_WALLS;
        return point.clamp(cell.centre() - reach, cell.centre() + reach);
    }
    let is_clear = |point: &Vec2| {
        let clearance = |side| (point - outline.ends(side)[0]).dot(outline.inward(side));
        cell.sides().into_iter().all(|side| clearance(side) >= CLEAR_OF_WALLS)
    };
    let middle = outline.middle_of(cell);
    let mut on_the_way =
        (0..TRIES).map(|nth| point.lerp(middle, f32::from(nth) / f32::from(TRIES)));
    on_the_way.find(is_clear).unwrap_or(middle)
}
