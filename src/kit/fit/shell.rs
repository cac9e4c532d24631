//! Fits walls and posts, and measures the grid from the main wall.

use std::ops::{Range, RangeInclusive};

use glam::Vec3;

use super::facing::front_on;
use super::{Grid, Stated, standing};
use crate::kit::manifest::{LENGTHS, WallKind};
use crate::kit::shape::{Shape, Span};
use crate::kit::{Bounds, Fit, Manifest, Mesh, Walls};

/// A wall whose body is this thick, for its length, is a block.
pub(super) const BLOCK: f32 = 0.7;
/// How far a slab may reach into its cell, as a share of the cell, at the heights where one walks.
const MAX_REACH: f32 = 0.3;

/// A slab that is thicker than this many cells would crowd the corridors, and its posts the gates.
const THICK: f32 = 0.3;
/// What such a slab is made, if both its faces are meant to be seen.
const THINNED: f32 = 0.24;

/// A wall that runs along X, measured without its trim.
#[derive(Clone, Copy, Debug)]
pub(in crate::kit) struct Panel {
    pub length: Span,
    pub height: Span,
    pub body: Span,
    /// The depth of the middle of its ends.
    pub joint: f32,
    /// How much of its length and height it fills.
    pub cover: f32,
}

impl Panel {
    pub fn of(shape: &Shape) -> Self {
        Self::up_to(shape, shape.height())
    }

    /// Without any battlements.
    pub fn of_wall(shape: &Shape) -> Self {
        /// Shares of a block's height from the front at which its walkway may be.
        const WALKWAY: Span = Span { from: 0.7, to: 0.95 };
        let panel = Self::up_to(shape, shape.closed_height());
        // A block may have its parapets along two sides only.
        let from_side = panel.is_block().then(|| shape.turned(Vec3::Y * 90.0).closed_height());
        let lower = from_side.filter(|it| panel.height.part(WALKWAY).contains(it.to));
        lower.map_or(panel, |height| Self::up_to(shape, height))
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
        /// Lower than this, for its length, it is lying down.
        const FLAT: f32 = 0.02;
        let upright = self.cover > 0.0 && self.height.length() > self.length.length() * FLAT;
        upright
            .then_some(self)
            .ok_or("it has no upright face to be a wall; give it a `rotation` that stands it up")
    }
}

/// The scale along Y that makes something `height` high, unless `usual` comes close enough.
/// A little too high does no harm, and too low leaves a gap under the ceiling.
pub(super) fn rise(height: f32, usual: f32, grid: Grid) -> f32 {
    const CLOSE_ENOUGH: RangeInclusive<f32> = 0.995..=1.06;
    if CLOSE_ENOUGH.contains(&(height * usual / grid.height)) {
        usual
    } else {
        grid.height / height
    }
}

pub(super) fn grid(
    manifest: &Manifest,
    stated: Stated,
    wall: &Shape,
) -> Result<Grid, &'static str> {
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
    let mut grid = Grid { cell, height, walls: Walls::Blocks, unit, joint: 0.0 };
    if !blocks {
        let scaled = turned.scale(|shape| slab_scale(shape, grid)).shape;
        let Panel { body, joint, .. } = Panel::of_wall(&scaled);
        // Behind the side, the face would leave a gap between itself and the floor.
        let clear = (cell * MAX_REACH - reach(&scaled)).max(-body.to);
        let shift = stated.offset.map_or(clear.min(-body.middle()), |offset| offset.z);
        grid.walls = Walls::Slabs { back: body.from + shift, face: body.to + shift };
        grid.joint = joint + shift;
    }
    Ok(grid)
}

/// The grid of a kit that has no wall, for a fallback to be made to.
pub(super) fn grid_from_floor(
    manifest: &Manifest,
    stated: Stated,
    floor: &Shape,
) -> Result<Grid, &'static str> {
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
    Ok(Grid {
        cell,
        height: manifest.wall_height.unwrap_or(cell),
        walls,
        unit: cell / side,
        joint: 0.0,
    })
}

/// No wall is 400 metres long, or 4 centimetres: the exporter had other units.
fn in_metres(length: f32) -> f32 {
    match length {
        ..0.2 => length * 100.0,
        ..40.0 => length,
        ..1000.0 => length / 100.0,
        _ => length / 1000.0,
    }
}

/// To the millimetre, so that it can be written in a manifest.
fn round(metres: f32) -> f32 {
    (metres * 1000.0).round() / 1000.0
}

/// How far forward a wall comes, at the heights that would stop someone walking.
fn reach(shape: &Shape) -> f32 {
    const BODY: Span = Span { from: 0.1, to: 0.55 };
    shape.between(shape.bounds.y().part(BODY)).unwrap_or(shape.bounds).max.z
}

fn slab_scale(shape: &Shape, grid: Grid) -> Vec3 {
    /// By how much two scales must differ to be different, and may differ and be the same.
    const DIFFERENT: f32 = 0.3;
    const SAME: f32 = 0.06;
    /// How much further one face may stand out than the other, for its length, if they are alike.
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

pub(super) fn wall(stated: Stated, shape: &Shape, grid: Grid) -> Result<Fit, &'static str> {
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

pub(super) fn post(stated: Stated, shape: &Shape, grid: Grid) -> Fit {
    /// The heights, in walls, at which it keeps the kit's scale.
    const AS_MADE: Range<f32> = 0.75..1.35;
    let scale = |shape: &Shape| match AS_MADE.contains(&(shape.size().y * grid.unit / grid.height))
    {
        true => grid.unit,
        false => grid.height / shape.size().y,
    };
    stated.turn(shape, |_| Vec3::ZERO).scale(|shape| Vec3::splat(scale(shape))).offset(standing)
}

/// Draws in a cap or a plinth that overhangs both ends of a slab, and would overlap the next one's.
pub(super) fn shorten_trim(meshes: &mut [Mesh], cell: f32) {
    let (half, hair) = (cell / 2.0, cell * 1e-3);
    let faces = meshes.iter().flat_map(Mesh::triangles).filter_map(Bounds::around);
    let overhangs = faces.filter(|face| face.min.x < -half - hair && face.max.x > half + hair);
    let heights: Vec<_> = overhangs.map(Bounds::y).collect();
    for point in meshes.iter_mut().flat_map(|mesh| &mut mesh.positions) {
        if heights.iter().any(|span| span.contains(point.y)) {
            point.x = point.x.clamp(-half, half);
        }
    }
}
