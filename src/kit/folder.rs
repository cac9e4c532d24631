//! Where a kit's bytes come from: the disk, the binary, or the caller. Nothing outside the kit's
//! root can be reached through it.

use std::io;
use std::path::{Path, PathBuf};

use include_dir::Dir;
use walkdir::WalkDir;

use super::KitError;

const MAX_FILE_BYTES: u64 = 512 << 20;
const MAX_LISTED: usize = 100_000;

type Reader<'a> = Box<dyn Fn(&str) -> io::Result<Vec<u8>> + Send + Sync + 'a>;
type Lister = Box<dyn Fn() -> Result<Vec<String>, KitError> + Send + Sync>;

/// A kit's root. Paths within it use `/`.
pub(super) struct Folder<'a> {
    /// What messages call it.
    pub path: PathBuf,
    read: Reader<'a>,
    list: Lister,
}

impl<'a> Folder<'a> {
    pub fn on_disk(path: &Path) -> Result<Self, KitError> {
        let root = path.canonicalize().map_err(|error| KitError::file(path, error))?;
        let (shown, listed) = (path.to_owned(), root.clone());
        Ok(Self {
            path: path.to_owned(),
            read: Box::new(move |file| {
                let target = as_spelt_on_disk(&root, file).canonicalize()?;
                if !target.starts_with(&root) {
                    return Err(io::Error::other("it is a link to outside the kit's folder"));
                }
                read_file(&target)
            }),
            list: Box::new(move || walk(&listed).map_err(|error| KitError::file(&shown, error))),
        })
    }

    pub fn embedded(all: &'static Dir, path: String) -> Self {
        let root = all.get_dir(&path);
        Self {
            path: path.clone().into(),
            read: Box::new(move |file| {
                let file = all.get_file(format!("{path}/{file}")).ok_or(io::ErrorKind::NotFound)?;
                Ok(file.contents().to_vec())
            }),
            list: Box::new(move || {
                let files = root.into_iter().flat_map(Dir::files);
                Ok(files
                    .filter_map(|file| Some(file.path().file_name()?.to_str()?.into()))
                    .collect())
            }),
        }
    }

    /// A folder that cannot be listed.
    pub fn supplied(
        path: String,
        read: impl Fn(&str) -> io::Result<Vec<u8>> + Send + Sync + 'a,
    ) -> Self {
        Self {
            path: path.clone().into(),
            read: Box::new(move |file| match path.as_str() {
                "" => read(file),
                root => read(&format!("{root}/{file}")),
            }),
            list: Box::new(|| Ok(Vec::new())),
        }
    }

    /// The bytes at a path that came from [`confine`] or [`list`](Self::list).
    pub fn read(&self, file: &str) -> io::Result<Vec<u8>> {
        (self.read)(file)
    }

    /// Every file below the root, sorted.
    pub fn list(&self) -> Result<Vec<String>, KitError> {
        let mut files = (self.list)()?;
        files.sort_unstable();
        Ok(files)
    }
}

/// Where `reference` leads from the folder that holds `file`. It may begin with `..`.
pub(super) fn beside(file: &str, reference: &str) -> String {
    let mut steps: Vec<_> = file.split(['/', '\\']).collect();
    steps.pop();
    for step in reference.split(['/', '\\']) {
        match step {
            "" | "." => {}
            ".." if steps.last().is_some_and(|&last| last != "..") => drop(steps.pop()),
            step => steps.push(step),
        }
    }
    steps.join("/")
}

/// As [`beside`], but only if that stays within the root.
pub(super) fn confine(file: &str, reference: &str) -> Result<String, &'static str> {
    if reference.starts_with(['/', '\\']) || reference.contains(':') {
        return Err("it is an absolute path or a URL, and a kit may use only relative paths");
    }
    let path = beside(file, reference);
    if path.split('/').next() == Some("..") {
        return Err("it is outside the kit's root; use a folder that holds it as the root");
    }
    Ok(path)
}

/// The lower-case end of a file's name, after the last dot.
pub(super) fn extension(file: impl AsRef<Path>) -> String {
    file.as_ref().extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Reads an ordinary file of sane size. A pipe or a device could block for ever.
pub(super) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    match path.metadata()? {
        about if !about.is_file() => Err(io::Error::other("it is not a file")),
        about if about.len() > MAX_FILE_BYTES => {
            Err(io::Error::other(format!("it is over the limit of {} MB", MAX_FILE_BYTES >> 20)))
        }
        _ => std::fs::read(path),
    }
}

/// Kits made on Windows or macOS often refer to a file in another case than its own.
fn as_spelt_on_disk(root: &Path, file: &str) -> PathBuf {
    file.split('/').fold(root.to_owned(), |folder, step| {
        let exact = folder.join(step);
        if exact.exists() {
            return exact;
        }
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let alike = entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(step));
        alike.map(|entry| entry.path()).min().unwrap_or(exact)
    })
}

fn walk(root: &Path) -> Result<Vec<String>, String> {
    // macOS leaves a `._model.glb`, which is no model, beside or for each file of an archive.
    let hidden = |name: &str| name.starts_with('.') || name == "__MACOSX";
    let entries = WalkDir::new(root)
        .min_depth(1)
        .into_iter()
        .filter_entry(|entry| !hidden(&entry.file_name().to_string_lossy()));
    let mut files = Vec::new();
    for (count, entry) in entries.flatten().enumerate() {
        if count == MAX_LISTED {
            return Err(format!("it holds over {MAX_LISTED} files; give the kit's own folder"));
        }
        if let Ok(path) = entry.path().strip_prefix(root)
            && !entry.file_type().is_dir()
        {
            files
                .push(path.iter().map(|step| step.to_string_lossy()).collect::<Vec<_>>().join("/"));
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_stay_within_the_root() {
        assert_eq!(confine("a/b/wall.gltf", r"..\textures\.\t.png").unwrap(), "a/textures/t.png");
        for outside in ["../../t.png", "x/../../../t.png", "/t.png", r"C:\t.png", "https://a/t.png"]
        {
            assert!(confine("a/wall.gltf", outside).is_err(), "{outside}");
        }
    }
}
