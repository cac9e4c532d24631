//! Reading text as people save it, and writing files so that a failure loses nothing.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::Range;
use std::path::Path;

/// Decodes UTF-8, or UTF-16 with a byte-order mark.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Reads the whole of a file, or of a pipe, unless it has more than `limit` bytes. A file is then
/// refused unread, with [`io::ErrorKind::FileTooLarge`].
pub fn read_at_most(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let stated = file.metadata()?.len();
    check_size(stated, limit)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(stated as usize)?;
    file.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64, limit)?;
    Ok(bytes)
}

/// Refuses an input of more than `limit` bytes, which is a whole number of MiB.
pub(crate) fn check_size(bytes: u64, limit: u64) -> io::Result<()> {
    if bytes <= limit {
        return Ok(());
    }
    let why = format!("it is larger than the limit of {} MiB", limit >> 20);
    Err(io::Error::new(io::ErrorKind::FileTooLarge, why))
}

/// Explains a syntax error at `span` of `text`, if its line has one of the characters that come
/// with text pasted from a web page or a word processor. They look just like the ones meant.
pub(crate) fn explain_lookalike(text: &str, span: Option<Range<usize>>) -> Option<String> {
    let span = span?;
    let before = text.get(..span.start)?;
    let start = before.rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].lines().next()?;
    let mut in_quotes = false;
    for (column, letter) in (1..).zip(line.chars()) {
        let (name, remedy) = match letter {
            '"' | '\'' => {
                in_quotes = !in_quotes;
                continue;
            }
            _ if in_quotes => continue,
            '#' => break,
            '\u{a0}' | '\u{2007}' | '\u{202f}' => ("a no-break space", "type an ordinary space"),
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => ("an invisible mark", "delete it"),
            '“' | '”' | '„' | '‘' | '’' => {
                ("a curly quotation mark", "type a straight one")
            }
            '–' | '—' | '−' => ("a long dash", "type a hyphen"),
            _ if letter.is_whitespace() && !letter.is_ascii() => {
                ("an unusual space", "type an ordinary one")
            }
            _ => continue,
        };
        let (number, code) = (1 + before.matches('\n').count(), u32::from(letter));
        return Some(format!("line {number}, column {column} has {name} (U+{code:04X}); {remedy}"));
    }
    None
}

/// Replaces the file at `path` in one step. If anything fails, the old file is as it was.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = path.metadata().ok();
    // A pipe or a device has no old content to keep, and must not be replaced by a file.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return std::fs::write(path, bytes);
    }
    // A link stays a link.
    let path = if old.is_some() { &path.canonicalize()? } else { path };
    let folder = path.parent().unwrap_or(Path::new(""));
    // Opened by hand, because a temporary file's default permissions are private.
    let mut file =
        tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    file.write_all(bytes)?;
    old.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    #[test]
    fn replacing_a_file_keeps_its_links_and_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, Permissions::from_mode(0o600)).unwrap();
        symlink(&file, &link).unwrap();

        super::write_atomically(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&file).unwrap(), b"new");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
