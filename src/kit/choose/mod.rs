//! Picks models for the roles that a manifest leaves out. Candidates are ranked by name and size.
//!
//! Those for the shell (floors, walls, gates and other structure) must also pass a trial: a small
//! dungeon is built from them and checked. A role with no model gets a generated fallback.

mod catalog;
mod decor;
mod families;
mod floors;
mod gate_models;
mod gates;
mod lids;
mod mend;
mod module;
mod on_request;
mod pairs;
mod posts;
mod ranking;
mod reasons;
mod runners_up;
mod shell;
mod stairs;
mod trial;
mod upright;
mod variants;
mod wall_pieces;
mod walls;
mod wide_gates;

use super::library::Library;
use super::manifest::Entry;
use super::names::{FLOOR, WALL};
use super::shape::Dimensions;
use super::{Kit, KitError, Manifest, Role, Unused, Validator, fit};
use catalog::Candidate;
pub(super) use catalog::Catalog;
use ranking::Ranking;
pub(super) use runners_up::Contender;
use shell::Choice;

/// How much more often a plain floor or wall is used than all the decorated ones together.
const PLAIN_TO_ACCENTS: f32 = 6.0;

/// Fills in every role that `stated` leaves out. Returns the complete manifest and its kit.
pub(super) fn kit(
    stated: &Manifest,
    library: &mut Library,
    name: &str,
    validator: Validator,
) -> Result<(Manifest, Kit), KitError> {
    library.read_named(stated)?;
    if !stated.is_open() {
        let mut manifest = stated.clone();
        manifest.fill(Role::Partition, Vec::new);
        let mut kit = fit::kit(&manifest, library, name, Vec::new())?;
        kit.warnings.extend(module::scale_warning(&manifest, &kit));
        kit.warnings.extend(fit::gate_warnings(&kit));
        return Ok((manifest, kit));
    }
    let mut catalog = Catalog::of(library, stated)?;
    let (up, lying) = upright::survey(catalog.single(), stated);
    if let Some(up) = up {
        library.set_up(up);
        catalog = Catalog::of(library, stated)?;
    }
    let all = catalog.single();
    let Choice { mut manifest, dims, mut reasons, rescaled } =
        shell::choose(stated, all, library, validator).map_err(|error| match error {
            KitError::NoShell(_) => catalog.first_fault().unwrap_or(error),
            error => error,
        })?;
    manifest.up = manifest.up.or(up);
    manifest.fill(Role::Torch, || decor::torch(all, dims));
    manifest.fill(Role::Key, || decor::keys(all));
    manifest.fill(Role::Stairs, || stairs::flight(all, dims, &mut reasons));
    manifest.fill(Role::Rail, || stairs::rail(all, dims, &mut reasons));
    let is_spare = |model: &&Candidate| !decor::is_taken(model, &manifest);
    let spare = Vec::from_iter(catalog.candidates.iter().filter(is_spare));
    manifest.fill(Role::Prop, || decor::props(&spare, dims));

    let mut warnings = catalog.warnings();
    warnings.extend(lying.into_iter().chain(rescaled));
    warnings.extend(shape_only_warnings(stated, &manifest, all));
    let mut kit = fit::kit(&manifest, library, name, warnings)?;
    kit.warnings.extend(module::scale_warning(&manifest, &kit));
    let lost = reasons.lost(stated, &manifest);
    kit.warnings.extend(lost.iter().map(|(role, model)| model.as_lost(*role)));
    if lost.iter().all(|(role, _)| *role != Role::Wall) {
        kit.warnings.extend(no_wall_warning(stated, &manifest, all));
    }
    kit.warnings.extend(fit::gate_warnings(&kit));
    let left_out = reasons.left_out(&catalog, stated, &manifest, dims);
    kit.unused = Unused { left_out, lost }.into();
    Ok((manifest, kit))
}

/// A warning for a floor or a wall that was chosen by its shape alone.
fn shape_only_warnings(stated: &Manifest, chosen: &Manifest, all: &[Candidate]) -> Vec<String> {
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

/// A warning if the folder was searched and had no plausible wall.
fn no_wall_warning(stated: &Manifest, chosen: &Manifest, all: &[Candidate]) -> Option<String> {
    let is_furniture = |entry: &Entry| {
        all.iter()
            .any(|model| model.is(entry) && walls::is_furniture(model) && !model.words.any(WALL))
    };
    let found_none = !all.is_empty()
        && stated.entries(Role::Wall).is_none()
        && chosen.entries(Role::Wall)?.iter().all(is_furniture);
    found_none.then(|| {
        "no model in the folder makes a plausible wall; `undercroft kit show` says why, and \
         [[wall]] in a kit.toml names one"
            .into()
    })
}

/// The mismatch of two sizes: 0 if they are equal, and about 0.7 if one is twice the other.
fn mismatch(a: f32, b: f32) -> f32 {
    (a / b).ln().abs()
}

fn penalty(applies: bool, cost: f32) -> f32 {
    if applies { cost } else { 0.0 }
}

/// The item with the lowest cost. The first wins a tie.
fn best<T>(all: impl IntoIterator<Item = T>, cost: impl Fn(&T) -> f32) -> Option<T> {
    all.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b)))
}

/// The few items that are worth a trial, cheapest first.
fn shortlist<T>(all: impl IntoIterator<Item = T>, cost: impl Fn(&T) -> f32) -> Vec<T> {
    Ranking::of(all, cost).into_iter().collect()
}
