//! Reading within a limit, and writing without loss.

use std::fs::{self, File};
use std::io::ErrorKind;

use undercroft::files::read_at_most;

#[test]
fn a_file_is_read_up_to_its_limit_and_refused_past_it() {
    const LIMIT: u64 = 1 << 20;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    fs::write(&path, vec![7; LIMIT as usize]).unwrap();
    assert_eq!(read_at_most(&path, LIMIT).unwrap(), vec![7; LIMIT as usize]);

    File::options().write(true).open(&path).unwrap().set_len(LIMIT + 1).unwrap();
    let error = read_at_most(&path, LIMIT).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::FileTooLarge);
    assert!(error.to_string().contains("1 MiB"), "{error}");
}

#[cfg(unix)]
mod unix {
    use std::fs::Permissions;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use undercroft::files::write_atomically;

    use super::*;

    #[test]
    fn a_stream_with_no_end_is_refused() {
        let error = read_at_most("/dev/zero".as_ref(), 1 << 20).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::FileTooLarge);
    }

    #[test]
    fn replacing_a_file_keeps_its_links_and_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, Permissions::from_mode(0o600)).unwrap();
        symlink(&file, &link).unwrap();

        write_atomically(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&file).unwrap(), b"new");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }

    #[test]
    fn a_link_to_nothing_gets_its_target_and_a_circle_of_links_an_error() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        fs::create_dir(path("levels")).unwrap();
        symlink("second", path("first")).unwrap();
        symlink("levels/crypt.json", path("second")).unwrap();
        write_atomically(&path("first"), b"new").unwrap();
        assert!(path("first").is_symlink() && path("second").is_symlink());
        assert_eq!(fs::read(path("levels/crypt.json")).unwrap(), b"new");

        symlink("round", path("round")).unwrap();
        assert!(write_atomically(&path("round"), b"new").is_err());
        assert!(path("round").is_symlink());
    }

    #[test]
    fn a_read_only_file_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("file");
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, Permissions::from_mode(0o444)).unwrap();
        let error = write_atomically(&file, b"new").unwrap_err();
        assert_eq!(error.kind(), ErrorKind::PermissionDenied);
        assert_eq!(fs::read(&file).unwrap(), b"old");
    }
}
