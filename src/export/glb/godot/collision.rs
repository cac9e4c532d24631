//! Godot's static bodies: one for the floors and walls of a level, and one for each flight and
//! prop.

use super::bare_mesh;
use crate::assembly::{Placed, stands_in_the_way};
use crate::export::glb::GlbWriter;
use crate::export::glb::file::File;
use crate::export::glb::node::Node;
use crate::export::tidy;
use crate::scene::{Collision, solid_box};

fn store(solids: &Collision, file: &mut File) -> Option<u32> {
    bare_mesh(file, &solids.positions, &solids.indices)
}

impl GlbWriter<'_> {
    /// Adds the nodes that become the bodies of the level.
    pub(in crate::export::glb) fn level_bodies(&mut self, collision: &Collision) -> Vec<u32> {
        let mut bodies = vec![("collision-colonly".into(), store(collision, &mut self.file))];
        for (name, ramp) in Collision::of_flights(self.level, self.kit, self.level.region()) {
            bodies.push((format!("{name}-convcolonly"), store(&ramp, &mut self.file)));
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
            store(&Collision::of_box(solid_box(kit.piece(prop.piece).bounds, kit)), file)
        });
        let mut body = Node { name: &format!("{owner}_body-convcolonly"), mesh, ..Node::default() };
        if self.is_packed(prop) {
            body.translation = prop.translation + self.level_offset();
            (body.rotation, body.scale) = (tidy(prop.rotation()), Some(prop.scale));
        }
        Some(self.file.node(body))
    }
}
