//! Collision boxes, merged to be few and large, for a game's physics engine and for the walk test.

mod ramps;
mod slanted;
mod stairs;

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine3A, Quat, Vec3};

pub(crate) use ramps::{Ramp, flight_ramps};
use stairs::of_flight;
pub(super) use stairs::of_steps;

use super::gates::fills_doorway;
use super::{Anchor, Assembly, Options, Placed, Shell};
use crate::kit::profile::{Ends, LAYERS};
use crate::kit::{Bounds, Form, Kit, Leaf, Piece, Role, Span, Tag, Walls};
use crate::layout::{Cell, Facing, Flight, Gate, HEIGHTS, Layout, Level, Region, Side, Slope};

/// The minimum thickness of a wall's or a door leaf's box, in cells. A model may be a flat sheet.
pub(crate) const THINNEST: f32 = 0.02;
/// The thickness of a floor's box, in cells.
const FLOOR_DEPTH: f32 = 0.25;
/// A prop whose base is above this fraction of the wall height is overhead, and gets no collider.
const OVERHEAD: f32 = 0.85;

/// An upright box that a body cannot enter.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collider {
    /// The box, in the dungeon's own space, before it is turned by `yaw`.
    pub bounds: Bounds,
    /// Its rotation about the Y axis through its centre, in radians. It is 0 except at slanted walls.
    pub yaw: f32,
    /// The kind of object that the box covers.
    pub kind: ColliderKind,
    /// The level that it belongs to.
    pub level: usize,
}

impl Collider {
    fn new(bounds: Bounds, kind: ColliderKind) -> Self {
        Self { bounds, yaw: 0.0, kind, level: 0 }
    }

    /// The box that is `own` in the space of `placed`.
    fn turned(own: Bounds, placed: &Placed, kind: ColliderKind) -> Self {
        let (middle, half) =
            (placed.transform().transform_point3(own.center()), own.size() * placed.scale / 2.0);
        Self {
            yaw: placed.yaw,
            ..Self::new(Bounds { min: middle - half, max: middle + half }, kind)
        }
    }

    /// Its eight corners once it is turned, in the order of [`Bounds::corners`].
    pub fn corners(&self) -> [Vec3; 8] {
        let (middle, turn) = (self.bounds.center(), Quat::from_rotation_y(self.yaw));
        let turned = |corner: Vec3| middle + turn * (corner - middle);
        self.bounds.corners().map(|corner| if self.yaw == 0.0 { corner } else { turned(corner) })
    }
}

/// The kind of object that a collider covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColliderKind {
    /// A rectangle of floor.
    Floor,
    /// A run of walls or windows, a post, a corner piece, a rail, or part of a gate's frame.
    Wall,
    /// A prop that is too high to step over.
    Prop,
    /// The closed leaf of the gate on this side, or that part of a wide one. Switch it off while
    /// that gate is open.
    Gate(Side),
    /// One tread of a flight or of steps. It rises by less than a tenth of a wall's height.
    /// [`Assembly::ramps`] has slopes to use in place of these.
    Stairs,
}

impl Assembly {
    /// The colliders of the pieces that belong to `region`, on every level. Floors are merged into
    /// rectangles, and walls into runs. For the whole dungeon, pass `layout.region().grown(1)`.
    ///
    /// They do not depend on which gates are open: each side of a gate has one [`ColliderKind::Gate`].
    /// Stairs between two levels are with the lower.
    pub fn colliders(
        layout: &Layout,
        kit: &Kit,
        options: Options,
        region: Region,
    ) -> Vec<Collider> {
        let of_level = |(index, level): (usize, &Level)| {
            let down = Affine3A::from_translation(Vec3::Y * kit.floor_of_level(index));
            let own =
                Self::of_region(level, kit, options, region).own_colliders(level, kit, region);
            own.into_iter().map(move |own| Collider {
                bounds: own.bounds.transformed(down),
                level: index,
                ..own
            })
        };
        layout.iter().enumerate().flat_map(of_level).collect()
    }

    /// The colliders of this assembly, which must have been made from `region` of `level`.
    pub(crate) fn own_colliders(&self, level: &Level, kit: &Kit, region: Region) -> Vec<Collider> {
        let (pieces, size) = (&self.pieces, kit.cell_size());
        let shell = Shell::new(level, kit);
        let mut colliders = floors(&shell, region);
        let flights = standing_flights(level, region);
        colliders.extend(flights.flat_map(|flight| of_flight(flight, &shell)));
        let slabs = pieces.iter().filter(|placed| placed.role == Role::Wall);
        let bent_edge = |slab: &Placed| slab.side().filter(|&edge| shell.is_bent(edge));
        colliders.extend(
            slabs.clone().filter_map(|slab| Some(slanted::wall(slab, bent_edge(slab)?, &shell))),
        );
        let walls = wall_runs(slabs.filter(|slab| bent_edge(slab).is_none()), level, kit);
        colliders.extend(walls.into_iter().map(|bounds| Collider::new(bounds, ColliderKind::Wall)));
        for placed in pieces {
            let piece = kit.piece(placed.piece);
            let mut add = |bounds: Bounds, kind| {
                colliders.push(match placed.is_turned() && shell.outline.is_warped(placed.cell) {
                    true => Collider::turned(bounds, placed, kind),
                    false => Collider::new(bounds.transformed(placed.transform()), kind),
                });
            };
            match (placed.role, placed.anchor) {
                (Role::Post | Role::Corner, _) => add(piece.bounds, ColliderKind::Wall),
                (Role::Rail | Role::Riser, _)
                    if matches!(piece.form, Form::Plain | Form::Newel) =>
                {
                    let is_floor = piece.role == Role::Floor;
                    let kind = if is_floor { ColliderKind::Floor } else { ColliderKind::Wall };
                    add(piece.bounds, kind);
                }
                (Role::Steps, _) => {
                    for tread in of_steps(piece.form, kit) {
                        add(tread, ColliderKind::Stairs);
                    }
                }
                (Role::Prop, _) if stands_in_the_way(placed, kit) => {
                    add(piece.bounds, ColliderKind::Prop);
                }
                (Role::Gate, Anchor::Gate(side)) => {
                    let (leaf, frame) = gate_boxes(piece, kit, fills_doorway(side, level, kit));
                    for bounds in frame {
                        add(bounds, ColliderKind::Wall);
                    }
                    let to_piece = placed.transform().inverse();
                    for side in level.gate_on(side).into_iter().flat_map(Gate::sides) {
                        let x = to_piece.transform_point3(side.to_world(size)).x;
                        let min = leaf.min.with_x(leaf.min.x.max(x - size / 2.0));
                        let max = leaf.max.with_x(leaf.max.x.min(x + size / 2.0));
                        let part = if piece.width > 1 { Bounds { min, max } } else { leaf };
                        add(part, ColliderKind::Gate(side));
                    }
                }
                _ => {}
            }
        }
        colliders
    }
}

/// The floor's boxes: a few rectangles for each floor height, all reaching down to one depth.
fn floors(shell: &Shell, region: Region) -> Vec<Collider> {
    let Shell { level, kit, .. } = *shell;
    let (size, heights) = (kit.cell_size(), if level.has_relief() { HEIGHTS } else { 0..=0 });
    let bottom = f32::from(*heights.start()) * kit.relief_height() - FLOOR_DEPTH * size;
    let boxes = heights.flat_map(|height| {
        let (half, top) = (Vec3::splat(size / 2.0), f32::from(height) * kit.relief_height());
        let is_hole =
            |cell| level.flight_at(cell).is_some_and(|flight| flight.slope == Slope::Down);
        let is_here = |&cell: &Cell| level.floor_height(cell) == height && !is_hole(cell);
        let cells = level.floor_in(region).filter(is_here);
        let in_cell = Bounds { min: (-half).with_y(bottom), max: half.with_y(top) };
        merged(cells.collect(), in_cell, size)
            .chain(slanted::floors(shell, region, height, in_cell))
    });
    boxes.map(|bounds| Collider::new(bounds, ColliderKind::Floor)).collect()
}

/// The stairs in the stairwells that begin in `region`, whose side walls rise through this level's floor.
pub(crate) fn stairwell_colliders(level: &Level, kit: &Kit, region: Region) -> Vec<Collider> {
    let wells =
        level.flights().iter().filter(|flight| flight.is_well() && region.contains(flight.cell(1)));
    wells.flat_map(|&well| of_flight(well, &Shell::new(level, kit))).collect()
}

/// The flights that begin in `region`, except stairwells, whose treads belong to the level below.
fn standing_flights(level: &Level, region: Region) -> impl Iterator<Item = Flight> {
    let flights = level.flights().iter().copied();
    flights.filter(move |flight| region.contains(flight.cell(1)) && !flight.is_well())
}

/// Whether `placed` is a prop that a body has to walk around.
pub(crate) fn stands_in_the_way(placed: &Placed, kit: &Kit) -> bool {
    let piece = kit.piece(placed.piece);
    // Only heights matter, and a rotation about Y does not change them.
    let height = |corner: Vec3| corner.y * placed.scale.y + placed.translation.y - placed.ground;
    placed.role == Role::Prop
        && !matches!(piece.tag, Some(Tag::Rug | Tag::Hanging))
        && height(piece.bounds.max) > kit.step_height()
        && height(piece.bounds.min) < OVERHEAD * kit.wall_height()
}

/// The box of a wall or a partition, in its own space. Its thickness is measured at body height.
fn wall_box(kit: &Kit, is_partition: bool) -> Bounds {
    let (profile, half) = (kit.profile(), kit.cell_size() / 2.0);
    let Ends { body, section } = if is_partition { &profile.partition } else { &profile.wall };
    let is_block = kit.walls() == Walls::Blocks && !is_partition;
    let depth = if is_block { &[][..] } else { &section[LAYERS.div_ceil(10)..LAYERS / 2] };
    let depth = depth.iter().copied().fold(*body, Span::union);
    Bounds {
        min: Vec3::new(-half, 0.0, depth.from.min(depth.to - THINNEST * kit.cell_size())),
        max: Vec3::new(half, kit.wall_height(), depth.to),
    }
}

/// One box for each straight run of slabs, and for each rectangle of blocks.
fn wall_runs<'a>(walls: impl Iterator<Item = &'a Placed>, level: &Level, kit: &Kit) -> Vec<Bounds> {
    let size = kit.cell_size();
    let mut groups = BTreeMap::<_, BTreeSet<Cell>>::new();
    for placed in walls {
        let is_partition = placed.side().is_some_and(|side| level.partition_on(side).is_some());
        // Two partitions may stand one behind the other, and must not be merged across the floor.
        let line = placed.side().map(|side| match side.onward() {
            Facing::East => (side.facing, side.cell.y),
            _ => (side.facing, side.cell.x),
        });
        groups.entry((is_partition, line)).or_default().insert(placed.cell);
    }
    let runs = groups.into_iter().flat_map(|((is_partition, line), cells)| {
        let wall = wall_box(kit, is_partition);
        let in_cell = line.map_or(wall, |(facing, _)| {
            let (out, along) = (facing.to_world(), facing.right().to_world());
            let place = |at: Vec3| along * at.x + Vec3::Y * at.y + out * (size / 2.0 - at.z);
            Bounds::around([wall.min, wall.max].map(place)).unwrap_or(wall)
        });
        merged(cells, in_cell, size)
    });
    runs.collect()
}

/// Merges `cells` greedily into rectangles, and stretches `in_cell`, one cell's box, over each.
pub(crate) fn merged(
    mut cells: BTreeSet<Cell>,
    in_cell: Bounds,
    size: f32,
) -> impl Iterator<Item = Bounds> {
    std::iter::from_fn(move || {
        let first = cells.pop_first()?;
        let mut last = first;
        while cells.remove(&last.offset(1, 0)) {
            last.x += 1;
        }
        let row = |y| Region::between(Cell::new(first.x, y), Cell::new(last.x, y)).cells();
        let mut bottom = first.y;
        while row(bottom + 1).all(|cell| cells.contains(&cell)) {
            bottom += 1;
            for cell in row(bottom) {
                cells.remove(&cell);
            }
        }
        let max = in_cell.max + Cell::new(last.x, bottom).to_world(size);
        Some(Bounds { min: in_cell.min + first.to_world(size), max })
    })
}

/// The box that fills the opening of `gate` while it is shut, in the space of its piece.
pub(crate) fn barrier_of(gate: &Placed, level: &Level, kit: &Kit) -> Bounds {
    let fills = gate.side().is_some_and(|side| fills_doorway(side, level, kit));
    gate_boxes(kit.piece(gate.piece), kit, fills).0
}

/// The boxes of a gate in its own space: the closed leaf, then the jambs and lintel. Together they
/// span the gate's whole width.
fn gate_boxes(
    gate: &Piece,
    kit: &Kit,
    fills_doorway: bool,
) -> (Bounds, impl Iterator<Item = Bounds> + use<>) {
    let mut wall = wall_box(kit, gate.width > 1);
    (wall.min.x, wall.max.x) =
        (wall.min.x * f32::from(gate.width), wall.max.x * f32::from(gate.width));
    if kit.walls() == Walls::Blocks && !fills_doorway && gate.width == 1 {
        wall.max.z = gate.bounds.max.z;
        wall.min.z = gate.bounds.min.z.min(wall.max.z - THINNEST * kit.cell_size());
    }
    let leaves = gate.leaves.iter().filter_map(Leaf::bounds).reduce(Bounds::union).unwrap_or(wall);
    let opening = gate.opening.unwrap_or(leaves);
    let (left, right) = (opening.min.x.max(wall.min.x), opening.max.x.min(wall.max.x));
    let top = opening.max.y.min(wall.max.y);
    // The leaf's box stays within the frame's, so that there is no gap between the two.
    let front = leaves.max.z.max(wall.min.z).min(wall.max.z);
    let back = leaves.min.z.max(wall.min.z).min(front - THINNEST * kit.cell_size());
    let leaf = Bounds { min: Vec3::new(left, 0.0, back), max: Vec3::new(right, top, front) };
    let frame = [
        Bounds { max: wall.max.with_x(left), ..wall },
        Bounds { min: wall.min.with_x(right), ..wall },
        Bounds { min: Vec3::new(left, top, wall.min.z), max: wall.max.with_x(right) },
    ];
    let min_size = 0.001 * kit.cell_size();
    (leaf, frame.into_iter().filter(move |part| part.size().min_element() > min_size))
}
