//! The painting tools, with undo and redo. The edits themselves are the library's.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Ui};
use undercroft::edit::{Edit, EditError, History};
use undercroft::layout::{Cell, Layout, Region};
use undercroft::plugin::{Dungeon, DungeonStatus};

use super::document::Document;
use super::errand::{Errand, Errands};
use super::notice::Notice;
use super::panel::theme;
use super::pointer::{Pointer, Tool};
use super::survey::LayoutChanged;
use super::{Step, WorkingShown};

#[derive(Event, Clone)]
pub struct Undo;

#[derive(Event, Clone)]
pub struct Redo;

/// Each tool, with its name and what a banner says of it.
const TOOLS: [(Tool, &str, &str); 6] = [
    (Tool::Look, "Look", ""),
    (Tool::Floor, "Floor", "Drag to paint floor"),
    (Tool::Rock, "Erase", "Drag to erase floor"),
    (Tool::Gate, "Gate", "Click a doorway to add or remove its gate"),
    (Tool::Start, "Start", "Click a room to make it the start"),
    (Tool::Boss, "Boss", "Click a room to make it the boss room"),
];

#[derive(Resource)]
pub struct Brush {
    /// The cells that it is over, for the picture and the plan to outline.
    pub covers: Option<Region>,
    is_rectangle: bool,
    size: i32,
    stroke: Option<Stroke>,
}

/// A drag in progress.
#[derive(Clone, Copy)]
struct Stroke {
    /// Where a rectangle began, or where the brush was last.
    from: Cell,
    has_edited: bool,
}

impl Brush {
    fn at(&self, cell: Cell) -> Region {
        Region::between(
            cell.offset(-(self.size - 1) / 2, -(self.size - 1) / 2),
            cell.offset(self.size / 2, self.size / 2),
        )
    }

    /// The cells that it sweeps between two places, with no diagonal gaps.
    fn sweep(&self, mut from: Cell, to: Cell) -> Vec<Cell> {
        let (wide, tall) = ((to.x - from.x).abs(), (to.y - from.y).abs());
        let mut cells: Vec<Cell> = self.at(from).cells().collect();
        while from != to {
            let (dx, dy) = (to.x - from.x, to.y - from.y);
            from = if dx != 0 && dx.abs() * tall >= dy.abs() * wide {
                from.offset(dx.signum(), 0)
            } else {
                from.offset(0, dy.signum())
            };
            cells.extend(self.at(from).cells());
        }
        cells
    }
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Brush { covers: None, is_rectangle: false, size: 1, stroke: None })
        .add_systems(Update, use_tool.in_set(Step::Act))
        .add_observer(|_: On<Undo>, mut easel: Easel| {
            easel.change(|history, layout| Ok(history.undo(layout).unwrap_or_default()))
        })
        .add_observer(|_: On<Redo>, mut easel: Easel| {
            easel.change(|history, layout| Ok(history.redo(layout).unwrap_or_default()))
        });
}

/// The working dungeon while it is on screen, and its history.
#[derive(bevy::ecs::system::SystemParam)]
struct Easel<'w, 's> {
    commands: Commands<'w, 's>,
    dungeon: Single<'w, 's, (&'static mut Dungeon, &'static DungeonStatus), WorkingShown>,
    document: ResMut<'w, Document>,
    errands: Res<'w, Errands>,
}

impl Easel<'_, '_> {
    fn change(
        &mut self,
        change: impl FnOnce(&mut History, &mut Layout) -> Result<Vec<Region>, EditError>,
    ) {
        // An edit to a layout that is about to be replaced would be lost without a question.
        if matches!(self.dungeon.1, DungeonStatus::Loading { .. })
            || self.errands.is_running(Errand::Open)
        {
            return;
        }
        let (history, commands) = (&mut self.document.history, &mut self.commands);
        self.dungeon.0.edit(|layout| {
            let result = change(history, layout);
            commands.trigger(
                result
                    .as_ref()
                    .err()
                    .map_or(Notice::None, |error| Notice::Error(error.to_string())),
            );
            result.unwrap_or_default()
        });
        commands.trigger(LayoutChanged);
    }
}

fn use_tool(pointer: Res<Pointer>, tool: Res<Tool>, mut brush: ResMut<Brush>, mut easel: Easel) {
    let layout = easel.dungeon.0.layout();
    let map = layout.region();
    let room = pointer.cell.and_then(|cell| layout.room_at(cell)).map(|room| room.id);
    let edit = match *tool {
        Tool::Floor => return drag(Edit::Paint, &pointer, map, &mut brush, &mut easel),
        Tool::Rock => return drag(Edit::Erase, &pointer, map, &mut brush, &mut easel),
        Tool::Gate => pointer.cell.map(Edit::ToggleGate),
        Tool::Start => room.map(Edit::SetStart),
        Tool::Boss => room.map(Edit::SetBoss),
        Tool::Look => None,
    };
    (brush.covers, brush.stroke) =
        (pointer.cell.filter(|_| edit.is_some()).map(Region::from), None);
    if let Some(edit) = edit.filter(|_| pointer.clicked) {
        easel.change(|history, layout| history.apply(layout, edit));
    }
}

fn drag(
    edit: fn(Vec<Cell>) -> Edit,
    pointer: &Pointer,
    map: Region,
    brush: &mut Brush,
    easel: &mut Easel,
) {
    // Toward the horizon the ground runs far off the map.
    let near_map =
        |cell: Cell| Cell::new(cell.x.clamp(-1, map.max.x + 1), cell.y.clamp(-1, map.max.y + 1));
    let here = pointer.ground.map(near_map);
    if let Some(from) = pointer.pressed_at.map(near_map) {
        brush.stroke = Some(Stroke { from, has_edited: false });
    }
    brush.covers = match (here, brush.stroke) {
        (Some(here), stroke) if brush.is_rectangle => {
            Some(Region::between(stroke.map_or(here, |it| it.from), here))
        }
        _ => here.map(|here| brush.at(here)),
    };
    if let (Some(here), Some(stroke)) = (here, brush.stroke) {
        if brush.is_rectangle && pointer.released {
            easel.change(|history, layout| {
                history.apply(layout, edit(Region::between(stroke.from, here).cells().collect()))
            });
        } else if !brush.is_rectangle && (here != stroke.from || pointer.pressed_at.is_some()) {
            let (edit, mut has_edited) = (edit(brush.sweep(stroke.from, here)), stroke.has_edited);
            // One stroke is one step of undo.
            easel.change(|history, layout| {
                let regions = if has_edited {
                    history.extend(layout, edit)
                } else {
                    history.apply(layout, edit)
                }?;
                has_edited |= !regions.is_empty();
                Ok(regions)
            });
            brush.stroke = Some(Stroke { from: here, has_edited });
        }
    }
    brush.stroke.take_if(|_| pointer.released);
}

pub fn section(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    mut tool: ResMut<Tool>,
    mut brush: ResMut<Brush>,
    document: Res<Document>,
) {
    for row in TOOLS.chunks(3) {
        ui.horizontal(|ui| {
            row.iter().for_each(|&(it, name, _)| _ = ui.selectable_value(&mut *tool, it, name))
        });
    }
    ui.add_enabled_ui(matches!(*tool, Tool::Floor | Tool::Rock), |ui| {
        ui.horizontal(|ui| {
            ui.radio_value(&mut brush.is_rectangle, false, "Brush");
            ui.add(egui::DragValue::new(&mut brush.size).range(1..=16).speed(0.1))
                .on_hover_text("The brush's width, in cells");
            ui.radio_value(&mut brush.is_rectangle, true, "Rectangle");
        });
    });
    ui.horizontal(|ui| {
        if ui.add_enabled(document.history.can_undo(), egui::Button::new("Undo")).clicked() {
            commands.trigger(Undo);
        }
        if ui.add_enabled(document.history.can_redo(), egui::Button::new("Redo")).clicked() {
            commands.trigger(Redo);
        }
    });
}

/// Says that a tool has the left button, and how to get it back.
pub fn banner(InMut(ui): InMut<Ui>, tool: Res<Tool>) {
    if let Some((.., hint)) = TOOLS.iter().find(|it| it.0 == *tool && *tool != Tool::Look) {
        let text = format!("{hint} · right-drag moves the view · Esc when done");
        theme::plate(
            ui.painter(),
            ui.max_rect().center_bottom() - egui::vec2(0.0, 10.0),
            Align2::CENTER_BOTTOM,
            text,
            theme::ACCENT,
        );
    }
}
