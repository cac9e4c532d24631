//! Finds the variants of the main wall and floor, and gives each a weight.

use std::cmp::Ordering;

use glam::Vec3;

use super::families::{Families, Look};
use super::floors::Tile;
use super::reasons::{Reasons, reject_if};
use super::trial::Trial;
use super::walls::Wall;
use super::{Candidate, PLAIN_TO_ACCENTS, mismatch};
use crate::kit::fallback::average_color;
use crate::kit::fit::facing::half_turn;
use crate::kit::fit::shell::Panel;
use crate::kit::fit::tile::{per_side, restored};
use crate::kit::library::Library;
use crate::kit::manifest::Entry;
use crate::kit::names::{ACCENT, BLOCKOUT, FLOOR, PARTIAL, WALL, Words};
use crate::kit::{Fit, Mesh, Piece, Role};

const MAX_FLOOR_FAMILIES: usize = 5;
const MAX_WALL_FAMILIES: usize = 4;
/// Enough for variety, and few enough to try one by one.
const MAX_VARIANTS: usize = 24;

pub(super) struct Variant<'a> {
    pub model: &'a Candidate,
    /// Whether it is an accent: a decorated variant that is used only occasionally.
    is_accent: bool,
    /// Empty for the main family.
    family: String,
    /// Set only if fitting would otherwise turn it the wrong way.
    rotation: Option<Vec3>,
}

/// Tries all the variants at once, or else one by one. `all[0]` is already accepted.
pub(super) fn offer(trial: &mut Trial, role: Role, mut all: Vec<Variant>, reasons: &mut Reasons) {
    let accepted = trial.shell.entries(role).and_then(<[_]>::first).cloned().unwrap_or_default();
    // Whatever mended the main piece is kept, and its variants are trimmed and backed as it was.
    let entries = |all: &[Variant]| {
        let Entry { length, backed, .. } = accepted;
        let trimmed = |entry| Entry { length, backed, ..entry };
        let mut entries = Vec::from_iter(entries(all).into_iter().map(trimmed));
        if let Some(main) = entries.first_mut() {
            main.scale = accepted.scale;
        }
        entries
    };
    if all.len() < 2 || trial.offer(role, entries(&all)).is_ok() {
        return;
    }
    for variant in all.split_off(1) {
        let model = variant.model;
        all.push(variant);
        if let Err(why) = trial.offer(role, entries(&all)) {
            reasons.note(role, model, why);
            all.pop();
        }
    }
}

/// Manifest entries whose weights keep each family's accents rare, however many there are.
fn entries(all: &[Variant]) -> Vec<Entry> {
    let entry = |variant: &Variant| {
        let count = |is_accent| {
            let siblings = all.iter().filter(|other| other.family == variant.family);
            siblings.filter(|other| other.is_accent == is_accent).count() as f32
        };
        let heavy = (PLAIN_TO_ACCENTS * count(true) / count(false)).ceil().max(2.0);
        // Drop a family that has only accents.
        (count(false) > 0.0).then(|| Entry {
            weight: Some(heavy).filter(|_| !variant.is_accent && count(true) > 0.0),
            family: Some(variant.family.clone()).filter(|family| !family.is_empty()),
            rotation: variant.rotation,
            ..variant.model.entry()
        })
    };
    all.iter().filter_map(entry).collect()
}

/// `main`, followed by the walls that match it in size, grouped into families.
pub(super) fn of_wall<'a>(
    main: &Wall<'a>,
    walls: &[Wall<'a>],
    library: &Library,
    reasons: &mut Reasons,
) -> Vec<Variant<'a>> {
    /// How much a variant may differ in thickness, and how much further it may protrude, in cells.
    const MAX_THICKER: f32 = 0.07;
    const MAX_FURTHER: f32 = 0.1;
    /// A wall with this many times the main wall's triangles is an accent, whatever its name.
    const ORNATE: f32 = 1.5;
    let (name, main_words) = (main.model.model.id.name(), &main.model.words);
    let belongs = |wall: &Wall| {
        let (words, long, high) =
            (&wall.model.words, wall.length / main.length, wall.height / main.height);
        let kind = if wall.block { "a block, and {} a slab" } else { "a slab, and {} a block" };
        reject_if(wall.block != main.block, format!("it is {}", kind.replace("{}", name)))?;
        reject_if(
            !wall.same_size(main),
            format!("it is {long:.2} times as long as {name}, and {high:.2} times as high"),
        )?;
        reject_if(!wall.solid, "it has a hole in it")?;
        reject_if(
            (wall.thickness - main.thickness).abs() > main.length * MAX_THICKER,
            format!("it differs in thickness from {name}"),
        )?;
        reject_if(
            wall.relief > main.relief + main.length * MAX_FURTHER,
            format!("it sticks out further than {name}"),
        )?;
        let is_namesake = !main_words.is_empty() && main_words.iter().all(|word| words.any(word));
        reject_if(
            !words.any(WALL) && (!is_namesake || wall.looks_like_a_window()),
            format!("no name says that it goes with {name}"),
        )?;
        same_kind(words, main_words, name)
    };
    let mut alike = vec![main];
    for wall in walls.iter().filter(|wall| !std::ptr::eq(wall.model, main.model)) {
        match belongs(wall) {
            Ok(()) => alike.push(wall),
            Err(why) => reasons.note(Role::Wall, wall.model, why),
        }
    }
    let cost = |wall: &Wall| (is_decorated(wall.model, main.model), wall.model.complexity());
    alike[1..].sort_by(|a, b| cost(a).partial_cmp(&cost(b)).unwrap_or(Ordering::Equal));

    let (mut variants, mut families) = (Vec::new(), Families::new(Role::Wall, MAX_WALL_FAMILIES));
    let main_sides = std::cell::LazyCell::new(|| Sides::of(main, library));
    for wall in alike {
        let Wall { model, rotation, .. } = *wall;
        let added = has_room(&variants).and_then(|()| {
            let style = model.words.style();
            let meshes = Mesh::merged(library.finished(model.model.meshes()), Fit::turn(rotation));
            families.add(model, style, Look::of(&meshes, Vec3::Z), is_decorated(model, main.model))
        });
        match added {
            Ok(family) => variants.push(Variant {
                model,
                is_accent: !model.words.details().eq(family.plainest().words.details())
                    || triangles(model) > triangles(family.plainest()) * ORNATE,
                family: family.name.clone(),
                // The faces of another family tell nothing of which way round this one goes.
                rotation: (family.name.is_empty()
                    && !variants.is_empty()
                    && Sides::of(wall, library).is_back_to_front(&main_sides))
                .then(|| half_turn(rotation)),
            }),
            Err(why) => reasons.note(Role::Wall, model, why),
        }
    }
    in_order(variants)
}

/// `main`, followed by the floors that match it, grouped into families.
pub(super) fn of_floor<'a>(
    main: &Tile<'a>,
    tiles: &[Tile<'a>],
    cell: f32,
    library: &Library,
    reasons: &mut Reasons,
) -> Vec<Variant<'a>> {
    const SAME_SIZE: f32 = 0.03;
    /// A floor with this many times the triangles of a plain one of its size is an accent.
    const ORNATE: f32 = 3.0;
    let (name, main_words) = (main.model.model.id.name(), &main.model.words);
    let is_small = |tile: &Tile| per_side(tile.side, cell) > 1.0;
    let laid = |tile: &Tile| tile.side * per_side(tile.side, cell);
    let style = |tile: &Tile| tile.model.words.style_beyond(main_words);
    let belongs = |tile: &Tile| {
        tile.is_level(Some(cell))?;
        same_kind(&tile.model.words, main_words, name)?;
        reject_if(tile.square != main.square, format!("it is not the same shape as {name}"))?;
        reject_if(
            mismatch(laid(tile), laid(main)) > SAME_SIZE,
            format!("it is {:.2} times as wide as {name}", tile.side / main.side),
        )?;
        reject_if(
            tile.cracked != main.cracked,
            if tile.cracked {
                "it has gaps".into()
            } else {
                format!("{name} has gaps, and it has none")
            },
        )?;
        reject_if(
            tile.relief && !main.relief,
            "it has a raised rim or a sunken tray, which props would stand in",
        )?;
        reject_if(!tile.model.words.any(FLOOR), format!("no name says that it goes with {name}"))
    };
    let mut alike = vec![main];
    for tile in tiles.iter().filter(|tile| !std::ptr::eq(tile.model, main.model)) {
        match belongs(tile) {
            Ok(()) => alike.push(tile),
            Err(why) => reasons.note(Role::Floor, tile.model, why),
        }
    }
    let cost = |tile: &Tile| (is_decorated(tile.model, main.model), tile.cost(Some(cell)));
    alike[1..].sort_by(|a, b| cost(a).partial_cmp(&cost(b)).unwrap_or(Ordering::Equal));

    let (mut variants, mut families) = (Vec::new(), Families::new(Role::Floor, MAX_FLOOR_FAMILIES));
    for &tile in &alike {
        let (model, is_decorated) = (tile.model, is_decorated(tile.model, main.model));
        let siblings = || alike.iter().filter(|other| style(other) == style(tile));
        let is_repeat = is_small(tile)
            && siblings().filter(|tile| is_small(tile)).count() == 1
            && siblings().any(|tile| !is_small(tile));
        let why = "the same floor is there at the size of a cell";
        let added = reject_if(is_repeat && !variants.is_empty(), why).and(has_room(&variants));
        let added = added.and_then(|()| {
            let meshes = restored(library.finished(model.model.meshes()));
            families.add(model, style(tile), Look::of(&meshes, Vec3::Y), is_decorated)
        });
        match added {
            Ok(family) => {
                let plain = family.plainest();
                let is_ornate = triangles(model) > triangles(plain) * ORNATE
                    && mismatch(model.shape.size().x, plain.shape.size().x) < SAME_SIZE;
                let (is_accent, family) = (is_decorated || is_ornate, family.name.clone());
                variants.push(Variant { model, is_accent, family, rotation: None });
            }
            Err(why) => reasons.note(Role::Floor, model, why),
        }
    }
    in_order(variants)
}

/// Sorts by family, with the plain ones of each first.
fn in_order(mut variants: Vec<Variant>) -> Vec<Variant> {
    variants.sort_by(|a, b| (&a.family, a.is_accent).cmp(&(&b.family, b.is_accent)));
    variants
}

/// Whether `model` is named as decorated, and `main` is not.
fn is_decorated(model: &Candidate, main: &Candidate) -> bool {
    model.words.any(ACCENT) && !main.words.any(ACCENT)
}

fn triangles(model: &Candidate) -> f32 {
    model.shape.triangles.len() as f32
}

/// Rejects a variant if only one of it and the main piece is named as a part or a placeholder.
fn same_kind(words: &Words, main: &Words, name: &str) -> Result<(), String> {
    for (sort, what) in [(PARTIAL, "a part"), (BLOCKOUT, "a placeholder")] {
        match (words.shared(sort).first(), main.any(sort)) {
            (Some(word), false) => return Err(format!("\"{word}\" in its name makes it {what}")),
            (None, true) => return Err(format!("{name} is named as {what}, and it is not")),
            _ => {}
        }
    }
    Ok(())
}

fn has_room(variants: &[Variant]) -> Result<(), String> {
    reject_if(variants.len() == MAX_VARIANTS, format!("there are {MAX_VARIANTS} variants already"))
}

/// The look of a wall's back and front at the ends, where it meets its neighbours.
struct Sides {
    /// Black for a side that is not drawn.
    colors: [Vec3; 2],
    /// How far the back and the front are from the centre plane, in cells, from the floor up.
    depths: Vec<[f32; 2]>,
}

impl Sides {
    fn of(wall: &Wall, library: &Library) -> Self {
        let turn = Fit::turn(wall.rotation);
        let piece = Piece::new(
            "",
            Role::Wall,
            Mesh::merged(library.finished(wall.model.model.meshes()), turn),
        );
        let shape = wall.model.shape.turned(wall.rotation);
        let panel = Panel::of_wall(&shape);
        let ends = shape.scan_within(panel.length, panel.height).ends();
        let depths = ends.rays.iter().map(|ray| {
            ray.map_or([0.0; 2], |hits| hits.map(|hit| (hit.z - panel.joint).abs() / wall.length))
        });
        Self {
            colors: [Vec3::NEG_Z, Vec3::Z]
                .map(|from| average_color(&piece, from).unwrap_or_default()),
            depths: depths.collect(),
        }
    }

    /// Whether the wall would match `main` clearly better if it were turned by 180 degrees.
    fn is_back_to_front(&self, main: &Self) -> bool {
        /// A step of 0.01 cells in depth is as visible as this difference in colour.
        const STEP: f32 = 0.1;
        const MARGIN: f32 = 0.02;
        let difference = |ours: usize, theirs: usize| {
            let steps =
                self.depths.iter().zip(&main.depths).map(|(a, b)| (a[ours] - b[theirs]).abs());
            self.colors[ours].distance(main.colors[theirs])
                + steps.sum::<f32>() / self.depths.len() as f32 * 100.0 * STEP
        };
        difference(0, 1) + difference(1, 0) + MARGIN < difference(0, 0) + difference(1, 1)
    }
}
