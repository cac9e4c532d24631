//! Rerolling round pinned rooms. It keeps the history, so it asks no question and can be undone.

use bevy::prelude::*;
use undercroft::edit::reroll;
use undercroft::{Layout, Recipe};

use crate::program::Failure;
use crate::viewer::window::document::Document;
use crate::viewer::window::editor::Easel;
use crate::viewer::window::errand::{Errand, Errands};
use crate::viewer::window::notice::Notice;

/// Generates this recipe round the pinned rooms of these levels.
#[derive(Event, Clone)]
pub struct RerollRound(pub Layout, pub Recipe);

pub fn has_pins(levels: &Layout) -> bool {
    levels.iter().flat_map(|layout| layout.rooms()).any(|room| room.details().is_pinned)
}

pub fn plugin(app: &mut App) {
    app.add_observer(|asked: On<RerollRound>, mut errands: ResMut<Errands>| {
        let RerollRound(levels, recipe) = asked.clone();
        let work = move || reroll(&levels, &recipe).map(|levels| (levels, recipe.warnings()));
        errands.start(Errand::Reroll, work, |result, world| match result {
            Ok((levels, warnings)) => {
                world.resource_mut::<Document>().warnings = warnings;
                _ = world.run_system_cached_with(replace, levels);
            }
            Err(error) => world.trigger(Notice::from(Failure::from(error))),
        });
    });
}

fn replace(In(new): In<Layout>, mut easel: Easel) {
    easel.change(|document| Ok(document.replace(new)));
}
