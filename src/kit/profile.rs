//! The cross-sections of a kit's walls, gates and posts, measured once from their triangles. A
//! bounding box would not do: a wall is thicker at its plinth, and a post thinner at its shaft.

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::sync::{Arc, OnceLock};

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::solid::{Faces, Ray, Solid, between_heights, clip};
use super::{Bounds, Kit, Mesh, Motion, Piece, PieceId, Role, Span, Walls};

/// How many layers a wall's height is cut into.
pub(crate) const LAYERS: usize = 24;
/// What stands further from a slab's body than this many cells is loose decoration, not trim.
const TRIM: f32 = 0.075;
/// How much of a slab's length, in cells, counts as its end.
const END: f32 = 0.1;
/// The least and the most height of a post, in wall tops.
const POST_HEIGHT: (f32, f32) = (1.025, 1.15);

/// The depth of a slab's ends, for each layer from the floor up.
pub(crate) type Section = [Span; LAYERS];

#[derive(Debug, Default)]
pub(crate) struct Profile {
    /// The depth of a wall's body. A block's is its cell.
    pub body: Span,
    /// The ends of all walls together.
    pub wall: Section,
    /// The height up to which every wall is closed.
    pub closed_height: f32,
    pub gates: BTreeMap<PieceId, GateProfile>,
    pub posts: BTreeMap<PieceId, PostProfile>,
}

#[derive(Debug)]
pub(crate) struct GateProfile {
    /// The ends of its frame, and the wall beside it.
    pub section: Section,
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

/// A kit's profile, measured on first use and shared by its clones.
#[derive(Clone, Debug, Default)]
pub(crate) struct LazyProfile(Arc<OnceLock<Profile>>);

impl PartialEq for LazyProfile {
    /// It follows from the rest of the kit.
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Kit {
    pub(crate) fn profile(&self) -> &Profile {
        self.profile.0.get_or_init(|| Profile::measure(self))
    }

    /// The depth of a wall's body, along its own Z.
    pub(crate) fn wall_body(&self) -> Span {
        match self.walls {
            Walls::Slabs { back, face } => Span { from: back, to: face },
            Walls::Blocks => Span { from: -self.cell_size / 2.0, to: self.cell_size / 2.0 },
        }
    }
}

impl Profile {
    fn measure(kit: &Kit) -> Self {
        let (body, walls) = (kit.wall_body(), kit.in_role(Role::Wall));
        let wall = walls.clone().fold([body; LAYERS], |all, wall| with_ends(all, wall, kit));
        let top = walls.clone().map(|wall| wall.bounds.max.y).fold(kit.wall_height, f32::max);
        let gate = |gate: &Piece| {
            let section = with_ends(wall, gate, kit);
            (
                gate.id,
                GateProfile {
                    section,
                    jamb: jamb(gate, kit),
                    flush_sill: has_flush_sill(gate, kit),
                },
            )
        };
        let post = |post: &Piece| (post.id, PostProfile::measure(post, top, kit));
        Self {
            body,
            wall,
            closed_height: walls.map(|it| closed_height(it, kit)).fold(kit.wall_height, f32::min),
            gates: kit.in_role(Role::Gate).map(gate).collect(),
            posts: kit.in_role(Role::Post).map(post).collect(),
        }
    }
}

impl PostProfile {
    fn measure(post: &Piece, wall_top: f32, kit: &Kit) -> Self {
        let height = post.bounds.max.y.max(0.01 * wall_top);
        let stretch = height.clamp(POST_HEIGHT.0 * wall_top, POST_HEIGHT.1 * wall_top) / height;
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
            // A post with a thin waist would otherwise be blown up without limit.
            hits.map(|hit| (hit - axis).xz().abs().max_element())
                .fold(reach, f32::min)
                .max(0.4 * reach)
        });
        Self { stretch, covers, reach }
    }
}

/// `section`, widened to hold the ends of a wall or of a gate's frame.
fn with_ends(mut section: Section, slab: &Piece, kit: &Kit) -> Section {
    let (body, size) = (kit.wall_body(), kit.cell_size);
    let layer_height = kit.wall_height / LAYERS as f32;
    let ends = slab.meshes.iter().flat_map(Mesh::triangles).flat_map(|triangle| {
        [-1.0, 1.0].map(|end| clip(&triangle, |point| point.x * end - (0.5 - END) * size))
    });
    for polygon in ends.filter(|polygon| !polygon.is_empty()) {
        for (layer, span) in section.iter_mut().enumerate() {
            let heights = layer as f32 * layer_height..(layer + 1) as f32 * layer_height;
            for point in between_heights(&polygon, heights) {
                let depth = point.z.max(body.from - TRIM * size).min(body.to + TRIM * size);
                *span = span.union(Span { from: depth, to: depth });
            }
        }
    }
    section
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
    kit.cell_size / 2.0 - used.map(|point| point.x.abs()).fold(0.0, f32::max)
}

fn has_flush_sill(gate: &Piece, kit: &Kit) -> bool {
    let (middle, hair) = (gate.opening.unwrap_or(gate.bounds).center(), 2e-4 * kit.cell_size);
    let through_floor = Ray { from: middle.with_y(hair), to: middle.with_y(-hair) };
    Solid::new(&gate.meshes).stops(through_floor, Faces::Drawn)
}

/// The height below a wall's ragged or bevelled top, if that is within its top tenth.
fn closed_height(wall: &Piece, kit: &Kit) -> f32 {
    let (solid, size) = (Solid::new(&wall.meshes), kit.cell_size);
    let is_closed = |&height: &f32| {
        (0..=40).all(|step| {
            let from = Vec3::new((step as f32 / 40.0 - 0.5) * 0.995 * size, height, size);
            solid.stops(Ray::new(from, Vec3::NEG_Z * 2.0 * size), Faces::Drawn)
        })
    };
    let mut heights = (0..=20).map(|step| kit.wall_height * (0.9999 - 0.005 * step as f32));
    heights.find(is_closed).unwrap_or(kit.wall_height)
}
