//! Writing a file in one step.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Linux, too, takes a longer chain of links for a loop.
const MOST_LINKS: usize = 40;

/// Replaces the file at `path` in one step. If anything fails, the old file is as it was.
///
/// A link stays a link, and its target is written. A read-only file is refused. A pipe, a device or
/// an open stream such as `/dev/stdout` is added to.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = path.metadata().ok();
    let is_device = old.as_ref().is_some_and(|old| !old.is_file());
    let Some(path) = file_behind(path)?.filter(|_| !is_device) else {
        return File::options().append(true).open(path)?.write_all(bytes);
    };
    let permissions = old.map(|old| old.permissions());
    if let Some(permissions) = &permissions {
        // Renaming over a file needs no right to it, so that right is asked for here.
        if permissions.readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        File::options().write(true).open(&path)?;
    }
    let folder = path.parent().unwrap_or(&path);
    written_in(folder, bytes, permissions)?.persist(&path)?;
    Ok(())
}

/// Where the links at `path` lead, whether or not a file is there yet. `None` if they lead to one
/// of a process's open streams.
fn file_behind(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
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

/// A temporary file in `folder` that holds `bytes`.
fn written_in(
    folder: &Path,
    bytes: &[u8],
    permissions: Option<Permissions>,
) -> io::Result<tempfile::TempPath> {
    let fill = |mut file: &File| {
        file.write_all(bytes)?;
        permissions.clone().map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        file.sync_all()
    };
    #[cfg(target_os = "linux")]
    if let Some(file) = nameless::create_in(folder) {
        fill(&file)?;
        let named = tempfile::Builder::new().make_in(folder, |path| nameless::name(&file, path))?;
        return Ok(named.into_temp_path());
    }
    // Opened by hand, because a temporary file's default permissions are private.
    let file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    fill(file.as_file())?;
    Ok(file.into_temp_path())
}

/// A file that gets its name only once it is whole leaves nothing behind, however the process ends.
#[cfg(target_os = "linux")]
mod nameless {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    const OPEN_FILES: &str = "/proc/self/fd";
    /// As for any new file; the umask narrows it.
    const READ_AND_WRITE: Mode = Mode::from_raw_mode(0o666);

    /// `None` on the file systems that have no such files.
    pub fn create_in(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, READ_AND_WRITE).ok()?;
        Path::new(OPEN_FILES).is_dir().then(|| file.into())
    }

    pub fn name(file: &File, path: &Path) -> io::Result<()> {
        let open = format!("{OPEN_FILES}/{}", file.as_raw_fd());
        Ok(rustix::fs::linkat(CWD, open, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }
}
