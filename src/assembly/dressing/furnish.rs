//! Furnishes one plot (a room, or part of one) as its purpose says: first what it is there for, then
//! torches, and then ever less important things where there is still space.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use rand_chacha::ChaCha8Rng;

use super::catalog::{Group, Pool};
use super::fixtures;
use super::rings::Circle;
use super::site::Site;
use super::spot::Item;
use crate::assembly::dice;
use crate::assembly::purposes::Furnishing;
use crate::kit::{Piece, Role, Tag};
use crate::terms::{Arrangement, Names, PurposeRule};

/// The colour of banners where a purpose names none, if the kit has it.
const USUAL_COLOUR: &str = "blue";
/// The most by which a model is enlarged to reach the height of its arrangement.
const MAX_SCALE: f32 = 1.8;
/// The number of cells in a room of usual size.
const USUAL_ROOM: f32 = 9.0;
/// A room of more cells than this is large.
const LARGE_ROOM: usize = 18;
/// The radius, in cells, from which a round room has space for furniture beside a flight.
const STAIR_TOWER: f32 = 3.0;

/// Chooses the furniture of one plot, and proposes it to the [`Site`].
pub(super) struct Furnisher<'s, 'a> {
    pub site: &'s mut Site<'a>,
    pub purpose: Furnishing<'a>,
    pub density: f32,
    pub rng: ChaCha8Rng,
    /// A roll that all plots of the room share, so that their furniture matches.
    room_roll: u32,
    /// The colour of its banners and rugs.
    colour: Option<&'a str>,
}

impl<'s, 'a> Furnisher<'s, 'a> {
    pub fn new(site: &'s mut Site<'a>, density: f32) -> Self {
        let (level, plot, purpose) = (site.shell.level, site.plot, site.purpose);
        let mut rng = dice::for_room(level, plot.room, Role::Prop);
        let room_roll = rng.next_u32();
        if !plot.is_central() {
            rng = dice::for_place(level, plot.room, plot.bounds.min, Role::Prop);
        }
        Self { colour: colour(site), site, purpose, density, rng, room_roll }
    }

    pub fn furnish(&mut self) {
        let plot = self.site.plot;
        let Some(room) = plot.room else { return self.corridor() };
        let mut toward = None;
        if plot.is_central() {
            toward = self.entrance();
            if self.is_stair_tower() {
                fixtures::hang_torches(self.site);
                return self.hangings();
            }
            toward = self.focus().or(toward);
            if room.details().is_showpiece {
                self.showpiece(toward);
            }
            self.centre(toward);
        }
        fixtures::hang_torches(self.site);
        self.pillars(toward);
        self.rows();
        self.middle(toward);
        self.groups();
        self.hangings();
        self.scatter();
    }

    /// Whether this is a small round room with a flight in it, whose floor is only a way round that.
    fn is_stair_tower(&self) -> bool {
        let level = self.site.shell.level;
        let is_small = |circle: Circle| circle.radius < STAIR_TOWER * self.site.cell;
        self.site.plot.bounds.cells().any(|cell| level.is_flight(cell))
            && self.circle().is_some_and(is_small)
    }

    /// Gives a corridor cell a hanging, or a few small props.
    fn corridor(&mut self) {
        fixtures::hang_torches(self.site);
        let plot = self.site.plot;
        let Some(&run) = plot.runs.choose(&mut self.rng) else { return };
        let (run, along, choices) = match plot.corners().next() {
            _ if plot.is_cave() => {
                (run, Some(0.5), Vec::from_iter(self.site.catalog.group("outcrop")))
            }
            Some(corner) => (corner, None, self.available(|rule| &rule.corners)),
            None if self.rng.random() => (run, Some(0.5), self.available(|rule| &rule.hangings)),
            None => (run, Some(0.5), self.available(|rule| &rule.walls)),
        };
        if let Some(group) = choices.choose(&mut self.rng) {
            self.by_wall(group, run, along);
        }
    }

    /// What the purpose names under one key, as far as the kit has it.
    pub fn available(&self, key: impl Fn(&'a PurposeRule) -> &'a Option<Names>) -> Vec<Group<'a>> {
        self.purpose.names(key).iter().filter_map(|name| self.site.catalog.group(name)).collect()
    }

    /// True with probability `chance`, multiplied by the prop density.
    pub fn sometimes(&mut self, chance: f32) -> bool {
        self.rng.random::<f32>() < chance * self.density
    }

    /// How many things this plot gets, if a room of usual size gets `usual`. It grows as walls do.
    pub fn share_of(&mut self, usual: f32) -> usize {
        let size = (self.site.plot.cells().count() as f32 / USUAL_ROOM).sqrt();
        (usual * size * self.density * self.site.catalog.fullness() + self.rng.random::<f32>())
            as usize
    }

    /// Whether the plot is so large that heaps of the usual size would be lost in it.
    pub fn is_large(&self) -> bool {
        self.site.plot.cells().nth(LARGE_ROOM).is_some()
    }

    /// A pace: the unit by which furniture is spaced, in metres. Props are scaled to the wall height.
    pub fn pace(&self) -> f32 {
        self.site.height.clamp(self.site.cell, 2.0 * self.site.cell)
    }

    /// A random piece of `pool` that `suits`, by weight, and in the room's colour if there is one.
    pub fn any(&mut self, pool: &Pool<'a>, suits: impl Fn(&Piece) -> bool) -> Option<&'a Piece> {
        let roll = self.rng.next_u32();
        self.pick(pool, suits, roll)
    }

    /// The piece of `pool` that this room uses throughout.
    pub fn usual(&self, pool: &Pool<'a>, suits: impl Fn(&Piece) -> bool) -> Option<&'a Piece> {
        /// An odd number, by which each pool gets a roll of its own.
        const SPREAD: u32 = 0x9e37_79b9;
        self.pick(pool, suits, self.room_roll.wrapping_add(pool.key().wrapping_mul(SPREAD)))
    }

    fn pick(
        &self,
        pool: &Pool<'a>,
        suits: impl Fn(&Piece) -> bool,
        roll: u32,
    ) -> Option<&'a Piece> {
        let suitable = pool.iter().filter(|piece| suits(piece));
        let is_in_colour = |piece: &&Piece| {
            matches!(piece.tag, Some(Tag::Hanging | Tag::Rug))
                && piece.traits.colour.as_deref() == self.colour
        };
        dice::pick_any(suitable.clone().filter(is_in_colour), roll)
            .or_else(|| dice::pick_any(suitable, roll))
    }

    /// The largest of several draws, which favours large pieces without ruling out the rest.
    pub fn largest_of(
        &mut self,
        draws: u8,
        pool: &Pool<'a>,
        suits: impl Fn(&Piece) -> bool,
    ) -> Option<&'a Piece> {
        let volume = |piece: &Piece| piece.bounds.size().element_product();
        let drawn = (0..draws).filter_map(|_| self.any(pool, &suits));
        drawn.max_by(|a, b| volume(a).total_cmp(&volume(b)))
    }

    /// `piece`, turned and enlarged as `rule` says.
    pub fn posed(&mut self, piece: &'a Piece, rule: Option<&Arrangement>) -> Item<'a> {
        let Some(rule) = rule else { return piece.into() };
        let askew = rule.askew.map_or(0.0, |most| self.rng.random_range(-most..=most));
        let scale =
            rule.height.map_or(1.0, |height| height * self.site.height / piece.bounds.max.y);
        let turn = (rule.turn.unwrap_or(0.0) + askew).to_radians();
        Item::from(piece).turned(turn).scaled(scale.clamp(1.0, MAX_SCALE))
    }
}

/// The colour of the site's banners: its purpose's, or else one for the whole level.
fn colour<'a>(site: &Site<'a>) -> Option<&'a str> {
    let banners = site.catalog.tagged("banner");
    let colours = banners.iter().filter_map(|banner| banner.traits.colour.as_deref());
    let wanted = site.purpose.names(|rule| &rule.colour).iter().map(String::as_str);
    let known = |wanted: &str| colours.clone().find(|colour| colour.eq_ignore_ascii_case(wanted));
    let any = || dice::pick_any(banners.iter(), site.shell.level_roll)?.traits.colour.as_deref();
    wanted.chain([USUAL_COLOUR]).find_map(known).or_else(any)
}
