//! The nodes of a level that are not drawn: its navigation, its rooms and its markers.

use std::ops::Range;

use godot::classes::{Area3D, Marker3D, NavigationMesh, NavigationRegion3D};
use godot::prelude::*;
use undercroft::glam::Affine3A;
use undercroft::play::NavMesh;
use undercroft::scene::{Mark, Scene, SceneRoom};

use super::physics::box_shape;
use super::{Builder, Folder, instance, join, labelled, named};
use crate::convert::{clockwise, vector};

/// How many triangles of a navigation mesh are added in one step.
const TRIANGLES_PER_STEP: usize = 1000;

/// Godot joins regions by rounding their corners down to a grid, on whose lines ours would lie. A
/// rounding error could then part a gate's region from its level's, so all are moved by this much.
const OFF_THE_GRID: f32 = 0.01;

impl Builder {
    pub(super) fn plan_levels(&mut self, scene: &Scene) {
        for (index, level) in scene.levels.iter().enumerate() {
            let (mesh, count) = (corners_of(&level.navmesh), level.navmesh.indices.len() / 3);
            for first in (0..count).step_by(TRIANGLES_PER_STEP) {
                let (mut mesh, part) = (mesh.clone(), first..count.min(first + TRIANGLES_PER_STEP));
                self.plan(move |_, scene, _| {
                    add_triangles(&mut mesh, &scene.levels[index].navmesh, part)
                });
            }
            if count > 0 {
                self.plan(move |builder, _, _| {
                    let node = region("region", &mesh);
                    builder.nodes.regions.push(node.clone());
                    builder.add(index, Folder::Navigation, node);
                });
            }
            for nth in 0..level.rooms.len() {
                self.plan(move |builder, scene, _| {
                    builder.add_room(index, &scene.levels[index].rooms[nth])
                });
            }
            for nth in 0..level.marks.len() {
                self.plan(move |builder, scene, _| {
                    builder.add_mark(index, &scene.levels[index].marks[nth])
                });
            }
        }
    }

    fn add_room(&mut self, level: usize, room: &SceneRoom) {
        let mut area = labelled::<Area3D>(&room.label);
        area.set_position(vector(room.position));
        area.set_collision_layer(0);
        area.set_collision_mask(self.nodes.style.room_mask);
        area.set_monitorable(false);
        for (nth, bounds) in room.boxes.iter().enumerate() {
            let mut shape =
                box_shape(bounds.transformed(Affine3A::from_translation(-room.position)));
            shape.set_name(&format!("shape_{nth}"));
            area.add_child(&shape);
        }
        join(&mut area, "undercroft_rooms");
        self.nodes.rooms.insert((level, room.id), area.clone());
        self.add(level, Folder::Rooms, area);
    }

    fn add_mark(&mut self, level: usize, mark: &Mark) {
        let mut node = labelled::<Marker3D>(&mark.label);
        node.set_position(vector(mark.position));
        if let Some(own) = instance(&self.nodes.style.markers, &mark.kind) {
            node.add_child(&own);
        }
        if mark.label.name.starts_with("spawn_") {
            self.nodes.spawns.insert(mark.label.name.clone(), node.clone().upcast());
        }
        join(&mut node, "undercroft_markers");
        self.add(level, Folder::Markers, node);
    }
}

/// A region with all of a small mesh.
pub fn region_of(name: &str, navmesh: &NavMesh) -> Gd<NavigationRegion3D> {
    let mut mesh = corners_of(navmesh);
    add_triangles(&mut mesh, navmesh, 0..navmesh.indices.len() / 3);
    region(name, &mesh)
}

fn region(name: &str, mesh: &Gd<NavigationMesh>) -> Gd<NavigationRegion3D> {
    let mut node = named::<NavigationRegion3D>(name);
    node.set_navigation_mesh(mesh);
    // Regions share their corners exactly. Joining edges that are merely near would bridge a shut gate.
    node.set_use_edge_connections(false);
    node
}

fn corners_of(navmesh: &NavMesh) -> Gd<NavigationMesh> {
    let mut mesh = NavigationMesh::new_gd();
    mesh.set_vertices(&navmesh.positions.iter().map(|&at| vector(at + OFF_THE_GRID)).collect());
    mesh
}

fn add_triangles(mesh: &mut NavigationMesh, navmesh: &NavMesh, which: Range<usize>) {
    for &triangle in &navmesh.indices.as_chunks().0[which] {
        mesh.add_polygon(&PackedInt32Array::from(clockwise(triangle).map(|index| index as i32)));
    }
}
