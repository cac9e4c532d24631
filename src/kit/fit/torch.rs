//! Fits a torch: upright, with its back on the wall and its flame toward the room.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::decor::{glow, hung, sized};
use super::facing::{forward, front_on, lean};
use super::{GridMetrics, StatedFit, first_max};
use crate::kit::Fit;
use crate::kit::model::Model;
use crate::kit::names::Words;
use crate::kit::shape::{Shape, Span};

/// The height of a torch's top, in wall heights.
pub(in crate::kit) const TORCH_TOP: f32 = 0.76;
/// The range for its longest side, as fractions of the cell or the wall height, whichever is less.
const SIZES: Span = Span { from: 0.1, to: 0.4 };
/// A torch is lying down if it is this many times as long as it is high.
const LYING: f32 = 1.6;
/// The head's cross-section is at least this many times that of the handle's end.
const HEAD: f32 = 1.4;
/// The fraction of its length that counts as each end.
const END: f32 = 0.4;
/// An offset under this fraction of its size is no evidence of which way it faces.
const CENTRED: f32 = 0.04;
/// A mounting plate lies within this fraction of the depth from the back, and its area is at least
/// this fraction of the longest side squared.
const PLATE_DEPTH: f32 = 0.15;
const PLATE_AREA: f32 = 0.01;

pub(super) fn fit(stated: StatedFit, model: &Model, shape: &Shape, grid: GridMetrics) -> Fit {
    let turn = |shape: &Shape| {
        let (words, glow) = (Words::of(model.id.name()), glow(model.meshes()));
        let is_wooden = words.any("torch") && !words.any("lamp light");
        let rotation = if is_wooden { upright(shape, glow) } else { Vec3::ZERO };
        let raise = Fit::turn(rotation);
        rotation + outward(&shape.moved(raise), glow.map(|at| raise.transform_point3(at)))
    };
    let room = grid.height.min(grid.cell);
    stated
        .turn(shape, turn)
        .scale(|shape| sized(shape.size().max_element(), room * SIZES.from..=room * SIZES.to, grid))
        .offset(|shape| hung(shape, grid.height * TORCH_TOP))
}

/// The rotation that stands up a torch modelled lying down, with its glowing or thicker end on top.
fn upright(shape: &Shape, glow: Option<Vec3>) -> Vec3 {
    let size = shape.size();
    if size.x.max(size.z) < size.y * LYING {
        return Vec3::ZERO;
    }
    let tip = if size.x > size.z { Vec3::Z * 90.0 } else { Vec3::X * 90.0 };
    let is_head_up = |&rotation: &Vec3| {
        let raise = Fit::turn(rotation);
        let raised = shape.moved(raise);
        let at = |share: f32| raised.bounds.min.y + raised.size().y * share;
        let girth = |from, to| {
            let end = raised.between(Span { from: at(from), to: at(to) });
            end.map_or(0.0, |end| end.size().xz().element_product())
        };
        match glow {
            Some(glow) => raise.transform_point3(glow).y > at(1.0 - END),
            None => girth(1.0 - END, 1.0) > girth(0.0, END) * HEAD,
        }
    };
    [tip, -tip].into_iter().find(is_head_up).unwrap_or_default()
}

/// The rotation that faces a torch to +Z, going by its flame, its mounting plate or its lean.
fn outward(shape: &Shape, glow: Option<Vec3>) -> Vec3 {
    let flame = glow.map(|glow| (glow - shape.bounds.center()).xz() / shape.size().xz());
    let clues = [flame, plate(shape).map(|side| -side), Some(lean(shape))].into_iter().flatten();
    let mut clear = clues.filter(|out| out.abs().max_element() > CENTRED);
    clear.next().map_or_else(|| front_on(shape), forward)
}

/// The horizontal direction of the mounting plate: a flat end that the opposite side lacks.
fn plate(shape: &Shape) -> Option<Vec2> {
    let area = |side: Vec2| -> f32 {
        let shape = shape.turned(forward(side));
        let near = shape.bounds.max.z - shape.size().z * PLATE_DEPTH;
        let flush = shape.triangles.iter().filter(|corners| corners.iter().all(|at| at.z >= near));
        flush.map(|&[a, b, c]| (b - a).cross(c - a).z.abs() / 2.0).sum()
    };
    let min_area = shape.size().max_element().powi(2) * PLATE_AREA;
    let sides = [Vec2::NEG_Y, Vec2::Y, Vec2::NEG_X, Vec2::X].into_iter();
    first_max(sides.filter(|&side| area(side) > (area(-side) * 2.0).max(min_area)), |&side| {
        area(side)
    })
}
