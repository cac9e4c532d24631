//! A kit as Bevy assets. They are made once for each kit, and every piece shares their handles.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

use super::stand_in::{Atlas, Matt};
use super::texture;
use crate::kit::{self, Alpha, Kit, PieceId, Texture};
use crate::layout::KeyId;

/// A pure metal shows only reflections, and a dungeon has no sky to reflect.
const MOST_METALLIC: f32 = 0.4;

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
    pub boxes: Handle<Matt>,
}

impl Models {
    pub fn of(&self, piece: PieceId) -> &Model {
        &self.pieces[piece.0 as usize]
    }

    pub fn key_material(&self, key: KeyId) -> MeshMaterial3d<StandardMaterial> {
        MeshMaterial3d(self.keys[(key.0 % KEY_COLORS) as usize].clone())
    }
}

/// Names a texture of a kit, which shares equal ones, and whether it is read as colour.
type TextureUse = (usize, bool);

fn use_of(texture: &Arc<Texture>, is_color: bool) -> TextureUse {
    (Arc::as_ptr(texture).addr(), is_color)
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
            let material = &mesh.material;
            let colors =
                [&material.base_color_texture, &material.emissive_texture].map(|it| (it, true));
            let data = [
                &material.metallic_roughness_texture,
                &material.normal_texture,
                &material.occlusion_texture,
            ]
            .map(|it| (it, false));
            for (texture, is_color) in colors.into_iter().chain(data) {
                if let Some(texture) = texture {
                    images
                        .entry(use_of(texture, is_color))
                        .or_insert_with(|| texture::from_kit(texture, is_color));
                }
            }
        }
        Self { atlas: Atlas::new(&kit), images, kit }
    }
}

/// Where the assets go.
#[derive(SystemParam)]
pub(super) struct ModelStore<'w> {
    pub meshes: ResMut<'w, Assets<Mesh>>,
    pub materials: ResMut<'w, Assets<StandardMaterial>>,
    pub matts: ResMut<'w, Assets<Matt>>,
    pub images: ResMut<'w, Assets<Image>>,
}

impl ModelStore<'_> {
    pub fn add(&mut self, prepared: PreparedKit) -> Arc<Models> {
        let PreparedKit { kit, images, atlas: (atlas, atlas_image) } = prepared;
        let images = images.into_iter().map(|(key, image)| (key, self.images.add(image))).collect();
        let mut materials = HashMap::new();
        let mut parts = |meshes: &[kit::Mesh]| -> Vec<Part> {
            let part = |mesh: &kit::Mesh| {
                let material = materials
                    .entry(Arc::as_ptr(&mesh.material))
                    .or_insert_with(|| self.materials.add(material(&mesh.material, &images)));
                (Mesh3d(self.meshes.add(self::mesh(mesh))), MeshMaterial3d(material.clone()))
            };
            meshes.iter().map(part).collect()
        };
        let model = |piece: &kit::Piece| Model {
            fixed: parts(&piece.meshes),
            leaves: piece.leaves.iter().map(|leaf| parts(&leaf.meshes)).collect(),
        };
        let pieces = kit.pieces().iter().map(model).collect();

        let keys = (0..KEY_COLORS).map(|key| {
            let base_color = Color::from(Srgba::from_u8_array_no_alpha(KeyId(key).color()));
            self.materials.add(StandardMaterial {
                base_color,
                emissive: base_color.to_linear() * 0.6,
                ..default()
            })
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
        let boxes = self.matts.add(Matt { picture, alpha_mode: AlphaMode::Opaque });
        Arc::new(Models { kit, pieces, keys, flame, atlas, boxes })
    }
}

pub(super) fn mesh(from: &kit::Mesh) -> Mesh {
    let mut mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, from.positions.clone())
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, from.normals.clone())
        .with_inserted_indices(Indices::U32(from.indices.clone()));
    if !from.uvs.is_empty() {
        mesh.insert_attribute(Mesh::ATTRIBUTE_UV_0, from.uvs.clone());
    }
    if !from.colors.is_empty() {
        mesh.insert_attribute(Mesh::ATTRIBUTE_COLOR, from.colors.clone());
    }
    if from.material.normal_texture.is_some()
        && let Err(error) = mesh.generate_tangents()
    {
        warn!("the normal map of `{}` is not shown: {error}", from.material.name);
    }
    mesh
}

fn material(from: &kit::Material, images: &HashMap<TextureUse, Handle<Image>>) -> StandardMaterial {
    let image = |texture: &Option<Arc<Texture>>, is_color| {
        images.get(&use_of(texture.as_ref()?, is_color)).cloned()
    };
    StandardMaterial {
        base_color: LinearRgba::from_vec4(from.base_color).into(),
        base_color_texture: image(&from.base_color_texture, true),
        metallic: from.metallic.min(MOST_METALLIC),
        perceptual_roughness: from.roughness,
        metallic_roughness_texture: image(&from.metallic_roughness_texture, false),
        normal_map_texture: image(&from.normal_texture, false),
        occlusion_texture: image(&from.occlusion_texture, false),
        emissive: LinearRgba::from_vec3(from.emissive),
        emissive_texture: image(&from.emissive_texture, true),
        alpha_mode: match from.alpha {
            Alpha::Opaque => AlphaMode::Opaque,
            Alpha::Mask(cutoff) => AlphaMode::Mask(cutoff),
            Alpha::Blend => AlphaMode::Blend,
        },
        double_sided: from.double_sided,
        cull_mode: (!from.double_sided).then_some(bevy::render::render_resource::Face::Back),
        unlit: from.unlit,
        ..default()
    }
}
