//! Generates gates that are two or three cells wide, from the kit's own walls and posts: a double
//! door, and a gatehouse with a portcullis for the boss.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::gates::{around, bottomless};
use super::solid::{lathe, panel};
use super::{FallbackBuilder, cuboid};
use crate::kit::cut::{punch, without_ground};
use crate::kit::fit::frame::Opening;
use crate::kit::shape::{Shape, Span};
use crate::kit::{Bounds, Leaf, Mesh, Motion, Piece, Role};
use crate::layout::GateKind;

/// The length of wall that is left at each end, in cells.
const JAMB: f32 = 0.4;
/// In wall heights: the door's opening, and the gatehouse's arch, upper storey and towers.
const DOOR_HEIGHT: f32 = 0.76;
const ARCH_HEIGHT: f32 = 0.96;
const STOREY: f32 = 0.62;
const TOWER_HEIGHT: f32 = 1.86;
/// A tower's minimum width, and its minimum protrusion from the wall, in cells.
const TOWER_WIDTH: f32 = 0.32;
const TOWER_PROTRUSION: f32 = 0.06;

impl FallbackBuilder {
    /// A builder whose wall and cell are `width` times as long.
    pub fn widened(&self, width: u8) -> Self {
        let whole = around(0.0, self.grid.cell * f32::from(width));
        let places = whole.steps(width.into()).map(|x| Affine3A::from_translation(Vec3::X * x));
        let walls = places.flat_map(|place| Mesh::merged(self.wall.clone(), place));
        let mut wide =
            Self { wall: Mesh::merged(walls, Affine3A::IDENTITY), width, ..self.clone() };
        wide.grid.cell = whole.length();
        wide
    }

    /// The side of one map cell, however much this builder has been widened.
    pub(super) fn one_cell(&self) -> f32 {
        self.grid.cell / f32::from(self.width)
    }

    pub(super) fn wide_opening(&self, height: f32) -> Opening {
        let x = around(0.0, self.grid.cell - 2.0 * JAMB * self.one_cell());
        Opening { x, y: Span { from: 0.0, to: height * self.grid.height } }
    }

    pub fn double_door(&self) -> Piece {
        const LINING: f32 = 0.07;
        let (opening, cell) = (self.wide_opening(DOOR_HEIGHT), self.one_cell());
        let (mut frame, _) = punch(&self.wall, &self.grown(bottomless(opening), 0.02).corners());
        frame.extend(self.lining(opening, LINING * cell, self.around_wall(0.03)));
        self.wide_gate("double door", frame, self.door_leaves(opening), opening)
    }

    /// Two leaves of boards that meet in the middle of `opening`.
    pub fn door_leaves(&self, opening: Opening) -> Vec<Leaf> {
        let half = Opening { x: Span { to: opening.x.middle(), ..opening.x }, ..opening };
        let about_middle = Affine3A::from_translation(Vec3::X * opening.x.middle());
        let leaf = |side: f32| {
            let place = about_middle
                * Affine3A::from_scale(Vec3::ONE.with_x(side))
                * about_middle.inverse();
            let hinge =
                place.transform_point3(Vec3::new(half.x.from, 0.0, self.grid.body().middle()));
            let motion = Motion::Swing { hinge, angle: -side * FRAC_PI_2 };
            Leaf { meshes: Mesh::merged(self.planks(half), place), motion }
        };
        vec![leaf(1.0), leaf(-1.0)]
    }

    /// Two towers made of `post`, and between them an arch with a storey of wall above it, into
    /// which the portcullis rises.
    pub fn gatehouse(&self, post: &Piece) -> Piece {
        /// The size of the bevel at each top corner of the arch, in cells.
        const SHOULDER: f32 = 0.22;
        let (opening, cell, height) =
            (self.wide_opening(ARCH_HEIGHT), self.one_cell(), self.grid.height);
        let (half, top, shoulder) = (opening.x.to, opening.y.to, SHOULDER * cell.min(height));
        let arch = [(half, 0.0), (half, top - shoulder), (half - shoulder, top)].map(Vec2::from);

        let wall_top = Shape::of(&self.wall).closed_height().to;
        let raised = Affine3A::from_translation(Vec3::Y * wall_top)
            * Affine3A::from_scale(Vec3::ONE.with_y(STOREY));
        let between_towers = Opening {
            x: around(0.0, 2.0 * half + TOWER_WIDTH * cell),
            y: around(0.0, 4.0 * height),
        };
        let (_, storey) = punch(&self.wall, &between_towers.corners());
        let mut outline = vec![Vec2::new(half, -height), arch[1], arch[2]];
        outline.extend([arch[2], arch[1], outline[0]].map(|corner| corner.with_x(-corner.x)));
        let (mut frame, _) = punch(&self.wall, &outline);
        frame.extend(Mesh::merged(without_ground(storey, cell), raised));
        frame.extend(self.arch_trim(arch));
        frame.extend(self.battlement(opening.x, wall_top * (1.0 + STOREY)));
        for side in [-1.0, 1.0] {
            frame.extend(self.tower(post, side, half));
        }
        let travel = Vec3::Y * (wall_top * (1.0 + STOREY) - top - 0.02 * height);
        let leaf = Leaf { meshes: self.portcullis(opening), motion: Motion::Slide { travel } };
        let gate = self.wide_gate("gatehouse", frame, vec![leaf], opening);
        Piece { kinds: vec![GateKind::Boss], ..gate }
    }

    /// The trim of an arch: beams along `corners` to the middle of the top, then mirrored.
    fn arch_trim(&self, corners: [Vec2; 3]) -> Vec<Mesh> {
        const WIDTH: f32 = 0.085;
        let width = WIDTH * self.one_cell();
        let line = [corners[0], corners[1], corners[2], corners[2].with_x(0.0)];
        // Each beam is a little deeper than the last, to avoid z-fighting where they overlap.
        let beams =
            line.array_windows().zip([0.03, 0.04, 0.05]).map(|(&[from, to], protrusion)| {
                let along = Span { from: 0.0, to: from.distance(to) };
                let across = Span { from: -width, to: 0.1 * width };
                let Bounds { min, max } =
                    Opening { x: along, y: across }.through(self.around_wall(protrusion));
                let mut beam = cuboid(&self.dressed, min - Vec3::X * 0.3 * width, max);
                let turn = Affine3A::from_rotation_z((to - from).to_angle());
                beam.transform(Affine3A::from_translation(from.extend(0.0)) * turn);
                beam
            });
        let right = Mesh::merged(beams, Affine3A::IDENTITY);
        [Mesh::merged(right.clone(), Affine3A::from_scale(Vec3::ONE.with_x(-1.0))), right].concat()
    }

    /// The teeth of a battlement along `span`, standing at the height `foot`.
    fn battlement(&self, span: Span, foot: f32) -> Vec<Mesh> {
        /// The spacing and the size of the teeth, in cells.
        const PITCH: f32 = 0.4;
        const SIZE: Vec2 = Vec2::new(0.22, 0.13);
        let (cell, depth) = (self.one_cell(), self.around_wall(0.02));
        let y = Span { from: foot - 0.01 * cell, to: foot + SIZE.y * cell };
        let places = span.steps((span.length() / (PITCH * cell)).round() as usize);
        places
            .map(|x| panel(&self.stone, Opening { x: around(x, SIZE.x * cell), y }, depth))
            .collect()
    }

    /// Two stacked posts beside an opening of half-width `half`. `side` is -1 or 1, along X.
    fn tower(&self, post: &Piece, side: f32, half: f32) -> Vec<Mesh> {
        const UPPER_WIDTH: f32 = 0.9;
        let (cell, height, size) = (self.one_cell(), self.grid.height, post.bounds.size());
        let depth = self.around_wall(TOWER_PROTRUSION).length().max(TOWER_WIDTH * cell);
        let level = Vec2::new(TOWER_WIDTH * cell, depth) / size.xz();
        let storeys = [(0.0, height, 1.0), (height, TOWER_HEIGHT * height, UPPER_WIDTH)];
        let placed = storeys.map(|(from, to, width)| {
            let foot = Vec3::new(side * (half + TOWER_WIDTH * cell / 2.0), from, 0.0);
            let scale = Vec3::new(level.x * width, (to - from) / size.y, level.y * width);
            let transform = Affine3A::from_translation(foot) * Affine3A::from_scale(scale);
            Mesh::merged(post.meshes.clone(), transform)
        });
        placed.concat()
    }

    /// Thick bars with pointed feet, and rails across them.
    fn portcullis(&self, Opening { x, y }: Opening) -> Vec<Mesh> {
        /// The spacing and the radius of the bars, in cells.
        const PITCH: f32 = 0.135;
        const RADIUS: f32 = 0.019;
        let cell = self.one_cell();
        let radius = RADIUS * cell;
        let flat = (0.4 * self.grid.body().length() / radius).clamp(0.4, 1.0);
        let point = [
            (0.0, y.from),
            (1.5 * radius, y.from + 5.0 * radius),
            (radius, y.from + 6.0 * radius),
            (radius, y.to),
        ];
        let bars = x.steps((x.length() / (PITCH * cell)).round() as usize).map(|at| {
            let mut bar = lathe(&self.steel, 4, &point);
            bar.transform(
                Affine3A::from_translation(Vec3::X * at)
                    * Affine3A::from_scale(Vec3::ONE.with_z(0.66 * flat)),
            );
            bar
        });
        let rails = y.part(Span { from: 0.08, to: 1.0 }).steps(4).map(|at| {
            let rail = Opening { x, y: around(at, 2.4 * radius) };
            panel(&self.steel, rail, around(0.0, 2.0 * flat * radius))
        });
        Mesh::merged(bars.chain(rails), Affine3A::IDENTITY)
    }

    /// The depth of the wall's body, plus `protrusion` cells on each face.
    fn around_wall(&self, protrusion: f32) -> Span {
        let body = self.grid.body();
        around(body.middle(), body.length() + 2.0 * protrusion * self.one_cell())
    }

    fn wide_gate(
        &self,
        name: &str,
        frame: Vec<Mesh>,
        leaves: Vec<Leaf>,
        opening: Opening,
    ) -> Piece {
        let frame = without_ground(Mesh::merged(frame, Affine3A::IDENTITY), self.one_cell());
        let mut gate = Piece {
            width: self.width,
            leaves,
            opening: Some(opening.through(self.grid.body())),
            ..Piece::new(&format!("fallback {name} {}", self.width), Role::Gate, frame)
        };
        gate.measure_bounds();
        gate
    }
}
