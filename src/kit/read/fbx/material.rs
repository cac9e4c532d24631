//! Converts an FBX or MTL material to a [`Material`], with its images found but not yet decoded.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3, Vec3Swizzles};
use ufbx::{MaterialMap, ShaderType, WrapMode};

use super::source::Source;
use super::{affine, obj, property, search, vec4};
use crate::color;
use crate::kit::limits::MAX_IMAGE_BYTES;
use crate::kit::names::Words;
use crate::kit::read::store::{Filter, lost_image};
use crate::kit::read::{self, Problem, Store};
use crate::kit::{Alpha, Material, Texture, TextureSlot, Wrap};

/// The greys that Blender, Maya and 3ds Max give a material whose colour was never set.
const UNSET_GREYS: [f32; 5] = [1.0, 0.8, 0.64, 0.588, 0.5];
/// A Phong highlight says little of the surface, so the roughness made from it is at least this.
const MIN_PHONG_ROUGHNESS: f32 = 0.5;
/// The greatest `Ns` of an MTL file.
const MAX_SHININESS: f32 = 1000.0;
const CUTOFF: f32 = 0.5;

/// One image of a material.
pub(super) struct Image<'a> {
    slot: TextureSlot,
    /// `None` if the material names no image.
    texture: Option<&'a ufbx::Texture>,
    pub source: ImageSource<'a>,
}

pub(super) enum ImageSource<'a> {
    Embedded(&'a [u8]),
    File(String),
    /// A file that the material does not name.
    Guessed(String),
    Missing,
}

/// These formats tell UV sets apart by name.
pub(super) type Mapping = read::mapping::Mapping<String>;
pub(super) type MappedMaterial = read::mapping::MappedMaterial<String>;

impl Source<'_> {
    pub fn images<'m>(&self, material: &'m ufbx::Material) -> Vec<Image<'m>> {
        let pbr = &material.pbr;
        let maps = [
            (TextureSlot::BaseColor, &pbr.base_color),
            (TextureSlot::Normal, &pbr.normal_map),
            (TextureSlot::Emissive, &pbr.emission_color),
            (TextureSlot::Occlusion, &pbr.ambient_occlusion),
        ];
        let image = |(slot, map): (TextureSlot, &'m MaterialMap)| {
            // A layered texture, or a shader's node, stands for the first file that it uses.
            let texture = map.texture.as_ref().and_then(|texture| texture.file_textures.first());
            let texture = texture.map(|texture| &**texture);
            if slot == TextureSlot::Normal && texture.is_some_and(|own| is_bump(material, own)) {
                return None;
            }
            let mut source = texture.map(|texture| self.find(texture));
            let is_lacking = match source {
                None => has_no_color(material),
                Some(ImageSource::Missing) => true,
                Some(_) => false,
            };
            if slot == TextureSlot::BaseColor && is_lacking {
                let guess = search::guess(self.folder, self.path, &material.element.name);
                source = guess.map(ImageSource::Guessed).or(source);
            }
            Some(Image { slot, texture, source: source? })
        };
        maps.into_iter().filter_map(image).collect()
    }

    fn find<'m>(&self, texture: &'m ufbx::Texture) -> ImageSource<'m> {
        if !texture.content.is_empty() {
            return ImageSource::Embedded(&texture.content);
        }
        let found =
            references(texture).find_map(|path| search::image(self.folder, self.path, path));
        found.map_or(ImageSource::Missing, ImageSource::File)
    }

    /// A material without its textures.
    fn factors(&self, source: &ufbx::Material) -> Material {
        let pbr = &source.pbr;
        let color = |map: &MaterialMap| {
            let color = map.has_value.then(|| fraction(map.value_vec4).truncate())?;
            Some(if self.has_linear_colors { color } else { color::to_linear(color) })
        };
        // Some exporters write 0 for what is opaque.
        let stated = number(&pbr.opacity).or(property(&source.element, "Opacity").map(|own| own.x));
        let opacity = stated.filter(|&opacity| opacity > 0.0 && opacity < 1.0);
        let masks = [&pbr.opacity, &source.fbx.transparency_color, &source.fbx.transparency_factor];
        let is_cut_out = masks.iter().any(|map| map.texture.is_some());
        let glow = color(&pbr.emission_color).unwrap_or_default();
        Material {
            name: source.element.name.to_string(),
            base_color: color(&pbr.base_color).unwrap_or(Vec3::ONE).extend(opacity.unwrap_or(1.0)),
            metallic: number(&pbr.metalness).unwrap_or_default(),
            roughness: roughness(source).unwrap_or(Material::default().roughness),
            emissive: glow * number(&pbr.emission_factor).unwrap_or(1.0),
            alpha: match opacity {
                Some(_) => Alpha::Blend,
                None if is_cut_out => Alpha::Mask(CUTOFF),
                None => Alpha::Opaque,
            },
            double_sided: source.features.double_sided.enabled,
            ..Material::default()
        }
    }
}

/// The materials of one file. Each is converted when a mesh first needs it.
pub(super) struct Materials<'a> {
    source: &'a Source<'a>,
    store: &'a Store,
    /// By the material's id, and whether the mesh has texture coordinates.
    known: BTreeMap<(Option<u32>, bool), MappedMaterial>,
    pub notes: Vec<String>,
}

impl<'a> Materials<'a> {
    pub fn new(source: &'a Source<'a>, store: &'a Store) -> Self {
        Self { source, store, known: BTreeMap::new(), notes: Vec::new() }
    }

    pub fn get(&mut self, source: Option<&ufbx::Material>, has_uvs: bool) -> MappedMaterial {
        let key = (source.map(|source| source.element.element_id), has_uvs);
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        let mut material = source.map(|source| self.source.factors(source)).unwrap_or_default();
        let images = source.filter(|_| has_uvs).map(|source| self.source.images(source));
        let mut mappings = Vec::new();
        for image in images.unwrap_or_default() {
            let Some(texture) = self.texture(&image) else {
                material.lose_texture(image.slot);
                continue;
            };
            let set = mapping(image.texture).index_in(&mut mappings);
            material.set_texture(image.slot, texture, set);
        }
        // Here a texture replaces a colour, where in glTF it is multiplied by it.
        if material.base_color_texture.is_some() {
            material.base_color = Vec3::ONE.extend(material.base_color.w);
        }
        if material.emissive_texture.is_some() {
            material.emissive = Vec3::ONE;
        }
        let mapped = MappedMaterial::new(self.store, material, mappings, mapping(None));
        self.known.insert(key, mapped.clone());
        mapped
    }

    /// Stores an image, or notes why it is skipped.
    fn texture(&mut self, image: &Image) -> Option<Arc<Texture>> {
        let named = image.texture.and_then(|texture| references(texture).next());
        let named = named.map(search::file_name);
        let name = match &image.source {
            ImageSource::File(file) | ImageSource::Guessed(file) => file,
            _ => named.unwrap_or("with no name"),
        };
        let wrap =
            image.texture.map_or([Wrap::Repeat; 2], |own| [own.wrap_u, own.wrap_v].map(wrap));
        let store = |bytes: &[u8]| self.store.texture(name, bytes, Filter::BySize, wrap);
        let stored: Result<_, Problem> = match &image.source {
            ImageSource::Embedded(bytes) => store(bytes),
            ImageSource::File(file) | ImageSource::Guessed(file) => {
                let bytes = self.source.folder.read(file, MAX_IMAGE_BYTES);
                bytes.map_err(|error| error.to_string()).and_then(|bytes| store(&bytes))
            }
            ImageSource::Missing => Err("no file of that name is below the kit's root".into()),
        };
        if stored.is_ok() && matches!(image.source, ImageSource::Guessed(_)) {
            self.notes.push(format!("a material lacks its image, so {name} is used in its place"));
        }
        stored.map_err(|problem| self.notes.push(lost_image(name, &problem))).ok()
    }
}

/// The paths by which a texture names its file.
fn references(texture: &ufbx::Texture) -> impl Iterator<Item = &str> {
    // After an MTL map's options, `ufbx` keeps only the last word of the path.
    let line = ufbx::find_prop(&texture.element.props, "obj|args");
    let in_mtl = line.map(|line| obj::after_options(&line.value_str));
    let paths = [&*texture.relative_filename, &*texture.absolute_filename];
    in_mtl.into_iter().chain(paths).filter(|path| !path.is_empty())
}

/// An MTL file's `bump` holds heights or normals, and only the image's name tells which.
fn is_bump(material: &ufbx::Material, texture: &ufbx::Texture) -> bool {
    let name = search::file_name(references(texture).next().unwrap_or_default());
    material.shader_type == ShaderType::WavefrontMtl
        && !(Words::of(name).any("normal normalmap norm nor nrm")
            || name.to_lowercase().contains("_n."))
}

fn has_no_color(material: &ufbx::Material) -> bool {
    let map = &material.pbr.base_color;
    let is = |&grey: &f32| vec4(map.value_vec4).truncate().abs_diff_eq(Vec3::splat(grey), 1e-3);
    !map.has_value || UNSET_GREYS.iter().any(is)
}

fn roughness(material: &ufbx::Material) -> Option<f32> {
    let roughness = match material.shader_type {
        ShaderType::WavefrontMtl if !material.features.pbr.enabled => {
            1.0 - (property(&material.element, "Ns")?.x / MAX_SHININESS).sqrt()
        }
        ShaderType::FbxPhong => number(&material.pbr.roughness)?,
        _ => return number(&material.pbr.roughness),
    };
    Some(roughness.max(MIN_PHONG_ROUGHNESS))
}

fn number(map: &MaterialMap) -> Option<f32> {
    map.has_value.then(|| fraction(map.value_vec4).x)
}

/// Each part is brought between 0 and 1, and one that is not a number becomes 0.
pub(super) fn fraction(value: ufbx::Vec4) -> glam::Vec4 {
    vec4(value).map(|part| if part > 0.0 { part.min(1.0) } else { 0.0 })
}

fn mapping(texture: Option<&ufbx::Texture>) -> Mapping {
    // V runs up the image here, and down it in glTF.
    let flip = Affine2::from_cols(Vec2::X, Vec2::NEG_Y, Vec2::Y);
    let Some(texture) = texture else { return Mapping { set: String::new(), transform: flip } };
    let own = affine(&texture.texture_to_uv);
    let in_fbx = Affine2::from_cols(own.x_axis.xy(), own.y_axis.xy(), own.translation.xy());
    let option = |name| property(&texture.element, name).map(Vec3::truncate);
    let scale = option("s").map(|scale| Vec2::select(scale.cmpeq(Vec2::ZERO), Vec2::ONE, scale));
    let in_mtl = Affine2::from_translation(option("o").unwrap_or_default())
        * Affine2::from_scale(scale.unwrap_or(Vec2::ONE));
    Mapping { set: texture.uv_set.to_string(), transform: flip * in_fbx * in_mtl }
}

fn wrap(mode: WrapMode) -> Wrap {
    match mode {
        WrapMode::Repeat => Wrap::Repeat,
        WrapMode::Clamp => Wrap::Clamp,
    }
}
