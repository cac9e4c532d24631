//! What a theme does to a dungeon. While the floor is laid out, it has the boss room built on an
//! axis (`arena`) and the start put by an outer wall (`entrance`). On the finished floor it gives
//! each room a purpose (`cast`), adds water and windows (`works`), and writes the words (`narrate`).

pub(super) mod arena;
mod cast;
pub(super) mod entrance;
mod facts;
mod figure;
mod narrate;
mod scribe;
mod site;
mod works;

use std::collections::BTreeMap;
use std::sync::Arc;

use rand_chacha::ChaCha8Rng;

use super::generation::{Observer, stream};
use super::{GenerateError, Pass, build};
use crate::layout::{Layout, Level, Room, RoomDetails, RoomRole};
use crate::recipe::flow::Flow;
use crate::recipe::theme::{ThemeRules, Words};
use crate::recipe::{Recipe, Theme};
use cast::Cast;

/// Floors are laid out until one keeps the theme's rules, or this many cells have been tried.
const CELLS_TRIED: u32 = 100_000;
const MAX_ROUNDS: u32 = 40;
/// A note in a room with fewer cells is about a door or stairs.
const MIN_HINTED_CELLS: usize = 4;

/// The choices that a theme makes. Each has a random stream of its own.
#[derive(Clone, Copy)]
enum Choice {
    BossShape,
    Purposes,
    Water,
    Words,
}

fn rng(seed: u64, choice: Choice) -> ChaCha8Rng {
    stream(seed, choice as u32, 0, Pass::Purposes)
}

/// Themes share lists of words, and with this one seed does not draw the same from them in each.
fn salt(name: &str) -> u64 {
    name.bytes().fold(0, |salt, byte| salt.rotate_left(u8::BITS) ^ u64::from(byte))
}

/// The floor that suits `theme` best, of a few. Its rooms have no purposes from the theme yet.
pub(super) fn best_floor(
    recipe: &Recipe,
    theme: &ThemeRules,
    flow: Option<&Flow>,
    observer: Option<Observer>,
) -> Result<Layout, GenerateError> {
    let [whole, modest] = recipe.settled();
    let (settled, mut layout) = match build(&whole, flow, 0, None) {
        Ok(layout) => (whole, layout),
        Err(error) if modest == whole => return Err(error),
        Err(_) => (modest.clone(), build(&modest, flow, 0, None)?),
    };
    let cells = layout[0].width() * layout[0].height() * layout.count() as u32;
    let rounds = if flow.is_some() { 1 } else { (CELLS_TRIED / cells).min(MAX_ROUNDS) };
    let faults = |layout: &Layout| {
        let cast = Cast::of(layout, theme, true, &mut rng(recipe.seed, Choice::Purposes));
        cast.faults + u32::from(layout[0].entrance().is_none())
    };
    let (mut best, mut fewest) = (0, if rounds > 1 { faults(&layout) } else { 0 });
    for round in 1..rounds {
        if fewest == 0 {
            break;
        }
        let Ok(other) = build(&settled, flow, round, None) else { continue };
        let own = faults(&other);
        if own < fewest {
            (layout, best, fewest) = (other, round, own);
        }
    }
    if observer.is_some() {
        layout = build(&settled, flow, best, observer)?;
    }
    layout.level_mut(0).recipe = Some(recipe.clone());
    Ok(layout)
}

/// Gives a generated dungeon all that its theme adds to a finished floor.
pub(super) fn complete(layout: &mut Layout, recipe: &Recipe, theme: &ThemeRules) {
    entrance::keep_marked(layout, recipe.flow().is_some());
    fill_in(layout, theme, recipe.seed, Some(recipe));
}

/// Gives `layout` what `theme` has for all that it leaves unsaid: purposes, furnishing, names, notes,
/// a title and a story. Its floor, walls and gates stay as they are, so it may be any map. The
/// choices follow its [dressing seed](Level::dressing_seed).
pub fn apply_theme(layout: &mut Layout, theme: &Theme) {
    for index in 0..layout.count() {
        let design = &mut layout.level_mut(index).design;
        design.decor = Arc::new(design.decor.over(&theme.rules().decor));
    }
    fill_in(layout, theme.rules(), layout[0].dressing_seed(), None);
}

/// A sentence for each purpose that a generated dungeon has fewer rooms of than its theme asks for.
pub fn theme_warnings(layout: &Layout) -> Vec<String> {
    let recipe = layout.recipe().filter(|recipe| recipe.flow().is_none());
    let Some(theme) = recipe.and_then(|recipe| recipe.theme.as_ref()) else { return Vec::new() };
    let (theme, rooms) = (theme.rules(), layout.iter().flat_map(|level| level.rooms()));
    let (rooms, mut wanted) = (Vec::from_iter(rooms), BTreeMap::<&str, u32>::new());
    for rule in &theme.rooms {
        let least = wanted.entry(&rule.purpose).or_default();
        *least = least.saturating_add(theme.count(rule, rooms.len()).min);
    }
    let warning = |(purpose, least): (&str, u32)| {
        let has_it = |room: &&&Room| room.details().purpose.as_deref() == Some(purpose);
        let count = rooms.iter().filter(has_it).count();
        (count < least as usize).then(|| {
            format!(
                "the theme `{}` asks for {least} of `{purpose}`, and this dungeon has {count}, since \
                 no other room suits it; try another seed or a larger `size`, or ease that [[room]]",
                theme.name
            )
        })
    };
    wanted.into_iter().filter_map(warning).collect()
}

/// Only a dungeon that was generated from a `recipe` gets water and windows.
fn fill_in(layout: &mut Layout, theme: &ThemeRules, seed: u64, recipe: Option<&Recipe>) {
    for index in 0..layout.count() {
        let level = layout.level_mut(index);
        level.notes.retain(|note| !note.is_from_theme);
        take_hints(level, &theme.words);
    }
    let cast = Cast::of(layout, theme, recipe.is_some(), &mut rng(seed, Choice::Purposes));
    cast.name_purposes(layout);
    mark_showpieces(layout);
    if let Some(recipe) = recipe {
        works::add_water(layout, &cast, recipe.flow(), &mut rng(seed, Choice::Water));
        works::add_windows(layout, &cast);
    }
    narrate::write(layout, &cast, &theme.words, rng(seed ^ salt(&theme.name), Choice::Words));
}

/// Gives each plain room that has no purpose the one that its name or a note in it suggests.
pub(crate) fn take_hints(level: &mut Level, words: &Words) {
    let names = level.rooms().iter().filter_map(|room| Some((room, room.name()?)));
    let notes =
        level.notes().iter().filter_map(|note| Some((level.room_at(note.cell)?, &*note.text)));
    let is_open = |room: &Room| {
        room.role == RoomRole::Plain
            && room.details().purpose.is_none()
            && room.cells.len() >= MIN_HINTED_CELLS
    };
    let open = names.chain(notes).filter(|(room, _)| is_open(room));
    let hinted = open.filter_map(|(room, text)| Some((room.id, words.hint(text)?)));
    for (id, purpose) in Vec::from_iter(hinted) {
        amend(level.room_mut(id), |details| _ = details.purpose.get_or_insert(purpose.into()));
    }
}

/// Marks the largest room of each purpose that has a showpiece, unless one is marked already.
fn mark_showpieces(layout: &mut Layout) {
    let mut best = BTreeMap::new();
    for (index, level) in layout.iter().enumerate() {
        for room in level.rooms() {
            let details = room.details();
            let own = (details.is_showpiece, !details.is_pinned, room.cells.len(), index, room.id);
            let entry = best.entry(details.purpose.as_deref()).or_insert(own);
            *entry = own.max(*entry);
        }
    }
    let chosen = best.into_iter().filter_map(|(purpose, (_, is_free, _, index, id))| {
        (is_free && layout[index].design.decor.has_showpiece(purpose?)).then_some((index, id))
    });
    for (index, id) in Vec::from_iter(chosen) {
        amend(layout.level_mut(index).room_mut(id), |details| details.is_showpiece = true);
    }
}

fn amend(room: &mut Room, change: impl FnOnce(&mut RoomDetails)) {
    change(room.details.get_or_insert_default());
}
