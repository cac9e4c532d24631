//! A dungeon of several levels: one root that loads the levels and the kit, with an ordinary dungeon
//! below it for each level.

use std::sync::Arc;

use bevy::prelude::*;

use super::build::Builder;
use super::light::{Glow, Pall};
use super::models::Models;
use super::source::Loading;
use super::whole::Navigators;
use super::{
    Dungeon, DungeonKit, DungeonLight, DungeonOptions, DungeonReady, DungeonScenes, DungeonStatus,
    DungeonView,
};
use crate::edit::Disturbed;
use crate::{Layout, Level, Recipe};

/// The levels that should stand below this entity. Use it in place of a
/// [`DungeonLayout`](super::DungeonLayout) if there may be more than one.
///
/// The kit, options, view, light and scenes of this entity are those of every level.
#[derive(Component, Clone, Debug)]
#[require(Transform, Visibility, DungeonKit, DungeonOptions, DungeonView, DungeonLight)]
#[require(DungeonScenes, Navigators)]
#[require(Loading, DungeonStack, DungeonStatus = DungeonStatus::Loading { progress: 0.0 })]
#[non_exhaustive]
pub enum DungeonLevels {
    /// Generated in the background.
    Recipe(Recipe),
    /// Some that are already in memory.
    Layout(Layout),
    /// A saved dungeon, recipe or map from the asset server. It follows changes to the asset.
    Asset(Handle<Layout>),
}

impl From<Recipe> for DungeonLevels {
    fn from(recipe: Recipe) -> Self {
        Self::Recipe(recipe)
    }
}

impl From<Layout> for DungeonLevels {
    fn from(levels: Layout) -> Self {
        Self::Levels(levels)
    }
}

impl From<Handle<Layout>> for DungeonLevels {
    fn from(handle: Handle<Layout>) -> Self {
        Self::Asset(handle)
    }
}

/// The root of one level, with its number. It gets a [`Dungeon`] and raises [`DungeonReady`], like
/// any other. Hide it to look into the level below.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref)]
#[require(Transform, Visibility, Loading, Glow, Pall)]
#[require(DungeonStatus = DungeonStatus::Loading { progress: 0.0 })]
pub struct DungeonLevel(usize);

/// Raised on the entity with the [`DungeonLevels`] when all its levels have been spawned anew, or
/// with a new kit.
#[derive(EntityEvent, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LevelsReady {
    /// The entity with the [`DungeonLevels`].
    pub entity: Entity,
    /// Whether the levels are new, and not only their kit.
    pub new_levels: bool,
}

/// The levels below an entity with [`DungeonLevels`].
#[derive(Component, Default)]
pub struct DungeonStack {
    entities: Vec<Entity>,
    /// For each level that there is to be, its layout, until that is on screen.
    arriving: Vec<Option<Arc<Level>>>,
    /// The levels whose builders have yet to be given that.
    untold: Vec<usize>,
    models: Option<Arc<Models>>,
    has_new_models: bool,
    /// Whether an event is due, and if so whether it is for new levels.
    due: Option<bool>,
}

impl DungeonStack {
    /// The root of each level, from the top down.
    pub fn entities(&self) -> &[Entity] {
        &self.entities
    }

    /// The whole dungeon, with its gates as they are now, unless it has yet to load. It shares the
    /// levels' layouts, and so is cheap.
    pub fn levels(&self, dungeons: &Query<&Dungeon>) -> Option<Layout> {
        let shown =
            |level: usize| Some(dungeons.get(*self.entities.get(level)?).ok()?.layout.clone());
        let each =
            self.arriving.iter().enumerate().map(|(level, it)| it.clone().or_else(|| shown(level)));
        Layout::new(each.collect::<Option<Vec<_>>>()?).ok()
    }

    /// Changes the dungeon in place, unless it has yet to load. `change` returns the regions whose
    /// pieces may differ, as [`History`](crate::edit::History) does.
    pub fn edit(
        &mut self,
        dungeons: &mut Query<&mut Dungeon>,
        change: impl FnOnce(&mut Layout) -> Disturbed,
    ) {
        let Some(mut levels) = self.levels(&dungeons.as_readonly()) else { return };
        let is_shown = |level: usize| matches!(self.arriving.get(level), Some(None));
        // While a dungeon shares its layout, any change would copy all of it.
        let stand_in = Arc::new(Level::new(1, 1).expect("one cell is a valid size"));
        for level in (0..levels.count()).filter(|&level| is_shown(level)) {
            dungeons
                .get_mut(self.entities[level])
                .into_iter()
                .for_each(|mut it| it.layout = stand_in.clone());
        }
        let disturbed = change(&mut levels);
        let mut arriving = Vec::new();
        for (level, layout) in levels.layouts.into_iter().enumerate() {
            let Some(mut dungeon) =
                is_shown(level).then(|| dungeons.get_mut(self.entities[level]).ok()).flatten()
            else {
                self.untold.push(level);
                arriving.push(Some(layout));
                continue;
            };
            dungeon.layout = layout;
            dungeon.note_edit(disturbed.iter().filter(|it| it.0 == level).map(|it| it.1));
            arriving.push(None);
        }
        self.arriving = arriving;
    }

    /// The root of each level, once all have their layouts on screen.
    pub(super) fn on_screen(&self) -> Option<&[Entity]> {
        self.arriving
            .iter()
            .all(Option::is_none)
            .then(|| self.entities.get(..self.arriving.len()))?
    }

    pub(super) fn use_levels(&mut self, levels: Layout) {
        self.untold = (0..levels.count()).collect();
        self.arriving = levels.layouts.into_iter().map(Some).collect();
        self.due = Some(true);
    }

    pub(super) fn use_models(&mut self, models: Arc<Models>) {
        (self.models, self.has_new_models) = (Some(models), true);
        self.due.get_or_insert(false);
    }
}

type Settings<'a> =
    (Ref<'a, DungeonOptions>, Ref<'a, DungeonView>, Ref<'a, DungeonLight>, Ref<'a, DungeonScenes>);

/// Gives each stack a root for each of its levels, and each of those what it is to build.
pub(super) fn hand_down(
    mut commands: Commands,
    mut stacks: Query<(Entity, &mut DungeonStack, &Loading, &GlobalTransform, Settings)>,
    mut builders: Query<&mut Builder>,
) {
    for (root, mut stack, loading, pose, (options, view, light, scenes)) in &mut stacks {
        let settings =
            || (*options, DungeonView::clone(&view), *light, DungeonScenes::clone(&scenes));
        if options.is_changed() || view.is_changed() || light.is_changed() || scenes.is_changed() {
            stack
                .entities
                .iter()
                .for_each(|&level| _ = commands.entity(level).try_insert(settings()));
        }
        let is_due = stack.has_new_models
            || !stack.untold.is_empty()
            || stack.entities.len() != stack.arriving.len();
        // Levels and a kit that were asked for together appear together.
        let Some(models) = stack.models.clone().filter(|_| is_due && !loading.is_busy()) else {
            continue;
        };
        let DungeonStack { entities, arriving, untold, has_new_models, .. } = &mut *stack;
        entities
            .drain(arriving.len().min(entities.len())..)
            .for_each(|it| commands.entity(it).try_despawn());
        for (level, layout) in arriving.iter().enumerate() {
            let tell = |builder: &mut Builder, needs_models: bool| {
                layout
                    .clone()
                    .filter(|_| untold.contains(&level))
                    .into_iter()
                    .for_each(|it| builder.use_layout(it));
                needs_models.then(|| builder.use_models(models.clone()));
            };
            if let Some(&entity) = entities.get(level) {
                builders
                    .get_mut(entity)
                    .into_iter()
                    .for_each(|mut it| tell(&mut it, *has_new_models));
                continue;
            }
            let mut builder = Builder::default();
            tell(&mut builder, true);
            let named = (Name::new(format!("Level {level}")), DungeonLevel(level), ChildOf(root));
            entities.push(commands.spawn((named, builder, settings(), *pose)).id());
        }
        untold.clear();
        *has_new_models = false;
    }
}

/// Tells a stack that one of its levels is on screen.
pub(super) fn note_arrival(
    ready: On<DungeonReady>,
    levels: Query<(&DungeonLevel, &ChildOf)>,
    mut stacks: Query<&mut DungeonStack>,
) {
    let Ok((&DungeonLevel(level), root)) = levels.get(ready.entity) else { return };
    if let Ok(mut stack) = stacks.get_mut(root.parent())
        && ready.new_layout
        && !stack.untold.contains(&level)
        && let Some(arriving) = stack.arriving.get_mut(level)
    {
        *arriving = None;
    }
}

/// A stack is as far along as the slowest of its levels.
pub(super) fn report_status(
    mut commands: Commands,
    mut stacks: Query<(Entity, &mut DungeonStack, &Loading, &mut DungeonStatus)>,
    levels: Query<&DungeonStatus, Without<DungeonStack>>,
) {
    for (entity, mut stack, loading, mut status) in &mut stacks {
        let each = Vec::from_iter(levels.iter_many(&stack.entities).copied());
        let shares = each.iter().map(|status| match status {
            DungeonStatus::Loading { progress } => Some(*progress),
            _ => None,
        });
        let is_loading = loading.is_busy()
            || stack.models.is_some() && stack.arriving.iter().any(Option::is_some)
            || shares.clone().any(|share| share.is_some());
        status.set_if_neq(if is_loading {
            let done: f32 = shares.map(|share| share.unwrap_or(1.0)).sum();
            let progress = if loading.is_busy() { 0.0 } else { done / each.len().max(1) as f32 };
            DungeonStatus::Loading { progress }
        } else if each.contains(&DungeonStatus::Settling) {
            DungeonStatus::Settling
        } else {
            DungeonStatus::Idle
        });
        if !is_loading && !each.is_empty() && stack.due.is_some() {
            commands.trigger(LevelsReady { entity, new_levels: stack.due.take() == Some(true) });
        }
    }
}
