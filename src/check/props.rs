//! Checks that props do not overlap each other, the walls, or the sweep of a gate's leaf.

use glam::{Affine3A, Vec3};

use super::finding::name;
use super::scene::{GateState, PlacedSolid, Scene};
use super::{Finding, FindingKind, advice};
use crate::assembly::Anchor;
use crate::kit::solid::{Faces, Ray, Solid, edges};
use crate::kit::{Bounds, Role};

/// How far a prop may sink into what it rests on or leans against, in cells.
const TOLERANCE: f32 = 0.01;

/// A solid in the world.
#[derive(Clone, Copy)]
struct Volume<'a> {
    solid: &'a Solid,
    transform: Affine3A,
    bounds: Bounds,
}

impl<'a> Volume<'a> {
    fn new(solid: &'a Solid, transform: Affine3A) -> Self {
        let bounds = solid.bounds().unwrap_or_default().transformed(transform);
        Self { solid, transform, bounds }
    }

    /// `part`, shrunk by `by` on every side.
    fn shrunk(part: &PlacedSolid<'a>, by: f32) -> Self {
        let (middle, size) = (part.bounds.center(), part.bounds.size());
        let scale = (1.0 - 2.0 * by / size.max(Vec3::splat(by))).max(Vec3::splat(0.1));
        let shrink =
            Affine3A::from_translation(middle - middle * scale) * Affine3A::from_scale(scale);
        Self::new(part.solid, shrink * part.transform)
    }

    fn overlaps(self, other: Self) -> bool {
        self.bounds.touches(other.bounds)
            && (self.pierces(other) || other.pierces(self) || other.encloses(self.bounds.center()))
    }

    /// Whether an edge of this volume goes through a face of `other`.
    fn pierces(self, other: Self) -> bool {
        let to_other = other.transform.inverse() * self.transform;
        let place = other.solid.bounds().unwrap_or_default().transformed(to_other.inverse());
        self.solid.near(place).any(|triangle| {
            let corners = triangle.transformed(to_other).corners;
            edges(&corners).any(|(from, to)| other.solid.stops(Ray { from, to }, Faces::All))
        })
    }

    /// Whether this volume surrounds `point` on all four sides, and above.
    fn encloses(self, point: Vec3) -> bool {
        let (to_solid, length) = (self.transform.inverse(), self.bounds.size().length());
        [Vec3::Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].into_iter().all(|toward| {
            self.solid.stops(Ray::new(point, toward * length).transformed(to_solid), Faces::All)
        })
    }
}

pub(super) fn audit(scene: &Scene, findings: &mut Vec<Finding>) {
    let (kit, size) = (scene.kit, scene.kit.cell_size());
    let mut report = |prop: &PlacedSolid, fault: String| {
        let piece = kit.piece(prop.placed.piece);
        let advice = advice::edit(piece, "leave out `offset`, or set a smaller `scale`");
        findings.push(Finding::new(FindingKind::PropOverlap, &prop.placed, kit, fault, advice));
    };
    for prop in scene.own().filter(|part| part.placed.role == Role::Prop) {
        let shape = Volume::shrunk(prop, TOLERANCE * size);
        let mut touching = scene.near(shape.bounds).filter(|other| must_keep_out(prop, other));
        let runs_into = |other: &&PlacedSolid| match other.placed.role {
            Role::Prop => shape.overlaps(Volume::shrunk(other, TOLERANCE * size)),
            _ => shape.overlaps(Volume::new(other.solid, other.transform)),
        };
        if let Some(other) = touching.find(runs_into) {
            report(prop, format!("runs into {}", name(&other.placed, kit)));
        }
    }
    for leaf in scene.near_strip().filter(|part| part.when == Some(GateState::Closed)) {
        let stages = Vec::from_iter(sweep(leaf, scene));
        let swept = stages.iter().map(|stage| stage.bounds).fold(leaf.bounds, Bounds::union);
        let is_own = |part: &&PlacedSolid| {
            part.placed.role == Role::Prop && scene.strip.contains(part.placed.cell)
        };
        for prop in scene.near(swept).filter(is_own) {
            let shape = Volume::shrunk(prop, TOLERANCE * size);
            if stages.iter().any(|&stage| shape.overlaps(stage)) {
                report(prop, format!("is in the way of {}", name(&leaf.placed, kit)));
            }
        }
    }
}

/// Whether `prop` has to stay out of `other`. Of two props, only the later one is blamed.
fn must_keep_out(prop: &PlacedSolid, other: &PlacedSolid) -> bool {
    match other.placed.role {
        Role::Prop => prop.number > other.number,
        // What hangs on a wall is fixed into it.
        Role::Wall | Role::Corner => !matches!(prop.placed.anchor, Anchor::Wall(_)),
        Role::Post | Role::Torch | Role::Rail | Role::Stairs | Role::Steps => true,
        Role::Gate => other.when.is_none(),
        _ => false,
    }
}

/// A leaf at each stage of its travel.
fn sweep<'a>(leaf: &PlacedSolid<'a>, scene: &Scene) -> impl Iterator<Item = Volume<'a>> {
    let motion = leaf.placed.motion(&scene.kit.piece(leaf.placed.piece).leaves[leaf.index - 1]);
    (0..=12u8).map(move |stage| {
        Volume::new(leaf.solid, leaf.placed.transform() * motion.at(f32::from(stage) / 12.0))
    })
}
