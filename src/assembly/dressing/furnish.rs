//! The scheme for each purpose, and the order in which a room is furnished by it: the focus,
//! torches, hangings, the middle, the corners, then the walls.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use rand_chacha::ChaCha8Rng;

use super::features::Feature;
use super::focus::Focus;
use super::interior::Middle;
use super::plot::Run;
use super::site::Site;
use super::spot::{Item, centred};
use super::stock::{Use, is_called};
use super::{Purpose, fixtures};
use crate::assembly::dice;
use crate::kit::{Piece, Role};
use crate::layout::Cell;

/// How rooms of one purpose are furnished. Features are drawn at random from the lists.
struct Scheme {
    /// What the room looks toward.
    focus: Option<Focus>,
    /// What lines the walls, and the air between two of them, in widths of one.
    rows: Option<(Use, f32)>,
    hangings: Use,
    middle: Middle,
    corners: &'static [Feature],
    walls: &'static [Feature],
    /// The share of the places along the walls that get one of those.
    fullness: f32,
}

impl Scheme {
    fn of(purpose: Purpose) -> Self {
        use Feature::*;
        let plain = |hangings, middle, corners, walls| Self {
            focus: None,
            rows: None,
            hangings,
            middle,
            corners,
            walls,
            fullness: 0.8,
        };
        let grand = |focus, middle, corners, walls| Self {
            focus: Some(focus),
            ..plain(Use::Banner, middle, corners, walls)
        };
        match purpose {
            Purpose::Entrance => grand(
                Focus::Stairs,
                Middle::Colonnade,
                &[Stores],
                &[Stores, Stores, SideTable, Lights],
            ),
            Purpose::BossHall => {
                grand(Focus::Throne, Middle::Nave, &[Hoard], &[Lights, Lights, Hoard])
            }
            Purpose::Treasury => {
                grand(Focus::Hoard, Middle::Hoards, &[Hoard], &[Hoard, Lights, Stores])
            }
            Purpose::Shrine => {
                grand(Focus::Altar, Middle::Pews, &[Lights], &[Lights, Lights, Shelves])
            }
            Purpose::StoreRoom => Self {
                fullness: 1.0,
                ..plain(
                    Use::Ornament,
                    Middle::Stores,
                    &[Stores],
                    &[Stores, Stores, Stores, Shelves],
                )
            },
            Purpose::DiningHall => {
                plain(Use::Banner, Middle::LongTables, &[Stores], &[Stores, SideTable, Shelves])
            }
            Purpose::GuardRoom => plain(
                Use::Ornament,
                Middle::Tables,
                &[Stores],
                &[Stores, Stores, SideTable, Shelves, Cot],
            ),
            Purpose::Ruin => plain(
                Use::Ornament,
                Middle::Rubble,
                &[Rubble, Rubble, Stores],
                &[Rubble, Rubble, Stores],
            ),
            Purpose::Hall => plain(
                Use::Banner,
                Middle::Colonnade,
                &[Stores],
                &[SideTable, Stores, Stores, Shelves],
            ),
            Purpose::Barracks => Self {
                rows: Some((Use::Bed, 0.9)),
                fullness: 0.5,
                ..plain(Use::Ornament, Middle::Tables, &[Stores], &[Stores, Shelves, SideTable])
            },
            Purpose::Library => Self {
                rows: Some((Use::Shelf, 0.02)),
                ..plain(Use::Banner, Middle::Stacks, &[Lights], &[Shelves, SideTable])
            },
        }
    }
}

/// Where in a room's stream the furnishing begins. It does not follow the number of uses, or a new
/// use would refurnish every room.
const FIRST_FURNISHING_ROLL: u128 = 19;

/// Composes one plot.
pub(super) struct Furnisher<'s, 'a> {
    pub site: &'s mut Site<'a>,
    pub density: f32,
    pub rng: ChaCha8Rng,
    /// Rolls that every plot of the room shares, one for each use, so that a room matches itself.
    taste: [u32; <Use as strum::EnumCount>::COUNT],
}

impl<'s, 'a> Furnisher<'s, 'a> {
    pub fn new(site: &'s mut Site<'a>, density: f32) -> Self {
        let (seed, plot) = (site.shell.layout.dressing_seed(), site.plot);
        let mut rng =
            dice::for_room(seed, plot.room.map_or(Cell::default(), |room| room.center), Role::Prop);
        let taste = std::array::from_fn(|_| rng.next_u32());
        rng.set_word_pos(FIRST_FURNISHING_ROLL);
        if !plot.is_central() {
            rng = dice::for_room(seed, plot.bounds.min, Role::Prop);
        }
        Self { site, density, rng, taste }
    }

    pub fn furnish(&mut self) {
        let (plot, stock) = (self.site.plot, self.site.stock);
        let Some(room) = plot.room else { return self.corridor() };
        let scheme =
            Scheme::of(Purpose::choose(self.site.shell.layout, room, |used| stock.has(used)));
        let toward = scheme.focus.filter(|_| plot.is_central()).and_then(|focus| self.focus(focus));
        fixtures::hang_torches(self.site);
        if let Some((used, air)) = scheme.rows {
            self.line_walls(used, air);
        }
        plot.runs.iter().for_each(|&run| self.hangings(run, scheme.hangings));
        self.middle(scheme.middle, toward);
        for run in plot.corners() {
            if self.sometimes(scheme.fullness + 0.25) {
                self.one_of(scheme.corners, run, None);
            }
        }
        plot.runs.iter().for_each(|&run| self.along(run, &scheme));
    }

    /// True with this chance at the usual density.
    pub fn sometimes(&mut self, chance: f32) -> bool {
        self.rng.random::<f32>() < chance * self.density
    }

    /// Any piece for a use.
    pub fn any(&mut self, used: Use) -> Option<&'a Piece> {
        self.any_that(used, |_| true)
    }

    pub fn any_that(&mut self, used: Use, suits: impl Fn(&Piece) -> bool) -> Option<&'a Piece> {
        let suitable = self.site.stock.pool(used).iter().copied().filter(|piece| suits(piece));
        dice::pick(suitable, self.rng.next_u32())
    }

    /// The largest of several draws, which favours large pieces without ruling out the rest.
    pub fn largest_of(
        &mut self,
        draws: u8,
        used: Use,
        suits: impl Fn(&Piece) -> bool,
    ) -> Option<&'a Piece> {
        let volume = |piece: &Piece| piece.bounds.size().element_product();
        (0..draws)
            .filter_map(|_| self.any_that(used, &suits))
            .max_by(|a, b| volume(a).total_cmp(&volume(b)))
    }

    /// The piece that this room has throughout for a use.
    pub fn usual(&self, used: Use) -> Option<&'a Piece> {
        dice::pick(self.site.stock.pool(used).iter().copied(), self.taste[used as usize])
    }

    /// A passage gets a hanging, or a little in a corner.
    fn corridor(&mut self) {
        fixtures::hang_torches(self.site);
        let plot = self.site.plot;
        if let Some(corner) = plot.corners().next() {
            self.one_of(&[Feature::Stores, Feature::Stores, Feature::Rubble], corner, None);
        } else if let Some(&run) = plot.runs.choose(&mut self.rng) {
            if self.rng.random() {
                self.usual(Use::Banner).and_then(|banner| self.hang(banner, run, 0));
            } else {
                self.one_of(&[Feature::Stores, Feature::Lights, Feature::Rubble], run, Some(0.5));
            }
        }
    }

    /// Stands pieces in even rows along the walls, with `air` of their width between them.
    fn line_walls(&mut self, used: Use, air: f32) {
        let (plot, cell) = (self.site.plot, self.site.cell);
        let Some(usual) =
            self.bookcase().filter(|_| used == Use::Shelf).or_else(|| self.usual(used))
        else {
            return;
        };
        let size = usual.bounds.size();
        let pitch = size.x * (1.0 + air) / self.density.min(1.0);
        // What is as deep as a cell stands on the line between two, so both can be walked into.
        let on_lines = size.z + self.site.stock.wall_depth > 0.7 * cell;
        let pitch = if on_lines { (pitch / cell).round().max(1.0) * cell } else { pitch };
        for &run in &plot.runs {
            let spot = self.site.by_wall(run, run.len as f32 / 2.0);
            let room = (run.len as f32 - if on_lines { 0.99 } else { 0.45 }) * cell;
            let count = ((room + size.x * air * f32::from(!on_lines)) / pitch) as i32;
            for x in centred(count.min(8 * run.len), pitch) {
                let alike = self.any_that(used, |piece| piece.bounds.size().x < 0.99 * pitch);
                let mut pieces = alike.filter(|_| used == Use::Bed).into_iter().chain([usual]);
                pieces.find_map(|piece| self.furniture(piece, spot.moved(x, 0.0)));
            }
        }
    }

    /// Hangs things on a run, the same from either end, with bare wall between them.
    fn hangings(&mut self, run: Run, used: Use) {
        let other = if used == Use::Banner { Use::Ornament } else { Use::Banner };
        let mut next_is_main = true;
        let mut rest = false;
        for index in (0..(run.len + 1) / 2).rev() {
            if std::mem::take(&mut rest) || !self.sometimes(if run.len > 1 { 1.0 } else { 0.3 }) {
                continue;
            }
            let order =
                if next_is_main || used == Use::Banner { [used, other] } else { [other, used] };
            let Some(piece) = order.into_iter().find_map(|used| self.in_colour(used)) else {
                return;
            };
            let hung =
                [index, run.len - 1 - index].map(|index| self.hang(piece, run, index).is_some());
            if hung.contains(&true) {
                next_is_main = !next_is_main;
                rest = self.density < 1.5 && self.rng.random_ratio(1, 4);
            }
        }
    }

    /// A piece of the room's colour, or else any. Kits end a banner's name with its colour.
    pub fn in_colour(&mut self, used: Use) -> Option<&'a Piece> {
        let colour = self.usual(Use::Banner).and_then(|banner| {
            banner.name.rsplit(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty())
        });
        let matching =
            colour.and_then(|colour| self.largest_of(2, used, |it| it.name.ends_with(colour)));
        matching.or_else(|| self.largest_of(3, used, |_| true))
    }

    /// The shelf for a library.
    pub fn bookcase(&self) -> Option<&'a Piece> {
        let mut shelves = self.site.stock.pool(Use::Shelf).iter().copied();
        shelves
            .find(|shelf| is_called(shelf, "book"))
            .or_else(|| self.site.stock.tallest(Use::Shelf))
    }

    fn hang(&mut self, piece: &'a Piece, run: Run, index: i32) -> Option<()> {
        let fit = (0.96 * self.site.cell / piece.bounds.size().x).min(1.0);
        self.site.hang(Item::from(piece).scaled(fit), run.edge(index), 0.0).map(drop)
    }

    /// Strings features along a run, clear of its ends.
    fn along(&mut self, run: Run, scheme: &Scheme) {
        let pitch = self.pace() / self.site.cell / scheme.fullness / self.density.max(1.0);
        let count = ((run.len as f32 - 0.9) / pitch).round() as i32;
        for offset in centred(count.max(1), pitch) {
            if self.sometimes(scheme.fullness * if count > 0 { 1.0 } else { 0.3 }) {
                let along = run.len as f32 / 2.0 + offset + self.rng.random_range(-0.15..0.15);
                self.one_of(scheme.walls, run, Some(along));
            }
        }
    }

    /// Puts one of `features` against a run, `along` it or else in the corner at its left end.
    fn one_of(&mut self, features: &[Feature], run: Run, along: Option<f32>) {
        let spot = match along {
            Some(along) => self.site.by_wall(run, along),
            None => {
                self.site.by_wall(run, 0.0).moved(self.site.stock.wall_depth + self.site.gap, 0.0)
            }
        };
        // A second try makes up for a feature that the kit lacks, or that does not fit.
        for _ in 0..2 {
            let feature = features.choose(&mut self.rng).copied();
            if feature.and_then(|feature| self.feature(feature, spot, along.is_none())).is_some() {
                return;
            }
        }
    }
}
