//! The preview: a second, read-only dungeon of one level that is shown in place of the document's.
//! The replay and the players' view use it.

use bevy::prelude::*;
use undercroft::Layout;
use undercroft::kit::Role;
use undercroft::plugin::{DungeonKit, DungeonLayout, DungeonOptions, DungeonReady, DungeonView};

use super::MainRoot;

#[derive(Component)]
pub struct Preview;

/// Shows a layout, without the pieces in some roles.
#[derive(Event, Clone)]
pub struct ShowPreview {
    pub layout: Layout,
    pub hidden: Vec<Role>,
}

/// Goes back to the document's dungeon.
#[derive(Event, Clone)]
pub struct ClosePreview;

pub fn plugin(app: &mut App) {
    app.add_observer(show).add_observer(swap_when_ready).add_observer(close);
}

fn show(
    asked: On<ShowPreview>,
    mut commands: Commands,
    main_root: Single<(&DungeonKit, &DungeonOptions, &DungeonView, &Transform), With<MainRoot>>,
    preview: Option<Single<Entity, With<Preview>>>,
) {
    let (kit, options, view, transform) = *main_root;
    let mut view = view.clone();
    view.hidden.clone_from(&asked.hidden);
    // Neither the players nor a half-made layout get markers.
    let mut options = *options;
    options.markers = default();
    let shown = (DungeonLayout::from(asked.layout.clone()), view, kit.clone(), options);
    if let Some(entity) = preview {
        commands.entity(*entity).insert(shown);
    } else {
        commands.spawn((Name::new("Preview"), Preview, shown, *transform, Visibility::Hidden));
    }
}

/// The main dungeon stays visible until the preview is built.
fn swap_when_ready(
    ready: On<DungeonReady>,
    mut commands: Commands,
    main_root: Single<Entity, With<MainRoot>>,
    preview: Query<(), With<Preview>>,
) {
    if preview.contains(ready.entity) {
        commands.entity(*main_root).insert(Visibility::Hidden);
        commands.entity(ready.entity).insert(Visibility::Inherited);
    }
}

fn close(
    _: On<ClosePreview>,
    mut commands: Commands,
    main_root: Single<Entity, With<MainRoot>>,
    preview: Single<Entity, With<Preview>>,
) {
    commands.entity(*preview).despawn();
    commands.entity(*main_root).insert(Visibility::Inherited);
}
