//! Posts at the joints of walls. Wall slabs have thickness, so where they turn or cross they leave
//! a notch and overlap, and where they stop they show an end. One post covers all of that.

use glam::{Quat, Vec2, Vec3};

use super::shell::Shell;
use super::space::{to_world, yaw_toward};
use super::{Anchor, Placed};
use crate::kit::profile::{Ends, GateProfile, PostProfile};
use crate::kit::{Span, Walls};
use crate::layout::{Boundary, Side, Vertex};

/// How far a post sticks out past what it covers, in cells, to prevent z-fighting.
const OVERHANG: f32 = 0.004;
/// A post keeps its modelled width, up to this many times the width that it needs.
const MAX_OVERSIZE: f32 = 1.35;

/// A slab or a gate that ends at a vertex.
#[derive(Clone, Copy)]
struct Arm<'a> {
    /// The way that its front faces, along the post's own X and Z.
    front: Vec2,
    ends: &'a Ends,
    /// The scale and offset from the piece's own depths to depths from the side, toward `front`.
    depth: (f32, f32),
    gate: Option<&'a GateProfile>,
}

impl<'a> Arm<'a> {
    fn slab(front: Vec2, ends: &'a Ends) -> Self {
        Self { front, ends, depth: (1.0, 0.0), gate: None }
    }

    /// Whether its depth reaches along an axis of the post: 0 for X, and 1 for Z.
    fn faces_along(&self, axis: usize) -> bool {
        self.front[axis].abs() > 1e-4
    }

    /// Converts a span of the piece's own depth to an axis of the post.
    fn along(&self, axis: usize, span: Span) -> Span {
        let (scale, offset) = self.depth;
        let [a, b] = [span.from, span.to].map(|depth| (depth * scale + offset) * self.front[axis]);
        Span { from: a.min(b), to: a.max(b) }
    }
}

impl<'a> Shell<'a> {
    /// The post on `vertex`, if walls turn, cross or stop there, or a gate's end must be hidden.
    /// This does not check whether a corner piece could stand there instead.
    pub(super) fn post(&self, vertex: Vertex) -> Option<Placed> {
        let arms = vertex.arms().map(|side| self.arm(side));
        let is_needed = self.outline.is_bent(vertex) || self.needs_post(vertex, &arms);
        is_needed.then(|| self.post_over(vertex, arms))?
    }

    /// A post that covers what ends at `vertex`, with a partition on any open side that `has_slab`.
    pub(super) fn covering_post(
        &self,
        vertex: Vertex,
        has_slab: impl Fn(Side) -> bool,
    ) -> Option<Placed> {
        let slab = |side| Arm::slab(self.outline.inward(side), &self.kit.profile().partition);
        let added =
            |side: Side| [side, side.flipped()].into_iter().find(|&side| has_slab(side)).map(slab);
        self.post_over(vertex, vertex.arms().map(|side| self.arm(side).or_else(|| added(side))))
    }

    fn post_over(&self, vertex: Vertex, mut arms: [Option<Arm>; 4]) -> Option<Placed> {
        let is_bent = self.outline.is_bent(vertex);
        // A post is square to the grid if any of its arms is, and otherwise to the first of them.
        let fronts = arms.iter().flatten().map(|arm| arm.front);
        let is_square = fronts.clone().any(|front| front.x == 0.0 || front.y == 0.0);
        let front = fronts.clone().next().filter(|_| !is_square).unwrap_or(Vec2::Y);
        for arm in arms.iter_mut().flatten() {
            arm.front = Vec2::new(arm.front.perp_dot(front), arm.front.dot(front));
        }
        let facing = |axis| arms.iter().flatten().filter(move |arm| arm.faces_along(axis));
        let jamb = |axis| facing(axis).filter_map(|arm| Some(arm.gate?.jamb)).reduce(f32::min);
        // Gates never come from a room kit, and a room kit's posts may be too thick for them.
        let has_gate = arms.iter().flatten().any(|arm| arm.gate.is_some());
        let room_kit = self.room_kit_at(vertex.cells()).filter(|_| !has_gate);
        let piece = self.posts.of(room_kit, vertex.0.cell, vertex.0.facing)?;
        let post = self.kit.profile().posts.get(&piece.id)?;
        let [x, z] = [0, 1].map(|axis| self.cover(facing(axis), axis, post));
        // Where nothing turns there is no joint along the row, so the post is square.
        let unjoined = |(_, scale)| (0.0, scale);
        let (x, z) = (x.or(z.map(unjoined))?, z.or(x.map(unjoined))?);
        let square = |(offset, _)| (offset, x.1.max(z.1));
        let (x, z) = if is_bent { (square(x), square(z)) } else { (x, z) };
        let width = |(offset, needed): (f32, f32), jamb: Option<f32>| {
            // The post stops short of a gate's opening, or it would z-fight with the jamb.
            let short = offset.abs() + OVERHANG * self.kit.cell_size();
            let clear = jamb.map_or(f32::MAX, |jamb| (jamb - short) / post.reach);
            (MAX_OVERSIZE * needed).min(1.0).min(clear).max(needed)
        };
        let yaw = yaw_toward(front);
        let middle = to_world(self.outline.point(vertex), self.kit.cell_size())
            + Quat::from_rotation_y(yaw) * Vec3::new(x.0, 0.0, z.0);
        let height = post.stretch * self.highest_slab_at(vertex);
        Some(Placed {
            anchor: Anchor::Vertex(vertex.south_east()),
            yaw,
            scale: Vec3::new(width(x, jamb(1)), height, width(z, jamb(0))),
            ..Placed::new(piece, vertex.0.cell, middle)
        })
    }

    /// The greatest scale in height of the slabs at `vertex`. Only those of a cave differ.
    fn highest_slab_at(&self, vertex: Vertex) -> f32 {
        let arms = self.level.has_cave().then(|| vertex.arms()).into_iter().flatten();
        let edges =
            arms.flat_map(|arm| [arm, arm.flipped()]).filter(|&side| self.level.is_wall_edge(side));
        edges.filter_map(|edge| self.slab(edge)).map(|slab| slab.scale.y).fold(1.0, f32::max)
    }

    fn needs_post(&self, vertex: Vertex, arms: &[Option<Arm>; 4]) -> bool {
        let level = self.level;
        if self.kit.walls() == Walls::Blocks {
            // Blocks need no post, and neither does a partition that ends against two blocks.
            let has_partition = vertex.arms().iter().any(|&arm| level.partition_on(arm).is_some());
            let blocks = vertex.cells().iter().filter(|&&cell| !level.is_floor(cell)).count();
            if !has_partition || blocks > 1 {
                return false;
            }
        }
        let ([Some(a), None, Some(b), None] | [None, Some(a), None, Some(b)]) = arms else {
            return arms.iter().any(Option::is_some);
        };
        match (a.gate, b.gate) {
            (None, None) => false,
            // A kit that does without posts at its corners does so beside its doors too.
            (Some(_), None) | (None, Some(_)) => {
                let mut gates = vertex.arms().into_iter().filter_map(|side| level.gate_on(side));
                !(self.has_corners_at(vertex) && gates.all(|gate| self.is_flush(gate)))
            }
            (Some(_), Some(_)) => {
                let mut gates = vertex.arms().into_iter().filter_map(|side| level.gate_on(side));
                gates.next().map(|gate| gate.first_side())
                    != gates.next().map(|gate| gate.first_side())
            }
        }
    }

    fn arm(&self, side: Side) -> Option<Arm<'a>> {
        let profile = self.kit.profile();
        match self.level.boundary(side) {
            Boundary::Rock | Boundary::Open | Boundary::Ledge => None,
            Boundary::Wall if self.kit.walls() == Walls::Blocks => None,
            Boundary::Wall if self.level.is_wall_edge(side) => {
                Some(Arm::slab(self.outline.inward(side), &profile.wall))
            }
            Boundary::Wall => Some(Arm::slab(-self.outline.inward(side), &profile.wall)),
            Boundary::Partition(_) => {
                Some(Arm::slab(self.outline.inward(side.canonical()), &profile.partition))
            }
            Boundary::Gate(gate) => {
                let placed = self.gate(&gate)?;
                let frame = profile.gates.get(&placed.piece)?;
                let is_turned = placed.yaw != gate.facing.yaw();
                let front = if is_turned { gate.facing.opposite() } else { gate.facing };
                let off_side = placed.translation - side.to_world(self.kit.cell_size());
                let depth = (placed.scale.z, off_side.dot(front.to_world()));
                Some(Arm { front: front.on_plan(), ends: &frame.ends, depth, gate: Some(frame) })
            }
        }
    }

    /// Along an axis that `arms` face: the offset and the least scale at which `post` covers
    /// their ends at every height.
    fn cover<'b>(
        &self,
        arms: impl Iterator<Item = &'b Arm<'b>> + Clone,
        axis: usize,
        post: &PostProfile,
    ) -> Option<(f32, f32)> {
        let bodies = arms.clone().map(|arm| arm.along(axis, arm.ends.body));
        let offset = bodies.reduce(Span::union)?.middle();
        let proud = OVERHANG * self.kit.cell_size();
        let scales = arms.flat_map(|arm| {
            let reaches = arm
                .ends
                .section
                .iter()
                .map(move |&layer| arm.along(axis, layer).reach_from(offset));
            reaches.zip(&post.covers).map(move |(reach, covers)| (reach + proud) / covers)
        });
        Some((offset, scales.fold(0.0, f32::max)))
    }
}
