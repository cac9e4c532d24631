//! A player who knows only the rules of the game, and tries everything: each step from each cell,
//! with each set of keys that could have been picked up or walked past.

use std::collections::{BTreeSet, HashMap};

use undercroft::layout::{KeyId, Place};
use undercroft::{Facing, Layout};

/// Where the player stands, and a bit for each key in hand.
type State = (Place, u32);

pub struct Player {
    dungeon: Layout,
    states: Vec<State>,
    /// For each state, those that lead to it.
    before: Vec<Vec<usize>>,
}

impl Player {
    pub fn in_dungeon(layout: &Layout) -> Self {
        let mut dungeon = layout.clone();
        dungeon.set_all_gates_open(true);
        let first = (dungeon.start().unwrap(), 0);
        let mut player = Self { dungeon, states: vec![first], before: vec![Vec::new()] };
        let (mut numbers, mut next) = (HashMap::from([(first, 0)]), 0);
        while let Some(&state) = player.states.get(next) {
            for onward in player.moves(state) {
                let number = *numbers.entry(onward).or_insert_with(|| {
                    player.states.push(onward);
                    player.before.push(Vec::new());
                    player.states.len() - 1
                });
                player.before[number].push(next);
            }
            next += 1;
        }
        player
    }

    fn moves(&self, (at, held): State) -> Vec<State> {
        let level = &self.dungeon[at.level];
        let mut moves = Vec::new();
        for side in Facing::ALL.map(|facing| at.cell.side(facing)) {
            let is_let_through = level.gate_on(side).is_none_or(|gate| {
                (!gate.is_one_way || gate.cell == at.cell)
                    && gate.key.is_none_or(|key| held & 1 << key.0 != 0)
            });
            if level.can_cross(side) && is_let_through {
                moves.push((side.beyond().on(at.level), held));
            }
        }
        let lying = level.keys().iter().filter(|key| key.cell == at.cell);
        moves.extend(lying.map(|key| (at, held | 1 << key.id.0)));
        moves
    }

    /// For each state, whether the player can go on from it to stand at `goal`.
    fn can_get_to(&self, goal: Place) -> Vec<bool> {
        let mut can = vec![false; self.states.len()];
        let mut pending =
            Vec::from_iter((0..can.len()).filter(|&state| self.states[state].0 == goal));
        while let Some(state) = pending.pop() {
            if !std::mem::replace(&mut can[state], true) {
                pending.extend(&self.before[state]);
            }
        }
        can
    }

    /// The keys of the gates before which the player may stand, with no way to the other side.
    pub fn barred_by(&self) -> BTreeSet<KeyId> {
        let mut keys = BTreeSet::new();
        for (index, level) in self.dungeon.iter().enumerate() {
            for gate in level.gates().iter().filter(|gate| gate.key.is_some()) {
                let back = (!gate.is_one_way).then(|| gate.side().flipped());
                for side in [gate.side()].into_iter().chain(back) {
                    let can = self.can_get_to(side.beyond().on(index));
                    let mut here = self.states.iter().zip(can);
                    if here.any(|(state, can)| state.0 == side.cell.on(index) && !can) {
                        keys.extend(gate.key);
                    }
                }
            }
        }
        keys
    }

    /// Whether the boss can be reached from wherever the player has got to before meeting it.
    pub fn always_wins(&self) -> bool {
        let boss = self.dungeon.boss().unwrap();
        let lair = &self.dungeon[boss.level].boss_room().unwrap().cells;
        let can = self.can_get_to(boss);
        let mut pending = Vec::from_iter((0..can.len()).filter(|&state| !can[state]));
        let mut seen = BTreeSet::new();
        // Goes back from each lost state, to see if it was reached without entering the boss room.
        while let Some(state) = pending.pop() {
            let at = self.states[state].0;
            if !(at.level == boss.level && lair.contains(&at.cell)) && seen.insert(state) {
                pending.extend(&self.before[state]);
            }
        }
        !seen.contains(&0)
    }
}
