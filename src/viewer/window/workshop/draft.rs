//! One kit that is being edited in the workshop: its draft, and the queue of changes to it.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

use bevy::prelude::*;
use undercroft::Kit;
use undercroft::kit::{
    Alternative, Choice, Draft, KitError, ModelCard, ModelId, Piece, PieceId, Role, Slot, Tag,
};
use undercroft::layout::GateKind;

use super::Thumbnails;
use super::chooser::Chooser;
use crate::program::{Failure, output};
use crate::viewer::platform::HAS_DISK;
use crate::viewer::window::Notice;
use crate::viewer::window::tasks::lock;

const UNSAVED_PICK: &str = "Your pick is in use, but is not saved. To keep picks, copy the kit to a \
                            folder that you can write to, and open that.";

pub struct KitDraft {
    pub manifest: PathBuf,
    pub is_saved: bool,
    /// The kit and its models, as of the last change that has been made.
    pub kit: Kit,
    pub cards: Vec<ModelCard>,
    pub choices: Vec<Choice>,
    pub chooser: Chooser,
    pub thumbnails: Thumbnails,
    /// What came of saving the last pick, until that has been shown.
    pub notice: Option<Notice>,
    /// The index in `kit` of the selected piece.
    chosen: usize,
    /// Whether a change has been queued since the last task started.
    has_new_changes: bool,
    /// Whether a change is under way that gives the pieces new ids.
    is_renumbering: bool,
    shared: Arc<Shared>,
}

/// The state shared with the background task, since fitting pieces is slow.
struct Shared {
    draft: Mutex<Draft>,
    /// Whoever next locks the draft applies these, so that none is lost or reordered.
    queue: Mutex<Vec<Change>>,
    result: Mutex<Option<TaskResult>>,
    /// Whether the draft differs from its file.
    is_changed: AtomicBool,
    notice: Mutex<Option<Notice>>,
}

struct TaskResult {
    kit: Kit,
    cards: Vec<ModelCard>,
    choices: Vec<Choice>,
}

pub enum Change {
    /// On a desktop, it is saved at once.
    Pick(Slot, Box<Alternative>),
    Add(ModelId, Role, Option<Tag>),
    Remove(PieceId),
    Model(PieceId, ModelId),
    Tag(PieceId, Tag),
    Kinds(PieceId, Vec<GateKind>),
    Weight(PieceId, f32),
    Nudge {
        piece: PieceId,
        offset: Vec3,
        degrees: f32,
    },
}

impl Change {
    fn make(self, draft: &mut Draft) -> Result<(), KitError> {
        match self {
            Self::Pick(slot, alternative) => draft.pick(slot, &alternative),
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

impl Shared {
    /// Applies the queued changes. Returns the draft, and whether they all succeeded.
    fn apply_queue(&self) -> (MutexGuard<'_, Draft>, Result<(), KitError>) {
        let mut draft = lock(&self.draft);
        let changes = std::mem::take(&mut *lock(&self.queue));
        let result = changes.into_iter().try_for_each(|change| {
            let is_pick = matches!(change, Change::Pick(..));
            change.make(&mut draft)?;
            self.is_changed.store(true, Relaxed);
            // It is saved under the lock, or the reload that one save causes could undo the next pick.
            if is_pick && HAS_DISK {
                let path = draft.manifest_path();
                *lock(&self.notice) = Some(match self.save(&draft) {
                    Ok(()) => Notice::saved(path),
                    Err(failure) => Notice::Error(format!("{}. {UNSAVED_PICK}", failure.message())),
                });
            }
            Ok(())
        });
        (draft, result)
    }

    fn save(&self, draft: &Draft) -> Result<(), Failure> {
        output::save(draft.manifest_path(), draft.to_toml().as_bytes())?;
        self.is_changed.store(false, Relaxed);
        Ok(())
    }

    /// Applies the queued changes, and publishes the result even if some failed.
    fn work(&self, are_files_new: bool) -> Result<Kit, KitError> {
        let (mut draft, mut result) = self.apply_queue();
        if are_files_new {
            result = result.and(draft.reload());
        }
        let (kit, cards, choices) = (draft.kit(), draft.cards(), draft.choices());
        *lock(&self.result) = Some(TaskResult { kit: kit.clone(), cards, choices });
        result.map(|()| kit)
    }
}

impl KitDraft {
    pub fn new(draft: Draft) -> Self {
        let choices = draft.choices();
        Self {
            manifest: draft.manifest_path().into(),
            is_saved: true,
            kit: draft.kit(),
            cards: draft.cards(),
            chooser: Chooser::for_kit(&choices),
            choices,
            thumbnails: default(),
            notice: None,
            chosen: 0,
            has_new_changes: false,
            is_renumbering: false,
            shared: Arc::new(Shared {
                draft: draft.into(),
                queue: default(),
                result: default(),
                is_changed: default(),
                notice: default(),
            }),
        }
    }

    /// The selected piece.
    pub fn chosen(&self) -> &Piece {
        self.kit.pieces().get(self.chosen).unwrap_or(&self.kit.pieces()[0])
    }

    /// Selects the piece that matches `like`, which may be from an earlier or scaled copy of the kit.
    pub fn choose(&mut self, like: &Piece) {
        let is_like = |piece: &Piece| {
            (piece.role, &piece.name, &piece.file) == (like.role, &like.name, &like.file)
        };
        let pieces = self.kit.pieces();
        let same = pieces.iter().position(|piece| piece.id == like.id && is_like(piece));
        self.chosen = same.or_else(|| pieces.iter().position(is_like)).unwrap_or(self.chosen);
    }

    /// Whether the piece ids that the controls show are still valid.
    pub fn is_ready(&self) -> bool {
        !self.is_renumbering
    }

    pub fn queue(&mut self, change: Change) {
        self.is_renumbering |= !matches!(change, Change::Nudge { .. });
        (self.has_new_changes, self.is_saved) = (true, false);
        lock(&self.shared.queue).push(change);
    }

    /// Takes the result of the finished task, and returns the next task if there are more changes.
    pub fn next_task(&mut self) -> Option<impl FnOnce() -> Result<Kit, KitError> + use<>> {
        let has_new_changes =
            std::mem::take(&mut self.has_new_changes) || !lock(&self.shared.queue).is_empty();
        let result = lock(&self.shared.result).take();
        if let Some(TaskResult { kit, cards, choices }) = result {
            let chosen = self.chosen().clone();
            (self.kit, self.cards, self.choices) = (kit, cards, choices);
            self.choose(&chosen);
            self.is_renumbering &= has_new_changes;
            self.thumbnails.outdate();
            self.is_saved = !has_new_changes && !self.shared.is_changed.load(Relaxed);
            self.notice = lock(&self.shared.notice).take();
        }
        let shared = self.shared.clone();
        has_new_changes.then_some(move || shared.work(false))
    }

    /// A task that reads the kit's files again, and keeps the unsaved changes.
    pub fn reloader(&self) -> impl FnOnce() -> Result<Kit, KitError> + use<> {
        let shared = self.shared.clone();
        move || shared.work(true)
    }

    /// The manifest, with every change that can be applied.
    pub fn to_toml(&self) -> String {
        self.shared.apply_queue().0.to_toml()
    }

    pub fn save(&mut self) -> Result<(), Failure> {
        let (draft, applied) = self.shared.apply_queue();
        applied?;
        self.shared.save(&draft)?;
        self.is_saved = true;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stone_kit() -> (tempfile::TempDir, KitDraft) {
        let folder = tempfile::tempdir().unwrap();
        let stone = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/kits/stone");
        for file in std::fs::read_dir(stone).unwrap().map(Result::unwrap) {
            std::fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
        }
        let edited = KitDraft::new(Draft::open(folder.path()).unwrap());
        (folder, edited)
    }

    #[test]
    fn a_pick_that_cannot_be_saved_is_kept_and_says_so() {
        let (_folder, mut edited) = stone_kit();
        // Permissions would not stop the root user, but a folder in the file's place does.
        std::fs::remove_file(&edited.manifest).unwrap();
        std::fs::create_dir(&edited.manifest).unwrap();
        let wall = edited.choices[0].runners_up[0].clone();
        edited.queue(Change::Pick(Slot::Wall, Box::new(wall.clone())));
        edited.next_task().unwrap()().unwrap();
        assert!(edited.next_task().is_none() && !edited.is_saved);
        assert_eq!(edited.choices[0].chosen.name, wall.name);
        assert!(matches!(&edited.notice, Some(Notice::Error(text)) if text.contains("not saved")));
    }

    #[test]
    fn a_prop_is_tagged_weighted_removed_and_added_and_the_manifest_keeps_it() {
        let (folder, mut edited) = stone_kit();
        let make = |edited: &mut KitDraft, change| {
            edited.queue(change);
            assert!(!edited.is_ready());
            edited.next_task().unwrap()().unwrap();
            assert!(edited.next_task().is_none() && edited.is_ready() && !edited.is_saved);
            edited.save().unwrap();
            let saved = Kit::open(folder.path()).unwrap();
            let jug = saved.pieces().iter().find(|piece| piece.name == "jug");
            jug.map(|jug| (jug.tag, jug.weight))
        };
        let jug = edited.kit.pieces().iter().find(|piece| piece.name == "jug").unwrap().clone();
        edited.choose(&jug);
        let card = |edited: &KitDraft| {
            edited.cards.iter().find(|card| card.model.name() == "jug").cloned()
        };

        let change = Change::Tag(jug.id, Tag::Treasure);
        assert_eq!(make(&mut edited, change), Some((Some(Tag::Treasure), jug.weight)));
        let change = Change::Weight(edited.chosen().id, 7.0);
        assert_eq!(make(&mut edited, change), Some((Some(Tag::Treasure), 7.0)));
        let change = Change::Remove(edited.chosen().id);
        assert_eq!(make(&mut edited, change), None);
        let left_out = card(&edited).unwrap();
        assert!(left_out.reason.is_some());
        let change = Change::Add(left_out.model, Role::Prop, Some(Tag::Storage));
        assert_eq!(make(&mut edited, change), Some((Some(Tag::Storage), 1.0)));

        // A task that was replaced by a kit swap never runs, and its change is still saved.
        let jug = edited.kit.pieces().iter().find(|piece| piece.name == "jug").unwrap().id;
        edited.queue(Change::Weight(jug, 3.0));
        drop(edited.next_task());
        edited.save().unwrap();
        let saved = Kit::open(folder.path()).unwrap();
        assert!(saved.pieces().iter().any(|piece| piece.name == "jug" && piece.weight == 3.0));
    }
}
