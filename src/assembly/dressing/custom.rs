//! Furnishes a room whose purpose is defined by a kit or a recipe. Such a [`PurposeRule`] names the
//! tags of the props for each place in the room.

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

/// The gap between two things in a row, in widths of one. Shelves have almost none.
const ROW_GAP: f32 = 0.6;
const SHELF_GAP: f32 = 0.02;
/// In paces: between two things in the middle of a room, and from a wall.
const PITCH: f32 = 1.6;
const MARGIN: f32 = 1.4;
const SEATED: f32 = 0.8;
/// The fraction of the places along the walls that get something.
const FULLNESS: f32 = 0.9;

/// The props for each place that a rule names. Corners and walls have a group for each tag.
#[derive(Default)]
pub(super) struct CustomProps<'a> {
    focus: Vec<&'a Piece>,
    rows: Vec<&'a Piece>,
    middle: Vec<&'a Piece>,
    hangings: Vec<&'a Piece>,
    corners: Vec<Group<'a>>,
    walls: Vec<Group<'a>>,
}

enum Group<'a> {
    /// A built-in tag that has an arrangement of its own, such as a pile.
    Feature(Feature),
    Props(Vec<&'a Piece>),
}

impl<'a> CustomProps<'a> {
    /// Finds the props for each place that `rule` fills, and clears that place in `scheme`.
    pub fn of(rule: &PurposeRule, scheme: &mut Scheme, site: &Site<'a>) -> Self {
        let decor = &site.shell.level.design.decor;
        let props = |tag: &Option<String>| {
            tag.iter().flat_map(|tag| site.catalog.tagged(tag, decor)).collect()
        };
        let group = |tag: &String| {
            let is_built_in = decor.tag(tag).or(site.shell.kit.decor.tag(tag)).is_none();
            let feature = Tag::named(tag).filter(|_| is_built_in).and_then(feature_of);
            feature.map_or_else(|| Group::Props(site.catalog.tagged(tag, decor)), Group::Feature)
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
    pub fn custom_focus(&mut self, custom: &CustomProps<'a>) -> Option<Facing> {
        let piece = *custom.focus.choose(&mut self.rng)?;
        self.focus_on(Focus::Altar, Some(piece.into()))
    }

    pub fn custom_rows_and_hangings(&mut self, custom: &CustomProps<'a>) {
        if let Some(&piece) = custom.rows.choose(&mut self.rng) {
            let spacing = if piece.tag == Some(Tag::Shelf) { SHELF_GAP } else { ROW_GAP };
            self.row_of(piece, None, spacing);
        }
        for &run in &self.site.plot.runs {
            for index in 0..run.len {
                if let Some(piece) = custom.hangings.choose(&mut self.rng)
                    && piece.tag == Some(Tag::Hanging)
                    && index.min(run.len - 1 - index) % 2 == 1
                {
                    self.hang(piece, run, index);
                }
            }
        }
    }

    /// Furnishes the middle, the corners and the walls.
    pub fn custom_furniture(&mut self, custom: &CustomProps<'a>, toward: Option<Facing>) {
        let (plot, cell) = (self.site.plot, self.site.cell);
        if !custom.middle.is_empty() {
            let [pitch, margin] = [PITCH, MARGIN].map(|paces| Vec2::splat(paces * self.pace()));
            for spot in self.floor(plot.core(), toward).grid(pitch, margin) {
                let piece =
                    custom.middle[self.rng.random_range(0..custom.middle.len() as u32) as usize];
                NUDGES
                    .into_iter()
                    .find_map(|[x, z]| self.free_standing(piece, spot.moved(x * cell, z * cell)));
            }
        }
        for run in plot.corners() {
            self.group(&custom.corners, run, None);
        }
        for &run in plot.runs.iter().filter(|_| !custom.walls.is_empty()) {
            self.along(run, FULLNESS, |this, at| _ = this.group(&custom.walls, run, Some(at)));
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
