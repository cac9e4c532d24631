//! Lists every model below a kit's root. A file that holds a set of pieces is split into models.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use crate::kit::fit::stand_in_names;
use crate::kit::folder::extension;
use crate::kit::library::Library;
use crate::kit::limits::MAX_MODELS;
use crate::kit::manifest::Entry;
use crate::kit::model::Model;
use crate::kit::names::{FLOOR, WALL, WINDOW, Words, is_arrangement};
use crate::kit::props::{PropModel, why_parts};
use crate::kit::read::split_lod;
use crate::kit::shape::Shape;
use crate::kit::{Bounds, KitError, LeftOut, Manifest, ModelId};

const EXCLUDED: &str = "the manifest's `leave_out` lists it";
const MAX_WARNINGS: usize = 10;
/// What adds to a model's complexity, where each word of its name adds 1: being a node of a file,
/// and the logarithm of its triangle count, which only breaks ties.
const NODE_COMPLEXITY: f32 = 0.3;
const TRIANGLE_COMPLEXITY: f32 = 0.01;
/// To detect models laid out side by side: how many to test, and their minimum gap for their size.
const SPREAD_SAMPLE: usize = 64;
const SPREAD_GAP: f32 = 0.1;
/// A node with this many children and a name that says nothing is a group of pieces.
const CROWD: usize = 8;

/// A model that may be chosen, with the words of its name and its triangles.
pub(super) struct Candidate {
    pub model: Model,
    pub words: Words,
    pub shape: Shape,
    /// If the model seems to be only a part of a prop, such as a lid, the reason.
    pub why_part: Option<String>,
}

impl Candidate {
    fn new(model: Model) -> Self {
        if is_arrangement(model.id.name()) {
            // The rest of its name says what is in it, and not what it is.
            return Self { words: Words::of(""), shape: model.shape(), model, why_part: None };
        }
        let mut words = Words::of(model.id.name());
        if !words.has_known_word() {
            // Use the folder's or file's name, as in `walls/01.glb` or a node of `walls.glb`.
            let place = model.id.file.rsplit('/').nth(usize::from(model.id.node.is_none()));
            let outer = Words::of(&format!("{} {}", place.unwrap_or_default(), model.id.name()));
            words = if outer.is_group() { outer } else { words };
        }
        if !words.has_known_word() {
            // A file that has been renamed still has the names of its nodes.
            let solid = model.nodes().iter().find(|node| !node.meshes.is_empty());
            let inner = solid.map(|node| Words::of(&node.name)).filter(Words::has_known_word);
            words = inner.unwrap_or(words);
        }
        if words.any("door") && !words.any(WALL) {
            // A door with a window in it is a door.
            words = words.without(WINDOW);
        }
        Self { words, shape: model.shape(), model, why_part: None }
    }

    pub fn is_arrangement(&self) -> bool {
        is_arrangement(self.model.id.name())
    }

    fn thing(&self) -> PropModel<'_> {
        let Self { model, words, shape, .. } = self;
        PropModel { model, words, bounds: shape.bounds, tag: words.tags().first().copied() }
    }

    pub fn entry(&self) -> Entry {
        let ModelId { file, node } = self.model.id.clone();
        Entry { file: Some(file), node, ..Entry::default() }
    }

    pub fn is(&self, entry: &Entry) -> bool {
        entry.file.as_ref().is_some_and(|file| self.model.id.is(file, entry.node.as_deref()))
    }

    /// Whether both are nodes with the same words and much the same triangles, as the numbered
    /// copies in a scene are.
    pub fn repeats(&self, other: &Self) -> bool {
        const SAME_SIZE: f32 = 1e-3;
        let size = self.shape.size();
        self.model.id.node.is_some()
            && self.words == other.words
            && self.shape.triangles.len() == other.shape.triangles.len()
            && size.abs_diff_eq(other.shape.size(), size.max_element() * SAME_SIZE)
    }

    /// A ranking cost. It is lower for a shorter name (`wall` is plainer than `wall_cracked`), then
    /// for a whole file, then for fewer triangles.
    pub fn complexity(&self) -> f32 {
        self.words.details().count() as f32
            + if self.model.id.node.is_some() { NODE_COMPLEXITY } else { 0.0 }
            + (self.shape.triangles.len() as f32).ln() * TRIANGLE_COMPLEXITY
    }
}

#[derive(Default)]
pub(in crate::kit) struct Catalog {
    /// The arrangements come last.
    pub(super) candidates: Vec<Candidate>,
    unreadable: Vec<(String, KitError)>,
    /// Models that can be read, but must not be chosen.
    set_aside: Vec<LeftOut>,
    warnings: Vec<String>,
}

impl Catalog {
    /// The models of the folder, except those in the `leave_out` list of `stated`.
    pub fn of(library: &mut Library, stated: &Manifest) -> Result<Self, KitError> {
        let mut catalog = match Self::list(library) {
            Ok(catalog) => catalog,
            // A manifest that names its models works even if the folder cannot be listed.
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

    /// The candidates that are not arrangements, which can only be props.
    pub(super) fn single(&self) -> &[Candidate] {
        &self.candidates[..self.candidates.partition_point(|model| !model.is_arrangement())]
    }

    fn list(library: &mut Library) -> Result<Self, KitError> {
        let listed = library.folder.list()?.to_vec();
        let files = library.read_models(&listed)?;
        let (exports, files): (Vec<_>, Vec<_>) =
            files.iter().partition(|file| library.is_export(file));
        if files.is_empty() {
            return Err(KitError::file(&library.folder.path, no_models(&listed, &exports)));
        }
        let mut catalog = Self::default();
        for file in exports {
            catalog.set_aside(&whole(file), "it is a dungeon that Undercroft exported");
        }
        let (mut models, coarser) = (Vec::new(), coarser_copies(&files));
        for &file in &files {
            if let Some(finest) = coarser.get(file) {
                catalog.set_aside(&whole(file), &format!("it is a coarser copy of {finest}"));
                continue;
            }
            match library.model(file, None) {
                Ok(model) => unpack(model, files.len() == 1, &mut models),
                Err(error) => catalog.unreadable.push((file.into(), error)),
            }
        }
        catalog.candidates = models.into_par_iter().map(Candidate::new).collect();
        catalog.candidates.sort_by_key(Candidate::is_arrangement);
        let singles = catalog.single().len();
        drop_kit_name(&mut catalog.candidates[..singles]);
        let things: Vec<_> = catalog.candidates.iter().map(Candidate::thing).collect();
        for (why, candidate) in why_parts(&things).into_iter().zip(&mut catalog.candidates) {
            candidate.why_part = why;
        }
        Ok(catalog)
    }

    /// Excludes the models in `leave_out`, and duplicates: downloads often have each model both as
    /// `.glb` and as `.gltf`.
    fn leave_out(&mut self, stated: &Manifest) {
        let identity = |candidate: &Candidate| {
            (candidate.model.id.name().to_owned(), candidate.shape.triangles.len())
        };
        let mut excluded = BTreeSet::new();
        for item in stated.excluded() {
            let mut covered =
                self.candidates.iter().filter(|found| item.covers(&found.model.id)).peekable();
            let is_unreadable = self.unreadable.iter().any(|(file, _)| item.covers(&whole(file)));
            let is_stand_in = stand_in_names().any(|name| item.covers(&name));
            if covered.peek().is_none() && !is_unreadable && !is_stand_in {
                let item = item.in_toml();
                self.warnings
                    .push(format!("`leave_out` lists {item}, but the kit has no such model"));
            }
            excluded.extend(covered.map(identity));
        }
        let is_wanted = |model: &ModelId| !stated.excludes(model);
        for (file, error) in std::mem::take(&mut self.unreadable) {
            match is_wanted(&whole(&file)) {
                true => self.unreadable.push((file, error)),
                false => self.set_aside(&whole(&file), EXCLUDED),
            }
        }
        let mut originals = BTreeMap::new();
        for candidate in std::mem::take(&mut self.candidates) {
            let id = &candidate.model.id;
            let first = originals.entry(identity(&candidate)).or_insert_with(|| id.clone());
            if first != id {
                self.set_aside(id, &format!("it is a copy of {first}"));
            } else if excluded.contains(&identity(&candidate)) {
                self.set_aside(id, EXCLUDED);
            } else {
                self.candidates.push(candidate);
            }
        }
    }

    fn set_aside(&mut self, model: &ModelId, reason: &str) {
        self.set_aside.push(LeftOut { model: model.clone(), reason: reason.into() });
    }

    /// The error of the first unreadable file, which may explain why no floor or wall was found.
    pub(super) fn first_fault(&self) -> Option<KitError> {
        self.unreadable.first().map(|(_, error)| error.clone())
    }

    pub fn ids(&self) -> Vec<ModelId> {
        self.candidates.iter().map(|candidate| candidate.model.id.clone()).collect()
    }

    /// Every model that is not a candidate, and why. The manifest may still name one.
    pub fn left_out(&self) -> Vec<LeftOut> {
        let unreadable = self
            .unreadable
            .iter()
            .map(|(file, error)| LeftOut { model: whole(file), reason: error.problem() });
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

/// Removes the words that nearly every name has, as in `Tomb_Wall` and `Tomb_Door`. They name the
/// kit, and say nothing of a model.
fn drop_kit_name(all: &mut [Candidate]) {
    const MIN_MODELS: usize = 3;
    const NEARLY_ALL: f32 = 0.8;
    let mut counts = BTreeMap::<&str, usize>::new();
    for word in all.iter().flat_map(|model| BTreeSet::from_iter(model.words.iter())) {
        *counts.entry(word).or_default() += 1;
    }
    // A kit of nothing but barrels or walls is not named after them.
    let spans_roles = |word: &str| {
        [WALL, FLOOR].iter().all(|role| {
            all.iter().any(|model| model.words.any(word) && model.words.without(word).any(role))
        })
    };
    counts.retain(|word, &mut count| {
        count >= MIN_MODELS && count as f32 >= all.len() as f32 * NEARLY_ALL && spans_roles(word)
    });
    let common = Vec::from_iter(counts.into_keys()).join(" ");
    for model in all {
        model.words = model.words.without(&common);
    }
}

/// Each file that is a lower level of detail, such as `wall_LOD1.glb`, with the finest of its model.
fn coarser_copies<'a>(files: &[&'a str]) -> BTreeMap<&'a str, &'a str> {
    let mut by_model = BTreeMap::<String, Vec<(usize, &str)>>::new();
    for &file in files {
        let (model, level) = split_lod(whole(file).name());
        by_model.entry(model).or_default().push((level, file));
    }
    let mut coarser = BTreeMap::new();
    for levels in by_model.values() {
        let Some(&(least, finest)) = levels.iter().min() else { continue };
        let copies = levels.iter().filter(|&&(level, _)| level > least);
        coarser.extend(copies.map(|&(_, file)| (file, finest)));
    }
    coarser
}

fn whole(file: &str) -> ModelId {
    ModelId::new(file, None)
}

/// The error message for a folder that has no usable models.
fn no_models(listed: &[String], exports: &[&str]) -> String {
    let find =
        |kinds: &[&str]| listed.iter().find(|file| kinds.contains(&extension(file).as_str()));
    if let Some(file) = find(&["dae", "blend", "stl", "usd", "usdz", "3ds", "max"]) {
        format!(
            "it has no glTF, FBX or OBJ models, only others such as {file}; \
             open them in Blender and export each as glTF 2.0 (.glb)"
        )
    } else if let Some(file) = find(&["zip", "7z", "rar"]) {
        format!("it has no models; extract {file} first")
    } else if let Some(file) = exports.first() {
        format!("it has no models, only dungeons that Undercroft exported, such as {file}")
    } else {
        "it has no .glb, .gltf, .fbx or .obj models, in it or in any folder below it".into()
    }
}

/// Adds `model` to `models`, or adds its children if it is a set of pieces.
fn unpack(model: Model, only_file: bool, models: &mut Vec<Model>) {
    if is_arrangement(model.id.name()) {
        return models.push(model);
    }
    let mut children = model.children();
    if !children.is_empty() && model.nodes().iter().any(|node| is_arrangement(&node.name)) {
        return children.into_iter().take(MAX_MODELS).for_each(|it| unpack(it, false, models));
    }
    // Exporters wrap everything in an empty node or two.
    while let [only] = &children[..] {
        children = only.children();
    }
    let words = Words::of(model.id.name());
    let named = children.iter().filter(|child| Words::of(child.id.name()).has_known_word()).count();
    let is_crowd = model.id.node.is_some() && children.len() >= CROWD;
    let is_set = children.len() >= 2
        && !children.iter().all(|child| is_one_material_of(child, &model))
        && (only_file
            || words.is_group()
            || (!words.has_known_word() && (named >= 2 || is_crowd))
            || are_side_by_side(&children));
    if is_set {
        for child in children.into_iter().take(MAX_MODELS) {
            unpack(child, false, models);
        }
    } else {
        models.push(model);
    }
}

/// Whether `child` is named for its parent and its material, as in `Cube.012_Stone_0`. Sketchfab
/// splits every model in that way.
fn is_one_material_of(child: &Model, parent: &Model) -> bool {
    let rest = child.id.name().strip_prefix(parent.id.name()).and_then(|it| it.strip_suffix("_0"));
    rest.is_some_and(|rest| child.meshes().all(|mesh| rest.ends_with(&mesh.material.name)))
}

/// Whether there are at least three models and none overlaps another's footprint.
fn are_side_by_side(models: &[Model]) -> bool {
    let boxes: Vec<Bounds> =
        models.iter().take(SPREAD_SAMPLE).map(|model| model.shape().bounds).collect();
    let apart = |a: &Bounds, b: &Bounds| {
        let gap = (a.min - b.max).max(b.min - a.max);
        gap.x.max(gap.z) > a.size().min(b.size()).max_element() * SPREAD_GAP
    };
    boxes.len() >= 3
        && boxes.iter().enumerate().all(|(i, a)| boxes[..i].iter().all(|b| apart(a, b)))
}
