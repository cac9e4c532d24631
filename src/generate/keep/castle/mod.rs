//! A keep with `shapes` is a castle: a block of rooms within curtain walls, with a tower at each
//! corner. It is planned as a whole, and then its rooms are joined by doors.

mod doors;
mod plan;
mod quarters;

use rand::RngExt;

use super::site::{Kind, SharedWall};
use crate::generate::Pass;
use crate::generate::generation::{Generation, Passage, stream};
use crate::generate::shapes::{self, Mason};
use crate::generate::theme::arena::BACKS;
use crate::layout::{Facing, NO_ROOM, PartitionKind, Region, RoomId};
use crate::recipe::Setting;
use plan::{Ground, Plan};

/// An attempt that is squeezed more than this gives up on a castle.
const MAX_SQUEEZE: u32 = 1;
/// The cells of ground for each room, when their number is given.
const CELLS_PER_ROOM: u32 = 13;

/// The plan of a castle, unless the map or the number of rooms is too small for one.
pub(super) fn plan(work: &Generation) -> Option<Plan> {
    let recipe = work.recipe;
    if recipe.effective(Setting::Shapes) == 0 || work.attempt.squeeze > MAX_SQUEEZE {
        return None;
    }
    // Every level faces the same way, so that its towers stand on those below.
    let turns = stream(recipe.seed, 0, 0, Pass::Shapes).random_range(0..4_u32) as usize;
    let gate = recipe.effective(Setting::BossGateWidth) as i32;
    let backs = if recipe.theme.is_some() { &BACKS[..] } else { &Facing::ALL };
    let mut facings = (turns..turns + 2).map(|turn| backs[turn % backs.len()]);
    let mut ground = facings.find_map(|facing| Ground::on(work.level.region(), facing, gate))?;
    let mut rng = work.rng(Pass::Rooms);
    let Some(rooms) = recipe.get(Setting::Rooms) else {
        return Plan::of(ground, None, true, &mut rng);
    };
    while let Some(less) = ground.shrunk().filter(|less| less.area() >= rooms * CELLS_PER_ROOM) {
        ground = less;
    }
    let smaller = std::iter::successors(Some(ground), Ground::shrunk);
    let mut options = smaller.take(3).flat_map(|ground| [(ground, true), (ground, false)]);
    options.find_map(|(ground, has_bays)| Plan::of(ground, Some(rooms), has_bays, &mut rng))
}

/// Builds the rooms and the doors that connect them. Returns the walls that may take more doors.
pub(super) fn build(work: &mut Generation, plan: &Plan) -> Result<Vec<SharedWall>, Setting> {
    for plot in &plan.plots {
        let cells = plot.floor.iter().flat_map(|region| region.cells());
        let cells = cells.filter(|&cell| work.level.room_of[cell] == NO_ROOM).collect();
        let node = work.add_room(cells);
        match plot.kind {
            Kind::Boss => work.boss = Some(node),
            Kind::Passage => work.corridors.push(node),
            _ => {}
        }
    }
    wall_off(work, plan.bounds);
    shape(work, plan);
    work.finished(Pass::Rooms);

    let gate = work.recipe.effective(Setting::BossGateWidth) as u8;
    work.dig(Passage { width: gate, ..plan.boss_gate.into() });
    plan.tower_doors.iter().for_each(|&door| work.dig(door.into()));
    let walls = doors::shared_walls(&work.level, plan);
    doors::connect(work, plan, &walls)?;
    work.finished(Pass::Corridors);
    Ok(walls)
}

fn wall_off(work: &mut Generation, bounds: Region) {
    let level = &mut work.level;
    for side in
        bounds.cells().flat_map(|cell| [Facing::East, Facing::South].map(|to| cell.side(to)))
    {
        let other = level.room_of[side.beyond()];
        if other != NO_ROOM && other != level.room_of[side.cell] {
            level.set_partition(side, Some(PartitionKind::Wall));
        }
    }
}

/// Shapes as many of the planned rooms as the recipe asks for. The other towers stay square.
fn shape(work: &mut Generation, plan: &Plan) {
    let rooms = plan.plots.len() - work.corridors.len();
    let wanted = shapes::share_of(rooms, work.recipe.effective(Setting::Shapes));
    let planned = (0..).zip(&plan.plots).filter_map(|(id, plot)| Some((RoomId(id), plot.form?)));
    let mut mason = Mason::new(&mut work.level, &[]);
    for (room, (form, bounds)) in planned.take(wanted) {
        mason.build(room, &form.corners(bounds));
    }
}
