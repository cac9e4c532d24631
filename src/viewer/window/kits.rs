//! The list of kits, and swapping one for another.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icons;
use undercroft::assembly::Placed;
use undercroft::kit::KitError;
use undercroft::layout::{Cell, LayoutBuilder, Region, SavedKit};
use undercroft::plugin::DungeonKit;
use undercroft::{Assembly, Kit, Layout};

use super::interface::thumbnails::Pictures;
use super::interface::tile::Tile;
use super::{
    Analysis, MainDungeon, Notice, TaskKind, Tasks, Workshop, on_click, theme, widgets, workshop,
};
use crate::program::room_kits::{RoomKit, is_built_in};
use crate::viewer::platform::DialogKind;

const MAX_LABEL_LENGTH: usize = 28;
/// The side of a kit's picture, in logical pixels.
const PICTURE: f32 = 46.0;
const HOW_TO_ADD: &str = "Add a folder of models, or drop one, or its zip, on the window";

/// Moves on to the next kit of the list.
#[derive(Event, Clone)]
pub struct NextKit;

/// Loads or reloads a kit, and adds it to the list if it is new and valid.
#[derive(Event, Clone)]
pub struct UseKit(pub PathBuf);

/// The kits to choose from: the built-in ones, and the user's.
#[derive(Resource)]
pub struct KitList {
    kits: Vec<PathBuf>,
    /// The kit on screen.
    pub current: PathBuf,
    /// The kit last asked for. It differs from `current` while it loads, and if it is broken.
    pub wanted: PathBuf,
    /// The reference to the current kit that a saved layout gets.
    reference: SavedKit,
    /// The kit that the dungeon was saved with, while that is missing or still loading.
    pub missing: Option<SavedKit>,
    cell_size: Option<f32>,
}

impl KitList {
    /// The first of `given` is on screen, as `kit`.
    pub fn new(
        given: Vec<PathBuf>,
        kit: &Kit,
        missing: Option<SavedKit>,
        cell_size: Option<f32>,
    ) -> Self {
        let current = given.first().cloned().unwrap_or_default();
        let (wanted, reference) = (current.clone(), SavedKit::of(kit, &current));
        let mut kit_list =
            Self { kits: Vec::new(), current, wanted, reference, missing, cell_size };
        for kit in given.into_iter().chain(Kit::BUILT_IN.iter().map(PathBuf::from)) {
            kit_list.add(kit);
        }
        kit_list
    }

    pub fn kits(&self) -> &[PathBuf] {
        &self.kits
    }

    /// Records the kit in `layout`, for saving. A missing kit is not replaced by its substitute.
    pub fn name_kit_in(&self, layout: &mut Layout) {
        layout.set_saved_kit(Some(self.missing.as_ref().unwrap_or(&self.reference).clone()));
    }

    /// Switches to the kit that a dungeon was `saved` with. Returns the path to load, if any.
    pub fn switch_to(&mut self, saved: Option<&SavedKit>) -> Option<PathBuf> {
        let found = saved.and_then(|saved| self.find(saved));
        let size = self.cell_size.or(saved.and_then(|saved| saved.cell_size));
        let is_there = found.as_ref() == Some(&self.current)
            && self.wanted == self.current
            && size.is_none_or(|size| Some(size) == self.reference.cell_size);
        self.missing = saved.filter(|_| !is_there).cloned();
        found.filter(|_| !is_there)
    }

    /// A kit in the list keeps the path that it has there, and so its unsaved workshop changes. A kit
    /// that has moved is matched by name.
    fn find(&self, saved: &SavedKit) -> Option<PathBuf> {
        let place = saved.find();
        if place.as_deref().is_some_and(is_built_in) {
            return place;
        }
        let canonical = place.as_ref().and_then(|place| place.canonicalize().ok());
        let matches = |kit: &&PathBuf| match &canonical {
            Some(canonical) => kit.canonicalize().is_ok_and(|path| path == *canonical),
            None => RoomKit::at(kit).name == saved.name,
        };
        self.kits.iter().filter(|kit| !is_built_in(kit)).find(matches).cloned().or(place)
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
        tasks: &mut Tasks,
        load: impl FnOnce() -> Result<Kit, KitError> + Send + 'static,
    ) {
        let (cell_size, missing) = (self.cell_size, self.missing.clone());
        self.wanted = path.clone();
        tasks.cancel(TaskKind::RoomKit);
        let work = move || {
            let kit = load()?;
            match cell_size.or_else(|| missing?.cell_size_for(&kit)) {
                Some(metres) => kit.with_cell_size(metres),
                None => Ok(kit),
            }
        };
        tasks.try_start(TaskKind::Kit, work, move |kit, world| {
            let mut kit_list = world.resource_mut::<KitList>();
            kit_list.add(path.clone());
            (kit_list.reference, kit_list.missing) = (SavedKit::of(&kit, &path), None);
            kit_list.current = path;
            put_on_screen(kit, world);
        });
    }
}

pub fn plugin(app: &mut App) {
    app.add_observer(next_kit).add_observer(use_kit);
}

fn next_kit(_: On<NextKit>, mut commands: Commands, kit_list: Res<KitList>) {
    let at = kit_list.kits.iter().position(|kit| *kit == kit_list.wanted).map_or(0, |at| at + 1);
    commands.trigger(UseKit(kit_list.kits[at % kit_list.kits.len()].clone()));
}

/// A kit that is in the workshop keeps its unsaved changes.
fn use_kit(
    kit: On<UseKit>,
    mut kit_list: ResMut<KitList>,
    workshop: Res<Workshop>,
    mut tasks: ResMut<Tasks>,
    mut notice: ResMut<Notice>,
) {
    notice.forget_error();
    let path = kit.0.clone();
    match workshop.reloader(&path) {
        Some(reload) => kit_list.load(path, &mut tasks, reload),
        None if is_built_in(&path) => {
            kit_list.load(path.clone(), &mut tasks, move || Kit::open(path))
        }
        None => workshop::open(path, &mut kit_list, &mut tasks),
    }
}

/// Gives `kit` to the main dungeon and to any preview.
pub fn put_on_screen(kit: Kit, world: &mut World) {
    for mut shown in world.query::<&mut DungeonKit>().iter_mut(world) {
        *shown = kit.clone().into();
    }
}

fn label(kit: &Path) -> String {
    RoomKit::at(kit).name.chars().take(MAX_LABEL_LENGTH).collect()
}

/// The kits as pictures. A narrow window has only the current one, and a tap on it takes the next.
pub fn pictures(
    (InMut(ui), In(is_narrow)): (InMut<Ui>, In<bool>),
    mut commands: Commands,
    (kit_list, dungeon): (Res<KitList>, MainDungeon),
    (mut pictures, mut tasks): (ResMut<Pictures>, ResMut<Tasks>),
) {
    for path in kit_list.kits.iter().filter(|&kit| !is_narrow || *kit == kit_list.current) {
        let (name, is_current) = (label(path), *path == kit_list.current);
        let outline = is_current.then_some(theme::ACCENT);
        let tile = Tile { picture: PICTURE, lines: 0, caption: &[], fill: theme::UNUSED, outline };
        let is_loaded = is_current && dungeon.kit().name() == kit_list.reference.name;
        let source = (path.clone(), is_loaded.then(|| dungeon.kit().clone()));
        let tile =
            tile.show(ui, |place| pictures.kits.paint(place, path.clone(), &source, sample_room));
        match widgets::tip(tile, &widgets::capitalized(name), "K").clicked() {
            true if is_narrow => commands.trigger(NextKit),
            true => commands.trigger(UseKit(path.clone())),
            false => {}
        }
    }
    if !is_narrow && widgets::large_icon(ui, icons::PLUS, HOW_TO_ADD, "", false).clicked() {
        super::files::browse(DialogKind::Folder, &mut tasks);
    }
}

/// A picture of the corner of a small room, built from a kit. That is loaded if it is not given.
fn sample_room((path, kit): &(PathBuf, Option<Kit>), side: u32) -> Option<Vec<u8>> {
    let kit = kit.clone().or_else(|| Kit::open(path).ok())?;
    let mut builder = LayoutBuilder::new(4, 4).ok()?;
    builder.floor(Region::between(Cell::new(1, 1), Cell::new(2, 2)).cells()).ok()?;
    let assembly = Assembly::new(&builder.build().ok()?, &kit, default());
    let near_edge = 2.3 * kit.cell_size();
    let is_behind = |placed: &&Placed| placed.translation.x.max(placed.translation.z) < near_edge;
    let pieces =
        assembly.pieces().iter().filter(is_behind).map(|placed| (placed.piece, placed.transform()));
    kit.thumbnail(&Vec::from_iter(pieces), side)
}

/// Says so if the kit that the dungeon was saved with is missing.
pub fn missing(InMut(ui): InMut<Ui>, kit_list: Res<KitList>, tasks: Res<Tasks>) {
    if let Some(saved) = kit_list.missing.as_ref().filter(|_| !tasks.is_running(TaskKind::Kit)) {
        let text = format!(
            "This dungeon was saved with the kit \"{}\". Add that with +, or drop it on the window.",
            saved.name
        );
        widgets::card(ui, theme::ACCENT, |ui| ui.small(text));
    }
}

pub fn section(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    kit_list: Res<KitList>,
    dungeon: MainDungeon,
    analysis: Res<Analysis>,
    mut tasks: ResMut<Tasks>,
) {
    widgets::heading(ui, icons::CUBE, &widgets::capitalized(label(&kit_list.current)));
    ui.horizontal_wrapped(|ui| {
        for kit in &kit_list.kits {
            on_click(
                ui.selectable_label(*kit == kit_list.current, label(kit)),
                &mut commands,
                UseKit(kit.clone()),
            );
        }
        if ui.button(format!("{}  Add a kit", icons::PLUS)).on_hover_text(HOW_TO_ADD).clicked() {
            super::files::browse(DialogKind::Folder, &mut tasks);
        }
    });
    let warnings = [dungeon.kit().warnings(), &analysis.kit_warnings].concat();
    widgets::warnings(ui, "this kit", false, &warnings);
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
        let list_of = |kit: &Path| KitList::new(vec![kit.into()], &stone, None, None);
        let saved_from = |kit_list: &KitList| {
            let mut layout = Layout::blank();
            kit_list.name_kit_in(&mut layout);
            std::fs::write(&file, layout.to_json_at(&file)).unwrap();
            import::stack(&[&file], &default()).unwrap().layout[0].saved_kit().cloned().unwrap()
        };
        let saved = saved_from(&list_of(&own));
        assert_eq!(list_of(&own).switch_to(Some(&saved)), None, "it is on screen already");
        let mut kit_list = list_of("mine".as_ref());
        let found = kit_list.switch_to(Some(&saved)).unwrap();
        assert_eq!(found.canonicalize().unwrap(), own.canonicalize().unwrap());

        std::fs::remove_dir_all(&own).unwrap();
        assert_eq!(kit_list.switch_to(Some(&saved)), None);
        assert!(saved_from(&kit_list).path.unwrap().ends_with("crypt"));
        assert_eq!(kit_list.switch_to(None), None);
        assert_eq!(saved_from(&kit_list).path, None);
    }
}
