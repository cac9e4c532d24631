//! Low levels of detail (LOD) for distant patches: textured boxes, and further off a flat picture.

mod atlas;
mod boxes;
mod matte;
mod picture;

pub(super) use atlas::Atlas;
pub(super) use boxes::{Sides, boxes};
pub(super) use matte::{Matte, plugin};
pub(super) use picture::{picture, picture_mesh};
