//! Deduplicates a kit's materials and textures. A texture is decoded only when a chosen piece needs
//! it, and only once.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Problem, image};
use crate::files::check_size;
use crate::kit::limits::{MAX_IMAGE_BYTES, MAX_IMAGE_SIDE, MAX_PIXEL_BYTES, MIB};
use crate::kit::{Material, Texture, TextureSlot, Wrap};

/// An image with no longer side is a palette or pixel art, whose colours must not blend.
const MAX_PIXEL_ART_SIDE: u32 = 128;

/// How a texture is sampled between its pixels.
#[derive(Clone, Copy)]
pub(super) enum Filter {
    Linear,
    Nearest,
    /// For a format that does not say.
    #[cfg_attr(browser, expect(dead_code))]
    BySize,
}

struct StoredTexture {
    /// The image's name in messages.
    name: String,
    read: Arc<Texture>,
    /// `None` until it is first needed.
    decoded: Option<Result<Arc<Texture>, Problem>>,
}

struct StoredMaterial {
    read: Arc<Material>,
    /// Cached results of [`Store::finished`], indexed by `stay_unlit`.
    finished: [Option<Arc<Material>>; 2],
}

#[derive(Default)]
pub(in crate::kit) struct Store {
    textures: Mutex<Vec<StoredTexture>>,
    materials: Mutex<Vec<StoredMaterial>>,
}

impl Store {
    /// Stores a texture without decoding it, or returns an equal one that is already stored.
    pub(super) fn texture(
        &self,
        name: &str,
        encoded: &[u8],
        filter: Filter,
        wrap: [Wrap; 2],
    ) -> Result<Arc<Texture>, Problem> {
        check_size(encoded.len() as u64, MAX_IMAGE_BYTES).map_err(|error| error.to_string())?;
        let (width, height) = image::dimensions(encoded)?;
        if width.max(height) > MAX_IMAGE_SIDE || width.min(height) == 0 {
            return Err(format!(
                "it is {width}x{height}; resize it to at most {MAX_IMAGE_SIDE}x{MAX_IMAGE_SIDE}"
            ));
        }
        let nearest = match filter {
            Filter::Linear => false,
            Filter::Nearest => true,
            Filter::BySize => width.max(height) <= MAX_PIXEL_ART_SIDE,
        };
        let mut textures = lock(&self.textures);
        let same = |known: &Texture| {
            known.nearest == nearest && known.wrap == wrap && known.encoded == encoded
        };
        if let Some(known) = textures.iter_mut().find(|known| same(&known.read)) {
            // Files are read in parallel, and a message must not depend on which came first.
            known.name = name.min(&known.name).into();
            return Ok(known.read.clone());
        }
        let (encoded, rgba) = (encoded.to_vec(), Vec::new());
        let read = Arc::new(Texture { encoded, width, height, rgba, nearest, wrap });
        textures.push(StoredTexture { name: name.into(), read: read.clone(), decoded: None });
        Ok(read)
    }

    pub(super) fn material(&self, material: Material) -> Arc<Material> {
        let mut materials = lock(&self.materials);
        // `Arc`'s equality would compare a shared texture with itself, byte by byte.
        let identity = |material: &Material| {
            let mut plain = material.clone();
            let mut take = |slot| plain.texture_mut(slot).take().as_ref().map(Arc::as_ptr);
            (TextureSlot::ALL.map(&mut take), plain)
        };
        let wanted = identity(&material);
        let same = |known: &Material| {
            known.base_color == material.base_color
                && known.name == material.name
                && identity(known) == wanted
        };
        if let Some(known) = materials.iter().find(|known| same(&known.read)) {
            return known.read.clone();
        }
        let read = Arc::new(material);
        materials.push(StoredMaterial { read: read.clone(), finished: [None, None] });
        read
    }

    /// The material ready to draw: its textures are decoded, those that cannot be are removed, and
    /// it is lit unless `stay_unlit` is set.
    pub fn finished(&self, read: &Arc<Material>, stay_unlit: bool) -> Arc<Material> {
        let mut materials = lock(&self.materials);
        let Some(known) = materials.iter_mut().find(|known| Arc::ptr_eq(&known.read, read)) else {
            return read.clone();
        };
        let finish = || {
            let mut material = if stay_unlit { Material::clone(read) } else { read.lit() };
            for slot in TextureSlot::ALL {
                match material.texture(slot).map(|texture| self.decoded(texture)) {
                    Some(Ok(decoded)) => *material.texture_mut(slot) = Some(decoded),
                    Some(Err(_)) => material.lose_texture(slot),
                    None => {}
                }
            }
            Arc::new(material)
        };
        known.finished[usize::from(stay_unlit)].get_or_insert_with(finish).clone()
    }

    /// A warning for each texture of a material that cannot be decoded.
    pub fn damage(&self, read: &Material) -> Vec<String> {
        let textures = TextureSlot::ALL.into_iter().filter_map(|slot| read.texture(slot));
        textures.filter_map(|texture| self.decoded(texture).err()).collect()
    }

    /// The decoded texture, or a warning that says why it is skipped.
    fn decoded(&self, read: &Arc<Texture>) -> Result<Arc<Texture>, String> {
        let mut textures = lock(&self.textures);
        let done = textures.iter().flat_map(|known| known.decoded.iter().flatten());
        let taken: usize = done.map(|texture| texture.rgba.len()).sum();
        let Some(known) = textures.iter_mut().find(|known| Arc::ptr_eq(&known.read, read)) else {
            return Ok(read.clone());
        };
        let decoded = known.decoded.get_or_insert_with(|| decode(read, taken as u64).map(Arc::new));
        decoded.clone().map_err(|problem| lost_image(&known.name, &problem))
    }
}

/// Decodes an image. `taken` is the size in bytes of those that the kit has decoded so far.
fn decode(texture: &Texture, taken: u64) -> Result<Texture, Problem> {
    if taken + u64::from(texture.width * texture.height * 4) > MAX_PIXEL_BYTES {
        let limit = MAX_PIXEL_BYTES / MIB;
        return Err(format!(
            "the kit's images are over the limit of {limit} MiB of pixels; shrink them"
        ));
    }
    image::decode(texture)
}

pub(super) fn lost_image(name: &str, problem: &str) -> String {
    format!("the image {name} is left out: {problem}")
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
