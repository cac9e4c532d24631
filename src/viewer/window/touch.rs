//! Touch input. One finger acts as the mouse, until a second joins it.

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;

/// A finger that moves further than this many pixels is dragging, not tapping.
pub const TAP_TOLERANCE: f32 = 16.0;

/// What a mouse does, or a finger in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Move(Vec2),
    Press,
    Release,
    Leave,
}

#[derive(Resource, Default)]
pub struct TouchState {
    /// Whether the screen has been touched since a mouse button was last pressed.
    pub is_in_use: bool,
    count: usize,
    first: FirstFinger,
}

#[derive(Clone, Copy, Default)]
enum FirstFinger {
    #[default]
    None,
    /// The press is sent only once the finger moves or lifts, so that starting a pinch paints nothing.
    Resting(Vec2),
    Dragging,
}

impl TouchState {
    pub fn is_multi_touch(&self) -> bool {
        self.count > 1
    }

    /// The mouse gestures that `touch` stands for.
    pub fn follow(&mut self, touch: &TouchInput) -> Vec<Gesture> {
        use Gesture::{Move, Press, Release};
        use TouchPhase::{Canceled, Ended, Moved, Started};
        let here = touch.position;
        self.is_in_use = true;
        match touch.phase {
            Started => self.count += 1,
            Ended | Canceled => self.count = self.count.saturating_sub(1),
            Moved => {}
        }
        let (first, gestures) = match (self.first, touch.phase) {
            (_, Started) if self.count == 1 => (FirstFinger::Resting(here), vec![Move(here)]),
            (FirstFinger::Resting(at), Moved) if at.distance(here) <= TAP_TOLERANCE => {
                (self.first, vec![])
            }
            (FirstFinger::Resting(_), Moved) => (FirstFinger::Dragging, vec![Press, Move(here)]),
            (FirstFinger::Resting(_), Ended) => (FirstFinger::None, vec![Press, Release]),
            (FirstFinger::Dragging, Moved) => (FirstFinger::Dragging, vec![Move(here)]),
            (FirstFinger::Dragging, _) => (FirstFinger::None, vec![Release]),
            _ => (FirstFinger::None, vec![]),
        };
        self.first = first;
        gestures
    }
}

#[cfg(test)]
mod tests {
    use TouchPhase::{Ended, Moved, Started};

    use super::Gesture::{Move, Press, Release};
    use super::*;

    #[test]
    fn a_tap_clicks_a_drag_drags_and_a_pinch_does_neither() {
        let mut touch_state = TouchState::default();
        let mut gestures = |touches: &[(u64, TouchPhase, f32)]| {
            let input = |&(id, phase, x)| {
                let (position, window) = (vec2(x, 0.0), Entity::PLACEHOLDER);
                TouchInput { phase, position, window, force: None, id }
            };
            Vec::from_iter(touches.iter().flat_map(|touch| touch_state.follow(&input(touch))))
        };
        let to = |x| Move(vec2(x, 0.0));
        let pinch = [(1, Started, 0.0), (2, Started, 9.0), (1, Moved, 50.0), (2, Ended, 9.0)];
        assert_eq!(gestures(&pinch), [to(0.0)]);
        assert_eq!(gestures(&[(1, Moved, 90.0), (1, Ended, 90.0)]), []);
        let tap = [(3, Started, 0.0), (3, Moved, 3.0), (3, Ended, 3.0)];
        assert_eq!(gestures(&tap), [to(0.0), Press, Release]);
        let drag = [(4, Started, 0.0), (4, Moved, 30.0), (4, Ended, 30.0)];
        assert_eq!(gestures(&drag), [to(0.0), Press, to(30.0), Release]);
    }
}
