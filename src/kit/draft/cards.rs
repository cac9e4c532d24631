//! Every model of a kit's folder, with its use and a picture of it.

use std::collections::BTreeMap;

use glam::{Affine3A, UVec2, Vec3};
use image::imageops::{FilterType, resize};

use super::Draft;
use crate::kit::library::Finisher;
use crate::kit::model::Model;
use crate::kit::names::Words;
use crate::kit::sketch::Sketch;
use crate::kit::{LeftOut, ModelId, PieceId, Tag};

const MAX_THUMBNAIL_SIDE: u32 = 1024;
/// From the front, a little to the right and above.
const EYE: Vec3 = Vec3::new(0.6, 0.55, 1.0);

/// One model of a kit's folder. It is cheap to clone, and may be sent to another thread.
#[derive(Clone)]
#[non_exhaustive]
pub struct ModelCard {
    /// Which model it is.
    pub model: ModelId,
    /// The pieces of [`Draft::kit`] that are made from it, or have it as a leaf.
    pub pieces: Vec<PieceId>,
    /// Why there are none, as a clause.
    pub reason: Option<String>,
    /// The kind of prop that its name suggests.
    pub tag: Option<Tag>,
    source: Option<(Model, Finisher)>,
}

impl ModelCard {
    /// A square picture of the model as it was made, with `side` from 1 to 1024: four bytes of sRGB
    /// and alpha for each pixel, row by row. A model that cannot be read has none.
    pub fn thumbnail(&self, side: u32) -> Option<Vec<u8>> {
        let (model, finisher) =
            self.source.as_ref().filter(|_| (1..=MAX_THUMBNAIL_SIDE).contains(&side))?;
        let meshes = finisher.finish(model.meshes());
        let bounds = model.shape().bounds;
        // A sheet that has only one side may face away.
        let eyes = [EYE, EYE * Vec3::new(-1.0, 1.0, -1.0), -EYE].into_iter();
        let mut pictures = eyes.map(|eye| {
            let mut sketch = Sketch::framing(UVec2::splat(side * 2), bounds, eye);
            meshes.iter().for_each(|mesh| sketch.draw(mesh, Affine3A::IDENTITY));
            sketch.lit()
        });
        let picture = pictures.find(|picture| picture.pixels().any(|pixel| pixel[3] > 0))?;
        Some(resize(&picture, side, side, FilterType::Triangle).into_raw())
    }
}

impl Draft {
    /// A card for every model below the root, in the order of their files.
    pub fn cards(&self) -> Vec<ModelCard> {
        let mut uses = Vec::new();
        for piece in self.now.kit.pieces() {
            let entry = self.entry_of(piece.id).ok().and_then(|(_, entry)| entry);
            uses.extend(
                entry.iter().flat_map(|entry| entry.models()).map(|model| (model, piece.id)),
            );
        }
        // Later ones win: a drafted manifest only says that it does not name a model.
        let mut reasons: BTreeMap<_, _> = self.models.iter().map(|model| (model, None)).collect();
        for LeftOut { model, reason } in self.now.kit.left_out().iter().chain(&self.passed_over) {
            reasons.insert(model, Some(reason.as_str()));
        }
        let card = |(model, reason): (&ModelId, Option<&str>)| {
            // A whole file that an entry names has all its nodes in use, and the other way round.
            let is_in = |&(file, node): &(&str, Option<&str>)| {
                model.is(file, node)
                    || (node.and(model.node.as_ref()).is_none()
                        && model.is(file, model.node.as_deref()))
            };
            let mut pieces: Vec<_> =
                uses.iter().filter(|(used, _)| is_in(used)).map(|it| it.1).collect();
            pieces.dedup();
            let reason = reason.unwrap_or("the manifest does not name it");
            let read = (!self.library.is_export(&model.file))
                .then(|| self.library.model(&model.file, model.node.as_deref()));
            ModelCard {
                model: model.clone(),
                reason: pieces.is_empty().then(|| reason.into()),
                pieces,
                tag: Words::of(model.name()).tags().first().copied(),
                source: read.and_then(Result::ok).map(|model| (model, self.library.finisher())),
            }
        };
        reasons.into_iter().map(card).collect()
    }
}
