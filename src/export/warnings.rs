//! Warnings about an export: what its format drops, and what may surprise the user.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use glam::IVec2;

use super::battle::{self, Scale};
use super::format::split_name;
use super::output::{Shown, level_path, paths};
use super::{Format, Job, Options, Pages, Selection, Target, page};
use crate::canvas::missing_letters;
use crate::files;
use crate::kit::{Kit, Walls};
use crate::layout::{
    Gate, GateKind, Layout, Level, Region, Room, RoomRole, USUAL_SQUARES_PER_CELL,
};
use crate::recipe::MAX_LEVELS;
use crate::scene::warnings_for_godot;

/// A longer list of letters or of places ends with a count of the others.
const MAX_LISTED: usize = 24;

/// Warnings about the content of an export.
pub fn warnings(
    format: Format,
    layout: &Layout,
    kit: Option<&Kit>,
    options: &Options,
) -> Vec<String> {
    let Ok(shown) = Shown::of(layout, false, options) else { return Vec::new() };
    let (seen, level) = (&*shown.layout, shown.options.level);
    let written = (0..seen.count()).filter(|&index| level.is_none_or(|level| level == index));
    let levels = Vec::from_iter(written.clone().map(|level| &seen[level]));
    let crop = || battle::crop(seen, level);
    let mut warnings =
        Vec::from_iter(options.player.then(|| warning_for_players(layout)).flatten());
    if format.is_battle_map() {
        warnings.extend(Scale::warnings(crop(), seen[0].squares_per_cell(), format, options));
    }
    if let (Format::Glb, Target::Godot, Some(kit)) = (format, options.target, kit) {
        warnings.extend(warnings_for_godot(seen, kit, options.assembly));
    }
    let shows_the_kit = matches!(format, Format::Glb | Format::Json) || format.is_battle_map();
    if let Some(kit) = kit.filter(|_| shows_the_kit) {
        warnings.extend(warning_for_blocks(levels.iter().copied(), kit));
    }
    if format == Format::Uvtt {
        warnings.extend(written.clone().filter_map(|level| secret_walls(seen, level, crop())));
    }
    let dropped = dropped(format, seen, &levels);
    if !dropped.is_empty() {
        let features = dropped.join(", ");
        warnings.push(format!(
            "this {format} file drops {features}; layout JSON of all the levels keeps everything"
        ));
    }
    if matches!(format, Format::Png | Format::Pdf) {
        warnings.extend(boxes(&levels));
    }
    let has_pages = format == Format::Pdf && options.pages != Pages::Sheets;
    if !options.player && (has_pages || matches!(format, Format::Png | Format::Svg)) {
        let job = Job::without_progress(format, kit, options);
        warnings.extend(page::warnings(written.map(|level| Selection::one(seen, level)), job));
    }
    warnings
}

/// A warning if [the players](Layout::for_players) would see less than half of the floor.
pub fn warning_for_players(layout: &Layout) -> Option<String> {
    let count = |layout: &Layout| layout.iter().map(Level::floor_count).sum::<usize>();
    let (seen, all) = (count(&layout.without_secrets()), count(layout));
    (2 * seen < all).then(|| {
        format!("most of the map is behind secret doors: the players see {seen} of its {all} cells")
    })
}

/// A warning if `kit` has walls that fill their cells, and so cannot show the slanted walls of `levels`.
pub fn warning_for_blocks<'a>(
    levels: impl IntoIterator<Item = &'a Level>,
    kit: &Kit,
) -> Option<String> {
    (kit.walls() == Walls::Blocks && levels.into_iter().any(|level| !level.is_square())).then(|| {
        format!(
            "the walls of the kit {} are blocks that fill their cells, so slanted, round and rough walls become steps",
            kit.name()
        )
    })
}

/// Warnings about the names of the files that [`paths`] gives. Above all, files that an earlier
/// export left beside them could be mistaken for part of this one.
pub fn warnings_about_files(
    path: &Path,
    format: Format,
    layout: &Layout,
    options: &Options,
) -> Vec<String> {
    if format.holds_levels() && format != Format::Foundry || path == Path::new("-") {
        return Vec::new();
    }
    let own = paths(path, format, layout, options);
    let of_levels = (0..MAX_LEVELS as usize).map(|level| level_path(path, format, level));
    let mut others = Vec::from_iter([path.to_owned()].into_iter().chain(of_levels));
    if format == Format::Foundry {
        others.extend(Vec::from_iter(
            others.iter().flat_map(|scene| battle::pictures_beside(scene, 1)),
        ));
    }
    others.retain(|other| !own.contains(other) && files::is_file(other));
    let mut warnings = Vec::new();
    if !others.is_empty() {
        let names =
            Vec::from_iter(others.iter().map(|other| other.display().to_string())).join(", ");
        let risk = if options.player { ", and may show the players too much" } else { "" };
        warnings.push(format!("left from an earlier export{risk}: {names}"));
    }
    let has_a_dot = |path: &&PathBuf| split_name(path).0.to_string_lossy().contains('.');
    if let Some(path) = own.iter().find(has_a_dot).filter(|_| format == Format::Uvtt) {
        warnings.push(format!(
            "Foundry's importer cuts the name of {} at its first dot, so its picture may replace another map's",
            path.display()
        ));
    }
    warnings
}

/// A feature's name, the formats that drop it, and a test of whether the dungeon has it.
type Feature<'a> = (&'static str, &'a [Format], &'a dyn Fn() -> bool);

/// The features of `levels`, which belong to `layout`, that `format` drops. Pictures, keys and
/// graphs are not checked, since nobody edits them further.
fn dropped(format: Format, layout: &Layout, levels: &[&Level]) -> Vec<&'static str> {
    use Format::{Godot, Json, Text, Tmx};
    let any = |test: &dyn Fn(&Level) -> bool| levels.iter().any(|level| test(level));
    let any_room = |test: fn(&Room) -> bool| any(&|level| level.rooms().iter().any(test));
    let any_gate = |test: fn(&Gate) -> bool| any(&|level| level.gates().iter().any(test));
    // Text with thin walls has letters for secret and locked doors.
    let in_plain_text = |test: fn(&Gate) -> bool| {
        any(&|level| !super::text::is_thin(level) && level.gates().iter().any(test))
    };
    let has_key_elsewhere = |level: &Level| {
        level.gates().iter().filter_map(|gate| gate.key).any(|key| !level.has_key(key))
    };
    let features: [Feature; _] = [
        ("secret doors, which become plain", &[Text], &|| in_plain_text(Gate::is_secret)),
        ("locks", &[Text], &|| in_plain_text(|gate| gate.kind == GateKind::Locked)),
        ("portcullises, which become doors", &[Text], &|| {
            any_gate(|gate| gate.kind == GateKind::Portcullis)
        }),
        ("keys", &[Text], &|| {
            any(&|level| !level.keys().is_empty()) || any_gate(|gate| gate.key.is_some())
        }),
        ("locks whose keys are on other levels", &[Json], &|| {
            levels.len() < layout.count() && any(&has_key_elsewhere)
        }),
        ("one-way gates", &[Text], &|| any_gate(|gate| gate.is_one_way)),
        ("treasure roles", &[Text], &|| any_room(|room| room.role == RoomRole::Treasure)),
        ("what rooms are called and are for", &[Text], &|| any_room(|room| room.details.is_some())),
        ("the title", &[Text], &|| any(&|level| level.title().is_some())),
        ("the story", &[Text], &|| any(&|level| level.story().is_some())),
        ("the scale on a tabletop", &[Text], &|| {
            layout[0].squares_per_cell() != USUAL_SQUARES_PER_CELL
        }),
        ("notes", &[Text], &|| any(&|level| !level.notes().is_empty())),
        ("markers", &[Text], &|| any(&|level| !level.markers().is_empty())),
        ("columns", &[Text, Godot], &|| any(&|level| !level.columns().is_empty())),
        ("water", &[Text, Godot], &|| any(&|level| !level.water().is_empty())),
        ("slanted and round walls, which become steps", &[Text, Tmx, Godot], &|| {
            any(&|level| !level.is_square())
        }),
        ("caves, which become plain floor", &[Text, Tmx, Godot], &|| any(&Level::has_cave)),
        ("where in their cells columns stand", &[Tmx], &|| {
            any(&|level| !level.column_shifts.is_empty())
        }),
        ("heights", &[Text, Tmx, Godot], &|| any(&Level::has_relief)),
        ("furniture that was arranged by hand", &[Text, Tmx], &|| {
            any(&|level| !level.props().is_empty() || !level.design.by_hand.is_empty())
                || any_room(|room| room.details().is_furnished_by_hand)
        }),
        ("the pins and seeds of rooms", &[Tmx], &|| {
            any_room(|room| room.details().is_pinned || room.details().dressing_seed.is_some())
        }),
        ("the recipe's own purposes and tags", &[Text, Tmx], &|| {
            any(&|level| !level.design.decor.is_empty())
        }),
    ];
    let is_dropped = |(_, formats, is_there): &&Feature| formats.contains(&format) && is_there();
    features.iter().filter(is_dropped).map(|feature| feature.0).collect()
}

/// Tells the game master where the secret doors of one level are, since the file cannot.
fn secret_walls(layout: &Layout, level: usize, crop: Region) -> Option<String> {
    let (walls, squares) = (layout.concealed(level).walls, layout[0].squares_per_cell() as i32);
    let doors = walls.gates().iter().filter(|gate| gate.is_secret() && gate.is_first());
    let places = Vec::from_iter(doors.map(|gate| {
        let [from, to] = super::lines::span(gate)
            .map(|end| (end - IVec2::new(crop.min.x, crop.min.y)) * squares);
        format!("{},{} to {},{}", from.x, from.y, to.x, to.y)
    }));
    let on = if layout.count() > 1 { format!(" on level {level}") } else { String::new() };
    (!places.is_empty()).then(|| {
        format!(
            "Universal VTT has no secret doors, so each is a wall by itself, to delete when it is found; in squares from the top left{on}: {}",
            listed(&places, "; ")
        )
    })
}

/// Names the letters that no font has.
fn boxes(levels: &[&Level]) -> Option<String> {
    let mut missing = BTreeSet::new();
    for level in levels {
        let details = level.rooms().iter().map(Room::details);
        let words = (details.flat_map(|room| [&room.name, &room.purpose, &room.kit]).flatten())
            .chain(level.notes().iter().map(|note| &note.text))
            .chain(level.markers().iter().map(|marker| &marker.name))
            .chain(level.design.key_names.values())
            .chain(&level.title)
            .chain(&level.design.story);
        missing.extend(words.flat_map(|word| missing_letters(word)));
    }
    let letters = Vec::from_iter(missing.into_iter().map(String::from));
    (!letters.is_empty()).then(|| {
        format!(
            "no font here has these letters, which are drawn as boxes: {}; install one that does, or use SVG or Markdown",
            listed(&letters, " ")
        )
    })
}

fn listed(items: &[String], between: &str) -> String {
    match items.split_at_checked(MAX_LISTED) {
        Some((first, more @ [_, ..])) => format!("{} and {} more", first.join(between), more.len()),
        _ => items.join(between),
    }
}
