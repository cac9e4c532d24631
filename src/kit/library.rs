//! The models of one kit. Each file is decoded once, however many pieces use it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::folder::{Folder, confine};
use super::limits::{MAX_KIT_BYTES, MAX_KIT_TRIANGLES, MIB};
use super::model::Model;
use super::read::{self, Store, Survey};
use super::style::Style;
use super::{KitError, Manifest, Mesh};

pub(super) struct Library<'a> {
    pub folder: Folder<'a>,
    store: Arc<Store>,
    files: BTreeMap<String, Result<Model, KitError>>,
    /// Dungeons that Undercroft wrote. One is read only if a manifest names it.
    exports: BTreeSet<String>,
    triangles: u64,
    /// The bytes of each model, buffer and image.
    sizes: BTreeMap<String, u64>,
    stay_unlit: bool,
    /// The files that show the kit's style, if not all do.
    named: Option<BTreeSet<String>>,
    style: OnceLock<Style>,
}

impl<'a> Library<'a> {
    pub fn new(folder: Folder<'a>) -> Self {
        let (store, files, exports, sizes, named, style) = Default::default();
        Self { folder, store, files, exports, triangles: 0, sizes, stay_unlit: false, named, style }
    }

    /// Reads the files that a manifest names, and draws materials as it says from now on.
    pub fn read_named(&mut self, manifest: &Manifest) -> Result<(), KitError> {
        self.stay_unlit = manifest.unlit;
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

    /// Reads those of `files` that have not been read, on all cores. If that would take the kit
    /// over a limit, it reads none.
    pub fn read<'f>(&mut self, files: impl IntoIterator<Item = &'f str>) -> Result<(), KitError> {
        let is_new = |file: &&str| !self.files.contains_key(*file) && !self.is_export(file);
        let new: BTreeSet<_> = files.into_iter().filter(is_new).collect();
        let surveys: Vec<_> = new.into_par_iter().map(|file| (file, self.survey(file))).collect();
        self.admit(surveys.iter().flat_map(|(_, survey)| survey.iter().flatten()))?;
        let mut sound = Vec::new();
        for (file, survey) in surveys {
            match survey {
                Ok(Some(_)) => sound.push(file),
                Ok(None) => _ = self.exports.insert(file.into()),
                Err(error) => _ = self.files.insert(file.into(), Err(error)),
            }
        }
        let read: Vec<_> =
            sound.par_iter().map(|&file| (file.into(), self.read_one(file))).collect();
        self.files.extend(read);
        self.style.take();
        Ok(())
    }

    /// Whether a file that [`read`](Self::read) was given is a dungeon that Undercroft wrote.
    pub fn is_export(&self, file: &str) -> bool {
        self.exports.contains(file)
    }

    /// Every model that has been looked at, sound or not, with its buffers and images.
    pub fn sources(&self) -> impl Iterator<Item = PathBuf> {
        let files: BTreeSet<_> = self.files.keys().chain(self.sizes.keys()).collect();
        files.into_iter().filter_map(|file| self.folder.locate(&confine("", file).ok()?))
    }

    fn survey(&self, file: &str) -> Result<Option<Survey>, KitError> {
        let path = confine("", file).map_err(|why| KitError::file(file, why))?;
        Survey::of(&self.folder, &path).map_err(|problem| self.error(&path, problem))
    }

    /// Counts these files toward the kit's limits.
    fn admit<'s>(&mut self, surveys: impl Iterator<Item = &'s Survey>) -> Result<(), KitError> {
        let (mut triangles, mut sizes) = (self.triangles, self.sizes.clone());
        for survey in surveys {
            triangles += survey.triangles;
            sizes.extend(survey.files.clone());
        }
        let over = |limit: String| {
            let advice = "move the models that it does not need out of the folder";
            Err(KitError::file(
                &self.folder.path,
                format!("it is over the limit of {limit}; {advice}"),
            ))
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
        Ok(Model::whole(&path, contents.map_err(|problem| self.error(&path, problem))?))
    }

    /// A file, or one node of it.
    pub fn model(&self, file: &str, node: Option<&str>) -> Result<Model, KitError> {
        let whole = self.files.get(file).cloned().unwrap_or_else(|| self.read_one(file))?;
        match node {
            Some(name) => whole.node(name).map_err(|problem| self.error(file, problem)),
            None => Ok(whole),
        }
    }

    /// Copies of some meshes as they are drawn, with pixels in their textures.
    pub fn finished<'m>(&self, meshes: impl IntoIterator<Item = &'m Mesh>) -> Vec<Mesh> {
        self.finisher().finish(meshes)
    }

    /// What [`finished`](Self::finished) does, for use without the library.
    pub fn finisher(&self) -> Finisher {
        Finisher { store: self.store.clone(), stay_unlit: self.stay_unlit }
    }

    /// As the folder shows it, or the named files if the manifest leaves nothing to be chosen.
    pub fn style(&self) -> Style {
        *self.style.get_or_init(|| {
            let counts =
                |file: &String| self.named.as_ref().is_none_or(|named| named.contains(file));
            Style::of(
                &self.folder.name,
                self.files.iter().filter(|(file, _)| counts(file)).flat_map(|(_, model)| model),
            )
        })
    }

    /// What had to be left out of the models that a manifest names. Many may lack one image, so
    /// each loss is told once.
    pub fn warnings(&self, manifest: &Manifest) -> Vec<String> {
        let mut losers = BTreeMap::<String, BTreeSet<String>>::new();
        for (file, node) in manifest.models() {
            let Ok(model) = self.model(file, node) else { continue };
            let damage = model.meshes().flat_map(|mesh| self.store.damage(&mesh.material));
            for note in damage.chain(model.notes().iter().cloned()) {
                losers.entry(note).or_default().insert(file.into());
            }
        }
        let warning = |(note, files): (String, BTreeSet<String>)| {
            let first = files.first().cloned().unwrap_or_default();
            match files.len() - 1 {
                0 => format!("{first}: {note}"),
                more => format!("{first} and {more} more: {note}"),
            }
        };
        losers.into_iter().map(warning).collect()
    }

    pub fn error(&self, file: &str, problem: impl ToString) -> KitError {
        KitError::file(self.folder.path.join(file), problem)
    }
}

/// Turns meshes as they were read into meshes as they are drawn.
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
