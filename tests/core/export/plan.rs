//! The lettering of the pages of imported maps.

use serde_json::{Value, json};
use undercroft::export::{self, Format};
use undercroft::{Layout, import};

/// The lettering of the page of `map`: the numbers of its three rooms from west to east, and then its
/// notes, each as its number and its lines.
fn lettering(map: &Value) -> (Vec<String>, Vec<Vec<String>>) {
    let read = import::read("map", map.to_string().as_bytes(), &import::Options::default());
    let saved = Layout::from_json(read.unwrap().layout.to_json()).unwrap();
    let svg = String::from_utf8(
        export::to_bytes(Format::Svg, &saved, None, &Default::default()).unwrap(),
    )
    .unwrap();
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let texts = Vec::from_iter(svg.descendants().filter(|node| node.has_tag_name("text")));
    // The compass is the last of the frame, and the numbers on the map are the last of all.
    let body = texts.rsplit(|node| node.text() == Some("N")).next().unwrap();
    let (notes, labels) = body.split_at(body.len() - 3);
    let mut labels = labels.to_vec();
    labels.sort_by_key(|node| node.attribute("x").unwrap().parse::<f32>().unwrap() as i32);
    let words = |nodes: &[roxmltree::Node]| {
        Vec::from_iter(nodes.iter().map(|node| node.text().unwrap().to_owned()))
    };
    let is_number = |node: &roxmltree::Node| node.attribute("fill") == labels[0].attribute("fill");
    let mut notes = Vec::from_iter(notes.chunk_by(|_, next| !is_number(next)).map(words));
    notes.sort_by_key(|note| note[0].parse::<u32>().unwrap());
    (words(&labels), notes)
}

/// Three rooms in a row. Each note is a room's place, a number and words.
fn watabou(notes: &[(i32, &str, &str)]) -> Value {
    let rooms = (0..3).map(|room| json!({ "x": 4 * room, "y": 0, "w": 3, "h": 3 }));
    let rects = Vec::from_iter(rooms.chain([json!({ "x": 0, "y": 1, "w": 11, "h": 1 })]));
    let note = |&(room, number, text): &(i32, &str, &str)| json!({ "ref": number, "text": text, "pos": { "x": 4 * room + 1, "y": 1 } });
    json!({ "rects": rects, "notes": Vec::from_iter(notes.iter().map(note)) })
}

#[test]
fn watabou_notes_keep_their_numbers_and_are_the_only_ones() {
    let (labels, notes) =
        lettering(&watabou(&[(0, "10", "Rats"), (1, "1", "A draught"), (2, "2", "Gold")]));
    assert_eq!(labels, ["10", "1", "2"]);
    assert_eq!(notes, [["1", "A draught"], ["2", "Gold"], ["10", "Rats"]]);
}

#[test]
fn donjon_rooms_keep_their_numbers_and_their_notes_go_under_them() {
    let [a, b, c] = [2, 1, 3].map(|number| 2 + (number << 6));
    let summary = |text| json!({ "contents": { "summary": text } });
    let (labels, notes) = lettering(&json!({
        "cell_bit": { "room": 2, "corridor": 4, "room_id": 65472 },
        "cells": [[a, a, 0, b, b, 0, c, c], [a, a, 4, b, b, 4, c, c]],
        "rooms": [null, summary("Empty"), summary("Rats"), summary("Gold")],
    }));
    assert_eq!(labels, ["2", "1", "3"]);
    assert_eq!(notes, [["2", "Rats"], ["3", "Gold"]]);
}

#[test]
fn a_note_is_wrapped_in_any_script_and_keeps_its_line_breaks() {
    let lines = |text: &str| lettering(&watabou(&[(0, "1", text)])).1.swap_remove(0).split_off(1);
    assert_eq!(lines("One\r\nTwo words"), ["One", "Two words"]);
    for text in ["地牢里有一口枯井。".repeat(20), "x".repeat(200)] {
        let lines = lines(&text);
        assert_eq!(lines.concat(), text);
        assert!(lines.iter().all(|line| line.chars().count() <= 50 && !line.starts_with('。')));
    }
}
