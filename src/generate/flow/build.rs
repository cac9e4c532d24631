//! From a net that is laid out to levels: floor and walls, stairs, gates, and what is in the rooms.

use std::sync::Arc;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::ground::{Ground, Stand};
use super::net::Piece;
use crate::layout::{
    Cell, Facing, Gate, GateKind, Grid, Key, KeyId, Layout, Level, LevelError, Marker, Note,
    PartitionKind, Prop, RoomDetails, RoomRole, Side, Stairs, dressing_seed_of,
};
use crate::recipe::flow::{Flow, Mark, Room};
use crate::recipe::{Recipe, Setting};

pub(super) struct Builder<'a> {
    recipe: &'a Recipe,
    flow: &'a Flow,
    ground: &'a Ground<'a>,
    room_levels: &'a [usize],
    /// From the ground's cells to the map's.
    by: (i32, i32),
    pub levels: Layout,
}

impl<'a> Builder<'a> {
    /// Solid rock of this size, in the middle of which all on the ground will stand.
    pub fn new(
        recipe: &'a Recipe,
        flow: &'a Flow,
        (ground, room_levels): (&'a Ground, &'a [usize]),
        rock: &Level,
    ) -> Self {
        let bounds = ground.bounds();
        let by = (
            (rock.width() as i32 - bounds.width()) / 2 - bounds.min.x,
            (rock.height() as i32 - bounds.height()) / 2 - bounds.min.y,
        );
        let mut decor = recipe.decor.as_ref().clone();
        for rule in &mut decor.purposes {
            let is_asked_for = flow.rooms.iter().any(|it| it.purpose.as_ref() == Some(&rule.name));
            rule.random = rule.random.or(is_asked_for.then_some(false));
        }
        let decor = Arc::new(decor);
        let lowest = ground.net.ties.iter().map(|tie| tie.level).max().unwrap_or(0);
        let levels = (0..=lowest).map(|index| {
            let mut level = rock.clone();
            level.dressing_seed = dressing_seed_of(index, recipe.seed);
            level.recipe = (index == 0).then(|| recipe.clone());
            level.design.decor = decor.clone();
            Arc::new(level)
        });
        Self { recipe, flow, ground, room_levels, by, levels: Layout { levels: levels.collect() } }
    }

    fn stand(&self, piece: usize) -> Stand {
        let stand = self.ground.stands[piece].clone().expect("every piece stands");
        Stand { by: (stand.by.0 + self.by.0, stand.by.1 + self.by.1), ..stand }
    }

    fn door(&self, piece: usize, tie: usize) -> Side {
        let door = self.ground.door(piece, tie).expect("every tie is dug");
        door.cell.offset(self.by.0, self.by.1).side(door.facing)
    }

    pub fn add_rooms(&mut self) {
        for (index, room) in self.flow.rooms.iter().enumerate() {
            let cells = self.stand(index).cells().collect();
            let level = self.levels.level_mut(self.room_levels[index]);
            let Some(id) = level.add_room(room.role, cells) else { continue };
            level.rooms[id.dense_index()].set_details(RoomDetails {
                name: Some(room.stated.name.clone()),
                purpose: room.purpose.clone(),
                kit: room.stated.kit.clone(),
                leads_on: room.role == RoomRole::Boss && leads_on(self.flow, index),
                ..RoomDetails::default()
            });
        }
    }

    /// Digs every tie, and walls each piece and each tie off from all others but at its doors.
    pub fn add_passages(&mut self) {
        let net = self.ground.net;
        for level_index in 0..self.levels.count() {
            let level = &self.levels[level_index];
            let mut owners = Grid::new(level.width(), level.height(), None);
            let mut doors = Vec::new();
            for (index, tie) in
                net.ties.iter().enumerate().filter(|(_, tie)| tie.level == level_index)
            {
                for cell in self.ground.routes[index].iter().flat_map(|route| &route.cells) {
                    owners[cell.offset(self.by.0, self.by.1)] = Some(net.pieces.len() + index);
                }
                for piece in tie.ends {
                    let door = self.door(piece, index);
                    doors.extend((0..tie.width).map(|lane| door.along(lane.into())));
                    match net.pieces[piece] {
                        Piece::Stairs => owners[door.cell] = Some(piece),
                        _ => self.stand(piece).cells().for_each(|cell| owners[cell] = Some(piece)),
                    }
                }
            }
            let level = self.levels.level_mut(level_index);
            for cell in level.region().cells().filter(|&cell| owners[cell].is_some()) {
                level.floor[cell] = true;
                for side in [Facing::North, Facing::West].map(|facing| cell.side(facing)) {
                    if owners[side.beyond()].is_some_and(|other| Some(other) != owners[cell]) {
                        level.set_partition(side, Some(PartitionKind::Wall));
                    }
                }
            }
            doors.into_iter().for_each(|door| _ = level.set_partition(door, None));
        }
    }

    pub fn add_stairs(&mut self) -> Result<(), LevelError> {
        let net = self.ground.net;
        for piece in (0..net.pieces.len()).filter(|&piece| net.pieces[piece] == Piece::Stairs) {
            let ties = self.ground.ties_of(piece).iter();
            let mut landings =
                Vec::from_iter(ties.map(|&it| self.door(piece, it).cell.on(net.ties[it].level)));
            landings.sort_unstable();
            self.levels.add_stairs(Stairs::new(landings[0], landings[1]))?;
        }
        Ok(())
    }

    /// A link's gate stands at the door of the boss room, or else of the room that it guards.
    pub fn add_gates(&mut self, rng: &mut ChaCha8Rng) {
        let (flow, ties) = (self.flow, &self.ground.net.ties);
        let without = |key| flow.play(flow.start, flow.no_keys(), |it| it.key != Some(key)).rooms;
        let before_lock = Vec::from_iter((0..flow.keys.len()).map(without));
        let depths = flow.depths(flow.start, |link, from| {
            link.gate != Some(GateKind::Secret) || link.ends[0] == from
        });
        let mut gates = vec![Vec::new(); self.levels.count()];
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
            let mut own = self.ground.ties_of(room).iter().copied();
            let Some(tie) = own.find(|&tie| ties[tie].link == index) else { continue };
            let leads_out = link.is_one_way && room == link.ends[0];
            let side =
                if leads_out { self.door(room, tie) } else { self.door(room, tie).flipped() };
            let gate = Gate::new(side, kind, link.key.map(|key| KeyId(key as u32)));
            let gate = if link.is_one_way { gate.one_way() } else { gate };
            gates[ties[tie].level].extend(gate.row(ties[tie].width));
        }
        gates
            .into_iter()
            .enumerate()
            .for_each(|(level, it)| self.levels.level_mut(level).set_gates(it));
    }

    /// Keys, notes, props and markers.
    pub fn fill_rooms(&mut self) {
        for (index, room) in self.flow.rooms.iter().enumerate() {
            let stand = self.stand(index);
            let level = self.levels.level_mut(self.room_levels[index]);
            add_marks(level, &stand);
            let keys = (0..).map(KeyId).zip(&self.flow.keys).filter(|(_, key)| key.room == index);
            for (id, key) in keys {
                level.keys.push(Key { id, cell: place_for_a_key(level, &stand) });
                level.design.key_names.extend(key.name.clone().map(|name| (id, name)));
            }
            add_note(level, room, &stand);
        }
        for level_index in 0..self.levels.count() {
            let level = self.levels.level_mut(level_index);
            level.keys.sort_unstable_by_key(|key| key.id);
            level.design.props.sort_by_key(|prop| prop.cell);
            level.design.markers.sort();
        }
    }
}

/// Whether the designer has put rooms behind boss gates, or other gates on the boss room.
fn leads_on(flow: &Flow, boss: usize) -> bool {
    let outside = flow.walk(flow.start, |link, _| link.gate != Some(GateKind::Boss));
    let mut own = flow.links.iter().filter(|link| link.ends.contains(&boss));
    (0..flow.rooms.len()).any(|room| room != boss && !outside[room])
        || own.any(|link| link.gate.is_some_and(|kind| kind != GateKind::Boss))
}

/// A prop that is drawn by a wall has its back to it.
fn add_marks(level: &mut Level, stand: &Stand) {
    for (cell, mark) in &stand.form.shape.marks {
        let cell = stand.place(*cell);
        match mark {
            Mark::Marker(name) => level.design.markers.push(Marker { cell, name: name.clone() }),
            Mark::Prop(tag) => {
                let mut prop = Prop::new(tag, cell);
                let wall = Facing::ALL.into_iter().find(|&it| level.has_wall(cell.side(it)));
                prop.look(wall.map_or(Facing::South, Facing::opposite));
                level.design.props.push(prop);
            }
        }
    }
}

/// The cell nearest to the centre that is not taken, as that of the start room is by the player.
fn place_for_a_key(level: &Level, stand: &Stand) -> Cell {
    let first = stand.place(stand.form.shape.cells[0]);
    let Some(room) = level.room_at(first) else { return first };
    let rank = |cell: &Cell| {
        let is_taken = *cell == room.center && room.role == RoomRole::Start
            || stand.form.shape.marks.iter().any(|(at, _)| stand.place(*at) == *cell)
            || level.keys.iter().any(|key| key.cell == *cell);
        (is_taken, (cell.x - room.center.x).pow(2) + (cell.y - room.center.y).pow(2))
    };
    stand.cells().min_by_key(rank).unwrap_or(first)
}

fn add_note(level: &mut Level, room: &Room, stand: &Stand) {
    let placed = stand.cells().next().and_then(|cell| level.room_at(cell));
    if let Some((text, placed)) = room.stated.note.as_ref().zip(placed) {
        let (cell, number) = (placed.center, Some(placed.id.0 + 1));
        level.notes.push(Note { cell, text: text.trim().into(), number });
    }
}
