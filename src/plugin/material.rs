//! A kit's materials and meshes as Bevy's.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology, UvChannel};
use bevy::prelude::*;
use bevy::render::render_resource::Face;

use super::texture::{self, Meaning};
use crate::kit::{self, Alpha, Texture, TextureSlot};

/// Names a texture of a kit, which shares equal ones, and the way that it is read.
pub(super) type TextureUse = (usize, Meaning);

/// The texture in `slot`, unless it needs a third set of coordinates, which Bevy does not have.
fn texture_in(material: &kit::Material, slot: TextureSlot) -> Option<(&Texture, TextureUse)> {
    let texture = material.texture(slot).filter(|_| material.uv_set(slot) < 2)?;
    let meaning = match slot {
        TextureSlot::BaseColor | TextureSlot::Emissive => Meaning::Color,
        TextureSlot::MetallicRoughness => Meaning::Data,
        TextureSlot::Normal => Meaning::normals(material.normal_scale),
        TextureSlot::Occlusion => Meaning::occlusion(material.occlusion_strength),
    };
    Some((texture, (Arc::as_ptr(texture).addr(), meaning)))
}

/// Adds those of the images of `material` that are not there yet.
pub(super) fn add_images(material: &kit::Material, images: &mut HashMap<TextureUse, Image>) {
    for (texture, key) in TextureSlot::ALL.into_iter().filter_map(|slot| texture_in(material, slot))
    {
        images.entry(key).or_insert_with(|| texture::from_kit(texture, key.1));
    }
}

pub(super) fn material(
    from: &kit::Material,
    images: &HashMap<TextureUse, Handle<Image>>,
) -> StandardMaterial {
    let image = |slot| images.get(&texture_in(from, slot)?.1).cloned();
    let channel = |slot| if from.uv_set(slot) == 1 { UvChannel::Uv1 } else { UvChannel::Uv0 };
    // Without the texture that says where it glows, all of it would.
    let is_glow_lost = from.emissive_texture.is_some() && image(TextureSlot::Emissive).is_none();
    StandardMaterial {
        base_color: LinearRgba::from_vec4(from.base_color).into(),
        base_color_texture: image(TextureSlot::BaseColor),
        metallic: from.metallic.min(kit::Material::MAX_METALLIC),
        perceptual_roughness: from.roughness,
        metallic_roughness_texture: image(TextureSlot::MetallicRoughness),
        metallic_roughness_channel: channel(TextureSlot::MetallicRoughness),
        normal_map_texture: image(TextureSlot::Normal),
        normal_map_channel: channel(TextureSlot::Normal),
        occlusion_texture: image(TextureSlot::Occlusion),
        occlusion_channel: channel(TextureSlot::Occlusion),
        emissive: LinearRgba::from_vec3(if is_glow_lost { Vec3::ZERO } else { from.emissive }),
        emissive_texture: image(TextureSlot::Emissive),
        emissive_channel: channel(TextureSlot::Emissive),
        alpha_mode: match from.alpha {
            Alpha::Opaque => AlphaMode::Opaque,
            Alpha::Mask(cutoff) => AlphaMode::Mask(cutoff),
            Alpha::Blend => AlphaMode::Blend,
        },
        double_sided: from.double_sided,
        cull_mode: (!from.double_sided).then_some(Face::Back),
        unlit: from.unlit,
        ..default()
    }
}

pub(super) fn mesh(from: &kit::Mesh) -> Mesh {
    let mut mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, from.positions.clone())
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, from.normals.clone())
        .with_inserted_indices(Indices::U32(from.indices.clone()));
    let lay = |mesh: &mut Mesh, attribute, set| {
        if !from.uv_set(set).is_empty() {
            mesh.insert_attribute(attribute, from.uv_set(set).to_vec());
        }
    };
    if from.material.normal_texture.is_some() {
        // Bevy makes tangents from its first set, so for now that is the normal map's.
        lay(&mut mesh, Mesh::ATTRIBUTE_UV_0, from.material.uv_set(TextureSlot::Normal));
        if let Err(error) = mesh.generate_tangents() {
            warn!("the normal map of `{}` is not shown: {error}", from.material.name);
        }
    }
    lay(&mut mesh, Mesh::ATTRIBUTE_UV_0, 0);
    if TextureSlot::ALL.into_iter().any(|slot| from.material.uv_set(slot) == 1) {
        lay(&mut mesh, Mesh::ATTRIBUTE_UV_1, 1);
    }
    if !from.colors.is_empty() {
        mesh.insert_attribute(Mesh::ATTRIBUTE_COLOR, from.colors.clone());
    }
    mesh
}
