//! The boxes that stop a body: few and large, for a game's physics engine and for walking.

use std::collections::BTreeSet;

use glam::Vec3;

use super::gates::fills_doorway;
use super::{Anchor, Assembly, Options, Placed};
use crate::kit::profile::LAYERS;
use crate::kit::{Bounds, Kit, Piece, Role, Span, Tag, Walls};
use crate::layout::{Cell, Facing, Layout, Region, Side};

/// The least thickness of a wall's or a leaf's box, in cells. A model may be a flat sheet.
const THINNEST: f32 = 0.02;
/// The thickness of a floor's box, in cells.
const FLOOR_DEPTH: f32 = 0.25;

/// An axis-aligned box that a body cannot enter.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collider {
    /// The box, in the dungeon's own space.
    pub bounds: Bounds,
    /// What it stands for.
    pub kind: ColliderKind,
}

/// What a collider stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColliderKind {
    /// A rectangle of floor.
    Floor,
    /// A run of walls, a post, or part of a gate's frame.
    Wall,
    /// A prop that is too high to step over.
    Prop,
    /// The closed leaf of the gate on this side. Switch it off while that gate is open.
    Gate(Side),
}

/// The upright body that every open way must let through, and every closed gate must stop.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub radius: f32,
    /// It steps over anything lower than this.
    pub step: f32,
    pub height: f32,
}

impl Body {
    pub fn of(kit: &Kit) -> Self {
        let wall = kit.wall_height();
        Self { radius: 0.1 * kit.cell_size(), step: 0.1 * wall, height: 0.5 * wall }
    }

    /// Whether `bounds` is at a height where the body would walk into it.
    pub fn meets(self, bounds: Bounds) -> bool {
        bounds.max.y > self.step && bounds.min.y < self.height
    }
}

impl Assembly {
    /// The colliders of the pieces that belong to `region`. Floors are merged into rectangles, and
    /// walls into runs. For the whole dungeon, pass `layout.region().grown(1)`.
    ///
    /// They do not depend on which gates are open: each gate has one [`ColliderKind::Gate`].
    pub fn colliders(
        layout: &Layout,
        kit: &Kit,
        options: Options,
        region: Region,
    ) -> Vec<Collider> {
        Self::of_region(layout, kit, options, region).own_colliders(layout, kit, region)
    }

    /// The colliders of this assembly, which is that of `region`.
    pub(crate) fn own_colliders(
        &self,
        layout: &Layout,
        kit: &Kit,
        region: Region,
    ) -> Vec<Collider> {
        let (pieces, size) = (&self.pieces, kit.cell_size());
        let floor = Bounds {
            min: Vec3::new(-0.5, -FLOOR_DEPTH, -0.5) * size,
            max: Vec3::new(0.5, 0.0, 0.5) * size,
        };
        let mut colliders: Vec<_> = merged(layout.floor_in(region).collect(), floor, size)
            .map(|bounds| Collider { bounds, kind: ColliderKind::Floor })
            .collect();
        let walls = wall_runs(pieces, kit);
        colliders.extend(walls.map(|bounds| Collider { bounds, kind: ColliderKind::Wall }));
        for placed in pieces {
            let piece = kit.piece(placed.piece);
            let mut add = |bounds: Bounds, kind| {
                colliders.push(Collider { bounds: bounds.transformed(placed.transform()), kind });
            };
            match (placed.role, placed.anchor) {
                (Role::Post, _) => add(piece.bounds, ColliderKind::Wall),
                (Role::Prop, _) if stands_in_the_way(placed, kit) => {
                    add(piece.bounds, ColliderKind::Prop);
                }
                (Role::Gate, Anchor::Gate(side)) => {
                    let (leaf, frame) = gate_boxes(piece, kit, fills_doorway(side, layout, kit));
                    frame.for_each(|bounds| add(bounds, ColliderKind::Wall));
                    add(leaf, ColliderKind::Gate(side));
                }
                _ => {}
            }
        }
        colliders
    }
}

/// Whether `placed` is a prop that a body has to walk around.
pub(crate) fn stands_in_the_way(placed: &Placed, kit: &Kit) -> bool {
    let piece = kit.piece(placed.piece);
    placed.role == Role::Prop
        && !matches!(piece.tag, Some(Tag::Rug | Tag::Hanging))
        && Body::of(kit).meets(piece.bounds.transformed(placed.transform()))
}

/// The box of a wall in its own space. Its depth is that at the height of a body.
fn wall_box(kit: &Kit) -> Bounds {
    let (profile, half) = (kit.profile(), kit.cell_size() / 2.0);
    let depth = match kit.walls() {
        Walls::Slabs { .. } => &profile.wall[LAYERS.div_ceil(10)..LAYERS / 2],
        Walls::Blocks => &[][..],
    };
    let depth = depth.iter().copied().fold(profile.body, Span::union);
    Bounds {
        min: Vec3::new(-half, 0.0, depth.from.min(depth.to - THINNEST * kit.cell_size())),
        max: Vec3::new(half, kit.wall_height(), depth.to),
    }
}

/// One box for each straight run of slabs, or for each rectangle of blocks.
fn wall_runs(pieces: &[Placed], kit: &Kit) -> impl Iterator<Item = Bounds> {
    let (wall, size) = (wall_box(kit), kit.cell_size());
    let facings = Facing::ALL.into_iter().map(Some).chain([None]);
    facings.flat_map(move |facing| {
        let alike = pieces.iter().filter(|it| it.role == Role::Wall && it.facing == facing);
        let in_cell = facing.map_or(wall, |facing| {
            let (out, along) = (facing.to_world(), facing.right().to_world());
            let place = |it: Vec3| along * it.x + Vec3::Y * it.y + out * (size / 2.0 - it.z);
            Bounds::around([wall.min, wall.max].map(place)).unwrap_or(wall)
        });
        merged(alike.map(|placed| placed.cell).collect(), in_cell, size)
    })
}

/// Covers `cells` with rectangles, and stretches the box of one cell over each.
fn merged(mut cells: BTreeSet<Cell>, in_cell: Bounds, size: f32) -> impl Iterator<Item = Bounds> {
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
            row(bottom).for_each(|cell| _ = cells.remove(&cell));
        }
        let max = in_cell.max + Cell::new(last.x, bottom).to_world(size);
        Some(Bounds { min: in_cell.min + first.to_world(size), max })
    })
}

/// A gate's closed leaf, then its jambs and lintel, in its own space. Together they span the cell.
fn gate_boxes(
    gate: &Piece,
    kit: &Kit,
    fills_doorway: bool,
) -> (Bounds, impl Iterator<Item = Bounds> + use<>) {
    let mut wall = wall_box(kit);
    if kit.walls() == Walls::Blocks && !fills_doorway {
        wall.max.z = gate.bounds.max.z;
        wall.min.z = gate.bounds.min.z.min(wall.max.z - THINNEST * kit.cell_size());
    }
    let points = gate.leaves.iter().flat_map(|leaf| &leaf.meshes).flat_map(|mesh| &mesh.positions);
    let leaves = Bounds::around(points.copied()).unwrap_or(wall);
    let opening = gate.opening.unwrap_or(leaves);
    let (left, right) = (opening.min.x.max(wall.min.x), opening.max.x.min(wall.max.x));
    let top = opening.max.y.min(wall.max.y);
    // The leaf's box stays within the frame's, so that no way leads between the two.
    let front = leaves.max.z.max(wall.min.z).min(wall.max.z);
    let back = leaves.min.z.max(wall.min.z).min(front - THINNEST * kit.cell_size());
    let leaf = Bounds { min: Vec3::new(left, 0.0, back), max: Vec3::new(right, top, front) };
    let frame = [
        Bounds { max: wall.max.with_x(left), ..wall },
        Bounds { min: wall.min.with_x(right), ..wall },
        Bounds { min: Vec3::new(left, top, wall.min.z), max: wall.max.with_x(right) },
    ];
    let least = 0.001 * kit.cell_size();
    (leaf, frame.into_iter().filter(move |part| part.size().min_element() > least))
}
