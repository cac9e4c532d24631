//! The `caves` generator: a cellular automaton makes caverns, and short tunnels join them into one
//! cave. Each end of a tunnel is a doorway.

use petgraph::unionfind::UnionFind;

use super::Pass;
use super::automaton::Automaton;
use super::gaps::Gaps;
use super::generation::{Attempt, Generation, Node};
use super::{corridors, natural};
use crate::layout::{Cell, Region};
use crate::recipe::Setting;

/// Pockets with fewer cells are filled in.
const MIN_CAVERN_CELLS: usize = 12;

const MAX_TUNNEL: i32 = 16;

/// A tunnel that is not needed to connect the cave is dug only if it is this short.
const MAX_LOOP_TUNNEL: i32 = 6;

pub(super) fn lay_out(work: &mut Generation) -> Result<(), Setting> {
    let automaton = erode(work);
    for cells in caverns(&automaton.into_runs()) {
        work.add_room(cells);
    }
    work.finished(Pass::Rooms);

    let tunnels = Gaps::find(work, MAX_TUNNEL, Pass::Corridors, corridors::has_room_for_doors);
    join(work, &tunnels)?;
    work.finished(Pass::Corridors);

    let loops = work.attempt.relaxed(work.graph.node_count() as u32 / 4, 0);
    corridors::dig_loops(work, tunnels.iter(), loops, |work, tunnel| {
        tunnel.length <= MAX_LOOP_TUNNEL
            && tunnel.ends().iter().all(|end| work.level.room_at(end.beyond()).is_some())
    });
    work.finished(Pass::Loops);
    Ok(())
}

/// Makes all the floor of the finished dungeon natural rock.
pub(super) fn weather(work: &mut Generation) {
    // A theme puts in pools once it knows what the rooms are for.
    let (mut rng, has_pools) = (work.rng(Pass::Weathering), work.theme().is_none());
    for storey in 0..work.storeys() {
        let level = work.storey_mut(storey);
        for cell in level.region().cells() {
            level.set_cave(cell, level.is_floor(cell));
        }
        natural::weather(level, |_| has_pools, &mut rng);
    }
    work.finished(Pass::Weathering);
}

/// When more caverns are needed, for locks or on a tiny map, they are made smaller and more open.
fn erode(work: &mut Generation) -> Automaton {
    let (recipe, attempt) = (work.recipe, work.attempt);
    let percent = attempt.relaxed(recipe.effective(Setting::Rock), 20);
    let longest = recipe.width.max(recipe.height);
    let spacing = attempt.relaxed(recipe.effective(Setting::Cavern).min(longest * 2 / 3), 7);
    let mut automaton =
        Automaton::noise(recipe.width, recipe.height, percent, spacing, &mut work.rng(Pass::Noise));
    work.preview(Pass::Noise, |cell| automaton.is_open(cell));
    for _ in 0..attempt.relaxed(recipe.effective(Setting::Smoothing), 1) {
        automaton.smooth();
        work.preview(Pass::Smoothing, |cell| automaton.is_open(cell));
    }
    automaton
}

/// The cells of each cavern, by connected-component labelling of `runs`, which are in reading
/// order.
fn caverns(runs: &[Region]) -> Vec<Vec<Cell>> {
    let mut sets = UnionFind::<usize>::new(runs.len());
    let mut first_above = 0;
    for (index, run) in runs.iter().enumerate() {
        let (west, east) = (run.min.offset(0, -1), run.max.offset(0, -1));
        while runs[first_above].max < west {
            first_above += 1;
        }
        for above in (first_above..index).take_while(|&above| runs[above].min <= east) {
            sets.union(above, index);
        }
    }
    let labels = sets.into_labeling();
    let mut areas = vec![0; runs.len()];
    runs.iter().zip(&labels).for_each(|(run, &label)| areas[label] += run.width() as usize);

    let mut caverns = Vec::new();
    let mut places = vec![None; runs.len()];
    for (run, &label) in
        runs.iter().zip(&labels).filter(|&(_, &label)| areas[label] >= MIN_CAVERN_CELLS)
    {
        let place = *places[label].get_or_insert_with(|| {
            caverns.push(Vec::with_capacity(areas[label]));
            caverns.len() - 1
        });
        caverns[place].extend((run.min.x..run.max.x + 1).map(|x| Cell::new(x, run.min.y)));
    }
    caverns
}

/// Digs the shortest tunnels that connect the caverns, and fills in any that none reaches.
fn join(work: &mut Generation, tunnels: &Gaps) -> Result<(), Setting> {
    let mut sets = UnionFind::<Node>::new(work.graph.node_count());
    for tunnel in tunnels.iter() {
        let [from, to] = work.rooms_of(tunnel);
        if sets.find_mut(from) != sets.find_mut(to) && corridors::is_clear(&work.level, tunnel) {
            sets.union(from, to);
            work.dig(tunnel);
        }
    }
    let labels = sets.into_labeling();
    let mut areas = vec![0; labels.len()];
    for room in work.graph.node_indices() {
        areas[labels[room.index()].index()] += work.area(room);
    }
    let largest = (0..areas.len()).max_by_key(|&label| areas[label]).ok_or(Setting::Rooms)?;
    let total: usize = areas.iter().sum();
    if 2 * areas[largest] < total && work.attempt.squeeze < Attempt::MAX_SQUEEZE {
        return Err(Setting::Rooms);
    }
    if areas[largest] < total {
        work.keep_rooms(|room| labels[room.index()].index() == largest);
    }
    Ok(())
}
