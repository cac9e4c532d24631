//! Noticing that an edit has taken a key away, and so unlocked a gate somewhere else.

use undercroft::Layout;
use undercroft::layout::{KeyId, Side};

/// Each gate that needs a key, with its level.
pub(super) struct Locks(Vec<(KeyId, usize, Side)>);

impl Locks {
    pub fn of(levels: &Layout) -> Self {
        let locks = levels.iter().enumerate().flat_map(|(level, layout)| {
            layout.gates().iter().filter_map(move |gate| Some((gate.key?, level, gate.side())))
        });
        Self(locks.collect())
    }

    /// What to tell the user, if any of those gates still stands in `levels` and its key has gone.
    pub fn lost_in(&self, levels: &Layout) -> Option<String> {
        let is_lost = |&&(id, level, side): &&(KeyId, usize, Side)| {
            levels.get(level).and_then(|it| it.gate_on(side)).is_some_and(|it| it.key.is_none())
                && !levels.iter().flat_map(|it| it.keys()).any(|key| key.id == id)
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
    fn erasing_the_room_of_a_key_is_told_and_removing_its_gate_is_not() {
        let mut recipe = Recipe::new(Generator::Rooms);
        recipe.set(Setting::Locks, Some(1)).unwrap();
        let levels = undercroft::generate::generate(&recipe).unwrap();
        let told = |edit| {
            let mut edited = levels.clone();
            History::default().apply(&mut edited, edit).unwrap();
            Locks::of(&levels).lost_in(&edited)
        };
        let (layout, key) = (&levels[0], levels[0].keys()[0]);
        let room = layout.room_at(key.cell).unwrap();
        assert!(told(Edit::Erase(room.cells.clone())).unwrap().starts_with("Key A has gone"));
        assert_eq!(told(Edit::Erase(vec![key.cell])), None);
        let gate = layout.gates().iter().find(|gate| gate.key == Some(key.id)).unwrap();
        assert_eq!(told(Edit::ToggleGateOn(gate.side())), None);
    }
}
