//! The colliders of one patch, as Avian's shapes.

use avian3d::prelude::Collider;
use bevy::prelude::*;

use crate::assembly::{Assembly, ColliderKind, Placed, THINNEST, barrier_of, flight_ramps};
use crate::kit::{Bounds, Kit, Motion, Role};
use crate::layout::{Level, Region};
use crate::plugin::patch::Blueprint;

pub(super) struct Shapes {
    /// One for each kind that it has, in the space of the level.
    pub fixed: Vec<(ColliderKind, Collider)>,
    pub gates: Vec<GateShapes>,
}

/// In the space of the gate's piece.
pub(super) struct GateShapes {
    pub placed: Placed,
    pub barrier: Collider,
    pub leaves: Vec<(Motion, Collider)>,
}

impl Shapes {
    pub fn of(blueprint: &Blueprint, region: Region, assembly: &Assembly) -> Self {
        let (level, kit) = (&blueprint.level, &blueprint.models.kit);
        let colliders = assembly.own_colliders(level, kit, region);
        let of_kind = |kind| {
            let all = colliders.iter().filter(|collider| collider.kind == kind);
            Some((kind, compound(all.map(|collider| cuboid(collider.bounds, collider.yaw, kit)))?))
        };
        let kinds = [ColliderKind::Floor, ColliderKind::Wall, ColliderKind::Prop];
        let mut fixed = Vec::from_iter(kinds.into_iter().filter_map(of_kind));
        let flights = flight_ramps(level, kit, region).map(|(_, ramp)| ramp);
        let ramps = flights.chain(assembly.steps_ramps(kit)).filter_map(|corners| {
            // A hull that is far from the origin loses precision.
            let own = corners.iter().map(|&corner| corner - corners[0]).collect();
            Some((corners[0], Quat::IDENTITY, Collider::convex_hull(own)?))
        });
        fixed.extend(compound(ramps).map(|shape| (ColliderKind::Stairs, shape)));

        let gates = assembly.pieces().iter().filter(|placed| placed.role == Role::Gate);
        let gates = gates.filter_map(|&placed| GateShapes::of(placed, level, kit));
        Self { fixed, gates: gates.collect() }
    }
}

impl GateShapes {
    fn of(placed: Placed, level: &Level, kit: &Kit) -> Option<Self> {
        let barrier = compound([cuboid(barrier_of(&placed, level, kit), 0.0, kit)])?;
        let leaves = kit.piece(placed.piece).leaves.iter().filter_map(|leaf| {
            Some((placed.motion(leaf), compound([cuboid(leaf.bounds()?, 0.0, kit)])?))
        });
        Some(Self { placed, barrier, leaves: leaves.collect() })
    }
}

fn cuboid(bounds: Bounds, yaw: f32, kit: &Kit) -> (Vec3, Quat, Collider) {
    let size = bounds.size().max(Vec3::splat(THINNEST * kit.cell_size()));
    (bounds.center(), Quat::from_rotation_y(yaw), Collider::cuboid(size.x, size.y, size.z))
}

/// `None` if there are no parts.
fn compound(parts: impl IntoIterator<Item = (Vec3, Quat, Collider)>) -> Option<Collider> {
    let parts = Vec::from_iter(parts);
    (!parts.is_empty()).then(|| Collider::compound(parts))
}
