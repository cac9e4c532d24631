//! How large a kit and each part of it may be. Sizes are checked before the bytes are read, and
//! triangles before they are decoded.

pub(super) const MIB: u64 = 1 << 20;

pub(super) const MAX_MANIFEST_BYTES: u64 = MIB;
/// A model's file, or a buffer's.
pub(super) const MAX_FILE_BYTES: u64 = 512 * MIB;
/// All of a `.gltf`, and the first part of a `.glb`. Parsed, it takes many times as much.
pub(super) const MAX_JSON_BYTES: u64 = 256 * MIB;
pub(super) const MAX_IMAGE_BYTES: u64 = 256 * MIB;
/// All the models, buffers and images of a kit.
pub(super) const MAX_KIT_BYTES: u64 = 1024 * MIB;
/// All that a zip file holds.
pub(super) const MAX_UNPACKED_BYTES: u64 = 4096 * MIB;
/// All the images that a kit's pieces use, once decoded.
pub(super) const MAX_PIXEL_BYTES: u64 = 2048 * MIB;

pub(super) const MAX_IMAGE_SIDE: u32 = 8192;
pub(super) const MAX_MODEL_TRIANGLES: u64 = 2_000_000;
pub(super) const MAX_KIT_TRIANGLES: u64 = 20_000_000;
pub(super) const MAX_MATERIALS: usize = 4096;
/// Of nodes within nodes.
pub(super) const MAX_DEPTH: usize = 256;
pub(super) const MAX_MODELS: usize = 5000;
/// Files and folders of any kind below the root.
pub(super) const MAX_LISTED: usize = 100_000;
