//! The master's key.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use serde_json::json;
use undercroft::export::Format;
use undercroft::{Layout, import};

use super::{AWKWARD, bytes, crypt, crypt_saying};

/// Each heading, paragraph and item, as a reader sees it. Anything else in it is a failure.
fn shown(layout: &Layout) -> Vec<String> {
    let markdown = String::from_utf8(bytes(Format::Markdown, layout, &Default::default())).unwrap();
    let (mut lines, mut line) = (Vec::new(), String::new());
    for event in Parser::new_ext(
        &markdown,
        pulldown_cmark::Options::all() - pulldown_cmark::Options::ENABLE_SMART_PUNCTUATION,
    ) {
        match event {
            Event::Text(words) => line += &words,
            Event::End(TagEnd::Heading(_) | TagEnd::Paragraph | TagEnd::Item) => {
                lines.push(std::mem::take(&mut line));
            }
            Event::Start(
                Tag::Heading { .. } | Tag::Paragraph | Tag::List(None) | Tag::Item | Tag::Strong,
            )
            | Event::End(_) => {}
            other => panic!("{other:?} in\n{markdown}"),
        }
    }
    lines
}

#[test]
fn it_lists_each_room_with_its_purpose_exits_locks_keys_and_note() {
    let key = shown(&crypt(1)).join("\n");
    for said in [
        "Level 0\n1. Gatehouse\nNOTE-rats\nPurpose: entrance; start room\n",
        "2. Stacks\nPurpose: library\nSize: ",
        " ft\nContents: ",
        " bookcases, ",
        "a boss gate (key A (NAME-iron), from room 2)",
        "Key A (NAME-iron): opens the way into room 5",
        "a secret door",
        "stairs down",
        "stairs up",
        "to room 4 of level 1",
        "Level 1\n4. NAME-cellar",
    ] {
        assert!(key.contains(said), "{said} is not in\n{key}");
    }
}

#[test]
fn a_secret_door_in_a_passage_that_forks_is_told_from_outside() {
    let layout = json!({
        "format": "undercroft", "version": 1,
        "rows": ["...###...", ".........", "...#.#...", "####.####", "####.####", "###...###", "###...###"],
        "rooms": [
            { "id": 0, "role": "start", "center": [1, 1], "runs": [[0, 0, 3], [0, 1, 3], [0, 2, 3]] },
            { "id": 1, "role": "plain", "center": [7, 1], "runs": [[6, 0, 3], [6, 1, 3], [6, 2, 3]] },
            { "id": 2, "role": "plain", "center": [4, 5], "runs": [[3, 5, 3], [3, 6, 3]] },
        ],
        "gates": [{ "cell": [4, 3], "facing": "south", "kind": "secret" }],
    });
    let key = shown(&Layout::from_json(layout.to_string()).unwrap()).join("\n");
    for said in [
        "East: a passage to room 2, and by a secret door to room 3",
        "North: a passage by a secret door to rooms 1 and 2",
    ] {
        assert!(key.contains(said), "{said} is not in\n{key}");
    }
}

#[test]
fn it_tells_the_story_and_numbers_rooms_as_the_map_did() {
    let rooms = (0..3).map(|room| json!({ "x": 4 * room, "y": 0, "w": 3, "h": 3 }));
    let rects = Vec::from_iter(rooms.chain([json!({ "x": 0, "y": 1, "w": 11, "h": 1 })]));
    let note = json!({ "ref": "1", "text": "Gold", "pos": { "x": 9, "y": 1 } });
    let map = json!({ "title": "Pit", "story": "Long ago", "rects": rects, "notes": [note] });
    let map = import::read("map", map.to_string().as_bytes(), &Default::default()).unwrap();
    let key = shown(&Layout::from_json(map.layout.to_json()).unwrap());
    assert_eq!(key[..4], ["Pit", "Long ago", "1. Boss hall", "Gold"]);
    assert!(key[7].starts_with("West: ") && key[7].ends_with("to room 3"), "{key:?}");
    assert_eq!(key[5], "Size: 15 by 15 ft");
}

#[test]
fn names_and_notes_stay_text() {
    let key = shown(&crypt_saying(AWKWARD));
    assert_eq!(key[..5], [AWKWARD, AWKWARD, "Level 0", &format!("1. {AWKWARD}"), AWKWARD]);
    for words in ["a\n===\n- b\n    c\n> d\n+ e\n---\n2) f", "![a](b)\n[^1]: c\n~~d~~ $e$\n: f"] {
        let lines = Vec::from_iter(words.lines().map(str::trim));
        assert_eq!(shown(&crypt_saying(words))[1..=lines.len()], lines);
    }
}
