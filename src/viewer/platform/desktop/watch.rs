//! Watches for files that another program saves.

use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::program::{Failure, has_extension};
use crate::viewer::dropped::{MODEL_PARTS, MODELS};

/// One save is several writes. It counts as finished after this long without one.
const QUIET: Duration = Duration::from_millis(100);

pub type Watcher = RecommendedWatcher;

/// Calls `on_save` after each save of `file`, or of a kit's file at or below `root`, until the
/// watcher is dropped.
pub fn watch(
    file: &Path,
    root: Option<&Path>,
    on_save: impl Fn() + Send + 'static,
) -> Result<Watcher, Failure> {
    let file = file.canonicalize().or_else(|_| {
        // A manifest may not exist yet.
        let home = std::path::absolute(file)?.with_file_name("").canonicalize();
        home.map(|home| home.join(file.file_name().unwrap_or_default()))
    })?;
    let (home, root) = (file.with_file_name(""), root.map(Path::canonicalize).transpose()?);
    let folder = root.clone().filter(|root| root.is_dir());
    let matters = move |path: &Path| {
        path == file
            || is_kit_file(path) && root.as_ref().is_some_and(|root| path.starts_with(root))
    };
    let (sender, writes) = mpsc::channel();
    std::thread::spawn(move || report_saves(&writes, on_save));
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        // Loading reads the files, and that is reported too.
        let is_write = |event: &notify::Event| !matches!(event.kind, EventKind::Access(_));
        if event.is_ok_and(|event| is_write(&event) && event.paths.iter().any(|path| matters(path)))
        {
            _ = sender.send(());
        }
    })?;
    // Editors save by replacing a file, so it is the file's folder that is watched.
    if !folder.as_ref().is_some_and(|folder| home.starts_with(folder)) {
        watcher.watch(&home, RecursiveMode::NonRecursive)?;
    }
    if let Some(folder) = folder {
        watcher.watch(&folder, RecursiveMode::Recursive)?;
    }
    Ok(watcher)
}

fn report_saves(writes: &Receiver<()>, on_save: impl Fn()) {
    while writes.recv().is_ok() {
        while writes.recv_timeout(QUIET).is_ok() {}
        on_save();
    }
}

fn is_kit_file(path: &Path) -> bool {
    [MODELS, MODEL_PARTS, &["toml", "zip"]].iter().any(|kind| has_extension(path, kind))
}
