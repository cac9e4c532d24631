//! The selected wall or tile of floor, and the pictures of the models that it can be given.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icons;
use undercroft::Kit;
use undercroft::edit::Edit;
use undercroft::kit::{Piece, PieceId, Role};
use undercroft::layout::{Cell, PartitionKind, Side};

use super::{Selection, Verb};
use crate::viewer::window::interface::thumbnails::Pictures;
use crate::viewer::window::interface::tile::{GAP, Tile};
use crate::viewer::window::{Editor, theme, widgets};

const COLUMNS: usize = 4;

/// A model's name, or `None` for the usual ones.
type Model = Option<String>;

pub(super) fn choose_floor(
    ui: &mut Ui,
    chosen: Option<&str>,
    kit: &Kit,
    pictures: &mut Pictures,
) -> Option<Model> {
    choose(ui, chosen, kit, kit.in_role(Role::Floor).collect(), pictures)
}

/// Returns the model that is clicked, if any.
fn choose(
    ui: &mut Ui,
    chosen: Option<&str>,
    kit: &Kit,
    pieces: Vec<&Piece>,
    pictures: &mut Pictures,
) -> Option<Model> {
    let (picture, mut clicked) = (Tile::picture_for(ui.available_width(), COLUMNS), None);
    let choices = Vec::from_iter([None].into_iter().chain(pieces.into_iter().map(Some)));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(GAP);
        for row in choices.chunks(COLUMNS) {
            ui.horizontal(|ui| {
                for piece in row {
                    let name = piece.map(|piece| piece.name.as_str());
                    let outline = (name == chosen).then_some(theme::ACCENT);
                    let tile =
                        Tile { picture, lines: 0, caption: &[], fill: theme::UNUSED, outline }
                            .show(ui, |(painter, rect)| match piece {
                                Some(piece) => {
                                    let draw = |(kit, id): &(Kit, PieceId), side| {
                                        kit.thumbnail(&[(*id, default())], side)
                                    };
                                    pictures.pieces.paint(
                                        (painter, rect),
                                        format!("{:?}", piece.id),
                                        &(kit.clone(), piece.id),
                                        draw,
                                    );
                                }
                                None => {
                                    _ = painter.text(
                                        rect.center(),
                                        egui::Align2::CENTER_CENTER,
                                        "Usual",
                                        default(),
                                        theme::TEXT,
                                    )
                                }
                            });
                    if tile
                        .on_hover_text(
                            name.unwrap_or("Chosen by chance, from those that suit the room"),
                        )
                        .clicked()
                    {
                        clicked = Some(name.map(String::from));
                    }
                }
            });
        }
    });
    clicked
}

pub(super) fn floor_page(
    (InMut(ui), In(cell)): (InMut<Ui>, In<Cell>),
    mut commands: Commands,
    mut editor: Editor,
    (mut pictures, mut selection): (ResMut<Pictures>, ResMut<Selection>),
) {
    super::header(ui, &mut commands, icons::SQUARE, "Floor tile", &[Verb::Delete]);
    if let Some(room) =
        editor.level().room_at(cell).filter(|_| ui.button("Select the whole room").clicked())
    {
        *selection = Selection::Room(room.id);
    }
    if let Some(model) =
        choose_floor(ui, editor.level().floor_model(cell), editor.kit(), &mut pictures)
    {
        editor.edit(Edit::ChooseFloor(vec![cell], model));
    }
}

pub(super) fn wall_page(
    (InMut(ui), In(side)): (InMut<Ui>, In<Side>),
    mut commands: Commands,
    mut editor: Editor,
    (mut pictures, mut selection): (ResMut<Pictures>, ResMut<Selection>),
) {
    let (level, kit, mut edit) = (editor.level(), editor.kit(), None);
    let partition = level.partition_on(side);
    super::header(
        ui,
        &mut commands,
        icons::WALL,
        "Wall",
        if partition.is_some() { &[Verb::Delete] } else { &[] },
    );
    if let Some(mut kind) = partition
        && widgets::segments(
            ui,
            &mut kind,
            [(PartitionKind::Wall, "Wall"), (PartitionKind::Window, "Window")],
        )
    {
        edit = Some(Edit::DrawWalls(vec![side], kind));
    }
    ui.horizontal_wrapped(|ui| {
        if ui
            .button(format!("{}  Door", icons::DOOR_OPEN))
            .on_hover_text("Put a door here")
            .clicked()
        {
            edit = Some(Edit::ToggleGateOn(side));
        }
        if ui
            .button(format!("{}  Torch", icons::FLAME))
            .on_hover_text("Hang a torch here")
            .clicked()
        {
            edit = Some(Edit::SetTorch(side, true));
        }
        if let Some(room) =
            level.room_at(side.cell).filter(|_| ui.button("Select the room").clicked())
        {
            *selection = Selection::Room(room.id);
        }
    });
    let role = match partition {
        Some(PartitionKind::Window) => Role::Window,
        Some(_) if kit.in_role(Role::Partition).next().is_some() => Role::Partition,
        _ => Role::Wall,
    };
    let chosen =
        choose(ui, level.wall_model(side), kit, kit.in_role(role).collect(), &mut pictures);
    if let Some(edit) = chosen.map(|model| Edit::ChooseWall(vec![side], model)).or(edit) {
        editor.edit(edit);
    }
}
