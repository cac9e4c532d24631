//! Joins each level to the one above it, where both have room for a flight. Stairs arrive far from
//! the level's exit (the next stairs down, or the boss), so that each level has to be crossed.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::Pass;
use super::generation::{Generation, Node, Passage};
use crate::layout::{Flight, Level, Slope, USUAL_FLIGHT, Vertex};
use crate::recipe::{Generator, Setting};

/// How many rooms are tried for a second flight.
const SECOND_TRIES: usize = 2;

pub(super) fn join(work: &mut Generation, boss: Node) -> Result<(), Setting> {
    if work.storeys() == 1 {
        return Ok(());
    }
    let mut rng = work.rng(Pass::Stairs);
    let may_loop = work.recipe.get(Setting::Loops) != Some(0);
    // Each search stays on one level, since the stairs join the graph only once all are placed.
    let mut stairs = Vec::new();
    let mut exit = boss;
    for _ in 1..work.storeys() {
        let order = work.walk(exit, None).order;
        let last_resort = (exit != boss).then_some(exit);
        let far_first = order[1..].iter().rev().copied().chain(last_resort);
        let mut rooms =
            far_first.filter(|&room| !work.is_corridor(room)).collect::<Vec<_>>().into_iter();
        let first = rooms.find_map(|room| climb_from(work, room, None, &mut rng));
        let first = first.ok_or(Setting::Levels)?;
        exit = first.1;
        stairs.push(first);
        if may_loop && rng.random() {
            // A second flight that lands halfway along makes a loop, but only a small shortcut.
            let mut halfway = rooms.skip(order.len() / 3).take(SECOND_TRIES);
            stairs.extend(halfway.find_map(|room| climb_from(work, room, Some(exit), &mut rng)));
        }
    }
    for (below, above, Flight { landing, facing, length, .. }) in stairs {
        let passage = Passage::new(landing.step(facing), facing, length.into());
        work.graph.add_edge(below, above, passage);
    }
    work.finished(Pass::Stairs);
    Ok(())
}

/// Walls must be straight at stairs.
fn meets_a_curve(level: &Level, flight: Flight) -> bool {
    flight.cells().flat_map(Vertex::around).any(|vertex| level.outline().is_bent(vertex))
}

/// Builds stairs from `room` up to any room but `excluded`, if there is a place for them.
fn climb_from(
    work: &mut Generation,
    room: Node,
    excluded: Option<Node>,
    rng: &mut ChaCha8Rng,
) -> Option<(Node, Node, Flight)> {
    let (storey, cells) = (work.storey_of(room), &work.room(room).cells);
    let (lower, upper) = (work.storey(storey), work.storey(storey + 1));
    // Only a keep has thin walls, which a flight needs if it is cut beside other floor.
    let may_touch = work.recipe.generator == Generator::Keep;
    let (before, after) = cells.split_at(rng.random_range(0..cells.len() as u32) as usize);
    let sides = after.iter().chain(before).flat_map(|cell| cell.sides());
    let (above, flight) = sides.into_iter().find_map(|side| {
        let flight = Flight::new(side, USUAL_FLIGHT, Slope::Up).joined(true);
        let above =
            Node::new(work.first_node(storey + 1) + upper.room_at(flight.end())?.id.dense_index());
        let fits = Some(above) != excluded
            && !work.is_corridor(above)
            && lower.has_room_for(flight, may_touch)
            && upper.has_room_for(flight.other_end(), may_touch)
            && [lower, upper].iter().all(|level| !meets_a_curve(level, flight));
        fits.then_some((above, flight))
    })?;
    work.storey_mut(storey).add_flight(flight);
    work.storey_mut(storey + 1).add_flight(flight.other_end());
    Some((room, above, flight))
}
