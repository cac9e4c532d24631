//! A second dungeon that is shown in place of the working one, which is then never touched.

use std::sync::Arc;

use bevy::prelude::*;
use undercroft::Level;
use undercroft::kit::Role;
use undercroft::plugin::{DungeonKit, DungeonLayout, DungeonOptions, DungeonReady, DungeonView};

use super::survey::LayoutChanged;
use super::{Shown, Whole, Working};

#[derive(Component)]
pub struct Understudy;

/// Shows a layout, without the pieces in some roles.
#[derive(Event, Clone)]
pub struct ShowInstead {
    pub layout: Arc<Level>,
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
    whole: Single<(&DungeonKit, &DungeonOptions, &DungeonView, &Transform), With<Whole>>,
    understudy: Option<Single<Entity, With<Understudy>>>,
) {
    let (kit, options, view, transform) = *whole;
    let mut view = view.clone();
    view.hidden.clone_from(&asked.hidden);
    // Neither the players nor a half-made layout get markers.
    let mut options = *options;
    options.markers = default();
    let shown = (DungeonLayout::Level(asked.layout.clone()), view, kit.clone(), options);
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
    (working, whole): (Single<Entity, With<Working>>, Single<Entity, With<Whole>>),
    understudy: Query<(), With<Understudy>>,
) {
    if understudy.contains(ready.entity) {
        commands.entity(*working).remove::<Shown>();
        commands.entity(*whole).insert(Visibility::Hidden);
        commands.entity(ready.entity).insert((Shown, Visibility::Inherited));
    }
}

fn dismiss(
    _: On<Dismiss>,
    mut commands: Commands,
    (working, whole): (Query<Entity, With<Working>>, Single<Entity, With<Whole>>),
    understudy: Single<Entity, With<Understudy>>,
) {
    commands.entity(*understudy).despawn();
    working.iter().for_each(|level| _ = commands.entity(level).insert(Shown));
    commands.entity(*whole).insert(Visibility::Inherited);
    commands.trigger(LayoutChanged);
}
