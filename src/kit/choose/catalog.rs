//! Every model below a kit's root, with files that hold a whole set of pieces taken apart.

use std::collections::BTreeSet;

use rayon::prelude::*;
use strum::VariantArray;

use crate::kit::fit::frame::Part;
use crate::kit::folder::extension;
use crate::kit::library::Library;
use crate::kit::manifest::Entry;
use crate::kit::model::Model;
use crate::kit::names::Words;
use crate::kit::shape::Shape;
use crate::kit::{Bounds, KitError, Manifest, ModelId, Role};

const MAX_MODELS: usize = 5000;
const MAX_WARNINGS: usize = 10;

pub(super) struct Candidate {
    pub model: Model,
    pub words: Words,
    pub shape: Shape,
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
        Self { words, shape: model.shape(), model }
    }

    pub fn entry(&self) -> Entry {
        let ModelId { file, node } = self.model.id.clone();
        Entry { file: Some(file), node, ..Entry::default() }
    }

    pub fn is(&self, entry: &Entry) -> bool {
        entry.file.as_ref() == Some(&self.model.id.file) && entry.node == self.model.id.node
    }

    /// Its nodes that have triangles.
    pub fn parts(&self) -> Vec<Part> {
        let solid = self.model.nodes().iter().filter(|node| !node.meshes.is_empty());
        solid.map(|node| Part { meshes: node.meshes.clone(), pivot: None }).collect()
    }

    /// Less for a shorter name, since `wall` is plainer than `wall_cracked`; then for a whole file,
    /// and for fewer triangles.
    pub fn fussiness(&self) -> f32 {
        self.words.details().count() as f32
            + if self.model.id.node.is_some() { 0.3 } else { 0.0 }
            + (self.shape.triangles.len() as f32).ln() / 100.0
    }
}

#[derive(Default)]
pub(in crate::kit) struct Catalog {
    pub(super) candidates: Vec<Candidate>,
    unreadable: Vec<KitError>,
}

impl Catalog {
    pub fn of(library: &mut Library) -> Result<Self, KitError> {
        let listed = library.folder.list()?;
        let is_model = |file: &&str| matches!(extension(file).as_str(), "glb" | "gltf");
        let files: Vec<_> = listed.iter().map(String::as_str).filter(is_model).collect();
        let wrong = |problem: String| Err(KitError::file(&library.folder.path, problem));
        match files.len() {
            0 => return wrong(no_models(&listed)),
            1..=MAX_MODELS => {}
            _ => return wrong(format!("it holds over {MAX_MODELS} models; give one kit's folder")),
        }
        library.read(files.iter().copied());
        let mut catalog = Self::default();
        let mut models = Vec::new();
        for file in &files {
            match library.model(file, None) {
                Ok(model) => unpack(model, files.len() == 1, &mut models),
                Err(error) => catalog.unreadable.push(error),
            }
        }
        // Downloads often have each model twice, as `.glb` and as `.gltf`.
        let mut seen = BTreeSet::new();
        catalog.candidates = models.into_par_iter().map(Candidate::new).collect();
        catalog
            .candidates
            .retain(|it| seen.insert((it.model.id.name().to_owned(), it.shape.triangles.len())));
        Ok(catalog)
    }

    /// Why there may be nothing to build with.
    pub(super) fn first_fault(&self) -> Option<KitError> {
        self.unreadable.first().cloned()
    }

    pub fn ids(&self) -> Vec<ModelId> {
        self.candidates.iter().map(|candidate| candidate.model.id.clone()).collect()
    }

    /// Drops those files that `manifest` uses whose images cannot be decoded. Returns whether any were.
    pub(super) fn drop_damaged(&mut self, manifest: &Manifest, library: &Library) -> bool {
        let entries = Role::VARIANTS.iter().filter_map(|&role| manifest.entries(role)).flatten();
        let files = entries
            .flat_map(|entry| entry.leaves().iter().map(|leaf| &leaf.file).chain([&entry.file]));
        let files: BTreeSet<_> = files.flatten().collect();
        let before = self.candidates.len();
        self.candidates.retain(|Candidate { model, .. }| {
            let damage = files
                .contains(&model.id.file)
                .then(|| library.decode_images(model).err())
                .flatten();
            let sound = damage.is_none();
            self.unreadable.extend(damage);
            sound
        });
        self.candidates.len() < before
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let shown =
            self.unreadable.iter().take(MAX_WARNINGS).map(|error| format!("skipped {error}"));
        let more = self.unreadable.len().saturating_sub(MAX_WARNINGS);
        shown
            .chain((more > 0).then(|| format!("skipped {more} more models that cannot be read")))
            .collect()
    }
}

fn no_models(listed: &[String]) -> String {
    let find =
        |kinds: &[&str]| listed.iter().find(|file| kinds.contains(&extension(file).as_str()));
    if let Some(file) = find(&["fbx", "obj", "dae", "blend", "stl", "usd", "usdz", "3ds", "max"]) {
        format!(
            "it has no glTF models, only others such as {file}; get the kit's glTF download, or \
             open them in Blender and export each as glTF 2.0 (.glb)"
        )
    } else if let Some(file) = find(&["zip", "7z", "rar"]) {
        format!("it has no glTF models; extract {file} first")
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
    let boxes: Vec<Bounds> = models.iter().take(64).map(|model| model.shape().bounds).collect();
    let apart = |a: &Bounds, b: &Bounds| {
        let gap = (a.min - b.max).max(b.min - a.max);
        gap.x.max(gap.z) > a.size().min(b.size()).max_element() * 0.1
    };
    boxes.len() >= 3
        && boxes.iter().enumerate().all(|(i, a)| boxes[..i].iter().all(|b| apart(a, b)))
}
