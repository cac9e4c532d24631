//! Divides blocks of a castle's floor into chambers. A large block gets passages and halls too.

use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::plan::Plot;
use crate::generate::generation::one_of;
use crate::generate::keep::site::{Kind, SideRow};
use crate::generate::shapes::Form;
use crate::layout::{Facing, Region};

const MIN_SIDE: i32 = 2;
/// A chamber is divided if it has more cells than a number from this range.
const CHAMBER_CELLS: RangeInclusive<i32> = 9..=16;
/// The sides of a block that is left whole as a hall or a courtyard.
const HALL_SIDES: RangeInclusive<i32> = 5..=7;
/// The breadth of a block that has a passage down its middle.
const PASSAGE_BLOCK: RangeInclusive<i32> = 5..=8;

/// The rooms and passages, or `None` if there cannot be just so many `rooms`.
pub(super) fn divide(
    blocks: &[Region],
    rooms: Option<u32>,
    rng: &mut ChaCha8Rng,
) -> Option<Vec<Plot>> {
    let by_area = |block: Region| (block.width() * block.height(), block.min, block.max);
    let mut pending = BinaryHeap::from_iter(blocks.iter().copied().map(by_area));
    let (mut plots, mut count) = (Vec::new(), blocks.len() as u32);
    while let Some((area, min, max)) = pending.pop() {
        let block = Region { min, max };
        let (length, breadth) =
            (block.width().max(block.height()), block.width().min(block.height()));
        let is_done = match rooms {
            Some(rooms) => count >= rooms,
            None => area <= rng.random_range(CHAMBER_CELLS) && length <= 2 * breadth,
        };
        if HALL_SIDES.contains(&length) && HALL_SIDES.contains(&breadth) {
            plots.push(match one_of(&[Kind::Hall, Kind::Hall, Kind::Courtyard], rng) {
                Kind::Hall => Plot::shaped(block, Kind::Hall, Form::Octagon(1)),
                kind => Plot::plain(block, kind),
            });
        } else if is_done || length < 2 * MIN_SIDE {
            plots.push(Plot::plain(block, Kind::Chamber));
        } else {
            let has_passage = PASSAGE_BLOCK.contains(&breadth) && rng.random_ratio(2, 3);
            // A passage runs along the block, and a wall across it.
            let is_upright = (block.width() == length) != has_passage;
            let row = SideRow::of(block, if is_upright { Facing::North } else { Facing::West });
            let depth = if is_upright { block.height() } else { block.width() };
            let part = |from, length| row.part(from, length).ahead(-depth).rectangle(depth);
            let (gap, least) = (i32::from(has_passage), (row.length / 3).max(MIN_SIDE));
            let first = rng.random_range(least..=row.length - gap - least);
            plots.extend(has_passage.then(|| Plot::plain(part(first, gap), Kind::Passage)));
            pending
                .extend([part(0, first), part(first + gap, row.length - first - gap)].map(by_area));
            count += 1;
        }
    }
    rooms.is_none_or(|rooms| rooms == count).then_some(plots)
}
