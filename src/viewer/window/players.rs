//! The players' view: one level at a time, with nothing that they may not know.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use undercroft::export::furnished_for_players;
use undercroft::plugin::DungeonReady;

use super::levels::ShowLevel;
use super::pointer::Tool;
use super::replay::{EndReplay, Replay};
use super::understudy::{Dismiss, ShowInstead};
use super::walk::Walk;
use super::{MainDungeon, MainRoot, Step};
use crate::viewer::stage::{Arrangement, Storeys};

#[derive(Event, Clone)]
pub struct TogglePlayersView;

/// It is there while the players' view is on.
#[derive(Resource, Default)]
pub struct PlayersView {
    /// The level that has been asked for, since the dungeon last changed.
    staged: Option<usize>,
}

pub fn plugin(app: &mut App) {
    let systems = (stage, end_for_other_work).chain().run_if(resource_exists::<PlayersView>);
    app.add_systems(Update, systems.in_set(Step::Act)).add_observer(toggle).add_observer(restage);
}

/// A reroll, another kit or other props are shown as soon as the working dungeon has them.
fn restage(
    ready: On<DungeonReady>,
    working: Query<(), With<MainRoot>>,
    mut view: If<ResMut<PlayersView>>,
) {
    if working.contains(ready.entity) {
        view.staged = None;
    }
}

fn toggle(_: On<TogglePlayersView>, mut commands: Commands, view: Option<Res<PlayersView>>) {
    if view.is_some() {
        commands.remove_resource::<PlayersView>();
        commands.trigger(Dismiss);
    } else {
        commands.trigger(EndReplay);
        commands.insert_resource(Tool::Look);
        commands.init_resource::<PlayersView>();
    }
}

/// Tools and walks need the whole dungeon. A replay takes the stage for itself.
fn end_for_other_work(
    mut commands: Commands,
    tool: Res<Tool>,
    (walk, replay): (Option<Res<Walk>>, Option<Res<Replay>>),
) {
    if replay.is_some() {
        commands.remove_resource::<PlayersView>();
    } else if *tool != Tool::Look || walk.is_some() {
        commands.trigger(TogglePlayersView);
    }
}

fn stage(
    mut commands: Commands,
    mut view: ResMut<PlayersView>,
    storeys: Res<Storeys>,
    dungeon: MainDungeon,
) {
    let levels = dungeon.layout();
    if levels.count() > 1 && storeys.arrangement == Arrangement::Apart {
        commands.trigger(ShowLevel(Some(storeys.current)));
    }
    if view.staged.replace(storeys.current) == Some(storeys.current) {
        return;
    }
    let seen = furnished_for_players(levels, dungeon.kit(), dungeon.options());
    // The lowest levels are left out if all of them is secret.
    let index = storeys.current_in(&seen);
    if index != storeys.current {
        view.staged = Some(index);
        commands.trigger(ShowLevel(Some(index)));
    }
    if let Ok(layout) = seen.alone(index) {
        commands.trigger(ShowInstead { layout, hidden: Vec::new() });
    }
}

pub fn checkbox(InMut(ui): InMut<Ui>, mut commands: Commands, view: Option<Res<PlayersView>>) {
    let checkbox = ui.checkbox(&mut view.is_some(), "The players' view");
    if checkbox.on_hover_text("Without secrets, keys, notes or roles").changed() {
        commands.trigger(TogglePlayersView);
    }
}
