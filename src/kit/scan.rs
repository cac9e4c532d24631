//! Casts a grid of rays through a shape, to measure what it covers and where its surfaces are.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::shape::{Shape, Span, median};

/// Samples along each side of a [`Scan`].
const SAMPLES: usize = 32;

impl Shape {
    /// Casts rays along Z through the whole bounding box.
    pub fn scan(&self) -> Scan {
        self.scan_within(self.bounds.x(), self.bounds.y())
    }

    /// Casts rays along Z through a rectangle.
    pub fn scan_within(&self, x: Span, y: Span) -> Scan {
        let mut rays = vec![None; SAMPLES * SAMPLES];
        let origin = Vec2::new(x.from, y.from);
        let step = Vec2::new(x.length(), y.length()).max(Vec2::splat(1e-12)) / SAMPLES as f32;
        for (triangle, corners) in self.triangles.iter().enumerate() {
            let [a, b, c] = corners.map(|corner| (corner.xy() - origin) / step - 0.5);
            let area = (b - a).perp_dot(c - a);
            if area.abs() < 1e-6 {
                continue;
            }
            let from = (a.min(b).min(c) - 1e-3).ceil().as_usizevec2();
            let to = (a.max(b).max(c) + 1.001).min(Vec2::splat(SAMPLES as f32)).as_usizevec2();
            for (i, j) in (from.y..to.y).flat_map(|j| (from.x..to.x).map(move |i| (i, j))) {
                let ray = Vec2::new(i as f32, j as f32);
                let share = |p: Vec2, q: Vec2| (p - ray).perp_dot(q - ray) / area;
                let weights = Vec3::new(share(b, c), share(c, a), share(a, b));
                if weights.min_element() >= -1e-4 {
                    let hit =
                        Hit { z: weights.dot(corners.map(|corner| corner.z).into()), triangle };
                    let [back, front] = rays[j * SAMPLES + i].get_or_insert([hit; 2]);
                    *back = if hit.z < back.z { hit } else { *back };
                    *front = if hit.z > front.z { hit } else { *front };
                }
            }
        }
        Scan { rays }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub z: f32,
    pub triangle: usize,
}

/// A grid of rays along Z, row by row from the bottom.
pub(super) struct Scan {
    /// The backmost and the frontmost hit of each ray.
    pub rays: Vec<Option<[Hit; 2]>>,
}

impl Scan {
    pub fn hits(&self) -> impl Iterator<Item = [Hit; 2]> + Clone {
        self.rays.iter().flatten().copied()
    }

    /// The fraction of rays that hit.
    pub fn cover(&self) -> f32 {
        self.hits().count() as f32 / self.rays.len() as f32
    }

    /// The median Z of the back, and of the front.
    pub fn body(&self) -> Span {
        let depth = |side: usize| median(self.hits().map(|hits| hits[side].z)).unwrap_or_default();
        Span { from: depth(0), to: depth(1) }
    }

    /// The Z range that is inside the shape for 99% of the hits. It is reversed if there is none.
    pub fn core(&self) -> Span {
        let innermost = |side: usize, sign: f32| {
            let mut depths: Vec<_> = self.hits().map(|hits| hits[side].z * sign).collect();
            depths.sort_unstable_by(f32::total_cmp);
            depths.get(depths.len() / 100).map_or(0.0, |depth| depth * sign)
        };
        Span { from: innermost(0, -1.0), to: innermost(1, 1.0) }
    }

    /// Only the rays at the left and right ends, where a wall meets its neighbours.
    pub fn ends(&self) -> Self {
        Self {
            rays: self.rays.chunks(SAMPLES).flat_map(|row| [row[0], row[SAMPLES - 1]]).collect(),
        }
    }
}
