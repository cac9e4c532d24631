//! A strip of the assembled dungeon, as triangle meshes (solids) in a spatial index.

use std::collections::HashMap;

use glam::{Affine3A, Mat3A, UVec3, Vec3, Vec3A, Vec4};
use rayon::prelude::*;

use super::Assemble;
use crate::assembly::{Body, Options, Placed};
use crate::kit::solid::Solid;
use crate::kit::{Bounds, Cut, Kit, PieceId};
use crate::layout::{ByCell, Cell, Level, Region};

/// How many cells around a strip are assembled with it.
const MARGIN: i32 = 3;
/// Poses are quantised to this fraction of a cell, so that nearly equal ones share a cache entry.
/// The error must stay well under the distance at which two faces are in one plane.
const QUANTUM: f32 = 1.0 / 16384.0;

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

/// The pieces in and around a strip, and the solids of those that are cut.
pub(super) struct StripPieces {
    strip: Region,
    all: Vec<Placed>,
    cut: HashMap<(PieceId, Cut), Solid>,
}

impl StripPieces {
    pub fn new(strip: Region, kit: &Kit, assemble: Assemble) -> Self {
        let (all, mut cut) = (assemble(strip.grown(MARGIN)), HashMap::new());
        for placed in &all {
            if let Some(shape) = placed.cut {
                cut.entry((placed.piece, shape)).or_insert_with(|| Solid::new(&placed.meshes(kit)));
            }
        }
        Self { strip, all, cut }
    }
}

/// The state of the gates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GateState {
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
    /// For a leaf, the state of the gates in which it stands here.
    pub when: Option<GateState>,
    pub transform: Affine3A,
    pub bounds: Bounds,
    /// Its index among the parts of its scene.
    pub number: u32,
}

impl PlacedSolid<'_> {
    pub fn is_there(&self, gates: GateState) -> bool {
        self.when.is_none_or(|when| when == gates)
    }

    /// Whether it belongs to the shell, and so stands in one of a few poses on the grid.
    pub fn is_shell(&self) -> bool {
        self.placed.role.is_shell()
    }

    /// Whether it is cut or slanted. No other part is likely to meet its neighbours in the same way,
    /// so results are not cached for it.
    pub fn is_one_off(&self) -> bool {
        self.placed.cut.is_some() || self.placed.is_turned()
    }

    /// Its piece's position and rotation, without its scale.
    pub fn frame(&self) -> Affine3A {
        Affine3A::from_rotation_translation(self.placed.rotation(), self.placed.translation)
    }
}

/// A cache key: one solid of the kit, with its quantised transform in some frame.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Pose {
    solid: (PieceId, usize),
    /// The columns of the transform, as the bits of floats that are whole numbers of [`QUANTUM`].
    columns: [UVec3; 4],
}

pub(super) struct Scene<'a> {
    pub solids: &'a KitSolids,
    pub kit: &'a Kit,
    pub level: &'a Level,
    pub options: Options,
    pub body: Body,
    /// The cells whose pieces are to be audited.
    pub strip: Region,
    parts: Vec<PlacedSolid<'a>>,
    squares: Squares,
    /// For each square, the parts whose boxes reach into it.
    entries: ByCell<Entry>,
}

/// The grid of the spatial index. Its squares lie between the middles of cells, since pieces end at
/// cell sides and so touch fewer of these. Each is named for the cell at its north-west corner.
#[derive(Clone, Copy)]
struct Squares {
    all: Region,
    size: f32,
    /// The X and Y of the first square, and the distance to the last. Each is repeated, so that
    /// both corners of a box are converted at once.
    first: Vec4,
    span: Vec4,
}

impl Squares {
    fn new(all: Region, size: f32) -> Self {
        let twice =
            |cell: Cell| Vec4::new(cell.x as f32, cell.y as f32, cell.x as f32, cell.y as f32);
        Self { all, size, first: twice(all.min), span: twice(all.max) - twice(all.min) }
    }

    /// The square under `point`, or else the nearest.
    fn at(self, point: Vec3) -> Cell {
        self.under(Bounds { min: point, max: point }).min
    }

    #[inline]
    fn under(self, Bounds { min, max }: Bounds) -> Region {
        let squares = Vec4::new(min.x, min.z, max.x, max.z) / self.size - self.first;
        let squares = squares.max(Vec4::ZERO).min(self.span).as_ivec4();
        let square = |x, y| Cell::new(self.all.min.x + x, self.all.min.y + y);
        Region { min: square(squares.x, squares.y), max: square(squares.z, squares.w) }
    }
}

/// A part's entry in one square, with enough data to reject it without reading the part.
#[derive(Clone, Copy, Default)]
struct Entry {
    min: Vec3A,
    max: Vec3A,
    square: Cell,
    /// Whether it has an entry in the square to the west too, and in that to the north.
    continues: [bool; 2],
    number: u32,
}

impl<'a> Scene<'a> {
    pub fn new(
        solids: &'a KitSolids,
        level: &'a Level,
        options: Options,
        StripPieces { strip, all: pieces, cut }: &'a StripPieces,
    ) -> Self {
        let (kit, strip, all) = (&solids.kit, *strip, strip.grown(MARGIN));
        let mut parts = Vec::with_capacity(2 * pieces.len());
        for placed in pieces {
            let own = placed.cut.map(|shape| std::slice::from_ref(&cut[&(placed.piece, shape)]));
            add_parts(placed, own.unwrap_or(solids.of(placed.piece)), kit, &mut parts);
        }
        let squares = Squares::new(all, kit.cell_size());
        let under = Vec::from_iter(parts.iter().map(|part| squares.under(part.bounds)));
        let entries = ByCell::new(all, &under, |number, square| {
            let (Bounds { min, max }, first) = (parts[number].bounds, under[number].min);
            let continues = [square.x > first.x, square.y > first.y];
            Entry { min: min.into(), max: max.into(), square, continues, number: number as u32 }
        });
        let body = Body::of(kit, options);
        Self { solids, kit, level, options, body, strip, parts, squares, entries }
    }

    /// The parts that belong to the strip itself.
    pub fn own(&self) -> impl Iterator<Item = &PlacedSolid<'a>> {
        self.parts.iter().filter(|part| self.strip.contains(part.placed.cell))
    }

    /// The parts of the strip and of its margin.
    pub fn near_strip(&self) -> impl Iterator<Item = &PlacedSolid<'a>> {
        self.parts.iter()
    }

    /// The part of `placed` that does not move. It is found only if its box is near its origin.
    pub fn fixed_part(&self, placed: &Placed) -> Option<&PlacedSolid<'a>> {
        let origin = self.squares.at(placed.translation);
        let mut over =
            self.row(origin, origin.x).iter().map(|entry| &self.parts[entry.number as usize]);
        over.find(|part| part.placed == *placed && part.when.is_none())
    }

    /// Each part whose box touches `place`, once.
    pub fn near(&self, place: Bounds) -> impl Iterator<Item = &PlacedSolid<'a>> {
        self.near_among(place, u32::MAX)
    }

    /// Like [`Self::near`], but only parts before `part`, so that each touching pair is found once.
    pub fn near_and_before(
        &self,
        place: Bounds,
        part: &PlacedSolid,
    ) -> impl Iterator<Item = &PlacedSolid<'a>> {
        self.near_among(place, part.number)
    }

    #[inline]
    fn near_among(&self, place: Bounds, count: u32) -> impl Iterator<Item = &PlacedSolid<'a>> {
        let Region { min: first, max: last } = self.squares.under(place);
        let (min, max) = (Vec3A::from(place.min), Vec3A::from(place.max));
        let is_found = move |entry: &&Entry| {
            let is_repeat = entry.continues[0] & (entry.square.x > first.x)
                | entry.continues[1] & (entry.square.y > first.y);
            (entry.min.cmple(max) & min.cmple(entry.max)).all()
                & !is_repeat
                & (entry.number < count)
        };
        let rows = (first.y..last.y + 1).map(move |y| self.row(Cell::new(first.x, y), last.x));
        rows.flatten().filter(is_found).map(|entry| &self.parts[entry.number as usize])
    }

    /// The cache key for `part`, transformed by `to_frame`.
    pub fn pose(&self, part: &PlacedSolid, to_frame: Affine3A) -> Pose {
        let mut local = to_frame * part.transform;
        local.translation /= self.kit.cell_size();
        let Affine3A { matrix3: Mat3A { x_axis, y_axis, z_axis }, translation } = local;
        let columns = [x_axis, y_axis, z_axis, translation].map(|column| {
            // Adding 0 turns -0 into 0.
            ((column / QUANTUM).round() + 0.0).to_array().map(f32::to_bits).into()
        });
        Pose { solid: (part.placed.piece, part.index), columns }
    }

    /// The transform that `pose` stands for. A cached result must be computed from this, or it
    /// would depend on which of many nearly equal poses came first.
    pub fn transform_of(&self, pose: Pose) -> Affine3A {
        let decode = |column: UVec3| column.to_array().map(|bits| f32::from_bits(bits) * QUANTUM);
        let mut local = Affine3A::from_cols_array_2d(&pose.columns.map(decode));
        local.translation *= self.kit.cell_size();
        local
    }

    fn row(&self, first: Cell, last: i32) -> &[Entry] {
        self.entries.row(first, last).unwrap_or_default()
    }
}

fn add_parts<'a>(
    &placed: &Placed,
    solids: &'a [Solid],
    kit: &Kit,
    parts: &mut Vec<PlacedSolid<'a>>,
) {
    let fixed = placed.transform();
    let mut add = |index: usize, when, transform| {
        let solid = &solids[index];
        if let Some(bounds) = solid.bounds().map(|bounds| bounds.transformed(transform)) {
            let number = parts.len() as u32;
            parts.push(PlacedSolid { placed, solid, index, when, transform, bounds, number });
        }
    };
    add(0, None, fixed);
    for (index, leaf) in (1..).zip(&kit.piece(placed.piece).leaves) {
        for (when, openness) in [(GateState::Closed, 0.0), (GateState::Open, 1.0)] {
            add(index, Some(when), fixed * placed.motion(leaf).at(openness));
        }
    }
}
