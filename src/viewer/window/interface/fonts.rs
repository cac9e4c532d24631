//! The interface's fonts: its own, its icons, and the system's for the scripts that those lack.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::{self, Context, FontData, FontFamily, FontId};

use crate::viewer::platform;
use crate::viewer::window::{Document, Revision};

/// The most searches for a font, since each may read every font of the system.
const MAX_SEARCHES: usize = 24;

pub fn install(context: &Context) {
    let mut fonts = egui::FontDefinitions::default();
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    context.set_fonts(fonts);
}

/// Adds a font of the system for the first letter of `text` that no font has yet.
pub fn cover(context: &Context, text: &str) {
    let searched = egui::Id::new("letters searched for");
    let is_missing = |&letter: &char| {
        !letter.is_ascii()
            && !context.fonts_mut(|fonts| fonts.has_glyph(&FontId::default(), letter))
            && context.data_mut(|data| {
                let searched = data.get_temp_mut_or_default::<BTreeSet<char>>(searched);
                searched.len() < MAX_SEARCHES && searched.insert(letter)
            })
    };
    if let Some((name, bytes, index)) = text.chars().find(is_missing).and_then(platform::font_with)
    {
        let family =
            InsertFontFamily { family: FontFamily::Proportional, priority: FontPriority::Lowest };
        context.add_font(FontInsert::new(
            &name,
            FontData { index, ..FontData::from_owned(bytes) },
            vec![family],
        ));
    }
}

/// Covers the names and notes of the dungeon, for a few frames after each change.
pub fn cover_the_dungeon(
    InRef(context): InRef<Context>,
    document: Res<Document>,
    revision: Res<Revision>,
) {
    if revision.is_changed() {
        let words = document.layout().iter().flat_map(|level| {
            let names = level.rooms().iter().filter_map(|room| room.name());
            names
                .chain(level.title())
                .chain(level.story())
                .chain(level.notes().iter().map(|note| &*note.text))
        });
        cover(context, &String::from_iter(words.filter(|text| !text.is_ascii())));
    }
}
