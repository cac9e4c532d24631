//! The cells that a camera may see, whichever way it looks, found by shadow casting. It errs only toward seeing too much: every
//! gate is taken as open, slanted walls hide nothing, and heights are left out.

use std::collections::BTreeMap;

use bevy::math::{IVec2, Vec2, Vec3};

use crate::layout::{Cell, Facing, Grid, Layout, Level, Place, Region, Side};

/// How many cells away sight is followed. If it goes further, all that lies further is drawn.
const REACH: i32 = 48;
/// What is this many steps from a cell in view is drawn too, since it may reach into that cell or
/// cast a shadow there.
const MARGIN: usize = 3;

/// The cells whose pieces are to be drawn.
pub(super) struct VisibleCells {
    /// The cells around the eye that are known.
    known: Region,
    /// For each level, those of them that are drawn.
    drawn: Vec<Grid<bool>>,
    sees_past_reach: bool,
}

/// Some of the directions in a quarter turn: from 0, along the row, to 1, along the column.
#[derive(Clone, Copy)]
struct Beam {
    from: f32,
    to: f32,
}

impl VisibleCells {
    /// `eye` is in cells, and over floor of `level`.
    pub fn new(layout: &Layout, level: usize, eye: Vec2) -> Self {
        let cell = Cell::from_world(Vec3::new(eye.x, 0.0, eye.y), 1.0);
        let known = Region::from(cell).grown(REACH + MARGIN as i32 + 1);
        let nothing = Grid::new(known.width() as u32, known.height() as u32, false);
        let mut view = Self { known, drawn: vec![nothing; layout.count()], sees_past_reach: false };
        let mut seen = Vec::new();
        for row in [Facing::East, Facing::West] {
            for column in [Facing::South, Facing::North] {
                view.sees_past_reach |= cast(layout, cell.on(level), eye, [row, column], &mut seen);
            }
        }
        seen.retain(|&place| view.draw(place));
        let mut last = 0..seen.len();
        for _ in 0..MARGIN {
            for from in last.clone() {
                let onward =
                    Facing::ALL.into_iter().flat_map(|facing| beyond(layout, seen[from], facing));
                let new = Vec::from_iter(onward.filter(|&place| view.draw(place)));
                seen.extend(new);
            }
            last = last.end..seen.len();
        }
        // A post, a partition or a block belongs to only one of the cells that it is seen from.
        for Place { level, cell } in seen {
            for near in Region::from(cell).grown(1).cells() {
                view.draw(near.on(level));
            }
        }
        view
    }

    /// Whether any cell of `region` is to be drawn.
    pub fn shows(&self, level: usize, region: Region) -> bool {
        let surveyed = self.known.grown(-(MARGIN as i32) - 2);
        let mut known = region.intersection(self.known).into_iter().flat_map(Region::cells);
        self.sees_past_reach && !(surveyed.contains(region.min) && surveyed.contains(region.max))
            || known.any(|cell| self.drawn[level][self.within(cell)])
    }

    /// Marks a cell as drawn, and returns whether that changed it.
    fn draw(&mut self, Place { level, cell }: Place) -> bool {
        let cell = self.within(cell);
        !std::mem::replace(&mut self.drawn[level][cell], true)
    }

    fn within(&self, cell: Cell) -> Cell {
        cell.offset(-self.known.min.x, -self.known.min.y)
    }
}

/// Adds the cells that are seen in the quarter turn between two `ways`, and says whether any sight
/// goes past the [`REACH`]. The far corner of each cell splits the beam that enters it between two sides.
fn cast(
    layout: &Layout,
    start: Place,
    eye: Vec2,
    ways: [Facing; 2],
    seen: &mut Vec<Place>,
) -> bool {
    let outward: Vec2 = ways.iter().map(|way| IVec2::from(way.delta()).as_vec2()).sum();
    let mut front = BTreeMap::from([(start, Beam { from: 0.0, to: 1.0 })]);
    let mut goes_on = false;
    while !front.is_empty() {
        for (place, Beam { from, to }) in std::mem::take(&mut front) {
            let Cell { x, y } = place.cell;
            if (x - start.cell.x).abs().max((y - start.cell.y).abs()) > REACH {
                goes_on = true;
                continue;
            }
            seen.push(place);
            let corner =
                ((Vec2::new(x as f32, y as f32) - eye) * outward + 0.5).max(Vec2::splat(1e-6));
            let split = corner.y / corner.element_sum();
            let parts = [Beam { from, to: to.min(split) }, Beam { from: from.max(split), to }];
            for (way, part) in ways.into_iter().zip(parts).filter(|(_, part)| part.from <= part.to)
            {
                for next in beyond(layout, place, way) {
                    let beam = front.entry(next).or_insert(part);
                    *beam = Beam { from: beam.from.min(part.from), to: beam.to.max(part.to) };
                }
            }
        }
    }
    goes_on
}

/// Where sight goes on from `place`. In a stairwell it is on both layout.
fn beyond(layout: &Layout, place: Place, facing: Facing) -> impl Iterator<Item = Place> {
    let both = |Place { level, cell }: Place| {
        let flight = layout[level].flight_at(cell).filter(|flight| flight.is_joined);
        let other =
            flight.and_then(|place| place.leads_to(level)).filter(|&place| place < layout.count());
        [level].into_iter().chain(other).map(move |level| cell.on(level))
    };
    let open =
        both(place).filter(move |place| is_clear(&layout[place.level], place.cell.side(facing)));
    open.flat_map(move |place| both(place.cell.step(facing).on(place.level)))
}

fn is_clear(level: &Level, side: Side) -> bool {
    level.can_see_across(side) || level.gate_on(side).is_some() || level.outline().is_slanted(side)
}

#[cfg(test)]
mod tests {
    use bevy::math::Vec3Swizzles;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::generate::generate;
    use crate::kit::Kit;
    use crate::recipe::{Generator, Recipe, Setting};

    #[test]
    fn all_that_a_line_of_sight_reaches_is_in_view_and_most_else_is_not() {
        let (kit, mut rng) = (Kit::built_in("stone").unwrap(), ChaCha8Rng::seed_from_u64(0));
        let mut on_other_levels = 0;
        for generator in [Generator::Rooms, Generator::Keep, Generator::Caves] {
            let mut recipe = Recipe::new(generator);
            (recipe.width, recipe.height) = (64, 64);
            recipe.set(Setting::Levels, Some(2)).unwrap();
            let mut layout = generate(&recipe).unwrap();
            layout.set_all_gates_open(true);
            let floor = Vec::from_iter(
                (0..2)
                    .flat_map(|level| layout[level].floor_cells().map(move |cell| cell.on(level))),
            );
            let by_stairs = layout.stairs().flat_map(|stairs| [stairs.top, stairs.bottom]);
            let anywhere = Vec::from_iter(floor.sample(&mut rng, 20).copied());
            let mut point_in = |place| {
                let spread = Vec3::new(kit.cell_size(), 0.9 * kit.wall_height(), kit.cell_size());
                let share = Vec3::from(rng.random::<[f32; 3]>()) - Vec3::new(0.5, 0.0, 0.5);
                layout.position_of(place, &kit) + share * spread
            };
            for place in by_stairs.flat_map(|place| [place; 10]).chain(anywhere) {
                let eye = point_in(place);
                let view = VisibleCells::new(&layout, place.level, eye.xz() / kit.cell_size());
                let is_shown = |place: &&Place| view.shows(place.level, place.cell.into());
                for other in
                    floor.iter().filter(|&&place| layout.can_see(eye, point_in(place), &kit))
                {
                    assert!(is_shown(&other), "{generator}: {other:?} from {place:?}");
                    on_other_levels += usize::from(other.level != place.level);
                }
                assert!(floor.iter().filter(is_shown).count() < floor.len() / 3, "{generator}");
            }
        }
        assert!(on_other_levels > 0);
    }
}
