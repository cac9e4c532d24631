//! The faces at each end of a piece. Where two pieces meet at a slant, a face of one may by chance
//! lie in the plane of a face of the other.

use glam::{Vec3, Vec3A};

use super::{Mesh, Piece};

/// An end of a slab is what lies more than this many cells from its middle.
const END: f32 = 0.25;
/// A face that looks down from below this height, in cells, is on the floor.
const FOOT: f32 = 0.01;
/// Smaller triangles than this, in square cells, are too small to be seen to flicker.
const MIN_AREA: f32 = 4e-5;
/// The cosine of the angle within which two normals are one.
const ALIKE: f32 = 0.99999;

/// The triangles that face one way.
#[derive(Clone, Debug)]
pub(crate) struct Facets {
    pub normal: Vec3A,
    pub triangles: Vec<[Vec3; 3]>,
}

impl Facets {
    /// Those at the -X end of `piece` and those at its +X end, without those that it stands on. All of a post
    /// is at both ends.
    pub fn at_ends_of(piece: &Piece, cell_size: f32) -> [Vec<Self>; 2] {
        [-1.0, 1.0].map(|way| {
            let mut all = Vec::<Self>::new();
            for corners @ [a, b, c] in piece.meshes.iter().flat_map(drawn_faces) {
                let (normal, twice_area) = Vec3A::from((b - a).cross(c - a)).normalize_and_length();
                let is_at_end = corners.iter().any(|corner| corner.x * way > END * cell_size);
                if twice_area < 2.0 * MIN_AREA * cell_size * cell_size
                    || normal.y < -ALIKE && a.y < FOOT * cell_size
                    || piece.role.is_slab() && !is_at_end
                {
                    continue;
                }
                match all.iter_mut().find(|facets| facets.normal.dot(normal) > ALIKE) {
                    Some(facets) => facets.triangles.push(corners),
                    None => all.push(Self { normal, triangles: vec![corners] }),
                }
            }
            all
        })
    }
}

/// The triangles of `mesh`, and their backs too if those are drawn.
fn drawn_faces(mesh: &Mesh) -> impl Iterator<Item = [Vec3; 3]> {
    let sides = 1 + usize::from(mesh.material.double_sided);
    mesh.triangles().flat_map(move |[a, b, c]| [[a, b, c], [c, b, a]].into_iter().take(sides))
}
