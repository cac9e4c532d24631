//! A battle map whose picture is still to be made.

use std::path::PathBuf;

use image::RgbaImage;

use super::{Map, uvtt};
use crate::canvas::Canvas;
use crate::export::{ExportError, Format};
use crate::kit::Kit;
use crate::layout::{Cell, Level, Region};

/// The battle map of one level, waiting for its picture. See [`battle_maps`](crate::export::battle_maps).
pub struct BattleMap {
    pub(super) map: Map,
    /// The file that holds its picture.
    pub(super) path: PathBuf,
    pub(super) format: Format,
    /// A Foundry scene holds all the levels, and is written with the first.
    pub(super) scene: Option<(PathBuf, Vec<u8>)>,
}

impl BattleMap {
    /// The level as it is to be seen: its secret doors are wall, all others are shut, and it has no
    /// keys or loose treasure.
    pub fn pictured(&self) -> &Level {
        &self.map.stage.pictured
    }

    /// The cells of that level which the picture shows. They may reach one cell past its edges.
    pub fn region(&self) -> Region {
        let (Region { min, max }, Cell { x, y }) = (self.map.region, self.map.stage.corner);
        Region { min: min.offset(x, y), max: max.offset(x, y) }
    }

    /// The scale of the picture.
    pub fn pixels_per_cell(&self) -> u32 {
        self.map.scale.pixels_per_cell()
    }

    /// The map's files, each with its path. `photograph` is the region seen from above against black,
    /// as RGBA bytes. The black becomes ground, and doors, windows and stairs are drawn over it.
    pub fn files(&self, photograph: Vec<u8>) -> Result<Vec<(PathBuf, Vec<u8>)>, ExportError> {
        let [width, height] = self.map.size().to_array();
        let photograph =
            RgbaImage::from_raw(width, height, photograph).ok_or(ExportError::Picture)?;
        Ok(self.files_of(&self.map.retouched(photograph)))
    }

    /// The same files, with a picture that is drawn.
    pub(in crate::export) fn drawn_files(&self, kit: Option<&Kit>) -> Vec<(PathBuf, Vec<u8>)> {
        self.files_of(&self.map.drawn(kit))
    }

    fn files_of(&self, picture: &Canvas) -> Vec<(PathBuf, Vec<u8>)> {
        let png = picture.png();
        let own = if self.format == Format::Uvtt { uvtt::write(&self.map, &png) } else { png };
        self.scene.iter().cloned().chain([(self.path.clone(), own)]).collect()
    }
}
