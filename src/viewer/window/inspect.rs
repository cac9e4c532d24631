//! Understanding a dungeon: the caption for what is under the pointer, the choice of overlays, and
//! the findings of `check`.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Ui};
use undercroft::assembly::{Placed, Purpose};
use undercroft::check::Checker;
use undercroft::kit::Role;
use undercroft::layout::Cell;
use undercroft::plugin::DungeonReady;
use undercroft::trial::Adviser;

use super::document::{Document, Loaded};
use super::errand::{Errand, Errands};
use super::kits::Shelf;
use super::levels::CurrentLevel;
use super::panel::theme;
use super::pointer::{Pointer, Tool};
use super::survey::{self, LayoutChanged, Spot};
use super::{MainDungeon, Step, notes};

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
    /// Those about the kit's own pieces, if they were asked for.
    of_the_kit: Option<Vec<Spot>>,
    by_hand: Vec<Spot>,
}

impl Findings {
    pub fn spots(&self) -> Option<&[Spot]> {
        self.0.as_ref()?.of_the_kit.as_deref()
    }

    /// Those about props that were placed by hand, which are always looked for.
    pub fn by_hand(&self) -> &[Spot] {
        self.0.as_ref().map_or(&[], |found| &found.by_hand)
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Overlays>()
        .init_resource::<Findings>()
        .add_systems(Update, run_check.after(Step::Act))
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
    (document, shelf): (Res<Document>, Res<Shelf>),
    mut errands: ResMut<Errands>,
) {
    let is_whole = overlays.findings;
    let is_wanted = is_whole || document.layout().iter().any(|level| !level.props().is_empty());
    let is_stale = findings.0.as_ref().is_none_or(|found| found.of_the_kit.is_some() != is_whole);
    if is_wanted && is_stale && !errands.is_running(Errand::Check) {
        let levels = document.layout().clone();
        let (kit, options) = (dungeon.kit().clone(), dungeon.options());
        let (begun, path) = (findings.last_changed(), shelf.current.clone());
        errands.start(
            Errand::Check,
            move || {
                let mut found = Checker::new(&kit).check(&levels, options);
                // A kit whose files have since been broken keeps the first guesses.
                if is_whole && let Ok(mut adviser) = Adviser::new(path, &kit) {
                    adviser.advise(&levels, options, &mut found);
                }
                found
            },
            move |found, world| {
                // Faults of the layout itself are always listed, and have no piece.
                let spots = |by_hand| {
                    let such = found.iter().filter(|it| it.role.is_some() && it.by_hand == by_hand);
                    Vec::from_iter(such.map(|it| Spot {
                        place: it.cell.on(it.level.unwrap_or(0)),
                        text: format!("{it}\n{}", it.suggestion),
                    }))
                };
                let mut findings = world.resource_mut::<Findings>();
                if findings.last_changed() == begun {
                    findings.0 = Some(Found {
                        of_the_kit: is_whole.then(|| spots(false)),
                        by_hand: spots(true),
                    });
                }
            },
        );
    } else if !is_wanted && findings.0.is_some() {
        findings.0 = None;
    }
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
    match findings.spots() {
        Some([]) => {
            _ = theme::card(ui, theme::GOOD, |ui| ui.small("No holes, overlaps or blocked ways."))
        }
        Some(spots) => survey::list(ui, &mut commands, spots),
        None => {}
    }
}

/// Names what is under the pointer, in the corner, where it hides nothing.
pub fn caption(
    InMut(ui): InMut<Ui>,
    pointer: Res<Pointer>,
    tool: Res<Tool>,
    current: CurrentLevel,
) {
    let is_something = |&cell: &Cell| {
        pointer.is_on_stage && (pointer.piece.is_some() || current.level().is_floor(cell))
    };
    let Some(cell) = pointer.cell.filter(is_something) else { return };
    let layout = current.level();
    let room = |cell| layout.room_at(cell).map(|room| room.id);
    let is_here = |at: Cell| at == cell || room(at).is_some() && room(at) == room(cell);
    let notes = notes::numbered(layout).filter(|(_, note)| is_here(note.cell));
    let notes = notes.map(|(number, note)| format!("Note {number}: {}", note.text));
    let piece = pointer.piece.into_iter().flat_map(|placed| describe_piece(&placed, &current));
    let lines: Vec<String> =
        [describe_cell(cell, &current)].into_iter().chain(piece).chain(notes).collect();
    let above_banner = if *tool == Tool::Look { 10.0 } else { 42.0 };
    theme::plate(
        ui.painter(),
        ui.max_rect().left_bottom() + egui::vec2(10.0, -above_banner),
        Align2::LEFT_BOTTOM,
        lines.join("\n"),
        theme::TEXT,
    );
}

fn describe_cell(cell: Cell, current: &CurrentLevel) -> String {
    let layout = current.level();
    let height = Some(layout.floor_height(cell)).filter(|&height| height != 0);
    let height = height.map(|height| format!(" · height {height:+}")).unwrap_or_default();
    if let Some(flight) = layout.flight_at(cell) {
        return format!("Cell {cell} · stairs {} to the {}", flight.slope, flight.facing);
    }
    match layout.room_at(cell) {
        Some(room) => format!(
            "Cell {cell}{height} · room {} (id {}), {}{} · {}",
            room.id.0 + 1,
            room.id.0,
            room.role,
            room.name().map(|name| format!(" · \"{name}\"")).unwrap_or_default(),
            Purpose::name_of(layout, current.kit(), room)
        ),
        None if layout.is_floor(cell) => format!("Cell {cell}{height} · corridor"),
        None => format!("Cell {cell} · wall tile"),
    }
}

fn describe_piece(placed: &Placed, current: &CurrentLevel) -> Vec<String> {
    let Some(piece) = current.kit().pieces().iter().find(|piece| piece.id == placed.piece) else {
        return Vec::new();
    };
    let what = format!(
        "{}: {} · {}",
        piece.role,
        piece.name,
        piece.file.as_deref().unwrap_or("a fallback, with no file")
    );
    let place = placed.side().and_then(|side| match placed.role {
        Role::Wall => {
            Some(format!("wall_edges() entry: cell {}, facing {}", side.cell, side.facing))
        }
        Role::Gate => current.level().gate_on(side).map(|gate| {
            let key = gate.key.map_or(String::new(), |key| format!(", key {}", key.label()));
            format!(
                "{} gate facing {}{key} · {}",
                gate.kind,
                gate.facing,
                if gate.open { "open" } else { "closed" }
            )
        }),
        _ => None,
    });
    [what].into_iter().chain(place).collect()
}
