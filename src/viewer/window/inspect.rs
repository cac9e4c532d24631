//! Inspection: the caption for what is under the pointer, the overlay switches, and `check`'s findings.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Ui};
use undercroft::assembly::{Placed, Purpose};
use undercroft::check::Checker;
use undercroft::kit::Role;
use undercroft::layout::{Cell, Level, Note};
use undercroft::plugin::DungeonReady;
use undercroft::trial::Adviser;

use super::analysis::{self, Issue};
use super::interface::{Panels, Tab};
use super::{
    CurrentLevel, Document, KitList, LayoutChanged, Loaded, MainDungeon, Pointer, Step, TaskKind,
    Tasks, Tool, theme, widgets,
};

/// Which overlays are on.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct Overlays {
    pub roles: bool,
    pub route: bool,
    pub key_links: bool,
    pub facings: bool,
    pub reachable: bool,
    pub findings: bool,
}

/// What `check` found, unless the dungeon has changed since.
#[derive(Resource, Default)]
pub struct Findings(Option<Found>);

struct Found {
    /// The findings about the kit's own pieces, if that overlay is on.
    of_the_kit: Option<Vec<Issue>>,
    by_hand: Vec<Issue>,
}

impl Findings {
    pub fn issues(&self) -> Option<&[Issue]> {
        self.0.as_ref()?.of_the_kit.as_deref()
    }

    /// The findings about hand-placed props, which are always checked.
    pub fn by_hand(&self) -> &[Issue] {
        self.0.as_ref().map_or(&[], |found| &found.by_hand)
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Overlays>()
        .init_resource::<Findings>()
        .add_systems(Update, run_check.after(Step::Act).run_if(not(super::is_at_work)))
        .add_observer(forget_findings::<LayoutChanged>)
        .add_observer(forget_findings::<DungeonReady>)
        .add_observer(forget_findings::<Loaded>);
}

fn forget_findings<E: Event>(_: On<E>, mut findings: ResMut<Findings>) {
    *findings = default();
}

fn run_check(
    overlays: Res<Overlays>,
    mut findings: ResMut<Findings>,
    dungeon: MainDungeon,
    (document, kit_list): (Res<Document>, Res<KitList>),
    mut tasks: ResMut<Tasks>,
) {
    let is_full = overlays.findings;
    if !is_full && document.layout().iter().all(|level| level.props().is_empty()) {
        return findings.0 = None;
    }
    let is_fresh = findings.0.as_ref().is_some_and(|found| found.of_the_kit.is_some() == is_full);
    if is_fresh || tasks.is_running(TaskKind::Check) {
        return;
    }
    let (layout, kit, options) =
        (document.layout().clone(), dungeon.kit().clone(), dungeon.options());
    let (begun, path) = (findings.last_changed(), kit_list.current.clone());
    let work = move || {
        let mut found = Checker::new(&kit).check(&layout, options);
        // If the kit's files no longer load, the findings keep their untested suggestions.
        if is_full && let Ok(mut adviser) = Adviser::new(path, &kit) {
            adviser.advise(&layout, options, &mut found);
        }
        // Problems of the layout itself have no role, and are listed elsewhere.
        found.retain(|finding| finding.role.is_some());
        let issues = |by_hand| {
            let such = found.iter().filter(|finding| finding.by_hand == by_hand);
            Vec::from_iter(such.map(|finding| Issue {
                place: finding.cell.on(finding.level.unwrap_or(0)),
                text: format!("{finding}\n{}", finding.suggestion),
            }))
        };
        Found { of_the_kit: is_full.then(|| issues(false)), by_hand: issues(true) }
    };
    tasks.start(TaskKind::Check, work, move |found, world| {
        let mut findings = world.resource_mut::<Findings>();
        if findings.last_changed() == begun {
            findings.0 = Some(found);
        }
    });
}

pub fn section(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    mut overlays: ResMut<Overlays>,
    findings: Res<Findings>,
) {
    let mut chosen = *overlays;
    ui.checkbox(&mut chosen.roles, "Room roles and names");
    ui.checkbox(&mut chosen.route, "Critical path");
    ui.checkbox(&mut chosen.key_links, "Keys to their gates");
    ui.checkbox(&mut chosen.facings, "Wall facings")
        .on_hover_text("North is red, east orange, south green and west blue");
    ui.checkbox(&mut chosen.reachable, "Reachable from the start")
        .on_hover_text("With the gates as they are now; red is cut off");
    ui.checkbox(&mut chosen.findings, "Findings of check");
    overlays.set_if_neq(chosen);
    match findings.issues() {
        Some([]) => {
            _ = widgets::card(ui, theme::GOOD, |ui| ui.small("No holes, overlaps or blocked ways."))
        }
        Some(issues) => analysis::list(ui, &mut commands, issues),
        None => {}
    }
}

/// Names what is under the pointer, in the corner, where it hides nothing.
pub fn caption(
    InMut(ui): InMut<Ui>,
    pointer: Res<Pointer>,
    (tool, panels): (Res<Tool>, Res<Panels>),
    current: CurrentLevel,
) {
    if *tool != Tool::SELECT || pointer.is_at_work() {
        return;
    }
    let is_something = |&cell: &Cell| {
        pointer.is_on_stage && (pointer.piece.is_some() || current.level().is_floor(cell))
    };
    let Some(cell) = pointer.cell.filter(is_something) else { return };
    let level = current.level();
    let room = |cell| level.room_at(cell).map(|room| room.id);
    let is_here = |at: Cell| at == cell || room(at).is_some() && room(at) == room(cell);
    let notes = numbered(level).filter(|(_, note)| is_here(note.cell));
    let notes = notes.map(|(number, note)| format!("Note {number}: {}", note.text));
    // The cell and the piece are for those who inspect the dungeon, or work on its kit.
    let lines = if matches!(panels.tab, Tab::Inspect | Tab::Kit) {
        let piece = pointer.piece.into_iter().flat_map(|placed| describe_piece(&placed, &current));
        Vec::from_iter([describe_cell(cell, &current)].into_iter().chain(piece).chain(notes))
    } else {
        let purpose = |room| widgets::capitalized(Purpose::name_of(level, current.kit(), room));
        let name =
            level.room_at(cell).map(|room| room.name().map_or_else(|| purpose(room), String::from));
        Vec::from_iter([name.unwrap_or("Corridor".into())].into_iter().chain(notes))
    };
    let corner = ui.max_rect().left_bottom() + egui::vec2(10.0, -10.0);
    widgets::label(ui.painter(), corner, Align2::LEFT_BOTTOM, lines.join("\n"), theme::TEXT);
}

/// Each note with its number, as on an exported plan.
pub fn numbered(level: &Level) -> impl Iterator<Item = (u32, &Note)> {
    (1..).zip(level.notes()).map(|(place, note)| (note.number.unwrap_or(place), note))
}

fn describe_cell(cell: Cell, current: &CurrentLevel) -> String {
    let level = current.level();
    let height = Some(level.floor_height(cell)).filter(|&height| height != 0);
    let height = height.map(|height| format!(" · height {height:+}")).unwrap_or_default();
    if let Some(flight) = level.flight_at(cell) {
        return format!("Cell {cell} · stairs {} to the {}", flight.slope, flight.facing);
    }
    match level.room_at(cell) {
        Some(room) => format!(
            "Cell {cell}{height} · room with id {}, {}{} · {}",
            room.id.0,
            room.role,
            room.name().map(|name| format!(" · \"{name}\"")).unwrap_or_default(),
            Purpose::name_of(level, current.kit(), room)
        ),
        None if level.is_floor(cell) => format!("Cell {cell}{height} · corridor"),
        None => format!("Cell {cell} · wall tile"),
    }
}

fn describe_piece(placed: &Placed, current: &CurrentLevel) -> Vec<String> {
    let Some(piece) = current.kit().pieces().iter().find(|piece| piece.id == placed.piece) else {
        return Vec::new();
    };
    let file = piece.file.as_deref().unwrap_or("a fallback, with no file");
    let what = format!("{}: {} · {file}", piece.role, piece.name);
    let place = placed.side().and_then(|side| match placed.role {
        Role::Wall => {
            Some(format!("wall_edges() entry: cell {}, facing {}", side.cell, side.facing))
        }
        Role::Gate => current.level().gate_on(side).map(|gate| {
            let key = gate.key.map_or(String::new(), |key| format!(", key {}", key.label()));
            let state = if gate.open { "open" } else { "closed" };
            format!("{} gate facing {}{key} · {state}", gate.kind, gate.facing)
        }),
        _ => None,
    });
    [what].into_iter().chain(place).collect()
}
