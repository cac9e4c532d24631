//! Paths and lines of sight in world space, in whichever dungeon is at a position.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use bevy::ecs::system::SystemParam;
use bevy::math::Affine3A;
use bevy::prelude::*;
use bevy::tasks::{AsyncComputeTaskPool, Task};

use super::Dungeon;
use crate::layout::Place;
use crate::play::{KeyRing, Navigator, Path, Stance};

/// Radii are rounded up to this share of a cell, so that bodies of like size share their navigator.
const RADIUS_STEP: f32 = 0.005;

/// Answers a game's questions, in world space. Each is put to the dungeon whose floor its first
/// position is over.
#[derive(SystemParam)]
pub struct Dungeons<'w, 's> {
    roots: Query<'w, 's, (Entity, &'static Dungeon, &'static GlobalTransform)>,
}

/// Why there is no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoPath {
    /// The first path for a radius, and the first after a change to the dungeon, starts some work
    /// in the background. Ask again in a later frame.
    #[error("paths are still being prepared")]
    Preparing,
    /// It would begin where there is no floor, or in a dungeon that has yet to appear.
    #[error("the path would begin outside any dungeon")]
    Outside,
    /// A closed gate, a gap that is too narrow, or rock is in the way.
    #[error("there is no way through")]
    Blocked,
}

/// A dungeon's cache of navigators, by their radius in steps.
#[derive(Default)]
pub(super) struct Navigators(Mutex<BTreeMap<u32, PendingNavigator>>);

struct PendingNavigator {
    navigator: Arc<OnceLock<Navigator>>,
    _task: Task<()>,
}

/// A dungeon, and where it stands in the world.
#[derive(Clone, Copy)]
pub(super) struct DungeonInWorld<'a> {
    pub root: Entity,
    pub dungeon: &'a Dungeon,
    to_world: Affine3A,
}

impl Dungeons<'_, '_> {
    /// A smoothed path for a body of `radius`, through the gates that are open now. See
    /// [`Navigator::path`].
    pub fn path(&self, from: Vec3, to: Vec3, radius: f32) -> Result<Path, NoPath> {
        self.at(from).ok_or(NoPath::Outside)?.path(from, to, radius, None)
    }

    /// The same, but also through the closed gates that the holder of `keys` could open.
    pub fn path_with_keys(
        &self,
        from: Vec3,
        to: Vec3,
        radius: f32,
        keys: &KeyRing,
    ) -> Result<Path, NoPath> {
        self.at(from).ok_or(NoPath::Outside)?.path(from, to, radius, Some(keys))
    }

    /// Whether the line between two positions is clear. See [`Layout::can_see`](crate::Layout::can_see).
    pub fn can_see(&self, from: Vec3, to: Vec3) -> bool {
        self.at(from).is_some_and(|found| {
            found.dungeon.layout.can_see(found.local(from), found.local(to), found.dungeon.kit())
        })
    }

    /// The root of the dungeon that `position` is in, and the floor cell that it is over.
    pub fn place_at(&self, position: Vec3) -> Option<(Entity, Place)> {
        self.at(position).map(|found| (found.root, found.stance(position).place))
    }

    pub(super) fn all(&self) -> impl Iterator<Item = DungeonInWorld<'_>> {
        self.roots.iter().map(|(root, dungeon, pose)| DungeonInWorld {
            root,
            dungeon,
            to_world: pose.affine(),
        })
    }

    /// The dungeon whose floor is nearest above or below `position`.
    pub(super) fn at(&self, position: Vec3) -> Option<DungeonInWorld<'_>> {
        let near = self.all().filter_map(|found| Some((found.height_over_floor(position)?, found)));
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, found)| found)
    }
}

impl DungeonInWorld<'_> {
    fn local(&self, position: Vec3) -> Vec3 {
        self.to_world.inverse().transform_point3(position)
    }

    pub fn local_length(&self, metres: f32) -> f32 {
        metres / self.to_world.x_axis.length()
    }

    pub fn stance(&self, position: Vec3) -> Stance {
        Stance::at(self.local(position), &self.dungeon.layout, self.dungeon.kit())
    }

    fn height_over_floor(&self, position: Vec3) -> Option<f32> {
        self.stance(position).height_over_floor(&self.dungeon.layout, self.dungeon.kit())
    }

    fn path(
        &self,
        from: Vec3,
        to: Vec3,
        radius: f32,
        keys: Option<&KeyRing>,
    ) -> Result<Path, NoPath> {
        let pending = self.navigator(self.local_length(radius));
        let navigator = pending.get().ok_or(NoPath::Preparing)?;
        let found = navigator.find(&self.dungeon.layout, self.local(from), self.local(to), keys);
        let mut path = found.ok_or(NoPath::Blocked)?;
        for point in &mut path.points {
            *point = self.to_world.transform_point3(*point);
        }
        Ok(path)
    }

    fn navigator(&self, radius: f32) -> Arc<OnceLock<Navigator>> {
        let Dungeon { layout, models, options, navigators, .. } = self.dungeon;
        let step = RADIUS_STEP * models.kit.cell_size();
        // A radius that is a whole number of steps must not be rounded past it.
        let steps = (radius / step - 0.01).ceil() as u32;
        let start = || {
            let (layout, kit, options) = (layout.clone(), models.kit.clone(), *options);
            let navigator = Arc::new(OnceLock::new());
            let slot = navigator.clone();
            let _task = AsyncComputeTaskPool::get().spawn(async move {
                slot.get_or_init(|| Navigator::new(&layout, &kit, options, steps as f32 * step));
            });
            PendingNavigator { navigator, _task }
        };
        let mut cache = navigators.0.lock().unwrap_or_else(PoisonError::into_inner);
        cache.entry(steps).or_insert_with(start).navigator.clone()
    }
}
