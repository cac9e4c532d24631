//! Offsets against z-fighting: the flicker of two faces that lie in one plane.
//!
//! Steps run into walls, and slanted slabs into each other, in ways that a kit was not modelled for.
//! Each such piece is moved by the smallest offset that takes its faces out of the planes of the
//! pieces whose turn came before.

use std::ops::RangeInclusive;

use glam::{Quat, Vec3, Vec3A};

use super::{Anchor, Placed, Shell};
use crate::kit::{Bounds, Clash, Form, Kit, MAX_MOVE, Pose, Role};
use crate::layout::{ByCell, Cell, Facing, Region, Vertex};

const MAX_STEPS: i8 = 10;
/// The unit that offsets are multiples of, in cells.
pub(super) const OFFSET_STEP: f32 = MAX_MOVE / MAX_STEPS as f32;
/// The most steps by which a slanted slab is moved across itself. What hangs on it is further off.
pub(super) const SLAB_STEPS: i8 = 4;
/// The same for a post, which must still cover its slabs.
const POST_STEPS: i8 = 6;
/// So little shared area, in square cells, is not seen to flicker.
const NEGLIGIBLE: f32 = 1e-4;
/// How far away a piece may be, in cells, and still affect the offset of another.
pub(super) const REACH: i32 = 2;

/// The order in which pieces are offset. Each layer moves out of the planes of the earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layer {
    /// Square walls, gates and plain floors, which never move.
    Fixed,
    BentSlab,
    BentPost,
    UpperSlab,
    UpperPost,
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
    Water,
    /// What hangs on a wall, and what stands on the floor.
    Hung,
    Standing,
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
            _ => return placed,
        };
        let shift = Vec3::new(steps, 0.0, steps) * OFFSET_STEP * kit.cell_size();
        Placed { translation: placed.translation + shift, ..placed }
    }

    /// The steps that a piece may take along X, Y and Z. A slab does not move along itself, nor a
    /// tile sideways, or it would part from the next; and no wall is lifted off the floor.
    fn freedom(self) -> [RangeInclusive<i8>; 3] {
        let (any, none, down) = (-MAX_STEPS..=MAX_STEPS, 0..=0, -MAX_STEPS..=0);
        match self {
            Self::BentSlab => [none, down, -SLAB_STEPS..=SLAB_STEPS],
            Self::BentPost => [-POST_STEPS..=POST_STEPS, down, -POST_STEPS..=POST_STEPS],
            Self::UpperSlab => [none, any.clone(), any],
            Self::Terrace | Self::Water => [none.clone(), any, none],
            Self::Standing => [any.clone(), none, any],
            _ => [any.clone(), any.clone(), any],
        }
    }
}

/// A spatial index of numbered boxes.
struct PieceIndex {
    by_cell: ByCell<(usize, Bounds)>,
    cell_size: f32,
}

impl PieceIndex {
    fn new(boxes: impl Iterator<Item = (usize, Bounds)>, kit: &Kit) -> Self {
        let (boxes, cell_size) = (Vec::from_iter(boxes), kit.cell_size());
        let places = Vec::from_iter(boxes.iter().map(|it| Region::under(it.1, cell_size)));
        let all = Region::around(places.iter().flat_map(|place| [place.min, place.max]));
        let all = all.unwrap_or(Cell::default().into());
        Self { by_cell: ByCell::new(all, &places, |nth, _| boxes[nth]), cell_size }
    }

    /// The numbers of the boxes that touch `own`, which is one of them. Some come twice.
    fn touching(&self, own: Bounds) -> impl Iterator<Item = usize> {
        let Region { min, max } = Region::under(own, self.cell_size);
        let rows =
            (min.y..max.y + 1).filter_map(move |y| self.by_cell.row(Cell::new(min.x, y), max.x));
        rows.flatten().filter(move |other| other.1.touches(own)).map(|other| other.0)
    }
}

impl Shell<'_> {
    /// Offsets the movable `pieces` against each other, and against the `fixed` ones.
    pub(super) fn prevent_z_fighting(&self, pieces: &mut [Placed], fixed: &[Placed]) {
        let kit = self.kit;
        let turns = Vec::from_iter(pieces.iter().map(|placed| self.turn_of(placed)));
        let mut order =
            Vec::from_iter((0..pieces.len()).filter(|&nth| turns[nth].0 > Layer::Fixed));
        let Some(busy) = Region::around(order.iter().map(|&nth| pieces[nth].cell)) else { return };
        order.sort_by_key(|&nth| turns[nth]);

        let (busy, all) = (busy.grown(REACH + 1), pieces.iter().chain(fixed).enumerate());
        let near = all.filter(|(_, placed)| busy.contains(placed.cell));
        let index = PieceIndex::new(near.map(|(nth, placed)| (nth, reach_of(placed, kit))), kit);
        let (mut near, mut clashes) = (Vec::new(), Vec::new());
        for own in order {
            let (placed, turn @ (layer, _)) = (pieces[own], turns[own]);
            let is_earlier = |nth: &usize| turns.get(*nth).is_none_or(|&other| other < turn);
            near.clear();
            near.extend(index.touching(reach_of(&placed, kit)).filter(is_earlier));
            near.sort_unstable();
            near.dedup();
            let piece =
                |&nth: &usize| pieces.get(nth).unwrap_or_else(|| &fixed[nth - pieces.len()]);
            let others = near.iter().map(piece);
            pieces[own] = offset(layer.stagger(placed, kit), layer, others, kit, &mut clashes);
        }
    }

    /// Offsets a portal, or the shaft around one, against the nearby walls and kerbs, and the piece
    /// `inner`.
    pub(super) fn clear_of_walls(&self, placed: Placed, inner: Option<Placed>) -> Placed {
        let mut others = Vec::from_iter(inner.into_iter().chain(self.kerbs_under(&placed)));
        self.place_walls(Region::from(inner.unwrap_or(placed).cell).grown(REACH), &mut others);
        self.clear_of(placed, Layer::Portal, &others)
    }

    /// Offsets `prop` sideways against the kerbs under it.
    pub(super) fn clear_of_floors(&self, prop: Placed) -> Placed {
        self.clear_of(prop, Layer::Standing, &Vec::from_iter(self.kerbs_under(&prop)))
    }

    /// The floors under `placed` that have plates or kerbs standing up from them.
    fn kerbs_under(&self, placed: &Placed) -> impl Iterator<Item = Placed> {
        let cells = Region::under(placed.bounds(self.kit), self.kit.cell_size());
        let floors = self.level.floor_in(cells).filter_map(|cell| self.floor(cell));
        let floors = floors.filter(|floor| self.kit.profile().kerbed.contains(&floor.piece));
        floors.map(|floor| self.turn_of(&floor).0.stagger(floor, self.kit))
    }

    /// Offsets a piece of `layer` against `others`.
    pub(super) fn clear_of(&self, placed: Placed, layer: Layer, others: &[Placed]) -> Placed {
        let meets =
            |other: &&Placed| reach_of(other, self.kit).touches(reach_of(&placed, self.kit));
        offset(placed, layer, others.iter().filter(meets), self.kit, &mut Vec::new())
    }

    /// When a piece is offset. Slabs of one layer that overlap each other go by their ranks.
    fn turn_of(&self, placed: &Placed) -> (Layer, u8) {
        let is_at_an_edge = |cell: Cell| {
            let is_lower = |facing| self.bottom(cell.step(facing)) < 0.0;
            self.level.floor_height(cell) != 0 || Facing::ALL.into_iter().any(is_lower)
        };
        let is_bent = |cell| self.outline.is_bent(Vertex::north_west_of(cell));
        let layer = match (placed.role, self.kit.piece(placed.piece).form, placed.anchor) {
            (_, _, Anchor::Vertex(_)) if placed.is_upper => Layer::UpperPost,
            _ if placed.is_upper => Layer::UpperSlab,
            (Role::Wall, ..) if placed.rank > 0 => Layer::BentSlab,
            (Role::Post, _, Anchor::Vertex(cell)) if is_bent(cell) => Layer::BentPost,
            (Role::Floor, ..) if !self.level.is_flat() && is_at_an_edge(placed.cell) => {
                Layer::Terrace
            }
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
            (Role::Water, ..) => Layer::Water,
            _ => Layer::Fixed,
        };
        (layer, placed.rank)
    }
}

/// The box that `placed` stays in, however it is offset and its leaves are opened.
fn reach_of(placed: &Placed, kit: &Kit) -> Bounds {
    let own = kit.faces(placed.piece).bounds().unwrap_or_default();
    own.transformed(placed.transform()).grown(Vec3::splat(MAX_MOVE * kit.cell_size()))
}

/// `placed`, moved so that it shares the least area with `others`. `clashes` is scratch space.
fn offset<'a>(
    placed: Placed,
    layer: Layer,
    others: impl Iterator<Item = &'a Placed>,
    kit: &Kit,
    clashes: &mut Vec<Clash>,
) -> Placed {
    let pose = |&Placed { piece, translation, yaw, scale, .. }: &Placed| Pose {
        piece,
        translation,
        yaw,
        scale,
    };
    let turn = placed.rotation();
    clashes.clear();
    others.for_each(|other| kit.add_clashes(pose(&placed), turn, pose(other), clashes));
    let shared = |by: Vec3A| {
        let left = clashes.iter().filter(|clash| clash.remains(by));
        left.fold(0.0, |sum, clash| sum + clash.area).max(NEGLIGIBLE)
    };
    // Square pieces go by the world's axes, so that those in one row move the same way.
    let axes = if placed.rank > 0 { turn } else { Quat::IDENTITY };
    let (mut shift, mut least) = (Vec3A::ZERO, shared(Vec3A::ZERO));
    for (axis, steps) in Vec3A::AXES.into_iter().zip(layer.freedom()) {
        if least <= NEGLIGIBLE {
            break;
        }
        let from = shift;
        let tries = (1..=MAX_STEPS).flat_map(|far| [-far, far]).filter(|by| steps.contains(by));
        for by in tries.map(|by| from + axes * axis * (f32::from(by) * OFFSET_STEP)) {
            let area = shared(by);
            if area < least {
                (shift, least) = (by, area);
            }
        }
    }
    Placed { translation: placed.translation + Vec3::from(shift) * kit.cell_size(), ..placed }
}
