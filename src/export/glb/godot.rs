//! Collision and navigation for Godot's editor, which makes them from meshes with certain names.

use std::collections::BTreeSet;
use std::path::Path;

use glam::Vec3;
use serde_json::{Value, json};

use super::GlbWriter;
use super::file::File;
use super::node::Node;
use crate::assembly::{Assembly, Collider, ColliderKind};
use crate::export::ExportError;
use crate::files::write_atomically;
use crate::kit::Bounds;
use crate::layout::{Cell, Facing, Layout, Region};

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

/// How far the navigation mesh keeps from the sides of a cell that are closed, in cells.
const CLEARANCE: f32 = 0.3;

/// The faces of a box, anticlockwise from outside, as places in [`Bounds::corners`].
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

#[derive(Default)]
struct Quads {
    positions: Vec<Vec3>,
    indices: Vec<u32>,
}

impl Quads {
    fn add(&mut self, quad: [u32; 4]) {
        self.indices.extend(triangles(quad));
    }
}

fn triangles([a, b, c, d]: [u32; 4]) -> [u32; 6] {
    [a, b, c, a, c, d]
}

impl GlbWriter<'_> {
    /// Adds one node for all that is fixed and solid, and one for where it can be walked between.
    pub(super) fn godot_hints(&mut self, mut colliders: Vec<Collider>) -> Vec<u32> {
        let (layout, size, file) = (self.layout, self.kit.cell_size(), &mut self.file);
        // Gates' leaves have bodies of their own.
        colliders.retain(|collider| !matches!(collider.kind, ColliderKind::Gate(_)));
        let collision = boxes(file, &colliders);
        let Quads { positions, indices } =
            navigation(layout, layout.region(), &under_props(&colliders, size), size);
        let navigation = (!indices.is_empty()).then(|| {
            let indices = file.indices(&indices);
            primitive(file, &positions, indices)
        });
        let hints =
            [("collision-colonly", collision), ("navigation-navmesh", Vec::from_iter(navigation))];
        let add = |(name, primitives): (&str, Vec<Value>)| {
            let mesh = Some(file.meshes.push(json!({ "primitives": primitives })));
            file.nodes.push(Node { name: name.to_owned(), mesh, ..Node::default() })
        };
        hints.into_iter().filter(|(_, primitives)| !primitives.is_empty()).map(add).collect()
    }

    /// About how many bytes the hints for `region` take in a very large file.
    pub(super) fn hint_bytes(&self, assembly: &Assembly, region: Region) -> usize {
        let size = self.kit.cell_size();
        let colliders = assembly.own_colliders(self.layout, self.kit, region);
        let quads = navigation(self.layout, region, &under_props(&colliders, size), size);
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

/// The cells in whose walkable middle a prop stands.
fn under_props(colliders: &[Collider], size: f32) -> BTreeSet<Cell> {
    let props = colliders.iter().filter(|collider| collider.kind == ColliderKind::Prop);
    let covered = |&Collider { bounds: Bounds { min, max }, .. }: &Collider| {
        let reach = 0.5 - CLEARANCE;
        let (min, max) =
            ((min / size - reach).ceil().as_ivec3(), (max / size + reach).floor().as_ivec3());
        Region { min: Cell::new(min.x, min.z), max: Cell::new(max.x, max.z) }.cells()
    };
    props.flat_map(covered).collect()
}

/// A square in the middle of each free cell, a strip across each way between two, and a square
/// between any four. They share whole edges, which is how Godot knows that they connect.
fn navigation(layout: &Layout, region: Region, blocked: &BTreeSet<Cell>, size: f32) -> Quads {
    let free: Vec<_> = layout.floor_in(region).filter(|cell| !blocked.contains(cell)).collect();
    // Each has four vertices: north-west, south-west, south-east, north-east. This finds the first.
    let across = |cell: Cell, facing| {
        let nth = free.binary_search(&cell.step(facing)).ok();
        nth.filter(|_| layout.is_way(cell.side(facing))).map(|nth| 4 * nth as u32)
    };
    let mut quads = Quads::default();
    for &cell in &free {
        let here = quads.positions.len() as u32;
        let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)];
        let corner = |(x, z)| cell.to_world(size) + Vec3::new(x, 0.0, z) * (0.5 - CLEARANCE) * size;
        quads.positions.extend(corners.map(corner));
        quads.add([here, here + 1, here + 2, here + 3]);
        let [west, north] = [Facing::West, Facing::North].map(|facing| across(cell, facing));
        west.inspect(|west| quads.add([west + 3, west + 2, here + 1, here]));
        north.inspect(|north| quads.add([north + 1, here, here + 3, north + 2]));
        if let (Some(west), Some(north)) = (west, north)
            && layout.is_way(cell.step(Facing::West).side(Facing::North))
            && let Some(north_west) = across(cell.step(Facing::North), Facing::West)
        {
            quads.add([north_west + 2, west + 3, here, north + 1]);
        }
    }
    quads
}
