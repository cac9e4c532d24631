//! The choices that an export offers.

use glam::UVec2;
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use crate::assembly;
use crate::layout::Neighbours;

/// The program that a GLB is meant for.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Target {
    /// Any program that reads glTF. Lights are in candela.
    #[default]
    Generic,
    /// Godot 4's editor: adds collision and navigation hints, and gives lights in Godot's energy.
    Godot,
}

/// How a GLB holds its pieces. Gates, keys and lights are nodes of their own in each way.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Packing {
    /// A node for each piece, which every program reads.
    #[default]
    Separate,
    /// A node for each model in each part of the map, with `EXT_mesh_gpu_instancing`.
    Instanced,
    /// A mesh for each room, and for the corridors in each part of the map.
    Merged,
}

/// A size of paper.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
    /// 297 by 420 mm.
    A3,
    /// 11 by 17 inches.
    Tabloid,
}

impl Paper {
    /// Its width and its height when upright, in points.
    pub(super) fn size(self) -> UVec2 {
        match self {
            Self::A4 => UVec2::new(595, 842),
            Self::Letter => UVec2::new(612, 792),
            Self::A3 => UVec2::new(842, 1191),
            Self::Tabloid => UVec2::new(792, 1224),
        }
    }
}

/// What a PDF holds.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Pages {
    /// A page for each level. The players' is followed by the sheets, and the game master's by the
    /// key only if its notes do not fit.
    #[default]
    Usual,
    /// Only the page for each level: the game master's, or the players' handout.
    Map,
    /// The game master's pages, and then the long key with sizes, contents and exits.
    Key,
    /// Only the map for miniatures, on sheets at one inch to a square.
    Sheets,
}

/// Choices for an export. Each format ignores those that do not concern it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// Props and ceiling, for the formats that hold pieces.
    pub assembly: assembly::Options,
    /// The program that a GLB is meant for.
    pub target: Target,
    /// How a GLB holds its pieces.
    pub packing: Packing,
    /// Which rock cells of a tile map are walls.
    pub walls: Neighbours,
    /// The only level to write. By default all are written.
    pub level: Option<usize>,
    /// Whether to write only what [the players may see](crate::Layout::for_players).
    pub player: bool,
    /// The scale of a battle map. By default a square has 100 pixels, or as many as fit a picture.
    pub pixels_per_cell: Option<u32>,
    /// How many squares of five feet a cell is across, in place of
    /// [what the map says](crate::Level::squares_per_cell).
    pub squares_per_cell: Option<u32>,
    /// Whether a battle map's picture has the grid drawn on it.
    pub grid: bool,
    /// The size of a page, in a PDF, an SVG or a PNG.
    pub paper: Paper,
    /// What a PDF holds.
    pub pages: Pages,
    /// Whether plans are drawn in black on white, to save ink.
    pub black_and_white: bool,
}

impl Options {
    /// These options without the automatic markers, if the file is for the players.
    pub(super) fn for_its_reader(mut self) -> Self {
        if self.player {
            self.assembly.markers = assembly::MarkerDensity::default();
        }
        self
    }
}
