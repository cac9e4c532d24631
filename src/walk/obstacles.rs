//! The colliders around a walker: those that it stands on, and how a round body slides along the rest.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::assembly::{Assembly, Body, Collider, ColliderKind, Options};
use crate::kit::{Bounds, Kit};
use crate::layout::{Cell, Layout, MAX_FLIGHT_LENGTH, Region, Side};

/// How many cells the walker may go before colliders are fetched again.
const ROAM: i32 = 3;
/// How many cells away from its own a piece may still matter.
const MARGIN: i32 = 4;
/// How far up or down it goes in one stride on floors and stairs, in wall heights. Its foot is on
/// one tread while its front is over a higher.
const CLIMB: f32 = 0.3;

#[derive(Clone, Debug)]
pub(super) struct Obstacles {
    /// Where the walker may be for these to be all that it can meet.
    serves: Region,
    colliders: Vec<Collider>,
    pub body: Body,
    step: f32,
    climb: f32,
}

impl Obstacles {
    pub fn around(cell: Cell, layout: &Layout, kit: &Kit, options: Options) -> Self {
        let (serves, body) = (Region::from(cell).grown(ROAM), Body::of(kit, options));
        let margin = if layout.flights().is_empty() { MARGIN } else { MAX_FLIGHT_LENGTH.into() };
        let colliders = Assembly::colliders(layout, kit, options, serves.grown(margin));
        Self { serves, colliders, body, step: kit.step_height(), climb: CLIMB * kit.wall_height() }
    }

    /// Where feet at `point` come to rest, if there is anything within a step of them.
    pub fn ground(&self, point: Vec3) -> Option<Vec3> {
        let slack = self.body.radius / 100.0;
        let under = self.colliders.iter().filter(|collider| {
            is_trodden(collider)
                && (collider.bounds.max.y - point.y).abs() <= self.climb
                && distance(point.xz(), collider.bounds).0 <= slack
        });
        under.map(|collider| collider.bounds.max.y).reduce(f32::max).map(|top| point.with_y(top))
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

    /// The distance from a body at `feet` to the nearest obstacle, and the direction away from it.
    pub fn nearest(&self, feet: Vec3, layout: &Layout) -> (f32, Vec2) {
        let met = self.colliders.iter().filter(|collider| {
            let step = if is_trodden(collider) { self.climb } else { self.step };
            collider.bounds.max.y > feet.y + step
                && collider.bounds.min.y < feet.y + self.body.height
        });
        let solid = met.filter(|collider| match collider.kind {
            ColliderKind::Gate(side) => layout.gate_on(side).is_some_and(|gate| !gate.open),
            _ => true,
        });
        let distances = solid.map(|collider| distance(feet.xz(), collider.bounds));
        distances.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f32::MAX, Vec2::ZERO))
    }

    /// Where a body at `from` ends up after `step`, which is shorter than its radius, so that its
    /// centre cannot reach an obstacle.
    pub fn slide(&self, from: Vec3, step: Vec2, layout: &Layout) -> Vec3 {
        let (level, radius) = (|by: Vec2| Vec3::new(by.x, 0.0, by.y), self.body.radius);
        let mut to = from + level(step);
        for _ in 0..4 {
            let (clearance, away) = self.nearest(to, layout);
            if clearance >= 0.98 * radius {
                return self.ground(to).unwrap_or(from);
            }
            to += level(away) * (radius - clearance).min(radius / 2.0);
        }
        // It is wedged, or something has closed on it. It may only work its way out.
        let gains = self.nearest(to, layout).0 > self.nearest(from, layout).0;
        self.ground(to).filter(|_| gains).unwrap_or(from)
    }
}

fn is_trodden(collider: &Collider) -> bool {
    matches!(collider.kind, ColliderKind::Floor | ColliderKind::Stairs)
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
