//! The painting tools, with undo and redo. The edits themselves are the library's.

mod brush;
mod sides;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Ui};
use undercroft::edit::Edit;
use undercroft::kit::Role;
use undercroft::layout::{Cell, Facing, HEIGHTS, Level, PartitionKind, Region};

pub use brush::Brush;
use brush::Ink;

use super::document::Document;
use super::editor::Easel;
use super::notice::Notice;
use super::panel::theme;
use super::pointer::{CancelDrag, Pointer, Tool};
use super::touch::Fingers;
use super::{Step, design};

#[derive(Event, Clone)]
pub struct Undo;

#[derive(Event, Clone)]
pub struct Redo;

/// Makes an edit that needs no pointer.
#[derive(Event, Clone)]
pub struct MakeEdit(pub Edit);

/// Says that the map has grown or shrunk in the west or north, which added this to every cell's
/// numbers. Whatever follows it by as much sees the floor stand still.
#[derive(Event, Clone)]
pub struct MapShifted(pub IVec2);

/// Toward the horizon the ground runs on for ever. The brush stops this many cells off the map.
const REACH: i32 = 48;
/// A pointer that has moved less than this many cells is still in its place.
const SAME_PLACE: f32 = 0.2;

/// Each tool, with its name and what a banner says of it.
const TOOLS: [(Tool, &str, &str); 12] = [
    (Tool::Look, "Look", ""),
    (Tool::Floor, "Floor", "Drag to paint floor, even past the border"),
    (Tool::Rock, "Erase", "Drag to erase floor"),
    (
        Tool::Gate,
        "Gate",
        "Click a wall or a doorway to add or remove a gate; beside one, to widen it",
    ),
    (Tool::Wall, "Wall", "Click a side, or drag along several, to draw a thin wall"),
    (Tool::Window, "Window", "Click a side, or drag along several, to put in windows"),
    (Tool::Open, "Open", "Click a thin wall, or drag along it, to take it away"),
    (Tool::Secret, "Secret", "Click a doorway to hide its gate, or to show it again"),
    (Tool::Start, "Start", "Click a room to make it the start"),
    (Tool::Boss, "Boss", "Click a room to make it the boss room"),
    (Tool::Height, "Height", "Drag to raise or sink floor to the chosen height"),
    (
        Tool::Stairs,
        "Stairs",
        "Click by a cell's side to lead stairs down across it; click stairs to remove them",
    ),
];

pub fn plugin(app: &mut App) {
    app.init_resource::<Brush>()
        .add_systems(Update, use_tool.in_set(Step::Act))
        .add_observer(|shifted: On<MapShifted>, mut brush: ResMut<Brush>| {
            brush.stroke_from = brush.stroke_from.map(|from| from.offset(shifted.0.x, shifted.0.y));
        })
        .add_observer(|edit: On<MakeEdit>, mut easel: Easel| easel.edit(edit.0.clone()))
        .add_observer(|_: On<Undo>, mut commands: Commands, mut easel: Easel| {
            commands.trigger(Notice::None);
            easel.change(|document| Ok(document.undo()));
        })
        .add_observer(|_: On<Redo>, mut easel: Easel| {
            easel.change(|document| Ok(document.redo()));
        })
        .add_observer(cancel_drag);
}

fn cancel_drag(
    _: On<CancelDrag>,
    mut commands: Commands,
    mut brush: ResMut<Brush>,
    mut easel: Easel,
) {
    brush.line_from = None;
    if brush.stroke_from.take().is_some() {
        commands.trigger(Notice::None);
        easel.change(|document| Ok(document.cancel()));
    }
}

fn use_tool(
    pointer: Res<Pointer>,
    tool: Res<Tool>,
    mut brush: ResMut<Brush>,
    mut easel: Easel,
    mut last_gate: Local<Option<(Vec2, Edit)>>,
) {
    // With a gate gone, the pointer is on whatever was behind it. A second click still means the gate.
    let has_stayed = |at: Vec2| pointer.point.is_some_and(|it| it.distance(at) < SAME_PLACE);
    last_gate.take_if(|(at, _)| *tool != Tool::Gate || !has_stayed(*at));
    let layout = easel.level();
    let map = layout.region();
    let room = pointer.cell.and_then(|cell| layout.room_at(cell)).map(|room| room.id);
    brush.sides.clear();
    let edit = match *tool {
        Tool::Floor => return drag(Ink::Floor, &pointer, map, &mut brush, &mut easel),
        Tool::Rock => return drag(Ink::Rock, &pointer, map, &mut brush, &mut easel),
        Tool::Height => {
            return drag(Ink::Height(brush.height), &pointer, map, &mut brush, &mut easel);
        }
        Tool::Stairs => return place_stairs(&pointer, &mut brush, &mut easel),
        Tool::Wall => {
            return rule(Some(PartitionKind::Wall), &pointer, map, &mut brush, &mut easel);
        }
        Tool::Window => {
            return rule(Some(PartitionKind::Window), &pointer, map, &mut brush, &mut easel);
        }
        Tool::Open => return rule(None, &pointer, map, &mut brush, &mut easel),
        Tool::Gate => last_gate.clone().map(|it| it.1).or_else(|| gate_edit(&pointer, layout)),
        Tool::Secret => pointer.cell.map(Edit::ToggleSecret),
        Tool::Start => room.map(Edit::SetStart),
        Tool::Boss => room.map(Edit::SetBoss),
        Tool::Look => None,
        Tool::Room | Tool::Props | Tool::Lock | Tool::Key | Tool::Marker => None,
    };
    (brush.covers, brush.stroke_from) = (None, None);
    match edit {
        Some(Edit::ToggleGateOn(side)) => brush.sides.push(side),
        Some(_) => brush.covers = pointer.cell.map(Region::from),
        None => {}
    }
    if let Some(edit) = edit.filter(|_| pointer.clicked) {
        *last_gate = pointer.point.filter(|_| *tool == Tool::Gate).map(|at| (at, edit.clone()));
        easel.edit(edit);
    }
}

/// Stairs go down from the cell under the pointer, across the side that it is nearest to.
fn place_stairs(pointer: &Pointer, brush: &mut Brush, easel: &mut Easel) {
    (brush.covers, brush.stroke_from) = (None, None);
    let Some(from) = pointer.point.map(sides::nearest) else { return };
    let layout = easel.level();
    let from = if layout.is_floor(from.cell) { from } else { from.flipped() };
    let standing = pointer.cell.into_iter().chain([from.cell]).find_map(|it| layout.flight_at(it));
    let (edit, cells) = match standing {
        Some(flight) => {
            let first = flight.entry().beyond();
            (Edit::RemoveStairs(first), Region::around(flight.cells()))
        }
        None if layout.is_floor(from.cell) => {
            brush.sides.push(from);
            let cells = Region::between(from.beyond(), from.beyond().step(from.facing));
            (Edit::AddStairs(from), Some(cells))
        }
        None => return,
    };
    brush.covers = cells;
    if pointer.clicked {
        easel.edit(edit);
    }
}

/// In a passage through rock, the cell says where the gate goes. Elsewhere the side does.
fn gate_edit(pointer: &Pointer, layout: &Level) -> Option<Edit> {
    let is_on_slab = pointer.piece.is_some_and(|it| it.role == Role::Wall && it.facing.is_some());
    let is_tunnel = |cell: &Cell| {
        let is_flanked =
            |to: Facing| [to, to.opposite()].iter().all(|&it| !layout.is_floor(cell.step(it)));
        !is_on_slab
            && layout.is_floor(*cell)
            && [Facing::East, Facing::South].into_iter().any(is_flanked)
    };
    let in_tunnel = pointer.cell.filter(is_tunnel).map(Edit::ToggleGate);
    in_tunnel.or_else(|| sides::pointed_at(pointer).map(Edit::ToggleGateOn))
}

/// Draws partitions along sides or, with no `kind`, erases them.
fn rule(
    kind: Option<PartitionKind>,
    pointer: &Pointer,
    map: Region,
    brush: &mut Brush,
    easel: &mut Easel,
) {
    let [min, max] = [map.min, map.max].map(|cell| vec2(cell.x as f32, cell.y as f32));
    let on_map = |point: Vec2| point.clamp(min - 0.5, max + 0.5);
    (brush.covers, brush.stroke_from) = (None, None);
    brush.line_from = pointer.pressed_point.map(on_map).or(brush.line_from);
    let drag = brush.line_from.zip(pointer.point.map(on_map));
    brush.sides = drag.map(|(from, to)| sides::dragged_over(from, to)).unwrap_or_default();
    if brush.sides.is_empty() {
        brush.sides.extend(sides::pointed_at(pointer));
    }
    if brush.line_from.take_if(|_| pointer.released).is_some() {
        let sides = brush.sides.clone();
        let edit = match kind {
            Some(kind) => Edit::DrawWalls(sides, kind),
            None => Edit::EraseWalls(sides),
        };
        easel.edit(edit);
    }
}

fn drag(ink: Ink, pointer: &Pointer, map: Region, brush: &mut Brush, easel: &mut Easel) {
    let Region { min, max } = map.grown(REACH);
    let near_map = |cell: Cell| Cell::new(cell.x.clamp(min.x, max.x), cell.y.clamp(min.y, max.y));
    let here = pointer.ground.map(near_map);
    if let Some(from) = pointer.pressed_at.map(near_map) {
        brush.stroke_from = Some(from);
        easel.begin();
    }
    brush.covers = here.map(|here| match brush.is_rectangle {
        true => Region::between(brush.stroke_from.unwrap_or(here), here),
        false => brush.at(here),
    });
    if let (Some(here), Some(from)) = (here, brush.stroke_from) {
        let cells = if brush.is_rectangle {
            pointer.released.then(|| Region::between(from, here).cells().collect())
        } else {
            let has_moved = here != from || pointer.pressed_at.is_some();
            has_moved.then(|| brush.sweep(from, here))
        };
        if let Some(cells) = cells {
            easel.apply(easel.index(), ink.edits(cells));
            brush.stroke_from = Some(here);
        }
    }
    if pointer.released && brush.stroke_from.take().is_some() {
        easel.commit();
    }
}

pub fn section(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    mut tool: ResMut<Tool>,
    mut brush: ResMut<Brush>,
    document: Res<Document>,
) {
    for row in TOOLS.chunks(4) {
        ui.horizontal(|ui| {
            row.iter().for_each(|&(it, name, _)| _ = ui.selectable_value(&mut *tool, it, name))
        });
    }
    ui.add_enabled_ui(tool.is_brush(), |ui| {
        ui.horizontal(|ui| {
            ui.radio_value(&mut brush.is_rectangle, false, "Brush");
            ui.add(egui::DragValue::new(&mut brush.size).range(1..=16).speed(0.1))
                .on_hover_text("The brush's width, in cells");
            ui.radio_value(&mut brush.is_rectangle, true, "Rectangle");
        });
    });
    ui.horizontal(|ui| {
        if ui.add_enabled(document.history().can_undo(), egui::Button::new("Undo")).clicked() {
            commands.trigger(Undo);
        }
        if ui.add_enabled(document.history().can_redo(), egui::Button::new("Redo")).clicked() {
            commands.trigger(Redo);
        }
        if *tool == Tool::Height {
            for height in HEIGHTS {
                let name = if height == 0 { "0".into() } else { format!("{height:+}") };
                ui.spacing_mut().item_spacing.x = 0.0;
                ui.spacing_mut().button_padding.x = 4.0;
                ui.selectable_value(&mut brush.height, height, name);
            }
        }
    });
}

/// Says that a tool has the left button, and how to get it back.
pub fn banner(InMut(ui): InMut<Ui>, tool: Res<Tool>, fingers: Res<Fingers>) {
    if let Some((.., hint)) =
        TOOLS.iter().chain(&design::TOOLS).find(|it| it.0 == *tool && *tool != Tool::Look)
    {
        let text = match fingers.are_in_use {
            true => format!("{hint} · two fingers move the view · choose Look when done"),
            false => format!("{hint} · right-drag moves the view · Esc when done"),
        };
        theme::plate(
            ui.painter(),
            ui.max_rect().center_bottom() - egui::vec2(0.0, 10.0),
            Align2::CENTER_BOTTOM,
            text,
            theme::ACCENT,
        );
    }
}
