//! The kinds of file that can be written.

use std::ffi::OsStr;
use std::path::Path;

use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// A kind of file that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Format {
    /// The dressed dungeon as binary glTF. It needs a kit.
    Glb,
    /// The layout and, given a kit, the placed pieces.
    Json,
    /// Plain text: one character to a cell and, if there are partitions, one to a side.
    #[strum(to_string = "text", serialize = "txt")]
    Text,
    /// A level's page, with its map and its notes, as a bitmap.
    Png,
    /// The same page, as vector graphics.
    Svg,
    /// A Tiled map.
    Tmx,
    /// A Godot 4 scene with a `TileMapLayer`.
    #[strum(to_string = "godot", serialize = "tscn")]
    Godot,
    /// The rooms and the links between them, for Graphviz.
    #[strum(to_string = "dot", serialize = "gv")]
    Dot,
    /// Universal VTT: a battle map with its walls, doors, windows and, given a kit, lights.
    #[strum(to_string = "uvtt", serialize = "dd2vtt", serialize = "df2vtt")]
    Uvtt,
    /// A battle map as a scene for Foundry VTT, with locked and secret doors, and hidden notes, keys
    /// and markers. It holds every level, and each one's picture is a file beside it.
    #[strum(to_string = "foundry", serialize = "foundry.json")]
    Foundry,
    /// For print: the page of each level, the long key, or the map at one inch to a square.
    Pdf,
    /// The game master's key to the rooms. Given a kit, it says what every room is and holds.
    #[strum(to_string = "markdown", serialize = "md")]
    Markdown,
}

impl Format {
    /// The extension of its files, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Glb => "glb",
            Self::Json => "json",
            Self::Text => "txt",
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Tmx => "tmx",
            Self::Godot => "tscn",
            Self::Dot => "dot",
            Self::Uvtt => "dd2vtt",
            Self::Foundry => "foundry.json",
            Self::Pdf => "pdf",
            Self::Markdown => "md",
        }
    }

    /// The format that a file's extension names, in upper or lower case.
    pub fn from_path(path: &Path) -> Option<Self> {
        let extension = split_name(path).1.to_lowercase();
        let matches = |format: &Self| extension == format.extension();
        let is_uvtt = ["uvtt", "df2vtt"].contains(&&*extension);
        Self::VARIANTS.iter().copied().find(matches).or(is_uvtt.then_some(Self::Uvtt))
    }

    /// Whether it is for a virtual tabletop, and so has a picture that is exactly on the grid.
    pub fn is_battle_map(self) -> bool {
        matches!(self, Self::Uvtt | Self::Foundry)
    }

    /// Whether a kit changes what is written.
    pub fn uses_a_kit(self) -> bool {
        matches!(self, Self::Glb | Self::Json | Self::Markdown) || self.has_picture()
    }

    /// Whether it is a page or a battle map.
    pub(super) fn has_picture(self) -> bool {
        matches!(self, Self::Png | Self::Svg | Self::Pdf) || self.is_battle_map()
    }

    /// Whether it holds markers. Those that the options add need a kit, even in 2D.
    pub fn has_markers(self) -> bool {
        !matches!(self, Self::Text | Self::Dot | Self::Uvtt)
    }

    /// Whether one file holds all the levels of a dungeon.
    pub(crate) fn holds_levels(self) -> bool {
        matches!(
            self,
            Self::Glb | Self::Json | Self::Dot | Self::Pdf | Self::Markdown | Self::Foundry
        )
    }

    /// Whether its files refer to a tileset image beside them.
    pub fn has_tileset(self) -> bool {
        matches!(self, Self::Tmx | Self::Godot)
    }
}

/// A file's name before its extension, and that extension. Foundry's has two parts.
pub(super) fn split_name(path: &Path) -> (&OsStr, String) {
    let text = |part: Option<&OsStr>| part.unwrap_or_default().to_string_lossy().into_owned();
    let (stem, last) = (Path::new(path.file_stem().unwrap_or_default()), text(path.extension()));
    let both = format!("{}.{last}", text(stem.extension()));
    match stem.file_stem().filter(|_| both.eq_ignore_ascii_case(Format::Foundry.extension())) {
        Some(shorter) => (shorter, both),
        None => (stem.as_os_str(), last),
    }
}
