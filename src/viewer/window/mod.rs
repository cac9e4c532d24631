//! The window. Each feature is a file that holds its state, the events that ask for its work, and
//! its part of the panel. The panel and the keys only raise those events.

mod camera;
mod design;
mod document;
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
mod room_kits;
mod screenshot;
mod shortcuts;
mod survey;
mod tint;
mod understudy;
mod walk;
mod watch;
mod workshop;

use std::path::PathBuf;

use bevy::prelude::*;
use undercroft::import::ImportedLevels;
use undercroft::plugin::{DungeonKit, DungeonLevels, DungeonOptions, DungeonSystems, DungeonView};
use undercroft::{Cell, Kit, assembly};

use super::{Quality, platform, stage};
use crate::program::Failure;
use crate::program::room_kits::RoomKit;

/// What the window opens with.
pub struct Opening {
    pub map: ImportedLevels,
    /// The file that the map came from, if any.
    pub file: Option<PathBuf>,
    /// Or the file of its recipe, which is read again when it is saved.
    pub recipe_file: Option<PathBuf>,
    pub kit: Kit,
    /// Where that kit came from, and then any others for the list.
    pub kits: Vec<PathBuf>,
    /// The kits that rooms may ask for, besides those.
    pub room_kits: Vec<RoomKit>,
    pub cell_size: Option<f32>,
    pub options: assembly::Options,
    pub quality: Option<Quality>,
    pub focus: Option<Cell>,
    pub level: Option<usize>,
}

/// Marks the entity that holds all the levels, with their kit and options.
#[derive(Component)]
struct Whole;

/// Marks the level that the user is working on.
#[derive(Component)]
struct Working;

/// Marks the level on screen: the working one, or else its understudy.
#[derive(Component)]
struct Shown;

/// Finds the working dungeon, unless an understudy has its place.
type WorkingShown = (With<Working>, With<Shown>);

/// The order of a frame's work, all of it before the plugin's.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Step {
    /// Keys and the pointer are read.
    Input,
    /// Tools act on them.
    Act,
}

/// Opens the window, and returns when it has closed.
pub fn run(opening: Opening) -> Result<(), Failure> {
    let Opening {
        map,
        file,
        recipe_file,
        kit,
        kits,
        room_kits,
        cell_size,
        options,
        quality,
        focus,
        level,
    } = opening;
    let suited = Quality::suiting(&platform::adapter()?);
    let window = Window {
        title: "Undercroft".into(),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 480.0,
            min_height: 320.0,
            ..default()
        },
        ..default()
    };
    // The document closes the window, once nothing would be lost.
    let windows =
        WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() };
    let mut app = platform::app_with_window(platform::plugins().set(windows))?;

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
        ))
        .add_plugins((
            document::plugin,
            files::plugin,
            gates::plugin,
            kits::plugin,
            recipe_file::plugin,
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
        .insert_resource(quality.unwrap_or(suited))
        .insert_resource(camera::FirstLook(focus))
        .insert_resource(match level.or(focus.map(|_| 0)) {
            Some(current) => stage::Storeys { current, arrangement: stage::Arrangement::Cut },
            None => default(),
        })
        .insert_resource(document::Document::new(&map, file))
        .insert_resource(recipe_file::RecipeFile::at(recipe_file))
        .insert_resource(room_kits::RoomKits::new(room_kits))
        .insert_resource(kits::Shelf::new(kits, cell_size));

    let mut view = DungeonView::default();
    view.cutaway = true;
    app.world_mut().spawn((
        Name::new("Dungeon"),
        Whole,
        DungeonLevels::from(map.levels),
        DungeonKit::from(kit),
        DungeonOptions(options),
        view,
    ));
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => {
            Err(Failure::Job("the viewer was stopped before its window was closed".into()))
        }
    }
}
