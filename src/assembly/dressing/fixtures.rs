//! Fixtures, which are placed at any prop density: torches, and the columns that the map marks.
//! Lengths are in cells.

use std::collections::BTreeSet;

use glam::Vec3;

use super::plot::Run;
use super::site::Site;
use super::spot::{Item, Spot};
use crate::assembly::dice;
use crate::assembly::gates::fills_doorway;
use crate::assembly::{Placed, Shell, to_world};
use crate::kit::{Piece, Role};
use crate::layout::{Cell, Facing, Gate, GateKind, Level, Region, Room, Side, WallEdge};
use crate::terms::Light;

/// The distance from one torch to the next.
const TORCH_SPACING: i32 = 4;
/// The minimum distance from another torch to one on a long wall, and to one on a short wall.
const TORCHES_APART: f32 = 1.6;
const TORCHES_APART_ON_SHORT_WALLS: f32 = 2.9;
/// The same in a cold or a dark room, from any flame.
const FLAMES_APART_IN_THE_COLD: f32 = 5.5;
/// How far a torch beside a gate is moved toward it.
const TOWARD_GATE: f32 = 0.15;
/// The side of the square around a torch that tall furniture keeps out of.
const TORCH_CLEARING: f32 = 0.5;
/// The widths that are tried for a column.
const COLUMN_WIDTHS: [f32; 3] = [0.48, 0.3, 0.09];

/// Returns a quick test of whether a corridor cell of `region` may get a torch or a column.
pub(super) fn corridor_cells(shell: &Shell, region: Region) -> impl Fn(Cell) -> bool {
    let major = shell.level.gates_in(region.grown(1)).filter(|gate| is_major(gate));
    let by_gates: BTreeSet<_> =
        major.flat_map(|gate| Region::from(gate.cell).grown(1).cells()).collect();
    move |cell| {
        is_torch_cell(shell.level, cell)
            || by_gates.contains(&cell)
            || shell.level.is_landing(cell)
            || !shell.level.finishes_of(cell).is_empty()
            || shell.level.columns().binary_search(&cell).is_ok()
    }
}

fn is_major(gate: &Gate) -> bool {
    matches!(gate.kind, GateKind::Boss | GateKind::Locked)
}

/// Whether a corridor cell is due a torch. Each step along a corridor changes `x + y` by one.
fn is_torch_cell(level: &Level, cell: Cell) -> bool {
    let cell = level.dressing_cell(cell);
    (cell.x + cell.y) % TORCH_SPACING == 0
}

/// Whether a boss gate or a locked one stands right across `side`.
fn faces_major_gate(shell: &Shell, side: Side) -> bool {
    let on = |side| shell.level.gate_on(side);
    let fills = |gate: &Gate| fills_doorway(gate.side(), shell.level, shell.kit);
    let on_side = on(side).filter(|gate| !fills(gate) || gate.cell == side.beyond());
    let in_next_cell = || {
        on(side.beyond().side(side.facing)).filter(|gate| fills(gate) && gate.cell == side.beyond())
    };
    on_side.or_else(in_next_cell).is_some_and(is_major)
}

/// Hangs torches beside the plot's boss gates, locked gates and stairs.
pub(super) fn flank_exits(site: &mut Site) {
    let (plot, level) = (site.plot, site.shell.level);
    for &exit in &plot.exits {
        let is_to_stairs =
            level.flight_at(exit.beyond()).is_some_and(|flight| flight.entry() == exit);
        if is_to_stairs || faces_major_gate(site.shell, exit) {
            flank(site, exit);
        }
    }
}

/// Hangs torches at regular intervals, and makes sure that a room has at least one light.
pub(super) fn hang_torches(site: &mut Site) {
    let (plot, light) = (site.plot, site.purpose.light());
    if plot.room.is_none() {
        let cell = plot.bounds.min;
        // They alternate sides, and every second one is left out unless the corridors are warm.
        let Cell { x, y } = site.shell.level.dressing_cell(cell);
        let is_even = (x + y) / TORCH_SPACING % 2 == 0;
        let is_due = is_torch_cell(site.shell.level, cell) && (is_even || light == Light::Warm);
        if is_due && !is_lit(site, cell, 1.0) {
            let first = if is_even { Facing::North } else { Facing::South };
            let walls = [first, first.left(), first.opposite(), first.right()];
            walls.into_iter().find_map(|facing| torch(site, cell.side(facing), 0.0));
        }
        return;
    }
    for &run in &plot.runs {
        for edge in torch_edges(run).map(|index| run.edge(index)) {
            let is_dark = match light {
                Light::Warm if run.len > 2 => !is_lit(site, edge.cell, TORCHES_APART),
                Light::Warm => !is_lit(site, edge.cell, TORCHES_APART_ON_SHORT_WALLS),
                Light::Cold | Light::Dark => !has_flame(site, edge.cell, FLAMES_APART_IN_THE_COLD),
            };
            if is_dark {
                torch(site, edge, 0.0);
            }
        }
    }
    if !has_flame(site, plot.bounds.min, f32::MAX) {
        let mut edges = plot.runs.iter().flat_map(|run| run.edges());
        edges.find_map(|edge| torch(site, edge, 0.0)).or_else(|| stand_light(site));
    }
}

/// The indices of the edges of `run` that take torches: evenly spaced and symmetrical.
fn torch_edges(run: Run) -> impl Iterator<Item = i32> {
    let mut count = ((run.len + TORCH_SPACING / 2) / TORCH_SPACING).max(1);
    if run.len >= TORCH_SPACING && run.len % 2 == 0 {
        // The run has no middle edge, so the count must be even.
        count += count % 2;
    }
    let from_end = move |nth: i32| ((2 * nth + 1) * run.len - 1) / (2 * count);
    (0..count).map(move |nth| {
        if 2 * nth < count { from_end(nth) } else { run.len - 1 - from_end(count - 1 - nth) }
    })
}

/// Hangs a torch on each side of an exit: beside it in a room, and before it in a passage.
fn flank(site: &mut Site, exit: Side) {
    for (hand, toward) in [(exit.facing.left(), 1.0), (exit.facing.right(), -1.0)] {
        let beside = exit.cell.step(hand).side(exit.facing);
        torch(site, exit.cell.side(hand), 0.0)
            .or_else(|| torch(site, beside, toward * TOWARD_GATE * site.cell))
            .or_else(|| torch(site, beside, 0.0));
    }
}

/// Hangs the torches that a designer put on the plot's walls. The automatic ones take no heed of them.
pub(super) fn hang_chosen_torches(site: &mut Site) {
    let (level, first) = (site.shell.level, site.placed().len());
    if !level.design.finishes.is_empty() {
        let walls = site.plot.cells().flat_map(Cell::sides);
        for wall in walls.filter(|&wall| level.torch_on(wall) == Some(true)) {
            torch(site, wall, 0.0);
        }
        site.mark_by_hand(first);
    }
}

/// Whether `placed` is a torch that a designer took away. It is left out last, so that no other
/// takes its place.
pub(super) fn is_taken_away(placed: &Placed, level: &Level) -> bool {
    placed.role == Role::Torch && placed.side().and_then(|wall| level.torch_on(wall)) == Some(false)
}

fn is_lit(site: &Site, cell: Cell, within: f32) -> bool {
    let mut torches =
        site.placed().iter().filter(|placed| placed.role == Role::Torch && !placed.is_by_hand);
    torches.any(|torch| torch.cell.to_world(1.0).distance(cell.to_world(1.0)) < within)
}

fn has_flame(site: &Site, cell: Cell, within: f32) -> bool {
    let mut flames = site.placed().iter().filter(|placed| {
        placed.light(site.shell.kit).is_some() && !(placed.is_by_hand && placed.role == Role::Torch)
    });
    flames.any(|flame| flame.cell.to_world(1.0).distance(cell.to_world(1.0)) < within)
}

fn torch(site: &mut Site, edge: WallEdge, x: f32) -> Option<()> {
    site.plot.has_wall(edge).then_some(())?;
    let bounds =
        site.hang(one_for_the_room(site, site.catalog.torches.iter().copied())?.into(), edge, x)?;
    let before = TORCH_CLEARING * site.cell;
    site.reserve(bounds.center().with_y(bounds.min.y), Vec3::new(before, site.height, before));
    Some(())
}

/// Lights a plot that has no wall for a torch.
fn stand_light(site: &mut Site) -> Option<()> {
    let light = one_tagged(site, "brazier").or_else(|| one_tagged(site, "candle"))?;
    let core = site.plot.core();
    let middle = core.min.to_world(site.cell).midpoint(core.max.to_world(site.cell));
    let spot = Spot::new(middle, Facing::South);
    [0.0, 0.5, -0.5]
        .into_iter()
        .find_map(|by| site.stand(light.into(), spot.moved(by * site.cell, by * site.cell)))?;
    Some(())
}

/// Whether any column stands in `room`.
pub(super) fn has_columns(level: &Level, room: &Room) -> bool {
    // Both lists are sorted and either may be huge, so search the longer for each of the shorter.
    let columns = level.columns();
    let from_first = &columns[columns.partition_point(|at| Some(at) < room.cells.first())..];
    let columns = &from_first[..from_first.partition_point(|at| Some(at) <= room.cells.last())];
    let (few, many) = if columns.len() < room.cells.len() {
        (columns, &room.cells[..])
    } else {
        (&room.cells[..], columns)
    };
    few.iter().any(|cell| many.binary_search(cell).is_ok())
}

/// Stands a pillar on each of the plot's columns, slimmed if it would block the way.
pub(super) fn stand_columns(site: &mut Site) {
    let (plot, columns) = (site.plot, site.shell.level.columns());
    for cell in plot.cells().filter(|cell| columns.binary_search(cell).is_ok()) {
        let pillar = one_tagged(site, "column").or_else(|| one_tagged(site, "pedestal"));
        let Some(piece) = pillar.or_else(|| site.shell.kit.in_role(Role::Post).next()) else {
            return;
        };
        let size = piece.bounds.size();
        // A column that would stand in a wall or block a way goes back to the middle of its cell.
        let level = site.shell.level;
        let places = [level.column_position(cell), site.shell.outline.middle_of(cell)];
        let mut tries =
            places.into_iter().flat_map(|place| COLUMN_WIDTHS.map(|width| (place, width)));
        tries.find_map(|(place, width)| {
            let spot = Spot::new(to_world(place, site.cell), Facing::South);
            let slim = (width * site.cell / size.x.max(size.z)).min(1.0);
            let scale = Vec3::new(slim, site.shell.room_height(cell) / size.y, slim);
            site.stand(Item { scale, ..piece.into() }, spot)
        });
    }
}

fn one_tagged<'a>(site: &Site<'a>, tag: &str) -> Option<&'a Piece> {
    one_for_the_room(site, site.catalog.tagged(tag).iter())
}

/// The one of `models` that the whole room, or all the corridors, have.
pub(super) fn one_for_the_room<'a>(
    site: &Site<'a>,
    mut models: impl Iterator<Item = &'a Piece> + Clone,
) -> Option<&'a Piece> {
    if models.clone().nth(1).is_none() {
        return models.next();
    }
    let mut rng = dice::for_room(site.shell.level, site.plot.room, Role::Torch);
    dice::pick(models, rand::Rng::next_u32(&mut rng))
}
