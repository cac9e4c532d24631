//! Level of detail (LOD): how each part of a dungeon is drawn, from how large the camera sees its cells.

use std::collections::BTreeMap;

use bevy::camera::Projection;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::lod::Sides;
use super::patch::{CHUNK, Detail, Patch, TILE};
use crate::kit::Role;
use crate::layout::{Level, Region};

/// A map of up to this many cells is cheap enough to show in full from anywhere.
const SMALL_MAP: u32 = 64 * 64;

/// With fewer pixels to a cell than this, walls have no height to show and a picture will do.
const PIXELS_FOR_BOXES: f32 = 2.2;

/// Below this share of [`DungeonView::stand_ins_below`], props are too small to show their sides.
const SHARE_FOR_SIDES: f32 = 0.4;

/// How the dungeon below this root is drawn. None of it changes the layout or the colliders.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DungeonView {
    /// Where a cell covers fewer pixels than this, merged low-detail meshes replace the pieces. At 0, or
    /// with no 3D camera, every piece is always an entity of its own.
    pub stand_ins_below: f32,
    /// Whether walls that stand between the camera and their floor drop to a stub.
    pub cutaway: bool,
    /// Roles whose pieces are not drawn.
    pub hidden: Vec<Role>,
    /// Occlusion culling: whether pieces that the camera cannot see are hidden, while it is inside and under a ceiling.
    /// They are hidden from any other camera too.
    pub hide_unseen: bool,
}

impl Default for DungeonView {
    fn default() -> Self {
        Self { stand_ins_below: 16.0, cutaway: false, hidden: Vec::new(), hide_unseen: false }
    }
}

/// The camera that detail, cutaway and lamps follow: the 3D camera that draws first.
#[derive(SystemParam)]
pub(super) struct MainCamera<'w, 's> {
    cameras: Query<
        'w,
        's,
        (&'static Camera, &'static Projection, &'static GlobalTransform),
        With<Camera3d>,
    >,
}

impl MainCamera<'_, '_> {
    /// The camera, in the space of the level that stands at `root`.
    pub fn eye(&self, root: &GlobalTransform) -> Option<Eye> {
        let (camera, projection, transform) =
            self.cameras.iter().min_by_key(|(camera, ..)| (!camera.is_active, camera.order))?;
        let pose = root.affine().inverse() * transform.affine();
        // Capped, so that a large screen does not multiply the number of entities.
        let rows = camera.logical_viewport_size().map_or(720.0, |size| size.y.min(1080.0));
        let lens = match projection {
            Projection::Orthographic(lens) => {
                Lens::Parallel { half_view: lens.area.half_size() * pose.x_axis.length() }
            }
            Projection::Perspective(lens) => {
                Lens::Perspective { tan_half_fov: (lens.fov / 2.0).tan() }
            }
            Projection::Custom(_) => Lens::Perspective { tan_half_fov: 0.5 },
        };
        Some(Eye {
            position: pose.translation.into(),
            rotation: pose.to_scale_rotation_translation().1,
            rows,
            lens,
        })
    }
}

/// A camera in a level's own space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Eye {
    pub position: Vec3,
    rotation: Quat,
    rows: f32,
    lens: Lens,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Lens {
    Perspective { tan_half_fov: f32 },
    Parallel { half_view: Vec2 },
}

impl Eye {
    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// The point of the floor that the camera looks at, and half the height that is seen there.
    pub fn subject(&self) -> (Vec3, f32) {
        let (height, downward) = (self.position.y.abs(), -self.forward().y);
        let (distance, half_view) = match self.lens {
            // A horizontal camera counts as looking at the floor nearby, not at the horizon.
            Lens::Perspective { tan_half_fov } => {
                (height / downward.max(0.3), height / downward.max(0.3) * tan_half_fov)
            }
            Lens::Parallel { half_view } => (height / downward.max(0.01), half_view.y),
        };
        ((self.position + self.forward() * distance).with_y(0.0), half_view)
    }

    /// How many pixels the nearest cell of `region` covers.
    fn pixels_per_cell(&self, region: Region, cell_size: f32) -> f32 {
        let (min, max) = (region.min.to_world(cell_size), region.max.to_world(cell_size));
        let half_view = match self.lens {
            Lens::Perspective { tan_half_fov } => {
                self.position.distance(self.position.clamp(min, max)) * tan_half_fov
            }
            // Distance shrinks nothing here, so what is off screen has to be made to count for less.
            Lens::Parallel { half_view } => {
                let seen =
                    (self.rotation.inverse() * (min.midpoint(max) - self.position)).truncate();
                let screens_out =
                    ((seen.abs() - min.distance(max) / 2.0) / half_view / 1.3).max_element();
                half_view.y * screens_out.max(1.0).powi(3)
            }
        };
        self.rows / 2.0 * cell_size / half_view.max(f32::EPSILON)
    }
}

/// Patches that cover the map once, each with the detail that it deserves.
pub(super) fn plan(
    level: &Level,
    cell_size: f32,
    eye: Option<Eye>,
    view: &DungeonView,
) -> BTreeMap<Patch, Detail> {
    let eye =
        eye.filter(|_| view.stand_ins_below > 0.0 && level.width() * level.height() > SMALL_MAP);
    let pixels = |patch: Patch| {
        eye.map_or(f32::INFINITY, |eye| eye.pixels_per_cell(patch.region(), cell_size))
    };
    // Block walls may stand just off the map.
    let map = level.region().grown(1);
    let mut plan = BTreeMap::new();
    for tile in Patch::covering(map, TILE) {
        if pixels(tile) < PIXELS_FOR_BOXES.min(view.stand_ins_below) {
            plan.insert(tile, Detail::Picture);
            continue;
        }
        for chunk in tile
            .region()
            .intersection(map)
            .into_iter()
            .flat_map(|part| Patch::covering(part, CHUNK))
        {
            let detail = match pixels(chunk) / view.stand_ins_below {
                ..SHARE_FOR_SIDES => Detail::Boxes(Sides::NotOnProps),
                ..1.0 => Detail::Boxes(Sides::All),
                _ => Detail::Pieces,
            };
            plan.insert(chunk, detail);
        }
    }
    plan
}
