//! A dungeon under construction, with the room graph that the passes share.

use petgraph::graph::{NodeIndex, UnGraph};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Pass;
pub(super) use super::attempt::Attempt;
pub(super) use super::passage::Passage;
use crate::layout::{Cell, Level, NO_ROOM, Region, Room, RoomRole, dressing_seed_of};
use crate::recipe::theme::ThemeRules;
use crate::recipe::{Recipe, Setting, Theme};

/// A room, as a node of [`Generation::graph`]. On the lowest level its index is the room's id.
pub(super) type Node = NodeIndex;

/// A random element of `items`, which must not be empty.
#[inline]
pub(super) fn one_of<T: Copy>(items: &[T], rng: &mut ChaCha8Rng) -> T {
    items[rng.random_range(0..items.len() as u32) as usize]
}

/// The random stream of one pass. Each has its own, so a later pass cannot affect an earlier one.
pub(super) fn stream(seed: u64, attempt: u32, storey: usize, pass: Pass) -> ChaCha8Rng {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    key[8..12].copy_from_slice(&attempt.to_le_bytes());
    key[12] = storey as u8;
    let mut rng = ChaCha8Rng::from_seed(key);
    rng.set_stream(pass.stream());
    rng
}

/// A callback that gets a level, with its index from the top, after each pass.
pub(crate) type Observer<'a> = &'a dyn Fn(usize, Pass, &Level);

pub(super) struct Generation<'a> {
    pub recipe: &'a Recipe,
    pub attempt: Attempt,
    pub level: Level,
    pub graph: UnGraph<(), Passage>,
    /// The boss room, if the generator built one for the purpose.
    pub boss: Option<Node>,
    /// The nodes that are corridors, sorted. They count as rooms until the rooms are numbered.
    pub corridors: Vec<Node>,
    /// The levels above `level`, nearest first, each with the index of its first node. A *storey*
    /// is an index that counts upward from `level`, which is 0.
    above: Vec<(usize, Level)>,
    /// The storey of `level` in the whole dungeon, counted from the lowest.
    storey: usize,
    observer: Option<Observer<'a>>,
}

impl<'a> Generation<'a> {
    /// Starts a level of solid rock. The recipe must be valid.
    pub fn new(
        recipe: &'a Recipe,
        storey: usize,
        attempt: Attempt,
        observer: Option<Observer<'a>>,
    ) -> Self {
        let mut level = Level::new(recipe.width, recipe.height).expect("the size is valid");
        let index = level_of(storey, recipe);
        level.dressing_seed = dressing_seed_of(index, recipe.seed);
        level.recipe = (index == 0).then(|| recipe.clone());
        level.design.decor = recipe.decor.clone();
        let (graph, corridors, above) = Default::default();
        Self { recipe, attempt, level, graph, boss: None, corridors, above, storey, observer }
    }

    /// Adds the next level up. Its nodes are numbered after the existing ones.
    pub fn stack(&mut self, upper: Self) {
        let first = self.graph.node_count();
        let moved = |node: Node| Node::new(first + node.index());
        for _ in upper.graph.node_indices() {
            self.graph.add_node(());
        }
        for edge in upper.graph.raw_edges() {
            self.graph.add_edge(moved(edge.source()), moved(edge.target()), edge.weight);
        }
        self.corridors.extend(upper.corridors.into_iter().map(moved));
        self.above.push((first, upper.level));
    }

    /// The levels, from the top down.
    pub fn into_levels(self) -> impl Iterator<Item = Level> {
        self.above.into_iter().rev().map(|(_, level)| level).chain([self.level])
    }

    pub fn theme(&self) -> Option<&'a ThemeRules> {
        self.recipe.theme.as_ref().map(Theme::rules)
    }

    pub fn storeys(&self) -> usize {
        1 + self.above.len()
    }

    pub fn storey_of(&self, node: Node) -> usize {
        self.above.partition_point(|&(first, _)| first <= node.index())
    }

    /// The node of the first room of a storey.
    pub fn first_node(&self, storey: usize) -> usize {
        storey.checked_sub(1).map_or(0, |upper| self.above[upper].0)
    }

    pub fn storey(&self, storey: usize) -> &Level {
        storey.checked_sub(1).map_or(&self.level, |upper| &self.above[upper].1)
    }

    pub fn storey_mut(&mut self, storey: usize) -> &mut Level {
        storey.checked_sub(1).map_or(&mut self.level, |upper| &mut self.above[upper].1)
    }

    pub fn room(&self, node: Node) -> &Room {
        let storey = self.storey_of(node);
        &self.storey(storey).rooms[node.index() - self.first_node(storey)]
    }

    pub fn set_role(&mut self, node: Node, role: RoomRole) {
        let (storey, id) = (self.storey_of(node), self.room(node).id);
        self.storey_mut(storey).room_mut(id).role = role;
    }

    pub fn rng(&self, pass: Pass) -> ChaCha8Rng {
        stream(self.recipe.seed, self.attempt.id(), self.storey, pass)
    }

    /// Tells the observer that `pass` is done.
    pub fn finished(&self, pass: Pass) {
        let Some(observer) = self.observer else { return };
        for storey in 0..self.storeys() {
            observer(level_of(self.storey + storey, self.recipe), pass, self.storey(storey));
        }
    }

    /// Shows the observer an intermediate result that is not in the level itself, drawn as floor.
    pub fn preview(&self, pass: Pass, is_floor: impl Fn(Cell) -> bool) {
        if let Some(observer) = self.observer {
            let mut stage = self.level.clone();
            stage.region().cells().for_each(|cell| stage.floor[cell] = is_floor(cell));
            observer(level_of(self.storey, self.recipe), pass, &stage);
        }
    }

    pub fn add_room(&mut self, cells: Vec<Cell>) -> Node {
        self.level.add_room(RoomRole::Plain, cells).expect("a room has cells");
        self.graph.add_node(())
    }

    pub fn add_rectangle(&mut self, room: Region) -> Node {
        self.level.add_rectangle(RoomRole::Plain, room);
        self.graph.add_node(())
    }

    pub fn add_rows(&mut self, rows: impl Iterator<Item = Region> + Clone) -> Node {
        self.level.add_rows(RoomRole::Plain, rows);
        self.graph.add_node(())
    }

    pub fn is_corridor(&self, node: Node) -> bool {
        self.corridors.binary_search(&node).is_ok()
    }

    /// Fills in the rooms that fail `keep`, with their passages, and renumbers the rest.
    pub fn keep_rooms(&mut self, keep: impl Fn(Node) -> bool) {
        let (graph, rooms) =
            (std::mem::take(&mut self.graph), std::mem::take(&mut self.level.rooms));
        self.level.floor.values_mut().fill(false);
        self.level.room_of.values_mut().fill(NO_ROOM);
        for (_, room) in graph.node_indices().zip(rooms).filter(|&(node, _)| keep(node)) {
            self.add_room(room.cells);
        }
        for edge in graph.raw_edges().iter().filter(|edge| keep(edge.source())) {
            self.dig(edge.weight);
        }
    }

    /// The rooms at the two ends of `passage`.
    #[inline]
    pub fn rooms_of(&self, passage: Passage) -> [Node; 2] {
        let rooms = self.level.room_of.seen_from(passage.first, passage.facing);
        [-1, passage.length].map(|end| Node::new(rooms.at(end, 0) as usize))
    }

    pub fn dig(&mut self, passage: Passage) {
        self.dig_between(self.rooms_of(passage), passage);
    }

    /// As `dig`, for a caller that already knows the two rooms.
    pub fn dig_between(&mut self, [from, to]: [Node; 2], passage: Passage) {
        for lane in passage.lanes() {
            (0..lane.length).for_each(|steps| self.level.floor[lane.cell(steps)] = true);
            self.level.set_partition(lane.ends()[0], None);
        }
        self.graph.add_edge(from, to, passage);
    }

    pub fn area(&self, room: Node) -> usize {
        self.room(room).cells.len()
    }

    pub fn is_dead_end(&self, room: Node) -> bool {
        self.graph.neighbors(room).nth(1).is_none()
    }

    pub fn role(&self, room: Node) -> RoomRole {
        self.room(room).role
    }

    /// A breadth-first search of the graph, which may reach `barrier` but not pass through it.
    pub fn walk(&self, from: Node, barrier: Option<Node>) -> Walk {
        let mut depths = vec![u32::MAX; self.graph.node_count()];
        let mut is_leaf = vec![true; self.graph.node_count()];
        let mut order = vec![from];
        depths[from.index()] = 0;
        let mut next = 0;
        while let Some(&room) = order.get(next) {
            next += 1;
            for neighbour in self.graph.neighbors(room).filter(|_| Some(room) != barrier) {
                if depths[neighbour.index()] == u32::MAX {
                    depths[neighbour.index()] = depths[room.index()] + 1;
                    is_leaf[room.index()] = false;
                    order.push(neighbour);
                }
            }
        }
        Walk { order, depths, is_leaf }
    }
}

fn level_of(storey: usize, recipe: &Recipe) -> usize {
    recipe.effective(Setting::Levels) as usize - 1 - storey
}

/// The result of a breadth-first search from one room.
pub(super) struct Walk {
    /// The rooms that were reached, nearest first.
    pub order: Vec<Node>,
    depths: Vec<u32>,
    is_leaf: Vec<bool>,
}

impl Walk {
    pub fn depth(&self, room: Node) -> u32 {
        self.depths[room.index()]
    }

    /// Whether the walk went no further from `room`. Sealing such a room cuts off no other.
    pub fn is_leaf(&self, room: Node) -> bool {
        self.is_leaf[room.index()]
    }

    pub fn farthest(&self) -> Node {
        self.order[self.order.len() - 1]
    }
}
