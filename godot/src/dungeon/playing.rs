//! Tells the game where the players are, and turns its events into movement and signals.

use godot::prelude::*;
use undercroft::assembly::Body;
use undercroft::glam::Vec3;
use undercroft::layout::LevelSide;
use undercroft::play::{BossFight, Game, GameEvent, PlayerId};

use super::UndercroftDungeon;

pub fn id_of(player: &Gd<Node3D>) -> PlayerId {
    player.instance_id().to_i64()
}

pub fn number_of(fight: BossFight) -> i32 {
    match fight {
        BossFight::Closing => UndercroftDungeon::FIGHT_CLOSING,
        BossFight::Sealed => UndercroftDungeon::FIGHT_SEALED,
        BossFight::Won => UndercroftDungeon::FIGHT_WON,
        _ => UndercroftDungeon::FIGHT_WAITING,
    }
}

impl UndercroftDungeon {
    pub(super) fn apply_rules(&mut self) {
        let Some(standing) = self.standing.as_ref().filter(|_| !self.is_swapping) else { return };
        let radius = Body::of(&standing.scene.kit, self.options()).radius;
        let group = self.base().get_tree().get_nodes_in_group(&self.player_group);
        let players = group.iter_shared().filter_map(|node| node.try_cast::<Node3D>().ok());
        let players =
            Vec::from_iter(players.map(|player| (id_of(&player), self.position_of(&player))));
        let seconds = self.base().get_physics_process_delta_time() as f32;
        self.with_game(|game| game.update(seconds, &players, radius));
    }

    /// Where `node` is, in the space of the dungeon.
    pub(super) fn position_of(&self, node: &Gd<Node3D>) -> Vec3 {
        self.base().to_local(node.get_global_position()).to_array().into()
    }

    pub(super) fn spawn(&self, name: &str) -> Option<Gd<Node3D>> {
        self.standing
            .as_ref()?
            .nodes
            .spawns
            .get(name)
            .filter(|node| node.is_instance_valid())
            .cloned()
    }

    /// Does something to the game, if there is one, and then shows what came of it.
    pub(super) fn with_game<T>(&mut self, act: impl FnOnce(&mut Game) -> T) -> Option<T> {
        let game = &mut self.standing.as_mut()?.game;
        let result = act(game);
        for event in game.take_events() {
            self.announce(event);
        }
        Some(result)
    }

    /// The same, for the gate that `node` is or is a part of.
    pub(super) fn with_gate<T>(
        &mut self,
        node: &Gd<Node>,
        act: impl FnOnce(&mut Game, LevelSide) -> T,
    ) -> Option<T> {
        let Some(at) = self.standing.as_ref().and_then(|standing| standing.gate_of(node)) else {
            godot_error!("{} is not a gate of {}", node.get_name(), self.base().get_name());
            return None;
        };
        self.with_game(|game| act(game, at))
    }

    /// Does nothing more if a node that the event is about has been freed.
    fn announce(&mut self, event: GameEvent) -> Option<()> {
        let standing = self.standing.as_mut()?;
        standing.show(event);
        let player = |id| Gd::<Node3D>::try_from_instance_id(InstanceId::try_from_i64(id)?).ok();
        let room = |level, id| {
            standing.nodes.rooms.get(&(level, id)).filter(|room| room.is_instance_valid()).cloned()
        };
        match event {
            GameEvent::KeyTaken(who, key) => {
                self.signals().key_taken().emit(&player(who)?, i64::from(key.0))
            }
            GameEvent::RoomEntered(who, level, id) => {
                let room = room(level, id)?;
                self.signals().room_entered().emit(&player(who)?, &room);
            }
            GameEvent::RoomLeft(who, level, id) => {
                let room = room(level, id)?;
                self.signals().room_left().emit(&player(who)?, &room);
            }
            GameEvent::GateMoved(at, opens) => {
                let mut gate = standing.gate_at(at)?.clone();
                self.reentrant(|| gate.start_moving(opens));
                self.signals().gate_moved().emit(&gate.node, opens);
            }
            GameEvent::FightChanged(fight) => self.signals().fight_changed().emit(number_of(fight)),
        }
        Some(())
    }
}
