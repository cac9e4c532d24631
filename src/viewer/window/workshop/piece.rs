//! The controls for one piece: its tag or kinds, its weight, and its place.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use strum::VariantArray;
use undercroft::kit::{Piece, Role, Tag};
use undercroft::layout::GateKind;

use super::draft::{Change, KitDraft};
use crate::viewer::window::widgets;

const GATE_KINDS: [GateKind; 5] =
    [GateKind::Door, GateKind::Locked, GateKind::Portcullis, GateKind::Secret, GateKind::Boss];

/// The step of a nudge as a share of a cell, without and with Shift.
const NUDGE: f32 = 0.01;
const LARGE_NUDGE: f32 = 0.1;

/// Returns whether the user wants to see the models, to swap this piece's.
pub fn controls(ui: &mut Ui, edited: &mut KitDraft) -> bool {
    let kit = edited.kit.clone();
    let label = |piece: &Piece| format!("{}: {}", piece.role, piece.name);
    let width = ui.available_width() - 8.0;
    let list = egui::ComboBox::from_id_salt("piece").width(width).height(320.0).truncate();
    let list = list.selected_text(label(edited.chosen())).show_ui(ui, |ui| {
        for piece in kit.pieces() {
            if ui.selectable_label(piece.id == edited.chosen().id, label(piece)).clicked() {
                edited.choose(piece);
            }
        }
    });
    list.response.on_hover_text("Choose a piece, or click one in the picture");

    let piece = kit.piece(edited.chosen().id);
    let has_model = piece.file.is_some();
    let mut changes = Vec::new();
    let row = ui.horizontal(|ui| {
        let swap = ui.button("Swap its model…").clicked();
        if ui.add_enabled(has_model, egui::Button::new("Remove")).clicked() {
            changes.push(Change::Remove(piece.id));
        }
        swap
    });
    ui.add_enabled_ui(has_model, |ui| {
        ui.horizontal(|ui| {
            changes.extend([weight(ui, piece), tag(ui, piece)].into_iter().flatten())
        });
        changes.extend(kinds(ui, piece));
        changes.extend(nudges(ui, piece, kit.cell_size()));
    });
    for change in changes {
        edited.queue(change);
    }
    row.inner
}

/// A drop-down list that sets `tag`.
pub fn tag_list(ui: &mut Ui, id: &str, tag: &mut Tag) {
    let list = egui::ComboBox::from_id_salt(id).height(400.0).selected_text(tag.to_string());
    list.show_ui(ui, |ui| widgets::choices(ui, tag, Tag::VARIANTS.iter().map(|&tag| (tag, tag))));
}

fn tag(ui: &mut Ui, piece: &Piece) -> Option<Change> {
    let mut tag = piece.tag?;
    tag_list(ui, "tag", &mut tag);
    (piece.tag != Some(tag)).then_some(Change::Tag(piece.id, tag))
}

fn weight(ui: &mut Ui, piece: &Piece) -> Option<Change> {
    ui.label("weight").on_hover_text("How often it is chosen, beside the others that would do");
    // Each change refits the kit, so a drag counts only when it ends.
    let id = ui.id().with("weight");
    let mut weight = ui.data(|data| data.get_temp(id)).unwrap_or(piece.weight);
    let field = egui::DragValue::new(&mut weight).speed(0.05).range(0.0..=1000.0).max_decimals(2);
    if ui.add(field.update_while_editing(false).clamp_existing_to_range(false)).dragged() {
        ui.data_mut(|data| data.insert_temp(id, weight));
        return None;
    }
    ui.data_mut(|data| data.remove::<f32>(id));
    (weight != piece.weight).then_some(Change::Weight(piece.id, weight))
}

fn kinds(ui: &mut Ui, piece: &Piece) -> Option<Change> {
    if piece.role != Role::Gate {
        return None;
    }
    let mut kinds = piece.kinds.clone();
    ui.horizontal(|ui| {
        for kind in GATE_KINDS {
            let button = ui.selectable_label(kinds.contains(&kind), kind.to_string());
            if button.on_hover_text("With none chosen, it serves any kind").clicked()
                && kinds.extract_if(.., |other| *other == kind).count() == 0
            {
                kinds.push(kind);
            }
        }
    });
    (kinds != piece.kinds).then_some(Change::Kinds(piece.id, kinds))
}

fn nudges(ui: &mut Ui, piece: &Piece, cell_size: f32) -> Option<Change> {
    let step =
        cell_size * if ui.input(|input| input.modifiers.shift) { LARGE_NUDGE } else { NUDGE };
    let metres = |axis: Vec3| format!("{:.2} m", piece.fit.offset.dot(axis));
    let rows = [
        ("along", metres(Vec3::X), Vec3::X * step, 0.0),
        ("up", metres(Vec3::Y), Vec3::Y * step, 0.0),
        ("forward", metres(Vec3::Z), Vec3::Z * step, 0.0),
        ("turn", format!("{:.0}°", piece.fit.rotation.y), Vec3::ZERO, 90.0),
    ];
    let mut change = None;
    egui::Grid::new("nudges").min_col_width(24.0).show(ui, |ui| {
        for (name, now, offset, degrees) in rows {
            ui.label(name);
            for (text, sign) in [("−", -1.0), ("+", 1.0)] {
                if ui.button(text).on_hover_text("Hold Shift to move further").clicked() {
                    let (offset, degrees) = (offset * sign, degrees * sign);
                    change = Some(Change::Nudge { piece: piece.id, offset, degrees });
                }
            }
            ui.label(now);
            ui.end_row();
        }
    });
    change
}
