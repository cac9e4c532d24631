//! Cheap stand-ins for distant patches: textured boxes, and further off a flat picture.

mod atlas;
mod boxes;
mod matt;
mod picture;

pub(super) use atlas::Atlas;
pub(super) use boxes::{Sides, boxes};
pub(super) use matt::{Matt, plugin};
pub(super) use picture::{picture, picture_mesh};
