//! Keeps a draft of unsaved edits on disk, so that they survive a crash.
//!
//! Each viewer has a folder of its own, and holds a lock on a file in it while it runs. A draft in a
//! folder that nobody has locked was left behind.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::program::output;
use crate::viewer::window::{Dialog, Document, KitList, Revision, TaskKind, Tasks, is_at_work};

const LOCK: &str = "lock";

#[derive(Resource)]
struct Drafts {
    folder: PathBuf,
    _lock: File,
    /// The revision of the document that the draft is of, or `None` while there is no draft.
    kept: Option<u64>,
}

pub fn plugin(app: &mut App) {
    let Some(all) = dirs::data_local_dir().map(|data| data.join("undercroft").join("drafts"))
    else {
        return;
    };
    if let Some(draft) = left_behind(&all) {
        app.insert_resource(Dialog::Restore(draft));
    }
    if let Ok(drafts) = Drafts::begin(&all) {
        app.insert_resource(drafts)
            .add_systems(Last, (keep.run_if(not(is_at_work)), tidy_up).chain());
    }
}

impl Drafts {
    fn begin(all: &Path) -> std::io::Result<Self> {
        fs::create_dir_all(all)?;
        let folder = tempfile::tempdir_in(all)?.keep();
        let lock = File::create(folder.join(LOCK))?;
        lock.lock()?;
        Ok(Self { folder, _lock: lock, kept: None })
    }
}

fn drafts_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    files.filter(|file| file.extension().is_some_and(|extension| extension == "json"))
}

/// The newest draft whose viewer has stopped. Folders that were left empty are removed.
fn left_behind(all: &Path) -> Option<PathBuf> {
    let folders = fs::read_dir(all).ok()?.flatten().map(|entry| entry.path());
    let unlocked = folders
        .filter(|folder| File::open(folder.join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok()));
    let drafts = unlocked.filter_map(|folder| {
        drafts_in(&folder).next().or_else(|| fs::remove_dir_all(&folder).ok().and(None))
    });
    drafts.max_by_key(|draft| draft.metadata().and_then(|file| file.modified()).ok())
}

pub fn discard_draft(draft: &Path) {
    _ = fs::remove_file(draft);
}

fn keep(
    mut drafts: ResMut<Drafts>,
    (document, kit_list, revision): (Res<Document>, Res<KitList>, Res<Revision>),
    mut tasks: ResMut<Tasks>,
) {
    let wanted = (!document.is_saved()).then_some(revision.0);
    if drafts.kept == wanted || tasks.is_running(TaskKind::Remember) {
        return;
    }
    drafts.kept = wanted;
    let (folder, layout) = (drafts.folder.clone(), document.layout_to_save(&kit_list));
    let draft = wanted.map(|_| folder.join(format!("{}.json", document.stem())));
    let work = move || {
        let written = draft
            .as_ref()
            .map_or(Ok(()), |draft| output::save(draft, layout.to_json_at(draft).as_bytes()));
        drafts_in(&folder)
            .filter(|old| written.is_ok() && Some(old) != draft.as_ref())
            .for_each(|old| discard_draft(&old));
    };
    tasks.start(TaskKind::Remember, work, |(), _| {});
}

/// A viewer that is closed has had its edits saved or discarded.
fn tidy_up(mut exits: MessageReader<AppExit>, drafts: Res<Drafts>) {
    if exits.read().any(AppExit::is_success) {
        _ = fs::remove_dir_all(&drafts.folder);
    }
}
