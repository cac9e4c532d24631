//! How the levels of a dungeon stand on the stage. The current one is always at height 0, so that
//! the pointer and the overlays need know of no other.

use bevy::prelude::*;
use undercroft::plugin::{Dungeon, DungeonLevel, DungeonLight, DungeonSystems};
use undercroft::{Layout, Level};

/// How far levels are pulled apart, for the length of the map's diagonal.
const APART: f32 = 0.43;
/// The share of its light that a level has when it is seen below the current one.
const DIMMED: f32 = 0.3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Arrangement {
    /// All of them, pulled apart.
    #[default]
    Apart,
    /// The current one, and those below it.
    Cut,
    /// The current one and its neighbours, as they are seen from within.
    Within,
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Storeys {
    pub current: usize,
    pub arrangement: Arrangement,
}

impl Storeys {
    /// The index of the current level, clamped to the levels that `layout` has.
    pub fn current_in(&self, layout: &Layout) -> usize {
        self.current.min(layout.count() - 1)
    }
}

pub fn plugin(app: &mut App) {
    let arrange = arrange.after(DungeonSystems::Spawn).before(DungeonSystems::Animate);
    app.init_resource::<Storeys>().add_systems(Update, arrange);
}

/// How far apart levels like this one are pulled, in cells.
pub fn cells_apart(layout: &Level) -> f32 {
    APART * vec2(layout.width() as f32, layout.height() as f32).length()
}

fn arrange(
    mut commands: Commands,
    storeys: Res<Storeys>,
    mut levels: Query<(Entity, &DungeonLevel, &ChildOf, &mut Transform, &mut Visibility)>,
    roots: Query<(&Dungeon, &DungeonLight)>,
    lights: Query<&DungeonLight>,
) {
    for (entity, level, root, mut transform, mut visibility) in &mut levels {
        let Ok((dungeon, &(mut light))) = roots.get(root.parent()) else { continue };
        let (kit, current) = (dungeon.kit(), storeys.current_in(dungeon.layout()));
        let down = **level as f32 - current as f32;
        let apart =
            (cells_apart(&dungeon.layout()[0]) * kit.cell_size()).max(2.0 * kit.storey_height());
        let (spacing, is_seen, share) = match storeys.arrangement {
            Arrangement::Apart => (apart, true, 1.0),
            Arrangement::Cut => {
                (kit.storey_height(), down >= 0.0, if down > 0.0 { DIMMED } else { 1.0 })
            }
            Arrangement::Within => (kit.storey_height(), down.abs() <= 1.0, 1.0),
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
