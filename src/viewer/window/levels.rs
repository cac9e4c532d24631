//! Moving between the levels of a dungeon, and adding and removing them.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use undercroft::edit::Edit;
use undercroft::plugin::Dungeon;
use undercroft::recipe::MAX_LEVELS;
use undercroft::{Kit, Level};

use super::camera::FrameAll;
use super::document::{Document, Loaded};
use super::paint::MakeEdit;
use super::plan::FullPlan;
use super::pointer::Tool;
use super::replay::EndReplay;
use super::survey::LevelChanged;
use super::understudy::Understudy;
use super::walk::Walk;
use super::{MainDungeon, Step};
use crate::viewer::stage::{Arrangement, Storeys};

/// Shows one level and those below it or, with none, all of them pulled apart.
#[derive(Event, Clone)]
pub struct ShowLevel(pub Option<usize>);

/// Goes down a level, or up one. Above the top level is the view of them all.
#[derive(Event, Clone)]
pub struct TurnPage {
    pub is_down: bool,
}

/// The one level that the pointer, the plan and the overlays are about: the document's current
/// level or, while a preview is shown, the preview's only level.
#[derive(SystemParam)]
pub struct CurrentLevel<'w, 's> {
    main: MainDungeon<'w, 's>,
    preview: Option<Single<'w, 's, &'static Dungeon, With<Understudy>>>,
    storeys: Res<'w, Storeys>,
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
        self.storeys.current_in(self.dungeon().layout())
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
        self.storeys.arrangement == Arrangement::Apart && self.dungeon().layout().count() > 1
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (cut_for_a_tool.in_set(Step::Act), announce_current.after(Step::Act)))
        .add_observer(show_level)
        .add_observer(turn_page)
        .add_observer(|_: On<Loaded>, mut commands: Commands| commands.trigger(LevelChanged));
}

fn show_level(
    show: On<ShowLevel>,
    mut commands: Commands,
    document: Res<Document>,
    mut storeys: ResMut<Storeys>,
    mut tool: ResMut<Tool>,
) {
    let before = *storeys;
    match show.0 {
        Some(level) => {
            *storeys = Storeys {
                current: level.min(document.layout().count() - 1),
                arrangement: Arrangement::Cut,
            }
        }
        None => (storeys.arrangement, *tool) = (Arrangement::Apart, Tool::Look),
    }
    commands.trigger(EndReplay);
    if before.arrangement != storeys.arrangement {
        commands.trigger(FrameAll);
    }
}

fn turn_page(
    turn: On<TurnPage>,
    mut commands: Commands,
    document: Res<Document>,
    storeys: Res<Storeys>,
) {
    let level = match (storeys.arrangement, turn.is_down) {
        (Arrangement::Apart, true) => Some(0),
        (Arrangement::Apart, false) => None,
        (_, true) => Some(storeys.current + 1),
        (_, false) => storeys.current.checked_sub(1),
    };
    if document.layout().count() > 1 {
        commands.trigger(ShowLevel(level));
    }
}

/// Tools and the plan work on one level, which the others must not hide.
fn cut_for_a_tool(
    mut commands: Commands,
    document: Res<Document>,
    storeys: Res<Storeys>,
    tool: Res<Tool>,
    plan: Res<FullPlan>,
) {
    let is_at_work = *tool != Tool::Look || plan.is_open;
    if is_at_work && document.layout().count() > 1 && storeys.arrangement == Arrangement::Apart {
        commands.trigger(ShowLevel(Some(storeys.current)));
    }
}

fn announce_current(
    mut commands: Commands,
    document: Res<Document>,
    mut storeys: ResMut<Storeys>,
    mut announced: Local<usize>,
) {
    storeys.current = storeys.current_in(document.layout());
    if std::mem::replace(&mut *announced, storeys.current) != storeys.current {
        commands.trigger(LevelChanged);
    }
}

/// The choice of level, at the foot of the picture's right edge.
pub fn bar(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    document: Res<Document>,
    storeys: Res<Storeys>,
    walk: Option<Res<Walk>>,
) {
    if document.layout().count() < 2 || walk.is_some() {
        return;
    }
    let shown = (storeys.arrangement != Arrangement::Apart).then_some(storeys.current);
    let area = egui::Area::new("levels".into()).pivot(egui::Align2::RIGHT_BOTTOM).fade_in(false);
    area.fixed_pos(ui.max_rect().right_bottom() - egui::vec2(10.0, 46.0)).show(ui.ctx(), |ui| {
        egui::Frame::popup(ui.style()).shadow(egui::Shadow::NONE).show(ui, |ui| {
            for level in [None].into_iter().chain((0..document.layout().count()).map(Some)) {
                let name = level.map_or("All".into(), |level| format!("Level {level}"));
                let label = ui.selectable_label(shown == level, name);
                if label.on_hover_text("PageUp and PageDown move between levels").clicked() {
                    commands.trigger(ShowLevel(level));
                }
            }
        })
    });
}

pub fn section(InMut(ui): InMut<Ui>, mut commands: Commands, document: Res<Document>) {
    ui.horizontal(|ui| {
        let button =
            |ui: &mut Ui, is_on, text| ui.add_enabled(is_on, egui::Button::new(text)).clicked();
        if button(ui, document.layout().count() < MAX_LEVELS as usize, "Add a level") {
            commands.trigger(MakeEdit(Edit::AddLevel));
        }
        if button(ui, document.layout().count() > 1, "Remove the lowest") {
            commands.trigger(MakeEdit(Edit::RemoveLevel));
        }
    });
    ui.small("The Stairs tool, under Paint, joins a level to the one below it.");
}
