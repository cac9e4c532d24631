//! The meshes of the tiles that slanted walls and shores cut. Each patch makes its own, so they are
//! freed with it.

use std::collections::HashMap;

use bevy::prelude::*;

use super::material;
use super::models::{Models, Part};
use crate::assembly::Placed;
use crate::kit::{Cut, Kit, PieceId};

/// For each way in which a piece is cut, what is left of each of its meshes.
pub(super) struct CutMeshes(HashMap<(PieceId, Cut), Vec<Option<Mesh>>>);

/// The same, once they are assets.
pub(super) struct CutParts(HashMap<(PieceId, Cut), Vec<Part>>);

impl CutMeshes {
    pub fn among(pieces: &[Placed], kit: &Kit) -> Self {
        let mut all = HashMap::new();
        for placed in pieces {
            let Some(cut) = placed.cut else { continue };
            all.entry((placed.piece, cut)).or_insert_with(|| {
                let convert =
                    |mesh| Some(material::mesh(mesh)).filter(|_| !mesh.indices.is_empty());
                placed.meshes(kit).iter().map(convert).collect()
            });
        }
        Self(all)
    }

    pub fn into_parts(self, models: &Models, assets: &mut Assets<Mesh>) -> CutParts {
        let parts = self.0.into_iter().map(|((piece, cut), meshes)| {
            let with_materials = meshes.into_iter().zip(&models.of(piece).fixed);
            let part = |(mesh, whole): (Option<Mesh>, &Part)| {
                Some((Mesh3d(assets.add(mesh?)), whole.1.clone()))
            };
            ((piece, cut), with_materials.filter_map(part).collect())
        });
        CutParts(parts.collect())
    }
}

impl CutParts {
    /// The parts of `placed`, if it is cut.
    pub fn of(&self, placed: &Placed) -> Option<&[Part]> {
        Some(self.0.get(&(placed.piece, placed.cut?))?)
    }
}
