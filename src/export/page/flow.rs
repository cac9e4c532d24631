//! Pours blocks of text into columns. Lengths are in points.

use glam::Vec2;

use crate::canvas::{Align, Canvas, Line};
use crate::export::plan::{INK, RED};

/// The distance from one line to the next, as a multiple of the text's size.
pub(in crate::export) const LEADING: f32 = 1.17;
/// A block of up to this many lines is never split.
const KEPT_WHOLE: usize = 12;

/// A paragraph, and the number that hangs before it.
#[derive(Clone, Default)]
pub(in crate::export) struct Block {
    pub label: Option<Line>,
    pub lines: Vec<Line>,
    pub indent: f32,
    pub space_above: f32,
    /// How much of the column must be left below it, as after a heading.
    pub space_kept: f32,
}

#[derive(Clone, Copy)]
pub(in crate::export) struct Column {
    pub left: f32,
    pub top: f32,
    pub bottom: f32,
}

/// One line of a block, in its place.
#[derive(Clone, Copy)]
pub(in crate::export) struct Row {
    pub column: usize,
    pub block: usize,
    pub line: usize,
    /// The top left of the row, before its block's indent.
    pub corner: Vec2,
}

impl Block {
    pub fn height(&self) -> f32 {
        self.lines.iter().map(|line| LEADING * line.size).sum()
    }

    pub fn width(&self) -> f32 {
        self.indent + self.lines.iter().map(|line| line.width).fold(0.0, f32::max)
    }
}

impl Row {
    /// Its top left and its bottom right.
    pub fn bounds(self, blocks: &[Block]) -> [Vec2; 2] {
        let (block, line) = (&blocks[self.block], &blocks[self.block].lines[self.line]);
        [self.corner, self.corner + Vec2::new(block.indent + line.width, LEADING * line.size)]
    }

    pub fn draw(self, canvas: &mut Canvas, blocks: &[Block]) {
        let (block, line) = (&blocks[self.block], &blocks[self.block].lines[self.line]);
        let at = self.corner + Vec2::new(block.indent, LEADING * line.size / 2.0);
        if let Some(label) = block.label.clone().filter(|_| self.line == 0) {
            let before = Vec2::X * (label.width + 0.35 * line.size);
            canvas.write(label, at - before, Align::Left, RED);
        }
        canvas.write(line.clone(), at, Align::Left, INK);
    }
}

/// Places every line of `blocks`, unless the columns run out first.
pub(in crate::export) fn pour(
    blocks: &[Block],
    columns: impl IntoIterator<Item = Column>,
) -> Option<Vec<Row>> {
    let (mut columns, mut rows) = (columns.into_iter().enumerate(), Vec::new());
    let (mut index, mut column) = columns.next()?;
    let mut y = column.top;
    for (nth, block) in blocks.iter().enumerate() {
        y += if y > column.top { block.space_above } else { 0.0 };
        for (place, line) in block.lines.iter().enumerate() {
            let is_kept = place == 0 && block.lines.len() <= KEPT_WHOLE;
            let needed =
                if is_kept { block.height() + block.space_kept } else { LEADING * line.size };
            while y + needed > column.bottom {
                (index, column) = columns.next()?;
                y = column.top;
            }
            rows.push(Row {
                column: index,
                block: nth,
                line: place,
                corner: Vec2::new(column.left, y),
            });
            y += LEADING * line.size;
        }
    }
    Some(rows)
}
