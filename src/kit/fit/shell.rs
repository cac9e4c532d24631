//! Fits walls and posts, and measures the grid from the main wall. A wall is either a slab, which
//! is thin and stands on a cell side, or a block, which fills a cell.

use std::ops::{Range, RangeInclusive};

use glam::Vec3;

use super::facing::front_on;
use super::{GridMetrics, StatedFit, standing};
use crate::kit::manifest::{LENGTHS, WallKind};
use crate::kit::shape::{Shape, Span};
use crate::kit::{Bounds, Fit, Manifest, Mesh, Walls};

/// A wall is a block if its thickness is over this fraction of its length.
pub(super) const BLOCK: f32 = 0.7;
/// How far a slab may reach into its cell at walking height, in cells.
const MAX_REACH: f32 = 0.3;

/// A slab that is thicker than this many cells would crowd the corridors, and its posts the gates.
const THICK: f32 = 0.3;
/// The thickness that such a slab is scaled to, if both its faces are meant to be seen.
const THINNED: f32 = 0.24;

/// A wall that runs along X, measured without its trim.
#[derive(Clone, Copy, Debug)]
pub(in crate::kit) struct Panel {
    pub length: Span,
    pub height: Span,
    pub body: Span,
    /// The Z of the middle of its ends.
    pub joint: f32,
    /// The fraction of its length-by-height rectangle that it fills.
    pub cover: f32,
}

impl Panel {
    pub fn of(shape: &Shape) -> Self {
        Self::up_to(shape, shape.height())
    }

    /// Like [`of`](Self::of), but the height leaves out any battlements, or a block's heaped top.
    pub fn of_wall(shape: &Shape) -> Self {
        /// Where a block's walkway may be, as fractions of its height seen from the front.
        const WALKWAY: Span = Span { from: 0.7, to: 0.95 };
        /// Where the sides of a block with a heaped top may end, as fractions of its height.
        const SHOULDERS: Span = Span { from: 0.5, to: 0.7 };
        let panel = Self::up_to(shape, shape.closed_height());
        if !panel.is_block() {
            return panel;
        }
        let side = shape.turned(Vec3::Y * 90.0);
        // A block may have its parapets along two sides only.
        let walkway =
            Some(side.closed_height()).filter(|it| panel.height.part(WALKWAY).contains(it.to));
        let shoulders = [shape, &side].into_iter().filter_map(|view| {
            Some(view.height_to_dip(SHOULDERS)).filter(|&height| height != view.height())
        });
        let lowest = shoulders.chain(walkway).min_by(|a, b| a.to.total_cmp(&b.to));
        lowest.map_or(panel, |height| Self::up_to(shape, height))
    }

    fn up_to(shape: &Shape, height: Span) -> Self {
        let length = shape.length();
        let scan = shape.scan_within(length, height);
        Self {
            length,
            height,
            body: scan.body(),
            joint: scan.ends().body().middle(),
            cover: scan.cover(),
        }
    }

    pub fn is_block(self) -> bool {
        self.body.length() > self.length.length() * BLOCK
    }

    fn checked(self) -> Result<Self, &'static str> {
        /// A model that is lower than this fraction of its length is lying down.
        const FLAT: f32 = 0.02;
        let upright = self.cover > 0.0 && self.height.length() > self.length.length() * FLAT;
        upright
            .then_some(self)
            .ok_or("it has no upright face to be a wall; give it a `rotation` that stands it up")
    }
}

/// The Y scale that takes `height` to the wall height, or `usual` if that comes close enough. A
/// little too high does no harm, but too low leaves a gap under the ceiling.
pub(super) fn rise(height: f32, usual: f32, grid: GridMetrics) -> f32 {
    const CLOSE_ENOUGH: RangeInclusive<f32> = 0.995..=1.06;
    if CLOSE_ENOUGH.contains(&(height * usual / grid.height)) {
        usual
    } else {
        grid.height / height
    }
}

pub(super) fn grid(
    manifest: &Manifest,
    stated: StatedFit,
    wall: &Shape,
) -> Result<GridMetrics, &'static str> {
    let turned = stated.turn(wall, front_on);
    let panel = Panel::of_wall(&turned.shape).checked()?;
    let blocks = manifest.walls.map_or(panel.is_block(), |kind| kind == WallKind::Blocks);
    let length = if blocks { turned.shape.size().x } else { panel.length.length() };
    let scale = stated.scale.map(Vec3::abs);
    let cell = manifest
        .cell_size
        .unwrap_or_else(|| round(scale.map_or(in_metres(length), |scale| scale.x * length)));
    let unit = scale.map_or(cell / length, |scale| scale.x);
    let natural_height = panel.height.length() * scale.map_or(unit, |scale| scale.y);
    let height = manifest.wall_height.unwrap_or_else(|| round(natural_height));
    if !LENGTHS.contains(&cell) || !LENGTHS.contains(&height) {
        return Err(
            "as a wall it is under 0.01 or over 1000 metres; state `cell_size` and `wall_height`",
        );
    }
    let mut grid = GridMetrics { cell, height, walls: Walls::Blocks, unit, joint: 0.0 };
    if !blocks {
        let scaled = turned.scale(|shape| slab_scale(shape, grid)).shape;
        let Panel { body, joint, .. } = Panel::of_wall(&scaled);
        // If the face were behind the cell side, there would be a gap between it and the floor.
        let clear = (cell * MAX_REACH - reach(&scaled)).max(-body.to);
        let shift = stated.offset.map_or(clear.min(-body.middle()), |offset| offset.z);
        grid.walls = Walls::Slabs { back: body.from + shift, face: body.to + shift };
        grid.joint = joint + shift;
    }
    Ok(grid)
}

/// The grid of a kit that has no wall, measured from its floor.
pub(super) fn grid_from_floor(
    manifest: &Manifest,
    stated: StatedFit,
    floor: &Shape,
) -> Result<GridMetrics, &'static str> {
    const HALF_THICKNESS: f32 = 0.06;
    let side = stated.turn(floor, |_| Vec3::ZERO).shape.tipped().length().length();
    let natural = stated.scale.map_or(in_metres(side), |scale| scale.x.abs() * side);
    let cell = manifest.cell_size.unwrap_or(round(natural));
    if !LENGTHS.contains(&cell) {
        return Err("as a floor it is under 0.01 or over 1000 metres; state `cell_size`");
    }
    let walls = match manifest.walls {
        Some(WallKind::Blocks) => Walls::Blocks,
        _ => Walls::Slabs { back: -cell * HALF_THICKNESS, face: cell * HALF_THICKNESS },
    };
    let height = manifest.wall_height.unwrap_or(cell);
    Ok(GridMetrics { cell, height, walls, unit: cell / side, joint: 0.0 })
}

/// Guesses a wall's length in metres. One of 400 or 0.04 was exported in other units.
pub(in crate::kit) fn in_metres(length: f32) -> f32 {
    match length {
        ..0.2 => length * 100.0,
        ..40.0 => length,
        ..1000.0 => length / 100.0,
        _ => length / 1000.0,
    }
}

/// Rounds to the millimetre, so that the value can be written in a manifest.
fn round(metres: f32) -> f32 {
    (metres * 1000.0).round() / 1000.0
}

/// How far forward a wall comes, at the heights that would stop someone walking.
fn reach(shape: &Shape) -> f32 {
    const BODY: Span = Span { from: 0.1, to: 0.55 };
    shape.between(shape.bounds.y().part(BODY)).unwrap_or(shape.bounds).max.z
}

fn slab_scale(shape: &Shape, grid: GridMetrics) -> Vec3 {
    /// The relative difference above which two scales differ, and below which they are the same.
    const DIFFERENT: f32 = 0.3;
    const SAME: f32 = 0.06;
    /// The faces are alike if neither protrudes further by more than this fraction of the length.
    const ALIKE: f32 = 0.05;
    let Panel { length, height, body, .. } = Panel::of_wall(shape);
    let along = grid.cell / length.length();
    let up = rise(height.length(), along, grid);
    // A half or double wall is stretched along its length only, and stays as thick as the others.
    let is_stretched = (up / along - 1.0).abs() > DIFFERENT && (up / grid.unit - 1.0).abs() < SAME;
    let mut across = if is_stretched { grid.unit } else { along };
    // A thick wall with only a front is moved back into the rock instead.
    let has_two_faces =
        (shape.bounds.center().z - body.middle()).abs() * 2.0 < length.length() * ALIKE;
    if has_two_faces && body.length() * across > grid.cell * THICK {
        across = grid.cell * THINNED / body.length();
    }
    Vec3::new(along, up, across.min(grid.cell * MAX_REACH / (reach(shape) - body.to).max(0.0)))
}

pub(super) fn wall(
    stated: StatedFit,
    shape: &Shape,
    grid: GridMetrics,
) -> Result<Fit, &'static str> {
    let turned = stated.turn(shape, front_on);
    let height = Panel::of_wall(&turned.shape).checked()?.height.length();
    Ok(match grid.walls {
        Walls::Blocks => turned
            .scale(|shape| {
                let level = grid.cell / shape.size();
                level.with_y(rise(height, level.x, grid))
            })
            .offset(standing),
        Walls::Slabs { .. } => turned.scale(|shape| slab_scale(shape, grid)).offset(|shape| {
            let panel = Panel::of_wall(shape);
            Vec3::new(-panel.length.middle(), -panel.height.from, grid.joint - panel.joint)
        }),
    })
}

pub(super) fn post(stated: StatedFit, shape: &Shape, grid: GridMetrics) -> Fit {
    /// A post whose height is in this range, in wall heights, keeps the kit's scale.
    const KEEPS_SCALE: Range<f32> = 0.75..1.35;
    let scale =
        |shape: &Shape| match KEEPS_SCALE.contains(&(shape.size().y * grid.unit / grid.height)) {
            true => grid.unit,
            false => grid.height / shape.size().y,
        };
    stated.turn(shape, |_| Vec3::ZERO).scale(|shape| Vec3::splat(scale(shape))).offset(standing)
}

/// Shortens a cap or a base that overhangs both ends of a slab, and would overlap the next one's.
pub(super) fn shorten_trim(meshes: &mut [Mesh], cell: f32) {
    let (half, epsilon) = (cell / 2.0, cell * 1e-3);
    let faces = meshes.iter().flat_map(Mesh::triangles).filter_map(Bounds::around);
    let overhangs =
        faces.filter(|face| face.min.x < -half - epsilon && face.max.x > half + epsilon);
    let heights: Vec<_> = overhangs.map(Bounds::y).collect();
    for point in meshes.iter_mut().flat_map(|mesh| &mut mesh.positions) {
        if heights.iter().any(|span| span.contains(point.y)) {
            point.x = point.x.clamp(-half, half);
        }
    }
}
