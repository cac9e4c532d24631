//! A small GLB, embedded in JSON exports, of the pieces whose triangles differ from their files.

use std::io::Cursor;

use glam::Vec3;

use super::file::File;
use super::models::{Models, Part, PartId};
use super::node::Node;
use crate::export::ExportError;
use crate::kit::{Cut, Piece};

/// The GLB has a node `model_7` for the fixed part of model 7, and `model_7_leaf_0` and so on for
/// its closed leaves. All are fitted, and at the origin.
pub(in crate::export) fn geometry<'a>(
    models: impl Iterator<Item = (usize, &'a Piece, Option<Cut>)>,
    cell_size: f32,
) -> Result<Vec<u8>, ExportError> {
    let mut bytes = Cursor::new(Vec::new());
    let (mut file, mut stored, mut nodes) =
        (File::new(&mut bytes), Models::new(cell_size), Vec::new());
    for (number, piece, cut) in models {
        let leaves = piece.leaves.iter().enumerate().map(|(nth, leaf)| (Some(nth), &leaf.meshes));
        for (leaf, meshes) in [(None, &piece.meshes)].into_iter().chain(leaves) {
            let name = &match leaf {
                Some(nth) => format!("model_{number}_leaf_{nth}"),
                None => format!("model_{number}"),
            };
            let id = PartId { piece: piece.id, leaf, cut };
            let part = Part { id, meshes, origin: Vec3::ZERO, tint: None };
            let mesh = stored.mesh(&mut file, part, || name.clone());
            nodes.push(file.node(Node { name, mesh, ..Node::default() }));
        }
    }
    let root = file.node(Node { name: "models", children: &nodes, ..Node::default() });
    file.finish(root)?;
    Ok(bytes.into_inner())
}
