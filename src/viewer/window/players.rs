//! The players' view: a preview of the current level without its secrets.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use undercroft::export::furnished_for_players;
use undercroft::plugin::DungeonReady;

use super::levels::ShowLevel;
use super::preview::{ClosePreview, ShowPreview};
use super::replay::{EndReplay, Replay};
use super::{MainDungeon, MainRoot, Step, Tool, Walk, on_click};
use crate::viewer::stage::{Arrangement, LevelView};

#[derive(Event, Clone)]
pub struct TogglePlayersView;

/// Present while the players' view is on.
#[derive(Resource, Default)]
pub struct PlayersView {
    /// The level whose preview has been asked for. `None` after the dungeon changes.
    shown: Option<usize>,
}

pub fn plugin(app: &mut App) {
    let systems = (show_level, end_for_other_work).chain().run_if(resource_exists::<PlayersView>);
    app.add_systems(Update, systems.in_set(Step::Act)).add_observer(toggle).add_observer(refresh);
}

/// Refreshes the preview after a reroll, a kit swap or a change of options.
fn refresh(
    ready: On<DungeonReady>,
    main_root: Query<(), With<MainRoot>>,
    mut view: If<ResMut<PlayersView>>,
) {
    if main_root.contains(ready.entity) {
        view.shown = None;
    }
}

fn toggle(_: On<TogglePlayersView>, mut commands: Commands, view: Option<Res<PlayersView>>) {
    if view.is_some() {
        commands.remove_resource::<PlayersView>();
        commands.trigger(ClosePreview);
    } else {
        commands.trigger(EndReplay);
        commands.insert_resource(Tool::SELECT);
        commands.init_resource::<PlayersView>();
    }
}

/// Tools and walks need the whole dungeon, and a replay shows a preview of its own.
fn end_for_other_work(
    mut commands: Commands,
    tool: Res<Tool>,
    (walk, replay): (Option<Res<Walk>>, Option<Res<Replay>>),
) {
    if replay.is_some() {
        commands.remove_resource::<PlayersView>();
    } else if *tool != Tool::SELECT || walk.is_some() {
        commands.trigger(TogglePlayersView);
    }
}

fn show_level(
    mut commands: Commands,
    mut view: ResMut<PlayersView>,
    level_view: Res<LevelView>,
    dungeon: MainDungeon,
) {
    let layout = dungeon.layout();
    if layout.count() > 1 && level_view.arrangement == Arrangement::Exploded {
        commands.trigger(ShowLevel(Some(level_view.current)));
    }
    if view.shown.replace(level_view.current) == Some(level_view.current) {
        return;
    }
    let seen = furnished_for_players(layout, dungeon.kit(), dungeon.options());
    // The lowest levels are left out if they are wholly secret.
    let index = level_view.current_in(&seen);
    if index != level_view.current {
        view.shown = Some(index);
        commands.trigger(ShowLevel(Some(index)));
    }
    if let Ok(layout) = seen.alone(index) {
        commands.trigger(ShowPreview { layout, hidden: Vec::new() });
    }
}

pub fn checkbox(InMut(ui): InMut<Ui>, mut commands: Commands, view: Option<Res<PlayersView>>) {
    let checkbox = ui
        .checkbox(&mut view.is_some(), "The players' view")
        .on_hover_text("Without secrets, keys, notes or roles");
    on_click(checkbox, &mut commands, TogglePlayersView);
}
