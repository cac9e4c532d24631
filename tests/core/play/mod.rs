//! What a game asks of a dungeon: paths, sight, markers, the rules and a scene.

mod game;
mod markers;
mod paths;
mod scene;
mod sight;

use undercroft::assembly::Collider;
use undercroft::generate::generate;
use undercroft::glam::{Quat, Vec3, Vec3Swizzles};
use undercroft::recipe::{Generator, Setting};
use undercroft::{Kit, Layout, Recipe, import};

use crate::support::{CHOOSERS, optional_samples};

/// Two levels, with relief and two locks. The seed chooses the generator too.
fn dungeon(seed: u64) -> Layout {
    dungeon_of(CHOOSERS[seed as usize % CHOOSERS.len()], seed)
}

fn dungeon_of(generator: Generator, seed: u64) -> Layout {
    let mut recipe = Recipe::new(generator);
    recipe.seed = seed;
    for (setting, value) in [(Setting::Levels, 2), (Setting::Relief, 50), (Setting::Locks, 2)] {
        recipe.set(setting, Some(value)).unwrap();
    }
    generate(&recipe).unwrap()
}

fn drawn(text: &str) -> Layout {
    import::text(text).unwrap()
}

fn stone() -> Kit {
    Kit::built_in("stone").unwrap()
}

/// The built-in kits, and other people's if they are there.
fn kits() -> Vec<Kit> {
    let folders = optional_samples(&["kits", "more-kits"]).into_iter();
    let entries = folders.flat_map(|folder| std::fs::read_dir(folder).unwrap());
    let mut paths =
        Vec::from_iter(entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()));
    paths.sort();
    let all = Kit::BUILT_IN.iter().map(Into::into).chain(paths);
    all.map(|path| Kit::open(path).unwrap()).collect()
}

/// How far a body with its feet at `feet` is from a collider that it is level with.
fn clearance(feet: Vec3, &Collider { bounds, yaw, .. }: &Collider, kit: &Kit) -> f32 {
    let feet = bounds.center() + Quat::from_rotation_y(-yaw) * (feet - bounds.center());
    // A path's heights are only near the treads, so it is given more than a step.
    let (knee, head) = (feet.y + 0.2 * kit.wall_height(), feet.y + 0.4 * kit.wall_height());
    let is_level = bounds.max.y > knee && bounds.min.y < head;
    if is_level { feet.xz().distance(feet.clamp(bounds.min, bounds.max).xz()) } else { f32::MAX }
}
