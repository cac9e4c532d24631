//! A battle map whose picture is rendered by the caller.

use std::path::PathBuf;

use super::Map;
use crate::export::{ExportError, Format};
use crate::layout::{Level, Region};

/// The battle map of one level, waiting for its picture. See [`battle_maps`](crate::export::battle_maps).
pub struct BattleMap {
    pub(in crate::export) map: Map,
    pub(in crate::export) path: PathBuf,
    pub(in crate::export) format: Format,
}

impl BattleMap {
    /// The level as it is to be seen: its secret doors are wall, and all others are shut.
    pub fn pictured(&self) -> &Level {
        &self.map.pictured
    }

    /// The cells of that level which the picture shows: all of them, unless it is the players'.
    pub fn region(&self) -> Region {
        self.map.region
    }

    /// The scale of the picture.
    pub fn pixels_per_cell(&self) -> u32 {
        self.map.scale.pixels_per_cell()
    }

    /// The map's files, each with its path. `photograph` is the region seen from above, as RGBA
    /// bytes. Doors and windows, which their lintels hide, are drawn over it.
    pub fn files(&self, photograph: Vec<u8>) -> Result<Vec<(PathBuf, Vec<u8>)>, ExportError> {
        Ok(self.map.files(&self.path, self.format, &self.map.draw_over_render(photograph)?))
    }
}
