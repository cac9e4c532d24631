//! Joins the rooms of a castle: halls to each other, then to passages, and chambers to those.

use petgraph::unionfind::UnionFind;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::plan::Plan;
use crate::generate::Pass;
use crate::generate::generation::{Generation, Node};
use crate::generate::keep::site::{Kind, SharedWall, SideRow, has_door};
use crate::layout::{Facing, Level, Side, Vertex};
use crate::recipe::Setting;

/// The straight walls between two rooms, without the sides at which a gate would spoil a curve.
pub(super) fn shared_walls(level: &Level, plan: &Plan) -> Vec<SharedWall> {
    let rooms_at = |side: &Side| {
        let is_bent = |end| level.outline().is_bent(end);
        let suits = level.partition_on(*side).is_some()
            && !Vertex::at_ends_of(*side).into_iter().any(is_bent);
        suits.then(|| [side.cell, side.beyond()].map(|cell| level.room_of[cell] as usize))
    };
    let mut walls = Vec::new();
    for (facing, across) in [(Facing::North, Facing::West), (Facing::West, Facing::North)] {
        let (outer, lines) = (SideRow::of(plan.bounds, facing), SideRow::of(plan.bounds, across));
        for line in (1..lines.length).map(|steps| outer.ahead(-steps)) {
            let sides = (0..line.length).map(|steps| line.first.along(steps));
            let sides = Vec::from_iter(sides.map(|side| (side, rooms_at(&side))));
            walls.extend(sides.chunk_by(|a, b| a.1 == b.1).filter_map(|run| {
                let front = SideRow { first: run[0].0, length: run.len() as i32 };
                Some(SharedWall { front, kinds: run[0].1?.map(|room| plan.plots[room].kind) })
            }));
        }
    }
    walls
}

/// Digs a spanning tree of doors.
pub(super) fn connect(
    work: &mut Generation,
    plan: &Plan,
    walls: &[SharedWall],
) -> Result<(), Setting> {
    let mut rng = work.rng(Pass::Doorways);
    let mut sets = UnionFind::<Node>::new(work.graph.node_count());
    for edge in work.graph.raw_edges() {
        sets.union(edge.source(), edge.target());
    }
    let [_, antechamber] = work.rooms_of(plan.boss_gate.into());
    let mut walls = Vec::from_iter(walls.iter().filter(|wall| wall.may_open()));
    walls.shuffle(&mut rng);
    walls.sort_by_cached_key(|wall| {
        let count = |kind| wall.kinds.iter().filter(|&&own| own == kind).count();
        let is_at_boss = work.rooms_of(wall.front.first.into()).contains(&antechamber);
        // The way to the boss is to lead through the whole suite.
        match (count(Kind::Chamber), count(Kind::Passage)) {
            (0, 0) => 0,
            (0, _) if !is_at_boss => 1,
            (1, 1) => 2,
            (1, _) => 3,
            _ => 4,
        }
    });
    // Two doors in one cell get in each other's way, so that is the last resort.
    for may_share in [false, true] {
        for wall in &walls {
            let [from, to] = work.rooms_of(wall.front.first.into());
            if sets.find_mut(from) == sets.find_mut(to) {
                continue;
            }
            let is_free = |side: &Side| {
                may_share
                    || !has_door(&work.level, side.cell) && !has_door(&work.level, side.beyond())
            };
            if let Some(door) =
                [wall.middle(rng.random())].into_iter().chain(wall.sides()).find(is_free)
            {
                sets.union(from, to);
                work.dig(door.into());
            }
        }
    }
    let is_tree = work.graph.edge_count() + 1 == work.graph.node_count();
    if is_tree { Ok(()) } else { Err(Setting::Rooms) }
}
