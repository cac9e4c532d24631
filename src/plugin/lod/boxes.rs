//! A patch as one mesh of boxes.

use bevy::prelude::*;

use super::atlas::FACES;
use crate::assembly::Placed;
use crate::kit::{self, Form, Role, Walls};
use crate::layout::Level;
use crate::plugin::material;
use crate::plugin::models::Models;

/// Pieces smaller than this share of a cell would cover a pixel or two.
const SMALLEST: f32 = 0.25;

/// The corners of a face, anticlockwise, from its top left.
const WHOLE_FACE: [Vec2; 4] = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X];

/// Which boxes have sides as well as a top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::plugin) enum Sides {
    All,
    /// Props have more than half of all the triangles, and from far off their tops are enough.
    NotOnProps,
}

/// The mesh that stands in for `pieces`, unless it would be empty.
pub(in crate::plugin) fn boxes(
    pieces: impl Iterator<Item = Placed>,
    sides: Sides,
    level: &Level,
    models: &Models,
) -> Option<Mesh> {
    let Models { kit, atlas, .. } = models;
    let mut mesh = kit::Mesh::default();
    for placed in pieces {
        let gate = placed
            .side()
            .filter(|_| placed.role == Role::Gate)
            .and_then(|side| level.gate_on(side));
        let likeness = atlas.likeness(placed.piece, gate.is_some_and(|gate| gate.open));
        let (center, size) = (likeness.bounds.center(), likeness.bounds.size());
        let faces = match (placed.role, kit.walls()) {
            (Role::Ceiling | Role::Torch, _) => 0,
            // A box would make a wall of it.
            _ if matches!(kit.piece(placed.piece).form, Form::Sloping(_)) => 0,
            _ if size.max_element() < SMALLEST * kit.cell_size() => 0,
            (Role::Floor | Role::Water, _) => 1,
            (Role::Prop, _) if sides == Sides::NotOnProps => 1,
            (Role::Wall, _) if placed.scale.y > 1.0 => FACES.len(),
            // The ends of a slab are inside a post or the next slab.
            (Role::Wall | Role::Gate, Walls::Slabs { .. }) => 3,
            (Role::Wall, _) if placed.facing.is_some() => 3,
            _ => FACES.len(),
        };
        let (transform, rotation) = (placed.transform(), placed.rotation());
        let mut add_face = |face: usize, corners: &[Vec2]| {
            let ((normal, up), first) = (FACES[face], mesh.positions.len() as u32);
            for &point in corners {
                let outward =
                    normal / 2.0 + up.cross(normal) * (point.x - 0.5) - up * (point.y - 0.5);
                mesh.positions.push(transform.transform_point3(center + outward * size));
                mesh.normals.push(rotation * normal);
                mesh.uvs.push(atlas.uv(likeness, face, point));
            }
            let fan = (2..corners.len() as u32).flat_map(|last| [0, last - 1, last]);
            mesh.indices.extend(fan.map(|corner| first + corner));
        };
        match placed.cut.filter(|_| faces > 0) {
            None => (0..faces).for_each(|face| add_face(face, &WHOLE_FACE)),
            Some(cut) => {
                for polygon in cut.polygons() {
                    add_face(0, &Vec::from_iter(polygon.iter().rev().map(|corner| corner + 0.5)));
                }
            }
        }
    }
    (!mesh.indices.is_empty()).then(|| material::mesh(&mesh))
}
