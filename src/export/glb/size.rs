//! How large a file will be, judged from a sample, so that one past the limit is refused at once.

use super::GlbWriter;
use crate::assembly::Assembly;
use crate::export::{Options, Target};
use crate::kit::Kit;
use crate::layout::{Cell, Layout, Region};

/// How many squares are sampled, and the side of each, in cells.
const SAMPLES: usize = 256;
const SQUARE: i32 = 8;
/// The factor by which an estimate may be out.
pub(super) const DOUBT: f64 = 1.05;
/// A piece's number and a comma, in its parent's list of children.
const BYTES_AS_CHILD: usize = 8;

/// The bytes that grow with the dungeon. The kit's models come on top.
#[derive(Default)]
pub(super) struct Estimate {
    pub text: f64,
    pub hints: f64,
}

impl Estimate {
    pub fn of<'a>(levels: impl Iterator<Item = &'a Layout>, kit: &Kit, options: &Options) -> Self {
        let each = levels.map(|layout| Self::of_level(layout, kit, options));
        each.fold(Self::default(), |a, b| Self { text: a.text + b.text, hints: a.hints + b.hints })
    }

    /// Writes the squares around evenly spaced floor cells, and scales that up.
    fn of_level(layout: &Layout, kit: &Kit, options: &Options) -> Self {
        let floor = layout.floor_count();
        let mut writer = GlbWriter::new(layout, kit, options);
        let mut estimate = Self::default();
        // An odd step does not keep time with the columns of a regular map.
        let picks: Vec<_> = layout.floor_cells().step_by((floor / SAMPLES) | 1).collect();
        for square in picks.iter().copied().map(square_of) {
            let assembly = Assembly::of_region(layout, kit, options.assembly, square);
            let before = writer.file.text_length();
            for placed in assembly.pieces() {
                writer.piece(placed, None);
            }
            let text =
                writer.file.text_length() - before + assembly.pieces().len() * BYTES_AS_CHILD;
            let stands_for = floor as f64 / (picks.len() * layout.floor_in(square).count()) as f64;
            estimate.text += text as f64 * stands_for;
            if options.target == Target::Godot {
                estimate.hints += writer.hint_bytes(&assembly, square) as f64 * stands_for;
            }
        }
        estimate
    }
}

fn square_of(cell: Cell) -> Region {
    let min = cell.offset(-cell.x % SQUARE, -cell.y % SQUARE);
    Region { min, max: min.offset(SQUARE - 1, SQUARE - 1) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::recipe::{Generator, Recipe};

    #[test]
    fn an_estimate_is_close_to_the_length_of_the_text() {
        let kit = Kit::built_in("stone").unwrap();
        for generator in [Generator::Rooms, Generator::Caves] {
            let mut recipe = Recipe::new(generator);
            (recipe.width, recipe.height) = (300, 300);
            let layout = crate::generate::generate(&recipe).unwrap();
            let options = Options::default();
            let file = super::super::write(crate::export::Subject::Layout(&layout), &kit, &options)
                .unwrap();
            let text = gltf::Glb::from_slice(&file).unwrap().json.len();
            let ratio = Estimate::of_level(&layout, &kit, &options).text / text as f64;
            assert!((1.0 / DOUBT..DOUBT).contains(&ratio), "{generator}: {ratio}");
        }
    }
}
