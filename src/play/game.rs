//! A dungeon that is being played, for an engine that moves the players itself.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use super::gate_motion::seconds_to_move;
use super::{BossFight, Fight, KeyRing, Refusal, Stance};
use crate::kit::Kit;
use crate::layout::{GateKind, KeyId, Layout, LevelSide, RoomId};

/// Any number by which an engine tells its players apart.
pub type PlayerId = i64;

/// Something that has happened in a [`Game`]. A wide gate is named by its first side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameEvent {
    /// A player has picked up a key, which no one else will get.
    KeyTaken(PlayerId, KeyId),
    /// A player has come into this room of this level, or has begun in it.
    RoomEntered(PlayerId, usize, RoomId),
    /// A player has left this room of this level.
    RoomLeft(PlayerId, usize, RoomId),
    /// A gate starts to open, if `true`, or to close.
    GateMoved(LevelSide, bool),
    /// The boss fight stands like this now.
    FightChanged(BossFight),
}

/// Applies the rules for keys, gates and the boss room. Tell it where the players are in each
/// frame, and then show its [events](Self::take_events).
///
/// ```
/// use undercroft::play::{Game, GameEvent};
/// use undercroft::{Kit, Recipe, generate::generate};
///
/// let (layout, kit) = (generate(&Recipe::default())?, Kit::built_in("stone")?);
/// let start = layout.position_of(layout.start().unwrap(), &kit);
/// let mut game = Game::new(layout, kit);
/// game.update(1.0 / 60.0, &[(7, start)], 0.4);
/// assert!(matches!(game.take_events()[..], [GameEvent::RoomEntered(7, ..)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Game {
    layout: Layout,
    kit: Kit,
    fight: Fight,
    /// How long the fight has stood as it does.
    seconds_in_state: f32,
    keys: BTreeMap<PlayerId, KeyRing>,
    taken: BTreeSet<KeyId>,
    rooms: BTreeMap<PlayerId, (usize, RoomId)>,
    events: Vec<GameEvent>,
}

impl Game {
    /// A game in which nothing has happened yet.
    pub fn new(layout: Layout, kit: Kit) -> Self {
        let (fight, seconds_in_state, keys, taken, rooms, events) = Default::default();
        Self { layout, kit, fight, seconds_in_state, keys, taken, rooms, events }
    }

    /// The layout, with its gates as they are now.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// How the boss fight stands.
    pub fn fight(&self) -> BossFight {
        self.fight.state()
    }

    /// The keys that `player` carries, which the game may change.
    pub fn keys_of(&mut self, player: PlayerId) -> &mut KeyRing {
        self.keys.entry(player).or_default()
    }

    /// What has happened since this was last called, in order.
    pub fn take_events(&mut self) -> Vec<GameEvent> {
        std::mem::take(&mut self.events)
    }

    /// Lets `seconds` pass, with each player at its position. No boss gate shuts within `radius` of one.
    pub fn update(&mut self, seconds: f32, players: &[(PlayerId, Vec3)], radius: f32) {
        let inside = Vec::from_iter(
            players.iter().filter_map(|&(player, at)| Some((player, self.stance(at)?))),
        );
        self.change_rooms(&inside);
        for &(player, stance) in &inside {
            for key in stance.keys_in_reach(&self.layout, &self.kit) {
                if self.taken.insert(key.id) {
                    self.keys.entry(player).or_default().add(key.id);
                    self.events.push(GameEvent::KeyTaken(player, key.id));
                }
            }
        }
        self.seconds_in_state += seconds;
        let gates_at_rest = self.seconds_in_state >= seconds_to_move(GateKind::Boss);
        let party = Vec::from_iter(inside.iter().map(|&(_, stance)| (stance, radius)));
        self.set_fight(self.fight.next((&self.layout, &self.kit), &party, gates_at_rest));
    }

    /// The nearest gate that is within about a cell of `position`, and not behind a wall.
    pub fn gate_in_reach(&self, position: Vec3) -> Option<LevelSide> {
        let stance = self.stance(position)?;
        Some(stance.gate_in_reach(&self.layout, &self.kit)?.first_side().on(stance.place.level))
    }

    /// Opens a gate for `player`, who stands at `position`, unless the rules refuse.
    pub fn open_gate(
        &mut self,
        at: LevelSide,
        player: PlayerId,
        position: Vec3,
    ) -> Result<(), Refusal> {
        let gate = self.layout.get(at.level).and_then(|level| level.gate_on(at.side));
        let Some(gate) = gate.filter(|gate| !gate.open) else { return Ok(()) };
        if self.fight.seals(gate, at.level, &self.layout, &self.kit) {
            return Err(Refusal::Sealed);
        }
        self.keys.entry(player).or_default().try_gate(gate, position, &self.kit)?;
        self.set_gate_open(at, true);
        Ok(())
    }

    /// Opens or closes a gate, whatever the rules say.
    pub fn set_gate_open(&mut self, at: LevelSide, open: bool) {
        let gate = self.layout.get(at.level).and_then(|level| level.gate_on(at.side));
        if let Some(side) = gate.filter(|gate| gate.open != open).map(|gate| gate.first_side()) {
            self.layout.set_gate_open(at.level, side, open);
            self.events.push(GameEvent::GateMoved(side.on(at.level), open));
        }
    }

    /// Wins the boss fight. The gates that it shut open again, and stay so.
    pub fn defeat_boss(&mut self) {
        self.set_fight(BossFight::Won);
    }

    fn stance(&self, position: Vec3) -> Option<Stance> {
        let stance = Stance::at(position, &self.layout, &self.kit);
        stance.height_over_floor(&self.layout, &self.kit).map(|_| stance)
    }

    fn change_rooms(&mut self, players: &[(PlayerId, Stance)]) {
        let now = BTreeMap::from_iter(players.iter().filter_map(|&(player, stance)| {
            Some((player, (stance.place.level, self.layout.room_at(stance.place)?.id)))
        }));
        for (&player, &(level, room)) in &self.rooms {
            if now.get(&player) != Some(&(level, room)) {
                self.events.push(GameEvent::RoomLeft(player, level, room));
            }
        }
        for (&player, &(level, room)) in &now {
            if self.rooms.get(&player) != Some(&(level, room)) {
                self.events.push(GameEvent::RoomEntered(player, level, room));
            }
        }
        self.rooms = now;
    }

    fn set_fight(&mut self, next: BossFight) {
        if next != self.fight.state() {
            let moved = self.fight.set(next, &mut self.layout, &self.kit);
            self.events.extend(moved.iter().map(|&at| GameEvent::GateMoved(at, !next.is_on())));
            self.events.push(GameEvent::FightChanged(next));
            self.seconds_in_state = 0.0;
        }
    }
}
