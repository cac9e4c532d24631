//! A strip of the assembled dungeon, as solids that can be looked up by place.

use glam::{Affine3A, Mat3A, Vec3, Vec3A};
use rayon::prelude::*;

use super::Assemble;
use crate::assembly::{Options, Placed};
use crate::kit::solid::Solid;
use crate::kit::{Bounds, Kit, PieceId};
use crate::layout::{Cell, Layout, Region};

/// How many cells around a strip are assembled with it.
const MARGIN: i32 = 3;
/// Poses are rounded to this share of a cell, so that equal ones are known as such.
const GRAIN: f32 = 1.0 / 4096.0;

/// The solids of a kit: for each piece its fixed meshes, then each of its leaves.
pub(super) struct KitSolids {
    pub kit: Kit,
    solids: Vec<Vec<Solid>>,
}

impl KitSolids {
    pub fn new(kit: &Kit) -> Self {
        let solids = kit.pieces().par_iter().map(|piece| {
            let leaves = piece.leaves.iter().map(|leaf| &leaf.meshes);
            [&piece.meshes].into_iter().chain(leaves).map(|meshes| Solid::new(meshes)).collect()
        });
        Self { kit: kit.clone(), solids: solids.collect() }
    }

    pub fn of(&self, piece: PieceId) -> &[Solid] {
        &self.solids[piece.0 as usize]
    }
}

/// The state of the gates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gates {
    Open,
    Closed,
}

/// A placed piece's fixed meshes, or one of its leaves at one end of its travel.
#[derive(Clone, Copy)]
pub(super) struct PlacedSolid<'a> {
    pub placed: Placed,
    pub solid: &'a Solid,
    /// Which of the piece's solids it is.
    pub index: usize,
    /// For a leaf, when it stands here.
    pub when: Option<Gates>,
    pub transform: Affine3A,
    pub bounds: Bounds,
}

impl PlacedSolid<'_> {
    pub fn is_there(&self, gates: Gates) -> bool {
        self.when.is_none_or(|when| when == gates)
    }

    /// Whether it belongs to the shell, and so stands in one of a few poses on the grid.
    pub fn is_shell(&self) -> bool {
        self.placed.role.is_shell()
    }

    /// Its piece's place and turn, without its scale.
    pub fn frame(&self) -> Affine3A {
        Affine3A::from_rotation_translation(self.placed.rotation(), self.placed.translation)
    }
}

/// One solid of the kit, as it stands in some frame.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Pose {
    solid: (PieceId, usize),
    /// The bits of whole numbers.
    grains: [[u32; 3]; 4],
}

pub(super) struct Scene<'a> {
    pub solids: &'a KitSolids,
    pub kit: &'a Kit,
    pub layout: &'a Layout,
    pub options: Options,
    /// The cells whose pieces are to be audited.
    pub strip: Region,
    parts: Vec<PlacedSolid<'a>>,
    /// The strip and its margin.
    all: Region,
    /// The parts whose boxes reach into each cell of that, in reading order.
    entries: Vec<Entry>,
    /// For each of those cells, and one more, how many entries come before its own.
    starts: Vec<u32>,
}

/// A part in one cell, with all that is needed to pass it over.
#[derive(Clone, Copy, Default)]
struct Entry {
    min: Vec3A,
    max: Vec3A,
    cell: Cell,
    /// Whether it has an entry in the cell to the west too, and in that to the north.
    goes_on: [bool; 2],
    number: u32,
}

impl<'a> Scene<'a> {
    pub fn new(
        solids: &'a KitSolids,
        layout: &'a Layout,
        options: Options,
        strip: Region,
        assemble: Assemble,
    ) -> Self {
        let (kit, all) = (&solids.kit, strip.grown(MARGIN));
        let pieces = assemble(all);
        let (mut parts, entries, starts) =
            (Vec::with_capacity(2 * pieces.len()), Vec::new(), Vec::new());
        pieces.iter().for_each(|placed| add_parts(placed, solids, &mut parts));
        let mut scene = Self { solids, kit, layout, options, strip, parts, all, entries, starts };
        scene.index();
        scene
    }

    fn index(&mut self) {
        let under = Vec::from_iter(self.parts.iter().map(|part| self.cells_under(part.bounds)));
        let mut starts = vec![0; self.slot(self.all.max) + 2];
        under.iter().for_each(|cells| cells.cells().for_each(|cell| starts[self.slot(cell)] += 1));
        (1..starts.len()).for_each(|slot| starts[slot] += starts[slot - 1]);
        // Each count is now the end of its cell's entries, and is brought back to their start.
        let mut entries = vec![Entry::default(); starts[starts.len() - 1] as usize];
        for (number, (part, cells)) in self.parts.iter().zip(under).enumerate().rev() {
            let (min, max) = (part.bounds.min.into(), part.bounds.max.into());
            for cell in cells.cells() {
                let (start, goes_on) =
                    (&mut starts[self.slot(cell)], [cell.x > cells.min.x, cell.y > cells.min.y]);
                *start -= 1;
                entries[*start as usize] = Entry { min, max, cell, goes_on, number: number as u32 };
            }
        }
        (self.entries, self.starts) = (entries, starts);
    }

    /// The parts that belong to the strip itself.
    pub fn own(&self) -> impl Iterator<Item = &PlacedSolid<'a>> {
        self.parts.iter().filter(|part| self.strip.contains(part.placed.cell))
    }

    /// Those, and the parts of the cells around it.
    pub fn near_strip(&self) -> impl Iterator<Item = &PlacedSolid<'a>> {
        self.parts.iter()
    }

    /// The fixed part of `placed`, if it is anywhere near its origin.
    pub fn fixed_part(&self, placed: &Placed) -> Option<&PlacedSolid<'a>> {
        let origin = self.cell_at(placed.translation);
        let mut over = self.row(origin, origin.x).iter().map(|it| &self.parts[it.number as usize]);
        over.find(|part| part.placed == *placed && part.when.is_none())
    }

    /// Each part whose box touches `place`, once.
    pub fn near(&self, place: Bounds) -> impl Iterator<Item = &PlacedSolid<'a>> {
        let Region { min: first, max: last } = self.cells_under(place);
        let (min, max) = (Vec3A::from(place.min), Vec3A::from(place.max));
        let is_found = move |it: &&Entry| {
            let is_repeat =
                it.goes_on[0] & (it.cell.x > first.x) | it.goes_on[1] & (it.cell.y > first.y);
            (it.min.cmple(max) & min.cmple(it.max)).all() & !is_repeat
        };
        let rows = (first.y..last.y + 1).map(move |y| self.row(Cell::new(first.x, y), last.x));
        rows.flatten().filter(is_found).map(|entry| &self.parts[entry.number as usize])
    }

    /// How `part` stands after `to_frame`, as a key to remember things by.
    pub fn pose(&self, part: &PlacedSolid, to_frame: Affine3A) -> Pose {
        let mut local = to_frame * part.transform;
        local.translation /= self.kit.cell_size();
        let Affine3A { matrix3: Mat3A { x_axis, y_axis, z_axis }, translation } = local;
        let grains = [x_axis, y_axis, z_axis, translation].map(|it| {
            // Adding 0 makes one number of the two zeros.
            ((it / GRAIN).round() + 0.0).to_array().map(f32::to_bits)
        });
        Pose { solid: (part.placed.piece, part.index), grains }
    }

    /// The transform that `pose` stands for. What is remembered must be worked out from this, or
    /// it would depend on which of many nearly equal poses came first.
    pub fn transform_of(&self, pose: Pose) -> Affine3A {
        let mut local = Affine3A::from_cols_array_2d(
            &pose.grains.map(|column| column.map(|it| f32::from_bits(it) * GRAIN)),
        );
        local.translation *= self.kit.cell_size();
        local
    }

    /// The entries of the cells from `first` to the column `last`.
    fn row(&self, first: Cell, last: i32) -> &[Entry] {
        let (first, last) = (self.slot(first), self.slot(Cell::new(last.max(first.x), first.y)));
        &self.entries[self.starts[first] as usize..self.starts[last + 1] as usize]
    }

    fn cells_under(&self, place: Bounds) -> Region {
        Region { min: self.cell_at(place.min), max: self.cell_at(place.max) }
    }

    /// The cell whose middle is north-west of `point`, or the nearest one of the scene. Pieces end at
    /// the sides of cells, so they touch fewer of the squares between middles.
    #[inline]
    fn cell_at(&self, point: Vec3) -> Cell {
        let Region { min, max } = self.all;
        let size = self.kit.cell_size();
        let cell = Cell::from_world(point - size / 2.0, size);
        Cell::new(cell.x.clamp(min.x, max.x), cell.y.clamp(min.y, max.y))
    }

    fn slot(&self, cell: Cell) -> usize {
        let all = self.all;
        ((cell.y - all.min.y) * all.width() + cell.x - all.min.x) as usize
    }
}

fn add_parts<'a>(&placed: &Placed, solids: &'a KitSolids, parts: &mut Vec<PlacedSolid<'a>>) {
    let (kit, solids, fixed) = (&solids.kit, solids.of(placed.piece), placed.transform());
    let mut add = |index: usize, when, transform| {
        let solid = &solids[index];
        let bounds = solid.bounds().map(|bounds| bounds.transformed(transform));
        parts.extend(bounds.map(|bounds| PlacedSolid {
            placed,
            solid,
            index,
            when,
            transform,
            bounds,
        }));
    };
    add(0, None, fixed);
    for (index, leaf) in (1..).zip(&kit.piece(placed.piece).leaves) {
        for (when, openness) in [(Gates::Closed, 0.0), (Gates::Open, 1.0)] {
            add(index, Some(when), fixed * placed.motion(leaf).at(openness));
        }
    }
}
