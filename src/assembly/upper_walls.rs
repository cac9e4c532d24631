//! A second course of wall round a tall room, such as a boss room. It stands on the room's slabs and
//! over its gates, and its ceiling is raised to match.

use glam::Vec3;

use super::{Anchor, Placed, Shell};
use crate::kit::{Role, Span, Walls};
use crate::layout::{Cell, Region, Side, Vertex};

/// The height of the upper course, in wall heights. It stays below the sunken floors of the level above.
const COURSE: f32 = 0.47;
/// How far it is sunk into the wall below, in wall heights.
const OVERLAP: f32 = 0.012;
/// How far it is set back, in cells. It would otherwise z-fight with the wall below.
const SET_BACK: f32 = 0.0021;
/// How far it is moved along, in cells, so that no end or joint shares a plane with the wall's below.
const SHIFT: f32 = 0.0007;
/// The width of its posts, as a multiple of that of the posts below.
const POST_WIDTH: f32 = 0.985;

impl Shell<'_> {
    /// Whether `cell` is in a built room whose purpose asks for tall walls.
    pub fn is_tall(&self, cell: Cell) -> bool {
        self.level.room_at(cell).is_some()
            && self.furnishings.at(cell).is_tall()
            && !self.level.is_cave(cell)
    }

    /// The height of the walls round `cell`, in metres.
    pub fn room_height(&self, cell: Cell) -> f32 {
        self.kit.wall_height() + self.extra_height(cell)
    }

    /// How much higher than usual they are.
    pub fn extra_height(&self, cell: Cell) -> f32 {
        if self.is_tall(cell) { (COURSE - OVERLAP) * self.kit.profile().closed_height } else { 0.0 }
    }

    /// Appends the upper course that belongs to the cells of `region`.
    pub(super) fn place_upper_walls(&self, region: Region, pieces: &mut Vec<Placed>) {
        let plots = self.level.plots_in(region);
        let tall = plots.iter().filter(|(room, _)| self.is_tall(room.center));
        for &(room, bounds) in tall {
            let Some(part) = bounds.intersection(region) else { continue };
            let is_inside =
                |&cell: &Cell| self.level.room_at(cell).is_some_and(|own| own.id == room.id);
            let sides = part.cells().filter(is_inside).flat_map(Cell::sides);
            for side in sides.filter(|&side| self.is_rim(side)) {
                pieces.extend(self.upper_slab(side));
                pieces.extend(self.upper_post(side));
            }
        }
    }

    /// Whether any cell of `region` is in a tall room.
    pub(super) fn is_tall_in(&self, region: Region) -> bool {
        self.level.plots_in(region).iter().any(|(room, _)| self.is_tall(room.center))
    }

    /// Whether `side` leads from a tall room to anything lower.
    fn is_rim(&self, side: Side) -> bool {
        self.is_tall(side.cell) && !self.is_tall(side.beyond())
    }

    fn upper_slab(&self, side: Side) -> Option<Placed> {
        let is_outer = self.level.is_wall_edge(side) && !self.level.is_floor(side.beyond());
        let piece = match is_outer && self.kit.walls() != Walls::Blocks {
            true => self.plain_wall(side)?,
            false => self.plain_partition(side)?,
        };
        let depth = Span { from: piece.bounds.min.z, to: piece.bounds.max.z };
        let ([left, right], shift) = (self.mitres(side, depth), SHIFT * self.kit.cell_size());
        let slab = Placed::new(piece, side.cell, Vec3::ZERO).on_wall(side);
        let slab = Placed { rank: self.rank(side), ..slab };
        let slab = self.on_outline(slab, side, [left.unwrap_or(-shift), right.unwrap_or(shift)]);
        let stagger = if self.is_bent(side) { self.sinking(&slab) } else { 0.0 };
        let outward = slab.rotation() * Vec3::NEG_Z * (SET_BACK * self.kit.cell_size() + stagger);
        let translation = slab.translation + outward - Vec3::Y * self.sinking(&slab);
        Some(self.on_top(Placed { translation, ..slab }))
    }

    /// The post at the left end of `side`, if the upper course turns there and is not mitred.
    fn upper_post(&self, side: Side) -> Option<Placed> {
        let vertex = Vertex::at_ends_of(side)[0];
        let next = side.cell.step(side.facing.left()).side(side.facing);
        let goes_straight_on = self.is_rim(next) && !self.outline.is_bent(vertex);
        (!goes_straight_on && self.mitred_at(vertex).is_none()).then_some(())?;
        let post = self.covering_post(vertex, |side| self.is_rim(side))?;
        let scale = post.scale * Vec3::new(POST_WIDTH, 1.0, POST_WIDTH);
        Some(self.on_top(Placed {
            cell: side.cell,
            anchor: Anchor::Vertex(vertex.south_east()),
            scale,
            ..post
        }))
    }

    fn on_top(&self, placed: Placed) -> Placed {
        let foot = (1.0 - OVERLAP) * self.kit.profile().closed_height;
        Placed {
            role: Role::Riser,
            is_upper: true,
            translation: placed.translation + Vec3::Y * foot,
            scale: placed.scale * Vec3::new(1.0, COURSE, 1.0),
            ..placed
        }
    }
}
