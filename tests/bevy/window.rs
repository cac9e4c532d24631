//! The real window, used as a person would, with each result seen in the picture.

use std::path::{Path, PathBuf};

use image::RgbImage;
use undercroft::layout::PartitionKind::{Wall, Window};
use undercroft::layout::{Cell, Layout, LayoutBuilder, Region};

use crate::pixels::{difference, redness, share, shows_a_dungeon};
use crate::places::{ALL_MODELS, GENERATE_TAB, KIT_TAB, PARK, SEED_FIELD, on_plan};
use crate::screen::Screen;

const CRYPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/maps/crypt.txt");

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn a_drag_orbits_k_swaps_the_kit_and_g_closes_the_gate() {
    let mut screen = Screen::open(&["--generator", "keep", "--props", "0"]);
    let first = screen.act(&[PARK]);
    assert!(screen.title().starts_with("keep-1 "));
    let scrolled_panel =
        screen.act(&["click 4 click 4 mousedown 1", "mousemove 600 300", "mouseup 1", PARK]);
    assert_eq!(
        difference(&first, &scrolled_panel),
        0.0,
        "the mouse over the panel moved the camera"
    );

    let orbited = screen.act(&[
        "mousemove 700 400",
        "mousedown 1",
        "mousemove_relative 150 0",
        "mouseup 1",
        PARK,
    ]);
    assert!(shows_a_dungeon(&orbited) && difference(&first, &orbited) > 0.15);

    let sealed = screen.act(&["key g"]);
    assert!(redness(&sealed) > redness(&orbited) + 0.01);

    let swapped = screen.act(&["key k"]);
    assert!(shows_a_dungeon(&swapped) && difference(&sealed, &swapped) > 0.05);
    let back = screen.act(&["key k"; undercroft::Kit::BUILT_IN.len() - 1]);
    assert!(difference(&sealed, &back) < 0.002, "the camera or the gate did not survive the swaps");

    let rerolled = screen.act(&["key r", "key f"]);
    assert!(shows_a_dungeon(&rerolled) && !screen.title().starts_with("keep-1 "));
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn a_cell_is_painted_undone_and_saved_and_a_walk_returns_to_the_orbit() {
    let mut screen = Screen::open(&[CRYPT]);
    let original = undercroft::import::open(CRYPT.as_ref(), &Default::default()).unwrap().layout;
    let saved = |screen: &Screen| {
        Layout::from_json(std::fs::read(screen.folder().join("crypt.json")).unwrap()).unwrap()
    };
    let first = screen.act(&[PARK]);

    // On the plan, this is rock to the south of the boss room.
    let painted = screen.act(&[
        "key p key b",
        &format!("mousemove {}", on_plan(&original, [15.0, 7.0])),
        "click 1",
        "key Escape key Escape",
        PARK,
    ]);
    assert!(difference(&first, &painted) > 0.002 && screen.title().contains('*'));

    let refurnished = screen.act(&["key r"]);
    assert!((0.005..0.3).contains(&difference(&painted, &refurnished)));
    let undone = screen.act(&["key ctrl+z"]);
    assert!(difference(&painted, &undone) < 0.001, "a reroll discarded the edit");

    screen.act(&["key ctrl+s", "key Return"]);
    assert_eq!(saved(&screen).floor_cells().count(), original.floor_cells().count() + 1);
    screen.act(&["key ctrl+z", "key ctrl+s"]);
    assert_eq!(saved(&screen), original);
    assert!(difference(&first, &screen.stage()) < 0.001 && !screen.title().contains('*'));

    screen.xdotool("key Tab");
    screen.wait_for("the first-person view", |picture| {
        shows_a_dungeon(picture) && difference(&first, picture) > 0.6
    });
    let back = screen.act(&["key Escape", PARK]);
    assert!(difference(&first, &back) < 0.001);
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn walls_windows_and_a_double_door_are_drawn_on_the_plan() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("hall.txt");
    std::fs::write(&map, "..........\n".repeat(6)).unwrap();
    let mut screen = Screen::open(&[map.to_str().unwrap(), "--props", "0"]);
    let hall = undercroft::import::open(&map, &Default::default()).unwrap().layout;
    let on_the_line = |row: f32| on_plan(&hall, [5.5, row]);
    screen.act(&["key p key w"]);
    screen.drag(&on_the_line(0.5), &on_the_line(6.5));
    let (window, take_away) = ("1136 130", "1225 130");
    screen.click(&[window, &on_the_line(2.0), take_away, &on_the_line(6.0)]);
    screen.act(&["key 4"]);
    screen.click(&[&on_the_line(3.0), &on_the_line(4.0)]);
    screen.act(&["key ctrl+s", "key Return"]);
    let saved =
        Layout::from_json(std::fs::read(screen.folder().join("hall.json")).unwrap()).unwrap();
    let drawn = saved.partitions().map(|wall| (wall.side.cell.x, wall.side.cell.y, wall.kind));
    assert_eq!(Vec::from_iter(drawn), [(5, 1, Wall), (5, 2, Window), (5, 5, Wall)]);
    assert_eq!(Vec::from_iter(saved.gates().iter().map(|gate| gate.width())), [2, 2]);
    assert_eq!(saved.rooms().len(), 2);
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn page_down_moves_through_the_levels() {
    let mut screen = Screen::open(&["--generator", "keep", "--levels", "2", "--props", "0"]);
    let apart = screen.act(&[PARK]);
    let [top, lower] = ["key Next"; 2].map(|key| screen.act(&[key]));
    assert!(shows_a_dungeon(&lower));
    assert!(difference(&apart, &top) > 0.05 && difference(&top, &lower) > 0.05);
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn a_double_click_flies_to_a_room_and_f_flies_back() {
    let mut screen = Screen::open(&[CRYPT, "--props", "0"]);
    let overview = screen.act(&[PARK]);
    let near =
        screen.act(&["mousemove 530 250", "click --repeat 2 --delay 80 1", "key Escape", PARK]);
    assert!(difference(&overview, &near) > 0.2);
    assert!(difference(&overview, &screen.act(&["key f"])) < 0.01);
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn typing_in_a_field_triggers_no_shortcut() {
    let mut screen = Screen::open(&[CRYPT]);
    screen.click(&[GENERATE_TAB]);
    let (stage, panel) = (screen.act(&[PARK]), screen.panel());
    let typed = screen.act(&[&format!("mousemove {SEED_FIELD}"), "click 1 type rkgcpob", PARK]);
    assert!(difference(&panel, &screen.panel()) > 0.0, "nothing was typed");
    assert_eq!(difference(&stage, &typed), 0.0);
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn every_frame_of_an_edit_is_whole() {
    let mut screen = Screen::open(&[CRYPT, "--props", "0"]);
    let lit = |picture: &RgbImage| share(picture, |[r, ..]| r > 120);
    // First in torchlight, and then on the plan.
    for script in ["key x mousemove 530 250", "key p mousemove 780 300"] {
        let before = screen.act(&[script]);
        let least = screen.least_during("click 1", lit);
        assert!(difference(&before, &screen.stage()) > 0.0005, "{script}: nothing was erased");
        assert!(least > 0.8 * lit(&before), "{script}: {least} was lit, of {}", lit(&before));
    }
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn a_map_shows_its_title_and_notes() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("map.json");
    let mut builder = LayoutBuilder::new(8, 8).unwrap();
    builder.floor(Region::between(Cell::new(1, 1), Cell::new(6, 6)).cells()).unwrap();
    let [bare, told] = [false, true].map(|has_words| {
        if has_words {
            builder.title("The Drowned Cellar");
            builder.note(Cell::new(3, 3), "A dry well, and a rope that someone has cut");
        }
        std::fs::write(&map, builder.clone().build().unwrap().to_json()).unwrap();
        let mut screen = Screen::open(&[map.to_str().unwrap()]);
        (screen.act(&[PARK]), screen.panel())
    });
    let title = |panel: &RgbImage| image::imageops::crop_imm(panel, 10, 80, 260, 22).to_image();
    assert!(difference(&title(&bare.1), &title(&told.1)) > 0.02, "no title");
    assert!(difference(&bare.1, &told.1) > 0.008, "no list of notes");
    assert!(difference(&bare.0, &told.0) > 0.0003, "no number in the picture");
}

/// A copy of the stone kit, with a name short enough to leave the panel's rows where they are.
pub fn kit_in(folder: &Path) -> PathBuf {
    let kit = folder.join("k");
    std::fs::create_dir(&kit).unwrap();
    for file in std::fs::read_dir("assets/kits/stone").unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), kit.join(file.file_name())).unwrap();
    }
    kit
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn typing_in_the_workshop_filters_its_models_and_triggers_no_shortcut() {
    let folder = tempfile::tempdir().unwrap();
    let kit = kit_in(folder.path());
    let mut screen = Screen::open(&[CRYPT, "--kit", kit.to_str().unwrap()]);
    let first = screen.act(&[PARK]);
    screen.click(&[KIT_TAB, ALL_MODELS]);
    let all = screen.act(&[PARK]);
    let few = screen.act(&["type bar"]);
    let thumbnails = |picture: &RgbImage| {
        share(&image::imageops::crop_imm(picture, 20, 50, 380, 380).to_image(), |[r, ..]| r > 90)
    };
    assert!(thumbnails(&all) > 0.1, "the gallery shows no models");
    assert!((0.005..thumbnails(&all) / 2.0).contains(&thumbnails(&few)), "it was not filtered");
    assert_eq!(difference(&first, &screen.act(&["key Escape"])), 0.0);
    assert!(!screen.title().contains('*'));
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn a_saved_manifest_reloads_and_a_broken_one_keeps_the_last_kit() {
    let folder = tempfile::tempdir().unwrap();
    let kit = kit_in(folder.path());
    let manifest = kit.join("kit.toml");
    let mut screen = Screen::open(&[CRYPT, "--kit", kit.to_str().unwrap()]);
    let first = screen.act(&[PARK]);

    std::fs::write(&manifest, "version = 1\n[light]\ntorch = \"#20ff40\"\n").unwrap();
    screen.wait_for("green torchlight", |picture| difference(&first, picture) > 0.05);
    let (green, panel) = (screen.act(&[PARK]), screen.panel());

    std::fs::write(&manifest, "version = 1\ncell_sise = 3\n").unwrap();
    assert_eq!(difference(&green, &screen.act(&[PARK, PARK])), 0.0);
    assert!(difference(&panel, &screen.panel()) > 0.02, "the panel shows no error");
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn v_shows_the_players_view_and_goes_back() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("vault.txt");
    std::fs::write(&map, "....#....#....\n....S..<.+..>.\n....#....#....").unwrap();
    let args = [map.to_str().unwrap(), "--legend", "secret=S", "--props", "0"];
    let mut screen = Screen::open(&args);
    let lit = |picture: &RgbImage| share(picture, |[r, ..]| r > 90);
    let (all, seen) = (screen.act(&[PARK]), screen.act(&["key v"]));
    assert!((0.4..0.85).contains(&(lit(&seen) / lit(&all))), "{} of {}", lit(&seen), lit(&all));
    assert!(difference(&all, &screen.act(&["key v"])) < 0.001);
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn a_saved_recipe_reloads() {
    let folder = tempfile::tempdir().unwrap();
    let recipe = folder.path().join("mine.toml");
    let one = "version = 2\ngenerator = 'flow'\n[[room]]\nname = 'hall'\n";
    std::fs::write(&recipe, one).unwrap();
    let mut screen = Screen::open(&[recipe.to_str().unwrap(), "--props", "0"]);
    let first = screen.act(&[PARK]);
    let two = format!("{one}[[room]]\nname = 'cell'\n[[link]]\nfrom = 'hall'\nto = 'cell'\n");
    std::fs::write(&recipe, two).unwrap();
    screen.wait_for("the second room", |picture| difference(&first, picture) > 0.05);
    screen.act(&[PARK, "key ctrl+s", "key Return"]);
    let saved = Layout::from_json(std::fs::read(screen.folder().join("mine.json")).unwrap());
    assert!(saved.unwrap().room_named("cell").is_some());
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn on_wayland_it_draws_and_hears_the_mouse_and_the_keys() {
    let mut screen = Screen::open_on_wayland(&["--generator", "keep", "--props", "0"]);
    let first = screen.act(&[PARK]);
    // The viewer also rests while it waits for the compositor, so each result is waited for.
    screen.act(&["key g"]);
    let sealed = screen.wait_for("a red room", |picture| redness(picture) > redness(&first) + 0.01);
    screen.act(&["mousemove 700 400", "click 4"]);
    screen.wait_for("a zoom", |picture| {
        shows_a_dungeon(picture) && difference(&sealed, picture) > 0.15
    });
}
