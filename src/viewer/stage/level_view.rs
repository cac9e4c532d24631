//! Positions, hides and dims the levels of a dungeon. The current level is always at height 0, so
//! that the pointer and the overlays can ignore the others.

use bevy::prelude::*;
use undercroft::plugin::{Dungeon, DungeonLevel, DungeonLight, DungeonSystems};
use undercroft::{Layout, Level};

/// The spacing of the exploded view, as a share of the map's diagonal.
const EXPLODED_SPACING: f32 = 0.43;
/// The share of its light that a level has when it is seen below the current one.
const DIMMED: f32 = 0.3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Arrangement {
    /// All the levels, pulled apart.
    #[default]
    Exploded,
    /// The current level, and those below it.
    Stacked,
    /// The current level and its two neighbours, for a walk.
    Inside,
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LevelView {
    pub current: usize,
    pub arrangement: Arrangement,
}

impl LevelView {
    /// The index of the current level, clamped to the levels that `layout` has.
    pub fn current_in(&self, layout: &Layout) -> usize {
        self.current.min(layout.count() - 1)
    }
}

pub fn plugin(app: &mut App) {
    let arrange = arrange.after(DungeonSystems::Spawn).before(DungeonSystems::Animate);
    app.init_resource::<LevelView>().add_systems(Update, arrange);
}

/// The distance between levels of this size in the exploded view, in cells.
pub fn exploded_spacing(level: &Level) -> f32 {
    EXPLODED_SPACING * vec2(level.width() as f32, level.height() as f32).length()
}

fn arrange(
    mut commands: Commands,
    level_view: Res<LevelView>,
    mut levels: Query<(Entity, &DungeonLevel, &ChildOf, &mut Transform, &mut Visibility)>,
    roots: Query<(&Dungeon, &DungeonLight)>,
    lights: Query<&DungeonLight>,
) {
    for (entity, level, root, mut transform, mut visibility) in &mut levels {
        let Ok((dungeon, &(mut light))) = roots.get(root.parent()) else { continue };
        let (kit, current) = (dungeon.kit(), level_view.current_in(dungeon.layout()));
        let down = **level as f32 - current as f32;
        let apart = (exploded_spacing(&dungeon.layout()[0]) * kit.cell_size())
            .max(2.0 * kit.storey_height());
        let (spacing, is_seen, share) = match level_view.arrangement {
            Arrangement::Exploded => (apart, true, 1.0),
            Arrangement::Stacked => {
                (kit.storey_height(), down >= 0.0, if down > 0.0 { DIMMED } else { 1.0 })
            }
            Arrangement::Inside => (kit.storey_height(), down.abs() <= 1.0, 1.0),
        };
        transform.set_if_neq(Transform::from_xyz(0.0, -down * spacing, 0.0));
        visibility.set_if_neq(if is_seen { Visibility::Inherited } else { Visibility::Hidden });
        light.brightness *= share;
        light.lamps *= usize::from(**level == current);
        if lights.get(entity).ok() != Some(&light) {
            commands.entity(entity).try_insert(light);
        }
    }
}
