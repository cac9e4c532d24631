//! A kit as Bevy assets. They are made once for each kit, and every piece shares their handles.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::lod::{Atlas, Matte};
use super::material::{self, TextureUse};
use crate::kit::{self, Kit, PieceId};
use crate::layout::KeyId;
use crate::light;

/// Keys' colours repeat after this many.
const KEY_COLORS: u32 = 8;

/// One mesh with its material.
pub(super) type Part = (Mesh3d, MeshMaterial3d<StandardMaterial>);

/// The parts of one piece.
pub(super) struct Model {
    pub fixed: Vec<Part>,
    pub leaves: Vec<Vec<Part>>,
}

/// A kit, and the handles that draw it. Dropping this frees the assets.
pub(super) struct Models {
    pub kit: Kit,
    pieces: Vec<Model>,
    keys: Vec<Handle<StandardMaterial>>,
    /// Stands in for the flame of a torch whose model does not glow.
    pub flame: Part,
    pub atlas: Atlas,
    pub boxes: Handle<Matte>,
    /// Multiplies all the light.
    pub gain: f32,
}

impl Models {
    pub fn of(&self, piece: PieceId) -> &Model {
        &self.pieces[piece.0 as usize]
    }

    pub fn key_material(&self, key: KeyId) -> MeshMaterial3d<StandardMaterial> {
        MeshMaterial3d(self.keys[(key.0 % KEY_COLORS) as usize].clone())
    }
}

/// A kit with the slow part of its conversion done, off the main thread.
pub(super) struct PreparedKit {
    kit: Kit,
    images: HashMap<TextureUse, Image>,
    atlas: (Atlas, Image),
}

impl PreparedKit {
    pub fn new(kit: Kit) -> Self {
        let mut images = HashMap::new();
        for (mesh, _) in kit.pieces().iter().flat_map(|piece| piece.posed(0.0)) {
            material::add_images(&mesh.material, &mut images);
        }
        Self { atlas: Atlas::new(&kit), images, kit }
    }
}

/// Where the assets go.
#[derive(SystemParam)]
pub(super) struct ModelStore<'w> {
    pub meshes: ResMut<'w, Assets<Mesh>>,
    pub materials: ResMut<'w, Assets<StandardMaterial>>,
    pub mattes: ResMut<'w, Assets<Matte>>,
    pub images: ResMut<'w, Assets<Image>>,
}

impl ModelStore<'_> {
    pub fn add(&mut self, prepared: PreparedKit) -> Arc<Models> {
        let PreparedKit { kit, images, atlas: (atlas, atlas_image) } = prepared;
        let images = images.into_iter().map(|(key, image)| (key, self.images.add(image))).collect();
        let mut materials = HashMap::new();
        let mut parts = |meshes: &[kit::Mesh]| -> Vec<Part> {
            let part = |mesh: &kit::Mesh| {
                let material = materials.entry(Arc::as_ptr(&mesh.material)).or_insert_with(|| {
                    self.materials.add(material::material(&mesh.material, &images))
                });
                (Mesh3d(self.meshes.add(material::mesh(mesh))), MeshMaterial3d(material.clone()))
            };
            meshes.iter().map(part).collect()
        };
        let model = |piece: &kit::Piece| Model {
            fixed: parts(&piece.meshes),
            leaves: piece.leaves.iter().map(|leaf| parts(&leaf.meshes)).collect(),
        };
        let pieces = kit.pieces().iter().map(model).collect();

        let keys = (0..KEY_COLORS).map(|key| {
            self.materials.add(material::material(&kit::Material::of_key(KeyId(key)), &images))
        });
        let keys = keys.collect();
        let flame = (
            Mesh3d(self.meshes.add(Sphere::new(kit.cell_size() * 0.035).mesh().uv(8, 6))),
            MeshMaterial3d(self.materials.add(StandardMaterial {
                base_color: Color::BLACK,
                emissive: LinearRgba::from_vec3(kit.lighting().torch * 8.0),
                ..default()
            })),
        );
        let picture = self.images.add(atlas_image);
        let boxes = self.mattes.add(Matte { picture, alpha_mode: AlphaMode::Opaque });
        Arc::new(Models { gain: light::gain_for(&kit), kit, pieces, keys, flame, atlas, boxes })
    }
}
