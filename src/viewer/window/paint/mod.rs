//! The painting tools, with undo and redo. The edits themselves are the library's.

mod brush;
mod sides;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Ui};
use undercroft::edit::Edit;
use undercroft::kit::Role;
use undercroft::layout::{Cell, Facing, HEIGHTS, Level, PartitionKind, Region};

pub use brush::Brush;
use brush::BrushMode;

use super::pointer::{CancelDrag, cell_at};
use super::{Document, Editor, Notice, Pointer, Step, Tool, TouchState, design, on_click, theme};

#[derive(Event, Clone)]
pub struct Undo;

#[derive(Event, Clone)]
pub struct Redo;

/// Makes an edit that needs no pointer.
#[derive(Event, Clone)]
pub struct MakeEdit(pub Edit);

/// The map has grown or shrunk in the west or north, which added this offset to every cell's
/// coordinates. The camera and the plan move by as much, so that the floor appears to stand still.
#[derive(Event, Clone)]
pub struct MapShifted(pub IVec2);

/// The brush stops this many cells outside the map, since the ground plane is infinite.
const MAX_OUTSIDE_MAP: i32 = 48;
/// A pointer that has moved less than this many cells counts as still.
const SAME_PLACE: f32 = 0.2;

/// Each tool, with its name and its hint.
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
        .add_observer(|edit: On<MakeEdit>, mut editor: Editor| editor.edit(edit.0.clone()))
        .add_observer(|_: On<Undo>, mut commands: Commands, mut editor: Editor| {
            commands.trigger(Notice::None);
            editor.change(|document| Ok(document.undo()));
        })
        .add_observer(|_: On<Redo>, mut editor: Editor| {
            editor.change(|document| Ok(document.redo()));
        })
        .add_observer(cancel_drag);
}

fn cancel_drag(
    _: On<CancelDrag>,
    mut commands: Commands,
    mut brush: ResMut<Brush>,
    mut editor: Editor,
) {
    brush.line_from = None;
    if brush.stroke_from.take().is_some() {
        commands.trigger(Notice::None);
        editor.change(|document| Ok(document.cancel()));
    }
}

fn use_tool(
    pointer: Res<Pointer>,
    tool: Res<Tool>,
    mut brush: ResMut<Brush>,
    mut editor: Editor,
    mut last_gate: Local<Option<(Vec2, Edit)>>,
) {
    // Once a gate is removed the pointer hits what was behind it, but a second click still means the
    // gate.
    let has_stayed = |at: Vec2| pointer.point.is_some_and(|point| point.distance(at) < SAME_PLACE);
    last_gate.take_if(|(at, _)| *tool != Tool::Gate || !has_stayed(*at));
    let level = editor.level();
    let room = pointer.cell.and_then(|cell| level.room_at(cell)).map(|room| room.id);
    let (brush, wall, window) = (&mut *brush, PartitionKind::Wall, PartitionKind::Window);
    brush.sides.clear();
    let edit = match *tool {
        Tool::Floor => return drag(BrushMode::Floor, &pointer, brush, &mut editor),
        Tool::Rock => return drag(BrushMode::Rock, &pointer, brush, &mut editor),
        Tool::Height => return drag(BrushMode::Height(brush.height), &pointer, brush, &mut editor),
        Tool::Stairs => return place_stairs(&pointer, brush, &mut editor),
        Tool::Wall => return draw_walls(Some(wall), &pointer, brush, &mut editor),
        Tool::Window => return draw_walls(Some(window), &pointer, brush, &mut editor),
        Tool::Open => return draw_walls(None, &pointer, brush, &mut editor),
        Tool::Gate => {
            last_gate.clone().map(|(_, edit)| edit).or_else(|| gate_edit(&pointer, level))
        }
        Tool::Secret => pointer.cell.map(Edit::ToggleSecret),
        Tool::Start => room.map(Edit::SetStart),
        Tool::Boss => room.map(Edit::SetBoss),
        Tool::Look | Tool::Room | Tool::Props | Tool::Lock | Tool::Key | Tool::Marker => None,
    };
    (brush.covers, brush.stroke_from) = (None, None);
    match edit {
        Some(Edit::ToggleGateOn(side)) => brush.sides.push(side),
        Some(_) => brush.covers = pointer.cell.map(Region::from),
        None => {}
    }
    if let Some(edit) = edit.filter(|_| pointer.clicked) {
        *last_gate = pointer.point.filter(|_| *tool == Tool::Gate).map(|at| (at, edit.clone()));
        editor.edit(edit);
    }
}

/// Stairs go down from the cell under the pointer, across the side that it is nearest to.
fn place_stairs(pointer: &Pointer, brush: &mut Brush, editor: &mut Editor) {
    (brush.covers, brush.stroke_from) = (None, None);
    let Some(from) = pointer.point.map(sides::nearest) else { return };
    let level = editor.level();
    let from = if level.is_floor(from.cell) { from } else { from.flipped() };
    let standing =
        pointer.cell.into_iter().chain([from.cell]).find_map(|cell| level.flight_at(cell));
    let (edit, cells) = match standing {
        Some(flight) => {
            let first = flight.entry().beyond();
            (Edit::RemoveStairs(first), Region::around(flight.cells()))
        }
        None if level.is_floor(from.cell) => {
            brush.sides.push(from);
            let cells = Region::between(from.beyond(), from.beyond().step(from.facing));
            (Edit::AddStairs(from), Some(cells))
        }
        None => return,
    };
    brush.covers = cells;
    if pointer.clicked {
        editor.edit(edit);
    }
}

/// In a one-cell passage the gate goes on the cell under the pointer, and elsewhere on the side.
fn gate_edit(pointer: &Pointer, level: &Level) -> Option<Edit> {
    let is_on_slab =
        pointer.piece.is_some_and(|piece| piece.role == Role::Wall && piece.facing.is_some());
    let is_tunnel = |cell: &Cell| {
        let is_flanked =
            |to: Facing| [to, to.opposite()].iter().all(|&side| !level.is_floor(cell.step(side)));
        !is_on_slab
            && level.is_floor(*cell)
            && [Facing::East, Facing::South].into_iter().any(is_flanked)
    };
    let in_tunnel = pointer.cell.filter(is_tunnel).map(Edit::ToggleGate);
    in_tunnel.or_else(|| sides::pointed_at(pointer).map(Edit::ToggleGateOn))
}

/// Draws partitions along sides or, with no `kind`, erases them.
fn draw_walls(
    kind: Option<PartitionKind>,
    pointer: &Pointer,
    brush: &mut Brush,
    editor: &mut Editor,
) {
    let map = editor.level().region();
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
        editor.edit(edit);
    }
}

fn drag(mode: BrushMode, pointer: &Pointer, brush: &mut Brush, editor: &mut Editor) {
    let Region { min, max } = editor.level().region().grown(MAX_OUTSIDE_MAP);
    let clamp = |cell: Cell| Cell::new(cell.x.clamp(min.x, max.x), cell.y.clamp(min.y, max.y));
    let here = pointer.point.map(cell_at).map(clamp);
    if let Some(from) = pointer.pressed_point.map(cell_at).map(clamp) {
        brush.stroke_from = Some(from);
        editor.begin();
    }
    brush.covers = here.map(|here| match brush.is_rectangle {
        true => Region::between(brush.stroke_from.unwrap_or(here), here),
        false => brush.at(here),
    });
    if let (Some(here), Some(from)) = (here, brush.stroke_from) {
        let cells = if brush.is_rectangle {
            pointer.released.then(|| Region::between(from, here).cells().collect())
        } else {
            let has_moved = here != from || pointer.pressed_point.is_some();
            has_moved.then(|| brush.sweep(from, here))
        };
        if let Some(cells) = cells {
            editor.apply(editor.index(), mode.edits(cells));
            brush.stroke_from = Some(here);
        }
    }
    if pointer.released && brush.stroke_from.take().is_some() {
        editor.commit();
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
            theme::choices(ui, &mut *tool, row.iter().map(|&(tool, name, _)| (tool, name)))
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
        let undo = ui.add_enabled(document.history().can_undo(), egui::Button::new("Undo"));
        on_click(undo, &mut commands, Undo);
        let redo = ui.add_enabled(document.history().can_redo(), egui::Button::new("Redo"));
        on_click(redo, &mut commands, Redo);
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

/// The selected tool's hint, at the bottom of the picture.
pub fn banner(InMut(ui): InMut<Ui>, tool: Res<Tool>, touch: Res<TouchState>) {
    let found = TOOLS.iter().chain(&design::TOOLS).find(|(listed, ..)| *listed == *tool);
    let Some((.., hint)) = found.filter(|_| *tool != Tool::Look) else { return };
    let text = match touch.is_in_use {
        true => format!("{hint} · two fingers move the view · choose Look when done"),
        false => format!("{hint} · right-drag moves the view · Esc when done"),
    };
    let bottom = ui.max_rect().center_bottom() - egui::vec2(0.0, 10.0);
    theme::label(ui.painter(), bottom, Align2::CENTER_BOTTOM, text, theme::ACCENT);
}
