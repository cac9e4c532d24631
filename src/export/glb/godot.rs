//! Collision and navigation for Godot's editor, which makes them from meshes with certain names.

use std::collections::{BTreeSet, HashMap};

use glam::Vec3;
use serde_json::json;

use super::GlbWriter;
use super::node::Node;
use crate::assembly::{Assembly, Collider, ColliderKind};
use crate::kit::Bounds;
use crate::layout::{Cell, Facing, Layout, Region, Side};

/// How far the navigation mesh keeps from the sides of a cell that are closed, in cells.
const CLEARANCE: f32 = 0.3;

/// The faces of a box, anticlockwise from outside, as places in [`Bounds::corners`].
const FACES: [[u32; 4]; 6] =
    [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

#[derive(Default)]
struct Quads {
    positions: Vec<Vec3>,
    indices: Vec<u32>,
}

impl Quads {
    fn add(&mut self, [a, b, c, d]: [u32; 4]) {
        self.indices.extend([a, b, c, a, c, d]);
    }
}

impl GlbWriter<'_> {
    /// Adds one node for all that is fixed and solid, and one for where it can be walked between.
    pub(super) fn godot_hints(&mut self) -> Vec<u32> {
        let (layout, size) = (self.layout, self.kit.cell_size());
        let all = layout.region().grown(1);
        let colliders = Assembly::colliders(layout, self.kit, self.options.assembly, all);
        let hints = [
            ("collision-colonly", boxes(&colliders)),
            ("navigation-navmesh", navigation(layout, &under_props(&colliders, size), size)),
        ];
        let file = &mut self.file;
        let add = |(name, quads): (&str, Quads)| {
            let attributes = json!({ "POSITION": file.positions(&quads.positions) });
            let primitive =
                json!({ "attributes": attributes, "indices": file.indices(&quads.indices) });
            let mesh = Some(file.meshes.push(json!({ "primitives": [primitive] })));
            file.nodes.push(Node { name: name.to_owned(), mesh, ..Node::default() })
        };
        hints.into_iter().filter(|(_, quads)| !quads.indices.is_empty()).map(add).collect()
    }
}

/// Gates' leaves are left out, since they have bodies of their own.
fn boxes(colliders: &[Collider]) -> Quads {
    let mut quads = Quads::default();
    for collider in colliders.iter().filter(|c| !matches!(c.kind, ColliderKind::Gate(_))) {
        let first = quads.positions.len() as u32;
        quads.positions.extend(collider.bounds.corners());
        FACES.into_iter().for_each(|face| quads.add(face.map(|corner| first + corner)));
    }
    quads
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

/// A square in the middle of each free cell, a strip to each free neighbour, and a square between
/// any four free cells. They share whole edges, which is how Godot knows that they connect.
fn navigation(layout: &Layout, blocked: &BTreeSet<Cell>, size: f32) -> Quads {
    let is_free = |cell: &Cell| layout.is_floor(*cell) && !blocked.contains(cell);
    let mut quads = Quads::default();
    // The first of each cell's four vertices: north-west, south-west, south-east, north-east.
    let mut firsts = HashMap::new();
    for cell in layout.floor_cells().filter(is_free) {
        let here = quads.positions.len() as u32;
        let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)];
        let corner = |(x, z)| cell.to_world(size) + Vec3::new(x, 0.0, z) * (0.5 - CLEARANCE) * size;
        quads.positions.extend(corners.map(corner));
        firsts.insert(cell, here);
        let across =
            |side: Side| firsts.get(&side.beyond()).copied().filter(|_| layout.is_way(side));
        let [west, north] = [Facing::West, Facing::North].map(|facing| across(cell.side(facing)));
        let north_west = across(cell.step(Facing::West).side(Facing::North))
            .and(across(cell.step(Facing::North).side(Facing::West)));
        quads.add([here, here + 1, here + 2, here + 3]);
        west.inspect(|west| quads.add([west + 3, west + 2, here + 1, here]));
        north.inspect(|north| quads.add([north + 1, here, here + 3, north + 2]));
        if let (Some(west), Some(north), Some(north_west)) = (west, north, north_west) {
            quads.add([north_west + 2, west + 3, here, north + 1]);
        }
    }
    quads
}
