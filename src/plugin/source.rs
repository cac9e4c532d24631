//! What a game asks for, and the background work that turns it into a layout and a kit.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::asset::LoadState;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};

use super::build::Builder;
use super::light::{Glow, Pall};
use super::models::{ModelStore, PreparedKit};
use super::whole::Navigators;
use super::{
    DungeonFailed, DungeonLevels, DungeonLight, DungeonScenes, DungeonStack, DungeonStatus,
    DungeonView,
};
use crate::assembly::Options;
use crate::generate::{GenerateError, generate};
use crate::{Kit, Layout, Level, Recipe};

/// The layout that should stand below this entity. Changing it replaces the dungeon. For
/// several levels, use [`DungeonLevels`].
#[derive(Component, Clone, Debug)]
#[require(Transform, Visibility, DungeonKit, DungeonOptions, DungeonView, DungeonLight)]
#[require(DungeonScenes, Navigators)]
#[require(Loading, Builder, Glow, Pall, DungeonStatus = DungeonStatus::Loading { progress: 0.0 })]
#[non_exhaustive]
pub enum DungeonLayout {
    /// Generated in the background.
    Recipe(Recipe),
    /// One that is already in memory.
    Level(Arc<Level>),
    /// A saved layout, recipe or map from the asset server. It follows changes to the asset.
    Asset(Handle<Level>),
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

impl From<Level> for DungeonLayout {
    fn from(layout: Level) -> Self {
        Self::Level(Arc::new(layout))
    }
}

impl From<Handle<Level>> for DungeonLayout {
    fn from(handle: Handle<Level>) -> Self {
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
    layout: Request<Arc<Level>>,
    levels: Request<Layout>,
    kit: Request<PreparedKit>,
}

impl Loading {
    pub fn is_busy(&self) -> bool {
        !matches!(
            (&self.layout, &self.levels, &self.kit),
            (Request::None, Request::None, Request::None)
        )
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
    mut layouts: Watched<Level>,
) {
    let modified = layouts.modified();
    for (wanted, mut loading) in &mut roots {
        let reloaded =
            matches!(&*wanted, DungeonLayout::Asset(handle) if modified.contains(&handle.id()));
        if wanted.is_changed() || reloaded || matches!(loading.layout, Request::AwaitingAsset) {
            loading.layout = match (*wanted).clone() {
                DungeonLayout::Recipe(recipe) => Request::start(move || {
                    generate(&recipe).map(Arc::new).map_err(|error| match error {
                        GenerateError::SeveralLevels(count) => format!(
                            "the recipe has {count} levels, and a `DungeonLayout` is only one; use `DungeonLevels`"
                        ),
                        other => other.to_string(),
                    })
                }),
                DungeonLayout::Level(layout) => Request::start(move || Ok(layout)),
                DungeonLayout::Asset(handle) => layouts.request(&handle, Arc::new),
            };
        }
    }
}

pub(super) fn load_levels(
    mut roots: Query<(Ref<DungeonLevels>, &mut Loading)>,
    mut assets: Watched<Layout>,
) {
    let modified = assets.modified();
    for (wanted, mut loading) in &mut roots {
        let reloaded =
            matches!(&*wanted, DungeonLevels::Asset(handle) if modified.contains(&handle.id()));
        if wanted.is_changed() || reloaded || matches!(loading.levels, Request::AwaitingAsset) {
            loading.levels = match (*wanted).clone() {
                DungeonLevels::Recipe(recipe) => {
                    Request::start(move || generate(&recipe).map_err(|it| it.to_string()))
                }
                DungeonLevels::Layout(levels) => Request::start(move || Ok(levels)),
                DungeonLevels::Asset(handle) => assets.request(&handle, |levels| levels),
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

/// The root of one level, or of several.
type Receiver<'a> = AnyOf<(&'a mut Builder, &'a mut DungeonStack)>;

pub(super) fn finish_loading(
    mut commands: Commands,
    mut roots: Query<(Entity, &mut Loading, Receiver)>,
    mut store: ModelStore,
) {
    for (entity, mut loading, (mut builder, mut stack)) in &mut roots {
        let layout = loading.layout.take_result().map(|result| {
            result.map(|layout| builder.iter_mut().for_each(|it| it.use_layout(layout.clone())))
        });
        let levels = loading.levels.take_result().map(|result| {
            result.map(|levels| stack.iter_mut().for_each(|it| it.use_levels(levels.clone())))
        });
        let kit = loading.kit.take_result().map(|result| {
            let models = store.add(result?);
            builder.iter_mut().for_each(|it| it.use_models(models.clone()));
            stack.iter_mut().for_each(|it| it.use_models(models.clone()));
            Ok(())
        });
        for message in [layout, levels, kit].into_iter().flatten().filter_map(Result::err) {
            warn!("{message}");
            commands.trigger(DungeonFailed { entity, message });
        }
    }
}
