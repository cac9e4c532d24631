//! Why each model that is not used was left out.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{Candidate, Catalog, Module, decor};
use crate::kit::names::{CEILING, CORNER, FLOOR, GATE, POST, RAIL, WALL, WINDOW};
use crate::kit::{LeftOut, Manifest, ModelId, Role};

/// The roles of the shell and their words. In a name with several, the first here is meant.
const NAMED: [(Role, &str); 5] = [
    (Role::Gate, GATE),
    (Role::Wall, WALL),
    (Role::Post, POST),
    (Role::Ceiling, CEILING),
    (Role::Floor, FLOOR),
];

/// What stood in the way of each model, in each role for which it was considered.
#[derive(Clone, Default)]
pub(super) struct Reasons(BTreeMap<(ModelId, Role), String>);

impl Reasons {
    /// Keeps the first reason that is given.
    pub fn note(&mut self, role: Role, model: &Candidate, why: impl Into<String>) {
        self.0.entry((model.model.id.clone(), role)).or_insert_with(|| why.into());
    }

    /// What `measure` makes of each model. Why it refuses the others is noted.
    pub fn sift<'a, T: Send>(
        &mut self,
        role: Role,
        models: impl IntoIterator<Item = &'a Candidate>,
        measure: impl Fn(&'a Candidate) -> Result<T, String> + Sync,
    ) -> Vec<T> {
        let measured: Vec<_> =
            Vec::from_iter(models).into_par_iter().map(|it| (it, measure(it))).collect();
        measured
            .into_iter()
            .filter_map(|(model, it)| it.map_err(|why| self.note(role, model, why)).ok())
            .collect()
    }

    pub fn left_out(
        &self,
        catalog: &Catalog,
        stated: &Manifest,
        chosen: &Manifest,
        module: Module,
    ) -> Vec<LeftOut> {
        let mut all = catalog.left_out();
        // A manifest may name one node of a model that is listed whole.
        let is_used = |id: &ModelId| {
            chosen.models().any(|(file, node)| id.is(file, node) || id.is(file, None))
        };
        all.retain(|it| !is_used(&it.model));
        for model in catalog.candidates.iter().filter(|it| !is_used(&it.model.id)) {
            let reason = self.explain(model, stated, chosen, module);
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
        module: Module,
    ) -> String {
        let noted = |role| self.0.get(&(model.model.id.clone(), role));
        let as_decor = || decor::why_not(model, module, chosen);
        let is_wall = model.words.any(WALL) && !model.words.any(GATE);
        let joinery = [(Role::Window, WINDOW), (Role::Corner, CORNER)].into_iter();
        let mut named = joinery.filter(|_| is_wall).chain([(Role::Rail, RAIL)]).chain(NAMED);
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
            (None, None, [_, ..]) => as_decor().unwrap_or_else(|| {
                let mut names = Vec::new();
                for (file, node) in
                    chosen.entries(role).unwrap_or_default().iter().flat_map(|it| it.models())
                {
                    let name =
                        ModelId { file: file.into(), node: node.map(Into::into) }.name().to_owned();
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

/// Refuses a model that has one of these words in its name.
pub(super) fn unless_called(model: &Candidate, words: &str) -> Result<(), String> {
    match model.words.shared(words).first() {
        Some(word) => Err(format!("the word \"{word}\" in its name rules it out")),
        None => Ok(()),
    }
}

/// Refuses a model for this reason if it is `wrong`.
pub(super) fn unless(wrong: bool, why: impl Into<String>) -> Result<(), String> {
    if wrong { Err(why.into()) } else { Ok(()) }
}

/// A share, as a whole percentage.
pub(super) fn percent(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}
