//! Pieces: a kit's models, already fitted to the grid.

use glam::{Affine3A, EulerRot, Mat3, Vec3};

use super::names::Traits;
use super::{Bounds, CornerShape, Form, Mesh, ModelId, Role, Tag};
use crate::layout::GateKind;

/// A piece's index in [`Kit::pieces`](super::Kit::pieces).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceId(pub(crate) u32);

/// One model of a kit, fitted to its role.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// Its index in the kit.
    pub id: PieceId,
    /// A short name, from its file or node.
    pub name: String,
    /// Its file, relative to the kit's root. A fallback that Undercroft made has none.
    pub file: Option<String>,
    /// The node of that file, if it is not the whole file.
    pub node: Option<String>,
    /// For a fallback, the model of the kit that it was cut from or built of, if any.
    pub made_from: Option<ModelId>,
    /// Whether its meshes differ from its model's by more than its `fit`. This is true of a
    /// fallback, a repeated tile, a corner that was cut and a gate that has leaves.
    pub is_changed: bool,
    /// How its model was moved to get its meshes.
    pub fit: Fit,
    /// What it is used for.
    pub role: Role,
    /// How often it is chosen, relative to the others that could go in its place. With 0, it is
    /// placed only where a room asks for it by name.
    pub weight: f32,
    /// Its triangles with the fit applied, one mesh for each material. For a gate, only the frame.
    pub meshes: Vec<Mesh>,
    /// The box around its meshes, and around its leaves when closed.
    pub bounds: Bounds,
    /// Floors or walls of one family go together in a room. Empty for the kit's main family.
    pub family: String,
    /// What a prop is.
    pub tag: Option<Tag>,
    /// The kinds that a gate serves. Empty for any kind that no other gate names.
    pub kinds: Vec<GateKind>,
    /// A gate's moving parts.
    pub leaves: Vec<Leaf>,
    /// The hole in a gate's frame.
    pub opening: Option<Bounds>,
    /// Where its light comes from, if it gives any.
    pub flame: Option<Vec3>,
    /// How many cell sides a gate spans. It is 1 for any other piece.
    pub width: u8,
    /// Which walls a corner piece joins.
    pub shape: Option<CornerShape>,
    pub(crate) traits: Traits,
    pub(crate) form: Form,
    /// The index of the room kit that it comes from, if it is not the kit's own.
    pub(crate) room_kit: Option<usize>,
}

/// From a model's space to its piece's: the turn, then the scale, then the offset. These are the
/// manifest's keys of the same names.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fit {
    /// Degrees about X, then about Z, then about Y.
    pub rotation: Vec3,
    /// Along the piece's own axes.
    pub scale: Vec3,
    /// In metres, along the piece's own axes.
    pub offset: Vec3,
}

impl Default for Fit {
    fn default() -> Self {
        Self { rotation: Vec3::ZERO, scale: Vec3::ONE, offset: Vec3::ZERO }
    }
}

impl Fit {
    /// The transform for a rotation alone.
    pub(super) fn turn(rotation: Vec3) -> Affine3A {
        Self { rotation, ..Self::default() }.transform()
    }

    /// All three as one transform.
    pub fn transform(self) -> Affine3A {
        let [x, y, z] = self.rotation.to_array().map(f32::to_radians);
        // Quarter turns are made exact, so that neighbours meet exactly.
        let exact = |n: f32| if (n - n.round()).abs() < 1e-6 { n.round() } else { n };
        let turn = Mat3::from_euler(EulerRot::YZX, y, z, x).to_cols_array().map(exact);
        let linear = Mat3::from_diagonal(self.scale) * Mat3::from_cols_array(&turn);
        Affine3A::from_mat3_translation(linear, self.offset)
    }
}

/// A moving part of a gate.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Leaf {
    /// Its triangles when closed, in the gate's space.
    pub meshes: Vec<Mesh>,
    /// How it opens.
    pub motion: Motion,
}

/// How a leaf opens.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Motion {
    /// It turns about an upright hinge.
    Swing {
        /// A point on the hinge.
        hinge: Vec3,
        /// The turn when fully open, in radians, anticlockwise from above.
        angle: f32,
    },
    /// It moves in a straight line.
    Slide {
        /// The move when fully open.
        travel: Vec3,
    },
}

impl Motion {
    /// The same motion, for a leaf that has been transformed.
    pub(crate) fn transformed(self, by: Affine3A) -> Self {
        match self {
            Self::Swing { hinge, angle } => Self::Swing {
                hinge: by.transform_point3(hinge),
                angle: angle * by.matrix3.determinant().signum(),
            },
            Self::Slide { travel } => Self::Slide { travel: by.transform_vector3(travel) },
        }
    }

    /// The leaf's transform in the gate's space, from closed at 0 to open at 1.
    pub fn at(self, openness: f32) -> Affine3A {
        match self {
            Self::Swing { hinge, angle } => {
                Affine3A::from_translation(hinge)
                    * Affine3A::from_rotation_y(angle * openness)
                    * Affine3A::from_translation(-hinge)
            }
            Self::Slide { travel } => Affine3A::from_translation(travel * openness),
        }
    }
}

impl Leaf {
    /// A copy that is scaled, mirrored or moved, and opens as this one does.
    pub(super) fn transformed(&self, by: Affine3A) -> Self {
        let meshes = Mesh::merged(self.meshes.clone(), by);
        Self { meshes, motion: self.motion.transformed(by) }
    }

    /// Its bounding box when it is closed, in its gate's space.
    pub(crate) fn bounds(&self) -> Option<Bounds> {
        Bounds::around(self.meshes.iter().flat_map(|mesh| &mesh.positions).copied())
    }
}

impl Piece {
    /// A piece that has no file, and no id yet.
    pub(crate) fn new(name: &str, role: Role, meshes: Vec<Mesh>) -> Self {
        let mut piece = Self {
            id: PieceId(0),
            name: name.into(),
            file: None,
            node: None,
            made_from: None,
            is_changed: true,
            fit: Fit::default(),
            role,
            weight: 1.0,
            meshes,
            bounds: Bounds::default(),
            family: String::new(),
            tag: None,
            kinds: Vec::new(),
            leaves: Vec::new(),
            opening: None,
            flame: None,
            width: 1,
            shape: None,
            traits: Traits::of(name),
            form: Form::Plain,
            room_kit: None,
        };
        piece.measure_bounds();
        piece
    }

    /// Records that this fallback was made from the piece `source`.
    pub(super) fn made_from(self, source: Option<&Self>) -> Self {
        let model = |source: &Self| match &source.file {
            Some(file) => Some(ModelId::new(file, source.node.as_deref())),
            None => source.made_from.clone(),
        };
        Self { made_from: source.and_then(model), ..self }
    }

    pub(crate) fn measure_bounds(&mut self) {
        let points = self.posed(0.0).flat_map(|(mesh, _)| mesh.positions.iter().copied());
        self.bounds = Bounds::around(points).unwrap_or_default();
    }

    pub(super) fn scaled(mut self, factor: f32) -> Self {
        let leaves = self.leaves.iter_mut().flat_map(|leaf| &mut leaf.meshes);
        let points = self.meshes.iter_mut().chain(leaves).flat_map(|mesh| &mut mesh.positions);
        let boxes = self.opening.iter_mut().chain([&mut self.bounds]);
        let points = points.chain(boxes.flat_map(|Bounds { min, max }| [min, max]));
        let fit = [&mut self.fit.scale, &mut self.fit.offset];
        for point in points.chain(&mut self.flame).chain(fit) {
            *point *= factor;
        }
        for leaf in &mut self.leaves {
            let (Motion::Swing { hinge: point, .. } | Motion::Slide { travel: point }) =
                &mut leaf.motion;
            *point *= factor;
        }
        self
    }

    /// Whether `word` is in its name, in any case.
    pub(crate) fn is_named(&self, word: &str) -> bool {
        let mut parts = self.name.as_bytes().windows(word.len().max(1));
        parts.any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
    }

    /// Its role, with any family, tag or kinds: `floor`, `prop: table`, `gate: boss`.
    pub fn usage(&self) -> String {
        let family = Some(self.family.clone()).filter(|family| !family.is_empty());
        let kinds = self.kinds.iter().map(GateKind::to_string);
        let others = [
            family,
            self.tag.map(|tag| tag.to_string()),
            self.shape.map(|shape| shape.to_string()),
            (self.width > 1).then(|| format!("{} wide", self.width)),
        ];
        let narrowed: Vec<_> = kinds.chain(others.into_iter().flatten()).collect();
        match narrowed.join(", ").as_str() {
            "" => self.role.to_string(),
            narrowed => format!("{}: {narrowed}", self.role),
        }
    }

    /// Its flame, if its model does not glow and so needs one drawn.
    pub(crate) fn bare_flame(&self) -> Option<Vec3> {
        self.flame.filter(|_| self.meshes.iter().all(|mesh| mesh.material.emissive == Vec3::ZERO))
    }

    /// Every mesh with its transform in the piece's space, with any leaves this far open.
    pub fn posed(&self, openness: f32) -> impl Iterator<Item = (&Mesh, Affine3A)> {
        let fixed = self.meshes.iter().map(|mesh| (mesh, Affine3A::IDENTITY));
        let moving = self.leaves.iter().flat_map(move |leaf| {
            leaf.meshes.iter().map(move |mesh| (mesh, leaf.motion.at(openness)))
        });
        fixed.chain(moving)
    }
}
