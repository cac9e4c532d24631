//! Text in a page: the browser's own fields, laid over the interface's; its clipboard; and links.

use std::path::Path;

use bevy::prelude::*;
use undercroft::assembly::Options;
use undercroft::{Kit, Layout, Recipe};
use wasm_bindgen::prelude::*;

use super::page;
pub use super::page::{copy, is_field_focused, remove_unused_fields};
use crate::viewer::platform::{NativeField, Typed, address};
use crate::viewer::window::{Save, Waker};

pub const HAS_OWN_FIELDS: bool = true;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, wake_on_typing).add_systems(Last, save_on_request);
}

fn wake_on_typing(waker: Res<Waker>) {
    let waker = waker.clone();
    page::on_typing(Closure::<dyn Fn()>::new(move || waker.wake()).into_js_value());
}

/// The keys for saving do not reach the viewer from a field. By now the field has been read.
fn save_on_request(mut commands: Commands) {
    if page::take_save_request() {
        commands.trigger(Save::default());
    }
}

/// Shows a field in this frame, and brings `text` up to date with it.
pub fn show_field(field: &NativeField, text: &mut String) -> Option<Typed> {
    let state = page::show_field(
        &field.id.to_string(),
        &field.rect,
        text,
        field.hint,
        field.is_multiline,
        field.wants_focus,
    );
    let is_changed = state.typed().map(|typed| *text = typed).is_some();
    Some(Typed {
        is_changed,
        has_focus: state.has_focus(),
        is_entered: state.is_entered(),
        is_left: state.is_left(),
    })
}

/// The fields paste by themselves.
pub fn paste() -> Option<String> {
    None
}

/// A page cannot read the system's fonts.
pub fn font_with(_: char) -> Option<(String, Vec<u8>, u32)> {
    None
}

/// The link to this dungeon. With no `recipe` that gives it, the link holds the whole layout.
pub fn share(
    layout: &Layout,
    recipe: Option<&Recipe>,
    kit: &Path,
    options: Options,
) -> Option<String> {
    let address = address::write(recipe, Kit::built_in_name(kit), options);
    let address = if recipe.is_some() { address } else { address::with_layout(&address, layout) };
    Some(format!("{}#{address}", page::site()))
}
