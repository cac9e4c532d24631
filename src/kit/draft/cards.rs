//! Lists every model in a kit's folder with its use and a thumbnail, for a kit editor to show.

use std::collections::BTreeMap;

use super::Draft;
use super::picture::Subject;
use crate::kit::names::tag_in_name;
use crate::kit::{LeftOut, ModelId, PieceId, Tag};

/// One model of a kit's folder. It is cheap to clone, and may be sent to another thread.
#[derive(Clone)]
#[non_exhaustive]
pub struct ModelCard {
    /// Which model it is.
    pub model: ModelId,
    /// The pieces of [`Draft::kit`] that are made from it, or have it as a leaf.
    pub pieces: Vec<PieceId>,
    /// If `pieces` is empty, the reason, as a clause.
    pub reason: Option<String>,
    /// The kind of prop that its name suggests.
    pub tag: Option<Tag>,
    source: Option<Subject>,
}

impl ModelCard {
    /// A square picture of the unfitted model, `side` pixels wide (1 to 1024), as rows of sRGBA
    /// bytes. `None` if the model cannot be read.
    pub fn thumbnail(&self, side: u32) -> Option<Vec<u8>> {
        self.source.as_ref()?.picture(side)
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
        // Later reasons overwrite earlier ones, which may only say that the manifest omits a model.
        let mut reasons: BTreeMap<_, _> = self.models.iter().map(|model| (model, None)).collect();
        for LeftOut { model, reason } in self.now.kit.left_out().iter().chain(&self.passed_over) {
            reasons.insert(model, Some(reason.as_str()));
        }
        let card = |(model, reason): (&ModelId, Option<&str>)| {
            // Using a whole file counts as using each of its nodes, and the other way round.
            let is_in = |&(file, node): &(&str, Option<&str>)| {
                model.is(file, node)
                    || (node.and(model.node.as_ref()).is_none()
                        && model.is(file, model.node.as_deref()))
            };
            let mut pieces: Vec<_> =
                uses.iter().filter(|(used, _)| is_in(used)).map(|&(_, piece)| piece).collect();
            pieces.dedup();
            let reason = reason.unwrap_or("the manifest does not name it");
            let read = (!self.library.is_export(&model.file))
                .then(|| self.library.model(&model.file, model.node.as_deref()));
            ModelCard {
                model: model.clone(),
                reason: pieces.is_empty().then(|| reason.into()),
                pieces,
                tag: tag_in_name(model.name()),
                source: read
                    .and_then(Result::ok)
                    .map(|model| Subject::Model(model, self.library.finisher())),
            }
        };
        reasons.into_iter().map(card).collect()
    }
}
