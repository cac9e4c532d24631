//! The errors of the `flow` generator, which use the designer's own names for rooms and links.

use std::collections::BTreeSet;

use super::footprint::poses;
use super::graph::{Graph, width_of};
use super::planarize::{MAX_CROSSINGS, Planarized};
use crate::layout::LevelError;
use crate::recipe::flow::Flow;
use crate::recipe::{MAX_SIDE, Recipe, Setting};
use crate::terms::list;

/// The most crossing links that a message names.
const MAX_NAMED: usize = 3;

/// Why a flow cannot be laid out. The message names the rooms or links, and what to change.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FlowError(String);

impl FlowError {
    pub(super) fn locks(wanted: u32, most: u32) -> Self {
        Self(format!(
            "`locks` is {wanted}, but only {most} links of the flow can take one: the rest have a \
             gate already, or a loop round them; lower `locks`"
        ))
    }

    pub(super) fn stairs(error: LevelError) -> Self {
        Self(format!("too many links of the flow change level: {error}"))
    }

    pub(super) fn too_large((width, height): (u32, u32), works: Option<(u32, u32)>) -> Self {
        let nearest = works.map_or(String::new(), |(width, height)| {
            format!(", and the nearest size that it was found to fit in is {width}x{height}")
        });
        Self(format!(
            "the flow does not fit in {width}x{height} cells{nearest}; raise `size`, or leave it out"
        ))
    }

    pub(super) fn too_large_for_any_map() -> Self {
        Self(format!(
            "the flow does not fit in the largest map, of {MAX_SIDE} cells a side; use fewer rooms, \
             or smaller ones"
        ))
    }

    pub(super) fn too_much_work(flow: &Flow) -> Self {
        let (rooms, loops) = (flow.rooms.len(), flow.links.len() + 1 - flow.rooms.len());
        Self(format!(
            "a flow of {rooms} rooms of these sizes, with {loops} loops, would take too long to lay \
             out; use fewer loops, fewer rooms or smaller ones, or split it into several flows"
        ))
    }

    /// Names the fixed-shape room at or beside which most attempts got stuck.
    pub(super) fn stuck(flow: &Flow, graph: &Graph, nodes: &[usize]) -> Self {
        let blame = |room: &usize| {
            let own = graph.edges.iter().filter(|edge| edge.ends.contains(room));
            let beside = |node| own.clone().any(|edge| edge.beyond(*room) == node);
            let count: usize =
                nodes.iter().map(|&node| if node == *room { 2 } else { beside(node).into() }).sum();
            (flow.rooms[*room].shape.is_some() && count > 0, count)
        };
        let room = &flow.rooms[(0..flow.rooms.len()).max_by_key(blame).unwrap_or(0)];
        Self(format!(
            "the links of the room {room} cannot all leave it in the order that their loops need; \
             give it a larger `size`, more doors in its `shape`, or narrower links"
        ))
    }
}

/// Refuses a room whose wall is too short for its links.
pub(super) fn check_shapes(recipe: &Recipe, flow: &Flow) -> Result<(), FlowError> {
    for (index, room) in flow.rooms.iter().enumerate() {
        let Some(shape) = &room.shape else { continue };
        let footprint = poses(shape, false).swap_remove(0);
        let links = flow.links.iter().filter(|link| link.ends.contains(&index));
        let remedy = match (&room.stated.size, shape.doors.is_empty()) {
            (Some(_), _) => "give it a larger `size`",
            (None, true) => "draw a larger `shape`",
            (None, false) => "mark more doors on the outside of its `shape`",
        };
        if let Some(link) =
            links.clone().find(|&link| footprint.doors(width_of(link, recipe)).is_empty())
        {
            let width = width_of(link, recipe);
            return Err(FlowError(format!(
                "the room {room} has no place for a door {width} wide, which {link} needs; {remedy}"
            )));
        }
        let needs: usize = links.map(|link| usize::from(width_of(link, recipe))).sum();
        let has =
            BTreeSet::from_iter(footprint.doors(1).into_iter().map(|door| door.beyond())).len();
        if needs > has {
            return Err(FlowError(format!(
                "the links of the room {room} need {needs} cells of doorway, and it has {has}; {remedy}"
            )));
        }
    }
    Ok(())
}

/// Refuses crossings if only one level is allowed, or if there are too many to give stairs.
pub(super) fn check_crossings(
    recipe: &Recipe,
    flow: &Flow,
    planar: &Planarized,
) -> Result<(), FlowError> {
    let remedy = match planar.crossings() {
        0 => return Ok(()),
        count if count > MAX_CROSSINGS => {
            format!("the limit is {MAX_CROSSINGS} crossings, so take out some links")
        }
        _ if recipe.effective(Setting::Levels) > 1 => return Ok(()),
        _ => {
            "allow a second level with `levels = 2` or `--levels 2`, or take out one of those links"
                .into()
        }
    };
    let crossings = planar.crossers.iter().take(MAX_NAMED).map(|(link, crossed)| {
        let crossed = list(crossed.iter().map(|&other| &flow.links[other]));
        format!("{} must cross {crossed}", flow.links[*link])
    });
    let more = if planar.crossers.len() > MAX_NAMED { "; and more" } else { "" };
    let crossings = Vec::from_iter(crossings).join("; ");
    Err(FlowError(format!("the flow cannot lie flat: {crossings}{more}; {remedy}")))
}
