//! Reads the JSON of a glTF file, and normalises it so that the `gltf` crate accepts it.

use std::io::Read;

use glam::Vec3;
use gltf::json::root::Get;
use gltf::json::{Index, Root};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Problem;
use crate::kit::folder::Folder;
use crate::kit::limits::{MAX_FILE_BYTES, MAX_JSON_BYTES, MAX_MATERIALS, MIB};

const SPECULAR_GLOSSINESS: &str = "KHR_materials_pbrSpecularGlossiness";
pub(super) const INSTANCING: &str = "EXT_mesh_gpu_instancing";
const WEBP: &str = "EXT_texture_webp";
const SUPPORTED: [&str; 9] = [
    "KHR_animation_pointer",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    SPECULAR_GLOSSINESS,
    INSTANCING,
    WEBP,
];
/// The prefixes of extensions that can be ignored, at the cost of some shine or an image.
const IGNORABLE: [&str; 3] = ["KHR_materials_", "KHR_texture_", "EXT_texture_"];
/// A GLB's magic word, version and length, then the length and the type of its JSON.
const GLB_HEADER: usize = 20;
/// The length and the type of a GLB's binary chunk.
const CHUNK_HEADER: usize = 8;

/// A glTF file that has been read as far as the end of its JSON.
pub(super) struct RawFile {
    json: Vec<u8>,
    rest: Box<dyn Read>,
    /// The length of the whole file.
    pub bytes: u64,
}

impl RawFile {
    pub fn read(folder: &Folder, path: &str) -> Result<Self, Problem> {
        let unreadable = |error| format!("it cannot be read: {error}");
        let (mut rest, bytes) = folder.open(path, MAX_FILE_BYTES).map_err(unreadable)?;
        let mut json = Vec::new();
        rest.by_ref().take(GLB_HEADER as u64).read_to_end(&mut json).map_err(unreadable)?;
        let mut length = bytes;
        if json.starts_with(b"glTF") {
            length = json_length(&std::mem::take(&mut json), bytes)?;
        }
        if length > MAX_JSON_BYTES {
            let limit = MAX_JSON_BYTES / MIB;
            return Err(format!("its JSON is over the limit of {limit} MiB; export it as .glb"));
        }
        if crate::files::decode(&json).trim_start().starts_with(|first| first != '{') {
            return Err(invalid("it is neither binary glTF nor JSON"));
        }
        rest.by_ref().take(length).read_to_end(&mut json).map_err(unreadable)?;
        Ok(Self { json, rest, bytes })
    }

    /// Whether it is a dungeon that Undercroft wrote. Its million nodes are skipped, not parsed.
    pub fn is_export(&self) -> bool {
        #[derive(Deserialize)]
        struct Head {
            asset: gltf::json::Asset,
        }
        let generator = serde_json::from_slice(&self.json).map(|head: Head| head.asset.generator);
        generator.ok().flatten().is_some_and(|generator| generator.starts_with("Undercroft "))
    }

    pub fn parse(&self) -> Result<Document, Problem> {
        let text = crate::files::decode(&self.json);
        let mut json: Value = serde_json::from_str(text.trim_end_matches('\0')).map_err(invalid)?;
        let notes = unread_extensions(&json)?;
        normalize_integers(&mut json);
        // glTF lets an empty scene leave out `nodes`, and the `gltf` crate does not.
        for scene in items(&mut json, "scenes").filter_map(Value::as_object_mut) {
            scene.entry("nodes").or_insert(json!([]));
        }
        for material in items(&mut json, "materials") {
            make_metallic_roughness(material);
        }
        for texture in items(&mut json, "textures") {
            let webp = texture["extensions"][WEBP]["source"].clone();
            if let Some(texture) = texture.as_object_mut().filter(|_| !webp.is_null()) {
                texture.entry("source").or_insert(webp);
            }
        }
        let animations = json.as_object_mut().and_then(|json| json.remove("animations"));
        let root: Root = serde_path_to_error::deserialize(json).map_err(invalid)?;
        if root.materials.len().max(root.textures.len()) > MAX_MATERIALS {
            return Err(format!("it is over the limit of {MAX_MATERIALS} materials or textures"));
        }
        Ok(Document { root, animations: animations.unwrap_or_default(), notes })
    }

    /// A GLB's binary chunk. Empty if it has none.
    pub fn binary(mut self) -> Result<Vec<u8>, Problem> {
        let mut chunk = Vec::with_capacity((self.bytes as usize).saturating_sub(self.json.len()));
        self.rest.read_to_end(&mut chunk).map_err(|error| format!("it cannot be read: {error}"))?;
        chunk.drain(..CHUNK_HEADER.min(chunk.len()));
        Ok(chunk)
    }
}

/// The JSON length from the header of a GLB of `bytes` bytes. `gltf::Glb` needs the whole file.
fn json_length(header: &[u8], bytes: u64) -> Result<u64, Problem> {
    let number = |word: &[u8; 4]| u64::from(u32::from_le_bytes(*word));
    match header.as_chunks().0 {
        [_, version, ..] if number(version) != 2 => Err(invalid("it is of another version")),
        [_, _, whole, json, [b'J', b'S', b'O', b'N']]
            if number(whole).max(number(json)) <= bytes =>
        {
            Ok(number(json))
        }
        _ => Err("it is cut short or damaged; download or export it again".into()),
    }
}

fn invalid(error: impl std::fmt::Display) -> Problem {
    format!("it is not valid glTF 2.0 ({error}); download or export it again")
}

pub(super) struct Document {
    pub root: Root,
    /// Kept as raw JSON, so that an invalid animation does not make the model unreadable.
    pub animations: Value,
    /// Warnings about the required extensions that are ignored.
    pub notes: Vec<String>,
}

impl Document {
    pub fn get<T>(&self, what: &str, index: Index<T>) -> Result<&T, Problem>
    where
        Root: Get<T>,
    {
        let number = index.value();
        self.root.get(index).ok_or_else(|| format!("it refers to {what} {number}, which it lacks"))
    }
}

/// A warning for each required extension that is ignored, or an error if one cannot be.
fn unread_extensions(json: &Value) -> Result<Vec<String>, Problem> {
    let required = json["extensionsRequired"].as_array().into_iter().flatten();
    let mut notes = Vec::new();
    for name in required.filter_map(Value::as_str).filter(|name| !SUPPORTED.contains(name)) {
        let problem = format!("it needs the glTF extension {name}, which Undercroft does not read");
        if !IGNORABLE.iter().any(|start| name.starts_with(start)) {
            return Err(format!(
                "{problem}; import it into Blender and export it again with compression off"
            ));
        }
        notes.push(format!("{problem}, so it may look different"));
    }
    Ok(notes)
}

fn items<'a>(json: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut Value> {
    json.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten()
}

/// glTF lets a count or an index be written as `24.0` or `2.4e1`.
fn normalize_integers(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(normalize_integers),
        Value::Object(fields) => fields.values_mut().for_each(normalize_integers),
        Value::Number(number) if number.is_f64() => {
            let number = number.as_f64().unwrap_or_default();
            if f64::from(number as u32) == number {
                *json = (number as u32).into();
            }
        }
        _ => {}
    }
}

/// Converts a specular-glossiness material, as in older Sketchfab downloads, to metallic-roughness.
fn make_metallic_roughness(material: &mut Value) {
    /// A metal's diffuse colour is less than this fraction of its specular colour.
    const METAL_DIFFUSE: f32 = 0.1;
    let old = &material["extensions"][SPECULAR_GLOSSINESS];
    if !old.is_object() {
        return;
    }
    let diffuse = glam::Vec4::deserialize(&old["diffuseFactor"]).unwrap_or(glam::Vec4::ONE);
    let specular = Vec3::deserialize(&old["specularFactor"]).unwrap_or(Vec3::ONE);
    let is_metal = diffuse.truncate().max_element() < specular.max_element() * METAL_DIFFUSE
        && specular.max_element() > 0.5;
    // With a texture, the factor is only a maximum, so use a typical value.
    let glossiness = match old["specularGlossinessTexture"] {
        Value::Null => old["glossinessFactor"].as_f64().unwrap_or(1.0),
        _ => 0.2,
    };
    material["pbrMetallicRoughness"] = json!({
        "baseColorFactor": if is_metal { specular.extend(diffuse.w) } else { diffuse },
        "baseColorTexture": old["diffuseTexture"],
        "metallicFactor": u8::from(is_metal),
        "roughnessFactor": 1.0 - glossiness,
    });
}
