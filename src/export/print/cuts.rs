//! Cuts a floor into rectangles that each fit a sheet. There are as few as can be, and the cuts move
//! so that no sheet has only a sliver. A "cell" here is one square of five feet.

use std::collections::BTreeMap;

use glam::IVec2;

use crate::layout::{Cell, Region};

/// What a sheet costs, and the most that one costs on top of that for being nearly empty.
const SHEET: u32 = 1000;
const SLIVER: f32 = 900.0;
/// A sheet that is this full is no sliver.
const WELL_FILLED: f32 = 0.4;

/// Rectangles of at most `sheet`, turned either way, that cover `floor` without overlapping. Each
/// takes in a square of rock on every side where it can, for the walls.
pub(super) fn of(floor: &[Cell], sheet: IVec2) -> Vec<Region> {
    let swap = |cell: Cell| Cell::new(cell.y, cell.x);
    let swapped = Vec::from_iter(floor.iter().copied().map(swap));
    let ways = [sheet, IVec2::new(sheet.y, sheet.x)].into_iter().flat_map(|sheet| {
        let (cost, across) = in_strips(&swapped, sheet);
        let back =
            across.into_iter().map(|Region { min, max }| Region { min: swap(min), max: swap(max) });
        [in_strips(floor, sheet), (cost, back.collect())]
    });
    let mut pieces = ways.min_by_key(|way| way.0).unwrap_or_default().1;
    pieces.sort_by_key(|piece| piece.min);
    for nth in 0..pieces.len() {
        for [min, max] in [[(-1, 0), (0, 0)], [(0, 0), (1, 0)], [(0, -1), (0, 0)], [(0, 0), (0, 1)]]
        {
            let own = pieces[nth];
            let grown =
                Region { min: own.min.offset(min.0, min.1), max: own.max.offset(max.0, max.1) };
            let size = IVec2::new(grown.width(), grown.height());
            let fits = size.min_element() <= sheet.min_element()
                && size.max_element() <= sheet.max_element();
            if fits
                && pieces.iter().filter(|other| other.intersection(grown).is_some()).count() == 1
            {
                pieces[nth] = grown;
            }
        }
    }
    pieces
}

/// The cheapest cut into strips that run east, each of which is then cut by itself.
fn in_strips(floor: &[Cell], sheet: IVec2) -> (u32, Vec<Region>) {
    let mut rows = BTreeMap::<i32, Vec<i32>>::new();
    floor.iter().for_each(|cell| rows.entry(cell.y).or_default().push(cell.x));
    let rows = Vec::from_iter(rows);
    let cut_strip = |rows: &[(i32, Vec<i32>)]| {
        let mut columns = BTreeMap::<i32, u32>::new();
        rows.iter().flat_map(|row| &row.1).for_each(|&x| *columns.entry(x).or_default() += 1);
        let columns = Vec::from_iter(columns);
        let (cost, runs) = cheapest_runs(&columns, sheet.x, |columns| {
            let filled = columns.iter().map(|column| column.1).sum::<u32>() as f32
                / sheet.element_product() as f32;
            SHEET + (SLIVER * (1.0 - filled / WELL_FILLED).max(0.0).powi(3)) as u32
        });
        let ([top, foot], spans) = (ends(rows), runs.into_iter().map(ends));
        (
            cost,
            Vec::from_iter(spans.map(|[left, right]| {
                Region::between(Cell::new(left, top), Cell::new(right, foot))
            })),
        )
    };
    let (cost, strips) = cheapest_runs(&rows, sheet.y, |rows| cut_strip(rows).0);
    (cost, strips.into_iter().flat_map(|rows| cut_strip(rows).1).collect())
}

fn ends<T>(run: &[(i32, T)]) -> [i32; 2] {
    [run[0].0, run[run.len() - 1].0]
}

/// Splits `items`, which are sorted by their places, into runs no longer than `longest`.
fn cheapest_runs<T>(
    items: &[(i32, T)],
    longest: i32,
    cost: impl Fn(&[(i32, T)]) -> u32,
) -> (u32, Vec<&[(i32, T)]>) {
    // For each item, the cost of all from there on, and where the run that it begins ends.
    let mut best = vec![(0, 0); items.len() + 1];
    for first in (0..items.len()).rev() {
        let stops = (first + 1..=items.len())
            .take_while(|&stop| items[stop - 1].0 - items[first].0 < longest);
        best[first] = stops
            .map(|stop| (cost(&items[first..stop]) + best[stop].0, stop))
            .min()
            .unwrap_or_default();
    }
    let firsts = std::iter::successors(Some(0), |&first| best.get(first).map(|best| best.1));
    (
        best[0].0,
        firsts
            .take_while(|&first| first < items.len())
            .map(|first| &items[first..best[first].1])
            .collect(),
    )
}
