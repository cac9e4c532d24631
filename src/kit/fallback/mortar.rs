//! Small repairs to floors and walls, for flaws that their maker's own scenes would hide.

use glam::{Affine3A, Vec3};

use super::Workshop;
use crate::kit::fit::Grid;
use crate::kit::shape::{Shape, Span};
use crate::kit::{Bounds, Mesh, Piece, Role, Walls};

impl Workshop {
    /// Backs a floor or a slab with a sheet of mortar if the void shows through cracks in it, or at
    /// its bevelled corners. A larger opening, such as a window or a grate, is meant to be there.
    pub fn caulk(&self, piece: &mut Piece) {
        let Grid { cell, walls, .. } = self.grid;
        let shape = Shape::of(&piece.meshes);
        let sheet = match piece.role {
            Role::Floor => {
                let tipped = shape.tipped();
                let (x, z) = (tipped.length(), shape.breadth());
                let lowest = tipped.scan().hits().map(|[_, top]| top.z).fold(f32::MAX, f32::min);
                let y = (lowest - cell * 0.002).max(shape.bounds.min.y - cell * 0.002);
                let corners = [(x.from, z.to), (x.to, z.to), (x.to, z.from), (x.from, z.from)];
                is_cracked(&tipped, x, Span { from: -z.to, to: -z.from }, 0.15)
                    .then(|| corners.map(|(x, z)| Vec3::new(x, y, z)))
            }
            Role::Wall if walls != Walls::Blocks => {
                let (x, whole) = (shape.length(), shape.height());
                let y = Span { to: whole.from + whole.length() * 0.92, ..whole };
                let core = shape.scan_within(x, y).core();
                let z = core.middle().min(core.to - cell * 0.002);
                let corners = [(x.from, y.from), (x.to, y.from), (x.to, y.to), (x.from, y.to)];
                is_cracked(&shape, x, y, 0.04).then(|| corners.map(|(x, y)| Vec3::new(x, y, z)))
            }
            _ => None,
        };
        let Some(corners) = sheet else { return };
        let both_sides = [0, 1, 2, 0, 2, 3, 0, 2, 1, 0, 3, 2];
        let indices = both_sides[..if piece.role == Role::Wall { 12 } else { 6 }].into();
        let sheet = Mesh {
            positions: corners.into(),
            indices,
            material: self.trim.clone(),
            ..Mesh::default()
        };
        piece.meshes.push(sheet.faceted());
        piece.measure_bounds();
    }
}

/// Whether some of a rectangle shows through, but less than the share `most`.
fn is_cracked(shape: &Shape, x: Span, y: Span, most: f32) -> bool {
    let open = |spans: Vec<Span>, along: Span| {
        let covered =
            spans.iter().map(|span| (span.to.min(along.to) - span.from.max(along.from)).max(0.0));
        1.0 - covered.sum::<f32>() / along.length()
    };
    let lines = |across: Span| {
        across.steps(12).chain([0.005, 0.995].map(|at| across.from + across.length() * at))
    };
    let columns = lines(x).map(|at| open(shape.column(at), y));
    let shares: Vec<_> = columns.chain(lines(y).map(|at| open(shape.row(at), x))).collect();
    shares.iter().any(|&share| share > 0.004) && 1.0 - shape.scan_within(x, y).cover() < most
}

/// Flattens a floor a little if its loose stones are exactly as high as those at the foot of a wall.
/// Where the two overlap, their tops would flicker.
pub(in crate::kit) fn settle(floor: &mut Piece, wall_ledges: &[f32], cell: f32) {
    let shared = |height: f32| wall_ledges.iter().any(|ledge| (ledge - height).abs() < cell * 2e-4);
    if ledges(floor, cell).any(shared) {
        let flatter = Vec3::new(1.0, 0.9, 1.0);
        floor.meshes.iter_mut().for_each(|mesh| mesh.transform(Affine3A::from_scale(flatter)));
        (floor.fit.scale, floor.fit.offset) =
            (floor.fit.scale * flatter, floor.fit.offset * flatter);
        floor.measure_bounds();
    }
}

/// The heights of a piece's level faces that lie just above the floor.
pub(in crate::kit) fn ledges(piece: &Piece, cell: f32) -> impl Iterator<Item = f32> {
    let boxes = piece.meshes.iter().flat_map(Mesh::triangles).filter_map(Bounds::around);
    let level = boxes.filter(move |face| face.size().y < cell * 1e-4).map(|face| face.max.y);
    level.filter(move |height| (cell * 0.004..cell * 0.07).contains(height))
}
