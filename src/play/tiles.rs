//! Tiles: the rectangles in which the middle of a body may be. They are what is left of each cell
//! once every obstacle, grown by the body's radius, is cut out.
//!
//! Obstacles are boxes and the body counts as a square, so what is left is exactly a few
//! rectangles. Their corners are integers, so that they meet exactly. A slanted wall is cut out in
//! fine steps.

use std::collections::BTreeMap;

use glam::{Affine3A, IVec2, Quat, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use crate::assembly::{
    Assembly, Body, Collider, ColliderKind, Options, Placed, Shell, Slant, stairwell_colliders,
    strips,
};
use crate::kit::solid::clip;
use crate::kit::{Bounds, Kit, Motion};
use crate::layout::{Cell, Flight, Level, MAX_FLIGHT_LENGTH, Region, Side};

/// The side of a cell, in the units of a [`Rect`].
pub(super) const CELL: i32 = 1024;
/// How many cells from its own an obstacle may matter. A flight's guards belong to its first cell.
const MARGIN: i32 = MAX_FLIGHT_LENGTH as i32 + 1;
/// The height of the steps in which a slanted wall is cut out, in cells.
pub(crate) const SLANT_STEP: f32 = 0.04;
/// How many rows one thread assembles at a time.
const STRIP_ROWS: i32 = 32;

/// A rectangle seen from above, with its border. Its corners are even, so it has points inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rect {
    pub min: IVec2,
    pub max: IVec2,
}

/// A rectangle in which a body is clear of everything, except perhaps one gate.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tile {
    pub rect: Rect,
    /// The cell whose square it lies in.
    pub square: Cell,
    /// The floor cell that its middle is in. That is its square, except at a slanted wall.
    pub cell: Cell,
    pub ground: Ground,
    /// The first side of the gate that fills it when closed.
    pub gate: Option<Side>,
}

/// The surface of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ground {
    /// Floor at one of the [`HEIGHTS`](crate::layout::HEIGHTS).
    Floor(i8),
    Flight(Flight),
}

#[derive(Clone, Copy)]
struct Obstacle {
    bounds: Bounds,
    /// As that of a [`Collider`].
    yaw: f32,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Solid,
    /// The edge of a drop or the exposed end of steps, which stops a body at any height.
    Ledge,
    Gate(Side),
}

/// The point of a [`Rect`] that is under `position`.
pub(super) fn point_of(position: Vec3, kit: &Kit) -> Vec2 {
    position.xz() / kit.cell_size() * CELL as f32
}

impl Ground {
    pub fn of(cell: Cell, level: &Level) -> Self {
        level.flight_at(cell).map_or(Self::Floor(level.floor_height(cell)), Self::Flight)
    }

    /// The position of `point` on this surface, in the space of its level.
    pub fn position(self, point: Vec2, kit: &Kit) -> Vec3 {
        let flat = Vec3::new(point.x, 0.0, point.y) * (kit.cell_size() / CELL as f32);
        flat.with_y(match self {
            Self::Floor(height) => f32::from(height) * kit.relief_height(),
            Self::Flight(flight) => Slant::of(flight, kit).height_at(flat),
        })
    }
}

impl Rect {
    pub fn of_cell(cell: Cell) -> Self {
        let middle = IVec2::new(cell.x, cell.y) * CELL;
        Self { min: middle - CELL / 2, max: middle + CELL / 2 }
    }

    fn around(bounds: Bounds, radius: f32, kit: &Kit) -> Self {
        let (min, max) = (point_of(bounds.min - radius, kit), point_of(bounds.max + radius, kit));
        Self { min: (min / 2.0).floor().as_ivec2() * 2, max: (max / 2.0).ceil().as_ivec2() * 2 }
    }

    pub fn contains(self, point: IVec2) -> bool {
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }

    /// The point inside it that is nearest to `point`.
    pub fn nearest(self, point: Vec2) -> IVec2 {
        point.round().as_ivec2().clamp(self.min + 1, self.max - 1)
    }

    pub fn middle(self) -> Vec2 {
        (self.min + self.max).as_vec2() / 2.0
    }

    pub fn area(self) -> i32 {
        (self.max - self.min).element_product()
    }

    /// The intersection. If the two do not meet, its corners are the wrong way round.
    pub fn shared(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn has_area(&self) -> bool {
        self.min.cmplt(self.max).all()
    }

    /// The parts of this rectangle around `hole`, which must lie inside it.
    fn without(self, hole: Self) -> impl Iterator<Item = Self> {
        let band = Self { min: self.min.with_y(hole.min.y), max: self.max.with_y(hole.max.y) };
        let parts = [
            Self { max: self.max.with_y(hole.min.y), ..self },
            Self { min: self.min.with_y(hole.max.y), ..self },
            Self { max: band.max.with_x(hole.min.x), ..band },
            Self { min: band.min.with_x(hole.max.x), ..band },
        ];
        parts.into_iter().filter(Self::has_area)
    }

    /// The cells that it reaches into.
    fn cells(self) -> Region {
        let cell =
            |at: IVec2| Cell::from((at + CELL / 2).div_euclid(IVec2::splat(CELL)).to_array());
        Region { min: cell(self.min), max: cell(self.max) }
    }
}

/// The tiles of `region`, in the reading order of their squares. Stairs between two levels belong to
/// the lower, and must also avoid what stands round their well on the level `above`.
pub(super) fn carve(
    (level, above): (&Level, Option<&Level>),
    kit: &Kit,
    options: Options,
    radius: f32,
    region: Region,
) -> Vec<Tile> {
    let (mut all, mut near) = (obstacles(level, kit, options, region.grown(MARGIN)), Vec::new());
    if let Some(above) = above {
        let wells = above.flights().iter().filter(|flight| flight.is_well());
        let round = wells.flat_map(|well| obstacles(above, kit, options, well.region().grown(1)));
        let up = Affine3A::from_translation(Vec3::Y * kit.storey_height());
        let solids = round.filter(|obstacle| obstacle.kind == Kind::Solid);
        let raised = |solid: Obstacle| Obstacle { bounds: solid.bounds.transformed(up), ..solid };
        all.splice(..0, solids.map(raised));
    }
    let outline = level.outline_in(kit);
    let has_floor = |&square: &Cell| level.is_floor(square) || outline.is_warped(square);
    let squares_in = |region: Region| region.cells().filter(has_floor);
    for obstacle in all {
        obstacle.cover(radius, kit, |rect| {
            let reached = rect.cells().intersection(region).into_iter().flat_map(squares_in);
            near.extend(reached.map(|square| (square, rect, obstacle)));
        });
    }
    near.sort_by_key(|entry| entry.0);

    let (mut tiles, mut rest) = (Vec::new(), &near[..]);
    let height = Body::of(kit, options).height;
    for square in region.intersection(level.region().grown(1)).into_iter().flat_map(squares_in) {
        let own;
        (own, rest) = rest.split_at(rest.iter().take_while(|entry| entry.0 == square).count());
        let ground = Ground::of(square, level);
        if matches!(ground, Ground::Flight(flight) if flight.is_well()) {
            continue;
        }
        let whole = Tile { rect: Rect::of_cell(square), square, cell: square, ground, gate: None };
        let is_warped = outline.is_warped(square);
        // A square at a slanted wall may hold the floor of any cell around it.
        let around = level
            .floor_in(Region::from(square).grown(1))
            .filter(|_| is_warped && !level.is_floor(square));
        let grounds = Vec::from_iter(around.map(|cell| Ground::Floor(level.floor_height(cell))));
        let blocks = |obstacle: &Obstacle| match grounds[..] {
            [] => obstacle.blocks(&whole, height, kit),
            _ => grounds
                .iter()
                .any(|&ground| obstacle.blocks(&Tile { ground, ..whole }, height, kit)),
        };
        let mut left = vec![whole];
        for (_, rect, obstacle) in own.iter().filter(|entry| blocks(&entry.2)) {
            cut(&mut left, *rect, obstacle.kind);
        }
        if is_warped {
            left.retain_mut(|tile| {
                tile.cell = outline.cell_at(tile.rect.middle() / CELL as f32 + 0.5);
                tile.ground = Ground::of(tile.cell, level);
                level.is_floor(tile.cell)
            });
        }
        tiles.append(&mut left);
    }
    tiles
}

fn cut(tiles: &mut Vec<Tile>, obstacle: Rect, kind: Kind) {
    let met = Vec::from_iter(tiles.extract_if(.., |tile| tile.rect.shared(obstacle).has_area()));
    for tile in met {
        let hole = tile.rect.shared(obstacle);
        tiles.extend(tile.rect.without(hole).map(|rect| Tile { rect, ..tile }));
        // The corner where two gates meet is given up, so that no tile depends on both.
        if let (Kind::Gate(side), None) = (kind, tile.gate) {
            tiles.push(Tile { rect: hole, gate: Some(side), ..tile });
        }
    }
}

impl Obstacle {
    fn new(bounds: Bounds, kind: Kind) -> Self {
        Self { bounds, yaw: 0.0, kind }
    }

    /// A wall keeps its slant. A prop takes up all its bounding box, as it did when it was placed.
    fn solid(collider: Collider) -> Self {
        match collider.kind {
            ColliderKind::Wall => {
                Self { yaw: collider.yaw, ..Self::new(collider.bounds, Kind::Solid) }
            }
            _ => Self::new(Bounds::around(collider.corners()).unwrap_or_default(), Kind::Solid),
        }
    }

    /// Calls `visit` with rectangles that together cover it, grown by `radius`.
    fn cover(&self, radius: f32, kit: &Kit, mut visit: impl FnMut(Rect)) {
        if self.yaw == 0.0 {
            return visit(Rect::around(self.bounds, radius, kit));
        }
        let (turn, half) = (Quat::from_rotation_y(self.yaw), self.bounds.size() / 2.0 + radius);
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(x, z)| self.bounds.center() + turn * (half * Vec3::new(x, 0.0, z)));
        let Some(Bounds { min, max }) = Bounds::around(corners) else { return };
        // The slices lie across the axis that the wall runs most nearly along.
        let along = (turn * Vec3::X).abs();
        let (axis, slope) = (along.max_position(), along.x.min(along.z) / along.max_element());
        let length = max[axis] - min[axis];
        let count = (length * slope / (SLANT_STEP * kit.cell_size())).ceil().max(1.0);
        for nth in (0..count as u16).map(f32::from) {
            let [from, to] = [nth, nth + 1.0].map(|nth| min[axis] + length * nth / count);
            let slice = clip(&clip(&corners, |point| point[axis] - from), |point| to - point[axis]);
            Bounds::around(slice)
                .into_iter()
                .for_each(|slice| visit(Rect::around(slice, 0.0, kit)));
        }
    }

    /// Whether a body of this `height` on `tile` would hit this obstacle.
    fn blocks(&self, tile: &Tile, height: f32, kit: &Kit) -> bool {
        if self.kind == Kind::Ledge {
            // Stairs have guards at their sides, and lead on at both ends.
            return !matches!(tile.ground, Ground::Flight(flight) if flight.is_joined);
        }
        // On stairs, the ground has a different height at each end of the obstacle.
        let [a, b] = [self.bounds.min, self.bounds.max].map(|corner| {
            tile.ground.position(tile.rect.nearest(point_of(corner, kit)).as_vec2(), kit).y
        });
        self.bounds.max.y > a.min(b) + kit.step_height() && self.bounds.min.y < a.max(b) + height
    }
}

/// The obstacles of `region`: the colliders, the open leaves, the drops, and last the closed gates.
fn obstacles(level: &Level, kit: &Kit, options: Options, region: Region) -> Vec<Obstacle> {
    let Some(region) = region.intersection(level.region().grown(1)) else { return Vec::new() };
    let of_strip =
        |strip| Assembly::of_region(level, kit, options, strip).own_colliders(level, kit, strip);
    let mut colliders: Vec<_> =
        strips(region, STRIP_ROWS).into_par_iter().flat_map_iter(of_strip).collect();
    colliders.extend(stairwell_colliders(level, kit, region));

    let (mut all, mut gates) = (Vec::new(), BTreeMap::<Side, Bounds>::new());
    for collider in colliders {
        let bounds = collider.bounds;
        match collider.kind {
            ColliderKind::Floor | ColliderKind::Stairs => {}
            ColliderKind::Wall | ColliderKind::Prop => all.push(Obstacle::solid(collider)),
            ColliderKind::Gate(side) => {
                let first = level.gate_on(side).map_or(side, |gate| gate.first_side());
                let whole = gates.entry(first).or_insert(bounds);
                *whole = whole.union(bounds);
            }
        }
    }
    let shell = Shell::new(level, kit);
    let firsts = level.gates_in(region).filter(|gate| gate.is_first());
    let leaves =
        firsts.filter_map(|gate| shell.gate(gate)).flat_map(|placed| open_leaves(placed, kit));
    all.extend(leaves.map(|bounds| Obstacle::new(bounds, Kind::Solid)));
    for side in level.sides_in(region).filter(|&side| level.is_ledge(side)) {
        let middle = side.to_world(kit.cell_size());
        let along = side.onward().to_world() * kit.cell_size() / 2.0;
        let bounds = Bounds { min: middle - along, max: middle + along };
        all.push(Obstacle::new(bounds, Kind::Ledge));
    }
    let flanks = shell.flank_bounds(region).into_iter();
    all.extend(flanks.map(|bounds| Obstacle::new(bounds, Kind::Ledge)));
    all.extend(gates.into_iter().map(|(side, bounds)| Obstacle::new(bounds, Kind::Gate(side))));
    all
}

/// The boxes of a gate's open leaves. A leaf that sinks is left out: it is level with its sill,
/// which may be at the top of steps.
fn open_leaves(gate: Placed, kit: &Kit) -> impl Iterator<Item = Bounds> {
    kit.piece(gate.piece).leaves.iter().filter_map(move |leaf| match gate.motion(leaf) {
        Motion::Slide { travel } if travel.y < 0.0 => None,
        motion => Some(leaf.bounds()?.transformed(gate.transform() * motion.at(1.0))),
    })
}
