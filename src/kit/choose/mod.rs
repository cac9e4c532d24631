//! Choosing: picks models for the roles that a manifest leaves out. Names suggest what a model is
//! for, and its geometry has the last word. Where names say nothing, geometry decides alone.

mod catalog;
mod decor;
mod floors;
mod gates;
mod walls;

use super::library::Library;
use super::manifest::Entry;
use super::names::{FLOOR, WALL};
use super::{Judge, Kit, KitError, Manifest, Role, Walls, fit};
use catalog::Candidate;
pub(super) use catalog::Catalog;

/// How much more often a plain floor or wall is used than all the decorated ones together.
const PLAIN_TO_ACCENTS: f32 = 6.0;

/// The roles of a version-1 manifest. One that states them all gains no piece from its folder,
/// whatever roles are added later.
const FIRST_ROLES: [Role; 8] = [
    Role::Floor,
    Role::Wall,
    Role::Post,
    Role::Gate,
    Role::Ceiling,
    Role::Torch,
    Role::Key,
    Role::Prop,
];

/// The size of a cell and the height of a wall, in the models' own units.
#[derive(Clone, Copy)]
struct Module {
    cell: f32,
    height: f32,
    blocks: bool,
}

/// `stated`, with every role filled in, and the kit that it makes.
pub(super) fn kit(
    stated: &Manifest,
    library: &mut Library,
    name: &str,
    _judge: Judge,
) -> Result<(Manifest, Kit), KitError> {
    let (manifest, warnings) = complete(stated, library)?;
    let kit = fit::kit(&manifest, library, name, warnings)?;
    Ok((manifest, kit))
}

/// `stated`, with every role filled in, and what the user should know about that.
fn complete(stated: &Manifest, library: &mut Library) -> Result<(Manifest, Vec<String>), KitError> {
    let entries = || FIRST_ROLES.iter().filter_map(|&role| stated.entries(role));
    library.read_named(stated)?;
    if entries().count() == FIRST_ROLES.len() {
        return Ok((stated.clone(), Vec::new()));
    }
    let catalog = Catalog::of(library, stated)?;
    let manifest = choose(stated, &catalog.candidates, library).map_err(|error| match error {
        KitError::NoShell(_) => catalog.first_fault().unwrap_or(error),
        error => error,
    })?;
    let mut warnings = catalog.warnings();
    warnings.extend(guesses(stated, &manifest, &catalog.candidates));
    Ok((manifest, warnings))
}

fn choose(stated: &Manifest, all: &[Candidate], library: &Library) -> Result<Manifest, KitError> {
    let mut manifest = stated.clone();
    let tiles = floors::tiles(all);
    manifest.fill(Role::Wall, || walls::choose(all, &tiles, stated.walls));
    if manifest.entries(Role::Wall).is_none_or(<[Entry]>::is_empty) {
        manifest.fill(Role::Floor, || floors::choose(&tiles, None));
    }
    let grid = fit::grid(&manifest, library)?;
    let module = Module {
        cell: grid.cell / grid.unit,
        height: grid.height / grid.unit,
        blocks: grid.walls == Walls::Blocks,
    };
    manifest.fill(Role::Floor, || floors::choose(&tiles, Some(module.cell)));
    manifest.fill(Role::Ceiling, || floors::ceiling(all, module));
    manifest.fill(Role::Post, || walls::post(all, module));
    manifest.fill(Role::Gate, || gates::choose(all, module));
    manifest.fill(Role::Torch, || decor::torch(all, module));
    manifest.fill(Role::Key, || decor::keys(all));
    let spare: Vec<_> = all.iter().filter(|model| !decor::is_taken(model, &manifest)).collect();
    manifest.fill(Role::Prop, || decor::props(&spare, module));
    Ok(manifest)
}

/// A warning for a floor or a wall that was chosen by its shape alone.
fn guesses(stated: &Manifest, chosen: &Manifest, all: &[Candidate]) -> Vec<String> {
    let guess = |(role, words): (Role, &str)| {
        let entry = chosen.entries(role)?.first().filter(|_| stated.entries(role).is_none())?;
        let Candidate { model, .. } =
            all.iter().find(|model| model.is(entry) && !model.words.any(words))?;
        Some(format!(
            "no model named as a {role} will do, so {} was chosen for its shape",
            model.id
        ))
    };
    [(Role::Floor, FLOOR), (Role::Wall, WALL)].into_iter().filter_map(guess).collect()
}

/// How far apart two sizes are: 0 if they are equal, and about 0.7 if one is twice the other.
fn mismatch(a: f32, b: f32) -> f32 {
    (a / b).ln().abs()
}

fn penalty(wrong: bool, cost: f32) -> f32 {
    if wrong { cost } else { 0.0 }
}

/// The first of those that cost least.
fn best<T>(all: impl IntoIterator<Item = T>, cost: impl Fn(&T) -> f32) -> Option<T> {
    all.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b)))
}

/// Entries whose weights keep the accents rare, however many there are of each.
fn weighted(plain: &[&Candidate], accents: &[&Candidate]) -> Vec<Entry> {
    let heavy = (PLAIN_TO_ACCENTS * accents.len() as f32 / plain.len() as f32).ceil().max(2.0);
    let weight = Some(heavy).filter(|_| !accents.is_empty());
    let plain = plain.iter().map(|model| Entry { weight, ..model.entry() });
    plain.chain(accents.iter().map(|model| model.entry())).collect()
}
