//! Baking torchlight into voxels. Each voxel holds the light on a surface that faces each of six ways.

use std::iter::repeat;

use glam::{IVec2, Quat, Vec2, Vec3, Vec3Swizzles};

use super::palette::Palette;
use super::{Fixtures, Flame};
use crate::assembly::on_plan;
use crate::kit::{Bounds, Kit};
use crate::layout::{Cell, Facing, Grid, Level, March, Outline, Region, Side, nearest_on};

/// More voxels along a cell than this would look no better.
pub(crate) const MAX_PER_CELL: i32 = 4;
/// The most light that a voxel can hold, where 1 shows a surface in its own colour.
pub(crate) const FULL_SCALE: f32 = 4.0;

/// How soon light levels off: a voxel never holds more than [`FULL_SCALE`] divided by this.
const LEVELLING: f32 = 1.6;

/// The height of each layer of voxels, as a share of the walls' height. Those of a level with relief
/// or stairs begin below the lowest floor and fill one storey exactly, so that no two levels overlap.
pub(crate) const LAYERS: usize = 6;
const FLAT_LAYERS: [f32; LAYERS] = [0.0, 0.4, 0.8, 1.2, 1.6, 2.0];
const STOREY_LAYERS: [f32; LAYERS] = [-0.18, 0.1533, 0.4867, 0.82, 1.1533, 1.4867];
/// Layers below this are shaded as the floor is, and those above it are above the furniture.
const FLOOR_LAYERS: f32 = 0.2;
const ABOVE_FURNITURE: f32 = 0.75;
/// The ways that a surface can face, in the order of [`Voxels::light`].
const NORMALS: [Vec3; 6] = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];

/// How far a flame's light reaches, in cells.
pub(crate) const REACH: f32 = 2.35;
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

/// The light in a box above a part of a level.
pub(crate) struct Voxels {
    columns: Grid<Column>,
    layers: [f32; LAYERS],
    /// The box that they fill, in the space of the level.
    pub bounds: Bounds,
}

impl Voxels {
    /// How many there are from west to east, and from north to south.
    pub fn size(&self) -> (u32, u32) {
        (self.columns.width(), self.columns.height())
    }

    /// The light on a surface that faces +X, -X, +Y, -Y, +Z or -Z, for a `way` from 0 to 5, as a
    /// share of [`FULL_SCALE`]. Where flames crowd, light levels off and keeps its hue.
    #[inline]
    pub fn light(&self, x: u32, y: u32, layer: usize, way: usize) -> Vec3 {
        let column = &self.columns[Cell::new(x as i32, y as i32)];
        let unshaded = if self.layers[layer] < FLOOR_LAYERS { 1.0 - column.shade } else { 1.0 };
        let light = column.light[layer][way] * unshaded;
        light / (FULL_SCALE + light.max_element() * LEVELLING)
    }
}

/// One bake of the cells in `window`, in steps so that a browser can draw frames between them.
/// Positions are points of the outline.
pub(crate) struct Bake<'a> {
    level: &'a Level,
    kit: &'a Kit,
    outline: Outline<'a>,
    palette: Palette<'a>,
    window: Region,
    /// Voxels along a cell. At 0 there is one column, of the mean light.
    per_cell: i32,
    layers: [f32; LAYERS],
    /// [`NORMALS`] in the space of the dungeon.
    normals: [Vec3; 6],
}

impl<'a> Bake<'a> {
    pub fn new(palette: Palette<'a>, window: Region, per_cell: i32) -> Self {
        let Palette { level, kit, .. } = palette;
        let layers = if level.is_flat() { FLAT_LAYERS } else { STOREY_LAYERS };
        let (outline, normals) = (level.outline_in(kit), NORMALS);
        Self { level, kit, outline, palette, window, per_cell, layers, normals }
    }

    /// This bake, for an engine that looks up light by the world's axes and not the dungeon's.
    #[cfg_attr(not(feature = "bevy"), expect(dead_code))]
    pub fn turned(self, rotation: Quat) -> Self {
        Self { normals: NORMALS.map(|normal| rotation.inverse() * normal), ..self }
    }

    /// The voxels before any flame is added.
    pub fn begin(&self) -> Voxels {
        let mean = Column { light: [[self.palette.torch() * MEAN; 6]; LAYERS], shade: 0.0 };
        let columns = if self.per_cell == 0 { Grid::new(1, 1, mean) } else { self.fill() };
        Voxels { columns, layers: self.layers, bounds: self.bounds() }
    }

    pub fn add(&self, fixtures: &Fixtures, Voxels { columns, .. }: &mut Voxels) {
        if self.per_cell > 0 {
            for flame in &fixtures.flames {
                self.add_flame(columns, flame, self.palette.at(flame.cell).flame);
            }
            for bounds in &fixtures.furniture {
                self.add_shade(columns, bounds);
            }
        }
    }

    /// Completes the voxels, once every flame has been added.
    pub fn finish(&self, Voxels { columns, .. }: &mut Voxels) {
        if self.per_cell > 0 {
            self.light_seals(columns);
            self.reach_into_walls(columns);
            self.add_sky(columns);
        }
    }

    fn bounds(&self) -> Bounds {
        let [first, second, ..] = self.layers.map(|layer| layer * self.kit.wall_height());
        let (cell_size, step) = (self.kit.cell_size(), second - first);
        let [min, max] = [self.window.min, self.window.max].map(|cell| cell.to_world(cell_size));
        let bottom = first - step / 2.0;
        Bounds {
            min: (min - cell_size / 2.0).with_y(bottom),
            max: (max + cell_size / 2.0).with_y(bottom + step * LAYERS as f32),
        }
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
    fn light_seals(&self, columns: &mut Grid<Column>) {
        let sides = self.palette.seals().flat_map(|gate| [gate.side(), gate.side().flipped()]);
        for side in sides {
            let foot = side.to_world(self.kit.cell_size());
            let height = self.level.position_of(side.cell, self.kit).y;
            let position = foot.with_y(height + SEAL_HEIGHT * self.kit.wall_height());
            let width = self.level.gate_on(side).map_or(1, |gate| gate.width.max(1));
            let light = Flame { cell: side.cell, position, strength: ON_SEAL / f32::from(width) };
            self.add_flame(columns, &light, self.palette.torch());
        }
    }

    fn add_flame(&self, columns: &mut Grid<Column>, flame: &Flame, color: Vec3) {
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
                for (light, normal) in light.iter_mut().zip(self.normals) {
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
    fn add_sky(&self, columns: &mut Grid<Column>) {
        let sky = self.kit.lighting().ambient.lerp(Vec3::ONE, 0.75) * SKY;
        for cell in self.window.cells() {
            for (voxel, position) in self.columns_over(cell) {
                // A voxel as wide as a cell would share its light with the floor beside it.
                let is_indoors = self.is_over_floor(position) || self.per_cell == 1;
                let lowest =
                    self.layers.partition_point(|&layer| is_indoors && layer < ABOVE_FURNITURE);
                for layer in &mut columns[voxel].light[lowest..] {
                    for (light, normal) in layer.iter_mut().zip(self.normals) {
                        *light += sky * normal.y.max(0.0);
                    }
                }
            }
        }
    }

    /// A wall's face lies between a floor voxel and a rock voxel, and takes light from both. So
    /// the rock voxel gets the light that faces the floor, and the wall's back stays dark.
    fn reach_into_walls(&self, columns: &mut Grid<Column>) {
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
                    for way in (0..6).filter(|&way| self.normals[way].dot(outward) < 0.5) {
                        let share = if self.normals[way].dot(outward) < -0.5 { 1.0 } else { 0.5 };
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
