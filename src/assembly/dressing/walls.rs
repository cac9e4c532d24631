//! What goes along the walls of a room: rows of beds or shelves, a few groups of props, and
//! hangings. A run is one straight stretch of wall, and lengths are in cells.

use glam::Vec3;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::arrange::Backing;
use super::catalog::Group;
use super::furnish::Furnisher;
use super::plot::Run;
use super::spot::{Item, centred};
use crate::kit::{Piece, Tag};
use crate::terms::{PurposeRule, is_same_name};

/// A piece that reaches further than this from its wall would block the cell that it stood in.
const DEEP: f32 = 0.7;
/// How much of a run a row leaves bare, both ends together.
const ROW_ENDS: f32 = 0.4;
/// The same for a row of deep pieces: just under one cell, so that rounding loses no piece.
const DEEP_ROW_ENDS: f32 = 0.99;
/// The gap in a row that does not say, in widths of one piece. Shelves have almost none.
const ROW_GAP: f32 = 0.6;
const SHELF_GAP: f32 = 0.02;
const MAX_PER_CELL: i32 = 8;
/// The scale at which a row is tried again, if none of it fits.
const SMALLER: f32 = 0.8;
const WIDEST_HANGING: f32 = 0.96;
/// The share of a slab within which a hanging may be moved off its middle.
const CLEAR_OF_POSTS: f32 = 0.75;
/// How many hangings a room of usual size has.
const HANGINGS: f32 = 1.6;
/// The greatest random offset of a group from the middle of its cell.
const JITTER: f32 = 0.15;
/// How many places are tried for one group, and how far it keeps from the next.
const PLACES_TRIED: usize = 6;
const GROUPS_APART: f32 = 1.3;
/// The chance that a room has one of the kit's own arrangements that names no purpose.
const KIT_GROUP_CHANCE: f32 = 0.25;

impl<'a> Furnisher<'_, 'a> {
    /// Lines the walls with the first of the purpose's arrangements that fits.
    pub fn rows(&mut self) {
        for group in self.available(|rule| &rule.rows) {
            if [1.0, SMALLER].into_iter().any(|scale| self.row_of(&group, scale) > 0) {
                return;
            }
        }
    }

    /// Returns how many were placed.
    fn row_of(&mut self, group: &Group<'a>, scale: f32) -> usize {
        let (plot, cell) = (self.site.plot, self.site.cell);
        let Some(usual) = self.usual(&group.pool, |_| true) else { return 0 };
        let size = self.posed(usual, group.rule).scaled(scale).size();
        let usual_gap = size.x * if usual.tag == Some(Tag::Shelf) { SHELF_GAP } else { ROW_GAP };
        let between = group.get(|rule| rule.spacing).map_or(usual_gap, |[across, _]| across * cell);
        let from_wall = group.get(|rule| rule.gap).unwrap_or(0.0) * cell;
        // A piece as deep as a cell straddles two cells, so that both can still be entered.
        let on_lines = size.z + from_wall + self.site.wall_depth > DEEP * cell;
        let pitch = (size.x + between + self.site.gap) / self.density.min(1.0);
        let pitch = if on_lines { (pitch / cell).round().max(1.0) * cell } else { pitch };
        let places = plot.runs.iter().flat_map(|&run| {
            let room = (run.len as f32 - if on_lines { DEEP_ROW_ENDS } else { ROW_ENDS }) * cell;
            let count = ((room + between * f32::from(!on_lines)) / pitch) as i32;
            let count = count.clamp(1, MAX_PER_CELL * run.len);
            centred(count, pitch).map(move |x| (run, run.len as f32 / 2.0 + x / cell))
        });
        let most = group.get(|rule| rule.count).map_or(usize::MAX, |most| self.scaled(most));
        let placed = places.filter_map(|(run, along)| {
            let item = self.like(usual, group)?.scaled(scale);
            if item.piece.tag == Some(Tag::Hanging) {
                return self.hang(item.piece, run, along as i32);
            }
            let spot = self.site.by_wall(run, along).moved(0.0, from_wall - item.bounds().min.z);
            self.arrange(group.rule, item, spot, Backing::Wall(run), 0).map(drop)
        });
        placed.take(most).count()
    }

    /// Puts a few of the purpose's arrangements in corners and against walls. The first that it
    /// lists for the walls comes first, and none is repeated while another is left.
    pub fn groups(&mut self) {
        let (plot, own) = (self.site.plot, self.own_groups());
        let (first, is_corner) = (own.len() + 1, |is_corner| move |group| (group, is_corner));
        let mut deck = Vec::from_iter(own.into_iter().map(is_corner(false)));
        deck.extend(self.available(|rule| &rule.walls).into_iter().map(is_corner(false)));
        let first = first.min(deck.len());
        deck.extend(self.available(|rule| &rule.corners).into_iter().map(is_corner(true)));
        deck[first..].shuffle(&mut self.rng);

        let mut corners = Vec::from_iter(plot.corners().map(|run| (run, None)));
        let bays = plot.runs.iter().flat_map(|&run| (0..run.len).map(move |bay| (run, bay)));
        let mut jittered = |bay: i32| bay as f32 + 0.5 + self.rng.random_range(-JITTER..JITTER);
        let mut bays = Vec::from_iter(bays.map(|(run, bay)| (run, Some(jittered(bay)))));
        corners.shuffle(&mut self.rng);
        bays.shuffle(&mut self.rng);

        // A limit goes with the lists beside it, and not with those of a table that overrides them.
        let has_lists = |rule: &PurposeRule| rule.walls.is_some() || rule.corners.is_some();
        let limit = self
            .purpose
            .get(|rule| (rule.groups.is_some() || has_lists(rule)).then_some(rule.groups));
        let wanted = match limit.flatten() {
            Some(usual) => self.share_of(usual.into()).max(first.saturating_sub(1)),
            None => self.scaled(1) * (corners.len() + bays.len()),
        };
        let (mut taken, is_large) = (Vec::new(), self.is_large());
        for (group, is_corner) in deck.iter().cycle().take(wanted + deck.len()) {
            // A round room or a cave has no corners, and a large room has too few.
            let lists = [&mut corners, &mut bays].into_iter().skip(usize::from(!is_corner));
            let mut lists =
                lists.filter(|places| !places.is_empty()).take(1 + usize::from(is_large));
            lists.any(|places| taken.len() >= wanted || self.at_one_of(places, group, &mut taken));
        }
    }

    /// Puts `group` at one of the next few `places`, away from those that are `taken`.
    fn at_one_of(
        &mut self,
        places: &mut [(Run, Option<f32>)],
        group: &Group<'a>,
        taken: &mut Vec<Vec3>,
    ) -> bool {
        (0..PLACES_TRIED.min(places.len())).any(|_| {
            places.rotate_left(1);
            let (run, along) = places[0];
            let at = self.site.by_wall(run, along.unwrap_or(0.0)).at / self.site.cell;
            let is_apart = taken.iter().all(|&other| at.distance(other) > GROUPS_APART);
            let is_placed = is_apart && self.by_wall(group, run, along).is_some();
            taken.extend(is_placed.then_some(at));
            is_placed
        })
    }

    /// One of the arrangements that the kit's artist modelled, if any suits this room.
    fn own_groups(&mut self) -> Vec<Group<'a>> {
        let (catalog, name) = (self.site.catalog, self.purpose.name);
        let modelled = catalog.props().filter(|prop| prop.tag == Some(Tag::Arrangement));
        let suits = |prop: &&Piece| match self
            .site
            .shell
            .kit
            .purpose_in_name(prop, &self.site.shell.level.design.decor)
        {
            Some(purpose) => is_same_name(purpose, name),
            None => self.rng.random::<f32>() < KIT_GROUP_CHANCE * prop.weight,
        };
        let suitable = Vec::from_iter(modelled.filter(suits));
        Vec::from_iter(suitable.choose(&mut self.rng).map(|prop| catalog.alone(prop)))
    }

    /// Hangs a few things, in symmetrical pairs on the longest walls. A cave has none.
    pub fn hangings(&mut self) {
        let (plot, groups) = (self.site.plot, self.available(|rule| &rule.hangings));
        if groups.is_empty() || plot.is_cave() {
            return;
        }
        let (mut left, mut groups) = (self.share_of(HANGINGS), groups.iter().cycle());
        for (&run, group) in plot.runs.iter().zip(&mut groups) {
            let piece = self.any(&group.pool, |piece| piece.tag == Some(Tag::Hanging));
            let Some(piece) = piece.filter(|_| left > 0) else { continue };
            let hung = (0..(run.len + 1) / 2).rev().find_map(|index| {
                let mirrored = Some(run.len - 1 - index).filter(|&far| far != index && left > 1);
                let both = [Some(index), mirrored].into_iter().flatten();
                Some(both.filter_map(|index| self.hang(piece, run, index)).count())
                    .filter(|&hung| hung > 0)
            });
            left -= hung.unwrap_or(0);
        }
    }

    /// Hangs `piece` in the middle of one slab of a run.
    pub fn hang(&mut self, piece: &'a Piece, run: Run, index: i32) -> Option<()> {
        self.hang_at(piece, run, index as f32 + 0.5)
    }

    /// Hangs `piece` as near to `along` a run as it can be without spanning two slabs.
    pub fn hang_at(&mut self, piece: &'a Piece, run: Run, along: f32) -> Option<()> {
        let index = Some((along + super::TIE_BREAK).floor() as i32)
            .filter(|index| (0..run.len).contains(index))?;
        let edge = Some(run.edge(index)).filter(|&edge| !self.site.shell.has_bay(edge))?;
        let length = WIDEST_HANGING * self.site.shell.wall_pose(edge).2.min(1.0) * self.site.cell;
        let item = Item::from(piece).scaled((length / piece.bounds.size().x).min(1.0));
        let leeway = ((CLEAR_OF_POSTS * length - item.size().x) / 2.0).max(0.0);
        let x = ((along - index as f32 - 0.5) * self.site.cell).clamp(-leeway, leeway);
        self.site.hang(item, edge, x).map(drop)
    }
}
