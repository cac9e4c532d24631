//! Text on a desktop: the clipboard, and the system's fonts. The interface draws its own fields.

use std::path::Path;
use std::sync::{LazyLock, Mutex, PoisonError};

use arboard::Clipboard;
use cosmic_text::{fontdb, ttf_parser};
use undercroft::assembly::Options;
use undercroft::{Layout, Recipe};

use crate::viewer::platform::{NativeField, Typed};

pub const HAS_OWN_FIELDS: bool = false;

/// Under X11, what was copied lasts only as long as this does.
static CLIPBOARD: LazyLock<Mutex<Option<Clipboard>>> =
    LazyLock::new(|| Mutex::new(Clipboard::new().ok()));

pub fn copy(text: &str) {
    if let Some(clipboard) = &mut *CLIPBOARD.lock().unwrap_or_else(PoisonError::into_inner) {
        _ = clipboard.set_text(text);
    }
}

pub fn paste() -> Option<String> {
    CLIPBOARD.lock().unwrap_or_else(PoisonError::into_inner).as_mut()?.get_text().ok()
}

/// The text that gives someone else this dungeon, if any does.
pub fn share(_: &Layout, recipe: Option<&Recipe>, _kit: &Path, _: Options) -> Option<String> {
    recipe.map(Recipe::to_toml)
}

/// A font of the system that has `letter`: its name, its file, and its index in that file.
pub fn font_with(letter: char) -> Option<(String, Vec<u8>, u32)> {
    static FONTS: LazyLock<fontdb::Database> = LazyLock::new(|| {
        let mut fonts = fontdb::Database::new();
        fonts.load_system_fonts();
        fonts
    });
    let mut faces = Vec::from_iter(FONTS.faces());
    faces.sort_by_key(|face| {
        (
            face.style != fontdb::Style::Normal,
            face.weight.0.abs_diff(400),
            !face.post_script_name.contains("Sans"),
        )
    });
    faces.into_iter().find_map(|face| {
        FONTS.with_face_data(face.id, |bytes, index| {
            ttf_parser::Face::parse(bytes, index).ok()?.glyph_index(letter)?;
            Some((face.post_script_name.clone(), bytes.to_vec(), index))
        })?
    })
}

pub fn show_field(_: &NativeField, _text: &mut str) -> Option<Typed> {
    None
}

pub fn is_field_focused() -> bool {
    false
}

pub fn remove_unused_fields() {}
