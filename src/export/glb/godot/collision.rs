//! Godot's static bodies: one for the floors and walls of a level, and one for each flight and
//! prop.
//!
//! Stairs and steps become ramps, since a character walks up a slope but stops at a tread.

use glam::Vec3;

use super::bare_mesh;
use crate::assembly::{ColliderKind, Placed, Strip, THINNEST, flight_ramps, stands_in_the_way};
use crate::export::glb::GlbWriter;
use crate::export::glb::file::File;
use crate::export::glb::node::Node;
use crate::export::tidy;
use crate::kit::{Bounds, Kit};
use crate::layout::{Cell, Level};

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
pub(in crate::export::glb) struct Collision {
    positions: Vec<Vec3>,
    indices: Vec<u32>,
}

impl Collision {
    /// Adds the floors, walls and steps of a strip.
    pub fn add_strip(&mut self, strip: &Strip, level: &Level, kit: &Kit) {
        for collider in strip.assembly.own_colliders(level, kit, strip.region) {
            if matches!(collider.kind, ColliderKind::Floor | ColliderKind::Wall) {
                self.add(&collider.corners(), BOX);
            }
        }
        for ramp in strip.assembly.steps_ramps(kit) {
            self.add(&ramp, if ramp.len() == PYRAMID.len() { PYRAMID } else { WEDGE });
        }
    }

    fn of_solid(corners: &[Vec3], faces: &[&[u32]]) -> Self {
        let mut solid = Self::default();
        solid.add(corners, faces);
        solid
    }

    fn store(&self, file: &mut File) -> Option<u32> {
        bare_mesh(file, &self.positions, &self.indices)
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

impl GlbWriter<'_> {
    /// Adds the nodes that become the bodies of the level. A flight has a convex one, since on so
    /// steep a slope a character would catch on the edge between two triangles.
    pub(in crate::export::glb) fn level_bodies(&mut self, collision: &Collision) -> Vec<u32> {
        let mut bodies = vec![("collision-colonly".into(), collision.store(&mut self.file))];
        for (flight, mut ramp) in flight_ramps(self.level, self.kit, self.level.region()) {
            let Cell { x, y } = flight.cell(1);
            for corner in &mut ramp {
                corner.y += RAMP_LIFT * self.kit.cell_size();
            }
            let mesh = Collision::of_solid(&ramp, WEDGE).store(&mut self.file);
            bodies.push((format!("ramp_{x}_{y}-convcolonly"), mesh));
        }
        bodies.retain(|(_, mesh)| mesh.is_some());
        let add = |(name, mesh)| {
            let (name, translation) = (&self.on_level(name), self.level_offset());
            self.file.node(Node { name, mesh, translation, ..Node::default() })
        };
        bodies.into_iter().map(add).collect()
    }

    /// Adds the node that becomes the body of the prop called `owner`, if that needs one. It is in
    /// the prop's own space, unless the prop is packed and so has no node to be its parent.
    pub(in crate::export::glb) fn prop_body(&mut self, owner: &str, prop: &Placed) -> Option<u32> {
        if !self.is_for_godot() || !stands_in_the_way(prop, self.kit) {
            return None;
        }
        let (file, kit) = (&mut self.file, self.kit);
        let mesh = *self.prop_boxes.entry(prop.piece).or_insert_with(|| {
            let bounds = kit.piece(prop.piece).bounds;
            let half = bounds.size().max(Vec3::splat(THINNEST * kit.cell_size())) / 2.0;
            let bounds = Bounds { min: bounds.center() - half, max: bounds.center() + half };
            Collision::of_solid(&bounds.corners(), BOX).store(file)
        });
        let mut body = Node { name: &format!("{owner}_body-convcolonly"), mesh, ..Node::default() };
        if self.is_packed(prop) {
            body.translation = prop.translation + self.level_offset();
            (body.rotation, body.scale) = (tidy(prop.rotation()), Some(prop.scale));
        }
        Some(self.file.node(body))
    }
}
