//! Universal VTT, as Dungeondraft, Dungeon Alchemist and DungeonFog write it. It has no floor, only
//! lines at any angle. Those are traced on a fine raster, whose enclosed areas then become cells.

mod areas;
mod raster;
mod snap;
mod strokes;
mod ways;

use glam::{DVec2, Vec2};
use raster::Raster;
use serde::Deserialize;
use snap::{Mark, Snapped};
use strokes::Stroke;

use super::error::{Fault, from_json, malformed};
use super::gates::Door;
use super::parsed::{ParsedMap, ParsedRoom};
use crate::layout::{
    Cell, Facing, Gate, GateKind, PartitionKind, Region, RoomRole, Side, SizeError,
};

const MOST_CELLS: u64 = 1 << 20;
const MOST_PORTALS: usize = 1 << 18;
/// Of all its lines together, in cells. Each counts as at least one.
const MOST_LENGTH: f32 = 4.0 * MOST_CELLS as f32;
/// A map that was cropped may be closed only by walls outside it. They count up to this many cells away.
const SURROUNDINGS: i32 = 64;

#[derive(Deserialize)]
struct File {
    resolution: Resolution,
    #[serde(default)]
    line_of_sight: Vec<Vec<Point>>,
    #[serde(default)]
    objects_line_of_sight: Vec<Vec<Point>>,
    #[serde(default)]
    portals: Vec<Portal>,
    undercroft: Option<Own>,
}

#[derive(Deserialize)]
struct Resolution {
    #[serde(default)]
    map_origin: Point,
    map_size: Point,
}

/// In cells. Whole numbers are their corners.
#[derive(Clone, Copy, Default, Deserialize)]
struct Point {
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
struct Portal {
    bounds: [Point; 2],
    /// One that is not is a window.
    closed: Option<bool>,
    undercroft: Option<OwnGate>,
}

/// What Undercroft adds to a file that it writes.
#[derive(Deserialize)]
struct Own {
    /// A cell of each enclosed area that is floor.
    floor: Vec<Cell>,
    rooms: Vec<OwnRoom>,
}

#[derive(Deserialize)]
struct OwnRoom {
    role: RoomRole,
    center: Cell,
    cells: Vec<Cell>,
}

#[derive(Clone, Copy, Deserialize)]
struct OwnGate {
    kind: GateKind,
    facing: Facing,
}

/// The lines of a file, measured from the map's north-west corner.
struct Drawing {
    map: Region,
    walls: Vec<Stroke>,
    portals: Vec<Stroke>,
    /// Whether each portal is a door, and not a window.
    is_door: Vec<bool>,
}

pub(super) fn read(text: &str) -> Result<ParsedMap, Fault> {
    let file: File = from_json(text)?;
    let drawing = file.drawing()?;
    let seeds = file.undercroft.as_ref().map(|own| &own.floor[..]);
    let areas = areas::find(Raster::of(&drawing), &drawing, seeds);
    let snapped = snap::snap(&areas, &drawing);
    let mut map = file.map(&drawing, &snapped)?;
    map.warnings.extend(drawing.warnings(&snapped));
    let has_both = !file.line_of_sight.is_empty() && !file.objects_line_of_sight.is_empty();
    map.not_shown.extend(has_both.then_some("the outlines of objects"));
    Ok(map)
}

impl File {
    fn drawing(&self) -> Result<Drawing, Fault> {
        let Resolution { map_origin: origin, map_size: size } = self.resolution;
        let [width, height] = [size.x, size.y].map(|side| side.ceil() as u64);
        SizeError::check(width, height)?;
        if width * height > MOST_CELLS || self.portals.len() > MOST_PORTALS {
            return Err(malformed!(
                "a Universal VTT map may have {MOST_CELLS} cells and {MOST_PORTALS} portals, and this has {} and {}",
                width * height,
                self.portals.len()
            ));
        }
        let map = Region::between(Cell::default(), Cell::new(width as i32 - 1, height as i32 - 1));
        let (reach, size) = (f64::from(SURROUNDINGS), DVec2::new(size.x, size.y));
        let place = |at: &Point| -> Vec2 {
            let at = DVec2::new(at.x - origin.x, at.y - origin.y);
            at.clamp(DVec2::splat(-reach), size + reach).as_vec2()
        };
        // Arkenforge keeps its walls among the objects.
        let lines = if self.line_of_sight.is_empty() {
            &self.objects_line_of_sight
        } else {
            &self.line_of_sight
        };
        let pairs = lines.iter().flat_map(|line| line.windows(2));
        let mut walls = Vec::from_iter(pairs.map(|ends| Stroke(place(&ends[0]), place(&ends[1]))));
        walls.retain(|wall| wall.length() > 0.0);
        let bounds = self.portals.iter().map(|portal| portal.bounds.each_ref().map(place));
        let mut portals = Vec::from_iter(bounds.map(|[from, to]| Stroke(from, to)));
        if walls.iter().chain(&portals).map(|it| it.length().max(1.0)).sum::<f32>() > MOST_LENGTH {
            return Err(malformed!(
                "line_of_sight: the lines are over {MOST_LENGTH} cells long in all"
            ));
        }
        let middle = size.as_vec2() / 2.0;
        let enlargement = strokes::enlargement(&walls, middle);
        walls.iter_mut().chain(&mut portals).for_each(|it| *it = it.shrunk(enlargement, middle));
        let is_door = self.portals.iter().map(|portal| portal.closed != Some(false)).collect();
        Ok(Drawing { map, walls, portals, is_door })
    }

    fn map(&self, drawing: &Drawing, snapped: &Snapped) -> Result<ParsedMap, Fault> {
        let floor = Vec::from_iter(snapped.floor());
        let whole = Region::around(floor.iter().copied()).ok_or(Fault::NoFloor)?.union(drawing.map);
        let mut map = ParsedMap::new(whole.width() as u64, whole.height() as u64)?;
        let moved = |cell: Cell| cell.offset(-whole.min.x, -whole.min.y);
        for &cell in &floor {
            map.floor[moved(cell)] = true;
            for side in [cell.side(Facing::East), cell.side(Facing::South)] {
                match snapped.mark(side) {
                    Some(Mark::Wall) => map.partitions.push((side, PartitionKind::Wall)),
                    Some(Mark::Portal(portal)) if drawing.is_door[portal] => {
                        self.add_door(&mut map, side, portal, drawing);
                    }
                    Some(Mark::Portal(_)) => map.partitions.push((side, PartitionKind::Window)),
                    Some(Mark::Open) | None => {}
                }
            }
        }
        map.has_all_its_doors = true;
        for room in self.undercroft.iter().flat_map(|own| &own.rooms) {
            map.is_finished = true;
            map.starts.extend((room.role == RoomRole::Start).then_some(room.center));
            map.bosses.extend((room.role == RoomRole::Boss).then_some(room.center));
            let role = if room.role == RoomRole::Treasure { room.role } else { RoomRole::Plain };
            map.rooms.push(ParsedRoom {
                cells: room.cells.clone(),
                role,
                center: Some(room.center),
            });
        }
        map.move_marks(moved);
        Ok(map)
    }

    /// Doors side by side become one wide gate, unless Undercroft wrote them.
    fn add_door(&self, map: &mut ParsedMap, side: Side, portal: usize, drawing: &Drawing) {
        match self.portals[portal].undercroft {
            Some(OwnGate { kind, facing }) => {
                let side = if facing == side.facing { side } else { side.flipped() };
                map.gate_widths
                    .insert(side, (drawing.portals[portal].length().round() as u8).max(1));
                map.gates.push(Gate::new(side, kind, None));
            }
            None => _ = map.side_doors.insert(side, Door { kind: GateKind::Door, key: None }),
        }
    }
}

impl Drawing {
    fn warnings(&self, snapped: &Snapped) -> Vec<String> {
        let on_map = self.walls.iter().filter(|wall| self.map.grown(1).contains(wall.cell()));
        let (count, off_grid) =
            (on_map.clone().count(), on_map.filter(|it| !it.is_on_grid()).count());
        let lost = |is_door: bool| {
            let is_lost = |&portal: &usize| {
                self.is_door[portal] == is_door
                    && self.map.contains(self.portals[portal].cell())
                    && !snapped.is_placed[portal]
            };
            (0..self.portals.len()).filter(is_lost).count()
        };
        let (windows, doors, ways) = (lost(false), lost(true), snapped.closed_ways);
        let warnings = [
            (
                off_grid,
                format!("of its {count} walls, those off the grid were moved onto it: {off_grid}"),
            ),
            (
                windows,
                format!(
                    "windows that are not between two floor cells are shown as wall: {windows}"
                ),
            ),
            (doors, format!("doors that have no place on the grid are left out: {doors}")),
            (ways, format!("ways that are too narrow for the grid are closed: {ways}")),
        ];
        warnings.into_iter().filter(|it| it.0 > 0).map(|it| it.1).collect()
    }
}
