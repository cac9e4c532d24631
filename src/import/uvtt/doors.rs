//! Which portals are doors. A file says only whether each is closed, and programs write open doors
//! and shut windows. So its width counts too, and whether anything else leads where it does.

use std::collections::BTreeMap;

use super::Drawing;
use super::areas::Areas;
use super::raster::OUTSIDE;

/// In cells. Dungeondraft's windows are about 0.78 wide, and its doors 1.
const NARROWEST_DOOR: f32 = 0.85;
/// An open portal that is wider is a railing.
const WIDEST_OPEN_DOOR: f32 = 3.3;
/// A portal that is narrower than a door by less than this is as wide.
const SAME_WIDTH: f32 = 0.02;

/// Whether each portal is a door, and not a window.
pub(super) fn find(drawing: &Drawing, areas: &Areas) -> Vec<bool> {
    let (all, is_closed) = (0..drawing.portals.len(), &drawing.is_closed);
    let width = |portal: usize| drawing.portals[portal].length();
    let sides = |portal: usize| areas.beside(drawing.portals[portal]);
    let is_outer = |portal: &usize| sides(*portal).contains(&OUTSIDE) && !areas.is_open_ground();
    let is_sure = |portal: usize| is_closed[portal] && width(portal) >= NARROWEST_DOOR;
    let mut is_door = Vec::from_iter(all.clone().map(is_sure));
    let has_sure_doors = is_door.contains(&true);

    let mut joined = Joined((0..areas.count() as u32).collect());
    for portal in all.clone().filter(|it| is_door[*it] && !is_outer(it)) {
        joined.join(sides(portal));
    }
    let may_be_a_door = |&portal: &usize| {
        !is_sure(portal)
            && (is_closed[portal] || (NARROWEST_DOOR..=WIDEST_OPEN_DOOR).contains(&width(portal)))
    };
    let (outer, mut inner): (Vec<_>, Vec<_>) =
        all.clone().filter(may_be_a_door).partition(is_outer);
    let unlikeness = |portal: &usize| (width(*portal) - 1.0).abs();
    inner.sort_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b)));
    for &portal in &inner {
        is_door[portal] = joined.join(sides(portal));
    }

    // A building with no outer door, and one open portal that could be it, has left its door open.
    let mut ways_in = BTreeMap::<u32, Vec<usize>>::new();
    let doors = all.clone().filter(|it| is_door[*it] && is_outer(it));
    for portal in doors.chain(outer.into_iter().filter(|&it| !is_closed[it])) {
        let [a, b] = sides(portal);
        ways_in.entry(joined.root(a.max(b))).or_default().push(portal);
    }
    for portals in ways_in.values().filter(|portals| portals.len() == 1) {
        is_door[portals[0]] = true;
    }

    // On a map of large squares every door is narrow. One that must be a door shows how narrow.
    let model = inner.into_iter().find(|&it| is_door[it] && is_closed[it] && !has_sure_doors);
    if let Some(model) = model {
        all.filter(|&it| is_closed[it] && width(it) > width(model) - SAME_WIDTH)
            .for_each(|it| is_door[it] = true);
    }
    is_door
}

/// A union-find of areas: for each, another that doors join it to, or itself.
struct Joined(Vec<u32>);

impl Joined {
    fn root(&mut self, mut area: u32) -> u32 {
        while self.0[area as usize] != area {
            let next = self.0[area as usize];
            self.0[area as usize] = self.0[next as usize];
            area = next;
        }
        area
    }

    /// Says whether they were apart.
    fn join(&mut self, areas: [u32; 2]) -> bool {
        let [a, b] = areas.map(|area| self.root(area));
        self.0[a as usize] = b;
        a != b
    }
}
