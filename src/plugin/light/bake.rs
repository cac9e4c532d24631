//! Baking torchlight into voxels. Each voxel holds the light on a surface that faces each of six
//! ways, which is the form that Bevy's irradiance volumes take.

use std::iter::repeat;
use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use super::palette::Palette;
use super::{Fixtures, Flame};
use crate::assembly::on_plan;
use crate::kit::{Bounds, Kit};
use crate::layout::{Cell, Facing, Grid, Level, March, Outline, Region, Side, nearest_on};
use crate::plugin::task::pause;

/// The most voxels along either side.
pub(super) const MAX_VOXELS: i32 = 320;
/// The most light that a voxel can hold, where 1 shows a surface in its own colour.
pub(super) const FULL_SCALE: f32 = 4.0;

/// The height of each layer of voxels, as a share of the walls' height. Those of a level with relief
/// or stairs begin below the lowest floor and fill one storey exactly, so that no two levels overlap.
const LAYERS: usize = 6;
const FLAT_LAYERS: [f32; LAYERS] = [0.0, 0.4, 0.8, 1.2, 1.6, 2.0];
const STOREY_LAYERS: [f32; LAYERS] = [-0.18, 0.1533, 0.4867, 0.82, 1.1533, 1.4867];
/// Layers below this are shaded as the floor is, and those above it are above the furniture.
const FLOOR_LAYERS: f32 = 0.2;
const ABOVE_FURNITURE: f32 = 0.75;
/// The ways that a surface can face, in the order of Bevy's texture.
const NORMALS: [Vec3; 6] = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];

/// How far a flame's light reaches, in cells.
const REACH: f32 = 2.35;
/// The light one cell from a torch.
const TORCH: f32 = 2.7;
/// The share of a flame's light that has bounced, and so comes from every side.
const BOUNCE: f32 = 0.15;
/// The light on a gate that seals the boss room, as a share of a torch's, and its height as a share
/// of the walls'.
const ON_SEAL: f32 = 0.5;
const SEAL_HEIGHT: f32 = 0.6;
/// The cool light from above on the tops of walls, which would otherwise be lost against the backdrop.
const SKY: f32 = 1.15;
/// The mean light on floors, for views too wide to show single flames.
const MEAN: f32 = 0.9;

/// How far before a wall its light is taken from, in voxels: over half a diagonal, to be over floor.
const BEFORE_WALL: f32 = 0.75;

/// The light above one spot of the plan.
#[derive(Clone, Copy, Default)]
struct Column {
    light: [[Vec3; 6]; LAYERS],
    /// How much walls and furniture darken the floor here, from 0 to 1.
    shade: f32,
}

/// One bake of the cells in `window`. Positions are points of the outline.
pub(super) struct Bake<'a> {
    level: &'a Level,
    kit: &'a Kit,
    outline: Outline<'a>,
    palette: Palette<'a>,
    window: Region,
    /// Voxels along a cell; 0 if the window is too wide for even one.
    per_cell: i32,
    layers: [f32; LAYERS],
}

impl<'a> Bake<'a> {
    pub fn new(level: &'a Level, kit: &'a Kit, window: Region, is_sealed: bool) -> Self {
        let per_cell = (MAX_VOXELS / window.width().max(window.height())).min(4);
        let layers = if level.is_flat() { FLAT_LAYERS } else { STOREY_LAYERS };
        Self {
            level,
            kit,
            outline: level.outline_in(kit),
            palette: Palette::new(level, kit, is_sealed),
            window,
            per_cell,
            layers,
        }
    }

    /// The voxels, and the box that they fill. `rotation` is the dungeon's in the world.
    pub async fn run(&self, fixtures: &[Arc<Fixtures>], rotation: Quat) -> (Image, Transform) {
        let columns = if self.per_cell == 0 {
            Grid::new(
                1,
                1,
                Column { light: [[self.palette.torch() * MEAN; 6]; LAYERS], shade: 0.0 },
            )
        } else {
            let mut columns = self.fill();
            let normals = NORMALS.map(|normal| rotation.inverse() * normal);
            for fixtures in fixtures {
                for flame in &fixtures.flames {
                    self.add_flame(&mut columns, flame, self.palette.at(flame.cell).flame, normals);
                }
                for bounds in &fixtures.furniture {
                    self.add_shade(&mut columns, bounds);
                }
                pause().await;
            }
            self.light_seals(&mut columns, normals);
            self.reach_into_walls(&mut columns, normals);
            self.add_sky(&mut columns, normals);
            columns
        };
        pause().await;
        (encode(&columns, self.layers), self.pose())
    }

    fn pose(&self) -> Transform {
        let [first, second, ..] = self.layers.map(|layer| layer * self.kit.wall_height());
        let (cell_size, step) = (self.kit.cell_size(), second - first);
        let middle =
            self.window.min.to_world(cell_size).midpoint(self.window.max.to_world(cell_size));
        let size = Vec3::new(
            self.window.width() as f32 * cell_size,
            step * LAYERS as f32,
            self.window.height() as f32 * cell_size,
        );
        Transform::from_translation(middle.with_y(first + (size.y - step) / 2.0)).with_scale(size)
    }

    /// The voxel columns over a cell of the window, each with its position.
    fn columns_over(&self, cell: Cell) -> impl Iterator<Item = (Cell, Vec2)> {
        let count = self.per_cell;
        let first =
            Cell::new((cell.x - self.window.min.x) * count, (cell.y - self.window.min.y) * count);
        (0..count * count).map(move |i| {
            let within = IVec2::new(i % count, i / count);
            (
                first.offset(within.x, within.y),
                cell.centre() - 0.5 + (within.as_vec2() + 0.5) / count as f32,
            )
        })
    }

    /// The voxel columns over the floor of the squares of `region`, each with its cell and position.
    fn floor_columns(&self, region: Region) -> impl Iterator<Item = (Cell, Cell, Vec2)> {
        let has_floor =
            |&square: &Cell| self.level.is_floor(square) || self.outline.is_warped(square);
        let squares = region.intersection(self.window).into_iter().flat_map(Region::cells);
        let columns = squares.filter(has_floor).flat_map(|square| self.columns_over(square));
        let with_cell = |(voxel, position)| (self.outline.cell_at(position), voxel, position);
        columns.map(with_cell).filter(|(cell, ..)| self.level.is_floor(*cell))
    }

    /// The voxel column at `position`, if that is in the window.
    fn column_at(&self, position: Vec2) -> Option<Cell> {
        let within = position - (self.window.min.centre() - 0.5);
        self.window
            .contains(Cell::under(position))
            .then(|| Cell::under(within * self.per_cell as f32))
    }

    /// The light that is everywhere, with soft shade at the foot of the walls.
    fn fill(&self) -> Grid<Column> {
        let [width, height] =
            [self.window.width(), self.window.height()].map(|cells| (cells * self.per_cell) as u32);
        let mut columns = Grid::new(width, height, Column::default());
        let (mut walls, mut room) = ((None, Vec::new()), (None, Vec3::ZERO));
        for (cell, voxel, position) in self.floor_columns(self.window) {
            if walls.0 != Some(cell) {
                walls = (Some(cell), self.walls_around(cell).collect());
                let id = Some(self.level.room_at(cell).map(|room| room.id));
                if room.0 != id {
                    room = (id, self.palette.at(cell).fill);
                }
            }
            let fill = room.1;
            let gaps = walls.1.iter().map(|&wall| nearest_on(wall, position).distance(position));
            let gap = gaps.fold(1.0, f32::min);
            let shade = if self.per_cell > 1 { 0.5 * (1.0 - gap / 0.6).max(0.0) } else { 0.1 };
            columns[voxel] =
                Column { light: self.layers.map(|height| [fill * indoors(height); 6]), shade };
        }
        columns
    }

    /// The ends of the walls that are on the sides of `cell`, or that touch its corners.
    fn walls_around(&self, cell: Cell) -> impl Iterator<Item = [Vec2; 2]> {
        Facing::ALL.into_iter().flat_map(move |facing| {
            let (ahead, turn) = (cell.side(facing), facing.right());
            let walls = [ahead, ahead.beyond().side(turn), cell.step(turn).side(facing)];
            let is_walled =
                |side: &Side| self.level.is_floor(side.cell) && self.level.has_wall(*side);
            walls.into_iter().filter(is_walled).map(|wall| self.outline.ends(wall))
        })
    }

    /// Lights each gate that seals the boss room, from both sides.
    fn light_seals(&self, columns: &mut Grid<Column>, normals: [Vec3; 6]) {
        let sides = self.palette.seals().flat_map(|gate| [gate.side(), gate.side().flipped()]);
        for side in sides {
            let foot = side.to_world(self.kit.cell_size());
            let height = self.level.position_of(side.cell, self.kit).y;
            let position = foot.with_y(height + SEAL_HEIGHT * self.kit.wall_height());
            let width = self.level.gate_on(side).map_or(1, |gate| gate.width.max(1));
            let light = Flame { cell: side.cell, position, strength: ON_SEAL / f32::from(width) };
            self.add_flame(columns, &light, self.palette.torch(), normals);
        }
    }

    fn add_flame(
        &self,
        columns: &mut Grid<Column>,
        flame: &Flame,
        color: Vec3,
        normals: [Vec3; 6],
    ) {
        let cell_size = self.kit.cell_size();
        // A flame on the wall itself would only graze it.
        let inside = self.outline.middle_of(flame.cell);
        let source = on_plan(flame.position, cell_size).clamp(inside - 0.15, inside + 0.15);
        let lit_from = (self.outline.cell_at(source), source);
        let color = color * flame.strength * TORCH;
        let heights = self
            .layers
            .map(|layer| (flame.position.y - layer * self.kit.wall_height()) / cell_size);

        let near = Region::from(flame.cell).grown(REACH.ceil() as i32);
        for (cell, voxel, position) in self.floor_columns(near) {
            let across = source - position;
            let fade = (1.0 - across.length_squared() / (REACH * REACH)).max(0.0).powi(2);
            if fade == 0.0 || !self.is_clear(lit_from, (cell, position)) {
                continue;
            }
            for ((light, up), layer) in
                columns[voxel].light.iter_mut().zip(heights).zip(self.layers)
            {
                let toward = Vec3::new(across.x, up, across.y);
                let arriving = color * fade * 1.3 / (0.3 + toward.length_squared());
                let toward = toward.normalize_or_zero();
                for (light, normal) in light.iter_mut().zip(normals) {
                    *light += arriving
                        * (toward.dot(normal).max(0.0) * (1.0 - BOUNCE) + BOUNCE * indoors(layer));
                }
            }
        }
    }

    /// Whether the line between two points, each with its cell, crosses no wall or closed gate.
    fn is_clear(&self, from: (Cell, Vec2), to: (Cell, Vec2)) -> bool {
        let mut march = March::new(from, to);
        std::iter::from_fn(|| march.next_side(self.outline))
            .all(|(_, side)| self.level.can_see_across(side))
    }

    /// Darkens the floor under and just around a piece of furniture.
    fn add_shade(&self, columns: &mut Grid<Column>, bounds: &Bounds) {
        let cell_size = self.kit.cell_size();
        let (center, half) =
            (on_plan(bounds.center(), cell_size), bounds.size().xz() / cell_size / 2.0);
        for (_, voxel, position) in self.floor_columns(Region::from(Cell::under(center)).grown(1)) {
            let gap = ((position - center).abs() - half * 0.8).max(Vec2::ZERO).length();
            columns[voxel].shade = columns[voxel].shade.max(0.55 * (1.0 - gap / 0.22));
        }
    }

    /// Lights what faces up, over rock and above the furniture.
    fn add_sky(&self, columns: &mut Grid<Column>, normals: [Vec3; 6]) {
        let sky = self.kit.lighting().ambient.lerp(Vec3::ONE, 0.75) * SKY;
        for cell in self.window.cells() {
            for (voxel, position) in self.columns_over(cell) {
                // A voxel as wide as a cell would share its light with the floor beside it.
                let is_indoors = self.is_over_floor(position) || self.per_cell == 1;
                let lowest =
                    self.layers.partition_point(|&layer| is_indoors && layer < ABOVE_FURNITURE);
                for layer in &mut columns[voxel].light[lowest..] {
                    for (light, normal) in layer.iter_mut().zip(normals) {
                        *light += sky * normal.y.max(0.0);
                    }
                }
            }
        }
    }

    /// A wall's face lies between a floor voxel and a rock voxel, and takes light from both. So
    /// the rock voxel gets the light that faces the floor, and the wall's back stays dark.
    fn reach_into_walls(&self, columns: &mut Grid<Column>, normals: [Vec3; 6]) {
        let edges = self.level.wall_edges_in(self.window.grown(-1));
        for edge in edges.filter(|edge| !self.level.is_floor(edge.beyond())) {
            let ([left, right], inward) = (self.outline.ends(edge), self.outline.inward(edge));
            let (outward, voxel) =
                (-Vec3::new(inward.x, 0.0, inward.y), 1.0 / self.per_cell as f32);
            // A slanted wall passes between voxels at any distance, so it is sampled more finely.
            let (count, depths) = match self.outline.is_slanted(edge) {
                true => (2 * self.per_cell, &[0.0, -0.5, -1.0][..]),
                false => (self.per_cell, &[-0.5][..]),
            };
            for (nth, &depth) in (0..count).flat_map(|nth| repeat(nth).zip(depths)) {
                let foot = left.lerp(right, (nth as f32 + 0.5) / count as f32);
                let [before, behind] =
                    [BEFORE_WALL, depth].map(|by| self.column_at(foot + inward * by * voxel));
                let Some((before, behind)) = before
                    .zip(behind)
                    .filter(|(_, behind)| !self.is_over_floor(self.position_of(*behind)))
                else {
                    continue;
                };
                let lit = columns[before].light;
                for (dark, lit) in columns[behind].light.iter_mut().zip(lit) {
                    for way in (0..6).filter(|&way| normals[way].dot(outward) < 0.5) {
                        let share = if normals[way].dot(outward) < -0.5 { 1.0 } else { 0.5 };
                        dark[way] = dark[way].max(lit[way] * share);
                    }
                }
            }
        }
    }

    /// The position of a voxel column.
    fn position_of(&self, voxel: Cell) -> Vec2 {
        self.window.min.centre() - 0.5 + voxel.centre() / self.per_cell as f32
    }

    fn is_over_floor(&self, position: Vec2) -> bool {
        self.level.is_floor(self.outline.cell_at(position))
    }
}

/// Bounced light stays in the room, and leaves the tops of the walls cool.
fn indoors(layer: f32) -> f32 {
    ((1.2 - layer) * 2.0).clamp(0.0, 1.0)
}

/// Lays the voxels out as Bevy reads them: an axis in each third of the depth, and its two
/// directions in the two halves of the height.
fn encode(columns: &Grid<Column>, layers: [f32; LAYERS]) -> Image {
    let mut texels = Vec::new();
    for (axis, y) in (0..3).flat_map(|axis| (0..columns.height()).map(move |y| (axis, y))) {
        for (sign, layer) in (0..2).flat_map(|sign| (0..LAYERS).map(move |layer| (sign, layer))) {
            for x in 0..columns.width() {
                let column = &columns[Cell::new(x as i32, y as i32)];
                let light = column.light[layer][axis * 2 + sign]
                    * if layers[layer] < FLOOR_LAYERS { 1.0 - column.shade } else { 1.0 };
                // Where flames crowd, light levels off and keeps its hue.
                let packed = (light / (FULL_SCALE + light.max_element() * 1.6) * 1023.0).as_uvec3();
                texels.extend((packed.x | packed.y << 10 | packed.z << 20).to_le_bytes());
            }
        }
    }
    let size = Extent3d {
        width: columns.width(),
        height: 2 * LAYERS as u32,
        depth_or_array_layers: 3 * columns.height(),
    };
    let mut image = Image::new(
        size,
        TextureDimension::D3,
        texels,
        TextureFormat::Rgb10a2Unorm,
        RenderAssetUsages::RENDER_WORLD,
    );
    image.sampler = ImageSampler::linear();
    image
}
