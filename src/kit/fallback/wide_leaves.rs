//! Fills a widened opening with the leaves (the parts that move) of the gate that it was made from.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::wide_gates::MIDDLE;
use crate::kit::fit::facing::mirror;
use crate::kit::fit::is_barred;
use crate::kit::shape::{Shape, Span};
use crate::kit::stretch::Band;
use crate::kit::{Bounds, Leaf, Mesh, Motion, cut};

/// How an opening is being widened.
pub(super) struct Widening {
    /// The opening as it was. Its left side stays, and its right side moves by `extra`.
    pub opening: Bounds,
    pub extra: f32,
    pub is_arched: bool,
    pub frame_top: f32,
    pub wall_height: f32,
}

impl Widening {
    pub fn leaves(&self, leaves: &[Leaf]) -> Vec<Leaf> {
        let widened = match leaves {
            [single] if !is_portcullis(single) => self.doubled(single),
            _ => leaves.iter().map(|leaf| self.in_proportion(leaf)).collect(),
        };
        widened.into_iter().map(|leaf| self.with_room_to_open(leaf)).collect()
    }

    /// The leaf, over the same share of the opening as before.
    fn in_proportion(&self, leaf: &Leaf) -> Leaf {
        let (across, old) = (self.opening.x(), Shape::of(&leaf.meshes).bounds.x());
        let moved = |x: f32| x + self.extra * ((x - across.from) / across.length()).clamp(0.0, 1.0);
        self.spanning(leaf, Span { from: moved(old.from), to: moved(old.to) })
    }

    /// The leaf and its mirror image, with their handles meeting in the middle.
    fn doubled(&self, leaf: &Leaf) -> Vec<Leaf> {
        let middle = self.opening.center().x;
        let opens_to_left = match leaf.motion {
            Motion::Swing { hinge, .. } => hinge.x < middle,
            Motion::Slide { travel } => travel.x <= 0.0,
        };
        let mut left = if opens_to_left { leaf.clone() } else { leaf.transformed(mirror(middle)) };
        // Its top corner, and then its bottom one.
        for _ in 0..2 {
            square_top_right(&mut left.meshes);
            left.meshes = Mesh::merged(left.meshes, Affine3A::from_scale(Vec3::ONE.with_y(-1.0)));
        }
        let from = Shape::of(&left.meshes).bounds.min.x;
        let left = self.spanning(&left, Span { from, to: middle + self.extra / 2.0 });
        let right = left.transformed(mirror(middle + self.extra / 2.0));
        vec![left, right]
    }

    /// The leaf, moved and lengthened to cover `wanted`.
    fn spanning(&self, leaf: &Leaf, wanted: Span) -> Leaf {
        let shape = Shape::of(&leaf.meshes);
        let (old, extra) = (shape.bounds.x(), wanted.length() - shape.size().x);
        let bars = between_bars(&shape).filter(|_| extra > 0.0);
        // Under an arch the whole leaf is scaled, so that its top follows the arch.
        let solid = if self.is_arched || extra < 0.0 { old } else { old.part(MIDDLE) };
        let band = Band { axis: Vec3::X, span: bars.unwrap_or(solid), repeats: bars.is_some() };
        let motion = match leaf.motion {
            Motion::Swing { hinge, angle } if hinge.x > old.middle() => {
                Motion::Swing { hinge: hinge + Vec3::X * extra, angle }
            }
            motion => motion,
        };
        let shift = Affine3A::from_translation(Vec3::X * (wanted.from - old.from));
        Leaf { meshes: band.lengthen(&leaf.meshes, extra), motion }.transformed(shift)
    }

    /// A leaf that slid sideways is now too long to hide in its frame, so it sinks. So does one that
    /// would rise out of the frame's top.
    fn with_room_to_open(&self, leaf: Leaf) -> Leaf {
        let top = Shape::of(&leaf.meshes).bounds.max.y;
        match leaf.motion {
            Motion::Slide { travel }
                if travel.x.abs() > travel.y.abs() || top + travel.y > self.frame_top =>
            {
                let depth = Motion::sinking_depth(top, self.wall_height);
                Leaf { motion: Motion::Slide { travel: Vec3::NEG_Y * depth }, ..leaf }
            }
            _ => leaf,
        }
    }
}

/// Whether a leaf is made of bars, and slides up or down.
fn is_portcullis(leaf: &Leaf) -> bool {
    matches!(leaf.motion, Motion::Slide { travel } if travel.y.abs() > travel.x.abs())
        && is_barred(&Shape::of(&leaf.meshes))
}

/// If the leaf is made of bars, the span from the gap before its middle bar to the gap after it.
/// Repeating that keeps the bars evenly spaced.
fn between_bars(leaf: &Shape) -> Option<Span> {
    let rows = leaf.bounds.y().steps(7).map(|y| leaf.row(y));
    let mut rows = Vec::from_iter(rows.filter(|row| row.len() >= 3));
    // The median row has only bars. The fullest may also cross spikes or ornaments.
    rows.sort_by_key(Vec::len);
    let bars = rows.get(rows.len().saturating_sub(1) / 2).filter(|_| is_barred(leaf))?;
    let [before, bar, after] = *bars.array_windows().nth((bars.len() - 3) / 2)?;
    Some(Span { from: before.to.midpoint(bar.from), to: bar.to.midpoint(after.from) })
}

/// Raises the top right corner of a round-topped door to the height of its middle. Two such doors
/// would otherwise leave a notch where they meet.
fn square_top_right(meshes: &mut [Mesh]) {
    /// Only the rounded part moves, and nothing below this fraction of the door's height. So its
    /// straps and its handle stay as they are.
    const RAISED_FROM: f32 = 0.55;
    /// A margin for rounding, as a fraction of the door's size.
    const MARGIN: f32 = 0.005;
    /// How far the top must drop toward the edge, as a fraction of the door's height.
    const MIN_DROP: f32 = 0.025;
    let points = meshes.iter().flat_map(|mesh| &mesh.positions);
    let outline = cut::hull(points.map(|point| point.xy()).collect());
    let Bounds { min, max } = Shape::of(&*meshes).bounds;
    let (size, margin) = (max - min, (max - min) * MARGIN);
    let right_edge = outline.iter().filter(|corner| corner.x > max.x - margin.x);
    let below_curve = right_edge.map(|corner| corner.y - margin.y);
    let base = below_curve.fold(min.y + size.y * RAISED_FROM, f32::max);
    let top_at = |x: f32| {
        // The outline is anticlockwise, so its top edges run from right to left.
        let edges = outline.iter().zip(outline.iter().cycle().skip(1));
        let mut top_edges = edges.filter(|(right, left)| left.x < right.x);
        let (right, left): (&Vec2, &Vec2) = top_edges.find(|(_, left)| left.x <= x)?;
        Some(left.lerp(*right, (x - left.x) / (right.x - left.x)).y)
    };
    // A handle or a hinge may make the very edge of a square door look lower.
    let near_edge = Span { from: min.x, to: max.x }.part(Span { from: 0.1, to: 0.9 }).to;
    if top_at(near_edge).is_none_or(|top| top > max.y - size.y * MIN_DROP) {
        return;
    }
    for point in meshes.iter_mut().flat_map(|mesh| &mut mesh.positions) {
        if point.x > min.x.midpoint(max.x)
            && point.y > base
            && let Some(top) = top_at(point.x)
        {
            point.y = base + (max.y - base) * ((point.y - base) / (top - base)).clamp(0.0, 1.0);
        }
    }
}
