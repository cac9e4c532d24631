//! Writes layout JSON, with the placed pieces for people who instance a kit's models themselves.

use std::cell::RefCell;
use std::io::Write;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{Mat4, Quat, Vec3};
use indexmap::IndexSet;
use serde::Serialize;

use super::{ExportError, Job, Selection, glb};
use crate::assembly::{Placed, Purpose, Strip};
use crate::kit::{Cut, Kit, Motion, Piece, PieceId, Role, Tag};
use crate::layout::{Cell, Facing, JsonWriter, KeyId, KitRecord, Level, RoomId};
use crate::play::{self, PlacedMarker};

#[derive(Serialize)]
struct MeasuredKit<'a> {
    #[serde(flatten)]
    record: KitRecord<'a>,
    wall_height: f32,
    flame_color: Vec3,
    boss_flame_color: Vec3,
    #[serde(skip_serializing_if = "Option::is_none")]
    storey_height: Option<f32>,
}

#[derive(Serialize)]
struct ModelRecord<'a> {
    name: &'a str,
    role: Role,
    #[serde(skip_serializing_if = "Option::is_none")]
    tag: Option<Tag>,
    #[serde(skip_serializing_if = "Option::is_none")]
    room_kit: Option<&'a str>,
    file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    node: Option<&'a str>,
    /// The column-major matrix from the model's own space to the space that pieces are placed from.
    fit: Mat4,
    /// Whether its triangles are to be taken from `geometry`, and not from its file.
    changed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    flame: Option<Vec3>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    leaves: Vec<LeafRecord>,
}

/// How a leaf opens, in the space that its gate is placed from.
#[derive(Serialize)]
#[serde(untagged)]
enum LeafRecord {
    Swing { hinge: Vec3, swing: f32 },
    Slide { slide: Vec3 },
}

#[derive(Serialize)]
struct PieceRecord {
    model: usize,
    role: Role,
    cell: Cell,
    #[serde(skip_serializing_if = "Option::is_none")]
    facing: Option<Facing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<KeyId>,
    translation: Vec3,
    rotation: Quat,
    scale: Vec3,
    #[serde(skip_serializing_if = "Option::is_none")]
    sinks_by: Option<f32>,
}

#[derive(Serialize)]
struct MarkerRecord {
    name: String,
    cell: Cell,
    #[serde(skip_serializing_if = "Option::is_none")]
    room: Option<RoomId>,
    depth: f32,
    translation: Vec3,
}

/// Numbers the models of a file: the kit's pieces, and then each tile that is cut in a new way.
struct UsedModels {
    /// Whether each of the kit's pieces has been placed whole.
    pieces: Vec<bool>,
    cuts: IndexSet<(PieceId, Cut)>,
}

impl UsedModels {
    fn of(kit: Option<&Kit>) -> Self {
        Self { pieces: vec![false; kit.map_or(0, |kit| kit.pieces().len())], cuts: IndexSet::new() }
    }

    fn number_of(&mut self, placed: &Placed) -> usize {
        let Some(cut) = placed.cut else {
            self.pieces[placed.piece.0 as usize] = true;
            return placed.piece.0 as usize;
        };
        self.pieces.len() + self.cuts.insert_full((placed.piece, cut)).0
    }

    /// Each model's number, piece and cut.
    fn all<'k>(&self, kit: &'k Kit) -> impl Iterator<Item = (usize, &'k Piece, Option<Cut>)> {
        let whole = kit.pieces().iter().map(|piece| (piece, None));
        let cut = self.cuts.iter().map(|&(piece, cut)| (kit.piece(piece), Some(cut)));
        whole.chain(cut).enumerate().map(|(number, (piece, cut))| (number, piece, cut))
    }
}

/// Writes the selection to `out`. `path` is where the file goes, or is empty.
pub(super) fn write(
    selection: Selection,
    Job { kit, options, progress, furnished, .. }: Job,
    path: &Path,
    out: &mut dyn Write,
) -> Result<(), ExportError> {
    let options = options.assembly;
    let used = RefCell::new(UsedModels::of(kit));
    // `nth` is the level's index in the file, and `number` its index in the dungeon.
    let add_pieces = |json: &mut JsonWriter, level: &Level, nth: usize, number: usize| {
        let Some(kit) = kit else { return };
        // The players' pieces are placed on the full grid, and then moved onto their cropped one.
        let (dressed, corner) = match furnished {
            Some(furnished) => (&furnished.layout[number], furnished.region.min),
            None => (level, Cell::default()),
        };
        let record = |placed: &Placed| {
            let model = used.borrow_mut().number_of(placed);
            let cell = placed.cell.offset(-corner.x, -corner.y);
            let translation = placed.translation - corner.to_world(kit.cell_size());
            piece_record(&Placed { cell, translation, ..*placed }, model)
        };
        json.list("furnished_as", Purpose::names(dressed, kit));
        json.list_with("pieces", |json| {
            // The writer keeps the error, and returns it at the end.
            _ = Strip::for_each(dressed, kit, options, |strip| {
                let assembly = strip.assembly.lowered(nth, kit);
                for placed in assembly.pieces() {
                    json.item(record(placed));
                }
                progress((nth as f32 + strip.done) / selection.levels().len() as f32);
                if json.has_failed() { Err(()) } else { Ok(()) }
            });
        });
        let markers = play::markers_of_level(level, number, kit, options);
        if !markers.is_empty() {
            let floor = kit.floor_of_level(nth);
            let records = markers.into_iter().map(|marker| marker_record(marker, floor));
            json.list("placed_markers", records);
        }
    };
    let add_models = |json: &mut JsonWriter, storey_height| {
        let top = &selection.layout[0];
        let Some(kit) = kit else { return top.write_kit(json, path) };
        let saved = top.saved_kit().filter(|saved| saved.name == kit.name());
        let path = saved.and_then(|saved| saved.path_from(path));
        let measured = MeasuredKit {
            record: KitRecord { name: kit.name(), path, cell_size: Some(kit.cell_size()) },
            wall_height: kit.wall_height(),
            flame_color: kit.lighting().torch,
            boss_flame_color: kit.lighting().boss,
            storey_height,
        };
        json.field("kit", measured);
        let record = |(_, piece, cut): (_, _, Option<Cut>)| {
            let whole = model_record(piece, kit);
            ModelRecord { changed: whole.changed || cut.is_some(), ..whole }
        };
        json.list("models", used.borrow().all(kit).map(record));
    };
    let (written, first) = (selection.to_layout(), selection.only.unwrap_or(0));
    let mut outcome = Ok(());
    let add_all = |json: &mut JsonWriter| {
        written.write_json(json, |nth, json| add_pieces(json, &written[nth], nth, first + nth));
        add_models(json, kit.filter(|_| written.count() > 1).map(Kit::storey_height));
        kit.map_or(Ok(()), |kit| add_geometry(json, &used.borrow(), kit))
    };
    JsonWriter::write(out, |json| outcome = add_all(json))?;
    outcome
}

/// Adds the triangles of the models that are `used` and that differ from their files.
fn add_geometry(json: &mut JsonWriter, used: &UsedModels, kit: &Kit) -> Result<(), ExportError> {
    let differs = |&(number, piece, cut): &(usize, &Piece, Option<Cut>)| {
        cut.is_some() || piece.is_changed && used.pieces[number]
    };
    let glb = glb::geometry(used.all(kit).filter(differs), kit.cell_size())?;
    let uri = format!("data:model/gltf-binary;base64,{}", BASE64_STANDARD.encode(glb));
    json.field("geometry", uri);
    Ok(())
}

fn model_record<'a>(piece: &'a Piece, kit: &'a Kit) -> ModelRecord<'a> {
    let made_from = piece.made_from.as_ref();
    let leaves = piece.leaves.iter().map(|leaf| match leaf.motion {
        Motion::Swing { hinge, angle } => LeafRecord::Swing { hinge, swing: angle.to_degrees() },
        Motion::Slide { travel } => LeafRecord::Slide { slide: travel },
    });
    ModelRecord {
        name: &piece.name,
        role: piece.role,
        tag: piece.tag,
        room_kit: piece.room_kit.map(|number| kit.room_kit_name(number)),
        file: piece.file.as_deref().or(made_from.map(|model| &*model.file)),
        node: piece.node.as_deref().or(made_from.and_then(|model| model.node.as_deref())),
        fit: piece.fit.transform().into(),
        changed: piece.is_changed,
        flame: piece.flame,
        leaves: leaves.collect(),
    }
}

fn marker_record(marker: PlacedMarker, floor: f32) -> MarkerRecord {
    let PlacedMarker { name, cell, position, room, depth, .. } = marker;
    MarkerRecord { name, cell, room, depth, translation: position + Vec3::Y * floor }
}

fn piece_record(placed: &Placed, model: usize) -> PieceRecord {
    let Placed { role, cell, facing, key, translation, scale, sinks_by, .. } = *placed;
    let rotation = super::tidy(placed.rotation());
    PieceRecord { model, role, cell, facing, key, translation, rotation, scale, sinks_by }
}
