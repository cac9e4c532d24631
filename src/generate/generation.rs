//! A layout under construction, with the room graph that the passes share.

use petgraph::graph::{NodeIndex, UnGraph};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Pass;
use crate::layout::{Cell, Facing, Layout, NO_ROOM, Region, RoomRole, Side};
use crate::recipe::Recipe;

/// A room, as a node of [`Generation::graph`]. Its index is its id.
pub(super) type Node = NodeIndex;

/// A straight corridor from one room to another. Its first and last cells are their doorways.
/// One of no length is a gap in a wall that the rooms share.
#[derive(Clone, Copy, Debug)]
pub(super) struct Passage {
    pub first: Cell,
    pub facing: Facing,
    pub length: i32,
    /// How many lanes it has. The others are east or south of the first.
    pub width: u8,
}

impl Passage {
    pub fn new(first: Cell, facing: Facing, length: i32) -> Self {
        Self { first, facing, length, width: 1 }
    }

    /// The cell that is `steps` along. At -1 and at `length` are the two rooms.
    pub fn cell(self, steps: i32) -> Cell {
        let (dx, dy) = self.facing.delta();
        self.first.offset(dx * steps, dy * steps)
    }

    /// The side of each doorway that is toward its room.
    pub fn ends(self) -> [Side; 2] {
        [self.first.side(self.facing.opposite()), self.cell(self.length - 1).side(self.facing)]
    }

    pub fn lanes(self) -> impl Iterator<Item = Self> {
        let first = move |lane: u8| self.first.side(self.facing).along(lane.into()).cell;
        (0..self.width).map(move |lane| Self::new(first(lane), self.facing, self.length))
    }

    /// The floor of all its lanes.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.lanes().flat_map(|lane| (0..lane.length).map(move |steps| lane.cell(steps)))
    }
}

impl From<Side> for Passage {
    /// A gap in the wall on `side`.
    fn from(side: Side) -> Self {
        Self::new(side.beyond(), side.facing, 0)
    }
}

/// One try at a recipe.
#[derive(Clone, Copy, Debug)]
pub(super) struct Attempt {
    number: u32,
    /// How many tries are made before the squeeze tightens.
    per_squeeze: u32,
    /// From 0 to [`Attempt::TIGHTEST`]: how far to give up large rooms for the sake of many.
    pub squeeze: u32,
}

impl Attempt {
    pub const TIGHTEST: u32 = 4;

    /// Whether a layout that is sound but dull should be thrown away for another try.
    pub fn rejects_dull_layouts(self) -> bool {
        self.squeeze == 0 && self.number + 1 < self.per_squeeze
    }

    /// Gives way from `usual` down to `least` as the squeeze tightens.
    pub fn yielding(self, usual: u32, least: u32) -> u32 {
        usual - usual.saturating_sub(least) * self.squeeze / Self::TIGHTEST
    }

    /// Small maps are cheap and vary most from try to try, so they get the most tries.
    pub fn all(recipe: &Recipe) -> impl Iterator<Item = Self> {
        let tries = (1_000_000 / (recipe.width * recipe.height)).clamp(Self::TIGHTEST + 1, 1000);
        let per_squeeze = (tries / (Self::TIGHTEST + 1)).min(12);
        (0..tries).map(move |number| Self {
            number,
            per_squeeze,
            squeeze: (number / per_squeeze).min(Self::TIGHTEST),
        })
    }
}

/// One of `items`, of which there is at least one.
#[inline]
pub(super) fn one_of<T: Copy>(items: &[T], rng: &mut ChaCha8Rng) -> T {
    items[rng.random_range(0..items.len() as u32) as usize]
}

type Observer<'a> = &'a mut dyn FnMut(Pass, &Layout);

pub(super) struct Generation<'a> {
    pub recipe: &'a Recipe,
    pub attempt: Attempt,
    pub layout: Layout,
    pub graph: UnGraph<(), Passage>,
    /// The boss room, if the generator built one for the purpose.
    pub boss: Option<Node>,
    /// The nodes, in order, that are corridors. They count as rooms until the rooms are numbered.
    pub corridors: Vec<Node>,
    observer: Option<Observer<'a>>,
}

impl<'a> Generation<'a> {
    /// Solid rock, for a recipe that is valid.
    pub fn new(recipe: &'a Recipe, attempt: Attempt, observer: Option<Observer<'a>>) -> Self {
        let mut layout = Layout::new(recipe.width, recipe.height).expect("the size is valid");
        layout.dressing_seed = recipe.seed;
        layout.recipe = Some(recipe.clone());
        let (graph, corridors) = Default::default();
        Self { recipe, attempt, layout, graph, boss: None, corridors, observer }
    }

    /// Each pass has its own stream, so a setting of a later pass leaves the earlier ones alone.
    pub fn rng(&self, pass: Pass) -> ChaCha8Rng {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.recipe.seed.to_le_bytes());
        key[8..12].copy_from_slice(&self.attempt.number.to_le_bytes());
        let mut rng = ChaCha8Rng::from_seed(key);
        rng.set_stream(pass.stream());
        rng
    }

    /// Tells the observer that `pass` is done.
    pub fn finished(&mut self, pass: Pass) {
        if let Some(observer) = &mut self.observer {
            observer(pass, &self.layout);
        }
    }

    /// Shows the observer a stage that is not in the layout itself, as floor.
    pub fn preview(&mut self, pass: Pass, is_floor: impl Fn(Cell) -> bool) {
        if let Some(observer) = &mut self.observer {
            let mut stage = self.layout.clone();
            stage.region().cells().for_each(|cell| stage.floor[cell] = is_floor(cell));
            observer(pass, &stage);
        }
    }

    pub fn add_room(&mut self, cells: Vec<Cell>) -> Node {
        self.layout.add_room(RoomRole::Plain, cells).expect("a room has cells");
        self.graph.add_node(())
    }

    pub fn add_rectangle(&mut self, room: Region) -> Node {
        self.layout.add_rectangle(RoomRole::Plain, room);
        self.graph.add_node(())
    }

    pub fn is_corridor(&self, node: Node) -> bool {
        self.corridors.binary_search(&node).is_ok()
    }

    /// Fills in the other rooms and their passages, and numbers the rest afresh.
    pub fn keep_rooms(&mut self, keep: impl Fn(Node) -> bool) {
        let (graph, rooms) =
            (std::mem::take(&mut self.graph), std::mem::take(&mut self.layout.rooms));
        self.layout.floor.values_mut().fill(false);
        self.layout.room_of.values_mut().fill(NO_ROOM);
        for (_, room) in graph.node_indices().zip(rooms).filter(|&(node, _)| keep(node)) {
            self.add_room(room.cells);
        }
        for edge in graph.raw_edges().iter().filter(|edge| keep(edge.source())) {
            self.dig(edge.weight);
        }
    }

    /// The rooms at the two ends of `passage`.
    pub fn rooms_of(&self, passage: Passage) -> [Node; 2] {
        passage.ends().map(|end| Node::new(self.layout.room_of[end.beyond()] as usize))
    }

    pub fn dig(&mut self, passage: Passage) {
        for lane in passage.lanes() {
            (0..lane.length).for_each(|steps| self.layout.floor[lane.cell(steps)] = true);
            self.layout.set_partition(lane.ends()[0], None);
        }
        let [from, to] = self.rooms_of(passage);
        self.graph.add_edge(from, to, passage);
    }

    pub fn area(&self, room: Node) -> usize {
        self.layout.rooms[room.index()].cells.len()
    }

    pub fn is_dead_end(&self, room: Node) -> bool {
        self.graph.neighbors(room).nth(1).is_none()
    }

    pub fn role(&self, room: Node) -> RoomRole {
        self.layout.rooms[room.index()].role
    }

    /// Walks the graph breadth first, never going on through `barrier`.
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

/// The rooms as seen from one of them.
pub(super) struct Walk {
    /// Nearest first.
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
