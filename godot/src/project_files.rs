//! Lets the library read `res://`, which in an exported game is inside a pack.

use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use godot::classes::file_access::ModeFlags;
use godot::classes::{DirAccess, FileAccess, ProjectSettings, ResourceUid};
use godot::prelude::*;
use undercroft::files::Mount;

/// While [`files_read_by`] runs, the files that have been read.
static READ: Mutex<Option<BTreeSet<String>>> = Mutex::new(None);

pub struct ProjectFiles;

impl Mount for ProjectFiles {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let missing = || io::Error::new(io::ErrorKind::NotFound, "the project has no such file");
        let mut file = FileAccess::open(path, ModeFlags::READ).ok_or_else(missing)?;
        if let Some(read) = &mut *READ.lock().unwrap_or_else(PoisonError::into_inner) {
            read.insert(path.into());
        }
        let length = file.get_length();
        Ok(file.get_buffer(length as i64).to_vec())
    }

    fn is_file(&self, path: &str) -> bool {
        FileAccess::file_exists(path)
    }

    fn names_in(&self, path: &str) -> Option<Vec<String>> {
        let folder = DirAccess::open(path)?;
        let (folders, files) = (folder.get_directories(), folder.get_files());
        Some(folders.as_slice().iter().chain(files.as_slice()).map(String::from).collect())
    }
}

/// The project's files that are read while `work` runs.
pub fn files_read_by(work: impl FnOnce()) -> BTreeSet<String> {
    let read = || READ.lock().unwrap_or_else(PoisonError::into_inner);
    *read() = Some(BTreeSet::new());
    work();
    read().take().unwrap_or_default()
}

/// What to give the library for a property that holds a name or a path. `None` if it is empty.
pub fn path_of(property: &GString) -> Option<PathBuf> {
    let ids = ResourceUid::singleton();
    let path = match property.strip_edges() {
        text if text.begins_with("uid://") && ids.has_id(ids.text_to_id(&text)) => {
            ids.get_id_path(ids.text_to_id(&text))
        }
        text if text.begins_with("user://") => ProjectSettings::singleton().globalize_path(&text),
        // Godot takes a relative path to start at the project, wherever the game was started.
        text if text.is_relative_path() && (text.contains("/") || text.contains(".")) => {
            GString::from("res://").path_join(&text)
        }
        text => text,
    };
    (!path.is_empty()).then(|| path.to_string().into())
}
