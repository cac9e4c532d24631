//! A cache of one kit's models. Each file is decoded once, however many pieces use it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::folder::{Folder, confine};
use super::limits::{MAX_KIT_BYTES, MAX_KIT_TRIANGLES, MIB};
use super::manifest::Up;
use super::model::Model;
use super::read::{self, FileCost, Store};
use super::style::Style;
use super::{KitError, Manifest, Mesh};

pub(super) struct Library<'a> {
    pub folder: Folder<'a>,
    store: Arc<Store>,
    files: BTreeMap<String, Result<Model, KitError>>,
    /// Dungeons that Undercroft wrote. One is read only if a manifest names it.
    exports: BTreeSet<String>,
    triangles: u64,
    /// The size in bytes of each model, buffer and image file.
    sizes: BTreeMap<String, u64>,
    stay_unlit: bool,
    /// The axis that is up in the files. The cached models are turned to have Y up.
    up: Up,
    /// The files that the kit's style is guessed from. `None` for all of them.
    named: Option<BTreeSet<String>>,
    style: OnceLock<Style>,
}

impl<'a> Library<'a> {
    pub fn new(folder: Folder<'a>) -> Self {
        let (store, files, exports, sizes, named, style, up) = Default::default();
        Self {
            folder,
            store,
            files,
            exports,
            triangles: 0,
            sizes,
            stay_unlit: false,
            up,
            named,
            style,
        }
    }

    /// Reads the files that a manifest names, and applies its `unlit` and `up` from now on.
    pub fn read_named(&mut self, manifest: &Manifest) -> Result<(), KitError> {
        self.stay_unlit = manifest.unlit;
        self.set_up(manifest.up.unwrap_or_default());
        let named = manifest.models().map(|(file, _)| file.to_owned());
        self.named = (!manifest.is_open()).then(|| named.collect());
        self.read(manifest.models().map(|(file, _)| file))?;
        for (file, _) in manifest.models() {
            if self.exports.remove(file) {
                self.files.insert(file.into(), self.read_one(file));
            }
        }
        Ok(())
    }

    /// Turns every model, now and from now on, so that this axis of its file is up.
    pub fn set_up(&mut self, up: Up) {
        if up != self.up {
            let turn = up.to_y() * self.up.to_y().inverse();
            for model in self.files.values_mut().flatten() {
                *model = model.turned(turn);
            }
            self.up = up;
        }
    }

    /// Whether its models differ from their files by a turn.
    pub fn is_turned(&self) -> bool {
        self.up != Up::Y
    }

    /// Reads those of `files` that are not cached, in parallel. If that would take the kit over a
    /// limit, it reads none.
    pub fn read<'f>(&mut self, files: impl IntoIterator<Item = &'f str>) -> Result<(), KitError> {
        let is_new = |file: &&str| !self.files.contains_key(*file) && !self.is_export(file);
        let new: BTreeSet<_> = files.into_iter().filter(is_new).collect();
        let costs: Vec<_> = new.into_par_iter().map(|file| (file, self.cost(file))).collect();
        self.count_toward_limits(costs.iter().flat_map(|(_, cost)| cost.iter().flatten()))?;
        let mut valid = Vec::new();
        for (file, cost) in costs {
            match cost {
                Ok(Some(_)) => valid.push(file),
                Ok(None) => _ = self.exports.insert(file.into()),
                Err(error) => _ = self.files.insert(file.into(), Err(error)),
            }
        }
        let read: Vec<_> =
            valid.par_iter().map(|&file| (file.into(), self.read_one(file))).collect();
        self.files.extend(read);
        self.style.take();
        Ok(())
    }

    /// Whether a file that [`read`](Self::read) was given is a dungeon that Undercroft wrote.
    pub fn is_export(&self, file: &str) -> bool {
        self.exports.contains(file)
    }

    /// The path of every model that was opened, valid or not, and of its buffers and images.
    pub fn sources(&self) -> impl Iterator<Item = PathBuf> {
        let files: BTreeSet<_> = self.files.keys().chain(self.sizes.keys()).collect();
        files.into_iter().filter_map(|file| self.folder.locate(&confine("", file).ok()?))
    }

    fn cost(&self, file: &str) -> Result<Option<FileCost>, KitError> {
        let path = confine("", file).map_err(|why| KitError::file(file, why))?;
        read::cost(&self.folder, &path).map_err(|problem| self.error(&path, problem))
    }

    /// Counts these files toward the kit's limits.
    fn count_toward_limits<'s>(
        &mut self,
        costs: impl Iterator<Item = &'s FileCost>,
    ) -> Result<(), KitError> {
        let (mut triangles, mut sizes) = (self.triangles, self.sizes.clone());
        for cost in costs {
            triangles += cost.triangles;
            sizes.extend(cost.files.clone());
        }
        let over = |limit: String| {
            let advice = "move the models that it does not need out of the folder";
            let problem = format!("it is over the limit of {limit}; {advice}");
            Err(KitError::file(&self.folder.path, problem))
        };
        if triangles > MAX_KIT_TRIANGLES {
            return over(format!("{MAX_KIT_TRIANGLES} triangles"));
        }
        if sizes.values().sum::<u64>() > MAX_KIT_BYTES {
            return over(format!("{} MiB of models and images", MAX_KIT_BYTES / MIB));
        }
        (self.triangles, self.sizes) = (triangles, sizes);
        Ok(())
    }

    fn read_one(&self, file: &str) -> Result<Model, KitError> {
        let path = confine("", file).map_err(|why| KitError::file(file, why))?;
        let contents = read::contents(&self.folder, &self.store, &path);
        let model = Model::whole(&path, contents.map_err(|problem| self.error(&path, problem))?);
        Ok(if self.is_turned() { model.turned(self.up.to_y()) } else { model })
    }

    /// A file, or one node of it.
    pub fn model(&self, file: &str, node: Option<&str>) -> Result<Model, KitError> {
        let whole = self.files.get(file).cloned().unwrap_or_else(|| self.read_one(file))?;
        match node {
            Some(name) => whole.node(name).map_err(|problem| self.error(file, problem)),
            None => Ok(whole),
        }
    }

    /// Copies of `meshes` that are ready to draw, with their textures decoded.
    pub fn finished<'m>(&self, meshes: impl IntoIterator<Item = &'m Mesh>) -> Vec<Mesh> {
        self.finisher().finish(meshes)
    }

    /// A handle that does the work of [`finished`](Self::finished) without the library.
    pub fn finisher(&self) -> Finisher {
        Finisher { store: self.store.clone(), stay_unlit: self.stay_unlit }
    }

    /// The kit's style, guessed from the folder, or from the named files if every role is stated.
    pub fn style(&self) -> Style {
        *self.style.get_or_init(|| {
            let counts =
                |file: &String| self.named.as_ref().is_none_or(|named| named.contains(file));
            Style::of(
                &self.folder.name,
                self.files.iter().filter(|(file, _)| counts(file)).flat_map(|(_, model)| model),
                &self.finisher(),
            )
        })
    }

    /// Warnings about what was skipped in the models that a manifest names. Many models may lack
    /// the same image, so each problem is reported once.
    pub fn warnings(&self, manifest: &Manifest) -> Vec<String> {
        let mut affected = BTreeMap::<String, BTreeSet<String>>::new();
        for (file, node) in manifest.models() {
            let Ok(model) = self.model(file, node) else { continue };
            let damage = model.meshes().flat_map(|mesh| self.store.damage(&mesh.material));
            for note in damage.chain(model.notes().iter().cloned()) {
                affected.entry(note).or_default().insert(file.into());
            }
        }
        let warning = |(note, files): (String, BTreeSet<String>)| {
            let first = files.first().cloned().unwrap_or_default();
            match files.len() - 1 {
                0 => format!("{first}: {note}"),
                more => format!("{first} and {more} more: {note}"),
            }
        };
        affected.into_iter().map(warning).collect()
    }

    pub fn error(&self, file: &str, problem: impl ToString) -> KitError {
        KitError::file(self.folder.path.join(file), problem)
    }
}

/// Makes meshes ready to draw, by decoding their textures.
#[derive(Clone)]
pub(super) struct Finisher {
    store: Arc<Store>,
    stay_unlit: bool,
}

impl Finisher {
    pub fn finish<'m>(&self, meshes: impl IntoIterator<Item = &'m Mesh>) -> Vec<Mesh> {
        let finished = |mesh: &Mesh| Mesh {
            material: self.store.finished(&mesh.material, self.stay_unlit),
            ..mesh.clone()
        };
        meshes.into_iter().map(finished).collect()
    }
}
