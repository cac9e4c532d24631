//! Generates gate frames and leaves (the parts that move). A frame is the kit's wall with a hole.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::FallbackBuilder;
use super::solid::{cuboid, lathe, panel};
use crate::kit::cut::{filtered, hull, pierced, punch, without_ground};
use crate::kit::fit::frame::Opening;
use crate::kit::fit::{GridMetrics, is_barred};
use crate::kit::shape::{Shape, Span};
use crate::kit::{Bounds, Leaf, Mesh, Motion, Piece, Role, Walls};
use crate::layout::GateKind;

/// A span of this length, centred on `middle`.
pub(in crate::kit) fn around(middle: f32, length: f32) -> Span {
    Span { from: middle - length / 2.0, to: middle + length / 2.0 }
}

/// The opening, extended below the floor so that cutting it out leaves no sill.
pub(super) fn bottomless(opening: Opening) -> Opening {
    Opening { y: Span { from: -opening.y.length(), ..opening.y }, ..opening }
}

impl FallbackBuilder {
    /// The wall, with a lined opening for a leaf that is `aspect` times as wide as it is high.
    pub fn doorway(&self, aspect: f32) -> (Vec<Mesh>, Opening) {
        let GridMetrics { cell, height, .. } = self.grid;
        let y = Span { from: 0.0, to: height * 0.72 };
        // The jambs stand clear of the posts at its ends.
        let widest = (cell * 0.7).min(cell * 0.94 - 2.0 * self.half_width());
        let opening = Opening { x: around(0.0, (y.to * aspect).min(widest).max(cell * 0.42)), y };
        let wall = self.two_sided_wall();
        let (mut meshes, _) = punch(&wall, &self.grown(bottomless(opening), 0.02).corners());
        let body = self.grid.body();
        let trim = (Shape::of(&wall).size().z - body.length()).min(cell * 0.13);
        meshes.extend(self.lining(
            opening,
            cell * 0.06,
            around(body.middle(), body.length() + trim + cell * 0.03),
        ));
        (Mesh::merged(meshes, Affine3A::IDENTITY), opening)
    }

    /// What fills the corners of a square opening around `leaves`, if they are rounded.
    pub fn spandrels(&self, leaves: &[Leaf], opening: Opening) -> Vec<Mesh> {
        /// The parts of the opening's height that may be filled: its foot and its head.
        const ENDS: [Span; 2] = [Span { from: 0.0, to: 0.25 }, Span { from: 0.6, to: 1.0 }];
        /// The hole is this fraction of the leaves' size, so that they overlap it.
        const HOLE: f32 = 0.96;
        /// Leaves that fill this much of a part are square there.
        const SQUARE: f32 = 0.97;
        let shape = Shape::of(leaves.iter().flat_map(|leaf| &leaf.meshes));
        let body = shape.scan().body();
        let ends = ENDS.map(|end| Opening { y: opening.y.part(end), ..opening }).into_iter();
        let rounded = ends
            .filter(|end| !is_barred(&shape) && shape.scan_within(end.x, end.y).cover() < SQUARE);
        let fillers =
            rounded.map(|end| panel(&self.trim, end, around(body.middle(), body.length() * 1.5)));
        let foot = Vec2::new(opening.x.middle(), 0.0);
        let points = shape.triangles.as_flattened().iter().map(|point| foot.lerp(point.xy(), HOLE));
        without_ground(pierced(&Vec::from_iter(fillers), &hull(points.collect())), self.grid.cell)
    }

    /// Wall that fills the cell side around a small frame, thinned so the frame hides its cut.
    pub fn infill(&self, frame: &Shape, opening: Opening) -> Vec<Mesh> {
        let (outside, _) = punch(&self.two_sided_wall(), &opening.surround(frame));
        // Remove loose stones in front of the wall, which would be left lying in the doorway.
        let front =
            frame.bounds.max.z.max(self.grid.body().to + self.grid.cell * super::post::TRIM);
        let outside = filtered(outside, |corner| corner.z <= front);
        let (ours, theirs) = (self.grid.body(), frame.scan().body());
        let squash = (theirs.length() * 0.9 / ours.length().max(1e-6)).clamp(0.2, 1.0);
        let middle = Affine3A::from_translation(Vec3::Z * ours.middle());
        Mesh::merged(
            outside,
            middle * Affine3A::from_scale(Vec3::new(1.0, 1.0, squash)) * middle.inverse(),
        )
    }

    /// A gate that looks like the wall and sinks into the floor: a slab's middle, or a whole block.
    pub fn secret_gate(&self) -> Piece {
        /// How far it moves forward as it sinks, in cells. A face on the cell's side would otherwise
        /// z-fight with the floor's edge.
        const OFF_SIDE: f32 = 0.0011;
        let GridMetrics { cell, height, walls, .. } = self.grid;
        let wall = without_ground(self.two_sided_wall(), cell);
        let share = |across: f32, up: f32| Opening {
            x: around(0.0, cell * across),
            y: Span { from: 0.0, to: height * up },
        };
        let opening = match walls {
            Walls::Blocks => share(1.0, 1.0),
            _ if self.width > 1 => self.wide_opening(0.74),
            _ => share(0.6, 0.74),
        };
        let name = if self.width > 1 {
            format!("secret door {}", self.width)
        } else {
            "secret door".into()
        };
        let (frame, leaf) = if walls == Walls::Blocks {
            (Vec::new(), wall)
        } else {
            self.cut_solid(&wall, opening)
        };
        let depth = Shape::of(&leaf).bounds.max.y + height * 0.03;
        let motion = Motion::Slide { travel: Vec3::new(0.0, -depth, OFF_SIDE * self.one_cell()) };
        let mut gate = Piece {
            kinds: vec![GateKind::Secret],
            width: self.width,
            opening: Some(opening.through(self.grid.body())),
            leaves: vec![Leaf { meshes: Mesh::merged(leaf, Affine3A::IDENTITY), motion }],
            ..Piece::new(&name, Role::Gate, Mesh::merged(frame, Affine3A::IDENTITY))
        };
        gate.measure_bounds();
        gate
    }

    /// The wall outside and inside an opening. Each gets a solid core, so that it is not hollow.
    fn cut_solid(&self, wall: &[Mesh], opening: Opening) -> (Vec<Mesh>, Vec<Mesh>) {
        let (mut outside, mut inside) = punch(wall, &bottomless(opening).corners());
        let lined = self.grown(opening, 0.02);
        let core = Shape::of(wall).scan_within(lined.x, lined.y).core();
        let core = around(core.middle(), core.length() * 0.9);
        if core.length() > self.grid.cell * 1e-3 {
            outside.extend(self.lining(opening, self.one_cell() * 0.02, core));
            inside.push(panel(&self.trim, self.grown(opening, -0.002), core));
        }
        (outside, inside)
    }

    /// A door that fills `opening`, in the kit's style.
    pub fn door(&self, opening: Opening) -> Vec<Mesh> {
        if self.is_modern() { self.sliding_panel(opening) } else { self.planks(opening) }
    }

    /// A dark slab with three raised plates, and no handle.
    fn sliding_panel(&self, opening @ Opening { x, y }: Opening) -> Vec<Mesh> {
        /// As fractions of the door's height and width.
        const PLATES: [(f32, f32); 3] = [(0.03, 0.4), (0.43, 0.52), (0.55, 0.97)];
        const ACROSS: Span = Span { from: 0.05, to: 0.95 };
        let depth = |thickness: f32| around(self.grid.body().middle(), thickness * y.length());
        let plates = PLATES.map(|(from, to)| {
            let plate = Opening { x: x.part(ACROSS), y: y.part(Span { from, to }) };
            panel(&self.wood, plate, depth(0.04))
        });
        [panel(&self.iron, opening, depth(0.025))].into_iter().chain(plates).collect()
    }

    /// A door of boards, with iron straps and a handle.
    fn planks(&self, opening: Opening) -> Vec<Mesh> {
        let (x, y, unit) = (opening.x, opening.y, opening.y.length());
        let board = |material, x: Span, y: Span, thick: f32| {
            panel(material, Opening { x, y }, around(self.grid.body().middle(), thick * unit))
        };
        let mut meshes = vec![board(&self.iron, x, y, 0.025)];
        meshes.extend(x.steps(5).map(|at| {
            let plank = around(at, x.length() * 0.188);
            board(&self.wood, plank, around(y.middle(), unit * 0.995), 0.045)
        }));
        let strap = around(x.middle(), x.length() * 0.96);
        for up in [0.2, 0.78] {
            meshes.push(board(&self.iron, strap, around(y.from + unit * up, unit * 0.06), 0.06));
        }
        let handle = around(x.to - x.length() * 0.12, unit * 0.03);
        meshes.push(board(&self.iron, handle, around(y.middle(), unit * 0.12), 0.1));
        meshes
    }

    /// A portcullis.
    pub fn bars(&self, opening: Opening) -> Vec<Mesh> {
        let (x, y, z) = (opening.x, opening.y, self.grid.body().middle());
        let radius = self.grid.cell * 0.012;
        let upright = |at: f32| {
            let profile = [(radius, y.from), (radius, y.to - radius * 4.0), (0.0, y.to)];
            let mut bar = lathe(&self.iron, 6, &profile);
            bar.transform(Affine3A::from_translation(Vec3::new(at, 0.0, z)));
            bar
        };
        let rail = |at: f32| {
            panel(&self.iron, Opening { x, y: around(at, radius * 3.0) }, around(z, radius * 3.0))
        };
        let count = (x.length() / (self.grid.cell * 0.07)).ceil().min(20.0) as usize;
        x.steps(count).map(upright).chain(y.steps(3).map(rail)).collect()
    }

    /// The trim around an opening: two jambs and a lintel.
    pub(super) fn lining(&self, opening: Opening, width: f32, depth: Span) -> [Mesh; 3] {
        let Bounds { min, max } = opening.through(depth);
        [
            cuboid(&self.trim, min - Vec3::X * width, max.with_x(min.x)),
            cuboid(&self.trim, min.with_x(max.x), max + Vec3::X * width),
            cuboid(
                &self.trim,
                min.with_y(max.y) - Vec3::X * width,
                max + Vec3::new(width, width, 0.0),
            ),
        ]
    }

    /// The opening, widened on both sides and raised by `share` of a cell.
    pub(super) fn grown(&self, Opening { x, y }: Opening, share: f32) -> Opening {
        let margin = self.one_cell() * share;
        Opening {
            x: around(x.middle(), x.length() + margin * 2.0),
            y: Span { to: y.to + margin, ..y },
        }
    }

    /// A gate is seen from both sides, so a wall with no back gets a mirrored copy of its front.
    fn two_sided_wall(&self) -> Vec<Mesh> {
        let GridMetrics { cell, height, walls, .. } = self.grid;
        let mut meshes = self.whole_wall();
        let triangles = meshes.iter().flat_map(Mesh::triangles);
        let areas = triangles.map(|[a, b, c]| (b - a).cross(c - a).z / 2.0);
        let backward: f32 = areas.map(|area| (-area).max(0.0)).sum();
        let seen_from_behind = meshes.iter().all(|mesh| mesh.material.double_sided);
        if walls != Walls::Blocks && backward < cell * height * 0.8 && !seen_from_behind {
            let behind = Affine3A::from_translation(Vec3::Z * self.grid.body().from * 2.0)
                * Affine3A::from_scale(Vec3::new(1.0, 1.0, -1.0));
            meshes.extend(Mesh::merged(meshes.clone(), behind));
        }
        meshes
    }
}
