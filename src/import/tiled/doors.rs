//! Places doors that a Tiled map draws over several cells: wide ones, and tall ones on thick walls.

use crate::import::parsed::ParsedMap;
use crate::layout::{Cell, Facing, GateKind, Region};

/// Puts one line of doors across the passage that `cells` are in, and turns any of them that the
/// passage needs into floor. If there is no passage, the floor cells get doors. Returns whether any
/// door was added. `cells` are in reading order.
pub(super) fn add(map: &mut ParsedMap, cells: &[Cell], kind: GateKind) -> bool {
    let Some(bounds) = Region::around(cells.iter().copied()) else { return false };
    let passages =
        [Facing::South, Facing::East].map(|along| Passage::through(map, cells, bounds, along));
    let rank = |passage: &Passage| (passage.is_framed, passage.lanes.len());
    let best = passages.into_iter().flatten().max_by_key(rank);
    let doors: Vec<_> = match best {
        Some(Passage { lanes, step, .. }) => {
            lanes.iter().flatten().for_each(|&cell| map.floor[cell] = true);
            lanes.iter().map(|lane| lane[step]).collect()
        }
        None => cells.iter().copied().filter(|&cell| map.is_floor(cell)).collect(),
    };
    doors.iter().for_each(|&cell| map.add_door(cell, kind));
    !doors.is_empty()
}

/// The straight ways through a door's cells, from floor to floor.
struct Passage {
    lanes: Vec<Vec<Cell>>,
    /// How far along the lanes the door stands.
    step: usize,
    /// Whether the door has a wall at each end.
    is_framed: bool,
}

impl Passage {
    fn through(map: &ParsedMap, cells: &[Cell], bounds: Region, along: Facing) -> Option<Self> {
        let is_first = |cell: &Cell| !bounds.contains(cell.step(along.opposite()));
        let lane = |first: Cell| {
            Vec::from_iter(first.ray(along).take_while(|&cell| bounds.contains(cell)))
        };
        let is_open = |lane: &Vec<Cell>| lane.iter().all(|&cell| map.is_floor(cell));
        let is_through = |lane: &Vec<Cell>| {
            map.is_floor(lane[0].step(along.opposite()))
                && map.is_floor(lane[lane.len() - 1].step(along))
                && lane.iter().all(|cell| cells.binary_search(cell).is_ok())
        };
        let mut lanes: Vec<_> =
            cells.iter().copied().filter(is_first).map(lane).filter(is_through).collect();
        // The picture of a door may include its frame, which stays wall.
        if lanes.iter().any(is_open) {
            lanes.retain(is_open);
        }
        let across = if along == Facing::South { Facing::East } else { Facing::South };
        let (first, last) = (lanes.first()?, lanes.last()?);
        let framed = (0..first.len()).rfind(|&step| {
            !map.is_floor(first[step].step(across.opposite()))
                && !map.is_floor(last[step].step(across))
        });
        Some(Self { step: framed.unwrap_or(first.len() - 1), is_framed: framed.is_some(), lanes })
    }
}
