//! Files that a program supplies itself, such as those packed into a game.

use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

static MOUNTED: OnceLock<(String, Box<dyn Mount>)> = OnceLock::new();

/// Read-only files that are not on the disk. Each path is whole, as in `res://kits/wall.glb`.
pub trait Mount: Send + Sync {
    /// The bytes of a file.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;
    /// Whether there is a file at `path`.
    fn is_file(&self, path: &str) -> bool;
    /// The names of the files and folders in a folder. `None` if there is no such folder.
    fn names_in(&self, path: &str) -> Option<Vec<String>>;
}

/// From now on, this library reads every path that begins with `scheme://` from `files`. Only the
/// first call has any effect.
pub fn mount(scheme: &str, files: impl Mount + 'static) {
    _ = MOUNTED.set((format!("{scheme}:"), Box::new(files)));
}

/// A path that is on the mount.
pub(super) struct Mounted {
    files: &'static dyn Mount,
    /// With no `.` or `..`.
    pub path: String,
}

impl Mounted {
    pub fn at(path: &Path) -> Option<Self> {
        let ((scheme, files), mut components) = (MOUNTED.get()?, path.components());
        components.next().filter(|first| first.as_os_str() == scheme.as_str())?;
        let mut steps = Vec::new();
        for step in components {
            match step {
                Component::Normal(name) => steps.push(name.to_string_lossy()),
                Component::ParentDir => _ = steps.pop(),
                _ => {}
            }
        }
        Some(Self { files: &**files, path: format!("{scheme}//{}", steps.join("/")) })
    }

    pub fn read(&self) -> io::Result<Vec<u8>> {
        self.files.read(&self.path)
    }

    pub fn is_file(&self) -> bool {
        self.files.is_file(&self.path)
    }

    /// `None` unless this is a folder.
    pub fn children(&self) -> Option<Vec<PathBuf>> {
        let names = self.files.names_in(&self.path)?;
        Some(names.iter().map(|name| Path::new(&self.path).join(name)).collect())
    }
}

/// Every file and folder below `root`, which is on the mount.
pub(super) fn below(
    root: &Path,
    is_hidden: fn(&str) -> bool,
) -> impl Iterator<Item = PathBuf> + use<> {
    let shown_in = move |folder: &Path| {
        let children = Mounted::at(folder).and_then(|folder| folder.children()).unwrap_or_default();
        let is_shown = move |path: &PathBuf| {
            path.file_name().is_some_and(|name| !is_hidden(&name.to_string_lossy()))
        };
        children.into_iter().filter(is_shown)
    };
    let mut pending = Vec::from_iter(shown_in(root));
    std::iter::from_fn(move || pending.pop().inspect(|path| pending.extend(shown_in(path))))
}
