//! Offsets against z-fighting: the flicker of two faces that lie in one plane.
//!
//! Steps run into walls, and footings into posts, in ways that a kit was not modelled for. Each
//! such piece is moved by the smallest offset that takes its [`Plane`]s out of the planes of the
//! pieces placed before it.

use std::cell::OnceCell;
use std::collections::HashMap;

use foldhash::fast::FixedState;
use glam::Vec3;

use super::{Anchor, Placed, Shell};
use crate::kit::{Bounds, Form, Kit, PieceId, Plane, Role};
use crate::layout::{Cell, Facing, Region};

/// In cells: the unit that offsets are multiples of, and the least distance between two planes.
pub(super) const OFFSET_STEP: f32 = 0.00031;
pub(super) const MIN_DISTANCE: f32 = 0.00022;
const MAX_STEPS: i8 = 10;
/// How far away a piece may be, in cells, and still affect the offset of another.
pub(super) const REACH: i32 = 2;

/// The order in which pieces are offset. Each layer moves out of the planes of the earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layer {
    /// Walls, gates and plain floors, which never move.
    Fixed,
    Terrace,
    /// Footings and linings that run east and west. The `Cross` layers have the others, which meet
    /// these at corners.
    Footing,
    CrossFooting,
    JointFooting,
    Lining,
    CrossLining,
    Plinth,
    Rail,
    Newel,
    Steps,
    Stairs,
    Portal,
    Prop,
}

impl Layer {
    /// Gives `placed` its layer's starting offset to the south-east. Pieces end at the sides of
    /// their cells, so without this the ends of different layers would share planes.
    pub fn stagger(self, placed: Placed, kit: &Kit) -> Placed {
        let steps = match self {
            Self::Footing | Self::CrossFooting => 1.0,
            Self::JointFooting | Self::Lining | Self::CrossLining => 2.0,
            Self::Rail => 3.0,
            Self::Terrace => -1.0,
            Self::Stairs => -2.0,
            _ => 0.0,
        };
        // Sloping faces are not measured, so the layers that meet at corners start well apart.
        let up = if matches!(self, Self::CrossFooting | Self::CrossLining) { -4.0 } else { 0.0 };
        let shift = Vec3::new(steps, up, steps) * OFFSET_STEP * kit.cell_size();
        Placed { translation: placed.translation + shift, ..placed }
    }
}

/// A spatial index of the pieces whose positions are final.
struct PieceIndex<'a> {
    kit: &'a Kit,
    pieces: Vec<Entry>,
    over_cell: HashMap<Cell, Vec<usize>, FixedState>,
}

struct Entry {
    placed: Placed,
    layer: Layer,
    bounds: Bounds,
    planes: OnceCell<Vec<Plane>>,
}

impl Shell<'_> {
    /// Offsets the movable `pieces` against each other, and against the fixed `others`.
    pub(super) fn prevent_z_fighting(&self, pieces: &mut [Placed], others: &[Placed]) {
        let mut order =
            Vec::from_iter(pieces.iter_mut().map(|placed| (self.layer_of(placed), placed)));
        order.sort_by_key(|&(layer, _)| layer);
        let mut index = PieceIndex::new(self.kit, others);
        for (layer, placed) in order {
            if layer != Layer::Fixed {
                *placed = index.offset(layer.stagger(*placed, self.kit), layer);
            }
            index.add(*placed, layer);
        }
    }

    /// Offsets a portal, or the shaft around one, against the nearby walls and the piece `inner`.
    pub(super) fn clear_of_walls(&self, placed: Placed, inner: Option<Placed>) -> Placed {
        let mut others = Vec::from_iter(inner);
        self.place_walls(Region::from(inner.unwrap_or(placed).cell).grown(REACH), &mut others);
        PieceIndex::new(self.kit, &others).offset(placed, Layer::Portal)
    }

    /// Offsets a torch against the bumps of the `slab` that its bracket is sunk into.
    pub(super) fn clear_of_slab(&self, torch: Placed, slab: Placed) -> Placed {
        PieceIndex::new(self.kit, &[slab]).offset(torch, Layer::Prop)
    }

    /// Offsets the `upper` course of a tall room against the walls and gates of `region`. A slab is
    /// not moved along itself, or it would part from the next.
    pub(super) fn clear_of_lower_course(&self, upper: &mut [Placed], region: Region) {
        let (around, mut lower) = (region.grown(REACH), Vec::new());
        self.place_walls(around, &mut lower);
        let gates = self.level.gates_in(around.grown(1)).filter(|gate| gate.is_first());
        lower.extend(gates.filter_map(|gate| self.gate(gate)));
        let index = PieceIndex::new(self.kit, &lower);
        for placed in upper {
            let shift = index.offset(*placed, Layer::Footing).translation - placed.translation;
            let along = placed.side().map_or(Vec3::ZERO, |_| placed.rotation() * Vec3::X);
            placed.translation += shift.reject_from_normalized(along);
        }
    }

    /// Offsets `prop` sideways against any plates or kerbs that stand up from the floor under it.
    pub(super) fn clear_of_floors(&self, prop: Placed) -> Placed {
        let cells = Region::under(prop.bounds(self.kit), self.kit.cell_size());
        let floors = self.level.floor_in(cells).filter_map(|cell| self.floor(cell));
        let floors = floors.filter(|floor| has_kerbs(floor.piece, self.kit));
        let floors =
            Vec::from_iter(floors.map(|floor| self.layer_of(&floor).stagger(floor, self.kit)));
        if floors.is_empty() {
            return prop;
        }
        let moved = PieceIndex::new(self.kit, &floors).offset(prop, Layer::Prop).translation;
        Placed { translation: moved.with_y(prop.translation.y), ..prop }
    }

    fn layer_of(&self, placed: &Placed) -> Layer {
        let is_at_an_edge = |cell: Cell| {
            let is_lower = |facing| self.bottom(cell.step(facing)) < 0.0;
            self.level.floor_height(cell) != 0 || Facing::ALL.into_iter().any(is_lower)
        };
        match (placed.role, self.kit.piece(placed.piece).form, placed.anchor) {
            (Role::Floor, ..) if is_at_an_edge(placed.cell) => Layer::Terrace,
            (Role::Riser, Form::Plinth, _) => Layer::Plinth,
            (Role::Riser, Form::Newel, _) => Layer::Newel,
            (Role::Riser, _, Anchor::Vertex(_)) => Layer::JointFooting,
            (Role::Riser, _, Anchor::Wall(side)) => {
                let is_across = matches!(side.facing, Facing::East | Facing::West);
                match (self.level.is_ledge(side), is_across) {
                    (true, false) => Layer::Lining,
                    (true, true) => Layer::CrossLining,
                    (false, false) => Layer::Footing,
                    (false, true) => Layer::CrossFooting,
                }
            }
            (Role::Riser, ..) => Layer::Footing,
            (Role::Rail, ..) => Layer::Rail,
            (Role::Steps, ..) => Layer::Steps,
            (Role::Stairs, ..) => Layer::Stairs,
            (Role::Portal, ..) => Layer::Portal,
            _ => Layer::Fixed,
        }
    }
}

impl<'a> PieceIndex<'a> {
    fn new(kit: &'a Kit, fixed: &[Placed]) -> Self {
        let mut index = Self { kit, pieces: Vec::new(), over_cell: HashMap::default() };
        for &placed in fixed {
            index.add(placed, Layer::Fixed);
        }
        index
    }

    fn add(&mut self, placed: Placed, layer: Layer) {
        // A gate's leaves swing or slide out of its box.
        let open_leaves = self.kit.piece(placed.piece).leaves.iter().filter_map(|leaf| {
            Some(leaf.bounds()?.transformed(placed.transform() * leaf.motion.at(1.0)))
        });
        let bounds = open_leaves.fold(placed.bounds(self.kit), Bounds::union);
        for cell in Region::under(bounds, self.kit.cell_size()).cells() {
            self.over_cell.entry(cell).or_default().push(self.pieces.len());
        }
        self.pieces.push(Entry { placed, layer, bounds, planes: OnceCell::new() });
    }

    /// The planes of `placed` in the world, except the hidden downward faces below the floor.
    fn planes(&self, placed: &Placed) -> Vec<Plane> {
        let (transform, is_turned) =
            (placed.transform(), placed.is_turned() && placed.role.is_shell());
        // Of a slanted piece, only the level faces are still along the axes.
        let planes = self
            .kit
            .planes(placed.piece)
            .iter()
            .filter(|plane| !is_turned || plane.normal.y != 0.0);
        let planes = planes.map(|plane| plane.transformed(transform));
        planes.filter(|plane| plane.normal.y >= 0.0 || plane.bounds.min.y > 0.0).collect()
    }

    fn offset(&self, placed: Placed, layer: Layer) -> Placed {
        let size = self.kit.cell_size();
        let leeway = Vec3::splat(f32::from(MAX_STEPS + 1) * OFFSET_STEP * size);
        let bounds = placed.bounds(self.kit);
        let bounds = bounds.grown(leeway);
        let near = Region::under(bounds, size).cells().filter_map(|cell| self.over_cell.get(&cell));
        let mut near = Vec::from_iter(near.flatten().copied());
        near.sort_unstable();
        near.dedup();

        // For each axis: the offsets that would make two planes coincide, and the area shared.
        let mut clashes: [Vec<(f32, f32)>; 3] = Default::default();
        let own = self.planes(&placed);
        for other in near.into_iter().map(|index| &self.pieces[index]) {
            if other.layer == layer || !other.bounds.touches(bounds) {
                continue;
            }
            let planes = other.planes.get_or_init(|| self.planes(&other.placed));
            for &theirs in planes.iter().filter(|plane| plane.bounds.touches(bounds)) {
                let axis = theirs.axis();
                for ours in own.iter().filter(|plane| plane.normal == theirs.normal) {
                    let apart = theirs.bounds.center()[axis] - ours.bounds.center()[axis];
                    if apart.abs() < leeway.x {
                        clashes[axis].push((apart / size, ours.shared_area(theirs)));
                    }
                }
            }
        }
        let shift = Vec3::from(clashes.map(|along_axis| best_offset(&along_axis))) * size;
        // Floors move only vertically, or there would be gaps between them.
        let shift = if layer == Layer::Terrace { shift * Vec3::Y } else { shift };
        Placed { translation: placed.translation + shift, ..placed }
    }
}

/// Whether a floor has upright faces above the height at which props stand.
pub(super) fn has_kerbs(floor: PieceId, kit: &Kit) -> bool {
    let min_height = 10.0 * OFFSET_STEP * kit.cell_size();
    let is_kerb = |plane: &Plane| plane.normal.y == 0.0 && plane.bounds.max.y > min_height;
    kit.piece(floor).bounds.max.y > min_height && kit.planes(floor).iter().any(is_kerb)
}

/// The smallest of the offsets that leave the least area coplanar.
fn best_offset(clashes: &[(f32, f32)]) -> f32 {
    let coplanar_area = |by: f32| -> f32 {
        let near = clashes.iter().filter(|(at, _)| (at - by).abs() < MIN_DISTANCE);
        near.fold(0.0, |sum, (_, area)| sum + area)
    };
    let moves = (0..=MAX_STEPS)
        .flat_map(|steps| [-steps, steps])
        .map(|steps| f32::from(steps) * OFFSET_STEP);
    moves.min_by(|&a, &b| coplanar_area(a).total_cmp(&coplanar_area(b))).unwrap_or(0.0)
}
