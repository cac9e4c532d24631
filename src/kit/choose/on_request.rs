//! Finds the walls, windows and floors that are no variants of the main ones, but that a purpose
//! asks for by name: niches, bars, beams, broken walls and grates. They get no weight.

use glam::Vec3;

use super::floors::Tile;
use super::reasons::{Reasons, reject_if, reject_named};
use super::trial::Trial;
use super::walls::{self, is_straight};
use super::{Candidate, Dimensions, best, mismatch, penalty};
use crate::kit::appearance::{Appearance, contrast};
use crate::kit::fit::facing::front_on;
use crate::kit::fit::first_max;
use crate::kit::fit::shell::Panel;
use crate::kit::library::Library;
use crate::kit::manifest::Entry;
use crate::kit::names::{BLOCKOUT, CORNER, FLOOR, PARTIAL, WALL, WINDOW};
use crate::kit::shape::{Shape, Span};
use crate::kit::{Alpha, Fit, Manifest, Mesh, Role};
use crate::terms::{Decor, Names, PurposeRule};

/// The roles that may get such pieces.
pub(super) const ROLES: [Role; 3] = [Role::Wall, Role::Window, Role::Floor];
/// Enough for every purpose, and few enough to try one by one.
const MAX_SLABS: usize = 16;
/// Words for a wall that would be taken for a way through.
const DOORWAY: &str = "door doorway gate gateway gatehouse archway portal portcullis opening entrance passage \
                       secret hidden";
/// A floor that is kept although no built-in purpose may ask for it, so that a recipe can.
const GRATE: &str = "grate";

/// Adds to the shell of `trial` those that pass it, in any of `roles`.
pub(super) fn offer(
    trial: &mut Trial,
    roles: &[Role],
    all: &[Candidate],
    dims: Dimensions,
    library: &Library,
    reasons: &mut Reasons,
) {
    let mut found = slabs(&trial.shell, all, dims, library, reasons);
    found.extend(floors(&trial.shell, all, dims, reasons));
    found.retain(|(role, entry)| {
        let chosen = trial.shell.entries(*role).unwrap_or_default();
        let is_excluded = all.iter().any(|it| it.is(entry) && trial.shell.excludes(&it.model.id));
        roles.contains(role) && !is_excluded && !chosen.iter().any(|it| it.has_model_of(entry))
    });
    let model_of = |entry: &Entry| all.iter().find(|model| model.is(entry));
    // They are tried together. If the blame falls on none of them, each half is tried by itself.
    let mut batches = vec![found];
    while let Some(mut batch) = batches.pop() {
        let Err((why, blamed)) = trial.add(&batch) else { continue };
        let is_blamed = |(role, entry): &(Role, Entry)| {
            blamed == model_of(entry).map(|it| (*role, it.model.id.clone()))
        };
        match batch.iter().position(is_blamed).or((batch.len() == 1).then_some(0)) {
            Some(nth) => {
                let (role, entry) = batch.remove(nth);
                if let Some(model) = model_of(&entry) {
                    reasons.note(role, model, why);
                }
            }
            None => batches.push(batch.split_off(batch.len() / 2)),
        }
        batches.push(batch);
    }
}

/// The words, in lower case, that the kit's purposes and the built-in ones list under one key.
fn asked_for(shell: &Manifest, key: fn(&PurposeRule) -> Option<&Names>) -> Vec<String> {
    let own = shell.decor();
    let lists = own.purposes.iter().chain(&Decor::built_in().purposes).filter_map(key);
    let mut words = Vec::from_iter(lists.flat_map(|list| list.iter()).map(|it| it.to_lowercase()));
    words.sort_unstable();
    words.dedup();
    words
}

fn is_named(model: &Candidate, word: &str) -> bool {
    model.model.id.name().to_lowercase().contains(word)
}

/// One floor, as a family of its own, for each word that no chosen floor answers to.
fn floors(
    shell: &Manifest,
    all: &[Candidate],
    dims: Dimensions,
    reasons: &mut Reasons,
) -> Vec<(Role, Entry)> {
    let chosen = shell.entries(Role::Floor).unwrap_or_default();
    // A fallback is made only for a kit that has no floor at all.
    if chosen.is_empty() {
        return Vec::new();
    }
    let is_chosen = |model: &&Candidate| chosen.iter().any(|entry| model.is(entry));
    let mut laid = Vec::from_iter(all.iter().filter(is_chosen));
    let mut found = Vec::new();
    for word in asked_for(shell, |rule| rule.floor.as_ref()).into_iter().chain([GRATE.into()]) {
        if laid.iter().any(|model| is_named(model, &word)) {
            continue;
        }
        let named = all.iter().filter(|model| model.words.any(FLOOR) && is_named(model, &word));
        let tiles = reasons.measure_all(Role::Floor, named, |it| Tile::for_a_room(it, dims.cell));
        if let Some(tile) = best(tiles, |tile| tile.cost(Some(dims.cell))) {
            laid.push(tile.model);
            found.push((
                Role::Floor,
                Entry { weight: Some(0.0), family: Some(word), ..tile.entry() },
            ));
        }
    }
    found
}

/// A wall with a hole in it is a window between rooms and, with the hole closed, a wall.
fn slabs(
    shell: &Manifest,
    all: &[Candidate],
    dims: Dimensions,
    library: &Library,
    reasons: &mut Reasons,
) -> Vec<(Role, Entry)> {
    let words = asked_for(shell, |rule| rule.bays.as_ref());
    let walls = shell.entries(Role::Wall).unwrap_or_default();
    let is_wanted = |model: &&Candidate| {
        (model.words.any(WALL) || model.words.any(WINDOW))
            && words.iter().any(|word| is_named(model, word))
            && !walls.iter().any(|entry| model.is(entry))
    };
    let mut wanted = Vec::from_iter(all.iter().filter(is_wanted));
    // Nothing matches a wall that has been scaled to mend it.
    if wanted.is_empty() || dims.blocks || walls.iter().any(|entry| entry.scale.is_some()) {
        return Vec::new();
    }
    wanted.sort_by(|a, b| a.complexity().total_cmp(&b.complexity()));
    let families = plainest_of_each_family(walls, all, library);
    let measured = reasons.measure_all(Role::Wall, wanted, |model| {
        let slab = Slab::of(model, library);
        let (family, plain) = slab.family_among(&families)?;
        slab.can_replace(plain, dims)?;
        Ok((slab, family.clone()))
    });
    let mut found = Vec::new();
    for (Slab { model, is_solid, .. }, family) in measured {
        let entry = Entry { weight: Some(0.0), ..model.entry() };
        if !is_solid && family.is_none() {
            found.push((Role::Window, entry.clone()));
        }
        if is_solid || !model.words.any(WINDOW) {
            found
                .push((Role::Wall, Entry { family, backed: (!is_solid).then_some(true), ..entry }));
        }
    }
    found.truncate(MAX_SLABS);
    found
}

type Family<'a> = (Option<String>, Slab<'a>);

fn plainest_of_each_family<'a>(
    walls: &[Entry],
    all: &'a [Candidate],
    library: &Library,
) -> Vec<Family<'a>> {
    let mut names = Vec::from_iter(walls.iter().map(|entry| &entry.family));
    names.sort_unstable();
    names.dedup();
    let plainest = |name: &Option<String>| {
        let members = walls.iter().filter(|entry| entry.family == *name);
        let entry = first_max(members, |entry| entry.weight.unwrap_or(1.0))?;
        Some((name.clone(), Slab::of(all.iter().find(|model| model.is(entry))?, library)))
    };
    names.into_iter().filter_map(plainest).collect()
}

/// A model, measured as a thin wall.
struct Slab<'a> {
    model: &'a Candidate,
    /// Along X, with its front toward +Z.
    shape: Shape,
    panel: Panel,
    /// The commonest colour of its face.
    color: Vec3,
    /// Whether it has no hole and no glass.
    is_solid: bool,
}

impl<'a> Slab<'a> {
    fn of(model: &'a Candidate, library: &Library) -> Self {
        let rotation = front_on(&model.shape);
        let shape = model.shape.turned(rotation);
        let panel = Panel::of_wall(&shape);
        let meshes = Mesh::merged(library.finished(model.model.meshes()), Fit::turn(rotation));
        let opaque = Shape::of(meshes.iter().filter(|mesh| mesh.material.alpha != Alpha::Blend));
        let color = Appearance::of(&meshes, Vec3::Z).map_or(Vec3::ZERO, |look| look.usual);
        Self { model, shape, panel, color, is_solid: walls::is_solid(&opaque, panel) }
    }

    /// The family that is named for the same material or, failing that, has the same colour.
    fn family_among<'f>(&self, families: &'f [Family<'a>]) -> Result<&'f Family<'a>, String> {
        const SAME_COLOUR: f32 = 0.3;
        const OTHER_MATERIAL: f32 = 10.0;
        let is_named_alike =
            |(_, plain): &Family| plain.model.words.style() == self.model.words.style();
        let unlike = |(_, plain): &Family| contrast(plain.color, self.color);
        let suited = families.iter().filter(|it| is_named_alike(it) || unlike(it) < SAME_COLOUR);
        best(suited, |family| penalty(!is_named_alike(family), OTHER_MATERIAL) + unlike(family))
            .ok_or_else(|| "it is of another material than the walls".into())
    }

    /// Rejects a slab that could not stand in a row of `plain` ones, and keep a body in.
    fn can_replace(&self, plain: &Self, dims: Dimensions) -> Result<(), String> {
        /// The largest mismatch in length and in height, and difference in thickness in cells.
        const SAME_LENGTH: f32 = 0.02;
        const SAME_HEIGHT: f32 = 0.06;
        const SAME_THICKNESS: f32 = 0.07;
        /// The height of a shin in wall heights, and a gap that no body fits through in cells.
        const SHIN: f32 = 0.15;
        const MAX_GAP: f32 = 0.15;
        let Self { model, shape, panel, .. } = self;
        for words in [DOORWAY, PARTIAL, CORNER, BLOCKOUT] {
            reject_named(model, words)?;
        }
        reject_if(
            mismatch(panel.length.length(), dims.cell) > SAME_LENGTH
                || mismatch(panel.height.length(), plain.panel.height.length()) > SAME_HEIGHT,
            "it is not the size of the walls",
        )?;
        reject_if(panel.is_block() || !is_straight(shape, *panel), "it is no straight slab")?;
        reject_if(
            (self.thickness_at_ends() - plain.thickness_at_ends()).abs()
                > SAME_THICKNESS * dims.cell,
            "its ends are not as thick as the walls",
        )?;
        let spans = shape.row(panel.height.from + SHIN * panel.height.length());
        let gaps = spans.array_windows().map(|[a, b]: &[Span; 2]| b.from - a.to);
        reject_if(gaps.fold(0.0, f32::max) > MAX_GAP * dims.cell, "it could be walked through")
    }

    fn thickness_at_ends(&self) -> f32 {
        self.shape.scan_within(self.panel.length, self.panel.height).ends().body().length()
    }
}
