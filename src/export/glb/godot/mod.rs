//! The extra nodes of a GLB for Godot. Its editor makes physics bodies and navigation regions from
//! the meshes whose names end in import hints, such as `-colonly`.

mod collision;
mod lighting;
mod settings;

use glam::Vec3;
use serde_json::json;

pub(super) use lighting::flame_for_godot;
pub(in crate::export) use settings::save_import_settings;

use super::GlbWriter;
use super::file::File;
use super::node::Node;
use crate::play::NavMesh;

impl GlbWriter<'_> {
    /// Adds the node that becomes the level's navigation region.
    pub(super) fn navigation(&mut self, navmesh: &NavMesh) -> Option<u32> {
        let mesh = Some(bare_mesh(&mut self.file, &navmesh.positions, &navmesh.indices)?);
        let name = &self.on_level("navigation-navmesh".into());
        Some(self.file.node(Node { name, mesh, ..Node::default() }))
    }
}

/// Stores a mesh that is never drawn. `None` if it has no triangles.
fn bare_mesh(file: &mut File, positions: &[Vec3], indices: &[u32]) -> Option<u32> {
    if indices.is_empty() {
        return None;
    }
    let attributes = json!({ "POSITION": file.positions(positions) });
    let primitive = json!({ "attributes": attributes, "indices": file.indices(indices) });
    Some(file.meshes.push(json!({ "primitives": [primitive] })))
}
