//! Choosing: picks models for the roles that a manifest leaves out. Names and measurements rank
//! the candidates for the shell, and a trial has the last word.

mod bench;
mod catalog;
mod decor;
mod floors;
mod gates;
mod joinery;
mod pairs;
mod posts;
mod reasons;
mod shell;
mod stairs;
mod stock;
mod variants;
mod walls;

use super::library::Library;
use super::manifest::Entry;
use super::names::{FLOOR, WALL};
use super::{Judge, Kit, KitError, Manifest, Role, fit};
use catalog::Candidate;
pub(super) use catalog::Catalog;
use shell::Choice;

/// How much more often a plain floor or wall is used than all the decorated ones together.
const PLAIN_TO_ACCENTS: f32 = 6.0;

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
    judge: Judge,
) -> Result<(Manifest, Kit), KitError> {
    library.read_named(stated)?;
    if !stated.is_open() {
        let mut manifest = stated.clone();
        manifest.fill(Role::Partition, Vec::new);
        let mut kit = fit::kit(&manifest, library, name, Vec::new())?;
        kit.warnings.extend(fit::doubts(&kit));
        return Ok((manifest, kit));
    }
    let catalog = Catalog::of(library, stated)?;
    let all = &catalog.candidates;
    let Choice { mut manifest, module, mut reasons } = shell::choose(stated, all, library, judge)
        .map_err(|error| match error {
        KitError::NoShell(_) => catalog.first_fault().unwrap_or(error),
        error => error,
    })?;
    manifest.fill(Role::Torch, || decor::torch(all, module));
    manifest.fill(Role::Key, || decor::keys(all));
    manifest.fill(Role::Stairs, || stairs::flight(all, module, &mut reasons));
    manifest.fill(Role::Rail, || stairs::rail(all, module, &mut reasons));
    let spare: Vec<_> = all.iter().filter(|model| !decor::is_taken(model, &manifest)).collect();
    manifest.fill(Role::Prop, || decor::props(&spare, module));

    let mut warnings = catalog.warnings();
    warnings.extend(guesses(stated, &manifest, all));
    let mut kit = fit::kit(&manifest, library, name, warnings)?;
    kit.warnings.extend(no_wall(stated, &manifest, all));
    kit.warnings.extend(fit::doubts(&kit));
    kit.left_out = reasons.left_out(&catalog, stated, &manifest, module).into();
    Ok((manifest, kit))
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

/// A warning if the folder was searched for a wall in vain.
fn no_wall(stated: &Manifest, chosen: &Manifest, all: &[Candidate]) -> Option<String> {
    let is_furniture =
        |entry: &Entry| all.iter().any(|model| model.is(entry) && walls::is_furniture(model));
    let in_vain = !all.is_empty()
        && stated.entries(Role::Wall).is_none()
        && chosen.entries(Role::Wall)?.iter().all(is_furniture);
    in_vain.then(|| {
        "no model in the folder makes a plausible wall; `undercroft kit show` says why, and \
         [[wall]] in a kit.toml names one"
            .into()
    })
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

/// Those worth a trial, cheapest first. A cost of 1 is about one more word in a name.
fn shortlist<T>(all: impl IntoIterator<Item = T>, cost: impl Fn(&T) -> f32) -> Vec<T> {
    const MOST: usize = 5;
    /// What costs this much more than the favourite is worse than a fallback.
    const HOPELESS: f32 = 6.0;
    let mut costed: Vec<_> = all.into_iter().map(|it| (cost(&it), it)).collect();
    costed.sort_by(|a, b| a.0.total_cmp(&b.0));
    let least = costed.first().map_or(0.0, |(cost, _)| *cost);
    costed
        .into_iter()
        .filter(|(cost, _)| *cost < least + HOPELESS)
        .take(MOST)
        .map(|(_, it)| it)
        .collect()
}
