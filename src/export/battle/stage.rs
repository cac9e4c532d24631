//! One level as it is set for play, where everyone at the table sees it. Secret doors are wall, all
//! others are shut, and nothing lies about that could be carried off.

use std::collections::BTreeSet;

use crate::assembly::{self, Assembly, Placed};
use crate::export::furniture::{self, Kind, Thing};
use crate::export::players::Furnished;
use crate::export::{Job, Selection, look};
use crate::kit::Kit;
use crate::layout::{Cell, Concealed, Gate, GateKind, Level, Marker, Prop, Room};

pub(in crate::export) struct Stage {
    /// The level for the wall lines: each secret door is moved to the mouth of its dead end.
    pub walls: Level,
    /// The level as it is drawn.
    pub plan: Level,
    /// That level, furnished.
    pub pictured: Level,
    /// The cell of `pictured` that is (0, 0) in the other two.
    pub corner: Cell,
    /// The pieces of `pictured`, if there is a kit.
    pub pieces: Vec<Placed>,
    pub things: Vec<Thing>,
    /// One cell of each room from which treasure was left out.
    pub hoards: Vec<Cell>,
}

impl Stage {
    pub fn of(selection: Selection, job: Job) -> Self {
        let (number, options) = (selection.level_number().unwrap_or(0), job.options.assembly);
        let Concealed { walls, picture: mut plan } = selection.layout.concealed(number);
        // By itself, a level has no stairs that are joined to another.
        let (mut model, corner) = match job.furnished {
            Some(Furnished { layout, region }) => (layout[number].clone().detached(), region.min),
            None => (plan.clone().detached(), Cell::default()),
        };
        if let (Some(kit), None) = (job.kit, job.furnished) {
            look::copy_room_purposes(&mut model, selection.level(), kit);
        }
        let mut pictured = shut(model.clone());
        let hoards =
            job.kit.map(|kit| furnish(&mut pictured, &model, kit, options)).unwrap_or_default();
        let pieces = job
            .kit
            .map(|kit| Assembly::of_level(&pictured, kit, options).into_pieces())
            .unwrap_or_default();
        let mut things = furniture::among(&pictured, job.kit.map(|kit| (kit, &pieces[..])), corner);
        things.retain(|thing| !thing.kind.is_loot());
        plan.remove_spoilers();
        plan.forget_rooms();
        Self { walls, plan, pictured, corner, pieces, things, hoards }
    }
}

/// `level` with its gates shut, and no keys, markers or marks of locks.
fn shut(mut level: Level) -> Level {
    for gate in level.gates.iter_mut() {
        // A shut boss gate would light its room red.
        let kind = if gate.kind == GateKind::Portcullis { gate.kind } else { GateKind::Door };
        *gate = Gate { kind, open: false, key: None, ..*gate };
    }
    level.keys.clear();
    level.design.markers.retain(|marker| marker.name == Marker::ENTRANCE);
    level
}

/// Gives the rooms of `level` the furniture that they have in `model`, but for the loose treasure.
/// Returns a cell of each room that had some.
fn furnish(level: &mut Level, model: &Level, kit: &Kit, options: assembly::Options) -> Vec<Cell> {
    let things = furniture::of(model, Some(kit), options, Cell::default());
    let loot = things
        .iter()
        .filter(|thing| thing.kind.is_loot())
        .map(|thing| model.outline().cell_at(thing.middle));
    let mut rooms = BTreeSet::new();
    let hoards = Vec::from_iter(
        loot.filter(|&cell| model.room_at(cell).is_some_and(|room| rooms.insert(room.id))),
    );
    let is_copied = |room: &Room| rooms.contains(&room.id) || look::has_gameplay_props(model, room);
    look::copy((level, model), |cell| cell, is_copied, (kit, options));
    let is_loot = |prop: &Prop| {
        let piece = kit.pieces().iter().find(|piece| Some(&piece.name) == prop.model.as_ref());
        let kind = piece
            .map_or(Kind::tagged(&prop.tag), |piece| Kind::of(piece, kit, &model.design.decor));
        kind.is_some_and(Kind::is_loot)
    };
    level.design.props.retain(|prop| !is_loot(prop));
    hoards
}
