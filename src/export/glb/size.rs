//! Estimates a GLB's size from a sample, so that one past the format's limit is refused at once.

use std::io::Cursor;

use super::instanced::BYTES_PER_INSTANCE;
use super::{GlbWriter, merged};
use crate::assembly::{Assembly, square_around};
use crate::export::{ExportError, Options, Packing};
use crate::kit::Kit;
use crate::layout::Level;

/// With their walls and props, more floor cells than this would come near the format's 4 GiB.
pub(in crate::export) const MAX_FLOOR: usize = 4_000_000;
/// Fewer floor cells than this fit whatever stands on them, so they need no estimate.
const SURE_TO_FIT: usize = 250_000;
/// When merged, a cell is sure to take less than this many copies of the largest model.
const MAX_PIECES_PER_CELL: usize = 16;
/// How many squares are sampled, and the side of each, in cells.
const SAMPLES: usize = 256;
const SQUARE: i32 = 8;
/// The factor by which an estimate may be wrong.
const MARGIN: f64 = 1.05;
/// A piece's index and a comma, in its parent's list of children.
const BYTES_AS_CHILD: usize = 8;

pub(super) fn refuse_too_large(
    levels: &[&Level],
    kit: &Kit,
    options: &Options,
) -> Result<(), ExportError> {
    let floor: usize = levels.iter().map(|level| level.floor_count()).sum();
    if floor > MAX_FLOOR {
        return Err(ExportError::TooLarge);
    }
    let (sure_to_fit, error) = if options.packing == Packing::Merged {
        let largest = kit.pieces().iter().map(merged::bytes_of).fold(1, usize::max);
        (u32::MAX as usize / MAX_PIECES_PER_CELL / largest, ExportError::TooLargeToMerge)
    } else {
        (SURE_TO_FIT, ExportError::TooLarge)
    };
    let bytes = || levels.iter().map(|level| estimate(level, kit, options)).sum::<f64>();
    if floor < sure_to_fit || bytes() < MARGIN * f64::from(u32::MAX) { Ok(()) } else { Err(error) }
}

/// The bytes that grow with the dungeon, without the kit's models or cut tiles. This writes the squares around
/// evenly spaced floor cells, and scales that up.
fn estimate(level: &Level, kit: &Kit, options: &Options) -> f64 {
    let (floor, mut sample) = (level.floor_count(), Cursor::new(Vec::new()));
    let mut writer = GlbWriter::new(level, kit, options, &mut sample);
    // An odd step does not line up with the columns of a regular map.
    let picks: Vec<_> = level.floor_cells().step_by((floor / SAMPLES) | 1).collect();
    let scaled = picks.iter().map(|&cell| square_around(cell, SQUARE)).map(|square| {
        let assembly = Assembly::of_region(level, kit, options.assembly, square);
        let (before, mut bytes) = (writer.file.text_length(), 0);
        for placed in assembly.pieces() {
            bytes += if !writer.is_packed(placed) {
                writer.piece(placed, None);
                BYTES_AS_CHILD
            } else if options.packing == Packing::Merged {
                merged::bytes_of(kit.piece(placed.piece))
            } else {
                BYTES_PER_INSTANCE
            };
        }
        bytes += writer.file.text_length() - before;
        bytes as f64 * floor as f64 / (picks.len() * level.floor_in(square).count()) as f64
    });
    scaled.sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::export::{Format, to_bytes};
    use crate::recipe::{Generator, Recipe};

    #[test]
    fn an_estimate_is_close_to_the_part_of_the_file_that_grows() {
        let kit = Kit::built_in("stone").unwrap();
        for (generator, side, packing) in [
            (Generator::Rooms, 300, Packing::Separate),
            (Generator::Caves, 300, Packing::Separate),
            (Generator::Rooms, 48, Packing::Merged),
        ] {
            let mut recipe = Recipe::new(generator);
            (recipe.width, recipe.height) = (side, side);
            let level = crate::generate::generate(&recipe).unwrap();
            let options = Options { packing, ..Options::default() };
            let file = to_bytes(Format::Glb, &level, Some(&kit), &options).unwrap();
            let json = String::from_utf8_lossy(&file);
            let start = |list: &str| json.find(&format!("\"{list}\":[")).unwrap();
            let text = start("accessors") + start("bufferViews") - start("animations");
            let grows = if packing == Packing::Merged { file.len() } else { text };
            let ratio = estimate(&level, &kit, &options) / grows as f64;
            assert!((1.0 / MARGIN..MARGIN).contains(&ratio), "{generator}, {packing}: {ratio}");
        }
    }
}
