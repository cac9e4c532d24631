//! A kit's materials as Godot's. Each square has its own copies, which hold its baked light.

use std::collections::HashMap;
use std::fmt::Write;
use std::sync::Arc;

use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, ShaderMaterial};
use godot::prelude::*;
use undercroft::glam::Vec3;
use undercroft::kit::{Alpha, Material, Texture, TextureSlot, Wrap};
use undercroft::layout::KeyId;
use undercroft::scene::{LightMap, Scene};

use super::Models;
use crate::convert::vector;

const SHADER: &str = include_str!("dungeon.gdshader");
/// What the shader calls each texture.
const SLOTS: [(TextureSlot, &str); 5] = [
    (TextureSlot::BaseColor, "color"),
    (TextureSlot::Normal, "bump"),
    (TextureSlot::Emissive, "emissive"),
    (TextureSlot::MetallicRoughness, "metal"),
    (TextureSlot::Occlusion, "occlusion"),
];
/// The shader's two even lights, as in the viewer: how far each is from the hue of the kit's ambient
/// light toward white, and its strength, where 1 shows a surface in its own colour.
const FILLS: [(&str, f32, f32); 2] = [("ambient", 0.35, 0.12), ("moon", 0.7, 0.2)];

/// A square, the address of a kit's material, and the key whose colour it takes.
type Use = (usize, usize, Option<KeyId>);

pub struct Materials {
    brightness: f32,
    made: HashMap<Use, Gd<ShaderMaterial>>,
}

impl Materials {
    pub fn new(brightness: f32) -> Self {
        Self { brightness, made: HashMap::new() }
    }

    pub fn all(&self) -> Array<Gd<ShaderMaterial>> {
        self.made.values().cloned().collect()
    }
}

impl super::Builder {
    /// `from` as it is lit in `square`, in the colour of `key` if there is one.
    pub(super) fn material(
        &mut self,
        from: &Arc<Material>,
        (square, key): (usize, Option<KeyId>),
        models: &mut Models,
    ) -> Gd<ShaderMaterial> {
        let (Materials { brightness, made }, scene) = (&mut self.materials, &self.scene);
        let make = || {
            let mut material = match key {
                Some(key) => unlit(&Material::of_key(key), models),
                None => unlit(from, models),
            };
            light(&mut material, scene, square, &self.nodes.light_maps[square], *brightness);
            material
        };
        made.entry((square, Arc::as_ptr(from).addr(), key)).or_insert_with(make).clone()
    }
}

fn unlit(from: &Material, models: &mut Models) -> Gd<ShaderMaterial> {
    let mut material = ShaderMaterial::new_gd();
    material.set_shader(&models.shader(defines(from) + SHADER));
    // Each copy of a baked scene stands in its own place, and so needs its own.
    material.set_local_to_scene(true);
    let mut set = |name: &str, value: Variant| material.set_shader_parameter(name, &value);
    set("base_color", Vector4::from_array(from.base_color.into()).to_variant());
    set("emissive", vector(from.emissive).to_variant());
    set("metallic", from.metallic.min(Material::MAX_METALLIC).to_variant());
    set("roughness", from.roughness.to_variant());
    set("bump_scale", from.normal_scale.to_variant());
    set("occlusion_strength", from.occlusion_strength.to_variant());
    if let Alpha::Mask(cutoff) = from.alpha {
        set("alpha_cutoff", cutoff.to_variant());
    }
    for (name, texture, _) in textures(from) {
        set(&format!("{name}_texture"), models.texture(texture).to_variant());
    }
    material
}

fn light(
    material: &mut ShaderMaterial,
    scene: &Scene,
    square: usize,
    texture: &Gd<ImageTexture>,
    brightness: f32,
) {
    let (map, hue) = (&scene.squares[square].light, scene.kit.lighting().ambient);
    let hue = hue / hue.max_element().max(f32::EPSILON);
    let mut set = |name: &str, value: Variant| material.set_shader_parameter(name, &value);
    set("light_map", texture.to_variant());
    set("light_corner", vector(map.bounds.min).to_variant());
    set("light_size", vector(map.bounds.size()).to_variant());
    set("light_intensity", (map.intensity * brightness).to_variant());
    for (name, whitened, strength) in FILLS {
        set(name, vector(hue.lerp(Vec3::ONE, whitened) * strength * brightness).to_variant());
    }
}

/// The name, the image and the UV set of each texture. A mesh has only two sets.
pub fn textures(material: &Material) -> impl Iterator<Item = (&'static str, &Arc<Texture>, usize)> {
    let all = SLOTS
        .into_iter()
        .filter_map(|(slot, name)| Some((name, material.texture(slot)?, material.uv_set(slot))));
    all.filter(|&(.., set)| set < 2)
}

/// The lines that fit the shader to `material`.
fn defines(material: &Material) -> String {
    let cull = if material.double_sided { "cull_disabled" } else { "cull_back" };
    let unshaded = if material.unlit { ", unshaded" } else { "" };
    let mut lines = format!("#define RENDER_MODE {cull}{unshaded}\n");
    lines += match material.alpha {
        Alpha::Opaque => "",
        Alpha::Mask(_) => "#define HAS_ALPHA\n#define ALPHA_MASK\n",
        Alpha::Blend => "#define HAS_ALPHA\n",
    };
    for (name, texture, set) in textures(material) {
        let filter = if texture.nearest { "nearest_mipmap" } else { "linear_mipmap_anisotropic" };
        let repeat = if texture.wrap == [Wrap::Clamp; 2] { "disable" } else { "enable" };
        let (name, uv) = (name.to_uppercase(), ["UV", "UV2"][set]);
        _ = writeln!(lines, "#define {name}_UV {uv}");
        _ = writeln!(lines, "#define {name}_SAMPLER filter_{filter}, repeat_{repeat}");
    }
    lines
}

pub fn image_of(map: &LightMap) -> Gd<Image> {
    image(map.width, map.height, &map.rgba)
}

pub fn image(width: u32, height: u32, rgba: &[u8]) -> Gd<Image> {
    let mut image = Image::new_gd();
    image.set_data(width as i32, height as i32, false, Format::RGBA8, &PackedByteArray::from(rgba));
    image
}
