//! Fits floors and ceilings. A tile that is a half, a third or a quarter of a cell wide is repeated.

use glam::{Affine3A, Vec3};

use super::{Grid, Stated};
use crate::kit::shape::Shape;
use crate::kit::{Fit, Mesh, Piece, Role, cut};

/// The height of a ceiling with no thickness, in wall heights. At 1 it would flicker against their tops.
pub(in crate::kit) const FLAT_CEILING: f32 = 0.996;
/// A tile that covers more than this is whole, once mortar fills its cracks.
pub(in crate::kit) const WHOLE: f32 = 0.85;

/// How many tiles with this side lie along a cell. It is 1 unless several just fill it.
pub(in crate::kit) fn per_side(side: f32, cell: f32) -> f32 {
    const MOST: f32 = 4.0;
    const SLACK: f32 = 0.03;
    let count = (cell / side).round();
    if (2.0..=MOST).contains(&count) && (count * side / cell - 1.0).abs() < SLACK {
        count
    } else {
        1.0
    }
}

/// A tile's meshes. If it is full of holes because a converter kept only one triangle of each
/// four-sided face, the other is put back.
pub(in crate::kit) fn restored(meshes: Vec<Mesh>) -> Vec<Mesh> {
    match Shape::of(&meshes).tipped().scan().cover() > WHOLE {
        true => meshes,
        false => meshes.into_iter().map(cut::with_whole_quads).collect(),
    }
}

pub(super) fn fit(
    role: Role,
    stated: Stated,
    shape: &Shape,
    grid: Grid,
) -> Result<Fit, &'static str> {
    /// Narrower than this, for its size, it is standing on edge.
    const SLIVER: f32 = 0.02;
    /// Thinner than this many cells, it is a sheet.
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
        let body = tipped.scan().body();
        let up = match role {
            Role::Floor => -body.to,
            _ if body.length() < grid.cell * SHEET => grid.height * FLAT_CEILING - body.from,
            _ => grid.height - body.from,
        };
        Vec3::new(-tipped.length().middle(), up, -shape.breadth().middle())
    }))
}

/// Fills a cell with each small tile. It is laid once, among the plain small tiles of its family,
/// so that a crack or a weed does not show four times over.
pub(super) fn pave(pieces: &mut [Piece], cell: f32) {
    /// In cells. Most tiles are wider, and need not be measured.
    const SMALL: f32 = 0.75;
    let count = |piece: &Piece| {
        let size = piece.bounds.size();
        let is_small =
            matches!(piece.role, Role::Floor | Role::Ceiling) && size.x.max(size.z) < cell * SMALL;
        let side = || Shape::of(&piece.meshes).tipped().length().length();
        if is_small { per_side(side(), cell) as usize } else { 1 }
    };
    let small: Vec<_> =
        pieces.iter().enumerate().map(|(i, it)| (i, count(it), it)).filter(|it| it.1 > 1).collect();
    let paved = small.iter().map(|&(index, count, tile)| {
        let kin = small
            .iter()
            .filter(|(_, its, it)| (*its, it.role, &it.family) == (count, tile.role, &tile.family));
        let most = kin.clone().map(|it| it.2.weight).fold(0.0, f32::max);
        let plain: Vec<_> = kin.map(|it| it.2).filter(|it| it.weight == most).collect();
        let copies = (0..count * count).flat_map(|place| {
            let laid = if place == index % (count * count) {
                tile
            } else {
                plain[(index + place) % plain.len()]
            };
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
