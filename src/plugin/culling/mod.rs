//! Occlusion culling: from inside a roofed dungeon, the rooms that cannot be seen are not drawn.

mod visible;

use bevy::camera::visibility::VisibilitySystems;
use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::*;
use visible::VisibleCells;

use super::detail::MainCamera;
use super::{Dungeon, DungeonPiece, DungeonView};
use crate::kit::{Kit, Role};
use crate::layout::Level;

pub(super) fn plugin(app: &mut App) {
    // A frame late, a room would be missing as one came round a corner.
    let hide =
        hide.after(TransformSystems::Propagate).before(VisibilitySystems::VisibilityPropagate);
    app.add_systems(PostUpdate, hide);
}

/// `hidden` is what this system has hidden. What a game hides is left alone.
fn hide(
    (roots, poses): (Query<(&Dungeon, &DungeonView)>, Query<&GlobalTransform>),
    camera: MainCamera,
    (children, pieces): (Query<&Children>, Query<&DungeonPiece>),
    mut visibilities: Query<&mut Visibility>,
    mut hidden: Local<EntityHashSet>,
) {
    let mut unseen = EntityHashSet::new();
    for (dungeon, _) in roots.iter().filter(|(dungeon, view)| is_enclosed(dungeon, view)) {
        let mut levels = dungeon.levels.iter().zip(dungeon.layout.iter()).enumerate();
        let visible = levels.find_map(|(index, (spawned, level))| {
            let eye = camera.eye(poses.get(spawned.entity).ok()?)?.position;
            let in_cells = eye.xz() / dungeon.kit().cell_size();
            is_inside(level, dungeon.kit(), eye)
                .then(|| VisibleCells::new(&dungeon.layout, index, in_cells))
        });
        let Some(visible) = visible else { continue };
        for (index, level) in dungeon.levels.iter().enumerate().take(dungeon.layout.count()) {
            for (patch, spawned) in &level.patches {
                if !visible.shows(index, patch.region()) {
                    unseen.extend(&spawned.entities);
                    continue;
                }
                let loose = children.get(spawned.entities[0]).into_iter().flatten();
                let is_unseen = |&&entity: &&Entity| {
                    pieces.get(entity).is_ok_and(|piece| !visible.shows(index, piece.cell.into()))
                };
                unseen.extend(loose.chain(&spawned.entities[1..]).filter(is_unseen));
            }
        }
    }

    // A visibility that the game or the cutaway has set since the last frame is theirs to keep.
    hidden.retain(|&entity| visibilities.get_mut(entity).is_ok_and(|now| !now.is_changed()));
    let mut change = |entity, from, to| {
        let visibility = visibilities.get_mut(entity).ok().filter(|now| **now == from);
        visibility.map(|mut visibility| *visibility = to).is_some()
    };
    for entity in hidden.extract_if(|entity| !unseen.contains(entity)) {
        change(entity, Visibility::Hidden, Visibility::Inherited);
    }
    hidden.extend(
        unseen
            .into_iter()
            .filter(|&entity| change(entity, Visibility::Inherited, Visibility::Hidden)),
    );
}

/// Whether culling was asked for, and there is no looking over the walls or through them.
fn is_enclosed(dungeon: &Dungeon, view: &DungeonView) -> bool {
    let shell = [Role::Floor, Role::Wall, Role::Post, Role::Corner, Role::Ceiling];
    view.hide_unseen
        && dungeon.options.ceiling
        && !view.cutaway
        && !view.hidden.iter().any(|role| shell.contains(role))
}

/// Whether `eye`, in the space of `level`, is between its floor and its ceiling.
fn is_inside(level: &Level, kit: &Kit, eye: Vec3) -> bool {
    let cell = level.cell_at(eye, kit);
    let is_in_well = level.flight_at(cell).is_some_and(|flight| flight.is_well());
    let floor = if is_in_well { -kit.storey_height() } else { level.position_of(cell, kit).y };
    level.is_floor(cell) && (floor..kit.profile().closed_height).contains(&eye.y)
}
