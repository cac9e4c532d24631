//! Detects that an edit has removed a key, and so unlocked a gate somewhere else.

use undercroft::layout::{KeyId, Layout, Level, Side};

use crate::viewer::window::gates::all_gates;

/// Each gate that needs a key, with its level.
pub(super) struct Locks(Vec<(KeyId, usize, Side)>);

impl Locks {
    pub fn of(layout: &Layout) -> Self {
        let locks =
            all_gates(layout).filter_map(|(level, gate)| Some((gate.key?, level, gate.side())));
        Self(locks.collect())
    }

    /// A warning, if any of these gates is still in `layout` and its key has gone.
    pub fn lost_in(&self, layout: &Layout) -> Option<String> {
        let is_lost = |&&(id, level, side): &&(KeyId, usize, Side)| {
            let gate = layout.get(level).and_then(|level| level.gate_on(side));
            gate.is_some_and(|gate| gate.key.is_none())
                && !layout.iter().flat_map(Level::keys).any(|key| key.id == id)
        };
        let mut lost = Vec::from_iter(self.0.iter().filter(is_lost).map(|lock| lock.0));
        lost.sort_unstable();
        lost.dedup();
        let labels = Vec::from_iter(lost.iter().map(|id| id.label()));
        match &labels[..] {
            [] => None,
            [one] => Some(format!(
                "Key {one} has gone, so what it locked is now unlocked. Undo brings it back."
            )),
            several => Some(format!(
                "Keys {} have gone, so what they locked is now unlocked. Undo brings them back.",
                several.join(", ")
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use undercroft::edit::{Edit, History};
    use undercroft::recipe::{Generator, Recipe, Setting};

    use super::*;

    #[test]
    fn erasing_the_room_of_a_key_is_reported_and_removing_its_gate_is_not() {
        let mut recipe = Recipe::new(Generator::Rooms);
        recipe.set(Setting::Locks, Some(1)).unwrap();
        let layout = undercroft::generate::generate(&recipe).unwrap();
        let warning = |edit| {
            let mut edited = layout.clone();
            History::default().apply(&mut edited, edit).unwrap();
            Locks::of(&layout).lost_in(&edited)
        };
        let (top, key) = (&layout[0], layout[0].keys()[0]);
        let room = top.room_at(key.cell).unwrap();
        assert!(warning(Edit::Erase(room.cells.clone())).unwrap().starts_with("Key A has gone"));
        assert_eq!(warning(Edit::Erase(vec![key.cell])), None);
        let gate = top.gates().iter().find(|gate| gate.key == Some(key.id)).unwrap();
        assert_eq!(warning(Edit::ToggleGateOn(gate.side())), None);
    }
}
