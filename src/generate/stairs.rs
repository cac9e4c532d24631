//! Joins each level to the one above it, where the two happen to have room for a flight. Stairs land
//! far from the way on, so that each level has to be crossed.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::Pass;
use super::generation::{Generation, Node, Passage};
use crate::layout::{Facing, Flight, Slope, USUAL_FLIGHT};
use crate::recipe::{Generator, Setting};

/// How many rooms are tried for a second flight.
const SECOND_TRIES: usize = 2;

pub(super) fn join(work: &mut Generation, boss: Node) -> Result<(), Setting> {
    if work.storeys() == 1 {
        return Ok(());
    }
    let mut rng = work.rng(Pass::Stairs);
    let may_loop = work.recipe.get(Setting::Loops) != Some(0);
    // Each walk stays on its storey, since the stairs join the graph only when all are placed.
    let mut stairs = Vec::new();
    let mut way_on = boss;
    for _ in 1..work.storeys() {
        let order = work.walk(way_on, None).order;
        let last_resort = (way_on != boss).then_some(way_on);
        let far_first = order[1..].iter().rev().copied().chain(last_resort);
        let mut rooms =
            far_first.filter(|&room| !work.is_corridor(room)).collect::<Vec<_>>().into_iter();
        let first = rooms.find_map(|room| climb_from(work, room, None, &mut rng));
        let first = first.ok_or(Setting::Levels)?;
        way_on = first.1;
        stairs.push(first);
        if may_loop && rng.random() {
            // One that lands halfway along makes a loop, and only a small short cut.
            let mut halfway = rooms.skip(order.len() / 3).take(SECOND_TRIES);
            stairs.extend(halfway.find_map(|room| climb_from(work, room, Some(way_on), &mut rng)));
        }
    }
    for (below, above, Flight { landing, facing, length, .. }) in stairs {
        work.graph.add_edge(
            below,
            above,
            Passage::new(landing.step(facing), facing, length.into()),
        );
    }
    work.finished(Pass::Stairs);
    Ok(())
}

/// Builds stairs from `room` up to any room but `shunned`, if there is a place for them.
fn climb_from(
    work: &mut Generation,
    room: Node,
    shunned: Option<Node>,
    rng: &mut ChaCha8Rng,
) -> Option<(Node, Node, Flight)> {
    let (storey, cells) = (work.storey_of(room), &work.room(room).cells);
    let (lower, upper) = (work.storey(storey), work.storey(storey + 1));
    // Only a building has thin walls, which a flight that is cut beside other floor needs.
    let may_touch = work.recipe.generator == Generator::Keep;
    let (before, after) = cells.split_at(rng.random_range(0..cells.len() as u32) as usize);
    let sides = after.iter().chain(before).flat_map(|cell| Facing::ALL.map(|to| cell.side(to)));
    let (above, flight) = sides.into_iter().find_map(|side| {
        let flight = Flight::new(side, USUAL_FLIGHT, Slope::Up).joined(true);
        let above =
            Node::new(work.first_node(storey + 1) + upper.room_at(flight.end())?.id.dense_index());
        let fits = Some(above) != shunned
            && !work.is_corridor(above)
            && lower.has_room_for(flight, may_touch)
            && upper.has_room_for(flight.other_end(), may_touch);
        fits.then_some((above, flight))
    })?;
    work.storey_mut(storey).add_flight(flight);
    work.storey_mut(storey + 1).add_flight(flight.other_end());
    Some((room, above, flight))
}
