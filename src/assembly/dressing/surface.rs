//! What a piece's box does not tell: whether things can stand on it, or hang on it.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::kit::{Bounds, Piece};

/// The squares along each side of a wall's relief.
const SQUARES: i32 = 16;

/// The share of a prop's width and depth that is bare, level top; or nothing, if most of it is not.
pub(super) fn bare_top(piece: &Piece) -> Option<f32> {
    let size = piece.bounds.size();
    // A barrel's lid lies a little below its rim.
    let level = piece.bounds.max.y - size.y * 0.06;
    let triangles = piece.meshes.iter().flat_map(|mesh| mesh.triangles());
    let area: f32 = triangles
        .filter(|corners| corners.iter().all(|corner| corner.y >= level))
        .map(|[a, b, c]| (b - a).cross(c - a).y.max(0.0) / 2.0)
        .sum();
    let share = area / (size.x * size.z);
    (share > 0.4).then(|| share.min(1.0).sqrt())
}

/// How far each part of a wall's front stands out, along its Z.
pub(super) struct Relief {
    bounds: Bounds,
    /// A hole is infinitely deep.
    depths: [[f32; SQUARES as usize]; SQUARES as usize],
}

impl Relief {
    pub fn of(wall: &Piece) -> Self {
        let mut relief = Self { bounds: wall.bounds, depths: [[f32::NEG_INFINITY; _]; _] };
        for [a, b, c] in wall.meshes.iter().flat_map(|mesh| mesh.triangles()) {
            let (min, max): (Vec3, Vec3) = (a.min(b).min(c), a.max(b).max(c));
            for (x, y) in relief.squares(min.xy(), max.xy()) {
                relief.depths[y][x] = relief.depths[y][x].max(max.z);
            }
        }
        relief
    }

    /// The depth of the part that stands out most between two corners, unless there is a hole.
    pub fn over(&self, min: Vec2, max: Vec2) -> Option<f32> {
        let mut depths = self.squares(min, max).map(|(x, y)| self.depths[y][x]);
        depths.try_fold(f32::MIN, |most, depth| depth.is_finite().then(|| most.max(depth)))
    }

    fn squares(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = (usize, usize)> + use<> {
        let square = |at: Vec2| {
            let share = (at - self.bounds.min.xy()) / self.bounds.size().xy();
            (share * SQUARES as f32).as_ivec2().clamp(IVec2::ZERO, IVec2::splat(SQUARES - 1))
        };
        let (from, to) = (square(min), square(max));
        (from.y..=to.y).flat_map(move |y| (from.x..=to.x).map(move |x| (x as usize, y as usize)))
    }
}
