//! A finger that moves up or down the panel scrolls it, whichever control it began on.

use bevy::prelude::*;
use bevy_egui::egui::{self, Event, MouseWheelUnit, Pos2, TouchPhase};

use crate::viewer::window::touch::TAP_TOLERANCE;

#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub enum Swipe {
    #[default]
    None,
    /// A finger is down here. The control under it gets no event until it lifts, or moves sideways.
    Undecided(Pos2),
    /// The finger was last at this height.
    Scrolling(f32),
}

impl Swipe {
    /// Translates `events` for egui. The panel is everything outside `stage`.
    pub(super) fn follow(&mut self, events: Vec<Event>, stage: Rect) -> Vec<Event> {
        let is_finger = events.iter().any(|event| matches!(event, Event::Touch { .. }));
        let mut translated = Vec::new();
        for event in events {
            match (*self, &event) {
                (Self::None, &Event::PointerButton { pos, pressed: true, .. })
                    if is_finger && !stage.contains(vec2(pos.x, pos.y)) =>
                {
                    *self = Self::Undecided(pos);
                }
                (Self::Undecided(from), &Event::PointerMoved(to)) => {
                    let moved = (to - from).abs();
                    if moved.y > TAP_TOLERANCE && moved.y > moved.x {
                        *self = Self::Scrolling(to.y);
                        translated.push(wheel(TouchPhase::Start, 0.0));
                        translated.push(wheel(TouchPhase::Move, to.y - from.y));
                    } else if moved.x > TAP_TOLERANCE {
                        *self = Self::None;
                        // The move is dropped, or egui would place the press at its end.
                        translated.push(button(from, true));
                    }
                }
                (Self::Undecided(at), Event::PointerButton { pressed: false, .. }) => {
                    *self = Self::None;
                    translated.extend([button(at, true), button(at, false)]);
                }
                (Self::Scrolling(last), &Event::PointerMoved(to)) => {
                    *self = Self::Scrolling(to.y);
                    translated.push(wheel(TouchPhase::Move, to.y - last));
                }
                (Self::Scrolling(_), Event::PointerButton { .. }) => {}
                // The pointer is left on the panel, which scrolls only while it is there.
                (Self::Scrolling(_), Event::PointerGone) => *self = Self::None,
                (Self::Undecided(_), Event::PointerGone) => {
                    *self = Self::None;
                    translated.push(event);
                }
                _ => translated.push(event),
            }
        }
        translated
    }
}

fn button(pos: Pos2, pressed: bool) -> Event {
    let button = egui::PointerButton::Primary;
    Event::PointerButton { pos, button, pressed, modifiers: default() }
}

fn wheel(phase: TouchPhase, down: f32) -> Event {
    let (unit, delta) = (MouseWheelUnit::Point, egui::vec2(0.0, down));
    Event::MouseWheel { unit, delta, phase, modifiers: default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Drags a finger from a number field in a list. Returns that number, how far the list has
    /// scrolled, and whether the field was tapped.
    fn swiped(step: egui::Vec2) -> (u32, f32, bool) {
        let (context, mut swipe) = (egui::Context::default(), Swipe::default());
        let (mut value, mut scrolled, mut is_tapped) = (50, 0.0, false);
        let at = |steps: u8| egui::pos2(12.0, 8.0) + step * f32::from(steps);
        let moves = (1..=4).map(|steps| vec![Event::PointerMoved(at(steps))]);
        let frames = [vec![], vec![], vec![Event::PointerMoved(at(0)), button(at(0), true)]]
            .into_iter()
            .chain(moves)
            .chain([vec![button(at(4), false), Event::PointerGone], vec![]]);
        for mut events in frames {
            let (device_id, id, phase) =
                (egui::TouchDeviceId(0), egui::TouchId(0), TouchPhase::Move);
            events.push(Event::Touch { device_id, id, phase, pos: at(0), force: None });
            let events = swipe.follow(events, Rect::new(300.0, 0.0, 600.0, 600.0));
            _ = context.run_ui(egui::RawInput { events, ..default() }, |ui| {
                let list = egui::ScrollArea::vertical().max_height(200.0).show(ui, |ui| {
                    is_tapped |= ui.add(egui::DragValue::new(&mut value)).clicked();
                    ui.add_space(1000.0);
                });
                scrolled = list.state.offset.y;
            });
        }
        (value, scrolled, is_tapped)
    }

    #[test]
    fn a_swipe_that_begins_on_a_number_scrolls_and_only_a_sideways_one_changes_it() {
        assert_eq!(swiped(egui::vec2(2.0, -20.0)), (50, 80.0, false));
        assert_eq!(swiped(egui::vec2(1.0, 1.0)), (50, 0.0, true));
        let (value, scrolled, _) = swiped(egui::vec2(20.0, 2.0));
        assert!(value > 50 && scrolled == 0.0, "{value}, {scrolled}");
    }
}
