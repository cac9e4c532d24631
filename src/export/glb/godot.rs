//! Collision and navigation for Godot's editor, which makes them from meshes with certain names.

use std::path::Path;

use glam::Vec3;
use serde_json::{Value, json};

use super::GlbWriter;
use super::file::File;
use super::navigation::{Quads, navigation, triangles};
use super::node::Node;
use crate::assembly::{Assembly, Collider, ColliderKind};
use crate::export::ExportError;
use crate::files::write_atomically;
use crate::layout::Region;

/// Godot's import settings for a GLB, as its `.import` file. By default Godot gives each animation
/// a rest track for every node that any other moves, so that closing one gate would open the last.
/// The 0s keep each to its own tracks. Godot fills in all that is left out.
const IMPORT_SETTINGS: &str = r#"[remap]

importer="scene"
importer_version=1
type="PackedScene"

[params]

_subresources={
"nodes": {
"PATH:AnimationPlayer": {
"import_tracks/position": 0,
"import_tracks/rotation": 0,
"import_tracks/scale": 0
}
}
}
"#;

/// The faces of a box, anticlockwise from outside, as places in [`Bounds::corners`](crate::kit::Bounds::corners).
const FACES: [[u32; 4]; 6] =
    [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

/// The most boxes in one primitive. Full ones share their indices, which would otherwise outweigh
/// the corners. It is large, since Godot takes only 256 primitives to a mesh.
const BATCH: usize = 1 << 17;

/// Writes Godot's import settings beside `glb`. Any that are there already are the user's.
pub(in crate::export) fn save_import_settings(glb: &Path) -> Result<(), ExportError> {
    let settings = glb.with_added_extension("import");
    let is_imported = glb.extension().is_some_and(|it| it.eq_ignore_ascii_case("glb"));
    if is_imported && settings.symlink_metadata().is_err() {
        write_atomically(&settings, IMPORT_SETTINGS.as_bytes())
            .map_err(|cause| ExportError::Write { path: settings, cause })?;
    }
    Ok(())
}

impl GlbWriter<'_> {
    /// Adds one node for all that is fixed and solid, and one for where it can be walked between.
    pub(super) fn godot_hints(&mut self, mut colliders: Vec<Collider>) -> Vec<u32> {
        let (layout, translation) = (self.layout, self.lowering());
        let names = ["collision-colonly", "navigation-navmesh"].map(|it| self.on_level(it.into()));
        let file = &mut self.file;
        // Gates' leaves have bodies of their own.
        colliders.retain(|collider| !matches!(collider.kind, ColliderKind::Gate(_)));
        let collision = boxes(file, &colliders);
        let Quads { positions, indices } =
            navigation(layout, self.kit, layout.region(), &colliders);
        let navigation = (!indices.is_empty()).then(|| {
            let indices = file.indices(&indices);
            primitive(file, &positions, indices)
        });
        let hints = names.into_iter().zip([collision, Vec::from_iter(navigation)]);
        let add = |(name, primitives): (String, Vec<Value>)| {
            let mesh = Some(file.meshes.push(json!({ "primitives": primitives })));
            file.node(Node { name: &name, mesh, translation, ..Node::default() })
        };
        hints.filter(|(_, primitives)| !primitives.is_empty()).map(add).collect()
    }

    /// About how many bytes the hints for `region` take in a very large file.
    pub(super) fn hint_bytes(&self, assembly: &Assembly, region: Region) -> usize {
        let colliders = assembly.own_colliders(self.layout, self.kit, region);
        let quads = navigation(self.layout, self.kit, region, &colliders);
        colliders.len() * size_of::<[Vec3; 8]>()
            + size_of_val(&quads.positions[..])
            + size_of_val(&quads.indices[..])
    }
}

fn primitive(file: &mut File, positions: &[Vec3], indices: u32) -> Value {
    json!({ "attributes": { "POSITION": file.positions(positions) }, "indices": indices })
}

fn boxes(file: &mut File, colliders: &[Collider]) -> Vec<Value> {
    let store_indices = |file: &mut File, boxes: usize| {
        let quads = (0..boxes as u32).flat_map(|nth| FACES.map(|face| face.map(|it| 8 * nth + it)));
        file.indices(&Vec::from_iter(quads.flat_map(triangles)))
    };
    let full = (colliders.len() >= BATCH).then(|| store_indices(file, BATCH));
    let store = |batch: &[Collider]| {
        let shared = full.filter(|_| batch.len() == BATCH);
        let indices = shared.unwrap_or_else(|| store_indices(file, batch.len()));
        let corners: Vec<_> = batch.iter().flat_map(|it| it.bounds.corners()).collect();
        primitive(file, &corners, indices)
    };
    colliders.chunks(BATCH).map(store).collect()
}
