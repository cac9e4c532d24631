//! Which texture coordinates each texture of a material uses. `Set` is how a format names a UV set.

use std::sync::Arc;

use glam::Affine2;

use super::Store;
use crate::kit::Material;

/// The UV set that a texture uses, and the transform from it to glTF's coordinates.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Mapping<Set> {
    pub set: Set,
    pub transform: Affine2,
}

impl<Set: PartialEq> Mapping<Set> {
    /// Its index in `mappings`, to which it is added if it is new.
    pub fn index_in(self, mappings: &mut Vec<Self>) -> usize {
        mappings.iter().position(|other| *other == self).unwrap_or_else(|| {
            mappings.push(self);
            mappings.len() - 1
        })
    }
}

/// A material, and the mapping for each UV set that it reads. There is at least one.
#[derive(Clone)]
pub(super) struct MappedMaterial<Set> {
    pub material: Arc<Material>,
    pub mappings: Vec<Mapping<Set>>,
}

impl<Set> MappedMaterial<Set> {
    /// Stores `material`. If it has no textures, and so no `mappings`, it gets `plain`.
    pub fn new(
        store: &Store,
        material: Material,
        mappings: Vec<Mapping<Set>>,
        plain: Mapping<Set>,
    ) -> Self {
        let mappings = if mappings.is_empty() { vec![plain] } else { mappings };
        Self { material: store.material(material), mappings }
    }
}
