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
//! root                       Dungeon, DungeonStatus
//! ├─ patch                   a square of the map
//! │  └─ DungeonPiece         one for each floor, wall, corner, torch and prop
//! ├─ DungeonGate, GateState  one for each side of a gate
//! │  └─ DungeonPiece         on the first side: its frame, with the leaves below it
//! ├─ DungeonKey
//! │  └─ DungeonPiece
//! ├─ DungeonRoom
//! ├─ SpawnPoint
//! └─ lights
//! ```
//!
//! For a dungeon of several levels, name [`DungeonLevels`] in place of the layout. Each level then
//! gets such a root, with a [`DungeonLevel`], below that entity.
//!
//! Pieces come and go with the kit and the camera. Gates, keys, rooms and spawn points last as
//! long as the layout does, so those are the entities to put a game's own components on.

mod assets;
mod build;
mod cutaway;
mod detail;
mod dungeon;
mod gate;
mod levels;
mod light;
mod marks;
mod material;
mod models;
mod patch;
mod piece;
mod source;
mod stand_in;
mod texture;

use bevy::prelude::*;

pub use detail::DungeonView;
pub use dungeon::{Dungeon, DungeonFailed, DungeonReady, DungeonStatus};
pub use gate::{DungeonGate, GateChanged, GateState};
pub use levels::{DungeonLevel, DungeonLevels, DungeonStack, LevelsReady};
pub use light::DungeonLight;
pub use marks::{DungeonKey, DungeonRoom, SpawnPoint};
pub use piece::DungeonPiece;
pub use source::{DungeonKit, DungeonLayout, DungeonOptions};

/// Builds a dungeon below each entity that has a [`DungeonLayout`] or [`DungeonLevels`]. Add it after Bevy's
/// `AssetPlugin`, which `DefaultPlugins` has.
pub struct DungeonPlugin;

/// The plugin's work, in the order in which it runs in `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DungeonSystems {
    /// Starts and finishes loading. Change the root's components before this.
    Load,
    /// Spawns what is ready, and raises [`DungeonReady`]. Change a [`GateState`] before this.
    Spawn,
    /// Raises [`GateChanged`], moves leaves, walls and lights, and sets [`DungeonStatus`].
    Animate,
}

impl Plugin for DungeonPlugin {
    fn build(&self, app: &mut App) {
        use DungeonSystems::{Animate, Load, Spawn};
        app.add_plugins((assets::plugin, stand_in::plugin))
            .add_observer(levels::settle_level)
            .configure_sets(Update, (Load, Spawn, Animate).chain());
        app.add_systems(
            Update,
            (
                (
                    source::load_layouts,
                    source::load_levels,
                    source::load_kits,
                    source::finish_loading,
                    levels::hand_down,
                )
                    .chain()
                    .in_set(Load),
                (
                    gate::record_states,
                    marks::follow_edits,
                    build::finish_builds,
                    build::start_builds,
                )
                    .chain()
                    .in_set(Spawn),
                (
                    gate::move_leaves,
                    gate::announce_changes,
                    cutaway::drop_walls,
                    light::bake_glow,
                    light::spread_pall,
                    light::place_lamps,
                    dungeon::report_status,
                    levels::report_status,
                )
                    .chain()
                    .in_set(Animate),
            ),
        );
    }

    /// A server or a test may have no renderer to bring these.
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
