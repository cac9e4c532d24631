//! Furnishes one plot (a room, or part of one) in order: the focal point, torches, hangings, the
//! middle, the corners, then the walls. Also has the ways of choosing a random prop from the kit.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use rand_chacha::ChaCha8Rng;

use super::catalog::Use;
use super::custom::CustomProps;
use super::features::Feature;
use super::fixtures;
use super::focus::Focus;
use super::purpose::Choice;
use super::scheme::Scheme;
use super::site::Site;
use crate::assembly::dice;
use crate::kit::{Piece, Role};
use crate::layout::RoomRole;

/// The position in a room's random stream at which furnishing begins. It is fixed, so that adding a
/// [`Use`] does not refurnish every room.
const FIRST_FURNISHING_ROLL: u128 = 19;
/// How much likelier a corner is to be filled than a place along a wall.
const CORNERS_FULLER: f32 = 0.25;

/// The colours that are preferred for banners: the boss's, and everyone else's.
const BOSS_COLOUR: &str = "red";
const USUAL_COLOUR: &str = "blue";

/// Chooses the furniture of one plot, and proposes it to the [`Site`].
pub(super) struct Furnisher<'s, 'a> {
    pub site: &'s mut Site<'a>,
    pub density: f32,
    pub rng: ChaCha8Rng,
    /// One roll for each [`Use`], shared by all plots of the room so that their furniture matches.
    room_rolls: [u32; <Use as strum::EnumCount>::COUNT],
    /// The colour of its banners and rugs.
    colour: Option<&'a str>,
}

impl<'s, 'a> Furnisher<'s, 'a> {
    pub fn new(site: &'s mut Site<'a>, density: f32) -> Self {
        let (level, plot) = (site.shell.level, site.plot);
        let mut rng = dice::for_room(level, plot.room, Role::Prop);
        let room_rolls = std::array::from_fn(|_| rng.next_u32());
        if !plot.is_central() {
            rng = dice::for_place(level, plot.room, plot.bounds.min, Role::Prop);
        } else if rng.get_word_pos() != FIRST_FURNISHING_ROLL {
            rng.set_word_pos(FIRST_FURNISHING_ROLL);
        }
        Self { colour: colour(site), site, density, rng, room_rolls }
    }

    pub fn furnish(&mut self) {
        let (plot, catalog) = (self.site.plot, self.site.catalog);
        let Some(room) = plot.room else { return self.corridor() };
        let Choice { base, rule, .. } =
            Choice::of(self.site.shell.level, self.site.shell.kit, room, catalog);
        let (mut scheme, mut custom) = (Scheme::of(base), CustomProps::default());
        if plot.is_cave() {
            scheme = scheme.in_a_cave();
        }
        if let Some(rule) = rule {
            custom = CustomProps::of(rule, &mut scheme, self.site);
        }
        scheme.fullness *= catalog.fullness();
        let mut toward = None;
        if plot.is_central() {
            // The start room has the entrance, whatever its purpose.
            if room.role == RoomRole::Start && scheme.focus != Some(Focus::Stairs) {
                self.place_entrance();
            }
            toward = scheme.focus.and_then(|focus| self.focus(focus));
            toward = toward.or_else(|| self.custom_focus(&custom));
        }
        fixtures::hang_torches(self.site);
        if let Some((used, spacing)) = scheme.rows {
            self.line_walls(used, spacing);
        }
        self.custom_rows_and_hangings(&custom);
        if let Some(used) = scheme.hangings {
            for &run in &plot.runs {
                self.hangings(run, used);
            }
        }
        if let Some(middle) = scheme.middle {
            self.middle(middle, toward);
        }
        self.custom_furniture(&custom, toward);
        for run in plot.corners() {
            if self.sometimes(scheme.fullness + CORNERS_FULLER) {
                self.one_of(scheme.corners, run, None);
            }
        }
        for &run in &plot.runs {
            self.along(run, scheme.fullness, |this, at| this.one_of(scheme.walls, run, Some(at)));
        }
    }

    /// True with probability `chance`, multiplied by the prop density.
    pub fn sometimes(&mut self, chance: f32) -> bool {
        self.rng.random::<f32>() < chance * self.density
    }

    /// A random piece for `used`, by weight.
    pub fn any(&mut self, used: Use) -> Option<&'a Piece> {
        self.any_that(used, |_| true)
    }

    pub fn any_that(&mut self, used: Use, suits: impl Fn(&Piece) -> bool) -> Option<&'a Piece> {
        let suitable = self.site.catalog.pool(used).iter().copied().filter(|piece| suits(piece));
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
        let drawn = (0..draws).filter_map(|_| self.any_that(used, &suits));
        drawn.max_by(|a, b| volume(a).total_cmp(&volume(b)))
    }

    /// The piece that this room uses throughout for `used`.
    pub fn usual(&self, used: Use) -> Option<&'a Piece> {
        let pool = self.site.catalog.pool(used).iter().copied();
        let colour = self.colour.filter(|_| used == Use::Banner);
        let suits = |piece: &&Piece| colour.is_none() || piece.traits.colour.as_deref() == colour;
        dice::pick(pool.filter(suits), self.room_rolls[used as usize])
    }

    /// Gives a corridor cell a hanging, or a few small props.
    fn corridor(&mut self) {
        fixtures::hang_torches(self.site);
        let plot = self.site.plot;
        if plot.is_cave() {
            if let Some(&run) = plot.runs.choose(&mut self.rng) {
                self.one_of(&[Feature::Rubble], run, Some(0.5));
            }
        } else if let Some(corner) = plot.corners().next() {
            self.one_of(&[Feature::Stores, Feature::Stores, Feature::Rubble], corner, None);
        } else if let Some(&run) = plot.runs.choose(&mut self.rng) {
            if self.rng.random() {
                self.usual(Use::Banner).and_then(|banner| self.hang(banner, run, 0));
            } else {
                self.one_of(&[Feature::Stores, Feature::Lights, Feature::Rubble], run, Some(0.5));
            }
        }
    }

    /// A piece of the room's colour, or else any.
    pub fn in_colour(&mut self, used: Use) -> Option<&'a Piece> {
        let colour = self.colour;
        let matches = |piece: &Piece| piece.traits.colour.as_deref() == colour;
        let matching = colour.and_then(|_| self.largest_of(2, used, matches));
        matching.or_else(|| self.largest_of(3, used, |_| true))
    }

    /// The shelf for a library.
    pub fn bookcase(&self) -> Option<&'a Piece> {
        let catalog = self.site.catalog;
        let mut shelves = catalog.pool(Use::Shelf).iter().copied();
        shelves.find(|shelf| shelf.traits.has_books).or_else(|| catalog.tallest(Use::Shelf))
    }
}

/// The colour of the site's banners: one for the whole level, and another for the boss room.
fn colour<'a>(site: &Site<'a>) -> Option<&'a str> {
    let banners = site.catalog.pool(Use::Banner).iter().copied();
    let is_boss = site.plot.room.is_some_and(|room| room.role == RoomRole::Boss);
    let wanted = if is_boss { BOSS_COLOUR } else { USUAL_COLOUR };
    let is_wanted = |banner: &&Piece| banner.traits.colour.as_deref() == Some(wanted);
    let roll = site.shell.level_roll;
    let banner =
        dice::pick(banners.clone().filter(is_wanted), roll).or_else(|| dice::pick(banners, roll));
    banner?.traits.colour.as_deref()
}
