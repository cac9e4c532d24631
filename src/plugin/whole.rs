//! Paths and sight in world space, across all the levels of whichever dungeon is there.

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use bevy::ecs::system::SystemParam;
use bevy::math::Affine3A;
use bevy::prelude::*;
use bevy::tasks::{AsyncComputeTaskPool, Task};

use super::{Dungeon, DungeonStack};
use crate::kit::Kit;
use crate::layout::{Layout, Place};
use crate::play::{KeyRing, Navigator, Path};

/// Radii are rounded up to this share of a cell, so that bodies of like size share their navigator.
const RADIUS_STEP: f32 = 0.005;

/// Answers a game's questions, in world space. Each is put to the dungeon whose floor its first
/// position is over.
#[derive(SystemParam)]
pub struct Dungeons<'w, 's> {
    roots: Query<'w, 's, Root>,
    dungeons: Query<'w, 's, &'static Dungeon>,
}

type Root = (Entity, &'static GlobalTransform, &'static Navigators, Option<&'static DungeonStack>);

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

/// The navigators of one root.
#[derive(Component, Default)]
pub(super) struct Navigators(Mutex<Held>);

#[derive(Default)]
struct Held {
    /// Each level, and how often it had been reshaped.
    made_for: Vec<(Entity, u64)>,
    by_radius: BTreeMap<u32, Prepared>,
}

struct Prepared {
    navigator: Arc<OnceLock<Navigator>>,
    _task: Task<()>,
}

/// All the levels below one root, as they are on screen.
pub(super) struct Whole<'a> {
    pub root: Entity,
    pub levels: Layout,
    /// The root of each level, and what is on it.
    pub parts: Vec<(Entity, &'a Dungeon)>,
    to_world: Affine3A,
    navigators: &'a Navigators,
}

impl Dungeons<'_, '_> {
    /// A smoothed path for a body of `radius`, through the gates that are open now. See
    /// [`Navigator::path`].
    pub fn path(&self, from: Vec3, to: Vec3, radius: f32) -> Result<Path, NoPath> {
        self.at(from).ok_or(NoPath::Outside)?.path(from, to, radius, None)
    }

    /// Likewise, but also through the closed gates that the holder of `keys` could open.
    pub fn path_with_keys(
        &self,
        from: Vec3,
        to: Vec3,
        radius: f32,
        keys: &KeyRing,
    ) -> Result<Path, NoPath> {
        self.at(from).ok_or(NoPath::Outside)?.path(from, to, radius, Some(keys))
    }

    /// Whether the line between two positions is clear. See [`Layout::can_see`].
    pub fn can_see(&self, from: Vec3, to: Vec3) -> bool {
        self.at(from).is_some_and(|it| it.levels.can_see(it.local(from), it.local(to), it.kit()))
    }

    /// The floor cell that `position` is over, with the root of its level.
    pub fn place_at(&self, position: Vec3) -> Option<(Entity, Place)> {
        let whole = self.at(position)?;
        let place = whole.place_at(position);
        Some((whole.parts[place.level].0, place))
    }

    pub(super) fn all(&self) -> impl Iterator<Item = Whole<'_>> {
        self.roots.iter().filter_map(|(root, pose, navigators, stack)| {
            let entities = stack.map_or(Some(vec![root]), |it| Some(it.on_screen()?.to_vec()))?;
            let parts = entities.into_iter().map(|it| Some((it, self.dungeons.get(it).ok()?)));
            let parts: Vec<_> = parts.collect::<Option<_>>()?;
            let levels = Layout::new(parts.iter().map(|(_, it)| it.layout.clone())).ok()?;
            Some(Whole { root, levels, parts, to_world: pose.affine(), navigators })
        })
    }

    fn at(&self, position: Vec3) -> Option<Whole<'_>> {
        Whole::holding(self.all(), position)
    }
}

impl Whole<'_> {
    /// The one of several whose floor `position` is nearest over.
    pub fn holding<W: Borrow<Self>>(all: impl IntoIterator<Item = W>, position: Vec3) -> Option<W> {
        let all =
            all.into_iter().filter_map(|it| Some((it.borrow().height_over_floor(position)?, it)));
        all.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, whole)| whole)
    }

    pub fn kit(&self) -> &Kit {
        self.parts[0].1.kit()
    }

    pub fn local(&self, position: Vec3) -> Vec3 {
        self.to_world.inverse().transform_point3(position)
    }

    pub fn local_length(&self, metres: f32) -> f32 {
        metres / self.to_world.x_axis.length()
    }

    pub fn place_at(&self, position: Vec3) -> Place {
        self.levels.place_at(self.local(position), self.kit())
    }

    /// How far above or below its floor `position` is, if that is within a storey.
    fn height_over_floor(&self, position: Vec3) -> Option<f32> {
        let (place, kit) = (self.place_at(position), self.kit());
        let height = (self.local(position).y - kit.floor_of_level(place.level)).abs();
        (self.levels[place.level].is_floor(place.cell) && height < kit.storey_height())
            .then_some(height)
    }

    fn path(
        &self,
        from: Vec3,
        to: Vec3,
        radius: f32,
        keys: Option<&KeyRing>,
    ) -> Result<Path, NoPath> {
        let prepared = self.navigator(self.local_length(radius));
        let navigator = prepared.get().ok_or(NoPath::Preparing)?;
        let found = navigator.find(&self.levels, self.local(from), self.local(to), keys);
        let mut path = found.ok_or(NoPath::Blocked)?;
        path.points.iter_mut().for_each(|point| *point = self.to_world.transform_point3(*point));
        Ok(path)
    }

    fn navigator(&self, radius: f32) -> Arc<OnceLock<Navigator>> {
        let mut held = self.navigators.0.lock().unwrap_or_else(PoisonError::into_inner);
        let Held { made_for, by_radius } = &mut *held;
        let state = Vec::from_iter(self.parts.iter().map(|(entity, it)| (*entity, it.reshapings)));
        if *made_for != state {
            (*made_for, *by_radius) = (state, default());
        }
        let step = RADIUS_STEP * self.kit().cell_size();
        // A radius that is a whole number of steps must not be rounded past it.
        let steps = (radius / step - 0.01).ceil() as u32;
        let prepare = || {
            let (levels, kit, options) =
                (self.levels.clone(), self.kit().clone(), self.parts[0].1.options);
            let navigator = Arc::new(OnceLock::new());
            let slot = navigator.clone();
            let _task = AsyncComputeTaskPool::get().spawn(async move {
                slot.get_or_init(|| Navigator::new(&levels, &kit, options, steps as f32 * step));
            });
            Prepared { navigator, _task }
        };
        by_radius.entry(steps).or_insert_with(prepare).navigator.clone()
    }
}
