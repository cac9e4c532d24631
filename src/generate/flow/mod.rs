//! The `flow` generator, which lays out exactly a designer's rooms and links.
//!
//! The graph is made planar (`crossings`) and becomes a `net` of pieces and ties. A drawing of that
//! gives an `order` in which it can be built from the inside out. Each piece is then stood against
//! the last (`growth`), and no move is made that would close one of the `lanes` by which the rest
//! can still be reached. So there is no search that may fail, only a choice among places that work.

mod blocks;
mod build;
mod crossings;
mod faces;
mod form;
mod ground;
mod growth;
mod lanes;
mod locks;
mod net;
mod order;
mod patch;
mod placing;
mod refusal;
mod route;
mod wishes;
mod work;

use super::generation::{Observer, stream};
use super::{GenerateError, Pass, relief};
use crate::layout::{Layout, Level, Region};
use crate::recipe::flow::Flow;
use crate::recipe::{MAX_SIDE, Recipe, Setting};
use build::Builder;
use crossings::Strings;
use ground::Ground;
use growth::Growth;
use net::Net;
use order::Order;
pub use refusal::FlowError;
use work::Work;

/// A flow is laid out several times, to keep the best: this many pieces and ties in all, but at
/// most `MOST_COMPARED` times.
const PARTS_COMPARED: usize = 150;
const MOST_COMPARED: usize = 6;
/// Shapes, wide links and a fixed size can spoil a try. Then there are more, of this many in all.
const PARTS_IF_STUCK: usize = 20_000;
const FEWEST_IF_STUCK: usize = 12;
/// Rooms of free size get more wall after each so many tries that got stuck, up to `MOST_AIR`.
const TRIES_PER_AIR: i32 = 3;
const MOST_AIR: i32 = 3;
/// A cell of passage is as bad as this many cells of map.
const PASSAGE_WEIGHT: usize = 8;

pub(super) fn generate(
    recipe: &Recipe,
    flow: &Flow,
    observer: Option<Observer>,
) -> Result<Layout, GenerateError> {
    let rng = |pass| stream(recipe.seed, 0, 0, pass);
    let wanted = recipe.effective(Setting::Locks);
    let flow = &locks::add(flow, wanted, &mut rng(Pass::Keys))
        .map_err(|most| FlowError::locks(wanted, most))?;
    refusal::check_shapes(recipe, flow)?;
    let strings = Strings::of(flow, &mut rng(Pass::Loops));
    refusal::check_crossings(recipe, flow, &strings)?;
    let (net, room_levels) = Net::of(recipe, flow, &strings);
    let work = Work::default();
    let ground = Attempts { seed: recipe.seed, flow, net: &net, work: &work }.lay_out(recipe)?;

    let bounds = ground.bounds().grown(1);
    let size = (recipe.width.max(bounds.width() as u32), recipe.height.max(bounds.height() as u32));
    let rock = Level::new(size.0, size.1).expect("a layout keeps to the largest size");
    let mut builder = Builder::new(recipe, flow, (&ground, &room_levels), &rock);
    let finished = |pass, levels: &Layout| {
        observer.inspect(|observer| {
            levels.iter().enumerate().rev().for_each(|(at, it)| observer(at, pass, it))
        });
    };
    builder.add_rooms();
    finished(Pass::Rooms, &builder.levels);
    builder.add_passages();
    builder.add_stairs().map_err(FlowError::stairs)?;
    finished(Pass::Corridors, &builder.levels);
    builder.add_gates(&mut rng(Pass::Gates));
    finished(Pass::Gates, &builder.levels);
    builder.fill_rooms();
    finished(Pass::Keys, &builder.levels);
    let (mut levels, percent) = (builder.levels, recipe.effective(Setting::Relief));
    if percent > 0 {
        let mut rng = rng(Pass::Relief);
        (0..levels.count())
            .for_each(|it| relief::shape_level(levels.level_mut(it), percent, &mut rng));
        finished(Pass::Relief, &levels);
    }
    Ok(levels)
}

/// What every try at laying out one flow has in common.
struct Attempts<'a> {
    seed: u64,
    flow: &'a Flow,
    net: &'a Net,
    work: &'a Work,
}

/// Why no try gave a layout.
enum Failure {
    /// These are the maps that the tries would have needed.
    TooLarge(Vec<Region>),
    /// These are the pieces at which they stopped.
    Stuck(Vec<usize>),
    TooMuchWork,
}

impl<'a> Attempts<'a> {
    fn lay_out(&self, recipe: &Recipe) -> Result<Ground<'a>, FlowError> {
        let size = (recipe.width, recipe.height);
        let most = (PARTS_IF_STUCK / self.parts()).max(FEWEST_IF_STUCK);
        self.best_within(size, most).map_err(|failure| match failure {
            Failure::TooLarge(_) if size == (0, 0) => FlowError::too_large_for_any_map(),
            Failure::TooLarge(found) => {
                FlowError::too_large(size, self.size_that_works(size, found))
            }
            Failure::Stuck(pieces) => FlowError::stuck(self.flow, self.net, &pieces),
            Failure::TooMuchWork => FlowError::too_much_work(self.flow),
        })
    }

    fn parts(&self) -> usize {
        self.net.pieces.len() + self.net.ties.len()
    }

    /// The most compact of a few layouts that fit in `size`, from at most so many tries.
    fn best_within(&self, size: (u32, u32), most: usize) -> Result<Ground<'a>, Failure> {
        let &Self { seed, flow, net, work } = self;
        let compared = (PARTS_COMPARED / self.parts()).clamp(1, MOST_COMPARED);
        let side = |cells: u32| if cells == 0 { MAX_SIDE } else { cells } as i32 - 2;
        let limit = (side(size.0), side(size.1));
        let (levels, edges) = (net.top_levels(), net.edges());
        let (mut fitting, mut too_large, mut stuck) = (Vec::new(), Vec::new(), Vec::new());
        for attempt in 0..most {
            if attempt >= compared && !fitting.is_empty() || work.is_over_the_limit() {
                break;
            }
            let mut rng = stream(seed, attempt as u32, 0, Pass::Rooms);
            let order = Order::of(&levels, &edges, &mut rng).expect("no two ties cross");
            if attempt == 0 && work::is_hopeless(flow, net, &order) {
                return Err(Failure::TooMuchWork);
            }
            let air = (stuck.len() as i32 / TRIES_PER_AIR).min(MOST_AIR);
            let forms =
                (0..levels.len()).map(|it| form::forms(net, flow, it, air, &mut rng)).collect();
            let may_stack = levels.iter().any(|&level| level > 0) && stuck.len() % 2 == 0;
            let ground = Ground::new(net, work, order.rotation.clone());
            match (Growth { ground, forms, rng, limit, may_stack }).grow(&order) {
                Ok(it) if it.bounds().width() <= limit.0 && it.bounds().height() <= limit.1 => {
                    fitting.push(it)
                }
                Ok(it) => too_large.push(it.bounds().grown(1)),
                Err(piece) => stuck.push(piece),
            }
        }
        let sprawl = |ground: &Ground| {
            let passages: usize =
                ground.routes.iter().flatten().map(|route| route.cells.len()).sum();
            PASSAGE_WEIGHT * passages + ground.bounds().cells().count()
        };
        fitting.into_iter().min_by_key(sprawl).ok_or(match too_large.is_empty() {
            false => Failure::TooLarge(too_large),
            true if work.is_over_the_limit() => Failure::TooMuchWork,
            true => Failure::Stuck(stuck),
        })
    }

    /// A size near `size` in which this seed is known to fit. The size steers the layout, so that of
    /// a layout which was `found` need not do, and each is tried.
    fn size_that_works(&self, mut size: (u32, u32), mut found: Vec<Region>) -> Option<(u32, u32)> {
        loop {
            let holding =
                |it: &Region| (size.0.max(it.width() as u32), size.1.max(it.height() as u32));
            let nearest = found.iter().map(holding).min_by_key(|it| it.0 + it.1);
            size = nearest.filter(|it| it.0.max(it.1) <= MAX_SIDE)?;
            match self.best_within(size, FEWEST_IF_STUCK) {
                Ok(_) => return Some(size),
                Err(Failure::TooLarge(larger)) => found = larger,
                Err(_) => return None,
            }
        }
    }
}
