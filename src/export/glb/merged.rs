//! Merges the pieces of each room into one mesh, with a primitive for each material. Ceilings have
//! a mesh of their own, so that they can be hidden.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};
use serde_json::{Value, json};

use super::models::uv_sets;
use super::node::Node;
use super::{GlbWriter, Groups};
use crate::assembly::{Placed, Strip};
use crate::kit::{Material, Mesh, Piece, Role};
use crate::layout::{Cell, Room, RoomId};
use crate::scene::Extras;

/// A primitive is closed at this many vertices, which bounds the memory that a huge room takes.
const MAX_VERTICES: usize = 1 << 20;

/// Which mesh a piece joins. Corridors are merged by squares of the map.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Owner {
    Room(RoomId),
    Corridors(i32, i32),
}

/// The pieces of the meshes that a later strip may add to, keyed by owner and by "is a ceiling".
#[derive(Default)]
pub(super) struct Unmerged(BTreeMap<(Owner, bool), Vec<Placed>>);

/// Roughly how many bytes a copy of `piece` takes.
pub(super) fn bytes_of(piece: &Piece) -> usize {
    let of_mesh = |mesh: &Mesh| {
        size_of_val(&mesh.positions[..])
            + size_of_val(&mesh.normals[..])
            + mesh.positions.len() * uv_sets(&mesh.material) * size_of::<Vec2>()
            + mesh.colors.len() * size_of::<[u16; 4]>()
            + mesh.indices.len() * size_of::<u16>()
    };
    piece.meshes.iter().map(of_mesh).sum()
}

impl<'a> GlbWriter<'a> {
    /// Collects the `pieces` of `strip`, and adds each mesh that is then complete to its group.
    pub(super) fn merge(&mut self, pieces: &[Placed], strip: &Strip, groups: &mut Groups) {
        let level = self.level;
        for placed in pieces {
            let (x, y) = Strip::square_of(placed.cell, level);
            let owner =
                placed.room(level).map_or(Owner::Corridors(x, y), |room| Owner::Room(room.id));
            self.unmerged.0.entry((owner, placed.role == Role::Ceiling)).or_default().push(*placed);
        }
        // A block of its wall may stand in the row below a room.
        let is_whole =
            |room: &Room| room.cells.last().is_some_and(|cell| cell.y < strip.region.max.y);
        let whole = self.unmerged.0.extract_if(.., |&(owner, _), _| match owner {
            Owner::Room(id) => is_whole(&level[id]),
            Owner::Corridors(..) => true,
        });
        for ((owner, is_ceiling), pieces) in Vec::from_iter(whole) {
            let (room, name) = match owner {
                Owner::Room(id) => (level.room(id), self.room_name(&level[id])),
                Owner::Corridors(x, y) => (None, format!("corridors_{x}_{y}")),
            };
            let name = format!("{name}_{}", if is_ceiling { "ceiling" } else { "mesh" });
            let origin = room.map_or(pieces[0].cell, |room| room.center);
            groups.of(room).extend(self.merged(&self.on_level(name), &pieces, origin));
        }
    }

    /// Adds one node at `origin`, unless the pieces have no triangles.
    fn merged(&mut self, name: &str, pieces: &[Placed], origin: Cell) -> Option<u32> {
        let origin = origin.to_world(self.kit.cell_size());
        let primitives = self.primitives(pieces, origin);
        if primitives.is_empty() {
            return None;
        }
        let mesh = self.file.meshes.push(json!({ "name": name, "primitives": primitives }));
        Some(self.file.node(Node {
            name,
            mesh: Some(mesh),
            translation: origin + self.level_offset(),
            extras: Some(Extras::Merged { pieces: pieces.len() }),
            ..Node::default()
        }))
    }

    fn primitives(&mut self, pieces: &[Placed], origin: Vec3) -> Vec<Value> {
        let (kit, mut primitives) = (self.kit, Vec::new());
        let mut store = |(material, mesh): (&'a Arc<Material>, Mesh)| {
            primitives.push(self.models.primitive(&mut self.file, &mesh, material));
        };
        let mut open = Vec::<(&Arc<Material>, Mesh)>::new();
        for placed in pieces {
            let pose = Affine3A::from_translation(-origin) * placed.transform();
            let meshes = kit.piece(placed.piece).meshes.iter().zip(placed.meshes(kit).into_owned());
            for (mesh, mut copy) in meshes.filter(|(_, copy)| !copy.indices.is_empty()) {
                copy.transform(pose);
                match open.iter().position(|(material, _)| Arc::ptr_eq(material, &mesh.material)) {
                    Some(nth) if open[nth].1.positions.len() < MAX_VERTICES => {
                        open[nth].1.append(copy);
                    }
                    Some(nth) => store(std::mem::replace(&mut open[nth], (&mesh.material, copy))),
                    None => open.push((&mesh.material, copy)),
                }
            }
        }
        open.into_iter().for_each(store);
        primitives
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kit::{Kit, Texture, Wrap};

    #[test]
    fn a_texture_adds_two_floats_to_each_vertex() {
        let plain = Kit::built_in("stone").unwrap().pieces()[0].clone();
        let (encoded, rgba, wrap) = (Vec::new(), Vec::new(), [Wrap::Repeat; 2]);
        let texture = Texture { encoded, width: 0, height: 0, rgba, nearest: false, wrap };
        let (mut textured, texture) = (plain.clone(), Arc::new(texture));
        let mut vertices = 0;
        for mesh in &mut textured.meshes {
            Arc::make_mut(&mut mesh.material).base_color_texture = Some(texture.clone());
            vertices += mesh.positions.len();
        }
        assert_eq!(bytes_of(&textured), bytes_of(&plain) + 8 * vertices);
    }
}
