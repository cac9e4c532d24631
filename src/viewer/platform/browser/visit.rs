//! Coming to the page, and coming back. The address holds what a recipe can say, and the tab
//! remembers the rest.

use std::path::PathBuf;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use undercroft::import::{self, Imported};
use undercroft::plugin::{DungeonOptions, DungeonStatus};
use undercroft::{Kit, Layout};

use super::page;
use crate::program::Failure;
use crate::program::source::Source;
use crate::viewer::platform::{address, allow_recipe};
use crate::viewer::window::for_the_page::{
    Document, Errand, Errands, MainRoot, Notice, Past, Revision, Shelf, Workshop,
};
use crate::viewer::window::{self, Opening};

const TOO_LARGE: &str =
    "The browser has no room to keep this dungeon through a reload. Save it before you leave.";

/// A dungeon that its address does not give: it has been edited, or came from a file.
#[derive(Serialize, Deserialize)]
struct Remembered {
    /// Packed layout JSON.
    layout: String,
    /// What a map is saved as.
    file: Option<PathBuf>,
    is_unsaved: bool,
}

/// Opens the window on what the tab remembers, or else on what the address says.
pub fn visit() {
    let opening = at_address(&page::address()).or_else(|fault| {
        page::hold_address();
        let complaint =
            format!("This address is wrong, so here is the usual dungeon: {}", fault.message());
        at_address("").map(|usual| Opening { complaint: Some(complaint), ..usual })
    });
    if let Err(failure) = opening.and_then(window::run) {
        page::fail(failure.message());
    }
}

fn at_address(address: &str) -> Result<Opening, Failure> {
    let (recipe, kit, options) = address::read(address)?;
    let open =
        |map| Ok(Opening { options, ..Opening::new(map, Kit::built_in(kit)?, vec![kit.into()]) });
    if let Some((map, file, past)) = recall() {
        // A tab does not keep a kit of the user's own.
        let missing_kit = map.layout.saved_kit().filter(|kit| kit.find().is_none()).cloned();
        return open(map).map(|opening| Opening { file, past, missing_kit, ..opening });
    }
    allow_recipe(&recipe)?;
    open(Source::Recipe(recipe).load()?)
}

fn recall() -> Option<(Imported, Option<PathBuf>, Past)> {
    let Remembered { layout, file, is_unsaved } =
        serde_json::from_str(&page::remembered()?).ok()?;
    let layout = Layout::from_json(address::unpack(&layout, import::MAX_BYTES)?).ok()?;
    let mut map = Imported::from(layout);
    map.can_save_over = true;
    Some((map, file, Past { is_edited: true, is_unsaved }))
}

pub fn plugin(app: &mut App) {
    app.add_systems(Last, (keep_up, guard_edits));
}

/// What the address and the tab's memory were last made for.
#[derive(Default, PartialEq)]
struct Kept {
    revision: u64,
    is_saved: bool,
}

fn keep_up(
    root: Single<(&DungeonStatus, &DungeonOptions), With<MainRoot>>,
    (document, shelf, revision): (Res<Document>, Res<Shelf>, Res<Revision>),
    (buttons, touches): (Res<ButtonInput<MouseButton>>, Res<Touches>),
    mut errands: ResMut<Errands>,
    mut kept: Local<Kept>,
) {
    let (status, options) = *root;
    let now = Kept { revision: revision.0, is_saved: document.is_saved() };
    // Writing out a large map at each step of a stroke would make the brush lag.
    let is_in_stroke = buttons.pressed(MouseButton::Left) || touches.iter().next().is_some();
    let is_busy = is_in_stroke || matches!(status, DungeonStatus::Loading { .. });
    if *kept == now || is_busy {
        return;
    }
    *kept = now;
    let layout = document.layout_to_save(&shelf);
    let recipe = layout[0].recipe().filter(|_| document.names.map().is_none());
    let kit = Kit::built_in_name(&shelf.current);
    let address = address::write(recipe, kit, options.0);
    let is_told_by_address = recipe.is_some() && !document.is_edited();
    let (file, is_unsaved) = (document.names.map().map(|_| document.save_path()), !kept.is_saved);
    let work = move || {
        let remembered = (!is_told_by_address).then(|| {
            let layout = address::pack(&layout.to_json());
            serde_json::json!(Remembered { layout, file, is_unsaved }).to_string()
        });
        page::set_address(&address);
        page::remember(remembered)
    };
    errands.start(Errand::Remember, work, move |had_room, world| {
        if !had_room && is_unsaved {
            world.trigger(Notice::Error(TOO_LARGE.into()));
        }
    });
}

fn guard_edits(document: Res<Document>, workshop: Res<Workshop>) {
    page::set_unsaved(!document.is_saved() || workshop.unsaved().next().is_some());
}
