//! The tiles of a whole dungeon, joined by the borders that they share.

use std::ops::Range;

use glam::IVec2;
use rayon::prelude::*;

use super::graph::{Graph, Portal};
use super::tiles::{self, Tile};
use crate::assembly::Options;
use crate::kit::Kit;
use crate::layout::{Facing, Layout, Place, Slope};

pub(super) struct Mesh {
    /// From the top level down, each in reading order.
    pub tiles: Vec<Tile>,
    /// For each level, where its tiles begin; and then where the last ends.
    first_tiles: Vec<usize>,
    pub graph: Graph,
    /// For each tile, a number that it shares with all that it leads to when every gate is open.
    pub islands: Vec<u32>,
}

impl Mesh {
    pub fn new(levels: &[&Layout], kit: &Kit, options: Options, radius: f32) -> Self {
        let (mut tiles, mut first_tiles) = (Vec::new(), vec![0]);
        for (level, &layout) in levels.iter().enumerate() {
            let above = level.checked_sub(1).map(|above| levels[above]);
            tiles.append(&mut tiles::carve((layout, above), kit, options, radius, layout.region()));
            first_tiles.push(tiles.len());
        }
        let count = tiles.len();
        let mesh = Self { tiles, first_tiles, graph: Graph::default(), islands: Vec::new() };
        let portals =
            (0..count as u32).into_par_iter().flat_map_iter(|it| mesh.find_portals(it, levels));
        let graph = Graph::new(count, portals.collect());
        Self { islands: graph.parts(|_| true), graph, ..mesh }
    }

    pub fn tile(&self, tile: u32) -> &Tile {
        &self.tiles[tile as usize]
    }

    pub fn level_of(&self, tile: u32) -> usize {
        self.first_tiles.partition_point(|&first| first <= tile as usize) - 1
    }

    pub fn tiles_at(&self, Place { level, cell }: Place) -> Range<u32> {
        let Some(&[first, end]) = self.first_tiles.get(level..level + 2) else { return 0..0 };
        let first = first + self.tiles[first..end].partition_point(|tile| tile.cell < cell);
        let count = self.tiles[first..end].iter().take_while(|tile| tile.cell == cell).count();
        first as u32..(first + count) as u32
    }

    fn find_portals(&self, from: u32, levels: &[&Layout]) -> Vec<Portal> {
        let (tile, mut portals) = (self.tile(from), Vec::new());
        let here = tile.cell.on(self.level_of(from));
        let borders = tiles::Rect::of_cell(tile.cell);
        let own = self.tiles_at(here);
        for toward in Facing::ALL {
            let ahead = IVec2::from(toward.delta());
            let front = |rect: tiles::Rect| rect.min.dot(ahead).max(rect.max.dot(ahead));
            let others = match front(tile.rect) == front(borders) {
                true => beyond(here, toward, levels).map_or(0..0, |place| self.tiles_at(place)),
                false => own.clone(),
            };
            for to in others {
                let shared = tile.rect.shared(self.tile(to).rect);
                let ends = [shared.min, shared.max];
                let is_ahead = ends.iter().all(|end| end.dot(ahead) == front(tile.rect));
                if is_ahead && (shared.max - shared.min).element_sum() > 0 {
                    let is_mirrored = matches!(toward, Facing::South | Facing::West);
                    let [left, right] = if is_mirrored { [shared.max, shared.min] } else { ends };
                    let gate = self.tile(to).gate;
                    let enters_gate = gate.is_some() && gate != tile.gate;
                    portals.push(Portal { from, to, toward, left, right, enters_gate });
                }
            }
        }
        portals
    }
}

/// `place` as the mesh has it: the cells of stairs are on their lower level.
pub(super) fn lowest(place: Place, levels: &[&Layout]) -> Place {
    let flight = levels.get(place.level).and_then(|layout| layout.flight_at(place.cell));
    let is_well = flight.is_some_and(|it| it.is_well());
    place.cell.on(place.level + usize::from(is_well))
}

/// Where one step from `place` leads, with every gate open.
pub(super) fn beyond(place: Place, toward: Facing, levels: &[&Layout]) -> Option<Place> {
    let (layout, side) = (levels.get(place.level)?, place.cell.side(toward));
    let tops_out = layout.flight_at(place.cell).is_some_and(|flight| {
        flight.is_joined && flight.slope == Slope::Up && flight.end() == side.beyond()
    });
    if tops_out {
        return Some(side.beyond().on(place.level.checked_sub(1)?));
    }
    layout.is_way(side).then(|| lowest(side.beyond().on(place.level), levels))
}
