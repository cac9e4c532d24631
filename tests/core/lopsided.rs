//! A kit of plain boxes that is unlike itself from every side, so that a wrong turn shows. Its
//! manifest states every fit, and a test can misstate any of them.

use serde_json::json;
use undercroft::glam::Vec3;
use undercroft::kit::Bounds;
use undercroft::{Kit, Layout};

/// The side of a cell, and the height of a wall.
pub const CELL: f32 = 2.0;

type Cuboid = ([f32; 3], [f32; 3]);

const MODELS: &[(&str, &[Cuboid])] = &[
    ("floor", &[([-1.0, -0.1, -1.0], [1.0, 0.0, 1.0])]),
    ("ceiling", &[([-1.0, 2.0, -1.0], [1.0, 2.2, 1.0])]),
    (
        "wall",
        &[
            ([-1.0, 0.0, -0.1], [1.0, 2.0, 0.1]),
            // A plinth along the front only, and a plaque to the right of the middle.
            ([-1.0, 0.0, 0.1], [1.0, 0.15, 0.18]),
            ([0.3, 1.2, 0.1], [0.6, 1.5, 0.14]),
        ],
    ),
    ("sheet", &[([-1.0, 0.0, 0.0], [1.0, 2.0, 0.0])]),
    ("block", &[([-1.0, 0.0, -1.0], [1.0, 2.0, 1.0])]),
    ("post", &[([-0.2, 0.0, -0.2], [0.2, 2.1, 0.2])]),
    (
        "frame",
        &[
            ([-1.0, 0.0, -0.1], [-0.5, 2.0, 0.1]),
            ([0.4, 0.0, -0.1], [1.0, 2.0, 0.1]),
            ([-0.5, 1.5, -0.1], [0.4, 2.0, 0.1]),
        ],
    ),
    ("leaf", &[([-0.5, 0.0, -0.04], [0.4, 1.5, 0.04])]),
    ("crate", &[([-0.3, 0.0, -0.2], [0.3, 0.5, 0.2])]),
];

/// Each piece's entry in the manifest, with the place of its fit marked by `FIT`.
const ENTRIES: [(&str, &str); 7] = [
    ("floor", "[[floor]]\nnode = 'floor'\nFIT"),
    ("ceiling", "[[ceiling]]\nnode = 'ceiling'\nFIT"),
    ("wall", "[[wall]]\nnode = 'wall'\nFIT"),
    ("post", "[[post]]\nnode = 'post'\nFIT"),
    ("crate", "[[prop]]\nnode = 'crate'\ntag = 'storage'\nFIT"),
    ("frame", "[[gate]]\nnode = 'frame'\nFIT"),
    ("leaf", "[[gate.leaf]]\nnode = 'leaf'\nhinge = [-0.5, 0, 0]\nswing = -90\nFIT"),
];

/// Rooms, a bend, a dead end, a lone rock, cells that meet only at a corner, and a door.
pub fn every_joint() -> Layout {
    let map = "\
##############
#...#####....#
#.<.+...+.>..#
#...##.##....#
#.#.##..######
#...##.#######
##..#..#######
##.#.#.#######
##.....#######
##############";
    undercroft::import::text(map).unwrap()
}

/// The kit as it should be.
pub fn kit() -> Kit {
    misfitted("", &[])
}

/// The kit, with these lines of TOML in the entry of one piece.
pub fn misfitted(piece: &str, lines: &[&str]) -> Kit {
    open(&manifest(piece, lines))
}

pub fn manifest(piece: &str, lines: &[&str]) -> String {
    const FIT: &str = "file = 'boxes.gltf'\noffset = [0, 0, 0]\nrotation = 0\nscale = 1";
    let key = |line: &str| line.split(' ').next().map(str::to_owned);
    let entries = ENTRIES.map(|(name, entry)| {
        let changes = if name == piece { lines } else { &[] };
        let entry = entry.replace("FIT", FIT);
        let kept =
            entry.lines().filter(|line| changes.iter().all(|change| key(change) != key(line)));
        kept.chain(changes.iter().copied()).collect::<Vec<_>>().join("\n")
    });
    format!("version = 1\ncell_size = {CELL}\nwall_height = {CELL}\n{}\n", entries.join("\n"))
}

/// The kit of `manifest`, which finds these models in `boxes.gltf`.
pub fn open(manifest: &str) -> Kit {
    let read = |path: &str| Ok(file(path).unwrap_or_else(|| manifest.into()));
    Kit::from_files("kit.toml", read).unwrap()
}

/// The bytes of `boxes.gltf` or of `boxes.bin`.
pub fn file(name: &str) -> Option<Vec<u8>> {
    let (mut bytes, mut nodes, mut meshes, mut accessors) = (vec![], vec![], vec![], vec![]);
    for (index, (name, cuboids)) in MODELS.iter().enumerate() {
        let points: Vec<Vec3> = cuboids.iter().flat_map(triangles).collect();
        let Bounds { min, max } = Bounds::around(points.iter().copied()).unwrap();
        nodes.push(json!({ "name": name, "mesh": index }));
        meshes.push(json!({ "primitives": [{ "attributes": { "POSITION": index } }] }));
        accessors.push(json!({
            "bufferView": 0, "byteOffset": bytes.len(), "componentType": 5126, "type": "VEC3",
            "count": points.len(), "min": min, "max": max,
        }));
        bytes.extend(points.iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes));
    }
    let gltf = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": Vec::from_iter(0..MODELS.len()) }],
        "nodes": nodes, "meshes": meshes, "accessors": accessors,
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "buffers": [{ "uri": "boxes.bin", "byteLength": bytes.len() }],
    });
    match name {
        "boxes.gltf" => Some(gltf.to_string().into()),
        "boxes.bin" => Some(bytes),
        _ => None,
    }
}

/// A cuboid with no depth is a sheet, with only its front.
fn triangles(&(min, max): &Cuboid) -> Vec<Vec3> {
    const FACES: [[usize; 4]; 6] =
        [[4, 5, 7, 6], [0, 2, 3, 1], [1, 3, 7, 5], [0, 4, 6, 2], [2, 6, 7, 3], [0, 1, 5, 4]];
    let corners = Bounds { min: min.into(), max: max.into() }.corners();
    let faces = &FACES[..if min[2] == max[2] { 1 } else { 6 }];
    faces.iter().flat_map(|face| [0, 1, 2, 0, 2, 3].map(|i| corners[face[i]])).collect()
}
