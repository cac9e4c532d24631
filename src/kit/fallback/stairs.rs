//! Generates the pieces for stairs and raised floors, in a kit's colours: a flight and a rail if it
//! has none, and the steps, plinths and exit doorways that no kit has.

use std::sync::Arc;

use glam::{Affine3A, Mat3, Vec2, Vec3};

use super::{FallbackBuilder, cuboid, lathe, paint};
use crate::kit::fit::stairs::WIDTH;
use crate::kit::{
    Alpha, Form, HEIGHTS_TO_A_WALL, Material, Mesh, Piece, Role, STEPS_DEPTH, STEPS_TREADS,
};

const TREADS: u8 = 8;
/// The thickness of a tread, in wall heights, and its overhang, in cells.
const SLAB: f32 = 0.022;
const NOSING: f32 = 0.012;
/// The slopes that a rail is sheared to, in wall heights per cell.
const SLOPES: [f32; 3] = [0.5, 1.0, 2.0];
/// Half the side of a plinth, in cells. At 0.5 it would z-fight with the floor's edge.
const PLINTH: f32 = 0.498;
/// The depth of water, in wall heights.
const WATER: f32 = 0.031;

impl FallbackBuilder {
    /// Makes a piece from parts whose X and Z are in cells, and whose Y is in wall heights.
    fn piece(&self, name: &str, role: Role, form: Form, parts: Vec<Mesh>) -> Piece {
        let size = Affine3A::from_scale(Vec3::splat(self.grid.cell).with_y(self.grid.height));
        Piece { form, ..Piece::new(&format!("fallback {name}"), role, Mesh::merged(parts, size)) }
    }

    /// One step: a block out to `to`, under a tread that overhangs to `lip`. Both start at `from`.
    fn step(&self, from: Vec3, to: Vec2, lip: Vec2, top: f32) -> [Mesh; 2] {
        [
            cuboid(&self.trim, from, Vec3::new(to.x, top - SLAB, to.y)),
            cuboid(&self.tread, from.with_y(top - SLAB), Vec3::new(lip.x, top, lip.y)),
        ]
    }

    /// A solid flight.
    pub fn stairs(&self) -> Piece {
        let (half, count) = (WIDTH / 2.0, f32::from(TREADS));
        let steps = (0..TREADS).map(f32::from).flat_map(|nth| {
            let (front, from) = (0.5 - nth / count, Vec3::new(-half, nth / count, -0.5));
            let top = (nth + 1.0) / count;
            self.step(from, Vec2::new(half, front - NOSING), Vec2::new(half, front), top)
        });
        let form = Form::Flight { treads: TREADS, balustrade: 0.0 };
        self.piece("stairs", Role::Stairs, form, steps.collect())
    }

    /// Balusters between a kerb and a handrail; or bars, in a modern kit.
    pub fn rail(&self) -> Piece {
        const HEIGHT: f32 = 0.29;
        const BALUSTER: [(f32, f32); 5] =
            [(0.026, 0.04), (0.018, 0.07), (0.032, 0.12), (0.016, 0.21), (0.024, 0.255)];
        let bar = |material, from: f32, to: f32, half: f32| {
            cuboid(material, Vec3::new(-0.5, from, -half), Vec3::new(0.5, to, half))
        };
        let (upright, count, mut parts) = if self.is_modern() {
            let post = lathe(&self.iron, 4, &[(0.011, 0.0), (0.011, HEIGHT - 0.01)]);
            let top = bar(&self.steel, HEIGHT - 0.025, HEIGHT, 0.018);
            (post, 3, vec![top, bar(&self.steel, 0.14, 0.156, 0.007)])
        } else {
            let top = bar(&self.dressed, 0.25, HEIGHT, 0.042);
            (lathe(&self.stone, 6, &BALUSTER), 6, vec![top, bar(&self.trim, 0.0, 0.043, 0.04)])
        };
        for nth in 0..count {
            let place = Vec3::X * ((nth as f32 + 0.5) / count as f32 - 0.5);
            parts.extend(Mesh::merged([upright.clone()], Affine3A::from_translation(place)));
        }
        self.piece("rail", Role::Rail, Form::Plain, parts)
    }

    /// `rail`, sheared to each slope, on a stringer board that hides the ends of the treads.
    pub fn sloping_rails(&self, rail: &Piece) -> [Piece; 3] {
        const STRINGER: f32 = 0.15;
        let (cell, height) = (self.grid.cell, self.grid.height);
        SLOPES.map(|slope| {
            let half = Vec3::new(cell / 2.0, 0.0, rail.bounds.max.z + 0.004 * cell);
            let stringer = cuboid(&self.stone, (-half).with_y(-STRINGER * slope * height), half);
            let shear =
                Mat3::from_cols(Vec3::new(1.0, slope * height / cell, 0.0), Vec3::Y, Vec3::Z);
            let parts = rail.meshes.iter().cloned().chain([stringer]);
            let meshes = Mesh::merged(parts, Affine3A::from_mat3(shear));
            let name = format!("{} at slope {slope}", rail.name);
            let piece = Piece::new(&name, Role::Rail, meshes);
            Piece { form: Form::Sloping(slope), weight: 0.0, ..piece }
        })
    }

    /// The pieces for the roles that a kit cannot have models for.
    pub fn generated_pieces(&self) -> Vec<Piece> {
        // The top face is set low, so that it does not show through a dip in the floor above.
        let plinth = [(0.0, 0.0), (PLINTH, 0.0), (PLINTH, 1.0)];
        let lid = lathe(&self.trim, 4, &[(PLINTH, 0.6), (0.0, 0.6)]);
        let newel = [(0.0, 0.0), (0.5, 0.0), (0.5, 0.97), (0.38, 1.0), (0.0, 1.0)];
        let shaft = [(0.503, 0.0), (0.503, 1.0), (0.497, 1.0), (0.497, 0.0), (0.503, 0.0)];
        let riser = |name, form, parts| self.piece(name, Role::Riser, form, parts);
        let day =
            if self.is_modern() { Vec3::new(0.8, 1.1, 1.5) } else { Vec3::new(1.5, 1.3, 0.85) };
        vec![
            self.steps("steps", Form::Straight),
            self.steps("inner steps", Form::Inner),
            self.steps("outer steps", Form::Outer),
            riser("plinth", Form::Plinth, vec![lathe(&self.trim, 4, &plinth), lid]),
            riser("newel", Form::Newel, vec![lathe(&self.stone, 4, &newel)]),
            riser("shaft", Form::Shaft, vec![lathe(&self.stone, 4, &shaft)]),
            self.portal("way up", Form::Daylight, day),
            self.portal("way down", Form::Darkness, Vec3::ZERO),
            self.water(),
            super::earth::tile(self.grid.cell),
        ]
    }

    /// Steps between two floor heights. They stand on the -X, -Z quarter of a cell.
    fn steps(&self, name: &str, form: Form) -> Piece {
        let count = f32::from(STEPS_TREADS);
        let rise = 1.0 / HEIGHTS_TO_A_WALL / (count + 1.0);
        let steps = (0..STEPS_TREADS).map(f32::from).flat_map(|nth| {
            let lip = STEPS_DEPTH * (1.0 - nth / count) - 0.5;
            let (face, top) = (lip - NOSING, (nth + 1.0) * rise);
            let from = Vec3::new(-0.5, nth * rise, -0.5);
            let along_x = self.step(from, Vec2::new(0.0, face), Vec2::new(0.0, lip), top);
            match form {
                Form::Outer => self.step(from, Vec2::splat(face), Vec2::splat(lip), top).to_vec(),
                Form::Inner => {
                    let [block, _] =
                        self.step(from.with_z(face), Vec2::new(face, 0.0), Vec2::ZERO, top);
                    let [_, slab] =
                        self.step(from.with_z(lip), Vec2::ZERO, Vec2::new(lip, 0.0), top);
                    [along_x, [block, slab]].concat()
                }
                _ => along_x.to_vec(),
            }
        });
        self.piece(name, Role::Steps, form, steps.collect())
    }

    /// An exit doorway that faces +Z, with a threshold that runs back from it.
    fn portal(&self, name: &str, form: Form, glow: Vec3) -> Piece {
        let block =
            |material, min: [f32; 3], max: [f32; 3]| cuboid(material, min.into(), max.into());
        let beyond = Arc::new(Material { emissive: glow, ..paint(name, Vec3::ZERO) });
        let mut parts = vec![
            block(&self.tread, [-0.4, -0.03, -0.2], [0.4, 0.007, 0.0]),
            block(&beyond, [-0.28, 0.007, -0.11], [0.28, 0.58, -0.1]),
            block(&self.dressed, [-0.41, 0.58, -0.19], [0.41, 0.66, 0.012]),
            block(&self.stone, [-0.24, 0.66, -0.17], [0.24, 0.7, -0.01]),
        ];
        for side in [-1.0, 1.0] {
            let jamb = block(&self.stone, [0.27 * side, 0.007, -0.18], [0.38 * side, 0.58, -0.004]);
            let top = block(&self.dressed, [0.21 * side, 0.51, -0.16], [0.27 * side, 0.58, -0.02]);
            parts.extend([jamb, top]);
        }
        self.piece(name, Role::Portal, form, parts)
    }

    fn water(&self) -> Piece {
        let water = Material {
            base_color: Vec3::new(0.03, 0.2, 0.36).extend(0.72),
            alpha: Alpha::Blend,
            roughness: 0.15,
            ..paint("water", Vec3::ZERO)
        };
        let surface = lathe(&Arc::new(water), 4, &[(0.5, WATER), (0.0, WATER)]);
        self.piece("water", Role::Water, Form::Plain, vec![surface])
    }
}
