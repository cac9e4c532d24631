//! Detects a map's format from its content, since `.json`, `.txt` and `.map` each have several.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::error::{Fault, malformed};
use super::text::thin;
use super::{Format, donjon, foreign};
use crate::files;

/// How many lines of comment may precede JSON for it still to be detected.
const MAX_LINES_BEFORE_JSON: usize = 20;

pub(super) fn format_of(text: &str) -> Result<Format, Fault> {
    let start = text.trim_start();
    let opens_with = |word: &str| foreign::has_prefix(start, word);
    if thin::has_heading(text) {
        Ok(Format::Thin)
    } else if let Some(refusal) = foreign::text(text) {
        Err(refusal)
    } else if opens_with("{") || has_json_below_a_comment(start) {
        format_of_json(text)
    } else if ["<?xml", "<map", "<tileset", "<template"].into_iter().any(opens_with)
        || opens_with("<!") && text.contains("<map")
    {
        Ok(Format::Tiled)
    } else if has_movingai_header(start) {
        Ok(Format::MovingAi)
    } else if donjon::is_tsv(text) {
        Ok(Format::Donjon)
    } else {
        Ok(Format::Text)
    }
}

/// Whether the first line is a key and its value, such as `type octile`.
fn has_movingai_header(text: &str) -> bool {
    let words = Vec::from_iter(text.lines().next().unwrap_or_default().split_whitespace().take(3));
    let is_key = |word: &str| ["type", "height", "width"].contains(&&*word.to_lowercase());
    matches!(words[..], [key, _] if is_key(key))
}

fn has_json_below_a_comment(text: &str) -> bool {
    let mut rest = text;
    text.split_inclusive('\n').take(MAX_LINES_BEFORE_JSON).any(|line| {
        let object = rest.trim_start().strip_prefix('{').map(str::trim_start);
        let key = object.and_then(|object| object.strip_prefix('"')?.split_once('"'));
        rest = &rest[line.len()..];
        key.is_some_and(|(_, after)| after.trim_start().starts_with(':'))
    })
}

/// The keys that tell one kind of JSON map from another.
#[derive(Deserialize)]
struct Keys {
    rows: Option<IgnoredAny>,
    rects: Option<IgnoredAny>,
    cells: Option<IgnoredAny>,
    layers: Option<IgnoredAny>,
    resolution: Option<IgnoredAny>,
    format: Option<IgnoredAny>,
}

fn format_of_json(text: &str) -> Result<Format, Fault> {
    /// A shorter file is parsed even if it has no known key, so that syntax errors are reported.
    const LARGE: usize = 1 << 20;
    let no_map = || {
        foreign::json(text).unwrap_or_else(|| {
            malformed!(
                "this JSON is not a map that can be read: it has no `rows` (Undercroft), `rects` \
                 (Watabou), `cells` (donjon), `layers` (Tiled) or `resolution` (Universal VTT)"
            )
        })
    };
    let known_keys =
        ["\"rows\"", "\"rects\"", "\"cells\"", "\"layers\"", "\"resolution\"", "\"undercroft\""];
    if text.len() > LARGE && !known_keys.iter().any(|word| text.contains(word)) {
        return Err(no_map());
    }
    let keys: Keys = serde_json::from_str(text).map_err(|error| broken_json(text, &error))?;
    let formats = [
        (keys.rows, Format::Layout),
        (keys.rects, Format::Watabou),
        (keys.cells, Format::Donjon),
        (keys.layers, Format::Tiled),
        (keys.resolution, Format::Uvtt),
        (keys.format, Format::Layout),
    ];
    formats.into_iter().find_map(|(key, format)| key.and(Some(format))).ok_or_else(no_map)
}

fn broken_json(text: &str, error: &serde_json::Error) -> Fault {
    let mut lines = text.split_inclusive('\n');
    let start: usize = lines.by_ref().take(error.line().saturating_sub(1)).map(str::len).sum();
    let at_fault = lines.next().and_then(|line| line.get(error.column().saturating_sub(1)..));
    if at_fault.is_some_and(|rest| ["//", "/*", "#"].iter().any(|mark| rest.starts_with(mark))) {
        let line = error.line();
        return malformed!("broken JSON: line {line} has a comment, which JSON does not allow");
    }
    let cause = files::explain_lookalike(text, Some(start..start));
    malformed!("broken JSON: {}", cause.unwrap_or_else(|| error.to_string()))
}
