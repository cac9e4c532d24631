//! What a game sees on the root entity: the built dungeon, its status and its events.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;

use super::build::Builder;
use super::cutaway::Dropping;
use super::gate::Moving;
use super::light::Glow;
use super::markers::Markers;
use super::marks::Marks;
use super::models::Models;
use super::patch::{Blueprint, Patch, Shown};
use super::source::Loading;
use crate::assembly::{Assembly, Collider, Options};
use crate::kit::{Kit, Role};
use crate::layout::{Cell, Level, Region, RoomId, Side};

/// The dungeon that is on screen. It appears on the root with the first [`DungeonReady`].
///
/// Positions are in the root's own space; its `GlobalTransform` takes them to the world.
#[derive(Component)]
pub struct Dungeon {
    pub(super) layout: Arc<Level>,
    pub(super) models: Arc<Models>,
    pub(super) options: Options,
    pub(super) shown: BTreeMap<Patch, Shown>,
    pub(super) marks: Marks,
    pub(super) markers: Markers,
    /// What has to be drawn again since the last build began, and the part of it that was edited.
    pub(super) stale: Vec<Region>,
    pub(super) edited: Vec<Region>,
    /// Counts its layouts.
    pub(super) layouts: u64,
    /// Counts those, its kits, its options and its edits: all that changes where a body can go.
    pub(super) reshapings: u64,
    /// Counts builds and gate moves: all that changes how light falls.
    pub(super) revision: u64,
}

impl Dungeon {
    /// One with nothing on screen yet.
    pub(super) fn empty(blueprint: &Blueprint) -> Self {
        let Blueprint { layout, models, options, .. } = blueprint.clone();
        let (shown, marks, markers, stale, edited) = default();
        let (layouts, reshapings, revision) = (0, 0, 0);
        Self {
            layout,
            models,
            options,
            shown,
            marks,
            markers,
            stale,
            edited,
            layouts,
            reshapings,
            revision,
        }
    }

    /// Its layout, with the gates as they are now. Clone the `Arc` to use it on another thread.
    pub fn layout(&self) -> &Arc<Level> {
        &self.layout
    }

    /// Its kit.
    pub fn kit(&self) -> &Kit {
        &self.models.kit
    }

    /// The options that it was assembled with.
    pub fn options(&self) -> Options {
        self.options
    }

    /// The middle of a cell's floor, at its height.
    pub fn position_of(&self, cell: Cell) -> Vec3 {
        self.layout.position_of(cell, self.kit())
    }

    /// The cell above or below a position.
    pub fn cell_at(&self, position: Vec3) -> Cell {
        Cell::from_world(position, self.kit().cell_size())
    }

    /// The entity of the gate on `side`, if there is one.
    pub fn gate_entity(&self, side: Side) -> Option<Entity> {
        self.marks.gate(self.layout.gate_on(side)?.side())
    }

    /// The entity of a room, if the layout has one with this id.
    pub fn room_entity(&self, id: RoomId) -> Option<Entity> {
        self.marks.room(id)
    }

    /// Merged boxes for a physics engine. They depend on the kit, so ask at each [`DungeonReady`].
    /// Stairs between two levels are among those of the lower.
    pub fn colliders(&self) -> Vec<Collider> {
        let (layout, kit) = (&self.layout, self.kit());
        Assembly::new(layout, kit, self.options).own_colliders(layout, kit, layout.region())
    }

    /// How many pieces it has in a role, counting those that a stand-in shows.
    pub fn count(&self, role: Role) -> usize {
        self.shown.values().filter_map(|shown| shown.summary.counts.get(&role)).sum()
    }

    /// Changes the layout in place. `change` returns the regions whose pieces may differ, as
    /// [`History`](crate::edit::History) does, and only those are assembled again.
    pub fn edit(&mut self, change: impl FnOnce(&mut Level) -> Vec<Region>) {
        let regions = change(Arc::make_mut(&mut self.layout));
        self.note_edit(regions);
    }

    pub(super) fn note_edit(&mut self, regions: impl IntoIterator<Item = Region>) {
        for region in regions {
            self.stale.push(region);
            self.edited.push(region);
            self.reshapings += 1;
        }
        self.marks.outdated = true;
    }
}

/// How far along the dungeon below this root is.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum DungeonStatus {
    /// A layout or kit is being prepared. Any earlier dungeon is still on screen.
    Loading {
        /// The share of the map that has been assembled, from 0 to 1.
        progress: f32,
    },
    /// The dungeon is there, but its detail, light, gates or cutaway are still changing.
    Settling,
    /// Nothing is under way.
    Idle,
}

/// Raised on the root when a new layout, kit or set of options has been spawned.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DungeonReady {
    /// The root.
    pub entity: Entity,
    /// Whether the layout is new, and with it every gate, key, room and spawn point.
    pub new_layout: bool,
}

/// Raised on the root when its layout or kit cannot be had. Any earlier one stays.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct DungeonFailed {
    /// The root.
    pub entity: Entity,
    /// What went wrong, in words for the user.
    pub message: String,
}

pub(super) fn report_status(
    mut roots: Query<(Entity, &mut DungeonStatus, &Loading, &Builder, &Glow)>,
    moving: Query<&ChildOf, With<Moving>>,
    dropping: Query<(), With<Dropping>>,
) {
    for (root, mut status, loading, builder, glow) in &mut roots {
        let animating = dropping.contains(root) || moving.iter().any(|gate| gate.parent() == root);
        status.set_if_neq(if loading.is_busy() {
            DungeonStatus::Loading { progress: 0.0 }
        } else if let Some(progress) = builder.progress_of_new_dungeon() {
            DungeonStatus::Loading { progress }
        } else if builder.is_busy() || glow.is_baking() || animating {
            DungeonStatus::Settling
        } else {
            DungeonStatus::Idle
        });
    }
}
