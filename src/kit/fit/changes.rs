//! Detects whether fitting did more to a model than move, turn and scale it.

use glam::{Affine3A, DVec3};

use crate::kit::library::Library;
use crate::kit::{Mesh, Piece};

/// How far the checksums of two equal pieces may differ, as a fraction of their size.
const TOLERANCE: f64 = 1e-4;

/// Whether the triangles of `piece` are those of its model, moved by its fit.
pub(super) fn is_as_modelled(piece: &Piece, library: &Library) -> bool {
    let model =
        piece.file.as_ref().and_then(|file| library.model(file, piece.node.as_deref()).ok());
    model.filter(|_| !library.is_turned()).is_some_and(|model| {
        let (count, sums) = checksum(model.meshes(), piece.fit.transform());
        let (own_count, own_sums) = checksum(piece.meshes.iter(), Affine3A::IDENTITY);
        let tolerance = TOLERANCE * f64::from(piece.bounds.size().length());
        piece.leaves.is_empty()
            && count == own_count
            && (0..2).all(|nth| sums[nth].abs_diff_eq(own_sums[nth], tolerance))
    })
}

/// A checksum that ignores triangle order: the number of corners, the sum of their positions, and
/// the sum of their absolute positions.
fn checksum<'a>(
    meshes: impl Iterator<Item = &'a Mesh>,
    transform: Affine3A,
) -> (usize, [DVec3; 2]) {
    let corners = meshes.flat_map(Mesh::triangles).flatten();
    corners.fold((0, [DVec3::ZERO; 2]), |(count, [sum, spread]), corner| {
        let corner = transform.transform_point3(corner).as_dvec3();
        (count + 1, [sum + corner, spread + corner.abs()])
    })
}
