//! Builds what rooms need for their purposes: water and windows. Pinned rooms stay as they are.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::cast::Cast;
use crate::generate::water;
use crate::layout::{Layout, PartitionKind, RoomRole, Side, Vertex};
use crate::recipe::flow::Flow;

/// A room of a `flow` that states its water, even as none, gets no other.
pub(super) fn add_water(
    layout: &mut Layout,
    cast: &Cast,
    flow: Option<&Flow>,
    rng: &mut ChaCha8Rng,
) {
    let mut wet = vec![Vec::new(); layout.count()];
    for (site, rule) in cast.iter() {
        let Some(rule) = rule.filter(|rule| rule.may_be_wet() && !site.is_wet) else { continue };
        let (level, room) = (&layout[site.level], site.room(layout));
        let mut stated = flow.iter().flat_map(|flow| &flow.rooms);
        let is_stated =
            stated.any(|own| room.name() == Some(&own.stated.name) && own.states_water());
        let [floods, has_pool] =
            [rule.flood, rule.pool].map(|percent| rng.random_ratio(percent, 100));
        if is_stated || room.details().is_pinned {
            continue;
        }
        let mut cells = if floods { water::flood(level, room) } else { Vec::new() };
        if cells.is_empty() && (floods || has_pool) {
            cells = water::pool(level, room);
        }
        water::pour(layout.level_mut(site.level), site.id, cells, &mut wet[site.level]);
    }
    for (index, wet) in wet.into_iter().enumerate() {
        water::settle(layout.level_mut(index), wet);
    }
}

/// No window looks into the boss room, or between what is secret and what is not.
pub(super) fn add_windows(layout: &mut Layout, cast: &Cast) {
    let glazed = cast.iter().filter_map(|(site, rule)| {
        rule.filter(|rule| rule.has_windows() && layout[site.level].has_partitions())
            .map(|rule| (site, rule))
    });
    let glazed = Vec::from_iter(glazed);
    if glazed.is_empty() {
        return;
    }
    let known = layout.without_secrets();
    let mut windows = Vec::new();
    for (site, rule) in glazed {
        let level = &layout[site.level];
        let may_be_seen = |cell| {
            let room = level.room_at(cell);
            known[site.level].is_floor(cell)
                && !level.is_flight(cell)
                && room.is_none_or(|room| room.role != RoomRole::Boss && !room.details().is_pinned)
        };
        let suits = |side: &Side| {
            let purpose =
                || level.room_at(side.beyond()).and_then(|room| room.details().purpose.as_deref());
            level.partition_on(*side).is_some()
                && [side.cell, side.beyond()].into_iter().all(may_be_seen)
                && !Vertex::at_ends_of(*side).into_iter().any(|end| level.outline().is_bent(end))
                && rule.looks_onto(purpose())
        };
        let sides = site.room(layout).cells.iter().flat_map(|cell| cell.sides());
        windows.extend(sides.filter(suits).map(|side| (site.level, side)));
    }
    drop(known);
    for (level, side) in windows {
        layout.level_mut(level).set_partition(side, Some(PartitionKind::Window));
    }
}
