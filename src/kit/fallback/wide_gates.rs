//! Makes gates of two or three cells from a kit's narrower ones. The frame is lengthened over its
//! opening, bars are repeated, and a single door becomes a pair. The boss's gate also grows taller.

use glam::{Affine3A, Vec3};

use super::gates::around;
use super::wide_leaves::Widening;
use super::{FallbackBuilder, cuboid};
use crate::kit::fit::frame::Opening;
use crate::kit::shape::{Shape, Span};
use crate::kit::stretch::Band;
use crate::kit::{Bounds, Mesh, Piece, Role};
use crate::layout::GateKind;

/// The most wall at each end of a wide gate, in cells. With more, a body would not get through the
/// end cells.
const MAX_JAMB: f32 = 0.4;
/// The greatest depth of a frame, in cells. One that fills a whole cell is flattened to this.
const MAX_DEPTH: f32 = 0.3;
/// How high the boss gate may grow, in wall heights: its opening stays under the ceiling, and its
/// frame under a sunken floor of the level above.
const MAX_OPENING_TOP: f32 = 0.94;
const MAX_FRAME_TOP: f32 = 1.32;
/// How much a gate is shortened at each end, in cells, to take that end out of a neighbour's plane.
/// Posts hide the gaps.
pub(in crate::kit) const END_INSET: f32 = 0.0017;

impl FallbackBuilder {
    /// A builder whose cell is `width` times as long.
    pub fn widened(&self, width: u8) -> Self {
        let mut wide = Self { width, ..self.clone() };
        wide.grid.cell *= f32::from(width);
        wide
    }

    /// The wall, repeated along the whole of a widened cell.
    pub(super) fn whole_wall(&self) -> Vec<Mesh> {
        let places = around(0.0, self.grid.cell).steps(self.width.into());
        let copy = |x| Mesh::merged(self.wall.to_vec(), Affine3A::from_translation(Vec3::X * x));
        Mesh::merged(places.flat_map(copy), Affine3A::IDENTITY)
    }

    /// The side of one map cell, however much this builder has been widened.
    pub(super) fn one_cell(&self) -> f32 {
        self.grid.cell / f32::from(self.width)
    }

    /// The narrowest opening that a wide gate may have. `height` is in wall heights.
    pub(super) fn wide_opening(&self, height: f32) -> Opening {
        let x = around(0.0, self.grid.cell - 2.0 * MAX_JAMB * self.one_cell());
        Opening { x, y: Span { from: 0.0, to: height * self.grid.height } }
    }

    /// `narrow`, made as wide as this builder, to serve `kinds`. `None` if it has no opening.
    pub fn wide_gate(&self, narrow: &Piece, kinds: Vec<GateKind>) -> Option<Piece> {
        let scale = self.scale_before_widening(narrow, narrow.opening?, kinds == [GateKind::Boss]);
        let length = 2.0 * self.half_length(narrow) * scale.x;
        // Above the walls, an end that was exactly on a cell's side would z-fight with a ceiling.
        let inset = if scale.y > 1.0 { END_INSET * self.one_cell() } else { 0.0 };
        let extra = self.grid.cell - 2.0 * inset - length;
        // The gate's left end goes where it will stay, and the rest is lengthened to the right.
        let to_left = Vec3::new(-extra / 2.0, 0.0, -narrow.opening?.center().z * scale.z);
        let place = Affine3A::from_translation(to_left) * Affine3A::from_scale(scale);
        let opening = narrow.opening?.transformed(place);
        let frame = Mesh::merged(narrow.meshes.clone(), place);

        // An arch is scaled to a flatter one. A lintel is repeated, and keeps its corners.
        let is_arched = is_arched(&Shape::of(&frame), opening);
        let span = if is_arched { opening.x() } else { opening.x().part(MIDDLE) };
        let mut frame = Band { axis: Vec3::X, span, repeats: !is_arched }.lengthen(&frame, extra);
        frame.extend(self.end_caps(&frame));
        let name = format!("{} {} wide", narrow.name, self.width);
        let mut gate = Piece::new(&name, Role::Gate, Mesh::merged(frame, Affine3A::IDENTITY));
        gate.meshes.extend(self.lid(&gate).filter(|_| scale.y > 1.0));
        let (frame_top, wall_height) = (gate.bounds.max.y, self.grid.height);
        let widening = Widening { opening, extra, is_arched, frame_top, wall_height };
        let leaves = narrow.leaves.iter().map(|leaf| leaf.transformed(place));
        gate.leaves = widening.leaves(&Vec::from_iter(leaves));
        gate.opening = Some(Bounds { max: opening.max + Vec3::X * extra, ..opening });
        gate.measure_bounds();
        Some(Piece { kinds, width: self.width, ..gate.made_from(Some(narrow)) })
    }

    /// Half the length of a gate: that of its cells, or more if it reaches far past their ends.
    fn half_length(&self, gate: &Piece) -> f32 {
        /// In cells. Posts hide this much.
        const MAX_OVERHANG: f32 = 0.08;
        let reach = gate.bounds.x().reach_from(0.0) - MAX_OVERHANG * self.one_cell();
        reach.max(f32::from(gate.width) * self.one_cell() / 2.0)
    }

    fn scale_before_widening(&self, gate: &Piece, opening: Bounds, is_boss: bool) -> Vec3 {
        let (cell, height) = (self.one_cell(), self.grid.height);
        let tallest = (MAX_OPENING_TOP / opening.max.y).min(MAX_FRAME_TOP / gate.bounds.max.y);
        let up = if is_boss { (tallest * height).max(1.0) } else { 1.0 };
        // A model that was squeezed into its cells gets its proportions back.
        let squeeze = (gate.fit.scale.y / gate.fit.scale.x).abs().max(1.0);
        let half = self.half_length(gate);
        let jamb = half - opening.max.x.min(-opening.min.x);
        let widest = (MAX_JAMB * cell / jamb.max(f32::EPSILON)).min(self.grid.cell / 2.0 / half);
        Vec3::new((up * squeeze).min(widest), up, up.min(MAX_DEPTH * cell / opening.size().z))
    }

    /// Closes the ends of a frame where they stand above the walls, since a model made to meet
    /// another may have no faces there.
    fn end_caps(&self, frame: &[Mesh]) -> Vec<Mesh> {
        /// In cells: how far within the end each cap is, and the length that is measured there.
        const INSET: f32 = 0.004;
        const END: f32 = 0.05;
        let (shape, cell) = (Shape::of(frame), self.one_cell());
        let cap = |side: f32| {
            let end = side * self.grid.cell / 2.0;
            let top = shape.column(end - side * END * cell).last()?.to - INSET * cell;
            let above_walls = Span { from: self.grid.height + INSET * cell, to: top };
            let depth = shape.scan_within(around(end - side * END * cell, END * cell), above_walls);
            let Span { from: back, to: front } = depth.core();
            let min = Vec3::new(end - side * INSET * cell, above_walls.from, back + INSET * cell);
            let max = Vec3::new(end - side * END * cell, top, front - INSET * cell);
            (max.y > min.y + END * cell && max.z > min.z).then(|| cuboid(&self.stone, min, max))
        };
        [-1.0, 1.0].into_iter().filter_map(cap).collect()
    }
}

/// The middle part of an opening or a leaf, as fractions of its width. It has no corner or handle.
pub(super) const MIDDLE: Span = Span { from: 0.3, to: 0.7 };

/// Whether the top of the opening curves within its middle part.
fn is_arched(frame: &Shape, opening: Bounds) -> bool {
    /// As a fraction of the opening's width.
    const MIN_CURVE: f32 = 0.012;
    let top = |x: f32| {
        let above = frame.column(x).into_iter().find(|span| span.from > opening.center().y);
        above.map_or(opening.max.y, |span| span.from)
    };
    let Span { from, to } = opening.x().part(MIDDLE);
    top(opening.center().x) - top(from).min(top(to)) > MIN_CURVE * opening.size().x
}
