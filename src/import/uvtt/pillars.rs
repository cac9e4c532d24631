//! Finds small round or square outlines in a Universal VTT map, and turns them into columns.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use glam::Vec2;

use super::snap::{Mark, Snapped};
use super::strokes::{Stroke, cell_under};
use crate::layout::{Cell, Region};

/// In cells. Anything narrower is a pebble, and anything wider is furniture or a mass of rock.
const WIDTHS: RangeInclusive<f32> = 0.45..=1.6;
/// The largest aspect ratio of a pillar.
const MAX_ASPECT: f32 = 1.4;
/// The isoperimetric quotient is 1 for a circle, 0.79 for a square, and far less for a statue.
const MIN_ROUNDNESS: f32 = 0.7;
/// An outline is closed if its ends are within this many cells.
const CLOSED: f32 = 0.15;
/// A pillar that reaches less far into a cell does not stand in it.
const OVERHANG: f32 = 0.1;

#[derive(Clone, Copy)]
pub(super) struct Pillar {
    /// The diagonal of its bounding box, from the north-west.
    pub span: Stroke,
    /// Whether it is drawn as a wall, and not as an object.
    pub is_wall: bool,
}

impl Pillar {
    pub fn of(outline: &[Vec2], is_wall: bool) -> Option<Self> {
        let (&first, &last) = (outline.first()?, outline.last()?);
        let span = outline
            .iter()
            .fold(Stroke(first, first), |span, &at| Stroke(span.0.min(at), span.1.max(at)));
        let size = span.1 - span.0;
        let pieces = || outline.windows(2).map(|ends| (ends[0] - first, ends[1] - first));
        let area = pieces().map(|(from, to)| from.perp_dot(to)).sum::<f32>().abs() / 2.0;
        let perimeter = pieces().map(|(from, to)| from.distance(to)).sum::<f32>();
        let is_pillar = first.distance(last) <= CLOSED
            && size.to_array().iter().all(|width| WIDTHS.contains(width))
            && size.max_element() <= MAX_ASPECT * size.min_element()
            && 4.0 * std::f32::consts::PI * area >= MIN_ROUNDNESS * perimeter * perimeter;
        is_pillar.then_some(Self { span, is_wall })
    }
}

/// The cell of each pillar, or `None` if it has become rock or has no floor. A pillar on a corner
/// moves toward the middle of its area, so that rows stay symmetric. None goes in front of a door.
pub(super) fn cells(pillars: &[Pillar], snapped: &Snapped) -> Vec<Option<Cell>> {
    let mut bounds = BTreeMap::<u32, Region>::new();
    for (cell, area) in snapped.map.cells().filter_map(|cell| Some((cell, snapped.area_of(cell)?)))
    {
        let region = bounds.entry(area).or_insert(cell.into());
        *region = region.union(cell.into());
    }
    let middle_of = |cell: Cell| Vec2::new(cell.x as f32, cell.y as f32) + 0.5;
    // In hundredths of a cell, so that mirrored pillars agree.
    let distance = |cell: Cell, to: Vec2| (middle_of(cell).distance(to) * 100.0).round() as i32;
    let is_portal = |side| matches!(snapped.mark(side), Some(Mark::Portal(_)));
    let has_portal = |cell: Cell| cell.sides().into_iter().any(is_portal);
    let mut taken = BTreeSet::new();
    let place = |&Pillar { span, is_wall }: &Pillar| {
        let under = Region::between(cell_under(span.0 + OVERHANG), cell_under(span.1 - OVERHANG));
        if is_wall && !under.cells().all(|cell| snapped.is_floor(cell)) {
            return None;
        }
        let own_area = snapped.areas.floor_at(snapped.areas.raster.dot_at(span.middle()));
        let free = under.cells().filter(|&cell| !taken.contains(&cell) && !has_portal(cell));
        let ranked = free.filter_map(|cell| {
            let area = snapped.area_of(cell).filter(|&area| is_wall || Some(area) == own_area)?;
            let inward = middle_of(bounds[&area].min).midpoint(middle_of(bounds[&area].max));
            Some((distance(cell, span.middle()), distance(cell, inward), cell))
        });
        let (.., cell) = ranked.min()?;
        taken.insert(cell);
        Some(cell)
    };
    pillars.iter().map(place).collect()
}
