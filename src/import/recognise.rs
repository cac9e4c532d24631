//! Tells a map's format from its content, since `.json`, `.txt` and `.map` each name several.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;

use super::error::{Fault, malformed};
use super::{Format, donjon};

pub(super) fn format_of(text: &str) -> Result<Format, Fault> {
    let start = text.trim_start();
    let opens_with =
        |word: &str| start.get(..word.len()).is_some_and(|s| s.eq_ignore_ascii_case(word));
    if text.contains('\0') {
        Err(malformed!("this is not a map, or it is text saved as neither UTF-8 nor Unicode"))
    } else if opens_with("{") {
        format_of_json(text)
    } else if ["<?xml", "<!", "<map", "<tileset", "<svg"].into_iter().any(opens_with) {
        Ok(Format::Tiled)
    } else if ["type ", "type\t", "height ", "width "].into_iter().any(opens_with) {
        Ok(Format::MovingAi)
    } else if donjon::is_tsv(text) {
        Ok(Format::Donjon)
    } else {
        Ok(Format::Text)
    }
}

fn format_of_json(text: &str) -> Result<Format, Fault> {
    const TELLING_KEYS: [(&str, Format); 5] = [
        ("rows", Format::Layout),
        ("rects", Format::Watabou),
        ("cells", Format::Donjon),
        ("layers", Format::Tiled),
        ("format", Format::Layout),
    ];
    let keys: BTreeMap<String, IgnoredAny> =
        serde_json::from_str(text).map_err(|error| malformed!("broken JSON: {error}"))?;
    let known = TELLING_KEYS.into_iter().find(|(key, _)| keys.contains_key(*key));
    known.map(|(_, format)| format).ok_or_else(|| {
        malformed!(
            "this JSON is not a map that can be read: it has no `rows` (Undercroft), `rects` \
             (Watabou), `cells` (donjon) or `layers` (Tiled)"
        )
    })
}
