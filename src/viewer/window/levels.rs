//! Moving between the levels of a dungeon, and adding and removing them.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use undercroft::Layout;
use undercroft::edit::LevelsEdit;
use undercroft::plugin::{Dungeon, DungeonStack, DungeonSystems, LevelsReady};
use undercroft::recipe::MAX_LEVELS;

use super::camera::FrameAll;
use super::paint::MakeEdit;
use super::plan::FullPlan;
use super::pointer::Tool;
use super::replay::EndReplay;
use super::survey::LevelChanged;
use super::understudy::Understudy;
use super::walk::Walk;
use super::{Shown, Step, Working};
use crate::viewer::stage::{Arrangement, Storeys};

/// Shows one level and those below it or, with none, all of them pulled apart.
#[derive(Event, Clone)]
pub struct ShowLevel(pub Option<usize>);

/// Goes down a level, or up one. Above the top level is the view of them all.
#[derive(Event, Clone)]
pub struct TurnPage {
    pub is_down: bool,
}

/// All the levels that the user is working on.
#[derive(SystemParam)]
pub struct Stack<'w, 's> {
    stack: Single<'w, 's, &'static DungeonStack>,
    dungeons: Query<'w, 's, &'static Dungeon>,
}

impl Stack<'_, '_> {
    pub fn levels(&self) -> Option<Layout> {
        self.stack.levels(&self.dungeons)
    }

    pub fn count(&self) -> usize {
        self.stack.entities().len()
    }

    /// Those that are on screen, with their numbers.
    pub fn dungeons(&self) -> impl Iterator<Item = (usize, &Dungeon)> {
        let entities = self.stack.entities().iter().enumerate();
        entities.filter_map(|(level, &entity)| Some((level, self.dungeons.get(entity).ok()?)))
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            cut_for_a_tool.in_set(Step::Act),
            mark_current.after(DungeonSystems::Load).before(DungeonSystems::Spawn),
        ),
    )
    .add_observer(show_level)
    .add_observer(turn_page)
    .add_observer(|_: On<LevelsReady>, mut commands: Commands| commands.trigger(LevelChanged));
}

fn show_level(
    show: On<ShowLevel>,
    mut commands: Commands,
    stack: Stack,
    mut storeys: ResMut<Storeys>,
    mut tool: ResMut<Tool>,
) {
    let before = *storeys;
    match show.0 {
        Some(level) => {
            *storeys = Storeys {
                current: level.min(stack.count().max(1) - 1),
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

fn turn_page(turn: On<TurnPage>, mut commands: Commands, stack: Stack, storeys: Res<Storeys>) {
    let level = match (storeys.arrangement, turn.is_down) {
        (Arrangement::Apart, true) => Some(0),
        (Arrangement::Apart, false) => None,
        (_, true) => Some(storeys.current + 1),
        (_, false) => storeys.current.checked_sub(1),
    };
    if stack.count() > 1 {
        commands.trigger(ShowLevel(level));
    }
}

/// Tools and the plan work on one level, which the others must not hide.
fn cut_for_a_tool(
    mut commands: Commands,
    stack: Stack,
    storeys: Res<Storeys>,
    tool: Res<Tool>,
    plan: Res<FullPlan>,
) {
    let is_at_work = *tool != Tool::Look || plan.is_open;
    if is_at_work && stack.count() > 1 && storeys.arrangement == Arrangement::Apart {
        commands.trigger(ShowLevel(Some(storeys.current)));
    }
}

fn mark_current(
    mut commands: Commands,
    stack: Single<&DungeonStack>,
    mut storeys: ResMut<Storeys>,
    working: Query<Entity, With<Working>>,
    understudy: Query<(), (With<Understudy>, With<Shown>)>,
) {
    let Some(last) = stack.entities().len().checked_sub(1) else { return };
    storeys.current = storeys.current.min(last);
    let current = stack.entities()[storeys.current];
    if !working.contains(current) {
        working.iter().for_each(|old| _ = commands.entity(old).try_remove::<(Working, Shown)>());
        commands.entity(current).insert(Working).insert_if(Shown, || understudy.is_empty());
        commands.trigger(LevelChanged);
    }
}

/// The choice of level, at the foot of the picture's right edge.
pub fn bar(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    stack: Stack,
    storeys: Res<Storeys>,
    walk: Option<Res<Walk>>,
) {
    if stack.count() < 2 || walk.is_some() {
        return;
    }
    let shown = (storeys.arrangement != Arrangement::Apart).then_some(storeys.current);
    let area = egui::Area::new("levels".into()).pivot(egui::Align2::RIGHT_BOTTOM).fade_in(false);
    area.fixed_pos(ui.max_rect().right_bottom() - egui::vec2(10.0, 46.0)).show(ui.ctx(), |ui| {
        egui::Frame::popup(ui.style()).shadow(egui::Shadow::NONE).show(ui, |ui| {
            for level in [None].into_iter().chain((0..stack.count()).map(Some)) {
                let name = level.map_or("All".into(), |level| format!("Level {level}"));
                let label = ui.selectable_label(shown == level, name);
                if label.on_hover_text("PageUp and PageDown move between levels").clicked() {
                    commands.trigger(ShowLevel(level));
                }
            }
        })
    });
}

pub fn section(InMut(ui): InMut<Ui>, mut commands: Commands, stack: Stack) {
    ui.horizontal(|ui| {
        let button =
            |ui: &mut Ui, is_on, text| ui.add_enabled(is_on, egui::Button::new(text)).clicked();
        if button(ui, stack.count() < MAX_LEVELS as usize, "Add a level") {
            commands.trigger(MakeEdit(LevelsEdit::AddLevel));
        }
        if button(ui, stack.count() > 1, "Remove the lowest") {
            commands.trigger(MakeEdit(LevelsEdit::RemoveLevel));
        }
    });
    ui.small("The Stairs tool, under Paint, joins a level to the one below it.");
}
