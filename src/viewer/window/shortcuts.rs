//! The keyboard shortcuts, in one table that both runs them and lists them.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};

use super::camera::{FrameAll, ToggleProjection};
use super::document::{Reroll, Save};
use super::editor::{Redo, Undo};
use super::files::{Dialog, OpenFiles};
use super::gates::ToggleBossGates;
use super::interface::{Focus, ToggleCutaway};
use super::kits::NextKit;
use super::levels::StepLevel;
use super::plan::TogglePlan;
use super::players::TogglePlayersView;
use super::pointer::CancelDrag;
use super::screenshot::TakeScreenshot;
use super::selection::{Selection, Verb};
use super::tools::TOOLS;
use super::walk::ToggleWalk;
use super::{DocumentAction, FullPlan, Pointer, Step, Tool, Walk, theme, widgets};
use crate::viewer::platform::HAS_DISK;

struct Shortcut {
    keys: &'static str,
    does: &'static str,
    run: fn(&mut World),
}

const SHORTCUTS: &[Shortcut] = &[
    Shortcut { keys: "R", does: "reroll", run: |world| world.trigger(Reroll) },
    Shortcut { keys: "K", does: "next kit", run: |world| world.trigger(NextKit) },
    Shortcut { keys: "G", does: "boss gate", run: |world| world.trigger(ToggleBossGates) },
    Shortcut { keys: "F", does: "frame all", run: |world| world.trigger(FrameAll) },
    Shortcut { keys: "C", does: "cutaway", run: |world| world.trigger(ToggleCutaway) },
    Shortcut { keys: "O", does: "orthographic", run: |world| world.trigger(ToggleProjection) },
    Shortcut { keys: "P", does: "plan", run: |world| world.trigger(TogglePlan) },
    Shortcut { keys: "Tab", does: "walk", run: |world| world.trigger(ToggleWalk) },
    Shortcut { keys: "Ctrl+Z", does: "undo", run: |world| world.trigger(Undo) },
    Shortcut { keys: "Ctrl+Y", does: "redo", run: |world| world.trigger(Redo) },
    Shortcut { keys: SAVE, does: "save", run: |world| world.trigger(Save::default()) },
    Shortcut {
        keys: "Ctrl+Shift+S",
        does: "save as",
        run: |world| world.insert_resource(Dialog::save(world.resource())),
    },
    Shortcut { keys: "Ctrl+O", does: "open", run: |world| world.trigger(OpenFiles) },
    Shortcut { keys: "Ctrl+E", does: "export", run: |world| world.insert_resource(Dialog::Export) },
    Shortcut { keys: "F1", does: "these keys", run: |world| world.insert_resource(Dialog::Keys) },
    Shortcut { keys: "F12", does: "screenshot", run: |world| world.trigger(TakeScreenshot) },
    Shortcut { keys: "Escape", does: "back", run: go_back },
    Shortcut { keys: "PageUp", does: "level up", run: |world| world.trigger(StepLevel::Up) },
    Shortcut { keys: "PageDown", does: "level down", run: |world| world.trigger(StepLevel::Down) },
    Shortcut { keys: "T", does: "turn it", run: |world| world.trigger(Verb::Turn) },
    Shortcut { keys: "Ctrl+C", does: "copy it", run: |world| world.trigger(Verb::Copy) },
    Shortcut { keys: "Ctrl+V", does: "paste", run: |world| world.trigger(Verb::Paste) },
    Shortcut { keys: "Delete", does: "delete it", run: |world| world.trigger(Verb::Delete) },
    Shortcut { keys: "V", does: "players' view", run: |world| world.trigger(TogglePlayersView) },
    Shortcut { keys: QUIT, does: "quit", run: quit },
];

const SAVE: &str = "Ctrl+S";
const QUIT: &str = "Ctrl+Q";

/// The shortcuts that work during a walk.
const WHILE_WALKING: [&str; 4] = ["Tab", "Escape", "F12", QUIT];
/// The shortcuts that work while typing in a field.
const WHILE_TYPING: [&str; 2] = [SAVE, QUIT];

pub fn plugin(app: &mut App) {
    app.add_systems(Update, run_shortcuts.in_set(Step::Input));
}

fn run_shortcuts(
    mut commands: Commands,
    mut input: MessageReader<KeyboardInput>,
    (held, mouse): (Res<ButtonInput<Key>>, Res<ButtonInput<MouseButton>>),
    (focus, pointer): (Res<Focus>, Res<Pointer>),
    walk: Option<Res<Walk>>,
    (mut waiting, mut down): (Local<Vec<String>>, Local<Vec<Key>>),
    mut after_typing: Local<Vec<String>>,
) {
    // On a slow adapter a modifier may go down and up within a frame, so the order matters.
    for input in input.read().filter(|input| !input.repeat) {
        down.retain(|key| *key != input.logical_key);
        if input.state.is_pressed() {
            waiting.push(name_of(input, &down));
            down.push(input.logical_key.clone());
        }
    }
    *down = held.get_pressed().cloned().collect();
    let mut due = std::mem::take(&mut *after_typing);
    // On a slow adapter, a click on a field and what is typed into it come in one frame. Only the
    // next frame knows who has the keyboard.
    let has_clicked =
        mouse.just_pressed(MouseButton::Left) || mouse.just_released(MouseButton::Left);
    if focus.has_keyboard {
        // These wait a frame, since the field has yet to read the letters that came with them.
        let is_allowed = |name: &String| focus.is_typing && WHILE_TYPING.contains(&name.as_str());
        after_typing.extend(waiting.drain(..).filter(is_allowed));
    } else if !has_clicked {
        due.append(&mut waiting);
    }
    for name in due {
        let is_allowed = match walk {
            Some(_) => WHILE_WALKING.contains(&name.as_str()),
            None => !pointer.is_at_work() || name == "Escape",
        };
        if let Some(shortcut) =
            SHORTCUTS.iter().find(|shortcut| is_allowed && shortcut.keys == name)
        {
            commands.queue(shortcut.run);
        } else if let Some(tool) = TOOLS.into_iter().find(|tool| is_allowed && tool.key == name) {
            commands.insert_resource(tool);
        }
    }
}

/// A key with its modifiers, as [`SHORTCUTS`] spells it.
fn name_of(press: &KeyboardInput, down: &[Key]) -> String {
    let is_down = |key: Key| down.contains(&key);
    let control = is_down(Key::Control) || is_down(Key::Super);
    let physical = format!("{:?}", press.key_code);
    let name = match &press.logical_key {
        // Some keyboards need Shift for the digits.
        Key::Character(_) if physical.starts_with("Digit") => physical.replace("Digit", ""),
        // It is the only such key of a Mac's keyboard.
        Key::Backspace => "Delete".into(),
        Key::Character(letter) if letter.is_ascii() => letter.to_uppercase(),
        // On a keyboard without Latin letters, use the physical key.
        Key::Character(_) => physical.replace("Key", ""),
        named => format!("{named:?}"),
    };
    match name.as_str() {
        "Z" if control && is_down(Key::Shift) => "Ctrl+Y".into(),
        "S" if control && is_down(Key::Shift) => "Ctrl+Shift+S".into(),
        _ if control => format!("Ctrl+{name}"),
        _ => name,
    }
}

/// A page is closed by its browser.
fn quit(world: &mut World) {
    if HAS_DISK {
        world.trigger(DocumentAction::Quit);
    }
}

/// Leaves the innermost mode.
fn go_back(world: &mut World) {
    if world.contains_resource::<Walk>() {
        world.trigger(ToggleWalk);
    } else if world.resource::<Pointer>().drag.is_some_and(|drag| drag.is_taken) {
        world.trigger(CancelDrag);
    } else if !world.resource_mut::<Tool>().set_if_neq(Tool::SELECT)
        && !world.resource_mut::<Selection>().set_if_neq(Selection::Nothing)
        && world.resource::<FullPlan>().is_open
    {
        world.trigger(TogglePlan);
    }
}

/// Lists the keys of the tools, and the shortcuts.
pub fn list(ui: &mut Ui) {
    let shortcuts = SHORTCUTS.iter().filter(|shortcut| HAS_DISK || shortcut.keys != QUIT);
    let tools = TOOLS.iter().map(|tool| (tool.key, tool.name));
    let listed =
        Vec::from_iter(tools.chain(shortcuts.map(|shortcut| (shortcut.keys, shortcut.does))));
    let (left, right) = listed.split_at(listed.len().div_ceil(2));
    egui::Grid::new("keys").spacing([14.0, 3.0]).min_row_height(0.0).show(ui, |ui| {
        for (row, first) in left.iter().enumerate() {
            for (keys, does) in [first].into_iter().chain(right.get(row)) {
                ui.label(RichText::new(*keys).color(theme::ACCENT));
                ui.label(widgets::capitalized(does));
            }
            ui.end_row();
        }
    });
}
