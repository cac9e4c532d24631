//! Feeds keyboard events to egui in their true order. On a slow GPU one frame may hold a word, a
//! shortcut and a click. `bevy_egui` would give all the keys the modifiers of the frame's end, and
//! the click would take the focus from a field before that had read its text.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::egui::{self, Event};
use bevy_egui::helpers::{bevy_to_egui_key, bevy_to_egui_physical_key};
use bevy_egui::input::ModifierKeysState;
use bevy_egui::{EguiGlobalSettings, EguiInput, EguiPreUpdateSet, PrimaryEguiContext};

use super::Panels;
use super::swipe::Swipe;
use crate::viewer::platform;

pub fn plugin(app: &mut App) {
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    settings.input_system_settings.run_write_keyboard_input_messages_system = false;
    let feed = feed.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.init_resource::<Swipe>().add_systems(PreUpdate, feed);
}

fn feed(
    mut window_events: MessageReader<WindowEvent>,
    mut input: Single<&mut EguiInput, With<PrimaryEguiContext>>,
    (window, panels, mut swipe): (Single<&Window>, Res<Panels>, ResMut<Swipe>),
    mut keyboard: Local<Keyboard>,
) {
    let pointer = swipe.follow(std::mem::take(&mut input.events), panels.stage(&window));
    input.events = keyboard.merge(window_events.read(), pointer);
}

#[derive(Default)]
struct Keyboard {
    modifiers: ModifierKeysState,
    /// A click and the events after it, delayed a frame so that the keys before it are read first.
    held_back: Vec<Event>,
}

impl Keyboard {
    /// This frame's events: the keys in `window_events`, and the `others` that `bevy_egui` has made.
    fn merge<'a>(
        &mut self,
        window_events: impl Iterator<Item = &'a WindowEvent>,
        others: Vec<Event>,
    ) -> Vec<Event> {
        let (mut before, mut after, mut has_clicked) = (Vec::new(), Vec::new(), false);
        for event in window_events {
            match event {
                WindowEvent::KeyboardInput(key) if has_clicked => after.extend(self.read(key)),
                WindowEvent::KeyboardInput(key) => before.extend(self.read(key)),
                WindowEvent::KeyboardFocusLost(_) => self.modifiers = default(),
                WindowEvent::MouseButtonInput(_) => has_clicked = true,
                WindowEvent::TouchInput(touch) => has_clicked |= touch.phase != TouchPhase::Moved,
                _ => {}
            }
        }
        let must_wait = has_clicked && !before.is_empty();
        let mut now = [std::mem::take(&mut self.held_back), before].concat();
        if must_wait { &mut self.held_back } else { &mut now }.extend([others, after].concat());
        now
    }

    fn read(&mut self, input: &KeyboardInput) -> Vec<Event> {
        let (pressed, held) = (input.state.is_pressed(), &mut self.modifiers);
        let mut text = None;
        match &input.logical_key {
            Key::Shift => held.shift = pressed,
            Key::Control => held.ctrl = pressed,
            Key::Alt => held.alt = pressed,
            Key::Super | Key::Meta => held.win = pressed,
            Key::Space => text = Some(" "),
            Key::Character(letter) if !letter.contains(char::is_control) => text = Some(letter),
            _ => {}
        }
        let text = text.filter(|_| pressed && held.text_input_is_allowed());
        let physical_key = bevy_to_egui_physical_key(&input.key_code);
        let key = bevy_to_egui_key(&input.logical_key).or(physical_key).map(|key| {
            let modifiers = held.to_egui_modifiers();
            Event::Key { key, physical_key, pressed, repeat: false, modifiers }
        });
        let clipboard = match key {
            Some(Event::Key { key, pressed: true, modifiers, .. }) if modifiers.command => {
                match key {
                    egui::Key::C => Some(Event::Copy),
                    egui::Key::X => Some(Event::Cut),
                    egui::Key::V => platform::paste().map(Event::Paste),
                    _ => None,
                }
            }
            _ => None,
        };
        text.map(|text| Event::Text(text.into())).into_iter().chain(key).chain(clipboard).collect()
    }
}

#[cfg(test)]
mod tests {
    use bevy::input::ButtonState::{self, Pressed, Released};
    use bevy::input::mouse::MouseButtonInput;

    use super::*;

    fn key(logical_key: Key, state: ButtonState) -> WindowEvent {
        let (key_code, window) = (KeyCode::KeyA, Entity::PLACEHOLDER);
        KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window }.into()
    }

    fn letter(letter: &str) -> WindowEvent {
        key(Key::Character(letter.into()), Pressed)
    }

    /// The text, with `*` for what the pointer did.
    fn as_text(events: Vec<Event>) -> String {
        String::from_iter(events.iter().map(|event| match event {
            Event::Text(text) => text.as_str(),
            Event::PointerGone => "*",
            _ => "",
        }))
    }

    #[test]
    fn a_shortcut_in_the_same_frame_neither_types_nor_swallows_a_letter() {
        let [down, up] = [Pressed, Released].map(|state| key(Key::Control, state));
        let window_events = [letter("a"), down.clone(), letter("s"), up, letter("b"), down];
        assert_eq!(as_text(Keyboard::default().merge(window_events.iter(), Vec::new())), "ab");
    }

    #[test]
    fn a_click_waits_a_frame_for_the_letters_before_it() {
        let (button, window) = (MouseButton::Left, Entity::PLACEHOLDER);
        let window_events =
            [letter("a"), MouseButtonInput { button, state: Pressed, window }.into(), letter("b")];
        let mut keyboard = Keyboard::default();
        assert_eq!(as_text(keyboard.merge(window_events.iter(), vec![Event::PointerGone])), "a");
        assert_eq!(as_text(keyboard.merge([].iter(), Vec::new())), "*b");
        let events = keyboard.merge(window_events[1..].iter(), vec![Event::PointerGone]);
        assert_eq!(as_text(events), "*b");
    }
}
