//! A kit's manifest while it is being edited. Edits keep the comments and the order of the file.

mod cards;
mod document;
mod edit;
mod text;

use std::path::Path;

use strum::VariantArray;

use super::choose::{self, Catalog};
use super::library::Library;
use super::place::Place;
use super::{Judge, Kit, KitError, LeftOut, Manifest, ManifestError, ModelId, Role};
use crate::files;
pub use cards::ModelCard;

/// A kit on the disk, with a manifest that can be changed and written out again.
///
/// It writes nothing itself: save [`to_toml`](Self::to_toml) at
/// [`manifest_path`](Self::manifest_path). An edit that would break the kit is refused.
pub struct Draft {
    place: Place,
    library: Library<'static>,
    models: Vec<ModelId>,
    /// Why each model is no candidate or, if the manifest was drafted, was not chosen then.
    passed_over: Vec<LeftOut>,
    now: Version,
    judge: Judge,
}

/// One state of the manifest, and what comes of it.
struct Version {
    text: String,
    stated: Manifest,
    /// With the roles that it leaves out chosen.
    complete: Manifest,
    kit: Kit,
}

impl Draft {
    /// [`open`](Self::open), with `judge` to try the pieces.
    pub(crate) fn open_with(kit: &Path, judge: Judge) -> Result<Self, KitError> {
        if Kit::built_in_name(kit).is_some() {
            return Err(KitError::file(kit, "a built-in kit cannot be edited; give a folder"));
        }
        let place = Place::find(kit)?;
        if place.bytes.is_empty() {
            return Self::for_folder_with(
                &place.root(&Manifest::default()),
                &place.manifest,
                judge,
            );
        }
        let text = files::decode(&place.bytes).into_owned();
        Self::new(place, text, judge)
    }

    /// [`for_folder`](Self::for_folder), with `judge` to try the pieces.
    pub(crate) fn for_folder_with(
        folder: &Path,
        manifest_path: &Path,
        judge: Judge,
    ) -> Result<Self, KitError> {
        let (place, head) = match files::is_folder(folder) {
            true => begin_for_folder(folder, manifest_path)?,
            false => begin_for_zip(folder, manifest_path)?,
        };
        let mut draft = Self::new(place, head, judge)?;
        draft.passed_over.extend_from_slice(draft.now.kit.left_out());
        draft.write_out()?;
        Ok(draft)
    }

    /// Adds what was chosen to the text. A role that got no model is left to be chosen again, in
    /// case a change to the walls lets one fit, unless it would get one even now.
    fn write_out(&mut self) -> Result<(), KitError> {
        let Version { text: head, complete, kit, .. } = &self.now;
        let written = |pinned: &[Role]| format!("{head}{}", text::body(complete, kit, pinned));
        let again = Version::of(written(&[]), &self.place, &mut self.library, self.judge)?;
        let count = |manifest: &Manifest, role| manifest.entries(role).map_or(0, <[_]>::len);
        let differs =
            |role: &Role| count(complete, *role) == 0 && count(&again.complete, *role) > 0;
        let text = written(&Vec::from_iter(Role::VARIANTS.iter().copied().filter(differs)));
        self.now.stated = self.place.parse(&text)?;
        self.now.text = text;
        Ok(())
    }

    fn new(place: Place, text: String, judge: Judge) -> Result<Self, KitError> {
        let mut library = Library::new(place.folder(&place.parse(&text)?)?);
        let now = Version::of(text, &place, &mut library, judge)?;
        let catalog = Catalog::of(&mut library, &Manifest::default()).unwrap_or_default();
        Ok(Self {
            place,
            library,
            models: catalog.ids(),
            passed_over: catalog.left_out(),
            now,
            judge,
        })
    }

    /// Reads the files again. Edits that are not saved are kept, unless the manifest has changed
    /// on the disk. After an error, the draft is as it was.
    pub fn reload(&mut self) -> Result<(), KitError> {
        let saved = Place::at(self.place.manifest.clone())?;
        let text = match saved.bytes == self.place.bytes {
            true => self.now.text.clone(),
            false => files::decode(&saved.bytes).into_owned(),
        };
        let mut fresh = Self::new(saved, text, self.judge)?;
        if fresh.now.text == self.now.text {
            let was_candidate =
                |it: &LeftOut| self.models.contains(&it.model) && fresh.models.contains(&it.model);
            let reasons: Vec<_> =
                self.passed_over.iter().filter(|it| was_candidate(it)).cloned().collect();
            fresh.passed_over.extend(reasons);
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

/// The place of a new manifest, and its first lines.
fn begin_for_folder(folder: &Path, manifest: &Path) -> Result<(Place, String), KitError> {
    let place = Place { manifest: manifest.into(), bytes: Vec::new(), archive: None };
    let whole = |path: &Path| files::canonical(path).map_err(|error| KitError::file(path, error));
    let (home, folder) = (whole(&place.root(&Manifest::default()))?, whole(folder)?);
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    Ok((place, text::head(&name, folder.strip_prefix(home).unwrap_or(&folder))))
}

fn begin_for_zip(zip: &Path, manifest: &Path) -> Result<(Place, String), KitError> {
    let place = Place { bytes: Vec::new(), ..Place::find(zip)? };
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

impl Version {
    fn of(
        text: String,
        place: &Place,
        library: &mut Library,
        judge: Judge,
    ) -> Result<Self, KitError> {
        let stated = place.parse(&text)?;
        let (complete, kit) = choose::kit(&stated, library, &place.name(), judge)?;
        Ok(Self { text, stated, complete, kit })
    }
}
