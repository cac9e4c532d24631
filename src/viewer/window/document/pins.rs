//! Rerolls around pinned rooms. That is an undo step, so it need not ask about unsaved edits.

use bevy::prelude::*;
use undercroft::edit::reroll;
use undercroft::{Layout, Recipe};

use crate::viewer::window::{Document, Editor, TaskKind, Tasks};

/// Generates this recipe around the pinned rooms of this layout.
#[derive(Event, Clone)]
pub struct RerollAroundPins(pub Layout, pub Recipe);

pub fn has_pins(layout: &Layout) -> bool {
    layout.iter().flat_map(|level| level.rooms()).any(|room| room.details().is_pinned)
}

pub fn plugin(app: &mut App) {
    app.add_observer(|asked: On<RerollAroundPins>, mut tasks: ResMut<Tasks>| {
        let RerollAroundPins(layout, recipe) = asked.clone();
        let work = move || reroll(&layout, &recipe).map(|layout| (layout, recipe.warnings()));
        tasks.try_start(TaskKind::Reroll, work, |(layout, warnings), world| {
            world.resource_mut::<Document>().warnings = warnings;
            _ = world.run_system_cached_with(replace, layout);
        });
    });
}

fn replace(In(new): In<Layout>, mut editor: Editor) {
    editor.change(|document| Ok(document.replace(new)));
}
