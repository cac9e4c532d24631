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

use super::generation::{Observer, stream};
use super::{GenerateError, Pass, relief};
use crate::layout::{Layout, Levels};
use crate::recipe::flow::Flow;
use crate::recipe::{MAX_SIDE, Recipe, Setting};
use build::Builder;
use crossings::Strings;
use ground::Ground;
use growth::Growth;
use net::Net;
use order::Order;
pub use refusal::FlowError;

/// A flow is laid out several times, to keep the best: this many pieces and ties in all, but at
/// most `MOST_COMPARED` times.
const WORK: usize = 150;
const MOST_COMPARED: usize = 6;
/// Shapes, wide links and a fixed size can spoil a try. Then there are more, for this much work.
const WORK_IF_STUCK: usize = 20_000;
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
) -> Result<Levels, GenerateError> {
    let rng = |pass| stream(recipe.seed, 0, 0, pass);
    let wanted = recipe.effective(Setting::Locks);
    let flow = &locks::add(flow, wanted, &mut rng(Pass::Keys))
        .map_err(|most| FlowError::locks(wanted, most))?;
    refusal::check_shapes(recipe, flow)?;
    let strings = Strings::of(flow, &mut rng(Pass::Loops));
    refusal::check_crossings(recipe, flow, &strings)?;
    let (net, room_levels) = Net::of(recipe, flow, &strings);
    let ground = lay_out(recipe, flow, &net)?;

    let bounds = ground.bounds().grown(1);
    let size = (recipe.width.max(bounds.width() as u32), recipe.height.max(bounds.height() as u32));
    let rock = Layout::new(size.0, size.1).expect("a layout keeps to the largest size");
    let mut builder = Builder::new(recipe, flow, (&ground, &room_levels), &rock);
    let finished = |pass, levels: &Levels| {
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
            .for_each(|it| relief::shape_level(levels.layout_mut(it), percent, &mut rng));
        finished(Pass::Relief, &levels);
    }
    Ok(levels)
}

/// The most compact of a few layouts that fit.
fn lay_out<'a>(recipe: &Recipe, flow: &Flow, net: &'a Net) -> Result<Ground<'a>, FlowError> {
    let work = net.pieces.len() + net.ties.len();
    let compared = (WORK / work).clamp(1, MOST_COMPARED);
    let side = |cells: u32| if cells == 0 { MAX_SIDE } else { cells } as i32 - 2;
    let limit = (side(recipe.width), side(recipe.height));
    let (levels, edges) = (net.top_levels(), net.edges());
    let (mut fitting, mut too_large, mut stuck) = (Vec::new(), Vec::new(), Vec::new());
    for attempt in 0..(WORK_IF_STUCK / work).max(FEWEST_IF_STUCK) {
        if attempt >= compared && !fitting.is_empty() {
            break;
        }
        let mut rng = stream(recipe.seed, attempt as u32, 0, Pass::Rooms);
        let order = Order::of(&levels, &edges, &mut rng).expect("no two ties cross");
        let air = (stuck.len() as i32 / TRIES_PER_AIR).min(MOST_AIR);
        let forms = (0..levels.len()).map(|it| form::forms(net, flow, it, air, &mut rng)).collect();
        let may_stack = levels.iter().any(|&level| level > 0) && stuck.len() % 2 == 0;
        let ground = Ground::new(net, order.rotation.clone());
        match (Growth { ground, forms, rng, limit, may_stack }).grow(&order) {
            Ok(it) if it.bounds().width() <= limit.0 && it.bounds().height() <= limit.1 => {
                fitting.push(it)
            }
            Ok(it) => too_large.push(it.bounds().grown(1)),
            Err(piece) => stuck.push(piece),
        }
    }
    let sprawl = |ground: &Ground| {
        let passages: usize = ground.routes.iter().flatten().map(|route| route.cells.len()).sum();
        PASSAGE_WEIGHT * passages + ground.bounds().cells().count()
    };
    fitting.into_iter().min_by_key(sprawl).ok_or_else(|| match too_large.is_empty() {
        true => FlowError::stuck(flow, net, &stuck),
        false => FlowError::too_large(recipe, &too_large),
    })
}
