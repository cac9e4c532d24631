//! One kit in the workshop: its draft, and the changes on their way to it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;
use bevy_egui::egui::TextureHandle;
use undercroft::Kit;
use undercroft::kit::{Draft, KitError, ModelCard, ModelId, Piece, PieceId, Role, Tag};
use undercroft::layout::GateKind;

use crate::program::{Failure, output};

pub struct Bench {
    pub manifest: PathBuf,
    pub is_saved: bool,
    /// The kit and its models, as of the last change that has been made.
    pub kit: Kit,
    pub cards: Vec<ModelCard>,
    /// `None` for a model that cannot be read.
    pub thumbnails: BTreeMap<ModelId, Option<TextureHandle>>,
    /// The place in `kit` of the piece that the controls act on.
    chosen: usize,
    /// Whether a change has been asked for since the last work was given out.
    is_due: bool,
    /// Whether a change is under way that gives the pieces new ids.
    is_renumbering: bool,
    shared: Arc<Shared>,
}

/// Fitting is slow, so it is done in the background.
struct Shared {
    draft: Mutex<Draft>,
    /// Changes wait here for whoever next uses the draft, so that they all count, and in order.
    waiting: Mutex<Vec<Change>>,
    news: Mutex<Option<News>>,
}

struct News {
    kit: Kit,
    cards: Vec<ModelCard>,
    are_files_new: bool,
}

pub enum Change {
    Add(ModelId, Role, Option<Tag>),
    Remove(PieceId),
    Model(PieceId, ModelId),
    Tag(PieceId, Tag),
    Kinds(PieceId, Vec<GateKind>),
    Weight(PieceId, f32),
    Nudge { piece: PieceId, offset: Vec3, degrees: f32 },
}

impl Change {
    fn make(self, draft: &mut Draft) -> Result<(), KitError> {
        match self {
            Self::Add(model, role, tag) => draft.add(&model, role, tag),
            Self::Remove(piece) => draft.remove(piece),
            Self::Model(piece, model) => draft.set_model(piece, &model),
            Self::Tag(piece, tag) => draft.set_tag(piece, tag),
            Self::Kinds(piece, kinds) => draft.set_kinds(piece, &kinds),
            Self::Weight(piece, weight) => draft.set_weight(piece, weight),
            Self::Nudge { piece, offset, degrees } => draft.nudge(piece, offset, degrees),
        }
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shared {
    /// The draft with the changes that were waiting, and whether they could all be made.
    fn caught_up(&self) -> (MutexGuard<'_, Draft>, Result<(), KitError>) {
        let mut draft = lock(&self.draft);
        let changes = std::mem::take(&mut *lock(&self.waiting));
        let result = changes.into_iter().try_for_each(|it| it.make(&mut draft));
        (draft, result)
    }

    /// Brings the draft up to date, and leaves news of it even if only some of that could be done.
    fn work(&self, are_files_new: bool) -> Result<Kit, KitError> {
        let (mut draft, mut result) = self.caught_up();
        if are_files_new {
            result = result.and(draft.reload());
        }
        let (kit, cards) = (draft.kit(), draft.cards());
        *lock(&self.news) = Some(News { kit: kit.clone(), cards, are_files_new });
        result.map(|()| kit)
    }
}

impl Bench {
    pub fn new(draft: Draft) -> Self {
        Self {
            manifest: draft.manifest_path().into(),
            is_saved: true,
            kit: draft.kit(),
            cards: draft.cards(),
            thumbnails: default(),
            chosen: 0,
            is_due: false,
            is_renumbering: false,
            shared: Arc::new(Shared {
                draft: Mutex::new(draft),
                waiting: default(),
                news: default(),
            }),
        }
    }

    /// The piece that the controls act on.
    pub fn chosen(&self) -> &Piece {
        self.kit.pieces().get(self.chosen).unwrap_or(&self.kit.pieces()[0])
    }

    /// Chooses the piece of this bench that `like` is, though that be of an earlier or scaled kit.
    pub fn choose(&mut self, like: &Piece) {
        let is_like =
            |it: &Piece| (it.role, &it.name, &it.file) == (like.role, &like.name, &like.file);
        let pieces = self.kit.pieces();
        let same = pieces.iter().position(|it| it.id == like.id && is_like(it));
        self.chosen = same.or_else(|| pieces.iter().position(is_like)).unwrap_or(self.chosen);
    }

    /// Whether the ids of the pieces on show are still good.
    pub fn is_ready(&self) -> bool {
        !self.is_renumbering
    }

    pub fn ask_for(&mut self, change: Change) {
        self.is_renumbering |= !matches!(change, Change::Nudge { .. });
        (self.is_due, self.is_saved) = (true, false);
        lock(&self.shared.waiting).push(change);
    }

    /// Takes in the result of the last work, which has finished, and gives the next if there is any.
    pub fn next_work(&mut self) -> Option<impl FnOnce() -> Result<Kit, KitError> + use<>> {
        let is_due = std::mem::take(&mut self.is_due) || !lock(&self.shared.waiting).is_empty();
        let news = lock(&self.shared.news).take();
        if let Some(News { kit, cards, are_files_new }) = news {
            let chosen = self.chosen().clone();
            (self.kit, self.cards) = (kit, cards);
            self.choose(&chosen);
            self.is_renumbering &= is_due;
            self.thumbnails.retain(|_, _| !are_files_new);
        }
        let shared = self.shared.clone();
        is_due.then_some(move || shared.work(false))
    }

    /// The work that reads the kit's files again, and keeps its unsaved changes.
    pub fn reloader(&self) -> impl FnOnce() -> Result<Kit, KitError> + use<> {
        let shared = self.shared.clone();
        move || shared.work(true)
    }

    /// Its manifest, with every change that can be made.
    pub fn to_toml(&self) -> String {
        self.shared.caught_up().0.to_toml()
    }

    pub fn save(&mut self) -> Result<(), Failure> {
        self.shared.caught_up().1?;
        output::save(&self.manifest, self.to_toml().as_bytes())?;
        self.is_saved = true;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prop_is_tagged_weighted_removed_and_added_and_the_manifest_keeps_it() {
        let folder = tempfile::tempdir().unwrap();
        let stone = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/kits/stone");
        for file in std::fs::read_dir(stone).unwrap().map(Result::unwrap) {
            std::fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
        }
        let mut bench = Bench::new(Draft::open(folder.path()).unwrap());
        let make = |bench: &mut Bench, change| {
            bench.ask_for(change);
            assert!(!bench.is_ready());
            bench.next_work().unwrap()().unwrap();
            assert!(bench.next_work().is_none() && bench.is_ready() && !bench.is_saved);
            bench.save().unwrap();
            let saved = Kit::open(folder.path()).unwrap();
            let jug = saved.pieces().iter().find(|piece| piece.name == "jug");
            jug.map(|jug| (jug.tag, jug.weight))
        };
        let jug = bench.kit.pieces().iter().find(|piece| piece.name == "jug").unwrap().clone();
        bench.choose(&jug);
        let card = |bench: &Bench| bench.cards.iter().find(|it| it.model.name() == "jug").cloned();

        let change = Change::Tag(jug.id, Tag::Treasure);
        assert_eq!(make(&mut bench, change), Some((Some(Tag::Treasure), jug.weight)));
        let change = Change::Weight(bench.chosen().id, 7.0);
        assert_eq!(make(&mut bench, change), Some((Some(Tag::Treasure), 7.0)));
        let change = Change::Remove(bench.chosen().id);
        assert_eq!(make(&mut bench, change), None);
        let left_out = card(&bench).unwrap();
        assert!(left_out.reason.is_some());
        let change = Change::Add(left_out.model, Role::Prop, Some(Tag::Storage));
        assert_eq!(make(&mut bench, change), Some((Some(Tag::Storage), 1.0)));

        // Work that another kit took the place of is never run, and its change is still saved.
        let jug = bench.kit.pieces().iter().find(|piece| piece.name == "jug").unwrap().id;
        bench.ask_for(Change::Weight(jug, 3.0));
        drop(bench.next_work());
        bench.save().unwrap();
        let saved = Kit::open(folder.path()).unwrap();
        assert!(saved.pieces().iter().any(|piece| piece.name == "jug" && piece.weight == 3.0));
    }
}
