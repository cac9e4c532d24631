//! Divides each cell into small squares, and measures how much of each square is free of obstacles.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use foldhash::fast::FixedState;
use glam::IVec2;

use super::NavMesh;
use crate::assembly::on_plan;
use crate::kit::{Bounds, Kit};
use crate::layout::{Cell, Facing, Layout, Place};
use crate::play::free_space::beyond;
use crate::play::tiles::{CELL, Ground, Rect, Tile};

const MAX_PER_SIDE: f32 = 16.0;

/// The [`cover`](Lattice::cover) of a square that is all free.
pub(super) const WHOLE: u8 = u8::MAX;

/// A square's index. The squares of one cell are together, in reading order.
pub(super) type Square = usize;

/// How many squares a cell is across. A body smaller than the engine's grid needs a finer lattice.
pub(super) fn squares_per_side(cell_size: f32, radius: f32) -> i32 {
    let count = match radius < NavMesh::ENGINE_GRID {
        true => (cell_size / radius).ceil(),
        false => (cell_size / NavMesh::ENGINE_GRID).floor(),
    };
    count.clamp(1.0, MAX_PER_SIDE) as i32
}

pub(super) struct Lattice<'a> {
    pub layout: &'a Layout,
    pub per_side: i32,
    keys: BTreeSet<Place>,
    /// The cells that have any free space, in order.
    places: Vec<Place>,
    /// For each of those and each facing, the first square of the cell that a step leads to.
    next: Vec<[Option<Square>; 4]>,
    /// How much of each square is free, from 0 for none of it to [`WHOLE`].
    pub cover: Vec<u8>,
    /// The number of the mesh of each square that is not in its level's.
    apart: HashMap<Square, usize, FixedState>,
}

impl<'a> Lattice<'a> {
    /// `tiles` gives the free rectangles of each level, from the top down.
    pub fn new(layout: &'a Layout, tiles: impl Iterator<Item = Vec<Tile>>, per_side: i32) -> Self {
        let keys_on = |level: usize| layout[level].keys().iter().map(move |key| key.cell.on(level));
        let keys = (0..layout.count()).flat_map(keys_on).collect();
        let mut lattice = Self {
            layout,
            per_side,
            keys,
            places: Vec::new(),
            next: Vec::new(),
            cover: Vec::new(),
            apart: HashMap::default(),
        };
        for (level, tiles) in tiles.enumerate() {
            for of_cell in tiles.chunk_by(|a, b| a.square == b.square) {
                let leads_out =
                    matches!(of_cell[0].ground, Ground::Flight(flight) if !flight.is_joined);
                if !leads_out {
                    lattice.places.push(of_cell[0].square.on(level));
                    lattice.cover.extend(cover_of(of_cell, per_side));
                }
            }
        }
        let ways_on = |&place: &Place| {
            Facing::ALL.map(|toward| lattice.first_square(beyond(place, toward, layout)?))
        };
        lattice.next = lattice.places.iter().map(ways_on).collect();
        lattice
    }

    /// Gives the squares whose middles are under `bounds` to the mesh with this number.
    pub fn set_apart(&mut self, level: usize, bounds: Bounds, mesh: usize, kit: &Kit) {
        let [min, max] = [bounds.min, bounds.max]
            .map(|corner| (on_plan(corner, kit.cell_size()) * self.per_side as f32).round());
        let (min, max) = (min.as_ivec2(), max.as_ivec2());
        for on_map in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| IVec2::new(x, y))) {
            self.apart.extend(self.at(level, on_map).map(|square| (square, mesh)));
        }
    }

    /// The number of the mesh that `square` is in. A level's mesh has the level's number.
    pub fn mesh_of(&self, square: Square) -> usize {
        self.apart.get(&square).copied().unwrap_or(self.place(square).level)
    }

    pub fn per_cell(&self) -> usize {
        (self.per_side * self.per_side) as usize
    }

    pub fn squares_on(&self, level: usize) -> Range<Square> {
        let first = |level| self.places.partition_point(|place| place.level < level);
        first(level) * self.per_cell()..first(level + 1) * self.per_cell()
    }

    pub fn place(&self, square: Square) -> Place {
        self.places[square / self.per_cell()]
    }

    /// The floor cell that a square is in. That is not its place, where a wall is slanted.
    pub fn floor_cell(&self, square: Square, kit: &Kit) -> Cell {
        let Place { level, cell } = self.place(square);
        let middle = (self.on_map(square).as_vec2() + 0.5) / self.per_side as f32;
        let level = &self.layout[level];
        Some(level.outline_in(kit).cell_at(middle))
            .filter(|&found| level.is_floor(found))
            .unwrap_or(cell)
    }

    /// The column and row of a square within its cell.
    pub fn in_cell(&self, square: Square) -> IVec2 {
        let nth = (square % self.per_cell()) as i32;
        IVec2::new(nth % self.per_side, nth / self.per_side)
    }

    /// The column and row of a square on the whole map.
    pub fn on_map(&self, square: Square) -> IVec2 {
        let cell = self.place(square).cell;
        IVec2::new(cell.x, cell.y) * self.per_side + self.in_cell(square)
    }

    /// The square at a column and row of the whole map.
    pub fn at(&self, level: usize, on_map: IVec2) -> Option<Square> {
        let cell = Cell::from(on_map.div_euclid(IVec2::splat(self.per_side)).to_array());
        Some(self.first_square(cell.on(level))? + self.number_in_cell(on_map))
    }

    /// The square that one step leads to, which may be on another level.
    pub fn step(&self, square: Square, toward: Facing) -> Option<Square> {
        let (cell, to) =
            (square / self.per_cell(), self.in_cell(square) + IVec2::from(toward.delta()));
        let is_in_cell = to.min_element() >= 0 && to.max_element() < self.per_side;
        let first = match is_in_cell {
            true => cell * self.per_cell(),
            false => self.next[cell][toward as usize]?,
        };
        Some(first + self.number_in_cell(to))
    }

    pub fn neighbours(&self, square: Square) -> impl Iterator<Item = Square> {
        Facing::ALL.into_iter().filter_map(move |toward| self.step(square, toward))
    }

    /// Whether `square` is in a key's cell, where the mesh is left untrimmed to reach the key.
    pub fn is_by_a_key(&self, square: Square) -> bool {
        self.keys.contains(&self.place(square))
    }

    /// Whether `square` is on a flight or its landing, where the meshes of two levels may meet.
    pub fn is_by_stairs(&self, square: Square) -> bool {
        let Place { level, cell } = self.place(square);
        self.layout[level].is_flight(cell) || self.layout[level].is_landing(cell)
    }

    fn first_square(&self, place: Place) -> Option<Square> {
        Some(self.places.binary_search(&place).ok()? * self.per_cell())
    }

    fn number_in_cell(&self, at: IVec2) -> usize {
        let at = at.rem_euclid(IVec2::splat(self.per_side));
        (at.y * self.per_side + at.x) as usize
    }
}

/// How much of each square of one cell its `tiles` cover.
fn cover_of(tiles: &[Tile], per_side: i32) -> impl Iterator<Item = u8> {
    // Once they are scaled up, each square is as large as a cell was, so the areas are exact.
    let corner = Rect::of_cell(tiles[0].square).min;
    let scaled = move |Tile { rect, .. }: &Tile| Rect {
        min: (rect.min - corner) * per_side,
        max: (rect.max - corner) * per_side,
    };
    (0..per_side * per_side).map(move |nth| {
        let min = IVec2::new(nth % per_side, nth / per_side) * CELL;
        let parts = tiles.iter().map(|tile| scaled(tile).shared(Rect { min, max: min + CELL }));
        match parts.filter(Rect::has_area).map(Rect::area).sum::<i32>() {
            0 => 0,
            area => (area * i32::from(WHOLE) / (CELL * CELL)).max(1) as u8,
        }
    })
}
