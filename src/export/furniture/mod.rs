//! What stands in each room, as a map and its key show it.

mod kinds;

use std::collections::BTreeMap;

use glam::{Vec2, Vec3Swizzles};
use kinds::KINDS;
pub(super) use kinds::{Kind, Symbol};

use crate::assembly::{self, Assembly, Placed};
use crate::kit::{Kit, Role};
use crate::layout::{Cell, Level, Prop, RoomId};

/// A level with more floor has its furniture left off plans, where it would be specks.
const MAX_FURNISHED: usize = 100_000;
/// Half the side of a prop whose size is not known, and of a column, in cells.
const USUAL_HALF: f32 = 0.2;
/// A prop that is this many wall heights off the floor stands on another.
const ON_TOP: f32 = 0.08;

/// One piece of furniture. Its lengths are in cells.
#[derive(Clone, Copy)]
pub(super) struct Thing {
    pub kind: &'static Kind,
    pub middle: Vec2,
    /// From its middle to its side, and to its front.
    pub right: Vec2,
    pub front: Vec2,
}

impl Thing {
    /// One that is turned anticlockwise from facing south, by `yaw` radians.
    fn new(kind: &'static Kind, middle: Vec2, half: Vec2, yaw: f32) -> Self {
        let right = Vec2::from_angle(-yaw);
        Self { kind, middle, right: right * half.x, front: right.perp() * half.y }
    }
}

/// The furniture of `level` in `kit` or, without one, what was placed by hand. The cell `corner`
/// becomes (0, 0).
pub(super) fn of(
    level: &Level,
    kit: Option<&Kit>,
    options: assembly::Options,
    corner: Cell,
) -> Vec<Thing> {
    let kit = kit.filter(|_| level.floor_count() <= MAX_FURNISHED);
    let assembly = kit.map(|kit| Assembly::of_level(level, kit, options));
    among(level, kit.zip(assembly.as_ref().map(Assembly::pieces)), corner)
}

/// The same, for a level that has been assembled already.
pub(super) fn among(level: &Level, pieces: Option<(&Kit, &[Placed])>, corner: Cell) -> Vec<Thing> {
    let mut things = match pieces {
        Some((kit, pieces)) => standing(level, kit, pieces),
        None => level.props().iter().filter_map(by_hand).chain(columns(level)).collect(),
    };
    things.retain(|thing| level.is_floor(level.outline().cell_at(thing.middle)));
    for thing in &mut things {
        thing.middle -= corner.centre().floor();
    }
    things.sort_by_key(|thing| thing.kind.symbol != Symbol::Rug);
    things
}

fn standing(level: &Level, kit: &Kit, pieces: &[Placed]) -> Vec<Thing> {
    let mut kinds = BTreeMap::new();
    let stands = |placed: &&Placed| {
        placed.role == Role::Prop
            && placed.translation.y - placed.ground < ON_TOP * kit.wall_height()
    };
    let thing = |placed: &Placed| {
        let piece = kit.piece(placed.piece);
        let kind =
            (*kinds.entry(piece.id).or_insert_with(|| Kind::of(piece, kit, &level.design.decor)))?;
        let middle = placed.transform().transform_point3(piece.bounds.center()).xz();
        let half = (piece.bounds.size() * placed.scale).xz() / 2.0;
        Some(Thing::new(kind, middle / kit.cell_size() + 0.5, half / kit.cell_size(), placed.yaw))
    };
    pieces.iter().filter(stands).filter_map(thing).collect()
}

fn by_hand(prop: &Prop) -> Option<Thing> {
    let kind = Kind::tagged(&prop.tag).filter(|_| prop.lift == 0)?;
    let size = prop.size.map(|[x, _, z]| Vec2::new(x.into(), z.into()) / Prop::UNIT);
    let half = size.map_or(Vec2::splat(USUAL_HALF), |size| size / 2.0);
    Some(Thing::new(kind, prop.point() + 0.5, half, f32::from(prop.degrees).to_radians()))
}

fn columns(level: &Level) -> impl Iterator<Item = Thing> {
    let (kind, half) = (Kind::tagged("pillar"), Vec2::splat(USUAL_HALF));
    level
        .columns()
        .iter()
        .filter_map(move |&cell| Some(Thing::new(kind?, level.column_position(cell), half, 0.0)))
}

/// What each room of `level` holds, in words such as "3 beds", the most telling first.
pub(super) fn in_words(level: &Level, things: &[Thing]) -> BTreeMap<RoomId, Vec<String>> {
    let mut counts = BTreeMap::<_, usize>::new();
    for thing in things {
        let room = level.room_at(level.outline().cell_at(thing.middle)).map(|room| room.id);
        let rank = KINDS.iter().position(|kind| std::ptr::eq(kind, thing.kind));
        if let Some(both) = room.zip(rank).filter(|_| !thing.kind.names[0].is_empty()) {
            *counts.entry(both).or_default() += 1;
        }
    }
    let mut words = BTreeMap::<_, Vec<_>>::new();
    for ((room, rank), count) in counts {
        let [one, many] = KINDS[rank].names;
        let phrase = if count == 1 || one == many { one.into() } else { format!("{count} {many}") };
        words.entry(room).or_default().push(phrase);
    }
    words
}
