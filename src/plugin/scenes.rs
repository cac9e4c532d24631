//! A game's own things, in place of a kit's props and on markers.

use std::fmt;
use std::sync::Arc;

use bevy::prelude::*;

use crate::kit::{Kit, Piece};
use crate::layout::Level;

/// What a game puts in place of the pieces with a tag, and on the markers with a name. Put it on
/// the root. Each scene is any bundle, and is spawned as a child of the piece or the marker.
///
/// ```
/// use bevy::prelude::*;
/// use undercroft::plugin::DungeonScenes;
///
/// #[derive(Component)]
/// struct Goblin;
///
/// fn scenes(chest: Handle<Mesh>) -> DungeonScenes {
///     DungeonScenes::default()
///         .for_tag("treasure", move || Mesh3d(chest.clone()))
///         .for_marker("enemy", || Goblin)
/// }
/// ```
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct DungeonScenes {
    tags: Vec<OwnScene>,
    markers: Vec<OwnScene>,
}

#[derive(Clone)]
pub(super) struct OwnScene {
    name: String,
    spawn: Arc<Spawn>,
}

/// Spawns a scene below an entity.
type Spawn = dyn Fn(&mut Commands, Entity) -> Entity + Send + Sync;

impl DungeonScenes {
    /// Draws `scene` in place of each prop with this tag: a built-in one, or one that the kit or the
    /// recipe defines. `torch` and `key` count as tags. Of two that fit a prop, the later is used.
    ///
    /// The prop keeps its collider and its light. Like any piece, the scene is there only while the
    /// camera is near.
    pub fn for_tag<B: Bundle>(
        mut self,
        tag: impl Into<String>,
        scene: impl Fn() -> B + Send + Sync + 'static,
    ) -> Self {
        self.tags.push(OwnScene::new(tag.into(), scene));
        self
    }

    /// Puts `scene` on each [`DungeonMarker`](super::DungeonMarker) with this name, however far
    /// away the camera is.
    pub fn for_marker<B: Bundle>(
        mut self,
        name: impl Into<String>,
        scene: impl Fn() -> B + Send + Sync + 'static,
    ) -> Self {
        self.markers.push(OwnScene::new(name.into(), scene));
        self
    }

    pub(super) fn of_piece(&self, piece: &Piece, level: &Level, kit: &Kit) -> Option<&OwnScene> {
        self.tags.iter().rfind(|scene| kit.is_replaced_by(piece, &scene.name, &level.design.decor))
    }

    pub(super) fn of_marker(&self, name: &str) -> Option<&OwnScene> {
        self.markers.iter().rfind(|scene| scene.name == name)
    }
}

impl OwnScene {
    fn new<B: Bundle>(name: String, scene: impl Fn() -> B + Send + Sync + 'static) -> Self {
        let spawn = move |commands: &mut Commands, parent| {
            let base = (Transform::default(), Visibility::default(), ChildOf(parent));
            commands.spawn(base).insert(scene()).id()
        };
        Self { name, spawn: Arc::new(spawn) }
    }

    pub fn spawn(&self, commands: &mut Commands, parent: Entity) -> Entity {
        (self.spawn)(commands, parent)
    }
}

impl PartialEq for OwnScene {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.spawn, &other.spawn)
    }
}

impl fmt::Debug for OwnScene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}
