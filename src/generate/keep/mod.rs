//! The `keep` generator: a building. A skeleton of halls, courtyards and passages grows away from
//! the boss room, and small chambers then line its walls. Each room is walled off from all that it
//! touches, and a door is a gap in such a wall. With `shapes` it is a [`castle`] instead.

mod arena;
mod castle;
mod chambers;
mod site;
mod skeleton;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::attempt::Attempt;
use super::generation::Generation;
use super::{Pass, corridors};
use crate::layout::PartitionKind;
use crate::recipe::Setting;
use site::{Kind, SharedWall, Site};

/// The chance in ten that a wall between halls or passages has a window.
const WINDOW_CHANCE: u32 = 4;

pub(super) fn lay_out(work: &mut Generation) -> Result<(), Setting> {
    let walls = match castle::plan(work) {
        Some(plan) => castle::build(work, &plan)?,
        None => grow(work)?,
    };
    add_loops(work, &walls)?;
    // A theme puts in windows once it knows what the rooms are for.
    if work.theme().is_none() {
        add_windows(work, &walls);
    }
    Ok(())
}

/// Returns the walls between the rooms.
fn grow(work: &mut Generation) -> Result<Vec<SharedWall>, Setting> {
    let (asked, usual) = (work.recipe.get(Setting::Rooms), work.recipe.effective(Setting::Rooms));
    let mut site = Site::new(work, asked);
    arena::add(&mut site);
    site.notch_outline();
    skeleton::grow(&mut site);
    site.work.finished(Pass::Corridors);
    chambers::add(&mut site);
    let (rooms, walls) = site.finish();
    work.finished(Pass::Rooms);
    let is_dull = work.attempt.rejects_dull_layouts() && 4 * rooms < 3 * usual;
    // Now and then the first halls box themselves in.
    let is_boxed_in = work.attempt.squeeze < Attempt::MAX_SQUEEZE && 4 * rooms < usual;
    if asked.map_or(is_dull || is_boxed_in, |asked| rooms < asked) {
        return Err(Setting::Rooms);
    }
    Ok(walls)
}

fn add_loops(work: &mut Generation, walls: &[SharedWall]) -> Result<(), Setting> {
    let mut rng = work.rng(Pass::Loops);
    let mut doors: Vec<_> = walls
        .iter()
        .filter(|wall| wall.may_open())
        .map(|wall| wall.middle(rng.random()).into())
        .collect();
    doors.shuffle(&mut rng);
    corridors::close_loops(work, doors.into_iter(), |work, door| {
        door.ends().iter().all(|end| !site::has_door(&work.level, end.cell))
    })
}

/// A courtyard has windows all round, and halls and passages have one here and there.
fn add_windows(work: &mut Generation, walls: &[SharedWall]) {
    let mut rng = work.rng(Pass::Windows);
    let mut glaze = |side| {
        if work.level.partition_on(side).is_some() {
            work.level.set_partition(side, Some(PartitionKind::Window));
        }
    };
    for wall in walls.iter().filter(|wall| !wall.touches(Kind::Boss)) {
        if wall.touches(Kind::Courtyard) {
            wall.sides().for_each(&mut glaze);
        } else if !wall.touches(Kind::Chamber) && rng.random_ratio(WINDOW_CHANCE, 10) {
            glaze(wall.middle(false));
        }
    }
    work.finished(Pass::Windows);
}
