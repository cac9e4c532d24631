//! The models of one kit. Each file is read once, however many pieces use it.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::folder::{Folder, confine};
use super::model::Model;
use super::read::{self, Store};
use super::{KitError, Mesh};

const MAX_TRIANGLES: usize = 20_000_000;

pub(super) struct Library<'a> {
    pub folder: Folder<'a>,
    store: Store,
    files: BTreeMap<String, Result<Model, KitError>>,
    triangles: usize,
}

impl<'a> Library<'a> {
    pub fn new(folder: Folder<'a>) -> Self {
        Self { folder, store: Store::default(), files: BTreeMap::new(), triangles: 0 }
    }

    /// Reads those of `files` that have not been read, on all cores.
    pub fn read<'f>(&mut self, files: impl IntoIterator<Item = &'f str>) {
        let mut new: Vec<_> =
            files.into_iter().filter(|file| !self.files.contains_key(*file)).collect();
        new.sort_unstable();
        new.dedup();
        // In batches, so that which files are over the limit does not depend on the threads.
        for batch in new.chunks(32) {
            let read = |&file: &&str| (file.to_owned(), self.read_one(file));
            let read: Vec<_> = batch.par_iter().map(read).collect();
            let meshes = read.iter().flat_map(|(_, model)| model).flat_map(Model::meshes);
            self.triangles += meshes.map(|mesh| mesh.indices.len() / 3).sum::<usize>();
            self.files.extend(read);
        }
    }

    fn read_one(&self, file: &str) -> Result<Model, KitError> {
        if self.triangles > MAX_TRIANGLES {
            return Err(
                self.error(file, format!("the kit is over the limit of {MAX_TRIANGLES} triangles"))
            );
        }
        let path = confine("", file).map_err(|why| KitError::file(file, why))?;
        let nodes = read::nodes(&self.folder, &self.store, &path);
        Ok(Model::whole(&path, nodes.map_err(|problem| self.error(&path, problem))?.into()))
    }

    /// A file, or one node of it.
    pub fn model(&self, file: &str, node: Option<&str>) -> Result<Model, KitError> {
        let whole = self.files.get(file).cloned().unwrap_or_else(|| self.read_one(file))?;
        match node {
            Some(name) => whole.node(name).map_err(|problem| self.error(file, problem)),
            None => Ok(whole),
        }
    }

    /// Copies of some meshes of `model`, with pixels in their textures.
    pub fn decoded<'m>(
        &self,
        model: &Model,
        meshes: impl IntoIterator<Item = &'m Mesh>,
    ) -> Result<Vec<Mesh>, KitError> {
        let decoded = |mesh: &Mesh| {
            Ok(Mesh { material: self.store.decoded(&mesh.material)?, ..mesh.clone() })
        };
        let meshes: Result<_, String> = meshes.into_iter().map(decoded).collect();
        meshes.map_err(|problem| self.error(&model.id.file, problem))
    }

    pub fn decode_images(&self, model: &Model) -> Result<(), KitError> {
        let decoded =
            model.meshes().try_for_each(|mesh| self.store.decoded(&mesh.material).map(drop));
        decoded.map_err(|problem| self.error(&model.id.file, problem))
    }

    pub fn error(&self, file: &str, problem: impl ToString) -> KitError {
        KitError::file(self.folder.path.join(file), problem)
    }
}
