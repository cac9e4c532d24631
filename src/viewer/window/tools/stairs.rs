//! The Stairs tool: a click leads stairs down to the level below, and adds that level if need be.

use bevy::prelude::*;
use egui_phosphor::regular as icons;
use undercroft::edit::{Edit, History};
use undercroft::layout::{Layout, Problem, Region, Side};

use super::Tool;
use crate::viewer::window::interface::show;
use crate::viewer::window::pointer::{middle, nearest_side};
use crate::viewer::window::{Editor, Guides, Notice, Pointer, Revision, levels, theme, widgets};

/// On a larger map, looking for the ways that stairs would block would slow the pointer.
const MAX_CELLS_CHECKED: u32 = 128 * 128;

impl Tool {
    pub const STAIRS: Self = Self {
        name: "Stairs",
        icon: icons::STAIRS,
        key: "7",
        hint: "Click the floor to lead stairs down, or stairs to take them away",
        gesture: |world| _ = world.run_system_cached(gesture),
        options: |world, ui| {
            Self::STAIRS.heading(ui);
            widgets::advice(
                ui,
                "They go down from the cell under the pointer, across its nearest side that has space. Below the lowest level they make a new one.",
            );
            show(world, ui, levels::section);
        },
    };
}

/// The side under the pointer, the revision of the layout, and where stairs were found to fit then.
type Known = Option<(Side, u64, Option<Side>)>;

fn gesture(
    (pointer, revision): (Res<Pointer>, Res<Revision>),
    mut guides: ResMut<Guides>,
    mut editor: Editor,
    mut known: Local<Known>,
) {
    let (Some(from), level) = (pointer.point.map(nearest_side), editor.level()) else { return };
    let from = if level.is_floor(from.cell) { from } else { from.flipped() };
    if let Some(flight) =
        pointer.cell.into_iter().chain([from.cell]).find_map(|cell| level.flight_at(cell))
    {
        flight.cells().for_each(|cell| guides.region(cell.into(), theme::BAD));
        if pointer.clicked {
            editor.edit(Edit::RemoveStairs(flight.entry().beyond()));
        }
    } else if level.is_floor(from.cell) {
        known.take_if(|&mut (side, then, _)| (side, then) != (from, revision.0));
        let Some(from) = known.get_or_insert_with(|| (from, revision.0, fitting(from, &editor))).2
        else {
            return guides.label(middle(from.cell), "No space for stairs here", theme::BAD);
        };
        let foot = from.beyond().step(from.facing);
        guides.region(Region::between(from.beyond(), foot), theme::ACCENT);
        guides.handle(middle(from.cell), theme::ACCENT, false);
        guides.label(middle(foot), "Down", theme::ACCENT);
        if pointer.clicked && editor.edit(Edit::AddStairs(from)) {
            let below = editor.index() + 1;
            editor.tell(Notice::Done(format!("The stairs lead to level {below}. Choose that in the picture's corner to build there.")));
        }
    }
}

/// `wanted`, or else another side of its cell, from which stairs fit and block no way.
fn fitting(wanted: Side, editor: &Editor) -> Option<Side> {
    let (layout, Side { cell, facing }) = (editor.layout(), wanted);
    let is_small = layout[0].width() * layout[0].height() <= MAX_CELLS_CHECKED;
    let cut_off = |layout: &Layout| {
        let problems = if is_small { layout.problems() } else { Vec::new() };
        let count =
            |(_, problem)| if let Problem::Unreachable { count, .. } = problem { count } else { 0 };
        problems.into_iter().map(count).sum::<usize>()
    };
    let before = cut_off(layout);
    [facing, facing.left(), facing.right(), facing.opposite()]
        .map(|facing| cell.side(facing))
        .into_iter()
        .find(|&from| {
            let mut tried = layout.clone();
            History::default().apply(&mut tried, Edit::AddStairs(from).on(editor.index())).is_ok()
                && cut_off(&tried) <= before
        })
}
