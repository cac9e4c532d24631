//! Reads files within a size limit, decodes text, and explains look-alike characters in it.

use std::borrow::Cow;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

/// Decodes UTF-8, or UTF-16 with a byte-order mark.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Reads the whole of a file, or of a pipe, unless it has more than `limit` bytes. A file is then
/// refused unread, with [`io::ErrorKind::FileTooLarge`].
pub fn read_at_most(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let (file, stated) = super::open(path)?;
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

/// Explains a syntax error at `span` of `text`, if its line has a look-alike character, such as a
/// curly quotation mark pasted from a web page or a word processor.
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
