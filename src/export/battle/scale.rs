//! The scale of a battle map: how many pixels it has to a square, and to a cell.

use crate::export::{ExportError, Format, Options};
use crate::layout::Region;

pub(in crate::export) const FEET_TO_A_SQUARE: u32 = 5;
/// Foundry's importer of Universal VTT assumes that every map has this many.
const USUAL_PIXELS_PER_SQUARE: u32 = 100;
pub(in crate::export) const MIN_PIXELS_PER_CELL: u32 = 16;
/// Foundry refuses a scene whose grid is finer.
pub(in crate::export) const MIN_SQUARE_IN_FOUNDRY: u32 = 20;
/// A web page has at most 4 GiB of memory, and a picture is held several times over.
pub(in crate::export) const MAX_PIXELS: u64 = if cfg!(browser) { 1 << 26 } else { 1 << 28 };
/// Tabletops that run in a browser fail on a picture with a side much longer than this.
const LONGEST_IN_A_BROWSER: u32 = 16_000;

#[derive(Clone, Copy)]
pub(in crate::export) struct Scale {
    pub squares_per_cell: u32,
    pub pixels_per_square: u32,
}

impl Scale {
    /// The scale for a picture of `region`, with so many `squares` to a cell. A square has a whole
    /// number of pixels.
    pub fn of(
        region: Region,
        squares: u32,
        format: Format,
        options: &Options,
    ) -> Result<Self, ExportError> {
        let (width, height) = (region.width() as u32, region.height() as u32);
        let max = (MAX_PIXELS / u64::from(width * height)).isqrt() as u32 / squares;
        let min = match format {
            Format::Foundry => MIN_SQUARE_IN_FOUNDRY,
            _ => MIN_PIXELS_PER_CELL.div_ceil(squares),
        };
        let asked = options.pixels_per_cell;
        let wanted = asked.map_or(max.min(USUAL_PIXELS_PER_SQUARE), |pixels| pixels / squares);
        let scale = Self { squares_per_cell: squares, pixels_per_square: wanted.max(min) };
        if scale.pixels_per_square > max || asked.is_some_and(|pixels| pixels < MIN_PIXELS_PER_CELL)
        {
            let pixels_per_cell = asked.unwrap_or(scale.pixels_per_cell());
            return Err(ExportError::Scale { width, height, pixels_per_cell });
        }
        Ok(scale)
    }

    pub fn pixels_per_cell(self) -> u32 {
        self.squares_per_cell * self.pixels_per_square
    }

    /// Warnings about the scale of such a picture.
    pub fn warnings(
        region: Region,
        squares: u32,
        format: Format,
        options: &Options,
    ) -> Vec<String> {
        let Ok(scale) = Self::of(region, squares, format, options) else { return Vec::new() };
        let (square, cell) = (scale.pixels_per_square, scale.pixels_per_cell());
        let mut warnings = Vec::new();
        match options.pixels_per_cell {
            Some(asked) if asked != cell => warnings.push(format!(
                "a cell has {cell} pixels and not {asked}, since a square needs a whole number, and in Foundry at least {MIN_SQUARE_IN_FOUNDRY}"
            )),
            None if square != USUAL_PIXELS_PER_SQUARE && format == Format::Uvtt => warnings.push(format!(
                "only {square} pixels to a square fit; give that figure to Foundry's importer, which expects {USUAL_PIXELS_PER_SQUARE}"
            )),
            _ => {}
        }
        let cells = region.width().max(region.height()) as u32;
        if cells * cell > LONGEST_IN_A_BROWSER {
            let fits = LONGEST_IN_A_BROWSER / cells;
            warnings.push(format!(
                "the picture is {} pixels across, and many tabletops fail past {LONGEST_IN_A_BROWSER}; {} pixels to a cell would fit",
                cells * cell,
                fits - fits % scale.squares_per_cell
            ));
        }
        warnings
    }
}
