//! The dungeon that is in the tree: its game, and the nodes that show it.

use std::collections::BTreeSet;
use std::sync::Arc;

use godot::classes::{NavigationRegion3D, NavigationServer3D};
use godot::prelude::*;
use undercroft::Layout;
use undercroft::layout::{LevelSide, Region};
use undercroft::play::{Game, GameEvent};
use undercroft::scene::{LightMap, Scene};

use crate::nodes::{GateNode, Nodes, Style, image_of};
use crate::task::Task;

/// A region has joined the navigation map when the map comes this near to its corner, in metres.
const ON_THE_MAP: f32 = 0.01;

pub struct Standing {
    pub game: Game,
    pub nodes: Nodes,
    pub scene: Arc<Scene>,
    /// The layout with its gates as they started.
    pub layout: Layout,
    /// The squares whose light is out of date, and the one that is being baked again.
    stale: BTreeSet<usize>,
    baking: Option<Task<(usize, LightMap)>>,
    /// The regions that have yet to join the navigation map.
    joining: Vec<Gd<NavigationRegion3D>>,
}

impl Standing {
    pub fn new(layout: Layout, scene: Arc<Scene>, nodes: Nodes) -> Self {
        let game = Game::new(layout.clone(), scene.kit.clone());
        let joining = nodes.regions.clone();
        Self { game, nodes, scene, layout, stale: BTreeSet::new(), baking: None, joining }
    }

    pub fn style(&self) -> &Style {
        &self.nodes.style
    }

    pub fn gate_at(&self, at: LevelSide) -> Option<&GateNode> {
        self.nodes.gates.iter().find(|gate| gate.at == at && gate.node.is_instance_valid())
    }

    /// The gate that `node` is, or is a part of.
    pub fn gate_of(&self, node: &Gd<Node>) -> Option<LevelSide> {
        let is_within = |gate: &&GateNode| {
            gate.node.is_instance_valid()
                && (gate.node.instance_id() == node.instance_id() || gate.node.is_ancestor_of(node))
        };
        self.nodes.gates.iter().find(is_within).map(|gate| gate.at)
    }

    /// Hides a key that was taken, and notes where the light must change.
    pub fn show(&mut self, event: GameEvent) {
        match event {
            GameEvent::KeyTaken(_, key) => {
                if let Some(mut node) = self.nodes.keys.remove(&key).filter(Gd::is_instance_valid) {
                    node.queue_free();
                }
            }
            GameEvent::GateMoved(at, _) => {
                self.stale.extend(self.scene.squares_lit_from(at.level, at.side.cell.into()));
            }
            GameEvent::FightChanged(_) => {
                let Some(boss) = self.layout.boss() else { return };
                for &cell in self.layout.room_at(boss).into_iter().flat_map(|room| &room.cells) {
                    self.stale.extend(self.scene.squares_lit_from(boss.level, Region::from(cell)));
                }
            }
            GameEvent::RoomEntered(..) | GameEvent::RoomLeft(..) => {}
        }
    }

    /// Shows the light that has been baked, and starts on the next square that is out of date.
    pub fn relight(&mut self) {
        if let Some(task) = &self.baking {
            let Some(result) = task.result() else { return };
            if let Ok((square, map)) = result {
                self.nodes.light_maps[square].update(&image_of(&map));
            }
        }
        self.baking = self.stale.pop_first().map(|square| {
            let (scene, layout) = (self.scene.clone(), self.game.layout().clone());
            let is_sealed = self.game.fight().is_on();
            Task::start(move || Ok((square, scene.light_of(square, &layout, is_sealed))))
        });
    }

    /// Returns `true` once, when the last region has joined the map. Godot builds that in the background.
    pub fn has_just_become_navigable(&mut self) -> bool {
        if self.joining.is_empty() {
            return false;
        }
        // Each question searches the whole map, so only one is asked in a frame.
        self.joining.pop_if(|region| !region.is_instance_valid() || is_on_map(region));
        self.joining.is_empty()
    }
}

fn is_on_map(region: &Gd<NavigationRegion3D>) -> bool {
    let (server, map) = (NavigationServer3D::singleton(), region.get_navigation_map());
    let corner = region.get_navigation_mesh().and_then(|mesh| mesh.get_vertices().get(0));
    let corner = region.to_global(corner.unwrap_or_default());
    map.is_valid()
        && server.map_get_iteration_id(map) > 0
        && server.map_get_closest_point(map, corner).distance_to(corner) < ON_THE_MAP
}
