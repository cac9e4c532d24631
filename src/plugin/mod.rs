//! The Bevy plugin: name a layout and a kit on an entity, and the dungeon appears below it.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use undercroft::Recipe;
//! use undercroft::plugin::{DungeonKit, DungeonLayout, DungeonPlugin};
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, DungeonPlugin))
//!     .add_systems(Startup, |mut commands: Commands| {
//!         commands.spawn((DungeonLayout::from(Recipe::default()), DungeonKit::from("mine")));
//!     })
//!     .run();
//! ```
//!
//! The plugin keeps this hierarchy in step with those two components:
//!
//! ```text
//! root                          Dungeon, DungeonStatus
//! └─ DungeonLevel               one for each level, lowered to its place
//!    ├─ patch                   a square of the map
//!    │  └─ DungeonPiece         one for each floor, wall, corner, torch and prop
//!    ├─ DungeonGate, GateState  one for each side of a gate
//!    │  └─ DungeonPiece         on the first side: its frame, with the leaves below it
//!    ├─ DungeonKey
//!    │  └─ DungeonPiece
//!    ├─ DungeonRoom
//!    ├─ SpawnPoint
//!    ├─ DungeonMarker
//!    ├─ DungeonCollider         with the physics plugin; a gate's are below the gate
//!    └─ lights
//! ```
//!
//! Pieces come and go with the kit and the camera. Gates, keys, rooms and spawn points last as
//! long as the layout does, so those are the entities to put a game's own components on.
//!
//! To play in it, add the [`DungeonRulesPlugin`] and, with the feature `avian`, the
//! `DungeonPhysicsPlugin`. [`Dungeons`] finds paths and lines of sight.

mod assets;
mod build;
mod colliders;
mod culling;
mod cutaway;
mod cuts;
mod detail;
mod dungeon;
mod dust;
mod gate;
mod level_job;
mod light;
mod lod;
mod markers;
mod material;
mod models;
mod objects;
mod patch;
#[cfg(feature = "avian")]
mod physics;
mod piece;
mod queries;
mod rules;
mod scenes;
mod source;
mod task;
mod texture;

use bevy::prelude::*;

pub use crate::play::BossFight;
pub use detail::DungeonView;
pub use dungeon::{Dungeon, DungeonFailed, DungeonLevel, DungeonReady, DungeonStatus};
pub use gate::{DungeonGate, GateChanged, GateSlammed, GateState};
pub use light::DungeonLight;
pub use markers::DungeonMarker;
pub use objects::{DungeonKey, DungeonRoom, SpawnPoint};
#[cfg(feature = "avian")]
pub use physics::{DungeonCollider, DungeonPhysicsPlugin};
pub use piece::{DungeonPiece, PieceSpawned};
pub use queries::{Dungeons, NoPath};
pub use rules::{
    Adventurer, BossFightChanged, DungeonRulesPlugin, GateAnswered, KeyTaken, OpenGate,
    RoomEntered, RoomLeft, Whereabouts,
};
pub use scenes::DungeonScenes;
pub use source::{DungeonKit, DungeonLayout, DungeonOptions};

/// Builds a dungeon below each entity that has a [`DungeonLayout`]. Add it after Bevy's
/// `AssetPlugin`, which `DefaultPlugins` has.
pub struct DungeonPlugin;

/// The plugin's work in `Update`, in this order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DungeonSystems {
    /// Starts and finishes loading. Change the root's components before this.
    Load,
    /// The work of the [`DungeonRulesPlugin`].
    Rules,
    /// Spawns what is ready, and raises [`DungeonReady`]. Change a [`GateState`] before this.
    Spawn,
    /// Raises [`GateChanged`], moves leaves, walls and lights, and sets [`DungeonStatus`].
    Animate,
}

impl Plugin for DungeonPlugin {
    fn build(&self, app: &mut App) {
        use DungeonSystems::{Animate, Load, Rules, Spawn};
        app.add_plugins((assets::plugin, lod::plugin, light::plugin, culling::plugin))
            .add_observer(dust::raise_dust)
            .configure_sets(Update, (Load, Rules, Spawn, Animate).chain());
        app.add_systems(
            Update,
            (
                (source::load_layouts, source::load_kits, source::finish_loading)
                    .chain()
                    .in_set(Load),
                (
                    gate::record_states,
                    dungeon::follow_edits,
                    build::finish_builds,
                    build::start_builds,
                )
                    .chain()
                    .in_set(Spawn),
                (
                    gate::move_leaves,
                    gate::announce_changes,
                    dust::settle_dust,
                    cutaway::drop_walls,
                    light::bake_light,
                    light::place_lamps,
                    dungeon::report_status,
                )
                    .chain()
                    .in_set(Animate),
            ),
        );
    }

    /// A server or a test may have no renderer to register these assets.
    fn finish(&self, app: &mut App) {
        fn ensure<A: Asset>(app: &mut App) {
            if !app.world().contains_resource::<Assets<A>>() {
                app.init_asset::<A>();
            }
        }
        ensure::<Mesh>(app);
        ensure::<Image>(app);
        ensure::<StandardMaterial>(app);
    }
}
