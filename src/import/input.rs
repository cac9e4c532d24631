//! Reads a map file's bytes within a size limit, and decodes them as text.

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::Path;

use super::error::{Fault, malformed};
use super::{Format, foreign};
use crate::files;

/// The size limit for a saved layout, which lists its walls. Other maps may be a quarter of this.
pub const MAX_BYTES: u64 = 1 << 30;
const MAX_FOREIGN_BYTES: u64 = MAX_BYTES / 4;
/// The prefix of a file that is read to choose its size limit, or to see that it is not a map.
const HEAD: usize = 64 << 10;

/// Reads a file or a pipe. Binary or oversized input is refused before the rest is read.
pub(super) fn read(path: &Path, from: Option<Format>) -> Result<Vec<u8>, Fault> {
    let (mut file, size) = files::open(path)?;
    let mut bytes = Vec::new();
    file.by_ref().take(HEAD as u64).read_to_end(&mut bytes)?;
    let limit = limit(&bytes, from);
    files::check_size(size, limit)?;
    check(&bytes, from)?;
    let rest = (size as usize).saturating_sub(bytes.len());
    bytes.try_reserve_exact(rest).map_err(io::Error::from)?;
    file.take(limit + 1 - bytes.len() as u64).read_to_end(&mut bytes)?;
    files::check_size(bytes.len() as u64, limit)?;
    Ok(bytes)
}

/// Refuses binary or oversized input.
pub(super) fn check(bytes: &[u8], from: Option<Format>) -> Result<(), Fault> {
    let head = &bytes[..bytes.len().min(HEAD)];
    files::check_size(bytes.len() as u64, limit(head, from))?;
    foreign::binary(head).map_or(Ok(()), Err)?;
    if files::decode(head).contains('\0') {
        return Err(malformed!(
            "this is not a map, or it is text saved as neither UTF-8 nor Unicode"
        ));
    }
    Ok(())
}

fn limit(head: &[u8], from: Option<Format>) -> u64 {
    let looks_saved = || {
        let head = files::decode(head);
        head.trim_start().starts_with('{') && head.contains("\"undercroft\"")
    };
    let is_layout = from.map_or_else(looks_saved, |format| format == Format::Layout);
    if is_layout { MAX_BYTES } else { MAX_FOREIGN_BYTES }
}

pub(super) fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    let text = files::decode(bytes);
    // Spreadsheets on the Mac end lines with a lone carriage return.
    if text.contains('\n') || !text.contains('\r') { text } else { text.replace('\r', "\n").into() }
}
