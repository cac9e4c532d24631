//! The colliders of one patch, as Avian's shapes.

use avian3d::prelude::Collider;
use bevy::prelude::*;

use crate::assembly::{self, Assembly, ColliderKind, Placed, THINNEST};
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
    pub fn of(blueprint: &Blueprint, region: Region) -> Self {
        let (layout, kit) = (&blueprint.layout, &blueprint.models.kit);
        let assembly = Assembly::of_region(layout, kit, blueprint.options, region);
        let colliders = assembly.own_colliders(layout, kit, region);
        let of_kind = |kind| {
            let all = colliders.iter().filter(|collider| collider.kind == kind);
            Some((kind, compound(all.map(|collider| cuboid(collider.bounds, kit)))?))
        };
        let kinds = [ColliderKind::Floor, ColliderKind::Wall, ColliderKind::Prop];
        let mut fixed = Vec::from_iter(kinds.into_iter().filter_map(of_kind));
        let ramps = assembly.ramps(layout, kit, region).into_iter().filter_map(|corners| {
            // A hull that is far from the origin loses precision.
            let own = corners.iter().map(|&corner| corner - corners[0]).collect();
            Some((corners[0], Collider::convex_hull(own)?))
        });
        fixed.extend(compound(ramps).map(|shape| (ColliderKind::Stairs, shape)));

        let gates = assembly.pieces().iter().filter(|placed| placed.role == Role::Gate);
        let gates = gates.filter_map(|&placed| GateShapes::of(placed, &colliders, layout, kit));
        Self { fixed, gates: gates.collect() }
    }
}

impl GateShapes {
    fn of(
        placed: Placed,
        colliders: &[assembly::Collider],
        layout: &Level,
        kit: &Kit,
    ) -> Option<Self> {
        let gate = layout.gate_on(placed.side()?)?;
        let own = colliders
            .iter()
            .filter(|it| gate.sides().any(|side| it.kind == ColliderKind::Gate(side)));
        let opening = own.map(|collider| collider.bounds).reduce(Bounds::union)?;
        let barrier = compound([cuboid(opening.transformed(placed.transform().inverse()), kit)])?;
        let leaves = kit.piece(placed.piece).leaves.iter().filter_map(|leaf| {
            Some((placed.motion(leaf), compound([cuboid(leaf.bounds()?, kit)])?))
        });
        Some(Self { placed, barrier, leaves: leaves.collect() })
    }
}

fn cuboid(bounds: Bounds, kit: &Kit) -> (Vec3, Collider) {
    let size = bounds.size().max(Vec3::splat(THINNEST * kit.cell_size()));
    (bounds.center(), Collider::cuboid(size.x, size.y, size.z))
}

/// There is none of no parts.
fn compound(parts: impl IntoIterator<Item = (Vec3, Collider)>) -> Option<Collider> {
    let parts = Vec::from_iter(parts.into_iter().map(|(at, shape)| (at, Quat::IDENTITY, shape)));
    (!parts.is_empty()).then(|| Collider::compound(parts))
}
