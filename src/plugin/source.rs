//! What a game asks for, and the background work that turns it into a layout and a kit.

use std::path::PathBuf;

use bevy::asset::LoadState;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};

use super::build::Builder;
use super::models::{ModelStore, PreparedKit};
use super::{DungeonFailed, DungeonLight, DungeonScenes, DungeonStatus, DungeonView};
use crate::assembly::Options;
use crate::generate::generate;
use crate::{Kit, Layout, Recipe};

/// The layout that should stand below this entity, with any number of levels. Changing it replaces
/// the dungeon.
#[derive(Component, Clone, Debug)]
#[require(Transform, Visibility, DungeonKit, DungeonOptions, DungeonView, DungeonLight)]
#[require(DungeonScenes, Loading, Builder, DungeonStatus = DungeonStatus::Loading { progress: 0.0 })]
#[non_exhaustive]
pub enum DungeonLayout {
    /// Generated in the background.
    Recipe(Recipe),
    /// One that is already in memory.
    Layout(Layout),
    /// A saved layout, recipe or map from the asset server. It follows changes to the asset.
    Asset(Handle<Layout>),
}

/// The kit to build with; `stone` by default. Changing it keeps the layout and the gate states.
#[derive(Component, Clone, Debug)]
#[non_exhaustive]
pub enum DungeonKit {
    /// Whatever [`Kit::open`] takes: a built-in name, or a manifest or folder on disk.
    Open(PathBuf),
    /// One that is already in memory.
    Kit(Kit),
    /// A `kit.toml` from the asset server. It follows changes to the asset.
    Asset(Handle<Kit>),
}

/// How the dungeon is assembled, and how many markers it gets. Changing it keeps the layout and the gate states.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct DungeonOptions(pub Options);

impl From<Recipe> for DungeonLayout {
    fn from(recipe: Recipe) -> Self {
        Self::Recipe(recipe)
    }
}

impl From<Layout> for DungeonLayout {
    fn from(layout: Layout) -> Self {
        Self::Layout(layout)
    }
}

impl From<Handle<Layout>> for DungeonLayout {
    fn from(handle: Handle<Layout>) -> Self {
        Self::Asset(handle)
    }
}

impl Default for DungeonKit {
    fn default() -> Self {
        Self::from("stone")
    }
}

impl From<&str> for DungeonKit {
    fn from(name: &str) -> Self {
        Self::Open(name.into())
    }
}

impl From<Kit> for DungeonKit {
    fn from(kit: Kit) -> Self {
        Self::Kit(kit)
    }
}

impl From<Handle<Kit>> for DungeonKit {
    fn from(handle: Handle<Kit>) -> Self {
        Self::Asset(handle)
    }
}

/// The requests of one root that are under way.
#[derive(Component, Default)]
pub(super) struct Loading {
    layout: Request<Layout>,
    kit: Request<PreparedKit>,
}

impl Loading {
    pub fn is_busy(&self) -> bool {
        !matches!((&self.layout, &self.kit), (Request::None, Request::None))
    }
}

/// Replacing a request drops its task, so the newest one wins.
#[derive(Default)]
enum Request<T> {
    #[default]
    None,
    AwaitingAsset,
    Working(Task<Result<T, String>>),
}

impl<T: Send + 'static> Request<T> {
    fn start(work: impl FnOnce() -> Result<T, String> + Send + 'static) -> Self {
        Self::Working(AsyncComputeTaskPool::get().spawn(async move { work() }))
    }

    fn take_result(&mut self) -> Option<Result<T, String>> {
        let Self::Working(task) = self else { return None };
        check_ready(task).inspect(|_| *self = Self::None)
    }
}

/// Assets of one type, and which of them have changed.
#[derive(SystemParam)]
pub(super) struct Watched<'w, 's, A: Asset> {
    server: Res<'w, AssetServer>,
    assets: Res<'w, Assets<A>>,
    events: MessageReader<'w, 's, AssetEvent<A>>,
}

impl<A: Asset + Clone> Watched<'_, '_, A> {
    fn modified(&mut self) -> Vec<AssetId<A>> {
        let id = |event: &AssetEvent<A>| match event {
            AssetEvent::Modified { id } => Some(*id),
            _ => None,
        };
        self.events.read().filter_map(id).collect()
    }

    /// A request that runs `prepare` on the asset, once it has loaded.
    fn request<T: Send + 'static>(&self, handle: &Handle<A>, prepare: fn(A) -> T) -> Request<T> {
        let asset = match (self.assets.get(handle), self.server.load_state(handle)) {
            (Some(asset), _) => Ok(asset.clone()),
            (None, LoadState::Failed(error)) => Err(error.to_string()),
            // The server answers a path that it refuses with this handle, and never loads it.
            _ if *handle == Handle::default() => {
                Err("the asset server refused the path; keep the file inside `assets/`".into())
            }
            _ => return Request::AwaitingAsset,
        };
        Request::start(move || asset.map(prepare))
    }
}

pub(super) fn load_layouts(
    mut roots: Query<(Ref<DungeonLayout>, &mut Loading)>,
    mut layouts: Watched<Layout>,
) {
    let modified = layouts.modified();
    for (wanted, mut loading) in &mut roots {
        let reloaded =
            matches!(&*wanted, DungeonLayout::Asset(handle) if modified.contains(&handle.id()));
        if wanted.is_changed() || reloaded || matches!(loading.layout, Request::AwaitingAsset) {
            loading.layout = match (*wanted).clone() {
                DungeonLayout::Recipe(recipe) => {
                    Request::start(move || generate(&recipe).map_err(|error| error.to_string()))
                }
                DungeonLayout::Layout(layout) => Request::start(move || Ok(layout)),
                DungeonLayout::Asset(handle) => layouts.request(&handle, |layout| layout),
            };
        }
    }
}

pub(super) fn load_kits(mut roots: Query<(Ref<DungeonKit>, &mut Loading)>, mut kits: Watched<Kit>) {
    let modified = kits.modified();
    for (wanted, mut loading) in &mut roots {
        let reloaded =
            matches!(&*wanted, DungeonKit::Asset(handle) if modified.contains(&handle.id()));
        if wanted.is_changed()
            || loading.is_added()
            || reloaded
            || matches!(loading.kit, Request::AwaitingAsset)
        {
            loading.kit = match (*wanted).clone() {
                DungeonKit::Open(path) => Request::start(move || {
                    Kit::open(path).map(PreparedKit::new).map_err(|error| error.to_string())
                }),
                DungeonKit::Kit(kit) => Request::start(move || Ok(PreparedKit::new(kit))),
                DungeonKit::Asset(handle) => kits.request(&handle, PreparedKit::new),
            };
        }
    }
}

pub(super) fn finish_loading(
    mut commands: Commands,
    mut roots: Query<(Entity, &mut Loading, &mut Builder)>,
    mut store: ModelStore,
) {
    for (entity, mut loading, mut builder) in &mut roots {
        let layout = loading
            .layout
            .take_result()
            .map(|loaded| loaded.map(|layout| builder.use_layout(layout)));
        let kit = loading
            .kit
            .take_result()
            .map(|loaded| loaded.map(|kit| builder.use_models(store.add(kit))));
        for message in [layout, kit].into_iter().flatten().filter_map(Result::err) {
            warn!("{message}");
            commands.trigger(DungeonFailed { entity, message });
        }
    }
}
