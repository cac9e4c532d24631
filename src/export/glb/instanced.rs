//! Writes pieces as GPU instances: one node for all copies of a model in a square of the map, so
//! that an engine can still cull the squares that it does not see.

use std::collections::BTreeMap;

use serde_json::json;

use super::GlbWriter;
use super::file::INSTANCING;
use super::node::Node;
use crate::assembly::{Placed, Strip};
use crate::export::tidy;
use crate::scene::Extras;

/// A translation, a rotation and a scale.
pub(super) const BYTES_PER_INSTANCE: usize = 40;

impl GlbWriter<'_> {
    /// Adds `pieces`, which are of one strip, and returns their nodes.
    pub(super) fn instances(&mut self, pieces: &[Placed]) -> Vec<u32> {
        let mut batches = BTreeMap::<_, Vec<&Placed>>::new();
        for placed in pieces {
            let square = Strip::square_of(placed.cell, self.level);
            let kind = (placed.role, placed.piece, placed.cut, placed.partition(self.level));
            batches.entry((square, kind)).or_default().push(placed);
        }
        let (mut counts, mut nodes) = (BTreeMap::new(), Vec::new());
        for batch in batches.into_values() {
            let (x, y) = Strip::square_of(batch[0].cell, self.level);
            let (role, model) = (batch[0].role, self.names.of_model(batch[0]));
            let name = self.on_level(format!("{role}_{model}_in_{x}_{y}"));
            let count = *counts.entry(name.clone()).and_modify(|seen| *seen += 1).or_insert(1);
            let name = if count == 1 { name } else { format!("{name}_{count}") };
            nodes.extend(self.batch(&name, &batch));
        }
        nodes
    }

    fn batch(&mut self, name: &str, batch: &[&Placed]) -> Option<u32> {
        let (mesh, each) = (self.mesh_of(batch[0])?, || batch.iter());
        let attributes = json!({
            "TRANSLATION": self.file.poses(each().map(|placed| placed.translation.to_array())),
            "ROTATION": self.file.poses(each().map(|placed| tidy(placed.rotation()).to_array())),
            "SCALE": self.file.poses(each().map(|placed| placed.scale.to_array())),
        });
        self.file.extensions.insert(INSTANCING);
        Some(self.file.node(Node {
            name,
            mesh: Some(mesh),
            translation: self.level_offset(),
            extras: Some(Extras::of_piece(batch[0], self.level, self.kit)),
            extensions: Some(&json!({ INSTANCING: { "attributes": attributes } })),
            ..Node::default()
        }))
    }
}
