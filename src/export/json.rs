//! Layout JSON, with the placed pieces for people who instance a kit's models themselves.

use glam::{Mat4, Quat, Vec3};
use serde::Serialize;

use super::{ExportError, Subject};
use crate::assembly::{self, Assembly, Placed, Purpose};
use crate::kit::{Kit, Piece, Role, Tag};
use crate::layout::{Cell, Facing, JsonWriter, KeyId, Layout, RoomId};
use crate::play::{self, PlacedMarker};

#[derive(Serialize)]
struct KitRecord<'a> {
    name: &'a str,
    cell_size: f32,
    wall_height: f32,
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
    /// From the model's own space to the space that pieces are placed from; by columns.
    fit: Mat4,
}

#[derive(Serialize)]
struct PieceRecord {
    model: u32,
    role: Role,
    cell: Cell,
    #[serde(skip_serializing_if = "Option::is_none")]
    facing: Option<Facing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<KeyId>,
    translation: Vec3,
    rotation: Quat,
    scale: Vec3,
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

pub(super) fn write(
    subject: Subject,
    kit: Option<&Kit>,
    options: assembly::Options,
) -> Result<Vec<u8>, ExportError> {
    let add_pieces =
        |json: &mut JsonWriter, layout: &Layout, lowered: usize, level: usize, kit: &Kit| {
            json.list("furnished_as", Purpose::names(layout, kit));
            let assembly = Assembly::new(layout, kit, options).lowered(lowered, kit);
            json.list("pieces", assembly.pieces().iter().map(piece_record));
            let markers = play::markers(layout, level, kit, options);
            if !markers.is_empty() {
                let floor = kit.floor_of_level(lowered);
                json.list("placed_markers", markers.into_iter().map(|it| marker_record(it, floor)));
            }
        };
    let add_models = |json: &mut JsonWriter, kit: &Kit, storey_height| {
        let (cell_size, wall_height) = (kit.cell_size(), kit.wall_height());
        json.field("kit", KitRecord { name: kit.name(), cell_size, wall_height, storey_height });
        json.list("models", kit.pieces().iter().map(|piece| model_record(piece, kit)));
    };
    let of_layout = |layout: &Layout| {
        let mut json = layout.json_writer();
        if let Some(kit) = kit {
            add_models(&mut json, kit, None);
            add_pieces(&mut json, layout, 0, subject.level().unwrap_or(0), kit);
        }
        json
    };
    let json = match subject {
        Subject::Layout(layout) => of_layout(layout),
        Subject::Level(levels, level) => of_layout(&levels.alone(level)?),
        Subject::Levels(levels) => {
            let mut json = levels.json_writer(|level, json| {
                kit.into_iter().for_each(|kit| add_pieces(json, &levels[level], level, level, kit));
            });
            kit.into_iter().for_each(|kit| add_models(&mut json, kit, Some(kit.storey_height())));
            json
        }
    };
    Ok(json.finish().into())
}

fn model_record<'a>(piece: &'a Piece, kit: &'a Kit) -> ModelRecord<'a> {
    ModelRecord {
        name: &piece.name,
        role: piece.role,
        tag: piece.tag,
        room_kit: piece.room_kit.map(|number| kit.room_kit_name(number)),
        file: piece.file.as_deref(),
        node: piece.node.as_deref(),
        fit: piece.fit.transform().into(),
    }
}

fn marker_record(marker: PlacedMarker, floor: f32) -> MarkerRecord {
    let PlacedMarker { name, cell, position, room, depth, .. } = marker;
    MarkerRecord { name, cell, room, depth, translation: position + Vec3::Y * floor }
}

fn piece_record(placed: &Placed) -> PieceRecord {
    let Placed { role, cell, facing, key, translation, scale, .. } = *placed;
    let (model, rotation) = (placed.piece.0, super::tidy(placed.rotation()));
    PieceRecord { model, role, cell, facing, key, translation, rotation, scale }
}
