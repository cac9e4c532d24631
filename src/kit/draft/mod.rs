//! A kit's manifest while it is being edited. Edits keep the comments and the order of the file.

mod cards;
mod choices;
mod document;
mod edit;
mod pick;
mod picture;
mod text;

use std::path::Path;

use strum::VariantArray;

use super::choose::{self, Catalog};
use super::folder::Sources;
use super::library::Library;
use super::manifest_file::ManifestFile;
use super::{Kit, KitError, LeftOut, Manifest, ManifestError, ModelId, Role, Validator};
use crate::files;
pub use cards::ModelCard;
pub use choices::{Alternative, Choice};

/// A kit on the disk, with a manifest that can be changed and written out again.
///
/// It writes nothing itself: save [`to_toml`](Self::to_toml) at
/// [`manifest_path`](Self::manifest_path). An edit that would break the kit is refused.
pub struct Draft {
    place: ManifestFile,
    library: Library<'static>,
    catalog: Catalog,
    models: Vec<ModelId>,
    /// Why each model is not a candidate or, for a newly drafted manifest, was not chosen.
    passed_over: Vec<LeftOut>,
    now: State,
    validator: Validator,
}

/// The manifest's text at one moment, and the kit that it gives.
struct State {
    text: String,
    stated: Manifest,
    /// `stated`, with the roles that it leaves out filled in.
    complete: Manifest,
    kit: Kit,
}

impl Draft {
    /// [`open`](Self::open), with `validator` to check the candidate pieces.
    pub(crate) fn open_with(kit: &Path, validator: Validator) -> Result<Self, KitError> {
        if Kit::built_in_name(kit).is_some() {
            return Err(KitError::file(kit, "a built-in kit cannot be edited; give a folder"));
        }
        let place = ManifestFile::find(kit)?;
        let text = files::decode(&place.bytes).into_owned();
        Self::new(place, text, validator)
    }

    /// [`for_folder`](Self::for_folder), with `validator` to check the candidate pieces.
    pub(crate) fn for_folder_with(
        folder: &Path,
        manifest_path: &Path,
        validator: Validator,
    ) -> Result<Self, KitError> {
        let (place, head) = match files::is_folder(folder) {
            true => begin_for_folder(folder, manifest_path)?,
            false => begin_for_zip(folder, manifest_path)?,
        };
        let mut draft = Self::new(place, head, validator)?;
        draft.passed_over.extend_from_slice(draft.now.kit.left_out());
        draft.write_out()?;
        Ok(draft)
    }

    /// Writes the chosen pieces into the text. A role with no model is left out, so that one can be
    /// chosen after the walls change. If loading would choose one now, it is written empty.
    fn write_out(&mut self) -> Result<(), KitError> {
        let State { text: head, complete, kit, .. } = &self.now;
        let written = |pinned: &[Role]| format!("{head}{}", text::body(complete, kit, pinned));
        let again = State::of(written(&[]), &self.place, &mut self.library, self.validator)?;
        let count = |manifest: &Manifest, role| manifest.entries(role).map_or(0, <[_]>::len);
        let differs =
            |role: &Role| count(complete, *role) == 0 && count(&again.complete, *role) > 0;
        let text = written(&Vec::from_iter(Role::VARIANTS.iter().copied().filter(differs)));
        self.now.stated = self.place.parse(&text)?;
        self.now.text = text;
        Ok(())
    }

    fn new(place: ManifestFile, text: String, validator: Validator) -> Result<Self, KitError> {
        let mut library = Library::new(place.folder(&place.parse(&text)?)?);
        let now = State::of(text, &place, &mut library, validator)?;
        let catalog = Catalog::of(&mut library, &Manifest::default()).unwrap_or_default();
        Ok(Self {
            place,
            library,
            models: catalog.ids(),
            passed_over: catalog.left_out(),
            catalog,
            now,
            validator,
        })
    }

    /// Reads the files again. Unsaved edits are kept, unless the manifest has changed on the disk.
    /// After an error, the draft is unchanged.
    pub fn reload(&mut self) -> Result<(), KitError> {
        let saved = ManifestFile::at(self.place.manifest.clone())?;
        let text = match saved.bytes == self.place.bytes {
            true => self.now.text.clone(),
            false => files::decode(&saved.bytes).into_owned(),
        };
        let mut fresh = Self::new(saved, text, self.validator)?;
        if fresh.now.text == self.now.text {
            let is_in_both = |model| self.models.contains(model) && fresh.models.contains(model);
            let reasons = self.passed_over.iter().filter(|unused| is_in_both(&unused.model));
            fresh.passed_over.extend(reasons.cloned());
        }
        *self = fresh;
        Ok(())
    }

    /// The kit, with the edits so far.
    pub fn kit(&self) -> Kit {
        self.now.kit.clone()
    }

    /// Every model below the root.
    pub fn models(&self) -> &[ModelId] {
        &self.models
    }

    /// Where the manifest is, or is to be saved.
    pub fn manifest_path(&self) -> &Path {
        &self.place.manifest
    }

    /// The manifest, with the edits so far.
    pub fn to_toml(&self) -> String {
        self.now.text.clone()
    }

    fn wrong(&self, problem: impl ToString) -> KitError {
        KitError::Manifest {
            path: self.place.manifest.clone(),
            problem: ManifestError(problem.to_string()),
        }
    }
}

/// The location and the first lines of a new manifest.
fn begin_for_folder(folder: &Path, manifest: &Path) -> Result<(ManifestFile, String), KitError> {
    let place = ManifestFile { manifest: manifest.into(), bytes: Vec::new(), archive: None };
    let whole = |path: &Path| files::canonical(path).map_err(|error| KitError::file(path, error));
    let (home, folder) = (whole(&place.root(&Manifest::default()))?, whole(folder)?);
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    Ok((place, text::head(&name, folder.strip_prefix(home).unwrap_or(&folder))))
}

fn begin_for_zip(zip: &Path, manifest: &Path) -> Result<(ManifestFile, String), KitError> {
    let place = ManifestFile { bytes: Vec::new(), ..ManifestFile::find(zip)? };
    if place.archive.as_ref().is_none_or(|archive| archive.path != zip) {
        return Err(KitError::file(zip, "it is not a folder"));
    }
    if place.manifest != manifest {
        let problem = format!("a zip file's manifest must be {}", place.manifest.display());
        return Err(KitError::file(manifest, problem));
    }
    let head = text::head(&place.name(), Path::new(""));
    Ok((place, head))
}

impl State {
    fn of(
        text: String,
        place: &ManifestFile,
        library: &mut Library,
        validator: Validator,
    ) -> Result<Self, KitError> {
        let stated = place.parse(&text)?;
        let (complete, kit) = choose::kit(&stated, library, &place.name(), validator)?;
        let sources = Sources(place.files().chain(library.sources()).collect());
        Ok(Self { text, stated, complete, kit: Kit { sources, ..kit } })
    }
}
