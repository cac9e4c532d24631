//! One allocation for each distinct material and texture of a kit. A texture gets its pixels only
//! when a chosen piece needs it, and only once.

use std::io::Cursor;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use image::{ImageReader, RgbaImage};

use super::Problem;
use crate::kit::{Material, Texture, Wrap};

const MAX_SIDE: u32 = 8192;
const MAX_DECODED_BYTES: usize = 2 << 30;

/// Something as read, and as decoded once it has been needed.
type Slot<T> = (Arc<T>, Option<Arc<T>>);

#[derive(Default)]
pub(in crate::kit) struct Store {
    textures: Mutex<Vec<Slot<Texture>>>,
    materials: Mutex<Vec<Slot<Material>>>,
}

impl Store {
    /// A texture with no pixels yet.
    pub(super) fn texture(
        &self,
        encoded: &[u8],
        nearest: bool,
        wrap: [Wrap; 2],
    ) -> Result<Arc<Texture>, Problem> {
        let mut textures = lock(&self.textures);
        let same = |it: &Texture| (it.nearest, it.wrap) == (nearest, wrap) && it.encoded == encoded;
        if let Some((known, _)) = textures.iter().find(|(known, _)| same(known)) {
            return Ok(known.clone());
        }
        let (width, height) = reader(encoded)?.into_dimensions().map_err(not_an_image)?;
        if width.max(height) > MAX_SIDE || width.min(height) == 0 {
            return Err(format!(
                "it is {width}x{height}; resize it to at most {MAX_SIDE}x{MAX_SIDE}"
            ));
        }
        let texture = Arc::new(Texture {
            encoded: encoded.to_vec(),
            width,
            height,
            rgba: Vec::new(),
            nearest,
            wrap,
        });
        textures.push((texture.clone(), None));
        Ok(texture)
    }

    pub(super) fn material(&self, material: Material) -> Arc<Material> {
        let mut materials = lock(&self.materials);
        // `Arc`'s equality would compare a shared texture with itself, byte by byte.
        let identity = |material: &Material| {
            let mut plain = material.clone();
            (maps(&mut plain).map(|map| map.take().as_ref().map(Arc::as_ptr)), plain)
        };
        let wanted = identity(&material);
        let alike = |known: &Material| {
            known.base_color == material.base_color && known.name == material.name
        };
        if let Some((known, _)) =
            materials.iter().find(|(known, _)| alike(known) && identity(known) == wanted)
        {
            return known.clone();
        }
        let material = Arc::new(material);
        materials.push((material.clone(), None));
        material
    }

    /// The same material, with pixels in its textures.
    pub fn decoded(&self, material: &Arc<Material>) -> Result<Arc<Material>, Problem> {
        once(&mut lock(&self.materials), material, || {
            let mut material = Material::clone(material);
            for texture in maps(&mut material).into_iter().flatten() {
                *texture = self.decoded_texture(texture)?;
            }
            Ok(material)
        })
    }

    fn decoded_texture(&self, texture: &Arc<Texture>) -> Result<Arc<Texture>, Problem> {
        let mut textures = lock(&self.textures);
        let taken: usize =
            textures.iter().flat_map(|(_, done)| done).map(|done| done.rgba.len()).sum();
        once(&mut textures, texture, || {
            if taken + (texture.width * texture.height * 4) as usize > MAX_DECODED_BYTES {
                return Err(
                    "the kit's images are over the limit of 2 GB of pixels; shrink them".into()
                );
            }
            let pixels: RgbaImage = reader(&texture.encoded)?
                .decode()
                .map_err(|error| format!("one of its images is damaged: {error}"))?
                .into_rgba8();
            let (width, height) = pixels.dimensions();
            Ok(Texture { width, height, rgba: pixels.into_raw(), ..Texture::clone(texture) })
        })
    }
}

fn once<T>(
    slots: &mut [Slot<T>],
    read: &Arc<T>,
    decode: impl FnOnce() -> Result<T, Problem>,
) -> Result<Arc<T>, Problem> {
    match slots.iter_mut().find(|(known, _)| Arc::ptr_eq(known, read)) {
        Some((_, Some(decoded))) => Ok(decoded.clone()),
        Some((_, slot)) => Ok(slot.insert(Arc::new(decode()?)).clone()),
        None => Ok(read.clone()),
    }
}

fn maps(material: &mut Material) -> [&mut Option<Arc<Texture>>; 5] {
    [
        &mut material.base_color_texture,
        &mut material.metallic_roughness_texture,
        &mut material.normal_texture,
        &mut material.occlusion_texture,
        &mut material.emissive_texture,
    ]
}

fn reader(encoded: &[u8]) -> Result<ImageReader<Cursor<&[u8]>>, Problem> {
    ImageReader::new(Cursor::new(encoded)).with_guessed_format().map_err(not_an_image)
}

fn not_an_image(error: impl std::fmt::Display) -> Problem {
    format!("it is not a whole PNG or JPEG ({error})")
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
