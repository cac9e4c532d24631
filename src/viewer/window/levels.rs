//! Moving between the levels of a dungeon, and adding and removing them.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use undercroft::edit::Edit;
use undercroft::plugin::Dungeon;
use undercroft::recipe::MAX_LEVELS;
use undercroft::{Kit, Level};

use super::analysis::LevelChanged;
use super::camera::FrameAll;
use super::editor::MakeEdit;
use super::replay::EndReplay;
use super::{
    Document, Editor, FullPlan, Loaded, MainDungeon, Preview, Step, Tool, Walk, on_click, widgets,
};
use crate::viewer::stage::{Arrangement, LevelView};

/// Shows one level and those below it. `None` is the exploded view, with all levels pulled apart.
#[derive(Event, Clone)]
pub struct ShowLevel(pub Option<usize>);

/// Adds a level at the bottom, and shows it.
#[derive(Event, Clone)]
struct AddLevel;

/// Goes down or up a level. Up from the top level is the exploded view.
#[derive(Event, Clone)]
pub enum StepLevel {
    Up,
    Down,
}

/// The one level that the pointer, the plan and the overlays are about: the document's current
/// level or, while a preview is shown, the preview's only level.
#[derive(SystemParam)]
pub struct CurrentLevel<'w, 's> {
    main: MainDungeon<'w, 's>,
    preview: Option<Single<'w, 's, &'static Dungeon, With<Preview>>>,
    level_view: Res<'w, LevelView>,
}

impl CurrentLevel<'_, '_> {
    pub fn is_preview(&self) -> bool {
        self.preview.is_some()
    }

    /// The dungeon that the level is part of.
    pub fn dungeon(&self) -> &Dungeon {
        self.preview.as_deref().unwrap_or(&self.main)
    }

    /// The level's index in that dungeon.
    pub fn index(&self) -> usize {
        self.level_view.current_in(self.dungeon().layout())
    }

    pub fn level(&self) -> &Level {
        &self.dungeon().layout()[self.index()]
    }

    pub fn kit(&self) -> &Kit {
        self.dungeon().kit()
    }

    /// `None` in the frame in which an edit added the level.
    pub fn entity(&self) -> Option<Entity> {
        self.dungeon().level_entity(self.index())
    }

    /// Whether the dungeon has several levels, and they are pulled apart.
    pub fn is_exploded(&self) -> bool {
        self.level_view.arrangement == Arrangement::Exploded && self.dungeon().layout().count() > 1
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, leave_exploded_view.in_set(Step::Act))
        .add_systems(Update, announce_current.after(Step::Act))
        .add_observer(show_level)
        .add_observer(step_level)
        .add_observer(|_: On<AddLevel>, mut commands: Commands, mut editor: Editor| {
            if editor.edit(Edit::AddLevel) {
                commands.trigger(ShowLevel(Some(editor.layout().count() - 1)));
            }
        })
        .add_observer(|_: On<Loaded>, mut commands: Commands| commands.trigger(LevelChanged));
}

fn show_level(
    show: On<ShowLevel>,
    mut commands: Commands,
    document: Res<Document>,
    mut level_view: ResMut<LevelView>,
    mut tool: ResMut<Tool>,
) {
    let (before, last) = (*level_view, document.layout().count() - 1);
    match show.0 {
        Some(level) => {
            *level_view = LevelView { current: level.min(last), arrangement: Arrangement::Stacked }
        }
        None => (level_view.arrangement, *tool) = (Arrangement::Exploded, Tool::SELECT),
    }
    commands.trigger(EndReplay);
    if before.arrangement != level_view.arrangement {
        commands.trigger(FrameAll);
    }
}

fn step_level(
    step: On<StepLevel>,
    mut commands: Commands,
    document: Res<Document>,
    level_view: Res<LevelView>,
) {
    let level = match (level_view.arrangement, &*step) {
        (Arrangement::Exploded, StepLevel::Down) => Some(0),
        (Arrangement::Exploded, StepLevel::Up) => None,
        (_, StepLevel::Down) => Some(level_view.current + 1),
        (_, StepLevel::Up) => level_view.current.checked_sub(1),
    };
    if document.layout().count() > 1 {
        commands.trigger(ShowLevel(level));
    }
}

/// Tools and the plan work on one level, which the others must not hide.
fn leave_exploded_view(
    mut commands: Commands,
    document: Res<Document>,
    level_view: Res<LevelView>,
    tool: Res<Tool>,
    plan: Res<FullPlan>,
) {
    let is_at_work = *tool != Tool::SELECT || plan.is_open;
    if is_at_work
        && document.layout().count() > 1
        && level_view.arrangement == Arrangement::Exploded
    {
        commands.trigger(ShowLevel(Some(level_view.current)));
    }
}

fn announce_current(
    mut commands: Commands,
    document: Res<Document>,
    mut level_view: ResMut<LevelView>,
    mut announced: Local<usize>,
) {
    level_view.current = level_view.current_in(document.layout());
    if std::mem::replace(&mut *announced, level_view.current) != level_view.current {
        commands.trigger(LevelChanged);
    }
}

/// The level buttons, at the bottom right of the picture.
pub fn bar(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    document: Res<Document>,
    level_view: Res<LevelView>,
    walk: Option<Res<Walk>>,
) {
    let count = document.layout().count();
    if walk.is_some() {
        return;
    }
    let shown = (count == 1 || level_view.arrangement != Arrangement::Exploded)
        .then_some(level_view.current);
    let corner = ui.max_rect().right_bottom() - egui::vec2(10.0, 44.0);
    widgets::floating(ui, "levels", egui::Align2::RIGHT_BOTTOM, corner, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for level in (count > 1).then_some(None).into_iter().chain((0..count).map(Some)) {
            let name = level.map_or("All".into(), |level| format!("Level {level}"));
            let label = ui.selectable_label(shown == level, name);
            let label = label.on_hover_text("PageUp and PageDown move between levels");
            on_click(label, &mut commands, ShowLevel(level));
        }
        let add = ui.add_enabled(
            count < MAX_LEVELS as usize,
            egui::Button::new("+ Level").frame_when_inactive(false),
        );
        on_click(
            add.on_hover_text("Add a level below, with stairs down to it"),
            &mut commands,
            AddLevel,
        );
    });
}

pub fn section(InMut(ui): InMut<Ui>, mut commands: Commands, document: Res<Document>) {
    let count = document.layout().count();
    ui.horizontal(|ui| {
        let add = ui.add_enabled(count < MAX_LEVELS as usize, egui::Button::new("Add a level"));
        on_click(add, &mut commands, AddLevel);
        let remove = ui.add_enabled(count > 1, egui::Button::new("Remove the lowest"));
        on_click(remove, &mut commands, MakeEdit(Edit::RemoveLevel));
    });
}
