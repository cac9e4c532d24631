//! The cross-sections of a kit's walls, gates and posts, measured once from their triangles. A
//! bounding box would not do: a wall is thicker at its plinth, and a post thinner at its shaft.

use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::TAU;
use std::fmt;
use std::sync::{Arc, OnceLock};

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::cache::Cache;
use super::clashes::{Clash, MAX_MOVE, Meeting, faces_of};
use super::person::PERSON;
use super::shape::Shape;
use super::solid::{Faces, Ray, Solid, Triangle, between_heights, clip};
use super::{Bounds, CornerShape, Kit, Mesh, Motion, Piece, PieceId, Role, Span, Walls};

/// How many layers a wall's height is cut into.
pub(crate) const LAYERS: usize = 24;
/// Anything further than this many cells from a thin wall's body is loose decoration, not trim.
const TRIM: f32 = 0.075;
/// How much of a wall's length, in cells, counts as its end.
const END: f32 = 0.1;
/// The shorter length that is used to compare two ends, and how much they may differ to be flush.
const VERY_END: f32 = 0.006;
const FLUSH: f32 = 0.022;
/// How far a corner piece protrudes from what it covers, in cells.
const PROTRUSION: f32 = 0.003;
/// Where small props may stand on top of a wall, in cells from its middle. Then the half-width that
/// must be level there.
pub(crate) const PROP_SPOTS: [f32; 2] = [-0.2, 0.2];
pub(crate) const PROP_SPOT_RADIUS: f32 = 0.045;
/// The range for a post's height, as multiples of the highest wall's.
const POST_HEIGHT: (f32, f32) = (1.025, 1.15);
/// A post's base is often as high as the wall's. With less stretch, their tops would z-fight.
const MIN_STRETCH: f32 = 1.03;

/// The Z range of a wall's ends, for each layer from the floor up.
pub(crate) type Section = [Span; LAYERS];

/// The measurements of a kit that are needed to join its pieces.
#[derive(Debug, Default)]
pub(crate) struct Profile {
    /// All walls together. A block's body is its cell.
    pub wall: Ends,
    /// All partitions and windows together.
    pub partition: Ends,
    /// The height up to which every wall is closed.
    pub closed_height: f32,
    /// For each thin wall with a level top, its height at the [`PROP_SPOTS`].
    pub tops: BTreeMap<PieceId, f32>,
    /// The walls that have faces on their ends.
    pub capped: BTreeSet<PieceId>,
    /// The floors that have upright faces above the height at which props stand.
    pub kerbed: BTreeSet<PieceId>,
    pub gates: BTreeMap<PieceId, GateProfile>,
    pub posts: BTreeMap<PieceId, PostProfile>,
    pub corners: BTreeMap<PieceId, CornerProfile>,
}

/// The cross-section at the ends of a wall, which a post must cover.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ends {
    /// The Z range without any trim.
    pub body: Span,
    pub section: Section,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct CornerProfile {
    /// How far its arms reach from the vertex.
    pub arm: f32,
    /// The scale at which it just covers the walls and gates that run into it. `None` if it is too
    /// rounded for that, and walls must stop at its arms.
    pub cover: Option<Vec3>,
}

#[derive(Debug)]
pub(crate) struct GateProfile {
    /// The ends of its frame, and the wall beside it.
    pub ends: Ends,
    /// Whether those ends match the wall's, so that the joint needs no post to hide it.
    pub is_flush: bool,
    /// How far from each of its ends a post may reach before it is in the opening or the swing.
    pub jamb: f32,
    /// Whether its frame has a face across the opening, in the plane of the floor.
    pub flush_sill: bool,
}

#[derive(Debug)]
pub(crate) struct PostProfile {
    /// The scale that makes it a little taller than the walls.
    pub stretch: f32,
    /// Once stretched, the half-width of the square that it covers in each layer.
    pub covers: [f32; LAYERS],
    /// Half its greatest width.
    pub reach: f32,
}

/// A cache of a kit's measurements. Each is taken on first use, and clones share it.
#[derive(Clone, Default)]
pub(crate) struct LazyProfile(Arc<Measured>);

#[derive(Default)]
struct Measured {
    profile: OnceLock<Profile>,
    person_scale: OnceLock<f32>,
    /// For each piece.
    faces: OnceLock<Vec<OnceLock<Solid>>>,
    clashes: Cache<Meeting, Vec<Clash>>,
}

impl fmt::Debug for LazyProfile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.profile.fmt(f)
    }
}

impl PartialEq for LazyProfile {
    /// A cache does not make two kits differ.
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Kit {
    pub(crate) fn profile(&self) -> &Profile {
        self.profile.0.profile.get_or_init(|| Profile::measure(self))
    }

    /// The scale, up to 1, at which a real person fits the kit.
    pub(crate) fn person_scale(&self) -> f32 {
        *self.profile.0.person_scale.get_or_init(|| self.scale_that_fits(PERSON))
    }

    /// The faces of a piece that could z-fight with another's.
    pub(crate) fn faces(&self, id: PieceId) -> &Solid {
        let unmeasured = || self.pieces().iter().map(|_| OnceLock::new()).collect();
        let all = self.profile.0.faces.get_or_init(unmeasured);
        all[id.0 as usize].get_or_init(|| faces_of(self.piece(id), self.cell_size()))
    }

    pub(super) fn known_clashes(&self) -> &Cache<Meeting, Vec<Clash>> {
        &self.profile.0.clashes
    }

    /// How far the face of a wall or a partition stands into its cell, at most.
    pub(crate) fn wall_face(&self) -> f32 {
        let outer = if self.walls == Walls::Blocks { 0.0 } else { self.wall_body().to };
        outer.max(self.profile().partition.body.to)
    }

    /// The Z range of a wall without its trim, in the wall's own space.
    pub(crate) fn wall_body(&self) -> Span {
        match self.walls {
            Walls::Slabs { back, face } => Span { from: back, to: face },
            Walls::Blocks => Span { from: -self.cell_size / 2.0, to: self.cell_size / 2.0 },
        }
    }
}

impl Profile {
    fn measure(kit: &Kit) -> Self {
        let walls = kit.in_role_of_any_kit(Role::Wall);
        let wall =
            walls.clone().fold(Ends::bare(kit.wall_body()), |all, slab| all.with(slab, END, kit));
        let thin = kit.all_partitions();
        let body = kit.in_role(Role::Partition).map(|slab| Shape::of(&slab.meshes).scan().body());
        let body = body.reduce(Span::union).unwrap_or(wall.body);
        let partition = thin.fold(Ends::bare(body), |all, slab| all.with(slab, END, kit));

        let top = walls.clone().map(|wall| wall.bounds.max.y).fold(kit.wall_height, f32::max);
        let very_end = |piece: &Piece| {
            let middle = Span { from: wall.body.middle(), to: wall.body.middle() };
            Ends { body: wall.body, section: [middle; LAYERS] }.with(piece, VERY_END, kit).section
        };
        let plain = walls.clone().next().map(very_end).unwrap_or_default();
        let gate = |gate: &Piece| {
            let ends = match kit.walls {
                _ if gate.width > 1 => partition.with(gate, END, kit),
                Walls::Slabs { .. } => wall.with(gate, END, kit),
                Walls::Blocks => {
                    Ends::bare(Span { from: gate.bounds.min.z, to: gate.bounds.max.z })
                }
            };
            let is_flush = is_alike(&very_end(gate), &plain, FLUSH * kit.cell_size);
            let (jamb, flush_sill) = (jamb(gate, kit), has_flush_sill(gate, kit));
            (gate.id, GateProfile { ends, is_flush, jamb, flush_sill })
        };
        let post = |post: &Piece| (post.id, PostProfile::measure(post, top, kit));
        let corner = |piece: &Piece| (piece.id, CornerProfile::measure(piece, &plain, top, kit));
        let closed = walls.clone().map(|wall| closed_height(wall, kit));
        let floors = kit.in_role_of_any_kit(Role::Floor);
        Self {
            wall,
            partition,
            closed_height: closed.fold(kit.wall_height, f32::min),
            tops: walls.clone().filter_map(|wall| Some((wall.id, level_top(wall, kit)?))).collect(),
            capped: walls.clone().filter(|wall| is_capped(wall, kit)).map(|wall| wall.id).collect(),
            kerbed: floors.filter(|floor| has_kerbs(floor, kit)).map(|floor| floor.id).collect(),
            gates: kit.in_role(Role::Gate).map(gate).collect(),
            posts: kit.in_role_of_any_kit(Role::Post).map(post).collect(),
            corners: kit.in_role(Role::Corner).map(corner).collect(),
        }
    }
}

fn is_alike(a: &Section, b: &Section, tolerance: f32) -> bool {
    a.iter().zip(b).all(|(a, b)| (a.from - b.from).abs().max((a.to - b.to).abs()) < tolerance)
}

impl CornerProfile {
    /// `wall` is the cross-section at the very end of a wall.
    fn measure(corner: &Piece, wall: &Section, wall_top: f32, kit: &Kit) -> Self {
        let (size, solid) = (kit.cell_size, Solid::new(&corner.meshes));
        let covers = |(layer, span): (usize, &Span)| {
            let height = (layer as f32 + 0.5) / LAYERS as f32 * kit.wall_height;
            let from = Vec3::new(VERY_END * size, height, -size);
            let back = solid.first_hit(Ray::new(from, Vec3::Z * size), Faces::All);
            back.is_some_and(|back| back.z < span.from + FLUSH * size)
        };
        let is_full = match corner.shape {
            Some(CornerShape::Tee | CornerShape::Cross) => true,
            Some(CornerShape::Bend) => wall.iter().enumerate().all(covers),
            _ => false,
        };
        let level = 1.0 + PROTRUSION * size / kit.wall_body().reach_from(0.0).max(FLUSH * size);
        let up = (wall_top + PROTRUSION * size) / corner.bounds.max.y;
        let cover = Vec3::new(level, up.max(1.0 + PROTRUSION), level);
        Self { arm: corner.bounds.max.x, cover: is_full.then_some(cover) }
    }
}

impl PostProfile {
    fn measure(post: &Piece, wall_top: f32, kit: &Kit) -> Self {
        let height = post.bounds.max.y.max(0.01 * wall_top);
        let stretch = height.clamp(POST_HEIGHT.0 * wall_top, POST_HEIGHT.1 * wall_top) / height;
        let stretch = if stretch > 1.0 { stretch.max(MIN_STRETCH) } else { stretch };
        let reach = (post.bounds.size().xz().max_element() / 2.0).max(0.001 * kit.cell_size);
        let solid = Solid::new(&post.meshes);
        let covers = std::array::from_fn(|layer| {
            let height = (layer as f32 + 0.5) / LAYERS as f32 * kit.wall_height;
            let axis = post.bounds.center().with_y(height / stretch);
            let toward_axis = (0..16).map(|step| {
                let around = Vec2::from_angle(TAU * step as f32 / 16.0) * 2.0 * reach;
                Ray { from: axis + Vec3::new(around.x, 0.0, around.y), to: axis }
            });
            let hits = toward_axis.map(|ray| solid.first_hit(ray, Faces::All).unwrap_or(axis));
            // Set a minimum, or a post with a thin waist would be scaled up without limit.
            hits.map(|hit| (hit - axis).xz().abs().max_element())
                .fold(reach, f32::min)
                .max(0.4 * reach)
        });
        Self { stretch, covers, reach }
    }
}

impl Ends {
    fn bare(body: Span) -> Self {
        Self { body, section: [body; LAYERS] }
    }

    /// Widens the cross-section to include `cells` cells at each end of a wall or a gate's frame.
    fn with(mut self, slab: &Piece, cells: f32, kit: &Kit) -> Self {
        let (body, size) = (self.body, kit.cell_size);
        let begins = (f32::from(slab.width) / 2.0 - cells) * size;
        let layer_height = kit.wall_height / LAYERS as f32;
        let ends = slab.meshes.iter().flat_map(Mesh::triangles).flat_map(|triangle| {
            let reaches = move |end: &f32| triangle.iter().any(|point| point.x * end >= begins);
            let ends = [-1.0, 1.0].into_iter().filter(reaches);
            ends.map(move |end| clip(&triangle, |point| point.x * end - begins))
        });
        for polygon in ends {
            let Some(Bounds { min, max }) = Bounds::around(polygon.iter().copied()) else {
                continue;
            };
            let (first, last) =
                ((min.y / layer_height - 1.0) as usize, (max.y / layer_height) as usize);
            for (layer, span) in self.section.iter_mut().enumerate().take(last + 1).skip(first) {
                let heights = layer as f32 * layer_height..(layer + 1) as f32 * layer_height;
                for point in between_heights(&polygon, heights) {
                    let depth = point.z.max(body.from - TRIM * size).min(body.to + TRIM * size);
                    *span = span.union(Span { from: depth, to: depth });
                }
            }
        }
        self
    }
}

/// The length at each end of a gate that neither its opening nor a swinging leaf comes into.
fn jamb(gate: &Piece, kit: &Kit) -> f32 {
    let beside_post = kit.wall_body().reach_from(0.0) + 2.0 * TRIM * kit.cell_size;
    let swinging = gate.leaves.iter().filter(|leaf| matches!(leaf.motion, Motion::Swing { .. }));
    let open = swinging.flat_map(|leaf| {
        let points = leaf.meshes.iter().flat_map(|mesh| &mesh.positions);
        let pose = leaf.motion.at(1.0);
        points.map(move |&point| pose.transform_point3(point))
    });
    let opening = gate.opening.into_iter().flat_map(Bounds::corners);
    let used = open.filter(|point| point.z.abs() < beside_post).chain(opening);
    f32::from(gate.width) * kit.cell_size / 2.0
        - used.map(|point| point.x.abs()).fold(0.0, f32::max)
}

fn has_flush_sill(gate: &Piece, kit: &Kit) -> bool {
    let (middle, epsilon) = (gate.opening.unwrap_or(gate.bounds).center(), 2e-4 * kit.cell_size);
    let through_floor = Ray { from: middle.with_y(epsilon), to: middle.with_y(-epsilon) };
    Solid::new(&gate.meshes).stops(through_floor, Faces::Drawn)
}

fn has_kerbs(floor: &Piece, kit: &Kit) -> bool {
    let is_kerb = |face: Triangle| {
        face.bounds().max.y > MAX_MOVE * kit.cell_size && (face.is_across(0) || face.is_across(2))
    };
    floor.meshes.iter().flat_map(Triangle::all_of).any(is_kerb)
}

/// Whether faces cover most of each end of a wall.
fn is_capped(wall: &Piece, kit: &Kit) -> bool {
    let faces = Vec::from_iter(wall.meshes.iter().flat_map(Mesh::triangles));
    [-1.0, 1.0].into_iter().all(|end: f32| {
        let is_at_end = |corner: &Vec3| corner.x * end > (0.5 - END) * kit.cell_size;
        let at_end = faces.iter().filter(|corners| corners.iter().all(is_at_end));
        let area: f32 = at_end.map(|[a, b, c]| ((b - a).cross(c - a).x * end).max(0.0) / 2.0).sum();
        area > kit.wall_height * kit.wall_body().length().max(FLUSH * kit.cell_size) / 2.0
    })
}

/// The height of a thin wall's top, if that is level at the [`PROP_SPOTS`].
fn level_top(wall: &Piece, kit: &Kit) -> Option<f32> {
    /// How far the top may be below that of the bounding box, in cells.
    const LEVEL: f32 = 0.008;
    let (solid, size, top) = (Solid::new(&wall.meshes), kit.cell_size, wall.bounds.max.y);
    let is_level = |(x, z): (f32, f32)| {
        let at = Vec3::new(x * size, top, kit.wall_body().middle() + z * size);
        let down = Ray::new(at + Vec3::Y * LEVEL * size, Vec3::NEG_Y * 2.0 * LEVEL * size);
        solid.stops(down, Faces::Drawn)
    };
    let mut feet =
        PROP_SPOTS.into_iter().flat_map(|x| [(x, -PROP_SPOT_RADIUS), (x, PROP_SPOT_RADIUS)]);
    (kit.walls != Walls::Blocks && feet.all(is_level)).then_some(top)
}

/// The height below a wall's ragged or bevelled top, if that is within its top tenth.
fn closed_height(wall: &Piece, kit: &Kit) -> f32 {
    let (solid, size) = (Solid::new(&wall.meshes), kit.cell_size);
    let closed_before = |depth: f32| {
        let is_closed = |&height: &f32| {
            (0..=40).all(|step| {
                let from = Vec3::new((step as f32 / 40.0 - 0.5) * 0.995 * size, height, size);
                solid.stops(Ray { from, to: from.with_z(depth) }, Faces::Drawn)
            })
        };
        (0..=20).map(|step| kit.wall_height * (0.9999 - 0.005 * step as f32)).find(is_closed)
    };
    // A ceiling ends at the cell's side, so it must meet the wall below a bevel that slopes away.
    let cell_side = kit.wall_body().to.min(0.0) - PROTRUSION * size;
    closed_before(cell_side).or_else(|| closed_before(-size)).unwrap_or(kit.wall_height)
}
