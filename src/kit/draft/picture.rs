//! Small pictures of models and pieces, drawn without a GPU.

use glam::{Affine3A, UVec2, Vec3};
use image::imageops::{FilterType, resize};

use crate::kit::fit::facing::{front_on, lengthwise, through_z};
use crate::kit::fit::frame::Opening;
use crate::kit::library::Finisher;
use crate::kit::model::Model;
use crate::kit::shape::Shape;
use crate::kit::sketch::Sketch;
use crate::kit::{Bounds, Fit, Kit, Mesh, PieceId, Role};

const MAX_SIDE: u32 = 1024;
/// Lightens dark models, which would be lost on a dark panel.
const GAMMA: f32 = 0.8;
/// The view direction: from the front, a little to the right and above.
const EYE: Vec3 = Vec3::new(0.6, 0.55, 1.0);
/// The same for what is best known by its face, and by its top.
const FACING: Vec3 = Vec3::new(0.4, 0.25, 1.0);
const ABOVE: Vec3 = Vec3::new(0.35, 1.5, 1.0);

/// What a picture is of. It is cheap to clone, and nothing is decoded until it is drawn.
#[derive(Clone)]
pub(super) enum Subject {
    /// A model as its file has it.
    Model(Model, Finisher),
    /// A model seen from above.
    Floor(Model, Finisher),
    /// A wall or a frame that is turned to face the viewer, with any leaves in its opening.
    Upright { frame: Option<Model>, leaves: Vec<Model>, finisher: Finisher },
    /// A fitted piece.
    Piece(Kit, PieceId),
    /// Several fitted pieces, each with its transform.
    Scene(Kit, Vec<(PieceId, Affine3A)>),
}

impl Kit {
    /// A square picture of some pieces, each with its transform, drawn without a GPU. It is `side`
    /// pixels wide (1 to 1024), as rows of sRGBA bytes.
    pub fn thumbnail(&self, pieces: &[(PieceId, Affine3A)], side: u32) -> Option<Vec<u8>> {
        match *pieces {
            [(only, _)] => Subject::Piece(self.clone(), only).picture(side),
            _ => Subject::Scene(self.clone(), pieces.to_vec()).picture(side),
        }
    }
}

impl Subject {
    /// A square picture, `side` pixels wide (1 to 1024), as rows of sRGBA bytes.
    pub fn picture(&self, side: u32) -> Option<Vec<u8>> {
        (1..=MAX_SIDE).contains(&side).then_some(())?;
        let (meshes, eye) = match self {
            Self::Model(model, finisher) => (finisher.finish(model.meshes()), EYE),
            Self::Floor(model, finisher) => (finisher.finish(model.meshes()), ABOVE),
            Self::Upright { frame, leaves, finisher } => {
                (upright(frame.as_ref(), leaves, finisher), FACING)
            }
            Self::Piece(kit, id) => {
                let piece = kit.piece(*id);
                let posed =
                    piece.posed(0.0).flat_map(|(mesh, pose)| Mesh::merged([mesh.clone()], pose));
                (posed.collect(), if piece.role == Role::Floor { ABOVE } else { FACING })
            }
            Self::Scene(kit, pieces) => {
                let posed = pieces.iter().flat_map(|&(id, transform)| {
                    let parts = kit.piece(id).posed(0.0);
                    parts.flat_map(move |(mesh, pose)| {
                        Mesh::merged([mesh.clone()], transform * pose)
                    })
                });
                (posed.collect(), EYE.with_y(EYE.z))
            }
        };
        let bounds = Bounds::around(meshes.iter().flat_map(|mesh| &mesh.positions).copied())?;
        // A one-sided surface may face away from the camera, so try other directions too.
        let eyes = [eye, eye * Vec3::new(-1.0, 1.0, -1.0), -eye].into_iter();
        let mut pictures = eyes.map(|eye| {
            let mut sketch = Sketch::framing(UVec2::splat(side * 2), bounds, eye);
            for mesh in &meshes {
                sketch.draw(mesh, Affine3A::IDENTITY);
            }
            sketch.lit()
        });
        let picture = pictures.find(|picture| picture.pixels().any(|pixel| pixel[3] > 0))?;
        let mut picture = resize(&picture, side, side, FilterType::Triangle);
        for channel in picture.pixels_mut().flat_map(|pixel| &mut pixel.0[..3]) {
            *channel = ((f32::from(*channel) / 255.0).powf(GAMMA) * 255.0) as u8;
        }
        Some(picture.into_raw())
    }
}

fn upright(frame: Option<&Model>, leaves: &[Model], finisher: &Finisher) -> Vec<Mesh> {
    let turned = |model: &Model, rotation: fn(&Shape) -> Vec3| {
        Mesh::merged(finisher.finish(model.meshes()), Fit::turn(rotation(&model.shape())))
    };
    let Some(frame) = frame else {
        return leaves.first().map(|leaf| turned(leaf, front_on)).unwrap_or_default();
    };
    let mut meshes = turned(frame, through_z);
    let shape = Shape::of(&meshes);
    let Some(Opening { x, y }) = Opening::of(&shape) else { return meshes };
    let width = x.length() / leaves.len() as f32;
    for (nth, leaf) in leaves.iter().enumerate() {
        let leaf = turned(leaf, lengthwise);
        let own = Shape::of(&leaf).bounds;
        let rise = y.length() / own.size().y;
        let middle =
            Vec3::new(x.from + width * (nth as f32 + 0.5), y.middle(), shape.bounds.center().z);
        let hung = Affine3A::from_translation(middle)
            * Affine3A::from_scale(Vec3::new(width / own.size().x, rise, rise))
            * Affine3A::from_translation(-own.center());
        meshes.extend(Mesh::merged(leaf, hung));
    }
    meshes
}
