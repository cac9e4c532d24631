//! A kit's meshes, materials and textures in a GLB. Each is stored once, when it is first used.

use std::collections::{BTreeMap, HashMap};

use foldhash::fast::FixedState;
use glam::{Vec2, Vec3, Vec4};
use serde_json::{Value, json};

use super::file::File;
use crate::color::from_srgb;
use crate::kit::{Alpha, Cut, Material, Mesh, PieceId, Texture, TextureSlot, Wrap};
use crate::layout::KeyId;

/// A piece's fixed part, or one of its leaves.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct PartId {
    pub piece: PieceId,
    pub leaf: Option<usize>,
    pub cut: Option<Cut>,
}

pub(super) struct Part<'a> {
    pub id: PartId,
    /// Its meshes, before any cut.
    pub meshes: &'a [Mesh],
    /// The point of the piece that becomes the origin of the stored mesh.
    pub origin: Vec3,
    /// The key whose colour it takes.
    pub tint: Option<KeyId>,
}

/// What has been stored so far. A kit has few materials and textures, so those are plain lists.
#[derive(Default)]
pub(super) struct Models<'a> {
    cell_size: f32,
    meshes: HashMap<(PartId, Option<[u8; 3]>), Option<u32>, FixedState>,
    /// Primitives without their materials, shared by the differently coloured copies of a key.
    shapes: BTreeMap<PartId, Vec<(&'a Material, Value)>>,
    materials: Vec<Value>,
    textures: Vec<&'a Texture>,
    images: Vec<&'a [u8]>,
}

impl<'a> Models<'a> {
    pub fn new(cell_size: f32) -> Self {
        Self { cell_size, ..Self::default() }
    }

    /// The glTF mesh of `part`, unless it has no triangles.
    pub fn mesh(
        &mut self,
        file: &mut File,
        part: Part<'a>,
        name: impl FnOnce() -> String,
    ) -> Option<u32> {
        let tint = part.tint.map(KeyId::color);
        if let Some(&mesh) = self.meshes.get(&(part.id, tint)) {
            return mesh;
        }
        let shape_of = |whole: &'a Mesh| {
            let cut = part.id.cut.map(|cut| cut.apply(whole, self.cell_size));
            let mesh =
                Some(cut.as_ref().unwrap_or(whole)).filter(|mesh| !mesh.indices.is_empty())?;
            Some((&*whole.material, shape(file, mesh, part.origin)))
        };
        let known = self.shapes.get(&part.id).cloned();
        let shapes = known.unwrap_or_else(|| part.meshes.iter().filter_map(shape_of).collect());
        self.shapes.extend(tint.map(|_| (part.id, shapes.clone())));
        let primitives = Vec::from_iter(shapes.into_iter().map(|(material, mut primitive)| {
            primitive["material"] = self.material(file, material, tint).into();
            primitive
        }));
        let store = || file.meshes.push(json!({ "name": name(), "primitives": primitives }));
        let mesh = (!primitives.is_empty()).then(store);
        self.meshes.insert((part.id, tint), mesh);
        mesh
    }

    /// Stores an unshared primitive. `material` is that of `mesh`, as the kit holds it.
    pub fn primitive(&mut self, file: &mut File, mesh: &Mesh, material: &'a Material) -> Value {
        let mut primitive = shape(file, mesh, Vec3::ZERO);
        primitive["material"] = self.material(file, material, None).into();
        primitive
    }

    fn material(
        &mut self,
        file: &mut File,
        material: &'a Material,
        tint: Option<[u8; 3]>,
    ) -> usize {
        let mut json = factors(file, material, tint.map(from_srgb));
        for (slot, texture) in texture_slots(material) {
            let info = match slot {
                TextureSlot::BaseColor => &mut json["pbrMetallicRoughness"]["baseColorTexture"],
                TextureSlot::MetallicRoughness => {
                    &mut json["pbrMetallicRoughness"]["metallicRoughnessTexture"]
                }
                TextureSlot::Normal => &mut json["normalTexture"],
                TextureSlot::Occlusion => &mut json["occlusionTexture"],
                TextureSlot::Emissive => &mut json["emissiveTexture"],
            };
            info["index"] = self.texture(file, texture).into();
            if let set @ 1.. = material.uv_set(slot) {
                info["texCoord"] = set.into();
            }
            if slot == TextureSlot::Normal && material.normal_scale != 1.0 {
                info["scale"] = material.normal_scale.into();
            }
            if slot == TextureSlot::Occlusion && material.occlusion_strength != 1.0 {
                info["strength"] = material.occlusion_strength.clamp(0.0, 1.0).into();
            }
        }
        index_in(&mut self.materials, json, |json| _ = file.materials.push(json))
    }

    fn texture(&mut self, file: &mut File, texture: &'a Texture) -> usize {
        let source = index_in(&mut self.images, &texture.encoded, |bytes| {
            let kind = image::guess_format(bytes).unwrap_or(image::ImageFormat::Png);
            let view = file.view(bytes);
            file.images.push(json!({ "bufferView": view, "mimeType": kind.to_mime_type() }));
        });
        index_in(&mut self.textures, texture, |texture| {
            let sampler = file.samplers.push(sampler(texture));
            file.textures.push(json!({ "source": source, "sampler": sampler }));
        })
    }
}

/// The index of `item` in `list`. If it is new, it is added and `store` is called.
fn index_in<T: PartialEq>(list: &mut Vec<T>, item: T, store: impl FnOnce(&T)) -> usize {
    list.iter().position(|other| *other == item).unwrap_or_else(|| {
        store(&item);
        list.push(item);
        list.len() - 1
    })
}

fn shape(file: &mut File, mesh: &Mesh, origin: Vec3) -> Value {
    let positions: Vec<_> = mesh.positions.iter().map(|&position| position - origin).collect();
    let normals = mesh.normals.iter().map(|normal| normal.normalize_or(Vec3::Y).to_array());
    let mut attributes =
        json!({ "POSITION": file.positions(&positions), "NORMAL": file.attribute(normals) });
    for set in 0..uv_sets(&mesh.material) {
        let uv = |vertex| mesh.uv_set(set).get(vertex).unwrap_or(&Vec2::ZERO).to_array();
        attributes[format!("TEXCOORD_{set}")] = file.attribute((0..positions.len()).map(uv)).into();
    }
    if !mesh.colors.is_empty() {
        attributes["COLOR_0"] = file.colors(mesh.colors.iter().map(Vec4::to_array)).into();
    }
    json!({ "attributes": attributes, "indices": file.indices(&mesh.indices) })
}

/// How many sets of texture coordinates a mesh of `material` is written with.
pub(super) fn uv_sets(material: &Material) -> usize {
    texture_slots(material).map(|(slot, _)| material.uv_set(slot) + 1).max().unwrap_or(0)
}

fn texture_slots(material: &Material) -> impl Iterator<Item = (TextureSlot, &Texture)> {
    TextureSlot::ALL.into_iter().filter_map(|slot| Some((slot, &**material.texture(slot)?)))
}

/// A material without its textures. A tinted one glows a little, so that it shows in the dark.
fn factors(file: &mut File, material: &Material, tint: Option<Vec3>) -> Value {
    let color = tint.map_or(material.base_color, |tint| tint.extend(1.0));
    let mut json = json!({
        "name": material.name,
        "doubleSided": material.double_sided,
        "pbrMetallicRoughness": {
            "baseColorFactor": color.clamp(Vec4::ZERO, Vec4::ONE),
            "metallicFactor": material.metallic.clamp(0.0, 1.0),
            "roughnessFactor": material.roughness.clamp(0.0, 1.0),
        },
    });
    match material.alpha {
        Alpha::Opaque => {}
        Alpha::Blend => json["alphaMode"] = "BLEND".into(),
        Alpha::Mask(cutoff) => {
            json["alphaMode"] = "MASK".into();
            json["alphaCutoff"] = cutoff.max(0.0).into();
        }
    }
    let emissive = tint.map_or(material.emissive, |tint| tint * 0.4).max(Vec3::ZERO);
    let strength = emissive.max_element().max(1.0);
    if emissive != Vec3::ZERO {
        json["emissiveFactor"] = json!(emissive / strength);
    }
    let mut extend = |name, value| {
        file.extensions.insert(name);
        json["extensions"][name] = value;
    };
    // The specification forbids the two together.
    if material.unlit {
        extend("KHR_materials_unlit", json!({}));
    } else if strength > 1.0 {
        extend("KHR_materials_emissive_strength", json!({ "emissiveStrength": strength }));
    }
    json
}

fn sampler(texture: &Texture) -> Value {
    use gltf::texture::{MagFilter, MinFilter, WrappingMode};
    let [s, t] = texture.wrap.map(|wrap| match wrap {
        Wrap::Repeat => WrappingMode::Repeat,
        Wrap::Mirror => WrappingMode::MirroredRepeat,
        Wrap::Clamp => WrappingMode::ClampToEdge,
    });
    // Godot takes both filters from `minFilter`.
    let (magnify, minify) = match texture.nearest {
        true => (MagFilter::Nearest, MinFilter::NearestMipmapLinear),
        false => (MagFilter::Linear, MinFilter::LinearMipmapLinear),
    };
    json!({ "magFilter": magnify, "minFilter": minify, "wrapS": s, "wrapT": t })
}
