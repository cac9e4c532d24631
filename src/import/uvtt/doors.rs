//! Decides which Universal VTT portals are doors and which are windows. A file says only whether
//! each is closed, and there are open doors and closed windows. So a portal's width counts too, and
//! whether anything else connects its two areas.

use std::collections::BTreeMap;

use petgraph::unionfind::UnionFind;

use super::Drawing;
use super::areas::Areas;
use super::raster::OUTSIDE;

/// In cells. Dungeondraft's windows are about 0.78 wide, and its doors 1.
const MIN_DOOR_WIDTH: f32 = 0.85;
/// An open portal that is wider is a railing.
const MAX_OPEN_DOOR_WIDTH: f32 = 3.3;
/// The tolerance in comparing widths.
const SAME_WIDTH: f32 = 0.02;

/// Whether each portal is a door, and not a window.
pub(super) fn find(drawing: &Drawing, areas: &Areas) -> Vec<bool> {
    let (all, is_closed) = (0..drawing.portals.len(), &drawing.is_closed);
    let width = |portal: usize| drawing.portals[portal].length();
    let sides = |portal: usize| areas.beside(drawing.portals[portal]);
    let is_outer = |portal: &usize| sides(*portal).contains(&OUTSIDE) && !areas.is_open_ground();
    let is_sure = |portal: usize| is_closed[portal] && width(portal) >= MIN_DOOR_WIDTH;
    let mut is_door = Vec::from_iter(all.clone().map(is_sure));
    let has_sure_doors = is_door.contains(&true);

    let mut joined = UnionFind::<u32>::new(areas.count());
    for portal in all.clone().filter(|portal| is_door[*portal] && !is_outer(portal)) {
        let [a, b] = sides(portal);
        joined.union(a, b);
    }
    let may_be_a_door = |&portal: &usize| {
        let has_door_width = (MIN_DOOR_WIDTH..=MAX_OPEN_DOOR_WIDTH).contains(&width(portal));
        !is_sure(portal) && (is_closed[portal] || has_door_width)
    };
    let (outer, mut inner): (Vec<_>, Vec<_>) =
        all.clone().filter(may_be_a_door).partition(is_outer);
    let width_error = |portal: &usize| (width(*portal) - 1.0).abs();
    inner.sort_by(|a, b| width_error(a).total_cmp(&width_error(b)));
    for &portal in &inner {
        let [a, b] = sides(portal);
        is_door[portal] = joined.union(a, b);
    }

    // If a building has no outer door and just one open portal that could be one, it is a door.
    let mut entrances = BTreeMap::<u32, Vec<usize>>::new();
    let doors = all.clone().filter(|portal| is_door[*portal] && is_outer(portal));
    for portal in doors.chain(outer.into_iter().filter(|&portal| !is_closed[portal])) {
        let [a, b] = sides(portal);
        entrances.entry(joined.find_mut(a.max(b))).or_default().push(portal);
    }
    for portals in entrances.values().filter(|portals| portals.len() == 1) {
        is_door[portals[0]] = true;
    }

    // On a map with large squares every door is narrow. A portal that must be a door sets the
    // width.
    let model =
        inner.into_iter().find(|&portal| is_door[portal] && is_closed[portal] && !has_sure_doors);
    if let Some(model) = model {
        for portal in all {
            is_door[portal] |= is_closed[portal] && width(portal) > width(model) - SAME_WIDTH;
        }
    }
    is_door
}
