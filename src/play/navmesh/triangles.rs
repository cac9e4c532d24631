//! Triangulates the walkable squares of a level, with a constrained Delaunay triangulation.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use glam::{IVec2, Vec2, Vec3};
use spade::handles::InnerTag;
use spade::{CdtEdge, ConstrainedDelaunayTriangulation, HasPosition, Point2, Triangulation};

use super::NavMesh;
use super::lattice::{Lattice, Square};
use crate::assembly::Ramp;
use crate::kit::Kit;
use crate::layout::Facing;
use crate::play::tiles::{CELL, Ground};

/// Heights are rounded to this many parts of a metre, so that two levels agree on them.
const HEIGHT_PARTS: f32 = 1024.0;
/// The largest area that is clipped off a corner or a dead end, in square cells.
const EAR: f64 = 0.08;

type Triangles = ConstrainedDelaunayTriangulation<Corner>;
type FaceHandle<'a> = spade::handles::FaceHandle<'a, InnerTag, Corner, (), CdtEdge<()>, ()>;

/// Squares with an equal `Surface` are in one mesh, and lie in one plane or round one corner of steps.
#[derive(Clone, Copy, PartialEq)]
struct Surface {
    mesh: usize,
    ground: Ground,
    climbs: [Option<Facing>; 2],
}

/// A side of a square that no triangle may cross: the mesh ends there, or changes its slope.
struct Edge {
    square: Square,
    facing: Facing,
    /// Its two ends, the north or west one first.
    ends: [IVec2; 2],
    between: (Surface, Option<Surface>),
}

struct Corner {
    on_map: IVec2,
    position: Vec3,
}

impl HasPosition for Corner {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        self.on_map.as_dvec2().to_array().into()
    }
}

/// Adds each triangle of `level` to the one of `meshes` that it belongs to.
pub(super) fn cut(
    lattice: &Lattice,
    walkable: &[bool],
    level: usize,
    kit: &Kit,
    meshes: &mut [NavMesh],
) {
    let edges = edges(lattice, walkable, level, kit);
    let (mut corners, mut numbers) = (Vec::new(), HashMap::<_, _, FixedState>::default());
    let mut number_of = |on_map: IVec2, square: Square| {
        *numbers.entry(on_map).or_insert_with(|| {
            corners.push(Corner { on_map, position: position(on_map, square, lattice, kit) });
            corners.len() - 1
        })
    };
    let lines = edges
        .chunk_by(|a, b| (a.facing, a.ends[1]) == (b.facing, b.ends[0]) && a.between == b.between);
    let lines = Vec::from_iter(lines.map(|line| {
        let (first, last) = (&line[0], &line[line.len() - 1]);
        [number_of(first.ends[0], first.square), number_of(last.ends[1], last.square)]
    }));
    let all = Triangles::try_bulk_load_cdt(corners, lines, |_| ())
        .expect("the corners are small whole numbers");

    let square_under = |face: FaceHandle| {
        let middle = face.vertices().iter().map(|vertex| vertex.data().on_map).sum::<IVec2>() / 3;
        lattice.at(level, middle).filter(|&square| walkable[square])
    };
    let mut is_kept = vec![false; all.num_all_faces()];
    for face in all.inner_faces() {
        is_kept[face.index()] = square_under(face).is_some();
    }
    let is_needed = |square| lattice.is_by_a_key(square) || lattice.is_by_stairs(square);
    let is_spare = |face: FaceHandle| !square_under(face).is_some_and(is_needed);
    clip_ears(&all, &mut is_kept, EAR * lattice.per_cell() as f64, is_spare);

    let mut numbers = HashMap::<_, _, FixedState>::default();
    for face in all.inner_faces().filter(|face| is_kept[face.index()]) {
        let nth = square_under(face).map_or(level, |square| lattice.mesh_of(square));
        let mesh = &mut meshes[nth];
        // Rows run south, so what is anticlockwise on the lattice is clockwise from above.
        for vertex in face.vertices().into_iter().rev() {
            mesh.indices.push(*numbers.entry((nth, vertex.index())).or_insert_with(|| {
                mesh.positions.push(vertex.data().position);
                mesh.positions.len() as u32 - 1
            }));
        }
    }
}

/// Removes the small triangles that have only one neighbour, up to `max_area` squares from each
/// dead end. No path leads through those, and an engine searches only so many triangles.
fn clip_ears(
    all: &Triangles,
    is_kept: &mut [bool],
    max_area: f64,
    is_spare: impl Fn(FaceHandle) -> bool,
) {
    let mut clipped_behind = vec![0.0; is_kept.len()];
    let mut pending = Vec::from_iter(all.inner_faces());
    while let Some(face) = pending.pop() {
        let beside =
            face.adjacent_edges().into_iter().filter_map(|edge| edge.rev().face().as_inner());
        let mut kept = beside.filter(|other| is_kept[other.index()]);
        let (Some(only), None) = (kept.next(), kept.next()) else { continue };
        let area = clipped_behind[face.index()] + face.area();
        if is_kept[face.index()] && area <= max_area && is_spare(face) {
            is_kept[face.index()] = false;
            clipped_behind[only.index()] += area;
            pending.push(only);
        }
    }
}

/// The edges of a level, sorted so that those which continue each other are together.
fn edges(lattice: &Lattice, walkable: &[bool], level: usize, kit: &Kit) -> Vec<Edge> {
    let mut edges = Vec::new();
    for square in lattice.squares_on(level).filter(|&square| walkable[square]) {
        let here = surface(square, lattice, kit);
        for facing in Facing::ALL {
            let next = lattice.step(square, facing).filter(|&next| walkable[next]);
            // An edge between two squares of one level is found once, from its north or west.
            let is_behind = matches!(facing, Facing::North | Facing::West);
            if is_behind && next.is_some_and(|next| lattice.place(next).level == level) {
                continue;
            }
            let there = next.map(|next| surface(next, lattice, kit));
            if there != Some(here) {
                let ahead = IVec2::from(facing.delta());
                let first = lattice.on_map(square) + ahead.max(IVec2::ZERO);
                let ends = [first, first + IVec2::ONE - ahead.abs()];
                edges.push(Edge { square, facing, ends, between: (here, there) });
            }
        }
    }
    edges.sort_by_key(|Edge { facing, ends: [first, _], .. }| match facing {
        Facing::North | Facing::South => (*facing, first.y, first.x),
        Facing::East | Facing::West => (*facing, first.x, first.y),
    });
    edges
}

fn surface(square: Square, lattice: &Lattice, kit: &Kit) -> Surface {
    let place = lattice.place(square);
    let level = &lattice.layout[place.level];
    let from_middle = (lattice.in_cell(square).as_vec2() + 0.5) / lattice.per_side as f32 - 0.5;
    let climbs = Ramp::at(place.cell, from_middle, level).climbs;
    Surface {
        mesh: lattice.mesh_of(square),
        ground: Ground::of(lattice.floor_cell(square, kit), level),
        climbs,
    }
}

/// The position of the corner of `square` that is at `on_map`, in the space of the whole dungeon.
fn position(on_map: IVec2, square: Square, lattice: &Lattice, kit: &Kit) -> Vec3 {
    let place = lattice.place(square);
    let (level, per_side) = (&lattice.layout[place.level], lattice.per_side as f32);
    let in_cells = on_map.as_vec2() / per_side - 0.5;
    let from_middle = in_cells - Vec2::new(place.cell.x as f32, place.cell.y as f32);
    let height =
        Ground::of(lattice.floor_cell(square, kit), level).position(in_cells * CELL as f32, kit).y
            + Ramp::at(place.cell, from_middle, level).rise * kit.relief_height()
            + kit.floor_of_level(place.level);
    // Computed in this order, a lattice as fine as the engine's grid falls exactly on it.
    let flat = (on_map.as_vec2() - per_side / 2.0) * (kit.cell_size() / per_side);
    Vec3::new(flat.x, (height * HEIGHT_PARTS).round() / HEIGHT_PARTS, flat.y)
}
