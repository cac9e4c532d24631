//! From inside a roofed dungeon, the rooms that cannot be seen are not drawn.

mod cast;

use std::collections::BTreeMap;

use bevy::camera::visibility::VisibilitySystems;
use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::*;
use cast::InView;

use super::detail::MainCamera;
use super::{Dungeon, DungeonLevel, DungeonPiece, DungeonView};
use crate::kit::Role;

pub(super) fn plugin(app: &mut App) {
    // A frame late, a room would be missing as one came round a corner.
    let hide =
        hide.after(TransformSystems::Propagate).before(VisibilitySystems::VisibilityPropagate);
    app.add_systems(PostUpdate, hide);
}

type Root<'a> = (
    Entity,
    &'a Dungeon,
    &'a DungeonView,
    &'a GlobalTransform,
    Option<(&'a DungeonLevel, &'a ChildOf)>,
);

/// `hidden` is what this system has hidden. What a game hides is left alone.
fn hide(
    roots: Query<Root>,
    camera: MainCamera,
    (children, pieces): (Query<&Children>, Query<&DungeonPiece>),
    mut visibilities: Query<&mut Visibility>,
    mut hidden: Local<EntityHashSet>,
) {
    let mut wholes = BTreeMap::<Entity, BTreeMap<usize, _>>::new();
    for (root, dungeon, view, pose, level) in &roots {
        let (whole, level) = level.map_or((root, 0), |(level, whole)| (whole.parent(), **level));
        if let Some(eye) = camera.eye(pose).filter(|_| is_closed(dungeon, view)) {
            wholes.entry(whole).or_default().insert(level, (dungeon, eye.position));
        }
    }
    let mut unseen = EntityHashSet::new();
    for levels in wholes.values() {
        let Some(view) = in_view(levels) else { continue };
        for (&level, (dungeon, _)) in levels {
            for (patch, shown) in &dungeon.shown {
                if !view.shows(level, patch.region()) {
                    unseen.extend(&shown.entities);
                    continue;
                }
                let loose = children.get(shown.entities[0]).into_iter().flatten();
                let is_unseen = |&&entity: &&Entity| {
                    pieces.get(entity).is_ok_and(|piece| !view.shows(level, piece.cell.into()))
                };
                unseen.extend(loose.chain(&shown.entities[1..]).filter(is_unseen));
            }
        }
    }

    // What has been set since the last frame is the game's again, or the cutaway's.
    hidden.retain(|&entity| visibilities.get_mut(entity).is_ok_and(|it| !it.is_changed()));
    let mut change = |entity, from, to| {
        let visibility = visibilities.get_mut(entity).ok().filter(|it| **it == from);
        visibility.map(|mut visibility| *visibility = to).is_some()
    };
    for entity in hidden.extract_if(|entity| !unseen.contains(entity)) {
        change(entity, Visibility::Hidden, Visibility::Inherited);
    }
    hidden.extend(
        unseen.into_iter().filter(|&it| change(it, Visibility::Inherited, Visibility::Hidden)),
    );
}

/// Whether it was asked for, and there is no looking over the walls or through them.
fn is_closed(dungeon: &Dungeon, view: &DungeonView) -> bool {
    let shell = [Role::Floor, Role::Wall, Role::Post, Role::Corner, Role::Ceiling];
    view.hide_unseen
        && dungeon.options.ceiling
        && !view.cutaway
        && !view.hidden.iter().any(|role| shell.contains(role))
}

/// Each level comes with the eye, in its own space. There is no answer from outside, or while a
/// level is missing.
fn in_view(levels: &BTreeMap<usize, (&Dungeon, Vec3)>) -> Option<InView> {
    let is_whole = levels.keys().copied().eq(0..levels.len());
    let (&level, &(dungeon, eye)) =
        levels.iter().find(|(_, (dungeon, eye))| is_whole && is_inside(dungeon, *eye))?;
    let layouts = Vec::from_iter(levels.values().map(|(dungeon, _)| &*dungeon.layout));
    Some(InView::new(&layouts, level, eye.xz() / dungeon.kit().cell_size()))
}

fn is_inside(dungeon: &Dungeon, eye: Vec3) -> bool {
    let (kit, cell) = (dungeon.kit(), dungeon.cell_at(eye));
    let is_in_well = dungeon.layout.flight_at(cell).is_some_and(|flight| flight.is_well());
    let floor = if is_in_well { -kit.storey_height() } else { dungeon.position_of(cell).y };
    dungeon.layout.is_floor(cell) && (floor..kit.profile().closed_height).contains(&eye.y)
}
