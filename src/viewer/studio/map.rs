//! Renders a battle map: straight down and exactly on the grid. It is rendered in tiles, so that the
//! GPU's texture limit does not bound its size.

use std::f32::consts::FRAC_PI_2;
use std::path::{Path, PathBuf};

use bevy::camera::ScalingMode;
use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;
use image::buffer::ConvertBuffer;
use image::{RgbaImage, imageops};
use undercroft::export::{self, BattleMap, Format};
use undercroft::layout::Region;
use undercroft::plugin::DungeonLight;
use undercroft::{Cell, Kit, Layout};

use super::{Studio, Subject};
use crate::program::Failure;
use crate::viewer::Quality;
use crate::viewer::stage::{Backdrop, CELL, Shot};

/// The side of a tile, in pixels.
const TILE: u32 = 1024;
/// Extra pixels around a tile that are rendered and discarded, since anti-aliasing and ambient
/// occlusion read a pixel's neighbours.
const MARGIN: u32 = 32;
/// Above anything that a kit has.
const CAMERA_HEIGHT: f32 = 12.0 * CELL;
/// No piece reaches further from the floor than this many cells.
const REACH: i32 = 2;

/// Renders each level, and returns the files of [`export::battle_maps`]. `advance` is called with the
/// progress, from 0 to 1.
pub async fn battle_maps(
    (path, format): (&Path, Format),
    layout: &Layout,
    kit: &Kit,
    options: &export::Options,
    quality: Option<Quality>,
    advance: impl Fn(f32),
) -> Result<Vec<(PathBuf, Vec<u8>)>, Failure> {
    // The studio is slow to start, so that waits until the options have been accepted.
    let maps = export::battle_maps(path, format, layout, kit, options)?;
    let mut studio = Studio::new(UVec2::splat(TILE + 2 * MARGIN), quality)?;
    let mut assembly = options.assembly;
    // The players see the picture too, so it has no markers.
    assembly.markers = default();
    assembly.ceiling = false;
    let mut files = Vec::new();
    for (nth, map) in maps.iter().enumerate() {
        let advance = |share| advance((nth as f32 + share) / maps.len() as f32);
        let subject = Subject::new(map.pictured().clone().into(), kit, assembly);
        let subject = Subject { stand_ins: false, ..subject };
        let picture = studio.map(subject, map, advance).await?;
        files.extend(map.files(picture.into_raw())?);
    }
    Ok(files)
}

impl Studio {
    async fn map(
        &mut self,
        subject: Subject,
        map: &BattleMap,
        advance: impl Fn(f32),
    ) -> Result<RgbaImage, Failure> {
        let (region, pixels_per_cell) = (map.region(), map.pixels_per_cell());
        let origin = ivec2(region.min.x, region.min.y);
        let root = self.show(subject)?;
        self.prepare_for_tiles(root, pixels_per_cell);
        let size = ivec2(region.width(), region.height()).as_uvec2() * pixels_per_cell;
        let steps = |length: u32| (0..length).step_by(TILE as usize);
        let corners =
            Vec::from_iter(steps(size.y).flat_map(|y| steps(size.x).map(move |x| uvec2(x, y))));
        let (mut picture, mut empty) = (RgbaImage::new(size.x, size.y), None);
        for (done, &corner) in corners.iter().enumerate() {
            advance(done as f32 / corners.len() as f32);
            let [min, max] = [corner, corner + TILE].map(|pixel| {
                Cell::from((origin + (pixel / pixels_per_cell).as_ivec2()).to_array())
            });
            let near = Region { min, max }.grown(REACH);
            let is_empty = map.pictured().floor_in(near).next().is_none();
            let tile = match empty.clone().filter(|_| is_empty) {
                Some(tile) => tile,
                None => {
                    let middle = (corner + TILE / 2).as_vec2() / pixels_per_cell as f32;
                    self.tile(root, origin.as_vec2() + middle).await?
                }
            };
            imageops::replace(&mut picture, &tile, corner.x.into(), corner.y.into());
            empty = if is_empty { Some(tile) } else { empty };
        }
        self.app.world_mut().despawn(root);
        Ok(picture)
    }

    /// Sets the projection, and turns off effects that depend on the camera's position or show seams.
    fn prepare_for_tiles(&mut self, root: Entity, pixels_per_cell: u32) {
        let side = self.size.x as f32 / pixels_per_cell as f32 * CELL;
        let lens = OrthographicProjection {
            scaling_mode: ScalingMode::Fixed { width: side, height: side },
            far: 2.0 * CAMERA_HEIGHT,
            ..OrthographicProjection::default_3d()
        };
        let world = self.app.world_mut();
        // The export turns what is black into rock or ground.
        world.insert_resource(ClearColor(Color::BLACK));
        world.entity_mut(self.camera).insert(Projection::Orthographic(lens)).remove::<Bloom>();
        if let Some(mut light) = world.get_mut::<DungeonLight>(root) {
            (light.lamps, light.shadows) = (0, 0);
        }
        let mut backdrops = world.query_filtered::<&mut Visibility, With<Backdrop>>();
        for mut visibility in backdrops.iter_mut(world) {
            *visibility = Visibility::Hidden;
        }
    }

    /// The tile whose middle is this many cells from the map's north-west corner.
    async fn tile(&mut self, root: Entity, middle: Vec2) -> Result<RgbaImage, Failure> {
        let focus = vec3(middle.x - 0.5, 0.0, middle.y - 0.5) * CELL;
        self.aim(Shot { focus, yaw: 0.0, pitch: FRAC_PI_2, radius: CAMERA_HEIGHT });
        self.settle(root).await?;
        let picture = self.capture().await?;
        Ok(imageops::crop_imm(&picture, MARGIN, MARGIN, TILE, TILE).to_image().convert())
    }
}
