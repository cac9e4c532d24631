//! What is done in the real window is in the files that it writes.

use std::fs;

use tempfile::TempDir;
use undercroft::{Kit, Layout, import};

use crate::pixels::difference;
use crate::places::{FIRST_FIELD, KIT_TAB, PARK, SAVE, SECOND_FIELD, on_plan};
use crate::screen::Screen;
use crate::window::kit_in;

const HALL: &str = "#############\n#.....#.....#\n#.<...+...>.#\n#.....#.....#\n#############";

/// The viewer on a map of two rooms, with the folder that the map is in.
fn in_the_hall(map: &str, more: &[&str]) -> (Screen, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hall.txt");
    fs::write(&path, map).unwrap();
    let screen = Screen::open(&[&[path.to_str().unwrap(), "--props", "0"], more].concat());
    (screen, folder)
}

fn read(screen: &Screen, name: &str) -> Layout {
    Layout::from_json(fs::read(screen.folder().join(name)).unwrap()).unwrap()
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn a_name_and_a_note_are_saved_while_they_are_being_typed() {
    let (mut screen, _map) = in_the_hall(HALL, &[]);
    screen.act(&["key p", "key ctrl+s", "key Return"]);
    screen.click(&[&on_plan(&import::text(HALL).unwrap(), [3.0, 2.0]), FIRST_FIELD]);
    screen.act(&[&format!("mousemove {SAVE}"), "key V a u l t click 1"]);
    assert!(read(&screen, "hall.json").room_named("Vault").is_some());

    screen.click(&[SECOND_FIELD]);
    screen.act(&["key w e l l ctrl+s"]);
    assert_eq!(read(&screen, "hall.json").notes()[0].text, "well");
    screen.act(&["key Escape", "key ctrl+z", "key ctrl+s"]);
    let undone = read(&screen, "hall.json");
    assert!(undone.notes().is_empty() && undone.room_named("Vault").is_some());
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn a_saved_level_opens_with_its_kit_and_a_document_does_not_open() {
    let (mut screen, _map) = in_the_hall(HALL, &[]);
    let mine = screen.act(&["key k", "key ctrl+s", "key Return", PARK]);
    assert!(difference(&mine, &screen.act(&["key k"])) > 0.05);
    let letter =
        "Dear all,\n\nThe next game is on Friday at seven. Please bring your own dice.\n\nSam\n";
    fs::write(screen.folder().join("letter.txt"), letter).unwrap();
    for name in ["hall.json", "letter.txt"] {
        let opened = screen.act(&["key ctrl+o", &format!("type {name}"), "key Return"]);
        assert!(difference(&mine, &opened) < 0.002, "{name}");
        assert!(screen.title().starts_with("hall "), "{name}");
    }
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn the_workshop_goes_on_working_after_a_kit_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let kit = kit_in(folder.path());
    let (mut screen, _map) = in_the_hall(HALL, &["--kit", kit.to_str().unwrap()]);
    let pieces = || Kit::open(&kit).unwrap().pieces().len();
    let (before, remove, save) = (pieces(), "1164 246", "1176 186");
    fs::write(screen.folder().join("no.zip"), "").unwrap();
    screen.act(&["key ctrl+o", "type no.zip", "key Return"]);
    screen.click(&[KIT_TAB, remove, save]);
    assert_eq!(pieces(), before - 1);
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn the_players_stay_chosen_and_their_file_has_its_own_name() {
    let (mut screen, _map) = in_the_hall(HALL, &[]);
    let (glb, text, players, everything) = ("330 183", "330 483", "880 450", "600 450");
    for choices in [&[text, players, glb, text][..], &[everything]] {
        screen.act(&["key ctrl+e"]);
        screen.click(choices);
        screen.act(&["key Return"]);
    }
    let has_boss = |name| fs::read_to_string(screen.folder().join(name)).unwrap().contains('>');
    assert_eq!(["hall-players.txt", "hall.txt"].map(has_boss), [false, true]);
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn edits_are_saved_aside_when_the_adapter_fails() {
    let (mut screen, _map) = in_the_hall(HALL, &[]);
    screen.act(&["key p key x"]);
    screen.click(&[&on_plan(&import::text(HALL).unwrap(), [2.0, 1.0])]);
    // This is wider than the largest texture of the software adapter.
    screen.xdotool("search --name Undercroft windowsize 32767 400");
    assert!(!screen.wait_for_the_end());
    let floor = |layout: Layout| layout.floor_cells().count();
    assert_eq!(floor(read(&screen, "hall-recovered.json")), floor(import::text(HALL).unwrap()) - 1);
}
