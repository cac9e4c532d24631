//! Records why each unused model was rejected, for `undercroft kit show` to report.

use std::collections::BTreeMap;
use std::fmt;

use rayon::prelude::*;

use super::{Candidate, Catalog, Dimensions, decor};
use crate::kit::manifest::Entry;
use crate::kit::names::{CEILING, CORNER, FLOOR, GATE, POST, RAIL, WALL, WINDOW};
use crate::kit::{LeftOut, Manifest, ModelId, Role};

/// Structural roles and their words. If a name has words of several, the first role here wins.
const NAMED: [(Role, &str); 5] = [
    (Role::Gate, GATE),
    (Role::Wall, WALL),
    (Role::Post, POST),
    (Role::Ceiling, CEILING),
    (Role::Floor, FLOOR),
];

/// Why a model was rejected for a role, as a clause.
#[derive(Clone)]
pub(super) enum Reason {
    /// Its name or its shape is wrong.
    Unsuited(String),
    /// It suits the role, but a dungeon that was built with it had this fault.
    FailedTrial(String),
}

impl Reason {
    fn is_failed_trial(&self) -> bool {
        matches!(self, Self::FailedTrial(_))
    }
}

impl<T: Into<String>> From<T> for Reason {
    fn from(why: T) -> Self {
        Self::Unsuited(why.into())
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unsuited(why) => write!(out, "{why}"),
            Self::FailedTrial(fault) => write!(out, "when it was tried, {fault}"),
        }
    }
}

/// Why each model was rejected, for each role that it was considered for.
#[derive(Clone, Default)]
pub(super) struct Reasons(BTreeMap<(ModelId, Role), Reason>);

impl Reasons {
    /// Records a reason. A model keeps its first for a role, unless it goes on to fail a trial.
    pub fn note(&mut self, role: Role, model: &Candidate, why: impl Into<Reason>) {
        let why = why.into();
        let noted = self.0.entry((model.model.id.clone(), role)).or_insert_with(|| why.clone());
        if why.is_failed_trial() && !noted.is_failed_trial() {
            *noted = why;
        }
    }

    /// Runs `measure` on each model in parallel. Returns the successes and records the rejections.
    pub fn measure_all<'a, T: Send>(
        &mut self,
        role: Role,
        models: impl IntoIterator<Item = &'a Candidate>,
        measure: impl Fn(&'a Candidate) -> Result<T, String> + Sync,
    ) -> Vec<T> {
        let models = Vec::from_iter(models);
        let results: Vec<_> = models.par_iter().map(|&model| measure(model)).collect();
        let note = |(model, result): (_, Result<T, _>)| {
            result.map_err(|why| self.note(role, model, why)).ok()
        };
        models.into_iter().zip(results).filter_map(note).collect()
    }

    /// The wall, floor or door that is a fallback although the kit has a model for it.
    pub fn lost(&self, stated: &Manifest, chosen: &Manifest) -> Vec<(Role, LeftOut)> {
        let lost = |role| {
            let entries = chosen.entries(role).filter(|_| stated.entries(role).is_none())?;
            let is_plain = |entry: &Entry| entry.kinds.is_empty() && !entry.is_wide();
            let mut noted = self.0.iter().filter(|((_, noted), _)| *noted == role);
            let ((model, _), reason) = noted.find(|(_, reason)| reason.is_failed_trial())?;
            let failed = LeftOut { model: model.clone(), reason: reason.to_string() };
            (!entries.iter().any(is_plain)).then_some((role, failed))
        };
        [Role::Wall, Role::Floor, Role::Gate].into_iter().filter_map(lost).collect()
    }

    pub fn left_out(
        &self,
        catalog: &Catalog,
        stated: &Manifest,
        chosen: &Manifest,
        dims: Dimensions,
    ) -> Vec<LeftOut> {
        let mut all = catalog.left_out();
        // A manifest may name one node of a model that is listed whole.
        let is_used = |id: &ModelId| {
            chosen.models().any(|(file, node)| id.is(file, node) || id.is(file, None))
        };
        all.retain(|unused| !is_used(&unused.model));
        for model in catalog.candidates.iter().filter(|model| !is_used(&model.model.id)) {
            let reason = self.explain(model, stated, chosen, dims);
            all.push(LeftOut { model: model.model.id.clone(), reason });
        }
        all.sort_by(|a, b| a.model.cmp(&b.model));
        all
    }

    fn explain(
        &self,
        model: &Candidate,
        stated: &Manifest,
        chosen: &Manifest,
        dims: Dimensions,
    ) -> String {
        let noted = |role| self.0.get(&(model.model.id.clone(), role));
        let as_decor = || decor::why_not(model, dims, chosen);
        let is_wall = model.words.any(WALL) && !model.words.any(GATE);
        let wall_pieces = [(Role::Window, WINDOW), (Role::Corner, CORNER)].into_iter();
        let mut named = wall_pieces
            .filter(|_| is_wall)
            .chain([(Role::Rail, RAIL)])
            .chain(NAMED)
            .chain([(Role::Window, WINDOW)]);
        let Some((role, _)) = named.find(|(_, words)| model.words.any(words)) else {
            let as_shell = NAMED
                .iter()
                .filter_map(|&(role, _)| Some(format!("; as a {role}, {}", noted(role)?)));
            let as_shell: String = as_shell.collect();
            return as_decor()
                .unwrap_or_else(|| format!("its name gives no role or tag{as_shell}"));
        };
        match (stated.entries(role), noted(role), chosen.entries(role).unwrap_or_default()) {
            (Some(_), ..) => {
                as_decor().unwrap_or_else(|| format!("the manifest names the {role}s"))
            }
            (None, Some(why), _) => format!("as a {role}, {why}"),
            (None, None, entries @ [_, ..]) => as_decor().unwrap_or_else(|| {
                let mut names = Vec::new();
                for (file, node) in entries.iter().flat_map(Entry::models) {
                    let name = ModelId::new(file, node).name().to_owned();
                    if !names.contains(&name) {
                        names.push(name);
                    }
                }
                format!("as a {role}, it ranks below what was chosen: {}", names.join(", "))
            }),
            (None, None, []) => as_decor().unwrap_or_else(|| {
                format!("as a {role}, it ranks below others that failed their trial")
            }),
        }
    }
}

/// Rejects a model that has one of these space-separated words in its name.
pub(super) fn reject_named(model: &Candidate, words: &str) -> Result<(), String> {
    match model.words.shared(words).first() {
        Some(word) => Err(format!("the word \"{word}\" in its name rules it out")),
        None => Ok(()),
    }
}

/// Returns `why` as an error if `wrong` is true.
pub(super) fn reject_if(wrong: bool, why: impl Into<String>) -> Result<(), String> {
    if wrong { Err(why.into()) } else { Ok(()) }
}

/// A fraction, formatted as a whole percentage.
pub(super) fn percent(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}
