//! Putting a kit's guessed pieces right, in the real window.

use std::fs;
use std::path::{Path, PathBuf};

use undercroft::Kit;
use undercroft::kit::{Choice, Draft, Role, Slot};

use crate::pixels::difference;
use crate::places::PARK;
use crate::screen::Screen;

const CRYPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/maps/crypt.txt");
const SLOTS: [Slot; 3] = [Slot::Wall, Slot::Floor, Slot::Door];
/// The middle of the chooser's first picture, and the steps to the next across and down.
const FIRST: [usize; 2] = [96, 165];
const STEP: [usize; 2] = [80, 138];
const COLUMNS: usize = 5;

/// The mine's wall, floor and door under their usual names, and the stone kit's under `names`.
fn misleading_kit(folder: &Path, names: [&str; 3]) -> PathBuf {
    let kit = folder.join("k");
    fs::create_dir(&kit).unwrap();
    let wrong = ["mine/wall_rock_a", "mine/floor_earth_a", "mine/door"]
        .into_iter()
        .zip(["wall", "floor", "door"]);
    let right = ["stone/wall_plain_a", "stone/floor_flags_a", "stone/door"].into_iter().zip(names);
    for (model, name) in wrong.chain(right) {
        fs::copy(format!("assets/kits/{model}.glb"), kit.join(format!("{name}.glb"))).unwrap();
    }
    kit
}

fn choice(kit: &Path, slot: Slot) -> Choice {
    Draft::open(kit).unwrap().choices().into_iter().find(|choice| choice.slot == slot).unwrap()
}

fn chosen(kit: &Path) -> [String; 3] {
    let kit = Kit::open(kit).unwrap();
    [Role::Wall, Role::Floor, Role::Gate].map(|role| kit.in_role(role).next().unwrap().name.clone())
}

fn tile(column: usize, row: usize) -> String {
    format!("{} {}", FIRST[0] + STEP[0] * column, FIRST[1] + STEP[1] * row)
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn three_wrong_guesses_are_put_right_in_six_clicks_though_the_right_models_rank_nowhere() {
    let (folder, right) = (tempfile::tempdir().unwrap(), ["shelf", "rug", "painting"]);
    let kit = misleading_kit(folder.path(), right);
    assert_eq!(chosen(&kit), ["wall", "floor", "door"]);
    let mut screen = Screen::open(&[CRYPT, "--props", "0", "--kit", kit.to_str().unwrap()]);
    let first = screen.act(&[PARK]);
    // The wall's picture in the folded chooser, and then the last tile of each row.
    let ways_to_all = ["96 125".into(), tile(COLUMNS - 1, 1), tile(COLUMNS - 1, 2)];
    for ((slot, name), way_to_all) in SLOTS.into_iter().zip(right).zip(ways_to_all) {
        let Choice { runners_up, others, .. } = choice(&kit, slot);
        let place = 1 + runners_up.len() + others.iter().position(|own| own.name == name).unwrap();
        let (x, y) = (FIRST[0] + STEP[0] * (place % COLUMNS), 140 + 106 * (place / COLUMNS));
        screen.click(&[&way_to_all, &format!("{x} {y}")]);
    }
    assert_eq!(chosen(&kit), right);
    screen.click(&["430 66"]);
    let dungeon =
        |stage: &image::RgbImage| image::imageops::crop_imm(stage, 450, 150, 400, 400).to_image();
    assert!(difference(&dungeon(&first), &dungeon(&screen.act(&[PARK]))) > 0.05);
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn a_close_choice_is_asked_about_and_one_click_changes_and_saves_it() {
    let (folder, right) = (tempfile::tempdir().unwrap(), ["wall_b", "floor_b", "door_b"]);
    let kit = misleading_kit(folder.path(), right);
    assert!(SLOTS.iter().any(|&slot| choice(&kit, slot).is_close));
    let mut screen = Screen::open(&[CRYPT, "--props", "0", "--kit", kit.to_str().unwrap()]);
    let runner_up = choice(&kit, Slot::Wall).runners_up[0].name.clone();
    screen.click(&[&tile(1, 0)]);
    assert_eq!(chosen(&kit)[0], runner_up);
}
