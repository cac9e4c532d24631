//! Decides how a gate's leaf opens: from the manifest, or else its animation, name or shape.

use std::ops::Range;

use glam::{Affine3A, Vec3};

use super::parts::Part;
use super::{GridMetrics, is_barred};
use crate::kit::manifest::LeafEntry;
use crate::kit::names::Words;
use crate::kit::shape::Shape;
use crate::kit::{Bounds, Motion, Walls};

const SLIDING: &str = "slide sliding slider";
const RISING: &str = "garage shutter portcullis";
const HINGED: &str = "rotate rotating swing swinging hinge hinged";
/// An animation's swing is clamped to these degrees. Less blocks the way, and more hits the wall.
const SWING: Range<f32> = 85.0..100.0;
/// The fraction of its size by which a sliding leaf moves, so that its edge still shows.
const TRAVEL: f32 = 0.9;

impl Motion {
    /// How far a leaf must sink to hide under the floor, if its top is at the height `top`.
    pub(crate) fn sinking_depth(top: f32, wall_height: f32) -> f32 {
        /// In wall heights.
        const BELOW_FLOOR: f32 = 0.01;
        top + BELOW_FLOOR * wall_height
    }
}

/// The opening that leaves are placed in, in the gate's space.
#[derive(Clone, Copy)]
pub(super) struct Doorway {
    pub opening: Bounds,
    pub frame_top: f32,
    pub grid: GridMetrics,
    /// In a modern kit, a door with no handle slides.
    pub is_modern: bool,
}

impl Doorway {
    /// `transform` maps the leaf model's space, which `entry` uses, to the gate's space.
    pub fn motion(
        self,
        leaf: &Part,
        words: &Words,
        entry: &LeafEntry,
        transform: Affine3A,
    ) -> Motion {
        if let Some(slide) = entry.slide {
            return Motion::Slide { travel: transform.transform_vector3(slide) };
        }
        let shape = Shape::of(&leaf.meshes);
        let must_swing = entry.swing.is_some() || entry.hinge.is_some();
        let (hinge, degrees) = match leaf.motion {
            Some(Motion::Swing { hinge, angle }) => {
                (Some(hinge), angle.abs().to_degrees().clamp(SWING.start, SWING.end))
            }
            _ => (leaf.pivot.filter(|&pivot| self.is_hinge(pivot, shape.bounds)), 90.0),
        };
        if let Some(travel) =
            self.travel(leaf, &shape, words, hinge.is_some()).filter(|_| !must_swing)
        {
            return Motion::Slide { travel };
        }
        let outer_edge = || {
            let Bounds { min, max } = shape.bounds;
            let x = if self.outer_side(&shape) < 0.0 { min.x } else { max.x };
            Vec3::new(x, 0.0, shape.scan().body().middle())
        };
        let stated = entry.hinge.map(|point| transform.transform_point3(point));
        let hinge = stated.or(hinge).unwrap_or_else(outer_edge);
        let toward_room = (hinge.x - shape.bounds.center().x).signum();
        Motion::Swing {
            hinge: hinge.with_y(0.0),
            angle: entry.swing.map_or(degrees, f32::abs).to_radians() * toward_room,
        }
    }

    /// How far the leaf slides, or `None` if it swings.
    fn travel(self, leaf: &Part, shape: &Shape, words: &Words, is_hinged: bool) -> Option<Vec3> {
        /// An opening this many leaf widths deep leaves no room to swing.
        const TUNNEL: f32 = 0.8;
        let (bounds, is_half) = (shape.bounds, self.is_half(shape.bounds));
        let in_a_tunnel =
            self.grid.walls == Walls::Blocks && self.opening.size().z > bounds.size().x * TUNNEL;
        let has_no_handle = !is_hinged && handle(shape) == 0.0 && !words.any(HINGED);
        match leaf.motion {
            Some(Motion::Swing { .. }) => None,
            Some(Motion::Slide { travel }) if travel.truncate().length() > travel.z.abs() => {
                // Extend an animation that stops short, where the leaf would still block the way.
                let moved = (travel.abs() / bounds.size()).truncate().max_element();
                Some(travel * (TRAVEL / moved).max(1.0))
            }
            _ if words.any(SLIDING) || (self.is_modern && has_no_handle && !is_barred(shape)) => {
                Some(self.aside(shape).unwrap_or_else(|| self.up_or_down(bounds)))
            }
            _ if in_a_tunnel || (!is_half && (words.any(RISING) || is_barred(shape))) => {
                Some(self.up_or_down(bounds))
            }
            _ => None,
        }
    }

    /// A slide into the wall beside the leaf, if the frame and its post can hide it there.
    fn aside(self, shape: &Shape) -> Option<Vec3> {
        let travel = shape.size().x * TRAVEL * self.outer_side(shape);
        let room = self.grid.cell / 2.0 + self.grid.body().length().min(self.grid.cell) / 2.0;
        let is_thin = shape.size().z <= self.opening.size().z || self.is_half(shape.bounds);
        (is_thin && shape.bounds.x().reach_from(-travel) <= room).then_some(Vec3::X * travel)
    }

    /// A slide up if the frame can hide the leaf, or else down into the floor.
    fn up_or_down(self, leaf: Bounds) -> Vec3 {
        let lift = self.opening.size().y * TRAVEL;
        let is_hidden = leaf.max.y + lift <= self.frame_top;
        Vec3::Y
            * if is_hidden { lift } else { -Motion::sinking_depth(leaf.max.y, self.grid.height) }
    }

    /// Whether the leaf is one of a pair.
    fn is_half(self, leaf: Bounds) -> bool {
        const MAX_WIDTH: f32 = 0.7;
        leaf.size().x < self.opening.size().x * MAX_WIDTH
    }

    /// The hinge side, as -1 or 1 along X: away from the other leaf, or else from the handle.
    fn outer_side(self, shape: &Shape) -> f32 {
        let inward = match self.is_half(shape.bounds) {
            true => self.opening.center().x - shape.bounds.center().x,
            false => handle(shape),
        };
        if inward >= 0.0 { -1.0 } else { 1.0 }
    }

    /// Whether `pivot` is on the leaf's outer edge, where a hinge would be.
    fn is_hinge(self, pivot: Vec3, leaf: Bounds) -> bool {
        /// Distances from the leaf's centre, as fractions of its width and of its thickness.
        const EDGE: Range<f32> = 0.38..0.53;
        const WITHIN: f32 = 0.6;
        let off = pivot - leaf.center();
        let is_outer =
            !self.is_half(leaf) || off.x * (leaf.center().x - self.opening.center().x) > 0.0;
        EDGE.contains(&(off.x / leaf.size().x).abs())
            && is_outer
            && off.z.abs() <= leaf.size().z * WITHIN
    }
}

/// The X offset of the leaf's thickest part, which is taken for its handle. 0 if it has none.
pub(super) fn handle(leaf: &Shape) -> f32 {
    /// Points that protrude nearly as far as the furthest are the handle, if they are off centre.
    const NEARLY: f32 = 0.9;
    const OFF_CENTRE: f32 = 0.1;
    let middle = leaf.scan().body().middle();
    let corners = leaf.triangles.as_flattened();
    let out = |corner: &Vec3| (corner.z - middle).abs();
    let furthest = corners.iter().map(out).fold(0.0, f32::max);
    let tips =
        Bounds::around(corners.iter().filter(|corner| out(corner) > furthest * NEARLY).copied());
    let off_centre = tips.map_or(0.0, |tips| tips.center().x - leaf.bounds.center().x);
    if off_centre.abs() > leaf.size().x * OFF_CENTRE { off_centre } else { 0.0 }
}
