//! Furnishing by a purpose that is data: each place in the room takes props with the tags it names.

use glam::Vec2;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::features::Feature;
use super::focus::Focus;
use super::furnish::Furnisher;
use super::interior::NUDGES;
use super::plot::Run;
use super::scheme::Scheme;
use super::site::Site;
use super::spot::Spot;
use crate::kit::{Piece, Tag};
use crate::layout::Facing;
use crate::terms::PurposeRule;

/// The air between two things in a row, in widths of one. Shelves have next to none.
const ROW_AIR: f32 = 0.6;
const SHELF_AIR: f32 = 0.02;
/// In paces: between two things in the middle of a room, and from a wall.
const PITCH: f32 = 1.6;
const MARGIN: f32 = 1.4;
const SEATED: f32 = 0.8;
/// The share of the places along the walls that get something.
const FULLNESS: f32 = 0.9;

/// The props for each place that a rule names. Those of one tag are together.
#[derive(Default)]
pub(super) struct Own<'a> {
    focus: Vec<&'a Piece>,
    rows: Vec<&'a Piece>,
    middle: Vec<&'a Piece>,
    hangings: Vec<&'a Piece>,
    corners: Vec<Group<'a>>,
    walls: Vec<Group<'a>>,
}

enum Group<'a> {
    /// A built-in tag that is put in piles, or in some other way of its own.
    Feature(Feature),
    Props(Vec<&'a Piece>),
}

impl<'a> Own<'a> {
    /// Takes from `scheme` each place that `rule` fills.
    pub fn of(rule: &PurposeRule, scheme: &mut Scheme, site: &Site<'a>) -> Self {
        let decor = &site.shell.level.design.decor;
        let props =
            |tag: &Option<String>| tag.iter().flat_map(|it| site.stock.tagged(it, decor)).collect();
        let group = |tag: &String| {
            let is_built_in = decor.tag(tag).or(site.shell.kit.decor.tag(tag)).is_none();
            let feature = Tag::named(tag).filter(|_| is_built_in).and_then(feature_of);
            feature.map_or_else(|| Group::Props(site.stock.tagged(tag, decor)), Group::Feature)
        };
        scheme.focus.take_if(|_| rule.focus.is_some());
        scheme.rows.take_if(|_| rule.rows.is_some());
        scheme.middle.take_if(|_| rule.middle.is_some());
        scheme.hangings.take_if(|_| rule.hangings.is_some());
        scheme.corners = if rule.corners.is_some() { &[] } else { scheme.corners };
        scheme.walls = if rule.walls.is_some() { &[] } else { scheme.walls };
        Self {
            focus: props(&rule.focus),
            rows: props(&rule.rows),
            middle: props(&rule.middle),
            hangings: props(&rule.hangings),
            corners: rule.corners.iter().flatten().map(group).collect(),
            walls: rule.walls.iter().flatten().map(group).collect(),
        }
    }
}

fn feature_of(tag: Tag) -> Option<Feature> {
    Some(match tag {
        Tag::Storage => Feature::Stores,
        Tag::Treasure => Feature::Hoard,
        Tag::Rubble => Feature::Rubble,
        Tag::Light => Feature::Lights,
        Tag::Table => Feature::SideTable,
        _ => return None,
    })
}

impl<'a> Furnisher<'_, 'a> {
    pub fn own_focus(&mut self, own: &Own<'a>) -> Option<Facing> {
        let piece = *own.focus.choose(&mut self.rng)?;
        self.focus_on(Focus::Altar, Some(piece.into()))
    }

    pub fn own_rows_and_hangings(&mut self, own: &Own<'a>) {
        if let Some(&piece) = own.rows.choose(&mut self.rng) {
            self.row_of(
                piece,
                None,
                if piece.tag == Some(Tag::Shelf) { SHELF_AIR } else { ROW_AIR },
            );
        }
        for &run in &self.site.plot.runs {
            for index in 0..run.len {
                let piece = own.hangings.choose(&mut self.rng);
                let hangs = |it: &&&Piece| {
                    it.tag == Some(Tag::Hanging) && index.min(run.len - 1 - index) % 2 == 1
                };
                piece.filter(hangs).and_then(|piece| self.hang(piece, run, index));
            }
        }
    }

    /// The middle, the corners and the walls.
    pub fn own_furniture(&mut self, own: &Own<'a>, toward: Option<Facing>) {
        let (plot, cell) = (self.site.plot, self.site.cell);
        if !own.middle.is_empty() {
            let [pitch, margin] = [PITCH, MARGIN].map(|paces| Vec2::splat(paces * self.pace()));
            for spot in self.floor(plot.core(), toward).grid(pitch, margin) {
                let piece = own.middle[self.rng.random_range(0..own.middle.len() as u32) as usize];
                NUDGES
                    .into_iter()
                    .find_map(|[x, z]| self.free_standing(piece, spot.moved(x * cell, z * cell)));
            }
        }
        for run in plot.corners() {
            self.group(&own.corners, run, None);
        }
        for &run in plot.runs.iter().filter(|_| !own.walls.is_empty()) {
            self.along(run, FULLNESS, |it, along| _ = it.group(&own.walls, run, Some(along)));
        }
    }

    fn free_standing(&mut self, piece: &'a Piece, spot: Spot) -> Option<()> {
        match piece.tag {
            Some(Tag::Table) => self.table(piece, spot, SEATED),
            _ => self.site.stand(piece.into(), spot).map(drop),
        }
    }

    /// Puts one of `groups` against a run, `along` it or else in the corner at its left end.
    fn group(&mut self, groups: &[Group<'a>], run: Run, along: Option<f32>) -> Option<()> {
        let spot = self.against(run, along);
        match groups.choose(&mut self.rng)? {
            Group::Feature(feature) => self.feature(*feature, spot, along.is_none()),
            Group::Props(props) => match *props.choose(&mut self.rng)? {
                piece if piece.tag == Some(Tag::Hanging) => self.hang(piece, run, along? as i32),
                piece if along.is_some() => self.furniture(piece, spot),
                piece => self
                    .furniture(piece, spot.moved(piece.bounds.size().x / 2.0 + self.site.gap, 0.0)),
            },
        }
    }
}
