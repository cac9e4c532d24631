//! A second dungeon that is shown in place of the working one, which is then never touched.

use bevy::prelude::*;
use undercroft::Layout;
use undercroft::kit::Role;
use undercroft::plugin::{DungeonKit, DungeonLayout, DungeonOptions, DungeonReady, DungeonView};

use super::MainRoot;

#[derive(Component)]
pub struct Understudy;

/// Shows a layout, without the pieces in some roles.
#[derive(Event, Clone)]
pub struct ShowInstead {
    pub layout: Layout,
    pub hidden: Vec<Role>,
}

/// Goes back to the working dungeon.
#[derive(Event, Clone)]
pub struct Dismiss;

pub fn plugin(app: &mut App) {
    app.add_observer(show).add_observer(swap_when_ready).add_observer(dismiss);
}

fn show(
    asked: On<ShowInstead>,
    mut commands: Commands,
    main_root: Single<(&DungeonKit, &DungeonOptions, &DungeonView, &Transform), With<MainRoot>>,
    understudy: Option<Single<Entity, With<Understudy>>>,
) {
    let (kit, options, view, transform) = *main_root;
    let mut view = view.clone();
    view.hidden.clone_from(&asked.hidden);
    // Neither the players nor a half-made layout get markers.
    let mut options = *options;
    options.markers = default();
    let shown = (DungeonLayout::from(asked.layout.clone()), view, kit.clone(), options);
    match understudy {
        Some(entity) => _ = commands.entity(*entity).insert(shown),
        None => {
            _ = commands.spawn((
                Name::new("Understudy"),
                Understudy,
                shown,
                *transform,
                Visibility::Hidden,
            ))
        }
    }
}

/// It takes over once it has something to show.
fn swap_when_ready(
    ready: On<DungeonReady>,
    mut commands: Commands,
    main_root: Single<Entity, With<MainRoot>>,
    understudy: Query<(), With<Understudy>>,
) {
    if understudy.contains(ready.entity) {
        commands.entity(*main_root).insert(Visibility::Hidden);
        commands.entity(ready.entity).insert(Visibility::Inherited);
    }
}

fn dismiss(
    _: On<Dismiss>,
    mut commands: Commands,
    main_root: Single<Entity, With<MainRoot>>,
    understudy: Single<Entity, With<Understudy>>,
) {
    commands.entity(*understudy).despawn();
    commands.entity(*main_root).insert(Visibility::Inherited);
}
