//! Maps from files: hints in their notes, and a theme over them.

use undercroft::generate::apply_theme;
use undercroft::recipe::Theme;
use undercroft::{Cell, Layout, import};

use super::purpose;

/// A One Page Dungeon of five rooms in a row, with these notes in the middle three.
fn noted(notes: [&str; 3]) -> Layout {
    let rooms = (0..5)
        .map(|nth| serde_json::json!({ "x": nth * 5, "y": 0, "w": 4, "h": 3, "ending": nth == 4 }));
    let gaps = (0..5).map(|nth| serde_json::json!({ "x": nth * 5 - 1, "y": 1, "w": 1, "h": 1 }));
    let doors = (0..5).map(|nth| {
        let kind = if nth == 0 { 3 } else { 1 };
        serde_json::json!({ "x": nth * 5 - 1, "y": 1, "dir": { "x": 1, "y": 0 }, "type": kind })
    });
    let notes = (1..).zip(notes).map(|(nth, text)| {
        serde_json::json!({ "text": text, "ref": nth.to_string(), "pos": { "x": nth * 5 + 2, "y": 1.5 } })
    });
    let map = serde_json::json!({
        "version": "1.2.7",
        "title": "The Row",
        "rects": Vec::from_iter(rooms.chain(gaps)),
        "doors": Vec::from_iter(doors),
        "notes": Vec::from_iter(notes),
    });
    import::read("row.json", map.to_string().as_bytes(), &Default::default()).unwrap().layout
}

fn purposes_at_notes(layout: &Layout) -> Vec<Option<&str>> {
    let cells = layout.notes().iter().filter(|note| !note.is_from_theme).map(|note| note.cell);
    cells.map(|cell: Cell| layout.room_at(cell).unwrap().details().purpose.as_deref()).collect()
}

#[test]
fn the_earliest_whole_word_of_a_note_gives_its_room_a_purpose() {
    let layout =
        noted(["Two COFFINS, on a desk.", "All is well in this embedded nook.", "An anvil."]);
    assert_eq!(purposes_at_notes(&layout), [Some("crypt"), None, Some("forge")]);
}

#[test]
fn a_theme_fills_in_what_a_map_leaves_unsaid_and_changes_nothing_else() {
    let map = noted(["A coffin.", "A draught.", "An anvil."]);
    let mut themed = map.clone();
    apply_theme(&mut themed, &Theme::named("temple").unwrap());
    assert_eq!((themed.wall_edges(), themed.gates()), (map.wall_edges(), map.gates()));
    assert_eq!((themed.title(), &themed.notes()[..3]), (map.title(), map.notes()));
    assert!(themed.story().is_some() && themed.water().is_empty());
    let purposes = purposes_at_notes(&themed);
    assert!(matches!(purposes[..], [Some("crypt"), Some(_), Some("forge")]), "{purposes:?}");
    assert_eq!(purpose(themed.boss_room().unwrap()), "sanctum");
}
