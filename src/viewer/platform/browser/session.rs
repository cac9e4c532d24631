//! Starts the viewer in a page, and keeps its state across reloads. The address holds the recipe, and
//! the tab's storage holds any edited or imported layout.

use std::path::PathBuf;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use undercroft::import::{self, Imported};
use undercroft::plugin::{DungeonOptions, DungeonStatus};
use undercroft::{Kit, Layout};

use super::page;
use crate::program::Failure;
use crate::program::source::Source;
use crate::viewer::platform::{address, allow_recipe, allow_size};
use crate::viewer::window::{self, WindowSetup};
use crate::viewer::window::{
    Document, EarlierEdits, KitList, MainRoot, Notice, Revision, TaskKind, Tasks, Workshop,
};

const TOO_LARGE: &str =
    "The browser has no room to keep this dungeon through a reload. Save it before you leave.";

/// A dungeon that the address cannot describe, because it was edited or came from a file.
#[derive(Serialize, Deserialize)]
struct Stored {
    /// Packed layout JSON.
    layout: String,
    /// The file name that it is saved under.
    file: Option<PathBuf>,
    is_unsaved: bool,
}

/// Opens the viewer on the tab's stored dungeon, or else on the one in the address.
pub fn run_in_page() {
    let opening = setup_for(&page::address()).or_else(|fault| {
        page::hold_address();
        let error =
            format!("This address is wrong, so here is the usual dungeon: {}", fault.message());
        setup_for("").map(|defaults| WindowSetup { error: Some(error), ..defaults })
    });
    if let Err(failure) = opening.and_then(window::run) {
        page::fail(failure.message());
    }
}

fn setup_for(address: &str) -> Result<WindowSetup, Failure> {
    let (address, layout) = address::without_layout(address)?;
    let (recipe, kit, options) = address::read(&address)?;
    let open = |map| {
        Ok(WindowSetup { options, ..WindowSetup::new(map, Kit::built_in(kit)?, vec![kit.into()]) })
    };
    if let Some((map, file, earlier_edits)) = load_stored() {
        // A tab does not keep a kit of the user's own.
        let missing_kit = map.layout[0].saved_kit().filter(|kit| kit.find().is_none()).cloned();
        return open(map).map(|opening| WindowSetup {
            file,
            earlier_edits,
            missing_kit,
            ..opening
        });
    }
    if let Some(layout) = layout {
        allow_size(layout[0].width(), layout[0].height(), layout.count() as u32)?;
        let earlier_edits = EarlierEdits { is_edited: true, is_unsaved: false };
        return open(layout.into()).map(|opening| WindowSetup { earlier_edits, ..opening });
    }
    allow_recipe(&recipe)?;
    open(Source::Recipe(recipe).load()?)
}

fn load_stored() -> Option<(Imported, Option<PathBuf>, EarlierEdits)> {
    let Stored { layout, file, is_unsaved } = serde_json::from_str(&page::remembered()?).ok()?;
    let layout = Layout::from_json(address::unpack(&layout, import::MAX_BYTES)?).ok()?;
    let mut map = Imported::from(layout);
    map.can_save_over = file.is_some();
    Some((map, file, EarlierEdits { is_edited: true, is_unsaved }))
}

pub fn plugin(app: &mut App) {
    app.add_systems(Last, (store_state, guard_edits));
}

/// The state of the document when the address and the tab's storage were last written.
#[derive(Default, PartialEq)]
struct LastStored {
    revision: u64,
    is_saved: bool,
}

fn store_state(
    root: Single<(&DungeonStatus, &DungeonOptions), With<MainRoot>>,
    (document, kit_list, revision): (Res<Document>, Res<KitList>, Res<Revision>),
    (buttons, touches): (Res<ButtonInput<MouseButton>>, Res<Touches>),
    mut tasks: ResMut<Tasks>,
    mut kept: Local<LastStored>,
) {
    let (status, options) = *root;
    let now = LastStored { revision: revision.0, is_saved: document.is_saved() };
    // Writing out a large map at each step of a stroke would make the brush lag.
    let is_in_stroke = buttons.pressed(MouseButton::Left) || touches.iter().next().is_some();
    let is_busy = is_in_stroke || matches!(status, DungeonStatus::Loading { .. });
    if *kept == now || is_busy {
        return;
    }
    *kept = now;
    let layout = document.layout_to_save(&kit_list);
    let recipe = layout[0].recipe().filter(|_| document.names.map().is_none());
    let kit = Kit::built_in_name(&kit_list.current);
    let address = address::write(recipe, kit, options.0);
    let fits_in_address = document.pure_recipe().is_some();
    let (file, is_unsaved) = (
        (document.names.map().is_some() || document.names.has_been_saved())
            .then(|| document.save_path()),
        !kept.is_saved,
    );
    let work = move || {
        let remembered = (!fits_in_address).then(|| {
            let layout = address::pack(&layout.to_json());
            serde_json::json!(Stored { layout, file, is_unsaved }).to_string()
        });
        page::set_address(&address);
        page::remember(remembered, is_unsaved)
    };
    tasks.start(TaskKind::Remember, work, move |had_room, world| {
        if !had_room && is_unsaved {
            world.trigger(Notice::Error(TOO_LARGE.into()));
        }
    });
}

fn guard_edits(document: Res<Document>, workshop: Res<Workshop>) {
    page::set_unsaved(!document.is_saved() || workshop.unsaved().next().is_some());
}
