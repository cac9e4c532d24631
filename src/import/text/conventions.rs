//! The conventional meanings of symbols in text maps.

use super::legend::Meaning;

/// The letters for walls, glass and trees in Dungeon Crawl Stone Soup, and in maps drawn after it.
pub(super) const CRAWL_WALLS: [&str; 9] = ["x", "X", "c", "v", "b", "m", "n", "o", "t"];

/// Box drawing and block elements.
pub(super) fn is_line_art(character: char) -> bool {
    ('\u{2500}'..='\u{259f}').contains(&character)
}

pub(super) fn is_floor_symbol(text: &str) -> bool {
    matches!(text, "." | "·" | "∙" | "⋅" | "•" | "░" | "⬜" | "□")
}

pub(super) fn by_convention(text: &str) -> Option<Meaning> {
    match text {
        _ if is_floor_symbol(text) => Some(Meaning::Floor),
        "■" | "⬛" | "🧱" | "＃" => Some(Meaning::Rock),
        "🚪" => Some(Meaning::Door),
        _ if text.parse().is_ok_and(is_line_art) => Some(Meaning::Rock),
        // A spreadsheet may spell its meanings out.
        _ => Meaning::by_default(text).or(text.parse().ok()),
    }
}

/// Crawl's walls and statues, its runed doors and up stairs, and its items that look like walls.
pub(super) fn in_crawl_vault(text: &str) -> Option<Meaning> {
    match text {
        _ if CRAWL_WALLS.contains(&text) || text == "G" => Some(Meaning::Rock),
        "=" => Some(Meaning::Door),
        "{" | "(" | "[" => Some(Meaning::Start),
        "-" | "|" | "#" => Some(Meaning::Floor),
        _ => None,
    }
}
