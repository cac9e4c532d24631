//! A strip of the assembled dungeon, as solids that can be looked up by place.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, PoisonError, RwLock};

use glam::{Affine3A, Vec3};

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
        let solids = kit.pieces().iter().map(|piece| {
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
    grains: [i32; 12],
}

pub(super) struct Scene<'a> {
    pub solids: &'a KitSolids,
    pub kit: &'a Kit,
    pub layout: &'a Layout,
    pub options: Options,
    /// The cells whose pieces are to be audited.
    pub strip: Region,
    parts: Vec<PlacedSolid<'a>>,
    /// For each cell of the strip and its margin, the parts whose boxes reach into it.
    in_cell: Vec<Vec<u32>>,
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
        let parts = assemble(all).iter().flat_map(|placed| parts(placed, solids)).collect();
        let in_cell = vec![Vec::new(); (all.width() * all.height()) as usize];
        let mut scene = Self { solids, kit, layout, options, strip, parts, in_cell };
        for number in 0..scene.parts.len() {
            for cell in scene.cells_under(scene.parts[number].bounds).cells() {
                let slot = scene.slot(cell);
                scene.in_cell[slot].push(number as u32);
            }
        }
        scene
    }

    /// The parts that belong to the strip itself.
    pub fn own(&self) -> impl Iterator<Item = &PlacedSolid<'a>> {
        self.parts.iter().filter(|part| self.strip.contains(part.placed.cell))
    }

    /// Those, and the parts of the cells around it.
    pub fn near_strip(&self) -> impl Iterator<Item = &PlacedSolid<'a>> {
        self.parts.iter()
    }

    /// The fixed part of `placed`, if it reaches into the cell that it belongs to.
    pub fn fixed_part(&self, placed: &Placed) -> Option<&PlacedSolid<'a>> {
        self.over(placed.cell).find(|part| part.placed == *placed && part.when.is_none())
    }

    /// Each part whose box touches `place`, once.
    pub fn near(&self, place: Bounds) -> impl Iterator<Item = &PlacedSolid<'a>> {
        let cells = self.cells_under(place);
        cells.cells().flat_map(move |cell| {
            self.over(cell).filter(move |part| {
                let first_shared = || self.cell_at(part.bounds.min.max(place.min));
                part.bounds.touches(place) && first_shared() == cell
            })
        })
    }

    /// How `part` stands after `to_frame`, as a key to remember things by.
    pub fn pose(&self, part: &PlacedSolid, to_frame: Affine3A) -> Pose {
        let mut local = to_frame * part.transform;
        local.translation /= self.kit.cell_size();
        let grains = local.to_cols_array().map(|it| (it / GRAIN + 0.5f32.copysign(it)) as i32);
        Pose { solid: (part.placed.piece, part.index), grains }
    }

    /// The transform that `pose` stands for. What is remembered must be worked out from this, or
    /// it would depend on which of many nearly equal poses came first.
    pub fn transform_of(&self, pose: Pose) -> Affine3A {
        let mut local = Affine3A::from_cols_array(&pose.grains.map(|it| it as f32 * GRAIN));
        local.translation *= self.kit.cell_size();
        local
    }

    fn over(&self, cell: Cell) -> impl Iterator<Item = &PlacedSolid<'a>> {
        self.in_cell[self.slot(cell)].iter().map(|&number| &self.parts[number as usize])
    }

    fn cells_under(&self, place: Bounds) -> Region {
        Region { min: self.cell_at(place.min), max: self.cell_at(place.max) }
    }

    /// The cell under `point`, or the nearest one of the scene.
    fn cell_at(&self, point: Vec3) -> Cell {
        let Region { min, max } = self.strip.grown(MARGIN);
        let cell = Cell::from_world(point, self.kit.cell_size());
        Cell::new(cell.x.clamp(min.x, max.x), cell.y.clamp(min.y, max.y))
    }

    fn slot(&self, cell: Cell) -> usize {
        let all = self.strip.grown(MARGIN);
        ((cell.y - all.min.y) * all.width() + cell.x - all.min.x) as usize
    }
}

fn parts<'a>(
    placed: &Placed,
    solids: &'a KitSolids,
) -> impl Iterator<Item = PlacedSolid<'a>> + use<'a> {
    let (placed, kit, solids) = (*placed, &solids.kit, solids.of(placed.piece));
    let leaves = (1..).zip(&kit.piece(placed.piece).leaves).flat_map(move |(index, leaf)| {
        [(Gates::Closed, 0.0), (Gates::Open, 1.0)]
            .map(|(when, openness)| (index, Some(when), placed.motion(leaf).at(openness)))
    });
    let poses = [(0, None, Affine3A::IDENTITY)].into_iter().chain(leaves);
    poses.filter_map(move |(index, when, moved)| {
        let (solid, transform) = (&solids[index], placed.transform() * moved);
        let bounds = solid.bounds()?.transformed(transform);
        Some(PlacedSolid { placed, solid, index, when, transform, bounds })
    })
}

/// Results that are worked out once, and then shared between threads.
pub(super) struct Memo<K, V>(RwLock<HashMap<K, Arc<V>>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<K: Eq + Hash, V> Memo<K, V> {
    pub fn get(&self, key: K, work_out: impl FnOnce() -> V) -> Arc<V> {
        let known = self.0.read().unwrap_or_else(PoisonError::into_inner).get(&key).cloned();
        known.unwrap_or_else(|| {
            let value = Arc::new(work_out());
            let mut all = self.0.write().unwrap_or_else(PoisonError::into_inner);
            all.entry(key).or_insert(value).clone()
        })
    }
}
