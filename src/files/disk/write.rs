//! Atomic file writes: a file is written under a temporary name, and then renamed into place.

use std::fs::{self, File, Permissions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use tempfile::{SpooledTempFile, TempPath};

use crate::files::{Sink, copy_scratch};

/// A longer chain of symbolic links is taken to be a loop, as on Linux.
const MAX_LINKS: usize = 40;
/// Scratch data larger than this spills from memory to the folder that is being written to.
const SPILL_BYTES: usize = 512 << 10;
/// The threshold if there is no such folder. It is higher, as the system's own may be small.
const SPILL_BYTES_WITHOUT_FOLDER: usize = 32 << 20;
/// After this many bytes a background sync starts, so that the final sync is quick.
const MAX_UNSYNCED: usize = 8 << 20;

/// Replaces the file at `path` in one step. If anything fails, the old file is as it was.
///
/// A symbolic link stays a link, and its target is written. A read-only file is refused. A pipe, a
/// device or an open stream such as `/dev/stdout` is appended to.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = PendingFile::new(path)?;
    file.sink().write_all(bytes)?;
    file.save()
}

/// Scratch space for output that has no folder. On a read-only system it all stays in memory.
pub(crate) fn scratch() -> SpooledTempFile {
    SpooledTempFile::new(tempfile::tempfile().map_or(usize::MAX, |_| SPILL_BYTES_WITHOUT_FOLDER))
}

/// A file that is being written in parts. Dropping it without `save` changes nothing.
pub(crate) enum PendingFile {
    File(Replacement),
    Device(PathBuf, SpooledTempFile),
}

impl PendingFile {
    pub fn new(path: &Path) -> io::Result<Self> {
        let old = path.metadata().ok();
        if old.as_ref().is_some_and(|old| old.is_dir()) {
            return Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a directory"));
        }
        let is_device = old.as_ref().is_some_and(|old| !old.is_file());
        let Some(path) = resolve_links(path)?.filter(|_| !is_device) else {
            return Ok(Self::Device(path.into(), scratch()));
        };
        let permissions = old.map(|old| old.permissions());
        if let Some(permissions) = &permissions {
            // Renaming over a file needs no write permission on it, so that is checked here.
            if permissions.readonly() {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
            }
            File::options().write(true).open(&path)?;
        }
        Replacement::new(path, permissions).map(Self::File)
    }

    pub fn sink(&mut self) -> &mut dyn Sink {
        match self {
            Self::File(file) => file,
            Self::Device(_, bytes) => bytes,
        }
    }

    pub fn save(self) -> io::Result<()> {
        match self {
            Self::File(file) => file.save(),
            Self::Device(path, bytes) => {
                copy_scratch(bytes, &mut File::options().append(true).open(path)?)
            }
        }
    }
}

/// Follows the symbolic links at `path`, whether or not the target exists. `None` if they lead to
/// one of a process's open streams.
fn resolve_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let folder = path.parent().unwrap_or(&path).canonicalize()?;
        if folder == Path::new("/dev/fd") || folder.starts_with("/proc") {
            return Ok(None);
        }
        if !path.is_symlink() {
            return Ok(Some(path));
        }
        path = folder.join(fs::read_link(&path)?);
    }
    Err(io::Error::other("its links lead round in a circle"))
}

/// A temporary file beside `path`, which will replace it.
pub(crate) struct Replacement {
    path: PathBuf,
    folder: PathBuf,
    file: File,
    /// The temporary name. On Linux the file has none until it is complete.
    name: Option<TempPath>,
    unsynced: usize,
    syncing: Option<JoinHandle<io::Result<()>>>,
}

impl Replacement {
    fn new(path: PathBuf, permissions: Option<Permissions>) -> io::Result<Self> {
        let folder = path.parent().unwrap_or(&path).to_owned();
        let (file, name) = temporary_in(&folder)?;
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        Ok(Self { path, folder, file, name, unsynced: 0, syncing: None })
    }

    /// Joins the sync thread. The system reports a failed write only once, perhaps to that thread.
    fn finish_syncing(&mut self) -> io::Result<()> {
        self.syncing.take().and_then(|thread| thread.join().ok()).unwrap_or(Ok(()))
    }

    fn save(mut self) -> io::Result<()> {
        self.finish_syncing()?;
        self.file.sync_all()?;
        let name = self.name;
        #[cfg(target_os = "linux")]
        let name = Some(name.map_or_else(|| unnamed::name(&self.file, &self.folder), Ok)?);
        drop(self.file);
        Ok(name.ok_or(io::ErrorKind::NotFound)?.persist(&self.path)?)
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.unsynced > MAX_UNSYNCED && self.syncing.as_ref().is_none_or(JoinHandle::is_finished)
        {
            self.finish_syncing()?;
            let file = self.file.try_clone()?;
            self.syncing = thread::Builder::new().spawn(move || file.sync_data()).ok();
            self.unsynced = 0;
        }
        self.file.write(bytes).inspect(|written| self.unsynced += written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for Replacement {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

impl Sink for Replacement {
    fn scratch(&self) -> SpooledTempFile {
        SpooledTempFile::new_in(SPILL_BYTES, &self.folder)
    }
}

fn temporary_in(folder: &Path) -> io::Result<(File, Option<TempPath>)> {
    #[cfg(target_os = "linux")]
    if let Some(file) = unnamed::create_in(folder) {
        return Ok((file, None));
    }
    // Opened by hand, because a temporary file's default permissions are private.
    let named = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    let (file, name) = named.into_parts();
    Ok((file, Some(name)))
}

/// `O_TMPFILE` files, which get a name only once complete, so that a crash leaves nothing behind.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    const OPEN_FILES: &str = "/proc/self/fd";
    /// As for any new file; the umask narrows it.
    const READ_AND_WRITE: Mode = Mode::from_raw_mode(0o666);

    /// `None` if the file system does not support `O_TMPFILE`.
    pub fn create_in(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, READ_AND_WRITE).ok()?;
        Path::new(OPEN_FILES).is_dir().then(|| file.into())
    }

    /// Links `file` into `folder` under a temporary name.
    pub fn name(file: &File, folder: &Path) -> io::Result<tempfile::TempPath> {
        let open = format!("{OPEN_FILES}/{}", file.as_raw_fd());
        let link =
            |path: &Path| Ok(rustix::fs::linkat(CWD, &open, CWD, path, AtFlags::SYMLINK_FOLLOW)?);
        Ok(tempfile::Builder::new().make_in(folder, link)?.into_temp_path())
    }
}
