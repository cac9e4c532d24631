//! Where a body can stand and walk: the tiles of every level, joined by the borders that they share.
//! Paths, markers and the walker all keep to it.

use std::ops::Range;

use glam::{IVec2, Vec2, Vec3};
use rayon::prelude::*;

use super::Stance;
use super::graph::{Graph, Portal};
use super::tiles::{self, CELL, Ground, Rect, Tile, point_of};
use crate::assembly::{Options, Ramp};
use crate::kit::Kit;
use crate::layout::{Cell, Facing, Gate, Layout, Level, Place, Region, Side};

pub(crate) struct FreeSpace {
    /// From the top level down, each in reading order.
    pub(super) tiles: Vec<Tile>,
    /// For each level, where its tiles begin; and then where the last ends.
    first_tiles: Vec<usize>,
    pub(super) graph: Graph,
    /// For each tile, a number that it shares with all that it leads to when every gate is open.
    pub islands: Vec<u32>,
}

impl FreeSpace {
    /// The part of it that is in `region`, for a body of `radius` metres.
    pub fn new(layout: &Layout, kit: &Kit, options: Options, radius: f32, region: Region) -> Self {
        let (mut tiles, mut first_tiles) = (Vec::new(), vec![0]);
        for (index, level) in layout.iter().enumerate() {
            let above = index.checked_sub(1).map(|above| &layout[above]);
            tiles.append(&mut tiles::carve((level, above), kit, options, radius, region));
            first_tiles.push(tiles.len());
        }
        let count = tiles.len();
        let space = Self { tiles, first_tiles, graph: Graph::default(), islands: Vec::new() };
        let portals = (0..count as u32)
            .into_par_iter()
            .flat_map_iter(|tile| space.find_portals(tile, layout));
        let graph = Graph::new(count, portals.collect());
        Self { islands: graph.parts(|_| true), graph, ..space }
    }

    pub(super) fn tile(&self, tile: u32) -> &Tile {
        &self.tiles[tile as usize]
    }

    pub fn level_of(&self, tile: u32) -> usize {
        self.first_tiles.partition_point(|&first| first <= tile as usize) - 1
    }

    /// The tiles in the square of a cell.
    pub(super) fn tiles_at(&self, Place { level, cell }: Place) -> Range<u32> {
        let Some(&[first, end]) = self.first_tiles.get(level..level + 2) else { return 0..0 };
        let first = first + self.tiles[first..end].partition_point(|tile| tile.square < cell);
        let count = self.tiles[first..end].iter().take_while(|tile| tile.square == cell).count();
        first as u32..(first + count) as u32
    }

    /// The gate that fills `tile`, if that is closed now.
    pub(super) fn closed_gate<'a>(&self, tile: u32, layout: &'a Layout) -> Option<&'a Gate> {
        let side = self.tile(tile).gate?;
        layout.get(self.level_of(tile))?.gate_on(side).filter(|gate| !gate.open)
    }

    /// The tiles of `place` and of the cells that it opens on, but for those in closed gates.
    pub(super) fn tiles_around(&self, layout: &Layout, place: Place) -> impl Iterator<Item = u32> {
        let here = lowest(place, layout);
        let level = layout.get(here.level).filter(|level| level.is_floor(here.cell));
        let is_open = move |facing: &Facing| {
            level.is_some_and(|level| {
                level.gate_on(here.cell.side(*facing)).is_none_or(|gate| gate.open)
            })
        };
        let neighbours = Facing::ALL
            .into_iter()
            .filter(is_open)
            .filter_map(move |facing| beyond(here, facing, layout));
        let around = Region::from(here.cell).grown(1);
        let tiles: Vec<u32> = match level.filter(|level| level.outline().is_warped_in(around)) {
            None => neighbours.chain([here]).flat_map(|place| self.tiles_at(place)).collect(),
            Some(level) => {
                let joined = joined_around(here.cell, level);
                let by_stairs = neighbours.filter(|next| next.level != here.level);
                let near =
                    around.grown(1).cells().flat_map(|square| self.tiles_at(square.on(here.level)));
                let near = near.filter(|&tile| joined.contains(&self.tile(tile).cell));
                near.chain(by_stairs.flat_map(|place| self.tiles_at(place))).collect()
            }
        };
        tiles.into_iter().filter(|&tile| self.closed_gate(tile, layout).is_none())
    }

    /// The free spot nearest to `target`, in or beside `place`.
    pub fn nearest_spot(
        &self,
        layout: &Layout,
        kit: &Kit,
        place: Place,
        target: Vec3,
    ) -> Option<Stance> {
        let target = point_of(target, kit);
        let nearest = |tile| {
            let Rect { min, max } = self.tile(tile).rect;
            (tile, target.clamp(min.as_vec2(), max.as_vec2()))
        };
        let spots = self.tiles_around(layout, place).map(nearest);
        let (tile, point) =
            spots.min_by(|a, b| a.1.distance(target).total_cmp(&b.1.distance(target)))?;
        Some(self.stance_on(tile, point, layout, kit))
    }

    /// The middle of the largest tile of floor in or beside `place`. Its own tiles count double.
    pub fn roomiest_spot(&self, layout: &Layout, kit: &Kit, place: Place) -> Option<Stance> {
        let rank = |&tile: &u32| {
            let Tile { rect, ground, cell, .. } = self.tile(tile);
            let weight = if *cell == place.cell { 2 } else { 1 };
            (matches!(ground, Ground::Floor(_)), weight * rect.area())
        };
        let tile = self.tiles_around(layout, place).max_by_key(rank)?;
        Some(self.stance_on(tile, self.tile(tile).rect.middle(), layout, kit))
    }

    /// The first side of the gate that would hit a body at `stance` if it closed.
    pub fn gate_under(&self, layout: &Layout, kit: &Kit, stance: Stance) -> Option<Side> {
        let point = point_of(stance.position, kit).round().as_ivec2();
        let tiles = self.tiles_around(layout, stance.place).map(|tile| self.tile(tile));
        let gates = tiles.filter(|tile| tile.rect.contains(point)).map(|tile| tile.gate);
        // On a border, a free tile counts before a gate's.
        gates.min().flatten()
    }

    fn stance_on(&self, tile: u32, point: Vec2, layout: &Layout, kit: &Kit) -> Stance {
        let (level, &Tile { cell, ground, .. }) = (self.level_of(tile), self.tile(tile));
        let from_middle = (point - Rect::of_cell(cell).middle()) / CELL as f32;
        let on_steps = Ramp::at(cell, from_middle, &layout[level]).rise * kit.relief_height();
        let position =
            ground.position(point, kit) + Vec3::Y * (on_steps + kit.floor_of_level(level));
        // Stairs belong to both of their levels, and the height says which.
        let is_on_stairs = matches!(ground, Ground::Flight(flight) if flight.is_joined);
        let level = if is_on_stairs { layout.place_at(position, kit).level } else { level };
        Stance { place: cell.on(level), position }
    }

    fn find_portals(&self, from: u32, layout: &Layout) -> Vec<Portal> {
        let (tile, mut portals) = (self.tile(from), Vec::new());
        let here = tile.square.on(self.level_of(from));
        let borders = Rect::of_cell(tile.square);
        let own = self.tiles_at(here);
        for toward in Facing::ALL {
            let ahead = IVec2::from(toward.delta());
            let front = |rect: tiles::Rect| rect.min.dot(ahead).max(rect.max.dot(ahead));
            let others = match front(tile.rect) == front(borders) {
                true => beyond(here, toward, layout).map_or(0..0, |place| self.tiles_at(place)),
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

/// `cell`, and those of the eight around it that one can walk to in two steps. Off the grid, a tile
/// may touch any of theirs.
fn joined_around(cell: Cell, level: &Level) -> Vec<Cell> {
    let steps = cell.sides().into_iter().filter(|&side| level.can_cross(side));
    let turns = |first: Side| {
        [first.facing.left(), first.facing.right()].map(|way| first.beyond().side(way))
    };
    let second_steps = steps.clone().flat_map(turns).filter(|&side| level.can_cross(side));
    steps.chain(second_steps).map(Side::beyond).chain([cell]).collect()
}

/// `place` as the space has it: the cells of stairs are on their lower level.
pub(super) fn lowest(place: Place, layout: &Layout) -> Place {
    let flight = layout.get(place.level).and_then(|level| level.flight_at(place.cell));
    let is_well = flight.is_some_and(|flight| flight.is_well());
    place.cell.on(place.level + usize::from(is_well))
}

/// The square that one step from that of `place` may lead to, with every gate open. A slanted side
/// does not part two squares: if it has a wall, that is elsewhere, and has been cut out of the tiles.
pub(super) fn beyond(place: Place, toward: Facing, layout: &Layout) -> Option<Place> {
    let (level, side) = (layout.get(place.level)?, place.cell.side(toward));
    let tops_out = level
        .flight_at(place.cell)
        .is_some_and(|flight| flight.climbs_to_level_above() && flight.end() == side.beyond());
    if tops_out {
        return Some(side.beyond().on(place.level.checked_sub(1)?));
    }
    let leads_on = level.is_passable(side) || level.outline().is_slanted(side);
    leads_on.then(|| lowest(side.beyond().on(place.level), layout))
}
