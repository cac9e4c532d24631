//! The window. Each feature is a file that holds its state, the events that ask for its work, and
//! its part of the panel. The panel and the keys only raise those events.

mod camera;
mod design;
mod document;
mod editor;
mod errand;
mod export;
mod files;
mod gates;
mod idle;
mod inspect;
mod kits;
mod levels;
mod names;
mod notes;
mod notice;
mod overlay;
mod paint;
mod panel;
mod plan;
mod players;
mod pointer;
mod recipe_file;
mod replay;
mod rescue;
mod room_kits;
mod screenshot;
mod shortcuts;
mod survey;
mod tint;
mod touch;
mod understudy;
mod walk;
mod watch;
mod workshop;

use std::path::PathBuf;

use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use undercroft::import::Imported;
use undercroft::layout::SavedKit;
use undercroft::plugin::{
    Dungeon, DungeonKit, DungeonLayout, DungeonOptions, DungeonSystems, DungeonView,
};
use undercroft::{Cell, Kit, assembly};

use super::{Quality, platform, stage};
use crate::program::Failure;
use crate::program::room_kits::RoomKit;

/// What a page must know of the window, to give it files and to keep its state.
#[cfg(browser)]
pub mod for_the_page {
    pub use super::MainRoot;
    pub use super::document::{Document, Past};
    pub use super::errand::{Errand, Errands};
    pub use super::files::open_chosen;
    pub use super::kits::Shelf;
    pub use super::notice::Notice;
    pub use super::survey::Revision;
    pub use super::workshop::Workshop;
}

/// What the window opens with.
pub struct Opening {
    pub map: Imported,
    /// The file that the map came from, if any.
    pub file: Option<PathBuf>,
    /// Or the file of its recipe, which is read again when it is saved.
    pub recipe_file: Option<PathBuf>,
    pub past: document::Past,
    pub kit: Kit,
    /// Where that kit came from, and then any others for the list.
    pub kits: Vec<PathBuf>,
    /// The kit that the map was saved with, if it is missing and `kit` only stands in for it.
    pub missing_kit: Option<SavedKit>,
    /// The kits that rooms may ask for, besides those.
    pub room_kits: Vec<RoomKit>,
    pub cell_size: Option<f32>,
    pub options: assembly::Options,
    pub quality: Option<Quality>,
    pub focus: Option<Cell>,
    pub level: Option<usize>,
    /// What the panel says at first.
    pub complaint: Option<String>,
}

impl Opening {
    pub fn new(map: Imported, kit: Kit, kits: Vec<PathBuf>) -> Self {
        Self {
            map,
            file: None,
            recipe_file: None,
            past: default(),
            kit,
            kits,
            missing_kit: None,
            room_kits: Vec::new(),
            cell_size: None,
            options: default(),
            quality: None,
            focus: None,
            level: None,
            complaint: None,
        }
    }
}

/// Marks the root entity that shows the document. A preview is a second root.
#[derive(Component)]
pub struct MainRoot;

/// The document's dungeon on screen, for its kit and options. A system that takes this is skipped
/// until the first dungeon is built.
type MainDungeon<'w, 's> = Single<'w, 's, &'static Dungeon, With<MainRoot>>;

/// The order of a frame's work, all of it before the plugin's.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Step {
    /// Keys and the pointer are read.
    Input,
    /// Tools act on them.
    Act,
}

/// Opens the window. On a desktop, it returns when that has closed.
pub fn run(opening: Opening) -> Result<(), Failure> {
    let Opening { map, quality, focus, .. } = opening;
    let mut app = platform::app_with_window()?;
    let choose_quality = move |mut commands: Commands, adapter: Res<RenderAdapterInfo>| {
        commands.insert_resource(quality.unwrap_or(Quality::suiting(&adapter)));
    };
    app.configure_sets(Update, (Step::Input, Step::Act).chain().before(DungeonSystems::Load))
        .add_plugins((
            stage::plugin,
            camera::plugin,
            errand::plugin,
            idle::plugin,
            notice::plugin,
            panel::plugin,
            pointer::plugin,
            shortcuts::plugin,
            touch::plugin,
        ))
        .add_plugins((
            document::plugin,
            files::plugin,
            gates::plugin,
            kits::plugin,
            recipe_file::plugin,
            rescue::plugin,
            room_kits::plugin,
            screenshot::plugin,
            watch::plugin,
            workshop::plugin,
        ))
        .add_plugins((
            design::plugin,
            inspect::plugin,
            levels::plugin,
            paint::plugin,
            plan::plugin,
            players::plugin,
            replay::plugin,
            survey::plugin,
            tint::plugin,
            understudy::plugin,
            walk::plugin,
        ))
        .add_systems(Startup, choose_quality)
        .insert_resource(camera::FirstLook(focus))
        .insert_resource(match opening.level.or(focus.map(|_| 0)) {
            Some(current) => stage::Storeys { current, arrangement: stage::Arrangement::Cut },
            None => default(),
        })
        .insert_resource(document::Document::new(&map, opening.file, opening.past))
        .insert_resource(recipe_file::RecipeFile::at(opening.recipe_file))
        .insert_resource(room_kits::RoomKits::new(opening.room_kits))
        .insert_resource(kits::Shelf::new(
            opening.kits,
            &opening.kit,
            opening.missing_kit,
            opening.cell_size,
        ))
        .insert_resource(opening.complaint.map(notice::Notice::Error).unwrap_or_default());

    let mut view = DungeonView::default();
    view.cutaway = true;
    app.world_mut().spawn((
        Name::new("Dungeon"),
        MainRoot,
        DungeonLayout::from(map.layout),
        DungeonKit::from(opening.kit),
        DungeonOptions(opening.options),
        view,
    ));
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => {
            Err(Failure::Job("the viewer was stopped before its window was closed".into()))
        }
    }
}
