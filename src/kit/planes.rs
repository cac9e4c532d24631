//! Finds a piece's axis-aligned faces, which could z-fight with another piece's in the same plane.

use glam::{Affine3A, Vec3};

use super::{Bounds, Piece};

/// Faces within this many cells of each other are in one plane.
const THICKNESS: f32 = 5e-5;
/// The minimum area of a plane, in square cells.
const MIN_AREA: f32 = 3e-4;

/// All the faces of a piece that lie in one plane, and are drawn from one side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plane {
    /// One of the six axis directions.
    pub normal: Vec3,
    pub bounds: Bounds,
}

impl Plane {
    /// The planes of a piece. A gate's include its leaves, both closed and open.
    pub fn all_of(piece: &Piece, cell_size: f32) -> Vec<Self> {
        let thickness = THICKNESS * cell_size;
        let poses = if piece.leaves.is_empty() { &[0.0][..] } else { &[0.0, 1.0] };
        let mut planes = Vec::new();
        for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let mut faces = Vec::new();
            for (mesh, pose) in poses.iter().flat_map(|&openness| piece.posed(openness)) {
                for corners in mesh.triangles() {
                    let [a, b, c] = corners.map(|corner| pose.transform_point3(corner));
                    let area = (b - a).cross(c - a).dot(normal) / 2.0;
                    let bounds = Bounds { min: a.min(b).min(c), max: a.max(b).max(c) };
                    let is_flat = bounds.size().dot(normal.abs()) < 3.0 * thickness;
                    if is_flat && (area > 0.0 || mesh.material.double_sided) {
                        faces.push((a.dot(normal), area.abs(), bounds));
                    }
                }
            }
            faces.sort_by(|a, b| a.0.total_cmp(&b.0));
            for plane in faces.chunk_by(|a, b| b.0 - a.0 < thickness) {
                let area: f32 = plane.iter().map(|face| face.1).sum();
                let bounds = plane.iter().map(|face| face.2).reduce(Bounds::union);
                let bounds = bounds.filter(|_| area > MIN_AREA * cell_size * cell_size);
                planes.extend(bounds.map(|bounds| Self { normal, bounds }));
            }
        }
        planes
    }

    /// The plane after `transform`, which may only turn an upright plane by right angles.
    pub fn transformed(self, transform: Affine3A) -> Self {
        Self {
            normal: transform.transform_vector3(self.normal).normalize_or_zero().round(),
            bounds: self.bounds.transformed(transform),
        }
    }

    pub fn axis(self) -> usize {
        self.normal.abs().max_position()
    }

    /// The area in which their bounding boxes overlap, ignoring the distance between the planes.
    pub fn shared_area(self, other: Self) -> f32 {
        let (own, other) = (self.bounds, other.bounds);
        let mut shared = (own.max.min(other.max) - own.min.max(other.min)).max(Vec3::ZERO);
        shared[self.axis()] = 1.0;
        shared.element_product()
    }
}
