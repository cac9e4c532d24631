//! Every model below a kit's root, with files that hold a whole set of pieces taken apart.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use crate::kit::folder::extension;
use crate::kit::library::Library;
use crate::kit::limits::MAX_MODELS;
use crate::kit::manifest::Entry;
use crate::kit::model::Model;
use crate::kit::names::Words;
use crate::kit::props::{Thing, why_parts};
use crate::kit::shape::Shape;
use crate::kit::{Bounds, KitError, LeftOut, Manifest, ModelId};

const UNWANTED: &str = "the manifest's `leave_out` lists it";
const MAX_WARNINGS: usize = 10;
/// Toward a model's complexity, where each word of its name counts 1: being a node of a file, and
/// the logarithm of its triangles, which only breaks ties.
const NODE_COMPLEXITY: f32 = 0.3;
const TRIANGLE_COMPLEXITY: f32 = 0.01;
/// In a showroom, the first so many models are at least this share of their size apart.
const SHOWROOM_SAMPLE: usize = 64;
const SHOWROOM_GAP: f32 = 0.1;

pub(super) struct Candidate {
    pub model: Model,
    pub words: Words,
    pub shape: Shape,
    /// Why it seems to be only a part of a prop.
    pub why_part: Option<String>,
}

impl Candidate {
    fn new(model: Model) -> Self {
        let mut words = Words::of(model.id.name());
        if !words.mean_something() {
            // As in `walls/01.glb`, or a node of `walls.glb`.
            let place = model.id.file.rsplit('/').nth(usize::from(model.id.node.is_none()));
            let outer = Words::of(&format!("{} {}", place.unwrap_or_default(), model.id.name()));
            words = if outer.is_group() { outer } else { words };
        }
        if !words.mean_something() {
            // A file that has been renamed still has the names of its nodes.
            let solid = model.nodes().iter().find(|node| !node.meshes.is_empty());
            let inner = solid.map(|node| Words::of(&node.name)).filter(Words::mean_something);
            words = inner.unwrap_or(words);
        }
        Self { words, shape: model.shape(), model, why_part: None }
    }

    fn thing(&self) -> Thing<'_> {
        let Self { model, words, shape, .. } = self;
        Thing { model, words, bounds: shape.bounds, tag: words.tags().first().copied() }
    }

    pub fn entry(&self) -> Entry {
        let ModelId { file, node } = self.model.id.clone();
        Entry { file: Some(file), node, ..Entry::default() }
    }

    pub fn is(&self, entry: &Entry) -> bool {
        entry.file.as_ref().is_some_and(|file| self.model.id.is(file, entry.node.as_deref()))
    }

    /// Less for a shorter name, since `wall` is plainer than `wall_cracked`; then for a whole file,
    /// and for fewer triangles.
    pub fn complexity(&self) -> f32 {
        self.words.details().count() as f32
            + if self.model.id.node.is_some() { NODE_COMPLEXITY } else { 0.0 }
            + (self.shape.triangles.len() as f32).ln() * TRIANGLE_COMPLEXITY
    }
}

#[derive(Default)]
pub(in crate::kit) struct Catalog {
    /// What may be chosen.
    pub(super) candidates: Vec<Candidate>,
    /// Each file that cannot be read.
    unreadable: Vec<(String, KitError)>,
    /// What can be read, but is not to be chosen.
    set_aside: Vec<LeftOut>,
    warnings: Vec<String>,
}

impl Catalog {
    /// The models of the folder, less those that `stated` leaves out.
    pub fn of(library: &mut Library, stated: &Manifest) -> Result<Self, KitError> {
        let mut catalog = match Self::list(library) {
            Ok(catalog) => catalog,
            // What a manifest names needs no listing.
            Err(error) if stated.models().next().is_some() => {
                let is_listed = library.folder.list().is_ok_and(|files| !files.is_empty());
                let warning = format!("nothing is chosen from the folder {error}");
                return Ok(Self {
                    warnings: Vec::from_iter(is_listed.then_some(warning)),
                    ..Self::default()
                });
            }
            Err(error) => return Err(error),
        };
        catalog.leave_out(stated);
        Ok(catalog)
    }

    fn list(library: &mut Library) -> Result<Self, KitError> {
        let listed = library.folder.list()?;
        let is_model = |file: &&str| matches!(extension(file).as_str(), "glb" | "gltf");
        let files: Vec<_> = listed.iter().map(String::as_str).filter(is_model).collect();
        if files.len() > MAX_MODELS {
            let problem = format!("it holds over {MAX_MODELS} models; give one kit's folder");
            return Err(KitError::file(&library.folder.path, problem));
        }
        library.read(files.iter().copied())?;
        let (exports, files): (Vec<_>, Vec<_>) = files.iter().partition(|it| library.is_export(it));
        if files.is_empty() {
            return Err(KitError::file(&library.folder.path, no_models(&listed, &exports)));
        }
        let mut catalog = Self::default();
        for file in exports {
            catalog.set_aside(&whole(file), "it is a dungeon that Undercroft exported");
        }
        let mut models = Vec::new();
        for &file in &files {
            match library.model(file, None) {
                Ok(model) => unpack(model, files.len() == 1, &mut models),
                Err(error) => catalog.unreadable.push((file.into(), error)),
            }
        }
        catalog.candidates = models.into_par_iter().map(Candidate::new).collect();
        let things: Vec<_> = catalog.candidates.iter().map(Candidate::thing).collect();
        for (why, candidate) in why_parts(&things).into_iter().zip(&mut catalog.candidates) {
            candidate.why_part = why;
        }
        Ok(catalog)
    }

    /// Sets aside what a manifest does not want, and second copies: downloads often have each
    /// model both as `.glb` and as `.gltf`.
    fn leave_out(&mut self, stated: &Manifest) {
        let likeness = |it: &Candidate| (it.model.id.name().to_owned(), it.shape.triangles.len());
        let mut unwanted = BTreeSet::new();
        for item in stated.unwanted() {
            let mut covered =
                self.candidates.iter().filter(|it| item.covers(&it.model.id)).peekable();
            let is_unreadable = self.unreadable.iter().any(|(file, _)| item.covers(&whole(file)));
            if covered.peek().is_none() && !is_unreadable {
                let item = item.in_toml();
                self.warnings
                    .push(format!("`leave_out` lists {item}, but the kit has no such model"));
            }
            unwanted.extend(covered.map(likeness));
        }
        let is_wanted = |model: &ModelId| !stated.unwanted().iter().any(|it| it.covers(model));
        for (file, error) in std::mem::take(&mut self.unreadable) {
            match is_wanted(&whole(&file)) {
                true => self.unreadable.push((file, error)),
                false => self.set_aside(&whole(&file), UNWANTED),
            }
        }
        let mut firsts = BTreeMap::new();
        for candidate in std::mem::take(&mut self.candidates) {
            let id = &candidate.model.id;
            let first = firsts.entry(likeness(&candidate)).or_insert_with(|| id.clone());
            if first != id {
                self.set_aside(id, &format!("it is a copy of {first}"));
            } else if unwanted.contains(&likeness(&candidate)) {
                self.set_aside(id, UNWANTED);
            } else {
                self.candidates.push(candidate);
            }
        }
    }

    fn set_aside(&mut self, model: &ModelId, reason: &str) {
        self.set_aside.push(LeftOut { model: model.clone(), reason: reason.into() });
    }

    /// Why there may be nothing to build with.
    pub(super) fn first_fault(&self) -> Option<KitError> {
        self.unreadable.first().map(|(_, error)| error.clone())
    }

    pub fn ids(&self) -> Vec<ModelId> {
        self.candidates.iter().map(|candidate| candidate.model.id.clone()).collect()
    }

    /// Every model that is no candidate, and why. An entry of the manifest may still name one.
    pub fn left_out(&self) -> Vec<LeftOut> {
        let unreadable = self.unreadable.iter().map(|(file, error)| {
            let reason = match error {
                KitError::File { problem, .. } => problem.clone(),
                other => other.to_string(),
            };
            LeftOut { model: whole(file), reason }
        });
        unreadable.chain(self.set_aside.iter().cloned()).collect()
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let shown =
            self.unreadable.iter().take(MAX_WARNINGS).map(|(_, error)| format!("skipped {error}"));
        let more = self.unreadable.len().saturating_sub(MAX_WARNINGS);
        shown
            .chain((more > 0).then(|| format!("skipped {more} more models that cannot be read")))
            .chain(self.warnings.iter().cloned())
            .collect()
    }
}

fn whole(file: &str) -> ModelId {
    ModelId { file: file.into(), node: None }
}

fn no_models(listed: &[String], exports: &[&str]) -> String {
    let find =
        |kinds: &[&str]| listed.iter().find(|file| kinds.contains(&extension(file).as_str()));
    if let Some(file) = find(&["fbx", "obj", "dae", "blend", "stl", "usd", "usdz", "3ds", "max"]) {
        format!(
            "it has no glTF models, only others such as {file}; get the kit's glTF download, or \
             open them in Blender and export each as glTF 2.0 (.glb)"
        )
    } else if let Some(file) = find(&["zip", "7z", "rar"]) {
        format!("it has no glTF models; extract {file} first")
    } else if let Some(file) = exports.first() {
        format!("it has no models, only dungeons that Undercroft exported, such as {file}")
    } else {
        "it has no .glb or .gltf models, in it or in any folder below it".into()
    }
}

/// Adds `model`, or the pieces in it if it is a set of them.
fn unpack(model: Model, only_file: bool, models: &mut Vec<Model>) {
    // Exporters wrap everything in an empty node or two.
    let mut children = model.children();
    while let [only] = &children[..] {
        children = only.children();
    }
    let words = Words::of(model.id.name());
    let named = children.iter().filter(|child| Words::of(child.id.name()).mean_something()).count();
    let is_set = children.len() >= 2
        && (only_file
            || words.is_group()
            || (!words.mean_something() && named >= 2)
            || stand_apart(&children));
    if is_set {
        children.into_iter().take(MAX_MODELS).for_each(|child| unpack(child, false, models));
    } else {
        models.push(model);
    }
}

/// Whether these are laid out as in a showroom: several, and none over another's footprint.
fn stand_apart(models: &[Model]) -> bool {
    let boxes: Vec<Bounds> =
        models.iter().take(SHOWROOM_SAMPLE).map(|model| model.shape().bounds).collect();
    let apart = |a: &Bounds, b: &Bounds| {
        let gap = (a.min - b.max).max(b.min - a.max);
        gap.x.max(gap.z) > a.size().min(b.size()).max_element() * SHOWROOM_GAP
    };
    boxes.len() >= 3
        && boxes.iter().enumerate().all(|(i, a)| boxes[..i].iter().all(|b| apart(a, b)))
}
