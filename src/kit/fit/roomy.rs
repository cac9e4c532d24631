//! Enlarges a doorway that is too small for its cell, such as a real-sized door in a long wall.

use glam::{Affine3A, Vec3};

use super::GridMetrics;
use super::frame::Opening;
use crate::kit::Mesh;
use crate::kit::shape::{Shape, Span};
use crate::kit::stretch::Band;

/// The smallest opening that a body passes with its door open, in cells and in wall heights.
const MIN_WIDTH: f32 = 0.32;
const MIN_HEIGHT: f32 = 0.56;

/// A fitted frame, with its opening at least as large as a body needs. The frame keeps its size.
pub(super) fn with_room_to_pass(frame: Vec<Mesh>, grid: GridMetrics) -> Vec<Mesh> {
    let Some(Opening { x, y }) = Opening::of(&Shape::of(&frame)) else { return frame };
    let across = Span { from: -grid.cell / 2.0, to: grid.cell / 2.0 };
    let frame = enlarged(frame, Vec3::X, x, MIN_WIDTH * grid.cell, across);
    let up = Span { from: 0.0, to: grid.height };
    enlarged(frame, Vec3::Y, Span { from: 0.0, ..y }, MIN_HEIGHT * grid.height, up)
}

/// Grows the part `span` of `whole` to the length `wanted`, and shrinks the rest to make room.
fn enlarged(frame: Vec<Mesh>, axis: Vec3, span: Span, wanted: f32, whole: Span) -> Vec<Mesh> {
    if span.length() >= wanted {
        return frame;
    }
    let shrink = (whole.length() - wanted) / (whole.length() - span.length());
    let longer =
        Band { axis, span, repeats: false }.lengthen(&frame, wanted / shrink - span.length());
    let back_to_size = Affine3A::from_translation(axis * whole.from * (1.0 - shrink))
        * Affine3A::from_scale(Vec3::ONE - axis + axis * shrink);
    Mesh::merged(longer, back_to_size)
}
