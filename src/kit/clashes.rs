//! Finds the faces of two placed pieces that lie in one plane, or would after a small move. Pieces
//! meet in the same few ways all over a dungeon, so a kit remembers what it has measured.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3, Vec3A, Vec4};

use super::solid::{Solid, Triangle};
use super::{Bounds, Kit, Piece, PieceId};

/// In cells: the least distance between two planes, and the longest move that is measured for.
pub(crate) const MIN_DISTANCE: f32 = 0.00022;
pub(crate) const MAX_MOVE: f32 = 0.0031;
/// The cosine of the largest angle at which a narrow face still lies in another's plane.
const NEARLY_PARALLEL: f32 = 0.998;
/// Smaller triangles than this, in square cells, are not seen to flicker even if there are many.
const MIN_AREA: f32 = 4e-6;
/// A pose is rounded to so many steps in a cell, in a scale of 1, and in an eighth of a turn.
const STEPS: f32 = 32768.0;
const EIGHTH: f32 = TAU / 8.0;

/// Where an upright piece stands.
#[derive(Clone, Copy)]
pub(crate) struct Pose {
    pub piece: PieceId,
    pub translation: Vec3,
    pub yaw: f32,
    pub scale: Vec3,
}

/// Faces of two pieces that overlap, and are in one plane if the first piece is moved by `distance`
/// along `normal`, give or take `tolerance`. Lengths are in cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clash {
    pub normal: Vec3A,
    distance: f32,
    tolerance: f32,
    /// At least the area that they share.
    pub area: f32,
}

impl Clash {
    /// Whether the faces are in one plane after the first piece is moved `by` so many cells.
    #[inline]
    pub fn remains(&self, by: Vec3A) -> bool {
        (self.normal.dot(by) - self.distance).abs() < self.tolerance
    }
}

/// Two poses in [`STEPS`], seen from the first: the scale and the height of that one, then the
/// other's scale, its turn and its place.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Meeting {
    pieces: [PieceId; 2],
    steps: [[i32; 4]; 3],
}

/// A triangle of a placed piece, as it is drawn from one side.
struct Face {
    normal: Vec3A,
    min: Vec3A,
    max: Vec3A,
    corners: [Vec3A; 3],
    area: f32,
}

impl Kit {
    /// Appends the clashes of `own` with `other`. `turn` is the rotation of `own`.
    pub(crate) fn add_clashes(&self, own: Pose, turn: Quat, other: Pose, found: &mut Vec<Clash>) {
        let place = turn.conjugate() * (other.translation - own.translation.with_y(0.0));
        let numbers = [
            own.scale.extend(own.translation.y / self.cell_size),
            other.scale.extend((other.yaw - own.yaw) / EIGHTH),
            place.extend(0.0) / self.cell_size,
        ];
        let steps = numbers.map(|numbers| (numbers * STEPS).round().as_ivec4().to_array());
        let meeting = Meeting { pieces: [own.piece, other.piece], steps };
        let turned = |clash: &Clash| Clash { normal: turn * clash.normal, ..*clash };
        let read = |known: &Vec<Clash>| found.extend(known.iter().map(turned));
        self.known_clashes().with(meeting, || self.measure(meeting), read);
    }

    /// The result depends only on the rounded poses, and so not on which meeting came first.
    fn measure(&self, Meeting { pieces, steps }: Meeting) -> Vec<Clash> {
        let [own, other, place] = steps.map(|steps| Vec4::from(steps.map(|n| n as f32)) / STEPS);
        let in_cells = |scale: Vec4, yaw, at| {
            let (scale, turn) = (scale.truncate() / self.cell_size, Quat::from_rotation_y(yaw));
            Affine3A::from_scale_rotation_translation(scale, turn, at)
        };
        let own = (self.faces(pieces[0]), in_cells(own, 0.0, Vec3::Y * own.w));
        let other = (self.faces(pieces[1]), in_cells(other, other.w * EIGHTH, place.truncate()));
        let (ours, theirs) = (Face::near(own, other), Face::near(other, own));
        let mut clashes = Vec::<Clash>::new();
        for a in &ours {
            let parallel = theirs.iter().filter(|b| a.normal.dot(b.normal) > NEARLY_PARALLEL);
            for clash in parallel.flat_map(|b| a.clashes_with(b)) {
                match clashes.iter_mut().find(|known| is_alike(known, &clash)) {
                    Some(known) => known.area += clash.area,
                    None => clashes.push(clash),
                }
            }
        }
        clashes
    }
}

fn is_alike(a: &Clash, b: &Clash) -> bool {
    const ROUNDING: f32 = 1e-5;
    (a.distance - b.distance).abs() + (a.tolerance - b.tolerance).abs() < ROUNDING
        && a.normal.abs_diff_eq(b.normal, ROUNDING / MAX_MOVE)
}

/// The faces of `piece` that are large enough to flicker, with any leaves both closed and open.
pub(super) fn faces_of(piece: &Piece, cell_size: f32) -> Solid {
    let open = piece.posed(1.0).skip(piece.meshes.len());
    let triangles = piece.posed(0.0).chain(open).flat_map(|(mesh, pose)| {
        Triangle::all_of(mesh).map(move |triangle| triangle.transformed(pose))
    });
    Solid::of(triangles.filter(|face| face.area() > MIN_AREA * cell_size * cell_size).collect())
}

impl Face {
    /// The faces of a solid that come near to the box of `other`, but for any that look down into
    /// the ground.
    fn near((solid, pose): (&Solid, Affine3A), other: (&Solid, Affine3A)) -> Vec<Self> {
        const DOWNWARD: f32 = -0.9;
        let to_solid = pose.inverse();
        let leeway = Bounds::default().grown(Vec3::splat(MAX_MOVE + MIN_DISTANCE));
        let leeway = leeway.transformed(to_solid).size() / 2.0;
        let place = other.0.bounds().unwrap_or_default().transformed(to_solid * other.1);
        let mut faces = Vec::new();
        for triangle in solid.near(place.grown(leeway)) {
            let corners @ [a, b, c] = triangle.corners.map(|at| pose.transform_point3a(at.into()));
            let (normal, twice_area) = (b - a).cross(c - a).normalize_and_length();
            let (min, max, area) = (a.min(b).min(c), a.max(b).max(c), twice_area / 2.0);
            for normal in [normal, -normal].into_iter().take(1 + triangle.double_sided as usize) {
                let is_buried = normal.y < DOWNWARD && max.y <= 0.0;
                faces.extend((!is_buried).then_some(Self { normal, min, max, corners, area }));
            }
        }
        faces
    }

    /// Of two faces that are not quite parallel, either may lie in the plane of the other.
    fn clashes_with<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Clash> {
        let overlap = self.max.min(other.max) - self.min.max(other.min);
        let across = self.normal.abs().max_position();
        let mut sides = overlap.max(Vec3A::ZERO);
        sides[across] = 1.0 / self.normal[across].abs();
        let area = sides.element_product().min(self.area).min(other.area);
        let is_near = area > 0.0 && -overlap[across] < (MAX_MOVE + MIN_DISTANCE) * sides[across];
        let ways = [(self, other, 1.0), (other, self, -1.0)].into_iter().filter(move |_| is_near);
        ways.filter_map(move |(plane, face, way)| {
            let height = |corner: Vec3A| (corner - plane.corners[0]).dot(plane.normal);
            let heights = Vec3::from(face.corners.map(height));
            let (low, high) = (heights.min_element(), heights.max_element());
            let (distance, tolerance) =
                (way * low.midpoint(high), MIN_DISTANCE - (high - low) / 2.0);
            let clash = Clash { normal: plane.normal, distance, tolerance, area };
            (tolerance > 0.0 && distance.abs() < MAX_MOVE + tolerance).then_some(clash)
        })
    }
}
