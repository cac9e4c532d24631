//! Cheap stand-ins for distant patches: textured boxes, and further off a flat picture.

mod atlas;
mod boxes;
mod picture;

pub(super) use atlas::Atlas;
pub(super) use boxes::boxes;
pub(super) use picture::{picture, picture_mesh};
