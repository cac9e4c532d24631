//! Makes the partitions that stand between rooms with different families of walls. Each face is
//! that of its own room's wall.

use glam::{Affine3A, Vec3};

use super::first_max;
use crate::kit::cut::split;
use crate::kit::fallback::FallbackBuilder;
use crate::kit::{Form, Mesh, Piece, Role, families};

/// Only this many families are paired, since the pairs grow as their square.
const MAX_PAIRED: usize = 6;
/// A partition that is thinner than this many cells has no two halves.
const MIN_THICKNESS: f32 = 0.01;

/// A partition for each ordered pair of families. `thin` builds what stands between two rooms.
pub(super) fn partitions(pieces: &[Piece], thin: &FallbackBuilder) -> Vec<Piece> {
    let in_role = |role| pieces.iter().filter(move |piece| piece.role == role);
    let role = in_role(Role::Partition).next().map_or(Role::Wall, |piece| piece.role);
    let (families, body) = (families::of(in_role(Role::Wall)), thin.grid.body());
    if families.len() < 2 || body.length() < MIN_THICKNESS * thin.grid.cell {
        return Vec::new();
    }
    let halve = |(number, family): (u8, &str)| {
        let own = in_role(role).filter(|piece| piece.family == family);
        let plain = first_max(own, |piece| piece.weight)?;
        Some((number, plain, split(&plain.meshes, Vec3::Z, body.middle())))
    };
    let halves = Vec::from_iter((0..).zip(families).take(MAX_PAIRED).filter_map(halve));
    let mut made = Vec::new();
    for &(front, facing, (_, ref front_half)) in &halves {
        for &(back, behind, (ref back_half, _)) in halves.iter().filter(|half| half.0 != front) {
            let meshes = front_half.iter().chain(back_half).cloned();
            let name = format!("{} backed by {}", facing.name, behind.name);
            let mut piece = Piece {
                form: Form::Between { front, back },
                ..Piece::new(&name, Role::Partition, Mesh::merged(meshes, Affine3A::IDENTITY))
            };
            thin.seal(&mut piece);
            made.push(piece.made_from(Some(facing)));
        }
    }
    made
}
