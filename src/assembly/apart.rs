//! Keeps the pieces of a relief out of each other's planes, where they would flicker.
//!
//! Steps run into walls, and footings into posts, and nobody modelled them for that. So each is
//! moved by the fewest hairs that take its [`Plane`]s out of those of the pieces before it.

use std::cell::OnceCell;
use std::collections::HashMap;

use foldhash::fast::FixedState;
use glam::Vec3;

use super::{Anchor, Placed, Shell};
use crate::kit::{Bounds, Form, Kit, PieceId, Plane, Role};
use crate::layout::{Cell, Facing, Region};

/// In cells: one hair; and how near two planes may come.
pub(super) const HAIR: f32 = 0.00031;
const APART: f32 = 0.00022;
const MOST_HAIRS: i8 = 10;
/// How far away a piece may be, in cells, and still have a say in where another is moved.
pub(super) const REACH: i32 = 2;

/// The order in which pieces give way: each to the layers before its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layer {
    /// Walls, gates and plain floors, which never move.
    Fixed,
    Terrace,
    Footing,
    JointFooting,
    /// Those that run east and west, and then those that meet them at corners.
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
    /// Pieces end at the sides of their cells, so those that do begin a few hairs east and south.
    pub fn stagger(self, placed: Placed, kit: &Kit) -> Placed {
        let hairs = match self {
            Self::Footing => 1.0,
            Self::JointFooting | Self::Lining | Self::CrossLining => 2.0,
            Self::Rail => 3.0,
            Self::Terrace => -1.0,
            Self::Stairs => -2.0,
            _ => 0.0,
        };
        let shift = Vec3::new(hairs, 0.0, hairs) * HAIR * kit.cell_size();
        Placed { translation: placed.translation + shift, ..placed }
    }
}

/// The pieces that have their places.
struct Standing<'a> {
    kit: &'a Kit,
    pieces: Vec<Stood>,
    over_cell: HashMap<Cell, Vec<usize>, FixedState>,
}

struct Stood {
    placed: Placed,
    layer: Layer,
    bounds: Bounds,
    planes: OnceCell<Vec<Plane>>,
}

impl Shell<'_> {
    /// Moves those of `pieces` that give way. `others` are in the way too.
    pub(super) fn keep_apart(&self, pieces: &mut [Placed], others: &[Placed]) {
        let mut order = Vec::from_iter(pieces.iter_mut().map(|it| (self.layer_of(it), it)));
        order.sort_by_key(|&(layer, _)| layer);
        let mut standing = Standing::new(self.kit, others);
        for (layer, placed) in order {
            if layer != Layer::Fixed {
                *placed = standing.cleared(layer.stagger(*placed, self.kit), layer);
            }
            standing.add(*placed, layer);
        }
    }

    /// `portal`, out of the planes of the walls that it stands on or against.
    pub(super) fn clear_of_walls(&self, portal: Placed) -> Placed {
        let mut walls = Vec::new();
        self.place_walls(Region::from(portal.cell).grown(REACH), &mut walls);
        Standing::new(self.kit, &walls).cleared(portal, Layer::Portal)
    }

    /// `shaft`, out of the planes of the `portal` that it houses and of the walls that it stands on.
    pub(super) fn clear_of_portal(&self, shaft: Placed, portal: Placed) -> Placed {
        let mut others = vec![portal];
        self.place_walls(Region::from(portal.cell).grown(REACH), &mut others);
        Standing::new(self.kit, &others).cleared(shaft, Layer::Portal)
    }

    /// `prop`, out of the planes of any plates or kerbs that stand up from the floor under it.
    pub(super) fn clear_of_floors(&self, prop: Placed) -> Placed {
        let Bounds { min, max } = prop.bounds(self.kit);
        let [min, max] = [min, max].map(|it| Cell::from_world(it, self.kit.cell_size()));
        let floors = self.level.floor_in(Region { min, max }).filter_map(|cell| self.floor(cell));
        let floors = floors.filter(|it| has_kerbs(it.piece, self.kit));
        let floors = Vec::from_iter(floors.map(|it| self.layer_of(&it).stagger(it, self.kit)));
        if floors.is_empty() {
            return prop;
        }
        let moved = Standing::new(self.kit, &floors).cleared(prop, Layer::Prop).translation;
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
            (Role::Riser, _, Anchor::Wall(side)) if self.level.is_ledge(side) => {
                match side.facing {
                    Facing::North | Facing::South => Layer::Lining,
                    Facing::East | Facing::West => Layer::CrossLining,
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

impl<'a> Standing<'a> {
    fn new(kit: &'a Kit, fixed: &[Placed]) -> Self {
        let mut standing = Self { kit, pieces: Vec::new(), over_cell: HashMap::default() };
        fixed.iter().for_each(|&placed| standing.add(placed, Layer::Fixed));
        standing
    }

    fn add(&mut self, placed: Placed, layer: Layer) {
        let bounds = placed.bounds(self.kit);
        // A leaf may slide up or down, out of its gate's box.
        let travel = if placed.role == Role::Gate { self.kit.wall_height() } else { 0.0 };
        let bounds = bounds.grown(Vec3::Y * travel);
        for cell in self.cells_under(bounds).cells() {
            self.over_cell.entry(cell).or_default().push(self.pieces.len());
        }
        self.pieces.push(Stood { placed, layer, bounds, planes: OnceCell::new() });
    }

    fn cells_under(&self, Bounds { min, max }: Bounds) -> Region {
        let [min, max] = [min, max].map(|it| Cell::from_world(it, self.kit.cell_size()));
        Region { min, max }
    }

    /// Nobody looks from below the floor, so what faces down there is left out.
    fn planes(&self, placed: &Placed) -> Vec<Plane> {
        let transform = placed.transform();
        let planes = self.kit.planes(placed.piece).iter().map(|it| it.transformed(transform));
        planes.filter(|it| it.normal.y >= 0.0 || it.bounds.min.y > 0.0).collect()
    }

    fn cleared(&self, placed: Placed, layer: Layer) -> Placed {
        let size = self.kit.cell_size();
        let leeway = Vec3::splat(f32::from(MOST_HAIRS + 1) * HAIR * size);
        let bounds = placed.bounds(self.kit);
        let bounds = bounds.grown(leeway);
        let near = self.cells_under(bounds).cells().filter_map(|cell| self.over_cell.get(&cell));
        let mut near = Vec::from_iter(near.flatten().copied());
        near.sort_unstable();
        near.dedup();

        // For each axis, the moves along it that would make two planes meet, and by what area.
        let mut meetings: [Vec<(f32, f32)>; 3] = Default::default();
        let own = self.planes(&placed);
        for other in near.into_iter().map(|index| &self.pieces[index]) {
            if other.layer == layer || !other.bounds.touches(bounds) {
                continue;
            }
            let planes = other.planes.get_or_init(|| self.planes(&other.placed));
            for &theirs in planes.iter().filter(|it| it.bounds.touches(bounds)) {
                let axis = theirs.axis();
                for ours in own.iter().filter(|it| it.normal == theirs.normal) {
                    let apart = theirs.bounds.center()[axis] - ours.bounds.center()[axis];
                    if apart.abs() < leeway.x {
                        meetings[axis].push((apart / size, ours.shared_area(theirs)));
                    }
                }
            }
        }
        let shift = Vec3::from(meetings.map(|it| best_move(&it))) * size;
        // Floors only go up and down, or there would be chinks between them.
        let shift = if layer == Layer::Terrace { shift * Vec3::Y } else { shift };
        Placed { translation: placed.translation + shift, ..placed }
    }
}

/// Whether a floor has upright faces above the height at which props stand.
pub(super) fn has_kerbs(floor: PieceId, kit: &Kit) -> bool {
    let least = 10.0 * HAIR * kit.cell_size();
    kit.piece(floor).bounds.max.y > least
        && kit.planes(floor).iter().any(|it| it.normal.y == 0.0 && it.bounds.max.y > least)
}

/// The shortest of the moves that meet the least area.
fn best_move(meetings: &[(f32, f32)]) -> f32 {
    let met = |by: f32| -> f32 {
        meetings.iter().filter(|(at, _)| (at - by).abs() < APART).fold(0.0, |sum, it| sum + it.1)
    };
    let moves = (0..=MOST_HAIRS).flat_map(|it| [-it, it]).map(|hairs| f32::from(hairs) * HAIR);
    moves.min_by(|&a, &b| met(a).total_cmp(&met(b))).unwrap_or(0.0)
}
