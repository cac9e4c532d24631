//! Slabs on slanted walls. Each is turned and scaled to run between its two vertices. At a gentle
//! bend two slabs are mitred: both run on until their outer faces meet. A post closes any other joint.

use glam::{Vec2, Vec3};

use super::space::{to_world, yaw_toward};
use super::{Placed, Shell};
use crate::kit::Span;
use crate::kit::profile::Ends;
use crate::layout::{Facing, Side, Vertex};

/// The cosine of the sharpest bend that is mitred: 70 degrees.
const SHARPEST_MITRE: f32 = 0.342;
/// The furthest that a mitre runs on, as a multiple of the depth of its wall.
pub(crate) const LONGEST_MITRE: f32 = 0.701;
/// How far mitred slabs overlap besides, in cells, so that no crack shows between two thin ones.
const OVERLAP: f32 = 0.002;
/// Slabs that overlap are sunk by different multiples of this many cells, against z-fighting
/// between their tops.
const SINKING: f32 = 0.00026;
/// The rock of a cave is higher than a built wall by up to this many steps of this share.
const ROCK_STEPS: f32 = 8.0;
const ROCK_STEP: f32 = 0.037;
/// A mean of a few random numbers stays near a half, and is spread out again by this factor.
const ROCK_CONTRAST: f32 = 2.4;

impl Shell<'_> {
    /// Whether a slanted wall ends at either end of `edge`, or stands on it.
    #[inline]
    pub fn is_bent(&self, edge: Side) -> bool {
        Vertex::at_ends_of(edge).into_iter().any(|end| self.outline.is_bent(end))
    }

    /// The middle of a wall's foot, the rotation that turns a piece's front toward the wall's cell,
    /// and the wall's length in cells.
    pub fn wall_pose(&self, edge: Side) -> (Vec3, f32, f32) {
        let size = self.kit.cell_size();
        if !self.outline.is_slanted(edge) {
            return (edge.to_world(size), edge.facing.opposite().yaw(), 1.0);
        }
        let [left, right] = self.outline.ends(edge);
        let yaw = yaw_toward(self.outline.inward(edge));
        (to_world(left.midpoint(right), size), yaw, left.distance(right))
    }

    /// `slab`, which stands on the side `edge`, moved onto the outline. Its left and right ends run
    /// on by `more` metres.
    pub(super) fn on_outline(&self, slab: Placed, edge: Side, more: [f32; 2]) -> Placed {
        let ((middle, yaw, length), [left, right]) = (self.wall_pose(edge), more);
        let along = -self.outline.inward(edge).perp();
        Placed {
            translation: middle + Vec3::new(along.x, 0.0, along.y) * (right - left) / 2.0,
            yaw,
            scale: slab.scale.with_x(length + (left + right) / self.kit.cell_size()),
            ..slab
        }
    }

    /// `slab`, on an edge that [is bent](Self::is_bent), in its place and mitred.
    pub(super) fn bent(&self, slab: Placed, edge: Side) -> Placed {
        let profile = self.kit.profile();
        let is_partition = self.level.partition_on(edge).is_some();
        let Ends { body, section } = if is_partition { &profile.partition } else { &profile.wall };
        let depth = section.iter().copied().fold(*body, Span::union);
        let (mitres, taken) = (self.mitres(edge, depth), self.taken_by_corners(edge));
        let more = |end: usize| {
            let overlap = |mitre: f32| mitre + OVERLAP * self.kit.cell_size();
            mitres[end].map_or(-taken[end], overlap)
        };
        let mut slab = self.on_outline(slab, edge, [more(0), more(1)]);
        slab.rank = self.rank(edge);
        slab.translation.y -= self.sinking(&slab);
        slab.scale.y *= self.rock_height(edge, &slab);
        slab
    }

    /// For the left and the right end of `edge`, if that is mitred, how far a wall of this `depth`
    /// runs on past it.
    pub(super) fn mitres(&self, edge: Side, depth: Span) -> [Option<f32>; 2] {
        let ([left, right], inward) = (self.outline.ends(edge), self.outline.inward(edge));
        let mitre = |end: Vertex, heading: Vec2| {
            let ways = self.mitred_at(end)?;
            // One of the two ways leads back along this wall.
            let onward =
                if ways[0].dot(heading) > ways[1].dot(heading) { ways[0] } else { ways[1] };
            let turn = onward.dot(inward);
            let outer_face = if turn > 0.0 { -depth.from } else { depth.to };
            let tangent_of_half = turn.abs() / (1.0 + onward.dot(heading));
            (turn.abs() > 1e-4).then_some(outer_face.max(0.0) * tangent_of_half)
        };
        let (ends, along) = (Vertex::at_ends_of(edge), (right - left).normalize());
        [mitre(ends[0], -along), mitre(ends[1], along)]
    }

    /// The directions of the two walls from `vertex`, if it is a gentle bend and nothing else.
    pub fn mitred_at(&self, vertex: Vertex) -> Option<[Vec2; 2]> {
        self.outline.is_bent(vertex).then_some(())?;
        let (arms, level) = (vertex.arms(), self.level);
        let mut walls = arms.into_iter().filter(|&arm| level.has_wall(arm));
        let (Some(first), Some(second), None) = (walls.next(), walls.next(), walls.next()) else {
            return None;
        };
        let ways = [first, second].map(|arm| self.outline.inward(arm).perp());
        let has_gate = arms.into_iter().any(|arm| level.gate_on(arm).is_some());
        (!has_gate && -ways[0].dot(ways[1]) >= SHARPEST_MITRE).then_some(ways)
    }

    /// A number from 1 up that differs between any two slabs that meet or stand back to back.
    pub(super) fn rank(&self, edge: Side) -> u8 {
        let Side { cell, facing } = edge.canonical();
        let cell = self.level.dressing_cell(cell);
        1 + (cell.x & 1) as u8 + 2 * (cell.y & 1) as u8 + 4 * u8::from(facing != Facing::South)
    }

    /// How far `slab` is sunk for its rank.
    pub(super) fn sinking(&self, slab: &Placed) -> f32 {
        f32::from(slab.rank) * SINKING * self.kit.cell_size()
    }

    /// How much higher than a built wall `slab` is. The slanted walls of a cave rise and fall, if
    /// their ends are closed and so may be seen.
    fn rock_height(&self, edge: Side, slab: &Placed) -> f32 {
        let is_rock = self.level.is_cave(edge.cell) && !self.level.is_floor(edge.beyond());
        if !is_rock
            || !self.outline.is_slanted(edge)
            || !self.kit.profile().capped.contains(&slab.piece)
        {
            return 1.0;
        }
        // Neighbouring slabs share some of these cells, and so are of like heights.
        let cells = Vertex::at_ends_of(edge).map(Vertex::cells);
        let cells = cells.as_flattened();
        let roll = |&cell| self.rock_dice.roll(cell, Facing::West) as f32 / u32::MAX as f32;
        let mean = cells.iter().map(roll).sum::<f32>() / cells.len() as f32;
        let share = (0.5 + (mean - 0.5) * ROCK_CONTRAST).clamp(0.0, 1.0);
        1.0 + (share * ROCK_STEPS).round() * ROCK_STEP
    }
}
