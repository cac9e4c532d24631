//! The players' view: one level at a time, with nothing that they may not know.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use undercroft::Level;
use undercroft::export::furnished_for_players;
use undercroft::plugin::{Dungeon, DungeonReady};

use super::levels::{ShowLevel, Stack};
use super::pointer::Tool;
use super::replay::{EndReplay, Replay};
use super::understudy::{Dismiss, ShowInstead};
use super::walk::Walk;
use super::{Step, Working};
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
    working: Query<(), With<Working>>,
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
    (stack, storeys): (Stack, Res<Storeys>),
    dungeon: Single<&Dungeon, With<Working>>,
) {
    if stack.count() > 1 && storeys.arrangement == Arrangement::Apart {
        commands.trigger(ShowLevel(Some(storeys.current)));
    }
    let Some(levels) = stack.levels().filter(|_| view.staged != Some(storeys.current)) else {
        return;
    };
    view.staged = Some(storeys.current);
    // Of a level that is all secret, they see only rock.
    let rock = || Level::new(levels[0].width(), levels[0].height()).ok();
    let seen = furnished_for_players(&levels, dungeon.kit(), dungeon.options());
    let Some(seen) = seen.alone(storeys.current).ok().or_else(rock) else { return };
    commands.trigger(ShowInstead { layout: Arc::new(seen), hidden: Vec::new() });
}

pub fn checkbox(InMut(ui): InMut<Ui>, mut commands: Commands, view: Option<Res<PlayersView>>) {
    let checkbox = ui.checkbox(&mut view.is_some(), "The players' view");
    if checkbox.on_hover_text("Without secrets, keys, notes or roles").changed() {
        commands.trigger(TogglePlayersView);
    }
}
