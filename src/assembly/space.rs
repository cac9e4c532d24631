//! Converts between grid cells and world positions. As in glTF, Y is up and north is -Z.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles};

use crate::kit::{Bounds, Kit, Walls};
use crate::layout::{Cell, Facing, Gate, Layout, Level, Outline, Place, Region, Side, Vertex};

/// How far below its floor a level reaches, in wall heights. Floors are sunk by up to a third of one.
const LEVEL_DEPTH: f32 = 0.5;

/// The position in the world of a point of the outline, at the height of the floor's top.
#[inline]
pub(crate) fn to_world(point: Vec2, cell_size: f32) -> Vec3 {
    Vec3::new(point.x - 0.5, 0.0, point.y - 0.5) * cell_size
}

/// The point of the outline that is above or below `position`.
#[inline]
pub(crate) fn on_plan(position: Vec3, cell_size: f32) -> Vec2 {
    position.xz() / cell_size + 0.5
}

/// The rotation about Y that points a piece's front this way on the plan.
pub(super) fn yaw_toward(way: Vec2) -> f32 {
    way.x.atan2(way.y)
}

impl Cell {
    /// The middle of this cell, at the height of the floor's top.
    pub fn to_world(self, cell_size: f32) -> Vec3 {
        Vec3::new(self.x as f32, 0.0, self.y as f32) * cell_size
    }

    /// The cell above or below a point.
    #[inline]
    pub fn from_world(point: Vec3, cell_size: f32) -> Self {
        let nearest = (Vec3A::from(point) / cell_size + 0.5).floor();
        Self::new(nearest.x as i32, nearest.z as i32)
    }
}

impl Region {
    /// The cells that `bounds` is over.
    #[inline]
    pub(crate) fn under(bounds: Bounds, cell_size: f32) -> Self {
        let [min, max] = [bounds.min, bounds.max].map(|at| Cell::from_world(at, cell_size));
        Self { min, max }
    }
}

impl Facing {
    /// The unit vector that points this way.
    pub fn to_world(self) -> Vec3 {
        let (dx, dy) = self.delta();
        Vec3::new(dx as f32, 0.0, dy as f32)
    }

    /// The rotation about Y that points a piece's front, its +Z, this way.
    pub fn yaw(self) -> f32 {
        match self {
            Self::North => PI,
            Self::East => FRAC_PI_2,
            Self::South => 0.0,
            Self::West => -FRAC_PI_2,
        }
    }
}

impl Side {
    /// The middle of this side, at the height of the floor's top.
    pub fn to_world(self, cell_size: f32) -> Vec3 {
        self.cell.to_world(cell_size) + self.facing.to_world() * cell_size / 2.0
    }
}

impl Vertex {
    /// Its place on the grid, at the height of the floor's top.
    pub fn to_world(self, cell_size: f32) -> Vec3 {
        self.0.to_world(cell_size) + self.0.facing.right().to_world() * cell_size / 2.0
    }
}

impl Level {
    /// The east and south sides of the floor in `region`: each side between two floor cells, once.
    pub(crate) fn sides_in(&self, region: Region) -> impl Iterator<Item = Side> {
        self.floor_in(region).flat_map(|cell| [cell.side(Facing::East), cell.side(Facing::South)])
    }

    /// Where the walls run when this level is built from `kit`. Blocks keep to their cells.
    #[inline]
    pub(crate) fn outline_in(&self, kit: &Kit) -> Outline<'_> {
        if kit.walls() == Walls::Blocks { self.outline().squared() } else { self.outline() }
    }

    /// The cell that `position` is over. At a slanted wall, that is the one on its own side.
    #[inline]
    pub(crate) fn cell_at(&self, position: Vec3, kit: &Kit) -> Cell {
        self.outline_in(kit).cell_at(on_plan(position, kit.cell_size()))
    }

    /// The middle of the floor of `cell`, with its relief, in the space of this level. It is moved
    /// aside if a slanted wall comes close.
    pub fn position_of(&self, cell: Cell, kit: &Kit) -> Vec3 {
        to_world(self.outline_in(kit).middle_of(cell), kit.cell_size())
            .with_y(f32::from(self.floor_height(cell)) * kit.relief_height())
    }
}

impl Layout {
    /// The middle of the floor of `place`, in the space of the whole dungeon.
    pub fn position_of(&self, Place { level: index, cell }: Place, kit: &Kit) -> Vec3 {
        let flat = cell.to_world(kit.cell_size());
        let on_level = self.get(index).map_or(flat, |level| level.position_of(cell, kit));
        on_level + Vec3::Y * kit.floor_of_level(index)
    }

    /// The cell that `position` is over, on the level whose floor it is at or above.
    pub fn place_at(&self, position: Vec3, kit: &Kit) -> Place {
        let storeys = (-position.y - LEVEL_DEPTH * kit.wall_height()) / kit.storey_height();
        let level = (storeys.ceil() as usize).min(self.count() - 1);
        self[level].cell_at(position, kit).on(level)
    }
}

impl Gate {
    /// The middle of all the sides that it spans, at the height of the floor's top.
    pub fn middle(&self, cell_size: f32) -> Vec3 {
        let first = self.first_side();
        let last = first.along(i32::from(self.width()) - 1);
        first.to_world(cell_size).midpoint(last.to_world(cell_size))
    }
}
