//! Fits floors and ceilings. A tile of a half, a third or a quarter of a cell's width is repeated.

use glam::{Affine3A, Vec3};

use super::{GridMetrics, StatedFit};
use crate::kit::scan::Scan;
use crate::kit::shape::Shape;
use crate::kit::{Fit, Mesh, Piece, Role, cut};

/// The height of a zero-thickness ceiling, in wall heights. At 1 it would z-fight with wall tops.
pub(in crate::kit) const FLAT_CEILING: f32 = 0.996;
/// A tile that covers more than this fraction counts as whole. Its cracks get a backing sheet.
pub(in crate::kit) const WHOLE: f32 = 0.85;

/// How many tiles of this size lie along a cell's side. It is 1 unless 2, 3 or 4 fit exactly.
pub(in crate::kit) fn per_side(side: f32, cell: f32) -> f32 {
    const MAX_COUNT: f32 = 4.0;
    const TOLERANCE: f32 = 0.03;
    let count = (cell / side).round();
    let fits = (2.0..=MAX_COUNT).contains(&count) && (count * side / cell - 1.0).abs() < TOLERANCE;
    if fits { count } else { 1.0 }
}

/// Repairs a tile that is full of holes because a converter kept only one triangle of each quad.
pub(in crate::kit) fn restored(meshes: Vec<Mesh>) -> Vec<Mesh> {
    let coverage_from_above = Shape::of(&meshes).tipped().scan().cover();
    match coverage_from_above > WHOLE {
        true => meshes,
        false => meshes.into_iter().map(cut::with_whole_quads).collect(),
    }
}

pub(super) fn fit(
    role: Role,
    stated: StatedFit,
    shape: &Shape,
    grid: GridMetrics,
) -> Result<Fit, &'static str> {
    /// A model that is narrower than this fraction of its size is standing on edge.
    const SLIVER: f32 = 0.02;
    /// A model that is thinner than this many cells has no thickness.
    const SHEET: f32 = 1e-3;
    let turned = stated.turn(shape, |_| Vec3::ZERO);
    let size = turned.shape.size();
    if size.x.min(size.z) < size.max_element() * SLIVER
        || turned.shape.tipped().scan().cover() == 0.0
    {
        return Err(
            "it has no level face to fill a cell with; give it a `rotation` that lays it flat",
        );
    }
    let scaled = turned.scale(|shape| {
        let sides = [shape.tipped().length(), shape.breadth()].map(|side| side.length());
        let count = per_side(sides[0] * grid.unit, grid.cell)
            .min(per_side(sides[1] * grid.unit, grid.cell));
        let [x, z] = sides.map(|side| grid.cell / count / side);
        Vec3::new(x, x.min(z), z)
    });
    Ok(scaled.offset(|shape| {
        let tipped = shape.tipped();
        let scan = tipped.scan();
        let body = scan.body();
        let up = match role {
            Role::Floor => -rim_of_pit(&scan, grid.cell).unwrap_or(body.to),
            _ if body.length() < grid.cell * SHEET => grid.height * FLAT_CEILING - body.from,
            _ => grid.height - body.from,
        };
        Vec3::new(-tipped.length().middle(), up, -shape.breadth().middle())
    }))
}

/// The height of a floor's rim, if there is a pit below it. A grate's bars may lie lower than its rim.
fn rim_of_pit(from_above: &Scan, cell: f32) -> Option<f32> {
    /// One part in this many of a tile is its lowest, and one its highest.
    const PARTS: usize = 10;
    /// A pit is at least this many cells deep.
    const PIT: f32 = 0.1;
    let mut tops = Vec::from_iter(from_above.hits().map(|[_, top]| top.z));
    tops.sort_unstable_by(f32::total_cmp);
    let part = tops.len() / PARTS;
    let (low, middle) = (tops.get(part)?, tops.get(tops.len() / 2)?);
    tops.iter().nth_back(part).copied().filter(|_| middle - low > PIT * cell)
}

/// Repeats each small tile to fill a cell. The tile is used once and the rest are plain tiles of
/// its family, so that a crack or a weed does not show four times.
pub(super) fn pave(pieces: &mut [Piece], cell: f32) {
    /// Only tiles narrower than this many cells are measured. Most are wider.
    const SMALL: f32 = 0.75;
    let count = |piece: &Piece| {
        let size = piece.bounds.size();
        let is_small =
            matches!(piece.role, Role::Floor | Role::Ceiling) && size.x.max(size.z) < cell * SMALL;
        let extent = || Shape::of(&piece.meshes).tipped().length();
        if is_small { per_side(extent().length(), cell) as usize } else { 1 }
    };
    let counted = pieces.iter().enumerate().map(|(index, tile)| (index, count(tile), tile));
    let small: Vec<_> = counted.filter(|&(_, count, _)| count > 1).collect();
    let paved = small.iter().map(|&(index, count, tile)| {
        let same_size = small.iter().filter(|other| other.1 == count).map(|other| other.2);
        let family =
            same_size.filter(|other| other.role == tile.role && other.family == tile.family);
        let max_weight = family.clone().map(|other| other.weight).fold(0.0, f32::max);
        let plain: Vec<_> = family.filter(|other| other.weight == max_weight).collect();
        let copies = (0..count * count).flat_map(|place| {
            let is_own_place = place == index % (count * count);
            let laid = if is_own_place { tile } else { plain[(index + place) % plain.len()] };
            let along = |step: usize| ((step as f32 + 0.5) / count as f32 - 0.5) * cell;
            let at = Vec3::new(along(place % count), 0.0, along(place / count));
            Mesh::merged(laid.meshes.clone(), Affine3A::from_translation(at))
        });
        (index, Mesh::merged(copies, Affine3A::IDENTITY))
    });
    for (index, meshes) in paved.collect::<Vec<_>>() {
        pieces[index].meshes = meshes;
        pieces[index].measure_bounds();
    }
}
