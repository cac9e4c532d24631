//! Gives a cave a flowing outline. Each ring of wall is followed all the way round: its staircase
//! is smoothed, it is pushed about, and then it is eased until no slab, turn or gap is extreme.

use glam::Vec2;
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::survey::Survey;
use super::swell::Swell;
use crate::layout::{Grid, Level, Shift, Side, Vertex};

/// How far walls are moved into the rock on average, which leaves them room to wind; and the most
/// by which a single vertex juts out or in. All lengths are in cells.
const HOLLOWING: f32 = 0.13;
const ROUGHNESS: f32 = 0.07;
/// What easing aims for: the distance of a wall from the centre of its cell, and a slab's length.
const CLEARANCE: f32 = 0.33;
const SLAB: (f32, f32) = (0.66, 1.19);
/// The cosine of the sharpest turn that easing leaves alone, which is 55 degrees.
const SHARPEST: f32 = 0.57;
/// How far a turn gives way in one round, for each unit by which its cosine falls short.
const GIVE: f32 = 0.35;
const ROUNDS: usize = 10;
/// A slab and a clearance that are well within the outline's rules.
const SAFE_SLAB: f32 = 0.55;
const SAFE_CLEARANCE: f32 = 0.25;
/// How much nearer to each other two walls may each come, across floor and through rock.
const INTO_PASSAGE: f32 = 0.0;
const INTO_THIN_ROCK: f32 = 0.2;

/// A vertex of a ring, with the wall that ends at it.
#[derive(Clone, Copy)]
struct Joint {
    wall: Side,
    at: Vec2,
    /// The corners of the box that it must stay in. They are equal if it cannot move.
    min: Vec2,
    max: Vec2,
    /// Whether its wall has floor on both sides.
    is_thin: bool,
}

pub(super) fn wear(level: &mut Level, rng: &mut ChaCha8Rng) {
    let (walls, swell) = (level.wall_edges(), Swell::over(level, rng));
    let survey = Survey::of(level, &walls);
    let mut is_done = Grid::new(level.width(), level.height(), [false; 4]);
    let (mut ring, mut doubtful) = (Vec::new(), Vec::new());
    for first in walls {
        if is_done[first.cell][first.facing as usize] || !level.is_cave(first.cell) {
            continue;
        }
        ring.clear();
        let onward = |&wall: &Side| Some(next_wall(level, wall)).filter(|&next| next != first);
        for wall in std::iter::successors(Some(first), onward) {
            is_done[wall.cell][wall.facing as usize] = true;
            ring.push(Joint::at_end_of(wall, level, &survey, &swell));
        }
        smooth(&mut ring);
        push_about(&mut ring, &swell, rng);
        (0..ROUNDS).for_each(|_| ease(&mut ring));
        for joint in &ring {
            let vertex = Vertex(joint.wall);
            level.set_shift(vertex, Shift::nearest(joint.at - vertex.on_grid().as_vec2()));
        }
        let suspects =
            triples(ring.len()).filter(|&joints| !is_plainly_valid(&ring, joints, &survey));
        doubtful.extend(suspects.map(|[_, own, _]| Vertex(ring[own].wall)));
    }
    for vertex in doubtful {
        if level.fault_at(vertex).is_some() {
            level.straighten_faults(vertex.south_east().into());
        }
    }
}

/// Whether a joint keeps the outline's rules by a wide margin, with no other wall near it.
fn is_plainly_valid(ring: &[Joint], [before, own, after]: [usize; 3], survey: &Survey) -> bool {
    let [from, joint, to] = [&ring[before], &ring[own], &ring[after]];
    let is_sound = |left: &Joint, right: &Joint| {
        let (along, length) = (right.at - left.at).normalize_and_length();
        let clearance = (right.wall.cell.centre() - left.at).dot(along.perp());
        !right.is_thin && length > SAFE_SLAB && clearance > SAFE_CLEARANCE
    };
    // Where the wall turns at a neighbour, the vertex beyond that is one of the eight around.
    let turns = [(from.wall, joint.wall), (to.wall, ring[(after + 1) % ring.len()].wall)];
    let own_wall = 2 + turns.iter().filter(|(a, b)| a.facing != b.facing).count();
    let shift = joint.at - Vertex(joint.wall).on_grid().as_vec2();
    is_sound(from, joint)
        && is_sound(joint, to)
        && (joint.at - from.at).dot(to.at - joint.at) > 0.0
        && shift.abs().min_element() < Shift::MAX - SAFE_CLEARANCE / 2.0
        && survey.walls_around(Vertex(joint.wall)) == own_wall
}

/// The wall that goes on from the right end of `wall`, as seen from the same side.
fn next_wall(level: &Level, wall: Side) -> Side {
    let [_, ahead, across, beside] = Vertex(wall).arms().map(Side::flipped);
    [beside, across, ahead].into_iter().find(|&next| level.has_wall(next)).unwrap_or(wall.flipped())
}

impl Joint {
    fn at_end_of(wall: Side, level: &Level, survey: &Survey, swell: &Swell) -> Self {
        let (vertex, outline) = (Vertex(wall), level.outline());
        let at = outline.point(vertex);
        let mut joint = Self { wall, at, min: at, max: at, is_thin: level.is_floor(wall.beyond()) };
        // A thin wall is in two rings, and the first of them moves it.
        if outline.is_shifted(vertex) || !survey.is_loose(level, vertex) {
            return joint;
        }
        (joint.min, joint.max) = (at - Shift::MAX, at + Shift::MAX);
        // Two walls that are a cell apart each keep to their own side of the gap.
        for arm in vertex.arms().into_iter().filter(|&arm| !level.has_wall(arm)) {
            let (other, toward) = (Vertex::at_ends_of(arm)[0], arm.facing.left().on_plan());
            if !survey.has_wall(other) {
                continue;
            }
            let push = if survey.is_loose(level, other) {
                swell.at(at + toward / 2.0)
            } else {
                Vec2::ZERO
            };
            let slack = if level.is_floor(arm.cell) { INTO_PASSAGE } else { INTO_THIN_ROCK };
            let limit = at + toward * (push.dot(toward) + slack).min(Shift::MAX);
            joint.max = Vec2::select(toward.cmpgt(Vec2::ZERO), limit, joint.max);
            joint.min = Vec2::select(toward.cmplt(Vec2::ZERO), limit, joint.min);
        }
        joint
    }

    fn move_by(&mut self, offset: Vec2) {
        self.at = (self.at + offset).max(self.min).min(self.max);
    }
}

/// The index of each joint of a ring, between those of its two neighbours.
fn triples(count: usize) -> impl Iterator<Item = [usize; 3]> {
    let around = move |index: usize| if index < count { index } else { index - count };
    (0..count).map(move |first| [first, around(first + 1), around(first + 2)])
}

/// Moves all joints at once, each by what `offset` makes of it and of its neighbours' places.
fn move_all(ring: &mut [Joint], mut offset: impl FnMut(Vec2, &Joint, Vec2) -> Vec2) {
    let of = |[before, own, after]: [usize; 3]| {
        (own, offset(ring[before].at, &ring[own], ring[after].at))
    };
    for (own, offset) in Vec::from_iter(triples(ring.len()).map(of)) {
        ring[own].move_by(offset);
    }
}

/// Moves each joint halfway to the middle of its neighbours, which makes a staircase straight.
fn smooth(ring: &mut [Joint]) {
    move_all(ring, |before, joint, after| (before.midpoint(after) - joint.at) / 2.0);
}

fn push_about(ring: &mut [Joint], swell: &Swell, rng: &mut ChaCha8Rng) {
    move_all(ring, |before, joint, after| {
        let outward = (before - after).perp().normalize_or_zero();
        let hollowing = if joint.is_thin { 0.0 } else { HOLLOWING };
        let jut = rng.random_range(-ROUGHNESS..ROUGHNESS);
        outward * (swell.at(joint.at).dot(outward) + hollowing + jut)
    });
}

/// One round of nudges. What matters most comes last.
fn ease(ring: &mut [Joint]) {
    for [before, own, after] in triples(ring.len()) {
        let [from, at, to] = [ring[before].at, ring[own].at, ring[after].at];
        let (arriving, leaving) = ((at - from).normalize_or_zero(), (to - at).normalize_or_zero());
        let excess = SHARPEST - arriving.dot(leaving);
        if excess > 0.0 {
            let inward = (leaving - arriving) * GIVE * excess.min(SHARPEST);
            ring[own].move_by(inward);
            ring[before].move_by(-inward / 2.0);
            ring[after].move_by(-inward / 2.0);
        }
    }
    for [left, right, _] in triples(ring.len()) {
        let (along, length) = (ring[right].at - ring[left].at).normalize_and_length();
        let lack = length.clamp(SLAB.0, SLAB.1) - length;
        if lack != 0.0 {
            ring[left].move_by(-along * lack / 2.0);
            ring[right].move_by(along * lack / 2.0);
        }
        let Joint { wall, is_thin, .. } = ring[right];
        let inward = along.perp();
        let lack = |centre: Vec2, inward: Vec2| {
            inward * (CLEARANCE - (centre - ring[left].at).dot(inward)).max(0.0)
        };
        let behind = if is_thin { lack(wall.beyond().centre(), -inward) } else { Vec2::ZERO };
        let back = -lack(wall.cell.centre(), inward) - behind;
        if back != Vec2::ZERO {
            ring[left].move_by(back);
            ring[right].move_by(back);
        }
    }
}
