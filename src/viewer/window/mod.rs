//! The interactive viewer. Each feature is a file with its state, the events that ask for its work,
//! and its section of the panel. The panel and the shortcuts only raise those events.

mod analysis;
mod camera;
mod document;
mod editor;
mod files;
mod gates;
mod grid;
mod guides;
mod idle;
mod inspect;
mod interface;
mod kit_watch;
mod kits;
mod levels;
mod notice;
mod overlay;
mod plan;
mod players;
mod pointer;
mod preview;
mod recipe_file;
mod recovery;
mod replay;
mod room_kits;
mod screenshot;
mod selection;
mod shortcuts;
mod tasks;
mod tint;
mod tools;
mod touch;
mod walk;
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

// The items that most features share.
use analysis::{Analysis, LayoutChanged};
use document::{DocumentAction, Loaded};
use editor::Editor;
use guides::Guides;
use interface::theme;
use interface::widgets::{self, on_click};
use levels::CurrentLevel;
use plan::FullPlan;
use pointer::Pointer;
use preview::Preview;
use tools::Tool;
use touch::TouchState;
use walk::Walk;

// The platforms use these too.
pub use analysis::Revision;
#[cfg(browser)]
pub use document::Save;
pub use document::{Document, EarlierEdits};
#[cfg(not(browser))]
pub use files::Dialog;
#[cfg(browser)]
pub use files::open_chosen;
pub use idle::Waker;
pub use kits::KitList;
pub use notice::Notice;
pub use tasks::{TaskKind, Tasks};
pub use workshop::Workshop;

/// What the window opens with.
pub struct WindowSetup {
    pub map: Imported,
    /// The file that the map came from, if any.
    pub file: Option<PathBuf>,
    /// The file of its recipe, which is read again whenever it is saved.
    pub recipe_file: Option<PathBuf>,
    pub earlier_edits: EarlierEdits,
    pub kit: Kit,
    /// The path of `kit`, and then any others for the kit list.
    pub kits: Vec<PathBuf>,
    /// The kit that the map was saved with, if that is missing and `kit` is a substitute.
    pub missing_kit: Option<SavedKit>,
    /// More kits that rooms may ask for.
    pub room_kits: Vec<RoomKit>,
    pub cell_size: Option<f32>,
    pub options: assembly::Options,
    pub quality: Option<Quality>,
    pub focus: Option<Cell>,
    pub level: Option<usize>,
    /// An error to show at the start.
    pub error: Option<String>,
}

impl WindowSetup {
    pub fn new(map: Imported, kit: Kit, kits: Vec<PathBuf>) -> Self {
        Self {
            map,
            file: None,
            recipe_file: None,
            earlier_edits: default(),
            kit,
            kits,
            missing_kit: None,
            room_kits: Vec::new(),
            cell_size: None,
            options: default(),
            quality: None,
            focus: None,
            level: None,
            error: None,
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
    /// The tool in hand acts on them.
    Use,
    /// So does all else.
    Act,
}

/// Whether a tool is in the middle of a drag, for which slow work waits.
pub fn is_at_work(pointer: Res<Pointer>) -> bool {
    pointer.is_at_work()
}

/// Opens the window. On a desktop, it returns when that has closed.
pub fn run(opening: WindowSetup) -> Result<(), Failure> {
    let WindowSetup { map, quality, focus, .. } = opening;
    let mut app = platform::app_with_window()?;
    let kit_list = KitList::new(opening.kits, &opening.kit, opening.missing_kit, opening.cell_size);
    let choose_quality = move |mut commands: Commands, adapter: Res<RenderAdapterInfo>| {
        commands.insert_resource(quality.unwrap_or(Quality::for_adapter(&adapter)));
    };
    app.configure_sets(
        Update,
        (Step::Input, Step::Use, Step::Act).chain().before(DungeonSystems::Load),
    )
    .add_plugins((stage::plugin, camera::plugin, tasks::plugin, idle::plugin, notice::plugin))
    .add_plugins((interface::plugin, pointer::plugin, shortcuts::plugin, document::plugin))
    .add_plugins((files::plugin, gates::plugin, kits::plugin, recipe_file::plugin))
    .add_plugins((recovery::plugin, room_kits::plugin, screenshot::plugin, kit_watch::plugin))
    .add_plugins((workshop::plugin, selection::plugin, inspect::plugin, levels::plugin))
    .add_plugins((tools::plugin, plan::plugin, players::plugin, replay::plugin))
    .add_plugins((analysis::plugin, tint::plugin, preview::plugin, walk::plugin))
    .add_plugins((editor::plugin, grid::plugin, guides::plugin))
    .add_systems(Startup, choose_quality)
    .insert_resource(camera::InitialFocus(focus))
    .insert_resource(match opening.level.or(focus.map(|_| 0)) {
        Some(current) => stage::LevelView { current, arrangement: stage::Arrangement::Stacked },
        None => default(),
    })
    .insert_resource(Document::new(&map, opening.file, opening.earlier_edits))
    .insert_resource(recipe_file::RecipeFile::at(opening.recipe_file))
    .insert_resource(room_kits::RoomKits::new(opening.room_kits))
    .insert_resource(kit_list)
    .insert_resource(opening.error.map(Notice::Error).unwrap_or_default());

    let mut view = DungeonView::default();
    view.cutaway = true;
    let settings = (DungeonKit::from(opening.kit), DungeonOptions(opening.options), view);
    app.world_mut().spawn((
        Name::new("Dungeon"),
        MainRoot,
        DungeonLayout::from(map.layout),
        settings,
    ));
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => {
            Err(Failure::Job("the viewer was stopped before its window was closed".into()))
        }
    }
}
