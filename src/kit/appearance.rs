//! Measures how a model looks, from a small picture of it.

use glam::{Affine3A, UVec2, Vec3};

use super::sketch::{Fragment, Sketch};
use super::{Bounds, Mesh, median};

/// Statistics of a small picture.
#[derive(Clone, Copy)]
pub(super) struct Appearance {
    /// The average colour.
    pub color: Vec3,
    /// The median colour, which a stain or an ornament does not change.
    pub usual: Vec3,
    /// The fraction of pixels that differ from their neighbour, as at a joint between stones.
    pub grain: f32,
}

impl Appearance {
    /// `None` if nothing is seen from the direction `from`.
    pub fn of(meshes: &[Mesh], from: Vec3) -> Option<Self> {
        let seen = pixels(meshes, from);
        let joints = seen.array_windows().filter(|[a, b]| {
            a.color.distance(b.color) > a.color.length() * 0.1 || a.normal.distance(b.normal) > 0.1
        });
        let usual = |channel: usize| median(seen.iter().map(|pixel| pixel.color[channel]));
        Some(Self {
            usual: Vec3::new(usual(0)?, usual(1)?, usual(2)?),
            color: seen.iter().map(|pixel| pixel.color).sum::<Vec3>() / seen.len() as f32,
            grain: joints.count() as f32 / seen.len() as f32,
        })
    }
}

/// What is seen of `meshes` from the direction `from`, row by row.
pub(super) fn pixels(meshes: &[Mesh], from: Vec3) -> Vec<Fragment> {
    const SIDE: u32 = 48;
    let bounds = Bounds::around(meshes.iter().flat_map(|mesh| &mesh.positions).copied());
    let mut sketch = Sketch::framing(UVec2::splat(SIDE), bounds.unwrap_or_default(), from);
    for mesh in meshes {
        sketch.draw(mesh, Affine3A::IDENTITY);
    }
    (0..SIDE * SIDE).filter_map(|i| sketch.at(i % SIDE, i / SIDE)).collect()
}

/// How much two colours differ: 0 if they are equal, and about 1 for grey and red.
pub(super) fn contrast(a: Vec3, b: Vec3) -> f32 {
    a.distance(b) / a.midpoint(b).length().max(f32::EPSILON)
}
