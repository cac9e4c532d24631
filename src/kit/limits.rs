//! How large a kit and each part of it may be. Sizes are checked before the bytes are read, and
//! triangles before they are decoded.

pub(super) const MIB: u64 = 1 << 20;

pub(super) const MAX_MANIFEST_BYTES: u64 = MIB;
/// The limit for one model file or buffer file.
pub(super) const MAX_FILE_BYTES: u64 = 512 * MIB;
/// The limit for a `.gltf`, or a `.glb`'s JSON chunk. Parsed JSON takes many times as much memory.
pub(super) const MAX_JSON_BYTES: u64 = 256 * MIB;
/// The memory that an FBX or OBJ file may take once it is parsed.
#[cfg(not(browser))]
pub(super) const MAX_SCENE_BYTES: u64 = 1024 * MIB;
#[cfg(not(browser))]
pub(super) const MAX_MTL_BYTES: u64 = 16 * MIB;
pub(super) const MAX_IMAGE_BYTES: u64 = 256 * MIB;
/// All the models, buffers and images of a kit.
pub(super) const MAX_KIT_BYTES: u64 = 1024 * MIB;
/// The total size of a zip file's contents.
pub(super) const MAX_UNPACKED_BYTES: u64 = 4096 * MIB;
/// All the images that a kit's pieces use, once decoded.
pub(super) const MAX_PIXEL_BYTES: u64 = 2048 * MIB;

pub(super) const MAX_IMAGE_SIDE: u32 = 8192;
pub(super) const MAX_MODEL_TRIANGLES: u64 = 2_000_000;
pub(super) const MAX_KIT_TRIANGLES: u64 = 20_000_000;
pub(super) const MAX_MATERIALS: usize = 4096;
/// How deep nodes may be nested.
pub(super) const MAX_DEPTH: usize = 256;
pub(super) const MAX_MODELS: usize = 5000;
/// Files and folders of any kind below the root.
pub(super) const MAX_LISTED: usize = 100_000;
