//! Chooses walls, which must be solid, straight and of full length, and a post for their corners.

use super::floors::Tile;
use super::{Candidate, Module, best, mismatch, penalty, weighted};
use crate::kit::Tag;
use crate::kit::fit::facing::front_on;
use crate::kit::fit::frame::sort_parts;
use crate::kit::fit::shell::Panel;
use crate::kit::manifest::{Entry, WallKind};
use crate::kit::names::{ACCENT, GATE, MATERIAL, PARTIAL, POST, TORCH, WALL};
use crate::kit::shape::{Shape, Span};

const NOT_WALL: &str = "window fence railing roof trim cover decal secret hidden";

struct Wall<'a> {
    model: &'a Candidate,
    length: f32,
    height: f32,
    thickness: f32,
    /// How far anything sticks out of its face, above its plinth.
    relief: f32,
    block: bool,
    /// Whether nothing shows through it.
    solid: bool,
}

impl<'a> Wall<'a> {
    fn of(model: &'a Candidate) -> Option<Self> {
        let rotation = front_on(&model.shape);
        let shape = model.shape.turned(rotation);
        let panel = Panel::of(&shape);
        let (length, height, block) =
            (panel.length.length(), panel.height.length(), panel.is_block());
        let upright = (0.25..4.0).contains(&(height / length));
        // A doorway with its door shut looks solid too.
        let is_gate = || {
            let parts = model.parts();
            parts.len() > 1 && sort_parts(&parts, rotation).is_some()
        };
        if panel.cover < 0.9 || !upright || !(block || is_straight(&shape, length)) || is_gate() {
            return None;
        }
        // Its top may have battlements, and its ends may be toothed.
        let middle =
            Span { from: panel.length.from + length * 0.06, to: panel.length.to - length * 0.06 };
        let below_top = Span { to: panel.height.to - height * 0.1, ..panel.height };
        Some(Self {
            solid: shape.scan_within(middle, below_top).cover() > 0.995,
            model,
            length: if block { shape.size().x } else { length },
            height,
            thickness: panel.body.length(),
            relief: above_plinth(&shape).to - panel.body.to,
            block,
        })
    }

    fn same_size(&self, other: &Self) -> bool {
        self.block == other.block
            && mismatch(self.length, other.length) < 0.02
            && mismatch(self.height, other.height) < 0.06
    }

    /// Whether it can stand in a row with `main`, and look as if it belongs there.
    fn varies(&self, main: &Self) -> bool {
        let (words, main_words) = (&self.model.words, &main.model.words);
        self.same_size(main)
            && self.solid
            && (self.thickness - main.thickness).abs() < main.length * 0.07
            && self.relief < main.relief + main.length * 0.1
            && words.any(PARTIAL) == main_words.any(PARTIAL)
            && words.shared(MATERIAL) == main_words.shared(MATERIAL)
    }
}

/// The depths that a model takes up, leaving out its foot and its cap.
fn above_plinth(shape: &Shape) -> Span {
    let at = |share: f32| shape.bounds.min.y + shape.size().y * share;
    let bounds = shape.between(Span { from: at(0.35), to: at(0.8) }).unwrap_or(shape.bounds);
    Span { from: bounds.min.z, to: bounds.max.z }
}

/// Whether a wall or a frame has no other wall joined to it.
pub(super) fn is_straight(shape: &Shape, length: f32) -> bool {
    above_plinth(shape).length() < length * 0.48
}

pub(super) fn choose(all: &[Candidate], tiles: &[Tile], kind: Option<WallKind>) -> Vec<Entry> {
    let among = |suits: &dyn Fn(&Candidate) -> bool| -> Vec<_> {
        all.iter()
            .filter(|model| suits(model) && !model.words.any(NOT_WALL))
            .filter_map(Wall::of)
            .collect()
    };
    let mut walls = among(&|Candidate { words, .. }| {
        let is_furniture = words.tag().is_some_and(|tag| tag != Tag::Rubble);
        words.any(WALL) && !words.any(GATE) && !words.any(TORCH) && !is_furniture
    });
    if walls.is_empty() {
        walls = among(&|model| !model.words.mean_something());
    }
    if walls.is_empty() && tiles.is_empty() {
        // With nothing else to build from, a crate makes a block.
        walls = among(&|_| true);
    }
    let cost = |wall: &&Wall| {
        let peers = walls.iter().filter(|other| other.same_size(wall)).count();
        // Makers give the plain wall several lettered variants, so that it does not repeat.
        let namesakes = walls.iter().filter(|other| other.model.words == wall.model.words).count();
        wall.model.complexity() - (peers as f32).ln()
            + penalty(namesakes == 1, 0.5)
            + penalty(wall.model.words.any(PARTIAL), 4.0)
            + penalty(wall.model.words.any(ACCENT), 1.0)
            + penalty(!tiles.iter().any(|tile| mismatch(tile.side, wall.length) < 0.02), 2.5)
            + penalty(!(0.55..1.6).contains(&(wall.height / wall.length)), 3.0)
            + penalty(!wall.solid, 10.0)
            + penalty(wall.block, 0.5)
            + penalty(kind.is_some_and(|kind| wall.block != (kind == WallKind::Blocks)), 20.0)
    };
    let Some(main) = best(&walls, cost) else { return Vec::new() };
    let others = walls.iter().filter(|wall| wall.varies(main) && !std::ptr::eq(*wall, main));
    let (mut plain, accents): (Vec<_>, Vec<_>) = others.map(|wall| wall.model).partition(|model| {
        let triangles = |model: &Candidate| model.shape.triangles.len() as f32;
        model.words.details().eq(main.model.words.details())
            && triangles(model) < triangles(main.model) * 1.5
    });
    plain.insert(0, main.model);
    weighted(&plain, &accents)
}

pub(super) fn post(all: &[Candidate], module: Module) -> Vec<Entry> {
    let suits = |model: &&Candidate| {
        let (size, words) = (model.shape.size(), &model.words);
        let tall = mismatch(size.y, module.height) < 0.25;
        let named = words.any(POST) && !words.any("lamp sign fence barrier broken half");
        let unnamed = tall && (!words.mean_something() || (words.any(WALL) && words.any("corner")));
        let slim = size.y > size.x.max(size.z) * 2.0 && mismatch(size.x, size.z) < 0.3;
        (named || unnamed) && slim && !module.blocks && model.shape.scan().cover() > 0.5
    };
    let cost = |model: &&Candidate| {
        model.complexity()
            + penalty(!model.words.any(POST), 3.0)
            + penalty(!model.words.any("post"), 0.5)
            + mismatch(model.shape.size().y, module.height) * 4.0
    };
    best(all.iter().filter(suits), cost).map(Candidate::entry).into_iter().collect()
}
