//! The list of kits, and swapping one for another.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use undercroft::kit::KitError;
use undercroft::layout::SavedKit;
use undercroft::plugin::DungeonKit;
use undercroft::{Kit, Layout};

use super::MainDungeon;
use super::errand::{Errand, Errands};
use super::notice::Notice;
use super::panel::theme;
use super::survey::Survey;
use super::workshop::Workshop;
use crate::program::Failure;
use crate::program::room_kits::{RoomKit, is_built_in};
use crate::viewer::platform::Wanted;

const LONGEST_LABEL: usize = 28;

/// Moves on to the next kit of the list.
#[derive(Event, Clone)]
pub struct NextKit;

/// Loads a kit, or loads it again, and adds it to the list if it is new and good.
#[derive(Event, Clone)]
pub struct UseKit(pub PathBuf);

/// The kits on offer: the built-in ones, and the user's.
#[derive(Resource)]
pub struct Shelf {
    kits: Vec<PathBuf>,
    /// The kit on screen.
    pub current: PathBuf,
    /// The kit last asked for. It differs while it loads, and if it is broken.
    pub wanted: PathBuf,
    /// What a saved dungeon is to know of the kit on screen.
    record: SavedKit,
    /// The kit that the dungeon was saved with, while another stands in for it.
    pub awaited: Option<SavedKit>,
    cell_size: Option<f32>,
}

impl Shelf {
    /// The first of `given` is on screen, as `kit`.
    pub fn new(
        given: Vec<PathBuf>,
        kit: &Kit,
        awaited: Option<SavedKit>,
        cell_size: Option<f32>,
    ) -> Self {
        let current = given.first().cloned().unwrap_or_default();
        let (wanted, record) = (current.clone(), SavedKit::of(kit, &current));
        let mut shelf = Self { kits: Vec::new(), current, wanted, record, awaited, cell_size };
        given
            .into_iter()
            .chain(Kit::BUILT_IN.iter().map(PathBuf::from))
            .for_each(|kit| shelf.add(kit));
        shelf
    }

    pub fn kits(&self) -> &[PathBuf] {
        &self.kits
    }

    /// Makes `levels` name their kit, for saving. One that only stands in does not take its place.
    pub fn name_kit_in(&self, levels: &mut Layout) {
        levels.set_saved_kit(Some(self.awaited.as_ref().unwrap_or(&self.record).clone()));
    }

    /// Turns to the kit that a dungeon was `saved` with. Gives what to load, if that can be found.
    pub fn ask_for(&mut self, saved: Option<&SavedKit>) -> Option<PathBuf> {
        let found = saved.and_then(|saved| self.find(saved));
        let size = self.cell_size.or(saved.and_then(|saved| saved.cell_size));
        let is_there = found.as_ref() == Some(&self.current)
            && self.wanted == self.current
            && size.is_none_or(|size| Some(size) == self.record.cell_size);
        self.awaited = saved.filter(|_| !is_there).cloned();
        found.filter(|_| !is_there)
    }

    /// One that is on the shelf keeps its spelling there, and with that its changes in the
    /// workshop. One that is no longer in its place is known by its name.
    fn find(&self, saved: &SavedKit) -> Option<PathBuf> {
        let place = saved.find();
        if place.as_deref().is_some_and(is_built_in) {
            return place;
        }
        let whole = place.as_ref().and_then(|place| place.canonicalize().ok());
        let is_it = |kit: &&PathBuf| match &whole {
            Some(whole) => kit.canonicalize().is_ok_and(|it| it == *whole),
            None => RoomKit::at(kit).name == saved.name,
        };
        self.kits.iter().filter(|kit| !is_built_in(kit)).find(is_it).cloned().or(place)
    }

    fn add(&mut self, kit: PathBuf) {
        if !self.kits.contains(&kit) {
            self.kits.push(kit);
        }
    }

    /// Loads a kit in the background, and puts it on screen as the one at `path`.
    pub fn load(
        &mut self,
        path: PathBuf,
        errands: &mut Errands,
        load: impl FnOnce() -> Result<Kit, KitError> + Send + 'static,
    ) {
        let (cell_size, awaited) = (self.cell_size, self.awaited.clone());
        self.wanted = path.clone();
        errands.cancel(Errand::RoomKit);
        let work = move || {
            let kit = load()?;
            match cell_size.or_else(|| awaited?.cell_size_for(&kit)) {
                Some(metres) => kit.with_cell_size(metres),
                None => Ok(kit),
            }
        };
        errands.start(Errand::Kit, work, move |kit, world| match kit {
            Ok(kit) => _ = world.run_system_cached_with(put_on_screen, (path, kit)),
            Err(error) => world.trigger(Notice::from(Failure::from(error))),
        });
    }
}

pub fn plugin(app: &mut App) {
    app.add_observer(next_kit).add_observer(use_kit);
}

fn next_kit(_: On<NextKit>, mut commands: Commands, shelf: Res<Shelf>) {
    let at = shelf.kits.iter().position(|kit| *kit == shelf.wanted).map_or(0, |at| at + 1);
    commands.trigger(UseKit(shelf.kits[at % shelf.kits.len()].clone()));
}

/// A kit that is in the workshop keeps its unsaved changes.
fn use_kit(
    kit: On<UseKit>,
    mut shelf: ResMut<Shelf>,
    workshop: Res<Workshop>,
    mut errands: ResMut<Errands>,
    mut notice: ResMut<Notice>,
) {
    notice.forget_error();
    let path = kit.0.clone();
    match workshop.reloader(&path) {
        Some(reload) => shelf.load(path, &mut errands, reload),
        None => shelf.load(path.clone(), &mut errands, move || Kit::open(path)),
    }
}

fn put_on_screen(
    In((path, kit)): In<(PathBuf, Kit)>,
    mut shelf: ResMut<Shelf>,
    mut shown: Query<&mut DungeonKit>,
) {
    shelf.add(path.clone());
    (shelf.record, shelf.awaited) = (SavedKit::of(&kit, &path), None);
    shelf.current = path;
    shown.iter_mut().for_each(|mut shown| *shown = kit.clone().into());
}

fn label(kit: &Path) -> String {
    RoomKit::at(kit).name.chars().take(LONGEST_LABEL).collect()
}

pub fn section(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    shelf: Res<Shelf>,
    dungeon: MainDungeon,
    survey: Res<Survey>,
    mut errands: ResMut<Errands>,
) {
    ui.horizontal_wrapped(|ui| {
        ui.label("Kit");
        for kit in &shelf.kits {
            if ui.selectable_label(*kit == shelf.current, label(kit)).clicked() {
                commands.trigger(UseKit(kit.clone()));
            }
        }
        if ui
            .button("+")
            .on_hover_text("Add a folder of glTF files, or drop one, or its zip, on the window")
            .clicked()
        {
            super::files::browse(Wanted::Folder, &mut errands);
        }
    });
    if let Some(saved) = shelf.awaited.as_ref().filter(|_| !errands.is_running(Errand::Kit)) {
        let text = format!(
            "This dungeon was saved with the kit \"{}\". Add that with +, or drop it on the window.",
            saved.name
        );
        theme::card(ui, theme::ACCENT, |ui| ui.small(text));
    }
    let warnings = [dungeon.kit().warnings(), &survey.kit_warnings].concat();
    if !warnings.is_empty() {
        let summary =
            bevy_egui::egui::RichText::new(format!("Warnings about this kit ({})", warnings.len()))
                .small()
                .color(theme::ACCENT);
        ui.collapsing(summary, |ui| warnings.iter().for_each(|warning| _ = ui.small(warning)));
    }
}

#[cfg(test)]
mod tests {
    use undercroft::import;

    use super::*;

    #[test]
    fn a_saved_kit_is_found_again_and_a_missing_one_is_not_forgotten() {
        let folder = tempfile::tempdir().unwrap();
        let (own, file) = (folder.path().join("crypt"), folder.path().join("level.json"));
        std::fs::create_dir(&own).unwrap();
        std::fs::write(own.join("kit.toml"), "version = 1").unwrap();
        let stone = Kit::built_in("stone").unwrap();
        let shelf_of = |kit: &Path| Shelf::new(vec![kit.into()], &stone, None, None);
        let saved_from = |shelf: &Shelf| {
            let mut levels = Layout::blank();
            shelf.name_kit_in(&mut levels);
            std::fs::write(&file, levels.to_json_at(&file)).unwrap();
            import::stack(&[&file], &default()).unwrap().layout.saved_kit().cloned().unwrap()
        };
        let saved = saved_from(&shelf_of(&own));
        assert_eq!(shelf_of(&own).ask_for(Some(&saved)), None, "it is on screen already");
        let mut shelf = shelf_of("mine".as_ref());
        let found = shelf.ask_for(Some(&saved)).unwrap();
        assert_eq!(found.canonicalize().unwrap(), own.canonicalize().unwrap());

        std::fs::remove_dir_all(&own).unwrap();
        assert_eq!(shelf.ask_for(Some(&saved)), None);
        assert!(saved_from(&shelf).path.unwrap().ends_with("crypt"));
        assert_eq!(shelf.ask_for(None), None);
        assert_eq!(saved_from(&shelf).path, None);
    }
}
