//! Pathfinding for a body: round walls and props, through gates, and up and down stairs.

use glam::Vec3;

use super::free_space::FreeSpace;
use super::graph::Portal;
use super::search::{Spot, Zones};
use super::tiles::{CELL, point_of};
use super::{KeyRing, heights, smooth};
use crate::assembly::Options;
use crate::kit::Kit;
use crate::layout::{Layout, Side};

/// Finds paths for bodies of one radius. Making it assembles the whole dungeon, so keep it for as
/// long as the layout and the kit are the same. Gates may open and close meanwhile.
///
/// ```
/// use undercroft::generate::generate;
/// use undercroft::play::Navigator;
/// use undercroft::{Kit, Recipe};
///
/// let (layout, kit) = (generate(&Recipe::default())?, Kit::built_in("stone")?);
/// let navigator = Navigator::new(&layout, &kit, Default::default(), 0.3);
/// let [start, boss] = [layout.start(), layout.boss()].map(|at| layout.position_of(at.unwrap(), &kit));
/// let path = navigator.path(&layout, start, boss).unwrap();
/// assert!(path.length() > start.distance(boss));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Navigator {
    kit: Kit,
    radius: f32,
    space: FreeSpace,
    zones: Zones,
}

/// A path from one position to another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// The positions of the body's feet, joined by straight lines. There are at least two.
    pub points: Vec<Vec3>,
    /// The gates that it passes, in order: the level and the first side of each.
    pub gates: Vec<(usize, Side)>,
}

impl Path {
    /// Its length, in metres.
    pub fn length(&self) -> f32 {
        self.points.array_windows().map(|[a, b]| a.distance(*b)).sum()
    }

    /// The point that is `distance` along it, or else its end. Steer toward this.
    pub fn point_at(&self, mut distance: f32) -> Vec3 {
        for &[a, b] in self.points.array_windows() {
            if distance < a.distance(b) {
                return a.move_towards(b, distance.max(0.0));
            }
            distance -= a.distance(b);
        }
        self.points.last().copied().unwrap_or_default()
    }
}

impl Navigator {
    /// A navigator for an upright body of `radius` metres. A body no wider than the
    /// [`Body`](crate::assembly::Body) of `options` gets everywhere in a dungeon that passes
    /// [`check`](crate::check).
    pub fn new(layout: &Layout, kit: &Kit, options: Options, radius: f32) -> Self {
        // No gate is as wide as this limit, which keeps the work bounded.
        let radius = radius.max(0.0).min(2.0 * kit.cell_size());
        let space = FreeSpace::new(layout, kit, options, radius, layout[0].region());
        Self { kit: kit.clone(), radius, zones: Zones::new(&space), space }
    }

    /// A path through the gates that are open in `layout` now, if there is one.
    ///
    /// If there is no room for the body at either end, the path has the nearest spot instead, in
    /// that cell or the next. So `to` may be a key on a table, or a smaller body in a corner.
    pub fn path(&self, layout: &Layout, from: Vec3, to: Vec3) -> Option<Path> {
        self.find(layout, from, to, None)
    }

    /// Like [`Self::path`], but also through the closed gates that the holder of `keys` could open.
    pub fn path_with_keys(
        &self,
        layout: &Layout,
        from: Vec3,
        to: Vec3,
        keys: &KeyRing,
    ) -> Option<Path> {
        self.find(layout, from, to, Some(keys))
    }

    pub(crate) fn find(
        &self,
        layout: &Layout,
        from: Vec3,
        to: Vec3,
        keys: Option<&KeyRing>,
    ) -> Option<Path> {
        let may_enter = |portal: &Portal| {
            !portal.enters_gate
                || self.space.closed_gate(portal.to, layout).is_none_or(|gate| {
                    let is_in_doorway = portal.toward == gate.facing;
                    keys.is_some_and(|keys| keys.try_from_side(gate, is_in_doorway).is_ok())
                })
        };
        let ends = self.ends(layout, from, to)?;
        let corridor = self.zones.corridor(&self.space, ends, may_enter)?;
        let legs = smooth::legs(&self.space, ends, &corridor, may_enter);
        let entered = legs.iter().flat_map(|leg| &leg.portals).filter(|portal| portal.enters_gate);
        let gate = |tile| Some((self.space.level_of(tile), self.space.tile(tile).gate?));
        let mut gates = Vec::from_iter(entered.filter_map(|portal| gate(portal.to)));
        gates.dedup();
        Some(Path { points: heights::on_the_ground(&legs, &self.space, &self.kit), gates })
    }

    /// The nearest start and goal that are connected, so that neither is cut off behind furniture.
    fn ends(&self, layout: &Layout, from: Vec3, to: Vec3) -> Option<(Spot, Spot)> {
        let (starts, goals) = (self.spots_near(layout, from), self.spots_near(layout, to));
        // A body may be pressed into an obstacle, but its path must not begin on the far side.
        let furthest = starts.first()?.0 + self.radius / self.kit.cell_size() * CELL as f32;
        let island = |spot: Spot| self.space.islands[spot.tile as usize];
        starts.iter().take_while(|start| start.0 <= furthest).find_map(|&(_, start)| {
            Some((start, goals.iter().find(|goal| island(goal.1) == island(start))?.1))
        })
    }

    /// A spot in each tile of the cell at `position` and of its open neighbours, nearest first.
    fn spots_near(&self, layout: &Layout, position: Vec3) -> Vec<(f32, Spot)> {
        if !position.is_finite() {
            return Vec::new();
        }
        let point = point_of(position, &self.kit);
        let tiles = self.space.tiles_around(layout, layout.place_at(position, &self.kit));
        let mut spots = Vec::from_iter(tiles.map(|tile| {
            let nearest = self.space.tile(tile).rect.nearest(point);
            (nearest.as_vec2().distance(point), Spot { tile, point: nearest })
        }));
        spots.sort_by(|a, b| a.0.total_cmp(&b.0));
        spots
    }
}
