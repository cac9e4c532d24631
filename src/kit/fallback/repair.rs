//! Repairs small flaws in floors and walls: see-through cracks, open tops and z-fighting stones.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::swatch::Swatch;
use super::{FallbackBuilder, TRIM_SHADE, cuboid};
use crate::kit::fit::GridMetrics;
use crate::kit::fit::tile::WHOLE;
use crate::kit::scan::Scan;
use crate::kit::shape::{Shape, Span};
use crate::kit::{Bounds, Material, Mesh, Piece, Role, Walls};

/// How far a backing sheet lies behind the surface, in cells.
const BEHIND: f32 = 0.002;
/// The indices for each side of a quad.
const FRONT: [u32; 6] = [0, 1, 2, 0, 2, 3];
const BACK: [u32; 6] = [0, 2, 1, 0, 3, 2];

impl FallbackBuilder {
    /// Adds a backing sheet to a floor or a thin wall that has see-through cracks or bevelled
    /// corners. A larger opening, such as a window or a grate, is left alone. A wall or a post that
    /// has no top, because it was modelled to be stacked, gets a lid.
    pub fn seal(&self, piece: &mut Piece) {
        let is_slab = self.grid.walls != Walls::Blocks;
        let (sheet, lid) = match piece.role {
            Role::Floor => (self.under_floor(&piece.meshes), None),
            Role::Wall | Role::Partition => {
                (is_slab.then(|| self.within_slab(&piece.meshes)).flatten(), self.lid(piece))
            }
            Role::Post | Role::Window => (None, self.lid(piece)),
            _ => return,
        };
        if sheet.is_some() || lid.is_some() {
            piece.meshes.extend(sheet.into_iter().chain(lid));
            piece.measure_bounds();
        }
    }

    fn under_floor(&self, meshes: &[Mesh]) -> Option<Mesh> {
        let (shape, top) = (Shape::of(meshes), Shape::seen_from(meshes, Vec3::Y).tipped());
        let tipped = shape.tipped();
        let (x, z) = (tipped.length(), shape.breadth());
        if !is_cracked(&top, x, z.mirrored())
            || tipped.scan_within(x, z.mirrored()).cover() <= WHOLE
        {
            return None;
        }
        let lowest = top.scan().hits().map(|[_, top]| top.z).fold(shape.bounds.max.y, f32::min);
        let y = lowest - self.grid.cell * BEHIND;
        let corners = [(x.from, z.to), (x.to, z.to), (x.to, z.from), (x.from, z.from)];
        Some(self.sheet(corners.map(|(x, z)| Vec3::new(x, y, z)), &FRONT))
    }

    fn within_slab(&self, meshes: &[Mesh]) -> Option<Mesh> {
        /// The fractions of its height to look at, which leave out a ragged top.
        const HEIGHTS: Span = Span { from: 0.0, to: 0.92 };
        const MIN_COVER: f32 = 0.96;
        let shape = Shape::of(meshes);
        let (x, y) = (shape.length(), shape.closed_height().part(HEIGHTS));
        let scan = is_cracked(&shape, x, y)
            .then(|| shape.scan_within(x, y))
            .filter(|scan| scan.cover() > MIN_COVER)?;
        let corners = upright_within(&scan, x, y, self.grid.cell);
        Some(self.sheet(corners, &[FRONT, BACK].concat()))
    }

    pub(super) fn lid(&self, piece: &Piece) -> Option<Mesh> {
        /// It has a top if upward faces in its upper half cover this fraction of its footprint.
        const COVERED: f32 = 0.3;
        const JUST_BELOW_TOP: Span = Span { from: 0.93, to: 0.97 };
        let (middle, size) = (piece.bounds.center().y, piece.bounds.size());
        let upper = piece.meshes.iter().flat_map(Mesh::triangles).filter(|[a, ..]| a.y > middle);
        let upward: f32 = upper.map(|[a, b, c]| (b - a).cross(c - a).y.max(0.0) / 2.0).sum();
        let depth = if piece.role == Role::Post { size.z / 2.0 } else { self.grid.body().length() };
        if upward >= size.x * depth * COVERED || depth < self.grid.cell * BEHIND {
            return None;
        }
        let shape = Shape::of(&piece.meshes);
        let heights = shape.closed_height();
        let Bounds { min, max } = shape.between(heights.part(JUST_BELOW_TOP))?;
        let z = match piece.role {
            Role::Post => Span { from: min.z, to: max.z },
            _ => shape.scan().core(),
        };
        let (x, y) = (Span { from: min.x, to: max.x }, heights.to - self.grid.cell * BEHIND);
        let half = self.grid.cell / 2.0;
        let corners = [(x.from, z.to), (x.to, z.to), (x.to, z.from), (x.from, z.from)];
        (z.length() > 0.0).then(|| {
            self.sheet(corners.map(|(x, z)| Vec3::new(x.clamp(-half, half), y, z)), &FRONT)
        })
    }

    fn sheet(&self, corners: [Vec3; 4], indices: &[u32]) -> Mesh {
        sheet(&self.trim, corners, indices)
    }
}

fn sheet(material: &Arc<Material>, corners: [Vec3; 4], indices: &[u32]) -> Mesh {
    let (positions, indices) = (corners.into(), indices.into());
    Mesh { positions, indices, material: material.clone(), ..Mesh::default() }.faceted()
}

/// The corners of a rectangle that lies within a thin wall, or just behind one with no thickness.
fn upright_within(wall: &Scan, x: Span, y: Span, cell: f32) -> [Vec3; 4] {
    let z = wall.core().middle().min(wall.core().to - cell * BEHIND);
    [(x.from, y.from), (x.to, y.from), (x.to, y.to), (x.from, y.to)]
        .map(|(x, y)| Vec3::new(x, y, z))
}

/// What closes every hole in a wall, in the wall's own material. A thin wall gets a sheet, so that a
/// window becomes a niche. A block gets a core and a base, which fill any notch.
pub(in crate::kit) fn backing(wall: &[Mesh], grid: GridMetrics) -> Vec<Mesh> {
    /// A wall has a back if this fraction of it is drawn from behind.
    const MIN_BACK: f32 = 0.5;
    let Some(face) = Swatch::of(wall, |normal| normal.z > 0.9) else { return Vec::new() };
    let (swatch, shape, cell) = (face.shaded(TRIM_SHADE), Shape::of(wall), grid.cell);
    let mut meshes = if grid.walls == Walls::Blocks {
        let [x, z] = [shape.turned(Vec3::Y * -90.0), shape].map(|view| view.scan().body());
        let (min, max) = (Vec3::new(x.from, 0.0, z.from), Vec3::new(x.to, grid.height, z.to));
        let core = cuboid(&swatch.material, min + cell * BEHIND, max - cell * BEHIND);
        let base = [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)];
        vec![core, sheet(&swatch.material, base.map(|(x, z)| Vec3::new(x, 0.0, z) * cell), &FRONT)]
    } else {
        let (x, y) = (shape.length(), shape.closed_height());
        let has_back = Shape::seen_from(wall, Vec3::NEG_Z).scan_within(x, y).cover() > MIN_BACK;
        let sides = if has_back { [FRONT, BACK].concat() } else { FRONT.into() };
        vec![sheet(&swatch.material, upright_within(&shape.scan_within(x, y), x, y, cell), &sides)]
    };
    meshes.iter_mut().for_each(|mesh| swatch.map_onto(mesh));
    meshes
}

/// Whether any of the rectangle can be seen through.
fn is_cracked(shape: &Shape, x: Span, y: Span) -> bool {
    /// The fraction of a line that must be open to count as a crack.
    const CRACK: f32 = 0.004;
    let open = |spans: Vec<Span>, along: Span| {
        let covered =
            spans.iter().map(|span| (span.to.min(along.to) - span.from.max(along.from)).max(0.0));
        1.0 - covered.sum::<f32>() / along.length()
    };
    let lines = |across: Span| {
        across.steps(12).chain([0.005, 0.995].map(|at| across.from + across.length() * at))
    };
    let columns = lines(x).map(|at| open(shape.column(at), y));
    columns.chain(lines(y).map(|at| open(shape.row(at), x))).any(|share| share > CRACK)
}

/// Flattens a floor a little if its loose stones are exactly as high as those at the foot of a
/// wall. Where the two overlap, their tops would z-fight.
pub(in crate::kit) fn avoid_z_fighting(floor: &mut Piece, wall_ledges: &[f32], cell: f32) {
    let shared = |height: f32| wall_ledges.iter().any(|ledge| (ledge - height).abs() < cell * 2e-4);
    if ledges(floor, cell).any(shared) {
        let flatter = Vec3::new(1.0, 0.9, 1.0);
        for mesh in &mut floor.meshes {
            mesh.transform(Affine3A::from_scale(flatter));
        }
        floor.fit.scale *= flatter;
        floor.fit.offset *= flatter;
        floor.measure_bounds();
    }
}

/// The heights of a piece's horizontal faces that lie just above the floor.
pub(in crate::kit) fn ledges(piece: &Piece, cell: f32) -> impl Iterator<Item = f32> {
    let boxes = piece.meshes.iter().flat_map(Mesh::triangles).filter_map(Bounds::around);
    let level = boxes.filter(move |face| face.size().y < cell * 1e-4).map(|face| face.max.y);
    level.filter(move |height| (cell * 0.004..cell * 0.07).contains(height))
}
