//! The `flow` generator: draws a designer's graph of rooms and links on the grid.
//!
//! The graph is made planar (`planarize`), and stairs and junctions become nodes too (`graph`). An
//! ear `decomposition` gives an order in which to draw it from the inside out (`ears`). Every
//! unrouted edge always keeps a free path to the outside (`escapes`), so placing a node is a choice
//! among valid positions and needs no backtracking.

mod blocks;
mod budget;
mod build;
mod cost;
mod decomposition;
mod drawing;
mod ears;
mod error;
mod escapes;
mod faces;
mod footprint;
mod graph;
mod locks;
mod offset_grid;
mod place;
mod planarize;
mod route;
mod styled;
mod water;

use super::generation::{Observer, stream};
use super::{GenerateError, Pass, natural, relief, shapes};
use crate::layout::{Layout, Level, Region, Room};
use crate::recipe::flow::Flow;
use crate::recipe::{MAX_SIDE, Recipe, Setting};
use budget::Budget;
use build::Builder;
use decomposition::Decomposition;
use drawing::Drawing;
use ears::EarPlacer;
pub use error::FlowError;
use graph::Graph;
use planarize::Planarized;

/// A flow is drawn several times to keep the best, until this many nodes and edges have been drawn
/// in all, but at most `MAX_COMPARED` times.
const PARTS_COMPARED: usize = 150;
const MAX_COMPARED: usize = 6;
/// Fixed shapes, wide links or a fixed size can make attempts fail. They then go on until this many
/// nodes and edges have been drawn, and at least `MIN_TRIES_IF_STUCK` times.
const PARTS_IF_STUCK: usize = 20_000;
const MIN_TRIES_IF_STUCK: usize = 12;
/// After each so many stuck attempts, rooms with no fixed shape get one more cell of wall per edge.
const TRIES_PER_EXTRA_WALL: i32 = 3;
const MAX_EXTRA_WALL: i32 = 3;
/// In comparing drawings, a cell of passage weighs as much as this many cells of map.
const PASSAGE_WEIGHT: usize = 8;

pub(super) fn generate(
    recipe: &Recipe,
    flow: &Flow,
    observer: Option<Observer>,
) -> Result<Layout, GenerateError> {
    let rng = |pass| stream(recipe.seed, 0, 0, pass);
    let wanted = recipe.effective(Setting::Locks);
    let flow = &locks::add(flow, wanted, &mut rng(Pass::Keys))
        .map_err(|possible| FlowError::locks(wanted, possible))?;
    error::check_shapes(recipe, flow)?;
    let planar = Planarized::of(flow, &mut rng(Pass::Loops));
    error::check_crossings(recipe, flow, &planar)?;
    let (graph, room_levels) = Graph::of(recipe, flow, &planar);
    let budget = Budget::default();
    let (seed, shapes) = (recipe.seed, recipe.effective(Setting::Shapes));
    let drawing =
        Attempts { seed, shapes, flow, graph: &graph, budget: &budget }.lay_out(recipe)?;

    let bounds = drawing.bounds().grown(1);
    let size = (recipe.width.max(bounds.width() as u32), recipe.height.max(bounds.height() as u32));
    let rock = Level::new(size.0, size.1).expect("a layout keeps to the largest size");
    let mut builder = Builder::new(recipe, flow, &drawing, &room_levels, &rock);
    let finished = |pass, layout: &Layout| {
        let Some(observer) = observer else { return };
        for (index, level) in layout.iter().enumerate().rev() {
            observer(index, pass, level);
        }
    };
    builder.add_rooms();
    finished(Pass::Rooms, &builder.layout);
    builder.add_passages();
    builder.add_stairs().map_err(FlowError::stairs)?;
    finished(Pass::Corridors, &builder.layout);
    builder.add_gates(&mut rng(Pass::Gates));
    finished(Pass::Gates, &builder.layout);
    builder.fill_rooms();
    finished(Pass::Keys, &builder.layout);
    builder.shape_rooms();
    builder.add_water();
    let (fixed, mut layout) = (builder.fixed_rooms(), builder.layout);
    let percent = recipe.effective(Setting::Shapes);
    if percent > 0 {
        let mut rng = rng(Pass::Shapes);
        for (index, fixed) in fixed.iter().enumerate() {
            shapes::add_to_level(layout.level_mut(index), percent, fixed, &mut rng);
        }
        finished(Pass::Shapes, &layout);
    }
    let percent = recipe.effective(Setting::Relief);
    if percent > 0 {
        let mut rng = rng(Pass::Relief);
        for index in 0..layout.count() {
            relief::shape_level(layout.level_mut(index), percent, recipe.theme.is_some(), &mut rng);
        }
        finished(Pass::Relief, &layout);
    }
    if layout.iter().any(Level::has_cave) {
        let mut rng = rng(Pass::Weathering);
        let is_stated = |room: &Room| {
            flow.rooms.iter().any(|own| room.name() == Some(&own.stated.name) && own.states_water())
        };
        let may_be_wet = |room: &Room| recipe.theme.is_none() && !is_stated(room);
        (0..layout.count())
            .for_each(|index| natural::weather(layout.level_mut(index), may_be_wet, &mut rng));
        finished(Pass::Weathering, &layout);
    }
    Ok(layout)
}

/// What all attempts at drawing one flow share.
struct Attempts<'a> {
    seed: u64,
    /// The percentage of rooms that are to have a shape.
    shapes: u32,
    flow: &'a Flow,
    graph: &'a Graph,
    budget: &'a Budget,
}

/// Why every attempt failed.
enum Failure {
    /// The maps that the attempts would have needed.
    TooLarge(Vec<Region>),
    /// The nodes at which the attempts got stuck.
    Stuck(Vec<usize>),
    TooMuchWork,
}

impl<'a> Attempts<'a> {
    fn lay_out(&self, recipe: &Recipe) -> Result<Drawing<'a>, FlowError> {
        let size = (recipe.width, recipe.height);
        let max_tries = (PARTS_IF_STUCK / self.parts()).max(MIN_TRIES_IF_STUCK);
        self.best_within(size, max_tries).map_err(|failure| match failure {
            Failure::TooLarge(_) if size == (0, 0) => FlowError::too_large_for_any_map(),
            Failure::TooLarge(found) => {
                FlowError::too_large(size, self.size_that_works(size, found))
            }
            Failure::Stuck(nodes) => FlowError::stuck(self.flow, self.graph, &nodes),
            Failure::TooMuchWork => FlowError::too_much_work(self.flow),
        })
    }

    fn parts(&self) -> usize {
        self.graph.nodes.len() + self.graph.edges.len()
    }

    /// The most compact of a few drawings that fit in `size`, from at most `max_tries` attempts.
    fn best_within(&self, size: (u32, u32), max_tries: usize) -> Result<Drawing<'a>, Failure> {
        let &Self { seed, shapes, flow, graph, budget } = self;
        let compared = (PARTS_COMPARED / self.parts()).clamp(1, MAX_COMPARED);
        let side = |cells: u32| if cells == 0 { MAX_SIDE } else { cells } as i32 - 2;
        let limit = (side(size.0), side(size.1));
        let fits = |bounds: Region| bounds.width() <= limit.0 && bounds.height() <= limit.1;
        let (levels, edges) = (graph.top_levels(), graph.endpoints());
        let (mut fitting, mut too_large, mut stuck) = (Vec::new(), Vec::new(), Vec::new());
        for attempt in 0..max_tries {
            if attempt >= compared && !fitting.is_empty() || budget.is_spent() {
                break;
            }
            let mut rng = stream(seed, attempt as u32, 0, Pass::Rooms);
            let order = Decomposition::of(&levels, &edges, &mut rng).expect("the graph is planar");
            if attempt == 0 && budget::is_too_slow(flow, graph, &order) {
                return Err(Failure::TooMuchWork);
            }
            let extra_wall = (stuck.len() as i32 / TRIES_PER_EXTRA_WALL).min(MAX_EXTRA_WALL);
            let footprints = (0..levels.len())
                .map(|node| footprint::footprints(graph, flow, node, shapes, extra_wall, &mut rng))
                .collect();
            let may_stack = levels.iter().any(|&level| level > 0) && stuck.len() % 2 == 0;
            let drawing = Drawing::new(graph, budget, order.rotation.clone());
            match (EarPlacer { drawing, footprints, rng, limit, may_stack }).grow(&order) {
                Ok(drawn) if fits(drawn.bounds()) => fitting.push(drawn),
                Ok(drawn) => too_large.push(drawn.bounds().grown(1)),
                Err(node) => stuck.push(node),
            }
        }
        let sprawl = |drawing: &Drawing| {
            let passages: usize =
                drawing.routes.iter().flatten().map(|route| route.cells.len()).sum();
            PASSAGE_WEIGHT * passages + drawing.bounds().cells().count()
        };
        fitting.into_iter().min_by_key(sprawl).ok_or(match too_large.is_empty() {
            false => Failure::TooLarge(too_large),
            true if budget.is_spent() => Failure::TooMuchWork,
            true => Failure::Stuck(stuck),
        })
    }

    /// A size near `size` that this seed is known to fit in. The size affects the drawing, so the
    /// size of a drawing in `found` may not work when it is asked for, and has to be tried.
    fn size_that_works(&self, mut size: (u32, u32), mut found: Vec<Region>) -> Option<(u32, u32)> {
        loop {
            let holding =
                |map: &Region| (size.0.max(map.width() as u32), size.1.max(map.height() as u32));
            let nearest = found.iter().map(holding).min_by_key(|&(width, height)| width + height);
            size = nearest.filter(|&(width, height)| width.max(height) <= MAX_SIDE)?;
            match self.best_within(size, MIN_TRIES_IF_STUCK) {
                Ok(_) => return Some(size),
                Err(Failure::TooLarge(larger)) => found = larger,
                Err(_) => return None,
            }
        }
    }
}
