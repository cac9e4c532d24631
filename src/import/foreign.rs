//! Recognises files that people mistake for maps, and builds errors that say what to open instead.

use super::error::{Fault, malformed};

/// A graph's first line may follow this many lines of comment.
const MAX_LINES_BEFORE_GRAPH: usize = 20;

const TRACE_IT: &str = "export the map as Universal VTT (.dd2vtt) from the program that drew it, \
                        or trace it in Tiled or in the viewer";
const GIVE_IT_AS_A_KIT: &str = "to build with its models, give it as --kit";
const OPEN_THE_LAYOUT: &str = "open the map that it was made from, or one saved as layout JSON";
const WRITE_A_FLOW: &str = "write its rooms and links as a flow, which Undercroft lays out: \
                            `undercroft preset hub -o mine.toml` writes one to start from";
const FROM_SCRAWL: &str = "export the map from there as Universal VTT, or trace it in Tiled";

/// The error for a binary file, if its magic number is known.
pub(super) fn binary(head: &[u8]) -> Option<Fault> {
    Some(match head {
        [b'%', b'P', b'D', b'F', b'-', ..] => refusal("a PDF", TRACE_IT),
        _ if !head.contains(&0) => return None,
        [b'g', b'l', b'T', b'F', ..] => refusal("a glTF model", GIVE_IT_AS_A_KIT),
        _ if head.starts_with(b"Kaydara FBX") => refusal("an FBX model", GIVE_IT_AS_A_KIT),
        [b'P', b'K', 3, 4, ..] => zip(head),
        _ => {
            let format = image::guess_format(head).ok()?;
            let name = format.extensions_str().first()?.to_uppercase();
            refusal(&format!("a picture ({name})"), TRACE_IT)
        }
    })
}

/// Identifies a zip file by the name of its first entry.
fn zip(head: &[u8]) -> Fault {
    const NAME_LENGTH_AT: usize = 26;
    const NAME_AT: usize = 30;
    let length = head.get(NAME_LENGTH_AT).copied().unwrap_or(0);
    let has = |word: &[u8]| head.windows(word.len()).any(|bytes| bytes == word);
    match head.get(NAME_AT..NAME_AT + usize::from(length)) {
        Some(b"map") => refusal("a Dungeon Scrawl file", FROM_SCRAWL),
        _ if has(b"xl/") || has(b"opendocument.spreadsheet") => {
            refusal("a workbook", "save its sheet as CSV")
        }
        _ => refusal("a zip file", &format!("extract the map from it or, {GIVE_IT_AS_A_KIT}")),
    }
}

/// The error for JSON that is not a map, if it has the keys of a known program.
pub(super) fn json(text: &str) -> Option<Fault> {
    let has = |keys: &[&str]| keys.iter().all(|key| text.contains(&format!("\"{key}\"")));
    Some(if has(&["layerInstances"]) {
        refusal(
            "an LDtk project or level",
            "have LDtk export Tiled files, in its project settings, and open a level's .tmx",
        )
    } else if has(&["creation_build", "world"]) {
        refusal("a Dungeondraft map", "export it from there as Universal VTT (.dd2vtt)")
    } else if has(&["walls", "grid"]) {
        refusal(
            "a Foundry VTT scene",
            "export the map as Universal VTT (.dd2vtt) from the program that made it, and open that",
        )
    } else if has(&["geometry", "polygons", "polylines"]) {
        refusal("a Dungeon Scrawl file", FROM_SCRAWL)
    } else if has(&["asset", "meshes"]) {
        refusal("a glTF model", GIVE_IT_AS_A_KIT)
    } else {
        return None;
    })
}

/// The error for text that begins like a known program's files.
pub(super) fn text(text: &str) -> Option<Fault> {
    let mut lines = text.trim_start().lines().take(MAX_LINES_BEFORE_GRAPH).map(str::trim);
    let first = lines.clone().next()?;
    let opens_with = |word: &str| has_prefix(first, word);
    if opens_with("[gd_scene") {
        Some(refusal("a Godot scene", OPEN_THE_LAYOUT))
    } else if opens_with("; fbx") {
        Some(refusal("an FBX model", GIVE_IT_AS_A_KIT))
    } else if lines.clone().any(|line| line.starts_with("mtllib ")) {
        Some(refusal("an OBJ model", GIVE_IT_AS_A_KIT))
    } else if opens_with("<!doctype html") || opens_with("<html") {
        Some(refusal("a web page", "download the map itself, as JSON or text"))
    } else if opens_with("<") && lines.clone().any(|line| line.starts_with("<svg")) {
        Some(refusal("a picture (SVG)", TRACE_IT))
    } else {
        lines.find_map(graph).map(|what| refusal(what, WRITE_A_FLOW))
    }
}

/// The kind of graph that begins with `line`.
fn graph(line: &str) -> Option<&'static str> {
    let mut words = line.strip_prefix("strict ").unwrap_or(line).split([' ', '\t', '{', ';']);
    match (words.next()?, words.next()) {
        ("graph" | "flowchart", Some("TD" | "TB" | "BT" | "LR" | "RL")) | ("flowchart", None) => {
            Some("a Mermaid graph")
        }
        ("graph", _) if line.contains('{') => Some("a Graphviz graph"),
        ("digraph", _) => Some("a Graphviz graph"),
        _ => None,
    }
}

/// Whether `text` starts with `prefix`, ignoring ASCII case.
pub(super) fn has_prefix(text: &str, prefix: &str) -> bool {
    text.get(..prefix.len()).is_some_and(|head| head.eq_ignore_ascii_case(prefix))
}

fn refusal(what: &str, advice: &str) -> Fault {
    malformed!("this is {what}, not a map that can be read; {advice}")
}
