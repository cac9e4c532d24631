//! The plan of a castle. The boss room's apse stands out from the back wall, and a suite of halls
//! leads up to it along the axis. Chambers line the curtain walls, and passages curl round the towers.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::quarters;
use crate::generate::generation::one_of;
use crate::generate::keep::site::{Kind, SideRow};
use crate::generate::shapes::Form;
use crate::layout::{Facing, Region, Side};
use crate::recipe::flow::MIN_OCTAGON;

/// The cells from the centre of a tower, which is in the very corner, to its wall. Bays stand out
/// from the curtain wall by as much.
const TOWER_RADIUS: i32 = 2;
/// The width of each wing: a quarter of a tower, and the passage round it.
const WING: i32 = TOWER_RADIUS + 2;
/// The depth of the chambers along a curtain wall, and the cells of that wall for each bay.
const RANGE: i32 = 3;
const WALL_PER_BAY: i32 = 10;
const MIN_BAY_WIDTH: i32 = 3;
/// The narrowest room.
const MIN_SIDE: i32 = 2;
/// The boss room's wall on each side of its gate, and its depth without the apse.
const GATE_FLANK: i32 = 2;
const BOSS_DEPTH: i32 = 4;
const ANTECHAMBER_DEPTH: i32 = 3;
/// The halls of the axis: their width and depth, their kind, and whether they are octagons.
const SUITE: [(i32, i32, Kind, bool); 9] = [
    (7, 7, Kind::Hall, true),
    (7, 7, Kind::Hall, true),
    (7, 7, Kind::Hall, true),
    (7, 7, Kind::Courtyard, true),
    (5, 5, Kind::Hall, true),
    (6, 5, Kind::Courtyard, false),
    (4, 4, Kind::Courtyard, false),
    (4, 4, Kind::Hall, false),
    (4, 3, Kind::Hall, false),
];

/// How the rooms along a curtain wall stand out from it.
#[derive(Clone, Copy)]
enum Bays {
    None,
    /// At even distances.
    Spaced,
    /// One on each side of the middle, as at a gatehouse.
    Twin,
}

const FRONT_BAYS: [Bays; 2] = [Bays::Spaced, Bays::Twin];
const SIDE_BAYS: [Bays; 3] = [Bays::Spaced, Bays::Spaced, Bays::None];

/// The rectangle within the curtain walls.
#[derive(Clone, Copy)]
pub(super) struct Ground {
    /// The back wall, facing out, and the cells from there to the front.
    back: SideRow,
    depth: i32,
    /// The width of the boss gate.
    gate: i32,
}

impl Ground {
    /// As much of `map` as leaves space for the towers, the apse and a margin of rock.
    pub fn on(map: Region, back: Facing, gate: i32) -> Option<Self> {
        let inside = map.grown(-1 - TOWER_RADIUS);
        let (back, side) = (SideRow::of(inside, back), SideRow::of(inside, back.right()));
        // The gate is to be in the very middle.
        let width = back.length - (back.length - gate).rem_euclid(2);
        Self { back: back.part(0, width).ahead(-1), depth: side.length - 1, gate }.if_roomy()
    }

    /// The same with two cells less along one side, the longer if that can spare them.
    pub fn shrunk(&self) -> Option<Self> {
        let narrower = Self { back: self.back.part(1, self.back.length - 2), ..*self }.if_roomy();
        let shorter = Self { back: self.back.ahead(-1), depth: self.depth - 2, ..*self }.if_roomy();
        if self.back.length > self.depth { narrower.or(shorter) } else { shorter.or(narrower) }
    }

    fn if_roomy(self) -> Option<Self> {
        let is_roomy = self.back.length >= 2 * WING + self.apse_width()
            && self.depth >= BOSS_DEPTH + ANTECHAMBER_DEPTH + MIN_SIDE;
        is_roomy.then_some(self)
    }

    pub fn area(&self) -> u32 {
        (self.back.length * self.depth) as u32
    }

    fn apse_width(&self) -> i32 {
        self.gate + 2 * GATE_FLANK
    }
}

/// The floor of one room or passage.
pub(super) struct Plot {
    /// Where rectangles overlap, the earlier plot has the floor.
    pub floor: Vec<Region>,
    pub kind: Kind,
    /// The shape that suits it, and the rectangle that takes that shape.
    pub form: Option<(Form, Region)>,
}

pub(in crate::generate::keep) struct Plan {
    pub(super) bounds: Region,
    /// Those whose shape matters most come first.
    pub(super) plots: Vec<Plot>,
    /// The first side of the boss gate, in the boss room.
    pub(super) boss_gate: Side,
    pub(super) tower_doors: Vec<Side>,
    /// The floor that is still to be divided into rooms.
    blocks: Vec<Region>,
    /// Whether its wider bays have three straight faces, and are not round.
    has_canted_bays: bool,
}

impl Plot {
    pub fn plain(floor: Region, kind: Kind) -> Self {
        Self { floor: vec![floor], kind, form: None }
    }

    pub fn shaped(floor: Region, kind: Kind, form: Form) -> Self {
        Self { form: Some((form, floor)), ..Self::plain(floor, kind) }
    }
}

impl Plan {
    /// `None` if it would not have just so many `rooms`.
    pub(super) fn of(
        ground: Ground,
        rooms: Option<u32>,
        has_bays: bool,
        rng: &mut ChaCha8Rng,
    ) -> Option<Self> {
        let Ground { back, depth, gate } = ground;
        let (bounds, (plots, tower_doors, blocks)) = (back.behind(0, depth), Default::default());
        let boss_gate = back.middle(gate).ahead(-BOSS_DEPTH).first.flipped();
        let has_canted_bays = rng.random_ratio(1, 3);
        let mut plan = Self { bounds, plots, boss_gate, tower_doors, blocks, has_canted_bays };
        let mut bays = |choices: &[Bays]| if has_bays { one_of(choices, rng) } else { Bays::None };
        let (at_front, at_sides) = (bays(&FRONT_BAYS), bays(&SIDE_BAYS));
        let sides = [Facing::left, Facing::right].map(|turn| turn(back.first.facing));
        let sides = sides.map(|facing| SideRow::of(bounds, facing));
        sides.iter().for_each(|&side| plan.add_towers(side, rng));
        plan.add_body(ground, [at_front, at_sides], rng);
        sides.iter().for_each(|&side| plan.add_wing(side, at_sides, rng));

        let planned = plan.plots.iter().filter(|plot| plot.kind != Kind::Passage).count() as u32;
        let left = rooms.map(|rooms| rooms.saturating_sub(planned));
        plan.plots.extend(quarters::divide(&plan.blocks, left, rng)?);
        Some(plan)
    }

    /// The towers at the two ends of a side wall. Each has a door in the middle of a side.
    fn add_towers(&mut self, wall: SideRow, rng: &mut ChaCha8Rng) {
        let (first, onward) = (wall.first, wall.first.onward());
        for (centre, along) in [(first, onward), (first.along(wall.length - 1), onward.opposite())]
        {
            let floor = Region::from(centre.cell).grown(TOWER_RADIUS);
            self.plots.push(Plot::shaped(floor, Kind::Chamber, Form::Round(1)));
            let door = centre.cell.side(one_of(&[along, first.facing.opposite()], rng));
            self.tower_doors.push(SideRow { first: door, length: 1 }.ahead(TOWER_RADIUS).first);
        }
    }

    /// A side wall's chambers, and the passages round its towers. A gallery may join those two.
    fn add_wing(&mut self, wall: SideRow, bays: Bays, rng: &mut ChaCha8Rng) {
        let ends = [0, wall.length - WING].map(|from| wall.part(from, WING).behind(0, WING));
        let between = wall.middle(wall.length - 2 * WING);
        let passage = |floor: Vec<Region>| Plot { floor, kind: Kind::Passage, form: None };
        if between.length < MIN_SIDE {
            self.plots.push(passage(vec![wall.behind(0, WING)]));
        } else if rng.random_ratio(2, 3) {
            self.plots.push(passage(vec![ends[0], between.behind(RANGE, 1), ends[1]]));
            self.add_range(between, RANGE, bays);
        } else {
            self.plots.extend(ends.map(|end| passage(vec![end])));
            self.add_range(between, WING, bays);
        }
    }

    /// All that is between the wings: the suite on the axis, and what lies beside it and before it.
    fn add_body(&mut self, ground: Ground, [at_front, at_back]: [Bays; 2], rng: &mut ChaCha8Rng) {
        let Ground { back, depth, gate } = ground;
        let body = back.middle(back.length - 2 * WING);
        let nave = body.middle_or_all(ground.apse_width() + 2 * RANGE);

        // A cell of wall on each side keeps the apse from the next rooms, so that it can be raised.
        let floor = self.place(nave, ground.apse_width() + 2, 0, BOSS_DEPTH);
        let apse = back.middle(ground.apse_width());
        let apse = apse.rectangle(apse.length / 2);
        let form = Some((Form::Apse(back.first.facing), apse));
        self.plots.push(Plot { floor: vec![floor, apse], kind: Kind::Boss, form });
        let width = gate + 2 * rng.random_range(1..=GATE_FLANK);
        let antechamber = self.place(nave, width, BOSS_DEPTH, ANTECHAMBER_DEPTH);
        self.plots.push(Plot::plain(antechamber, Kind::Hall));

        let (mut done, mut has_octagon) = (BOSS_DEPTH + ANTECHAMBER_DEPTH, false);
        while depth - done >= RANGE + MIN_SIDE {
            let space = depth - done - MIN_SIDE;
            // No hall takes the last place for an octagon.
            let suits = |&(_, length, _, is_octagon): &(i32, i32, Kind, bool)| {
                let is_last_chance =
                    !has_octagon && (MIN_OCTAGON..MIN_OCTAGON + length).contains(&space);
                length <= space && (is_octagon || !is_last_chance)
            };
            let fitting = SUITE.into_iter().filter(suits);
            let (width, length, kind, is_octagon) = one_of(&Vec::from_iter(fitting), rng);
            let floor = self.place(nave, width, done, length);
            let form = is_octagon.then_some((Form::Octagon(1), floor));
            self.plots.push(Plot { form, ..Plot::plain(floor, kind) });
            (done, has_octagon) = (done + length, has_octagon || is_octagon);
        }
        let front = SideRow::of(self.bounds, back.first.facing.opposite());
        self.add_range(front.middle(body.length), depth - done, at_front);
        for aisle in body.beside(nave) {
            self.add_range(aisle, RANGE, at_back);
            self.blocks.push(aisle.behind(RANGE, done - RANGE));
        }
    }

    /// The floor of a room in the middle of `nave`, `from` cells behind it. What is left on either
    /// side becomes other rooms.
    fn place(&mut self, nave: SideRow, width: i32, from: i32, depth: i32) -> Region {
        let own = nave.middle_or_all(width);
        self.blocks.extend(nave.beside(own).map(|flank| flank.behind(from, depth)));
        own.behind(from, depth)
    }

    /// The rooms along a curtain wall.
    fn add_range(&mut self, wall: SideRow, depth: i32, bays: Bays) {
        let mut done = 0;
        for (from, width) in bays.along(wall.length).into_iter().chain([(wall.length, 0)]) {
            self.blocks
                .extend((from > done).then(|| wall.part(done, from - done).behind(0, depth)));
            let floor = wall.part(from, width).behind(-TOWER_RADIUS, TOWER_RADIUS + depth);
            let is_canted = self.has_canted_bays && width > MIN_BAY_WIDTH;
            let form = if is_canted { Form::Bay } else { Form::Apse }(wall.first.facing);
            self.plots.extend((width > 0).then(|| Plot::shaped(floor, Kind::Chamber, form)));
            done = from + width;
        }
    }
}

impl Bays {
    /// Where each bay of a wall begins, and its width. They leave no gap too narrow for a room.
    fn along(self, length: i32) -> Vec<(i32, i32)> {
        // What is left on each side of twin bays that are as near to each other as they can be.
        let flank = (length - 2 * MIN_BAY_WIDTH - MIN_SIDE).div_euclid(2);
        match self {
            Self::None => Vec::new(),
            Self::Twin if (0..WALL_PER_BAY).contains(&flank) => {
                let flank = if flank < MIN_SIDE { 0 } else { flank };
                vec![(flank, MIN_BAY_WIDTH), (length - flank - MIN_BAY_WIDTH, MIN_BAY_WIDTH)]
            }
            Self::Twin | Self::Spaced => {
                let count = (length + MIN_BAY_WIDTH) / WALL_PER_BAY;
                let width = MIN_BAY_WIDTH + (length - MIN_BAY_WIDTH) % 2;
                (0..count)
                    .map(|nth| ((length * (2 * nth + 1) / count - width) / 2, width))
                    .collect()
            }
        }
    }
}

impl SideRow {
    /// The rectangle that begins `from` cells behind this row, and is `depth` cells deep.
    fn behind(self, from: i32, depth: i32) -> Region {
        self.ahead(-from - depth).rectangle(depth)
    }

    fn middle(self, length: i32) -> Self {
        self.part((self.length - length) / 2, length)
    }

    /// The middle part, or the whole row if that would leave no space for a room on each side.
    fn middle_or_all(self, length: i32) -> Self {
        if self.length >= length + 2 * MIN_SIDE { self.middle(length) } else { self }
    }

    /// What is left on the two sides of its `middle` part.
    fn beside(self, middle: Self) -> impl Iterator<Item = Self> {
        let before = (self.length - middle.length) / 2;
        let after = self.part(before + middle.length, self.length - before - middle.length);
        [self.part(0, before), after].into_iter().filter(|part| part.length > 0)
    }
}
