//! Turns a finished drawing of a flow into levels: floor, walls, stairs, gates and room contents.

use std::sync::Arc;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::drawing::{Drawing, Placement};
use super::graph::Node;
use crate::generate::shapes::Corner;
use crate::layout::{
    Cell, Facing, Gate, GateKind, Grid, Key, KeyId, Layout, Level, LevelError, Marker, Note,
    PartitionKind, Prop, RoomDetails, RoomId, RoomRole, Side, Stairs, dressing_seed_of,
};
use crate::recipe::flow::{Flow, Mark, Room};
use crate::recipe::{Recipe, Setting};

/// The kit of a cave room that states none.
const CAVE_KIT: &str = "cave";

pub(super) struct Builder<'a> {
    recipe: &'a Recipe,
    pub flow: &'a Flow,
    drawing: &'a Drawing<'a>,
    pub room_levels: &'a [usize],
    /// The offset from the drawing's coordinates to the map's.
    offset: (i32, i32),
    pub layout: Layout,
}

impl<'a> Builder<'a> {
    /// Starts each level as a copy of `rock`. The drawing will be centred in it.
    pub fn new(
        recipe: &'a Recipe,
        flow: &'a Flow,
        drawing: &'a Drawing,
        room_levels: &'a [usize],
        rock: &Level,
    ) -> Self {
        let bounds = drawing.bounds();
        let dx = (rock.width() as i32 - bounds.width()) / 2 - bounds.min.x;
        let dy = (rock.height() as i32 - bounds.height()) / 2 - bounds.min.y;
        let mut decor = recipe.decor.as_ref().clone();
        for rule in &mut decor.purposes {
            let is_used = flow.rooms.iter().any(|room| room.purpose.as_ref() == Some(&rule.name));
            rule.random = rule.random.or(is_used.then_some(false));
        }
        let decor = Arc::new(decor);
        let lowest = drawing.graph.edges.iter().map(|edge| edge.level).max().unwrap_or(0);
        let blank_levels = (0..=lowest).map(|index| {
            let mut level = rock.clone();
            level.dressing_seed = dressing_seed_of(index, recipe.seed);
            level.recipe = (index == 0).then(|| recipe.clone());
            level.design.decor = decor.clone();
            Arc::new(level)
        });
        let layout = Layout { levels: blank_levels.collect() };
        Self { recipe, flow, drawing, room_levels, offset: (dx, dy), layout }
    }

    pub fn placement(&self, node: usize) -> Placement {
        let placement = self.drawing.placements[node].clone().expect("every node is placed");
        let offset = (placement.offset.0 + self.offset.0, placement.offset.1 + self.offset.1);
        Placement { offset, ..placement }
    }

    fn door(&self, node: usize, edge: usize) -> Side {
        let door = self.drawing.door(node, edge).expect("every edge is routed");
        door.cell.offset(self.offset.0, self.offset.1).side(door.facing)
    }

    pub fn add_rooms(&mut self) {
        for (index, room) in self.flow.rooms.iter().enumerate() {
            let cells = self.placement(index).floor().collect();
            let level = self.layout.level_mut(self.room_levels[index]);
            let Some(id) = level.add_room(room.role, cells) else { continue };
            level.rooms[id.dense_index()].set_details(RoomDetails {
                name: Some(room.stated.name.clone()),
                purpose: room.purpose.clone(),
                kit: room.stated.kit.clone().or_else(|| room.is_cave.then(|| CAVE_KIT.into())),
                leads_on: room.role == RoomRole::Boss && leads_on(self.flow, index),
                ..RoomDetails::default()
            });
        }
    }

    /// Digs every edge's passage, and walls off each node and passage except at its doors.
    pub fn add_passages(&mut self) {
        let (graph, (dx, dy)) = (self.drawing.graph, self.offset);
        for level_index in 0..self.layout.count() {
            let level = &self.layout[level_index];
            let mut owners = Grid::new(level.width(), level.height(), None);
            let mut doors = Vec::new();
            let edges = graph.edges.iter().enumerate();
            for (index, edge) in edges.filter(|(_, edge)| edge.level == level_index) {
                for cell in self.drawing.routes[index].iter().flat_map(|route| &route.cells) {
                    owners[cell.offset(dx, dy)] = Some(graph.nodes.len() + index);
                }
                for node in edge.ends {
                    let door = self.door(node, index);
                    doors.extend((0..edge.width).map(|lane| door.along(lane.into())));
                    let mut claim = |cell: Cell| owners[cell] = Some(node);
                    match graph.nodes[node] {
                        Node::Stairs => claim(door.cell),
                        _ => self.placement(node).floor().for_each(claim),
                    }
                }
            }
            let level = self.layout.level_mut(level_index);
            for cell in level.region().cells().filter(|&cell| owners[cell].is_some()) {
                level.floor[cell] = true;
                for side in [Facing::North, Facing::West].map(|facing| cell.side(facing)) {
                    if owners[side.beyond()].is_some_and(|other| Some(other) != owners[cell]) {
                        level.set_partition(side, Some(PartitionKind::Wall));
                    }
                }
            }
            for door in doors {
                level.set_partition(door, None);
            }
        }
    }

    pub fn add_stairs(&mut self) -> Result<(), LevelError> {
        let graph = self.drawing.graph;
        for node in (0..graph.nodes.len()).filter(|&node| graph.nodes[node] == Node::Stairs) {
            let landing = |&edge: &usize| self.door(node, edge).cell.on(graph.edges[edge].level);
            let mut landings = Vec::from_iter(self.drawing.edges_of(node).iter().map(landing));
            landings.sort_unstable();
            self.layout.add_stairs(Stairs::new(landings[0], landings[1]))?;
        }
        Ok(())
    }

    /// A link's gate goes at the door of the boss room, or else of the room that the gate guards.
    pub fn add_gates(&mut self, rng: &mut ChaCha8Rng) {
        let (flow, edges) = (self.flow, &self.drawing.graph.edges);
        let without =
            |key| flow.play(flow.start, flow.no_keys(), |link| link.key != Some(key)).rooms;
        let before_lock = Vec::from_iter((0..flow.keys.len()).map(without));
        let depths = flow.depths(flow.start, |link, from| {
            link.gate != Some(GateKind::Secret) || link.ends[0] == from
        });
        let mut gates = vec![Vec::new(); self.layout.count()];
        for (index, link) in flow.links.iter().enumerate() {
            let has_door = rng.random_ratio(self.recipe.effective(Setting::Doors), 100);
            let door = (has_door && link.stated.gate.is_none()).then_some(GateKind::Door);
            let Some(kind) = link.gate.or(door) else { continue };
            let guarded = link.ends.into_iter().max_by_key(|&room| {
                let is_locked_in = link.key.is_some_and(|key| !before_lock[key][room]);
                let depth = depths[room].filter(|_| !link.is_one_way).unwrap_or(u32::MAX);
                (Some(room) == flow.boss, is_locked_in, depth)
            });
            let room = guarded.unwrap_or(link.ends[1]);
            let mut own = self.drawing.edges_of(room).iter().copied();
            let Some(edge) = own.find(|&edge| edges[edge].link == index) else { continue };
            let leads_out = link.is_one_way && room == link.ends[0];
            let side = self.door(room, edge);
            let side = if leads_out { side } else { side.flipped() };
            let gate = Gate::new(side, kind, link.key.map(|key| KeyId(key as u32)));
            let gate = if link.is_one_way { gate.one_way() } else { gate };
            gates[edges[edge].level].extend(gate.row(edges[edge].width));
        }
        for (index, gates) in gates.into_iter().enumerate() {
            self.layout.level_mut(index).set_gates(gates);
        }
    }

    /// Adds keys, notes, props and markers.
    pub fn fill_rooms(&mut self) {
        for (index, room) in self.flow.rooms.iter().enumerate() {
            let placement = self.placement(index);
            let level = self.layout.level_mut(self.room_levels[index]);
            add_marks(level, &placement);
            let keys = (0..).map(KeyId).zip(&self.flow.keys).filter(|(_, key)| key.room == index);
            for (id, key) in keys {
                level.keys.push(Key { id, cell: key_cell(level, &placement) });
                level.design.key_names.extend(key.name.clone().map(|name| (id, name)));
            }
            add_note(level, room, &placement);
        }
        for index in 0..self.layout.count() {
            let level = self.layout.level_mut(index);
            level.keys.sort_unstable_by_key(|key| key.id);
            level.design.props.sort_by_key(|prop| prop.cell);
            level.design.markers.sort();
        }
    }

    /// Moves the walls of round and slanted rooms, and marks the caves and the ways between them.
    pub fn shape_rooms(&mut self) {
        let (flow, graph) = (self.flow, self.drawing.graph);
        for (index, room) in flow.rooms.iter().enumerate() {
            let placement = self.placement(index);
            let level = self.layout.level_mut(self.room_levels[index]);
            placement.floor().for_each(|cell| _ = level.set_cave(cell, room.is_cave));
            let placed = |&own: &Corner| Corner { cell: placement.place(own.cell), ..own };
            for (vertex, shift) in
                placement.footprint.corners.iter().map(placed).flat_map(Corner::shifts)
            {
                level.set_shift(vertex, shift);
            }
        }
        for (index, edge) in graph.edges.iter().enumerate() {
            if flow.links[edge.link].ends.iter().all(|&room| flow.rooms[room].is_cave) {
                let route = self.drawing.routes[index].iter().flat_map(|route| &route.cells);
                let mut cells =
                    Vec::from_iter(route.map(|cell| cell.offset(self.offset.0, self.offset.1)));
                for node in edge.ends {
                    // Of stairs, the landing at the other end is not on this level.
                    let (own, door) = (self.placement(node), self.door(node, index).cell);
                    let is_here = |&cell: &Cell| {
                        graph.nodes[node] != Node::Stairs
                            || cell == door
                            || self.layout[edge.level].is_flight(cell)
                    };
                    cells.extend(own.floor().filter(is_here));
                }
                let level = self.layout.level_mut(edge.level);
                cells.into_iter().for_each(|cell| _ = level.set_cave(cell, true));
            }
        }
        (0..self.layout.count())
            .for_each(|index| self.layout.level_mut(index).straighten_all_faults());
    }

    /// For each level, the rooms whose floor, style or water the designer has stated, sorted.
    pub fn fixed_rooms(&self) -> Vec<Vec<RoomId>> {
        let mut fixed = vec![Vec::new(); self.layout.count()];
        for (room, &level) in self.flow.rooms.iter().zip(self.room_levels) {
            let placed = self.layout[level].room_named(&room.stated.name);
            let is_fixed = room.shape.is_some() || room.style.is_some() || room.states_water();
            fixed[level].extend(placed.filter(|_| is_fixed).map(|placed| placed.id));
        }
        fixed
    }
}

/// Whether the designer has put rooms behind boss gates, or other gates on the boss room.
fn leads_on(flow: &Flow, boss: usize) -> bool {
    let outside = flow.walk(flow.start, |link, _| link.gate != Some(GateKind::Boss));
    let mut own = flow.links.iter().filter(|link| link.ends.contains(&boss));
    (0..flow.rooms.len()).any(|room| room != boss && !outside[room])
        || own.any(|link| link.gate.is_some_and(|kind| kind != GateKind::Boss))
}

/// Adds the props and markers of a room's shape. A prop beside a wall faces away from the wall.
fn add_marks(level: &mut Level, placement: &Placement) {
    for (cell, mark) in &placement.footprint.shape.marks {
        let cell = placement.place(*cell);
        match mark {
            Mark::Water => {}
            Mark::Marker(name) => level.design.markers.push(Marker { cell, name: name.clone() }),
            Mark::Prop(tag) => {
                let mut prop = Prop::new(tag, cell);
                let wall = Facing::ALL.into_iter().find(|&to| level.has_wall(cell.side(to)));
                prop.look(wall.map_or(Facing::South, Facing::opposite));
                level.design.props.push(prop);
            }
        }
    }
}

/// The free cell nearest to the room's centre. The player takes the centre of the start room.
fn key_cell(level: &Level, placement: &Placement) -> Cell {
    let shape = &placement.footprint.shape;
    let first = placement.place(shape.cells[0]);
    let Some(room) = level.room_at(first) else { return first };
    let rank = |cell: &Cell| {
        let is_taken = *cell == room.center && room.role == RoomRole::Start
            || shape.marks.iter().any(|(at, _)| placement.place(*at) == *cell)
            || level.keys.iter().any(|key| key.cell == *cell);
        (is_taken, (cell.x - room.center.x).pow(2) + (cell.y - room.center.y).pow(2))
    };
    placement.floor().min_by_key(rank).unwrap_or(first)
}

fn add_note(level: &mut Level, room: &Room, placement: &Placement) {
    let placed = placement.floor().next().and_then(|cell| level.room_at(cell));
    if let Some((text, placed)) = room.stated.note.as_ref().zip(placed) {
        let (cell, number) = (placed.center, Some(placed.id.0 + 1));
        level.notes.push(Note::new(cell, text.trim(), number));
    }
}
