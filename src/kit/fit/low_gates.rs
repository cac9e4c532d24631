//! Low copies of tall gates, for use below another level, whose floor their towers would pierce.

use glam::{Affine3A, Vec3};

use crate::kit::{Form, Mesh, Piece, PieceId, Role, cut};

/// A low gate is unchanged up to this height, which leaves room for a raised portcullis. What is above
/// is squashed to end at [`MAX_TOP`], just under the next floor. Both are in wall heights.
const SQUASHED_FROM: f32 = 1.85;
const MAX_TOP: f32 = 1.93;

/// Appends a low copy of each gate that needs one. `pieces` have their ids already.
pub(super) fn add(pieces: &mut Vec<Piece>, wall_height: f32) {
    let is_tall =
        |piece: &&Piece| piece.role == Role::Gate && piece.bounds.max.y > MAX_TOP * wall_height;
    let copies =
        Vec::from_iter(pieces.iter().filter(is_tall).map(|gate| lowered(gate, wall_height)));
    for copy in copies {
        pieces.push(Piece { id: PieceId(pieces.len() as u32), ..copy });
    }
}

fn lowered(gate: &Piece, wall_height: f32) -> Piece {
    let from = SQUASHED_FROM * wall_height;
    let factor = (MAX_TOP * wall_height - from) / (gate.bounds.max.y - from);
    let squash = Affine3A::from_translation(Vec3::Y * from * (1.0 - factor))
        * Affine3A::from_scale(Vec3::ONE.with_y(factor));
    let (below, above) = cut::split(&gate.meshes, Vec3::Y, from);
    let parts = below.into_iter().chain(Mesh::merged(above, squash));
    let mut low = Piece {
        name: format!("{}_low", gate.name),
        file: None,
        node: None,
        is_changed: true,
        form: Form::LowGate { original: gate.id },
        meshes: Mesh::merged(parts.filter(|mesh| !mesh.indices.is_empty()), Affine3A::IDENTITY),
        ..gate.clone()
    };
    low.measure_bounds();
    low.made_from(Some(gate))
}
