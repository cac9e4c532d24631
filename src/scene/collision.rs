//! Collision for an engine: triangles for all that is fixed, and a convex ramp for each flight.
//!
//! Stairs and steps become ramps, since a character walks up a slope but stops at a tread.

use glam::Vec3;

use crate::assembly::{self, Assembly, Collider, ColliderKind, THINNEST};
use crate::kit::{Bounds, Kit};
use crate::layout::{Cell, Level, Region};

/// The faces of a box, as indices into [`Bounds::corners`].
const BOX: &[&[u32]] =
    &[&[0, 4, 6, 2], &[1, 3, 7, 5], &[0, 1, 5, 4], &[2, 6, 7, 3], &[0, 2, 3, 1], &[4, 5, 7, 6]];
/// The faces of the two shapes of [`ramps`](crate::Assembly::ramps), as indices of their corners.
const WEDGE: &[&[u32]] = &[&[0, 2, 4], &[1, 3, 5], &[0, 1, 3, 2], &[2, 3, 5, 4], &[4, 5, 1, 0]];
const PYRAMID: &[&[u32]] = &[&[0, 1, 3, 2], &[0, 1, 4], &[1, 3, 4], &[3, 2, 4], &[2, 0, 4]];

/// How far the ramp of a flight is raised, in cells. Its top then covers the edge of the floor that it
/// leads to, which would stop a character that was climbing.
const RAMP_LIFT: f32 = 0.005;

/// The triangles of some convex solids.
#[derive(Default)]
pub(crate) struct Collision {
    pub positions: Vec<Vec3>,
    pub indices: Vec<u32>,
}

impl Collision {
    pub fn of_box(bounds: Bounds) -> Self {
        let mut solid = Self::default();
        solid.add_box(&bounds.corners());
        solid
    }

    /// The name and the solid of each flight in `region`. It must be given to an engine as a convex
    /// shape, since on so steep a slope a character would catch on the edge between two triangles.
    pub fn of_flights(level: &Level, kit: &Kit, region: Region) -> Vec<(String, Self)> {
        let ramps = assembly::flight_ramps(level, kit, region).map(|(flight, ramp)| {
            let (Cell { x, y }, lift) = (flight.cell(1), Vec3::Y * RAMP_LIFT * kit.cell_size());
            let mut solid = Self::default();
            solid.add(&Vec::from_iter(ramp.iter().map(|corner| corner + lift)), WEDGE);
            (format!("ramp_{x}_{y}"), solid)
        });
        ramps.collect()
    }

    /// Adds the floors, walls and steps of `assembly`, which has these `colliders`.
    pub fn add_shell(&mut self, colliders: &[Collider], assembly: &Assembly, kit: &Kit) {
        for collider in colliders {
            if matches!(collider.kind, ColliderKind::Floor | ColliderKind::Wall) {
                self.add_box(&collider.corners());
            }
        }
        for ramp in assembly.steps_ramps(kit) {
            self.add(&ramp, if ramp.len() == PYRAMID.len() { PYRAMID } else { WEDGE });
        }
    }

    /// The corners are in the order of [`Bounds::corners`].
    pub fn add_box(&mut self, corners: &[Vec3; 8]) {
        self.add(corners, BOX);
    }

    /// Adds a convex solid. Godot collides only with a triangle's front, so each faces outward.
    fn add(&mut self, corners: &[Vec3], faces: &[&[u32]]) {
        let inside = corners.iter().sum::<Vec3>() / corners.len() as f32;
        let first = self.positions.len() as u32;
        for face in faces {
            for &[second, third] in face[1..].array_windows() {
                let [a, b, c] = [face[0], second, third].map(|nth| corners[nth as usize]);
                let triangle = match (b - a).cross(c - a).dot(a - inside) < 0.0 {
                    true => [face[0], third, second],
                    false => [face[0], second, third],
                };
                self.indices.extend(triangle.map(|nth| first + nth));
            }
        }
        self.positions.extend(corners);
    }
}

/// `bounds`, made thick enough to collide with. A model may be a flat sheet.
pub(crate) fn solid_box(bounds: Bounds, kit: &Kit) -> Bounds {
    let half = bounds.size().max(Vec3::splat(THINNEST * kit.cell_size())) / 2.0;
    Bounds { min: bounds.center() - half, max: bounds.center() + half }
}
