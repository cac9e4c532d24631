//! The colliders around a walker, seen from above, and how a round body slides along them.

use glam::{Vec2, Vec3Swizzles};

use crate::assembly::{Assembly, Body, Collider, ColliderKind, Options};
use crate::kit::{Bounds, Kit};
use crate::layout::{Cell, Layout, Region, Side};

/// How many cells the walker may go before colliders are fetched again.
const ROAM: i32 = 3;
/// How many cells away from its own a piece may still matter.
const MARGIN: i32 = 4;

#[derive(Clone, Debug)]
pub(super) struct Obstacles {
    /// Where the walker may be for these to be all that it can meet.
    serves: Region,
    colliders: Vec<Collider>,
    radius: f32,
}

impl Obstacles {
    pub fn around(cell: Cell, layout: &Layout, kit: &Kit, options: Options) -> Self {
        let (serves, body) = (Region::from(cell).grown(ROAM), Body::of(kit));
        let mut colliders = Assembly::colliders(layout, kit, options, serves.grown(MARGIN));
        colliders.retain(|collider| body.meets(collider.bounds));
        Self { serves, colliders, radius: body.radius }
    }

    pub fn serves(&self, cell: Cell) -> bool {
        self.serves.contains(cell)
    }

    /// The box of each gate's closed leaf.
    pub fn leaves(&self) -> impl Iterator<Item = (Side, Bounds)> {
        self.colliders.iter().filter_map(|collider| match collider.kind {
            ColliderKind::Gate(side) => Some((side, collider.bounds)),
            _ => None,
        })
    }

    /// The distance from `point` to the nearest obstacle, and the direction away from it.
    pub fn nearest(&self, point: Vec2, layout: &Layout) -> (f32, Vec2) {
        let solid = self.colliders.iter().filter(|collider| match collider.kind {
            ColliderKind::Gate(side) => layout.gate_on(side).is_some_and(|gate| !gate.open),
            _ => true,
        });
        let distances = solid.map(|collider| distance(point, collider.bounds));
        distances.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f32::MAX, Vec2::ZERO))
    }

    /// Where a body at `from` ends up after `step`, which is shorter than its radius, so that its
    /// centre cannot reach an obstacle.
    pub fn slide(&self, from: Vec2, step: Vec2, layout: &Layout) -> Vec2 {
        let mut to = from + step;
        for _ in 0..4 {
            let (clearance, away) = self.nearest(to, layout);
            if clearance >= 0.98 * self.radius {
                return to;
            }
            to += away * (self.radius - clearance).min(self.radius / 2.0);
        }
        // It is wedged, or something has closed on it. It may only work its way out.
        let gains = self.nearest(to, layout).0 > self.nearest(from, layout).0;
        if gains { to } else { from }
    }
}

/// The distance from `point` to a box seen from above, negative inside, and the way out.
pub(super) fn distance(point: Vec2, bounds: Bounds) -> (f32, Vec2) {
    let offset = point - bounds.center().xz();
    let outside = offset.abs() - bounds.size().xz() / 2.0;
    match outside.max(Vec2::ZERO).try_normalize() {
        Some(away) => (outside.max(Vec2::ZERO).length(), away * offset.signum()),
        None => (outside.max_element(), Vec2::AXES[outside.max_position()] * offset.signum()),
    }
}
