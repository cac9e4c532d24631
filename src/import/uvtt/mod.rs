//! Reads Universal VTT, as written by Dungeondraft, Dungeon Alchemist and DungeonFog. It has no
//! floor, only lines at any angle. They are rasterized, and the areas they enclose become cells,
//! whose walls are then fitted to the lines.

mod areas;
mod doors;
mod entrances;
mod fit;
mod grazed;
mod lines;
mod mouths;
mod pillars;
mod raster;
mod snap;
mod strokes;
mod warnings;
mod ways;

use fit::Fit;
use glam::{DVec2, Vec2};
use pillars::Pillar;
use raster::Raster;
use serde::Deserialize;
use snap::{Mark, Snapped};
use strokes::Stroke;

use super::error::{Fault, from_json, malformed};
use super::gates::Door;
use super::parsed::{ParsedMap, ParsedRoom};
use super::stack::Frame;
use crate::layout::{
    Cell, Facing, Gate, GateKind, PartitionKind, Region, RoomRole, Side, SizeError,
};

const MAX_CELLS: u64 = 1 << 20;
const MAX_PORTALS: usize = 1 << 18;
/// The limit on the total length of lines, in cells. Each line counts as at least one.
const MAX_LENGTH: f32 = 4.0 * MAX_CELLS as f32;
/// A cropped map may be closed only by walls outside it, which count up to this many cells away.
const SURROUNDINGS: i32 = 64;
/// A line up to this many cells past the picture's edge still counts as inside it.
const EDGE_TOLERANCE: f32 = 0.5;

#[derive(Deserialize)]
struct File {
    resolution: Resolution,
    #[serde(default)]
    line_of_sight: Vec<Vec<Point>>,
    #[serde(default)]
    objects_line_of_sight: Vec<Vec<Point>>,
    #[serde(default)]
    portals: Vec<Portal>,
    undercroft: Option<Extension>,
}

#[derive(Deserialize)]
struct Resolution {
    #[serde(default)]
    map_origin: Point,
    map_size: Point,
}

/// A position in cells. Whole numbers are the corners of cells.
#[derive(Clone, Copy, Default, Deserialize)]
struct Point {
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
struct Portal {
    bounds: [Point; 2],
    closed: Option<bool>,
    undercroft: Option<ExtensionGate>,
}

/// What Undercroft adds to a file that it writes.
#[derive(Deserialize)]
struct Extension {
    /// A cell of each enclosed area that is floor.
    floor: Vec<Cell>,
    rooms: Vec<ExtensionRoom>,
}

#[derive(Deserialize)]
struct ExtensionRoom {
    role: RoomRole,
    center: Cell,
    cells: Vec<Cell>,
}

#[derive(Clone, Copy, Deserialize)]
struct ExtensionGate {
    kind: GateKind,
    facing: Facing,
}

/// The lines of a file, measured from the map's north-west corner.
struct Drawing {
    map: Region,
    walls: Vec<Stroke>,
    portals: Vec<Stroke>,
    /// Whether each portal (a door or a window) is closed.
    is_closed: Vec<bool>,
    pillars: Vec<Pillar>,
}

impl Drawing {
    /// Whether `point` is in the picture.
    fn shows(&self, point: Vec2) -> bool {
        let size = Vec2::new(self.map.width() as f32, self.map.height() as f32);
        point.min(size - point).min_element() >= -EDGE_TOLERANCE
    }
}

pub(super) fn read(text: &str) -> Result<ParsedMap, Fault> {
    let file: File = from_json(text)?;
    let drawing = file.drawing()?;
    let seeds = file.undercroft.as_ref().map(|own| &own.floor[..]);
    let areas = areas::find(Raster::of(&drawing), &drawing, seeds);
    let is_door = match file.undercroft {
        Some(_) => drawing.is_closed.clone(),
        None => doors::find(&drawing, &areas),
    };
    let snapped = snap::snap(&areas, &drawing, &is_door);
    let mut map = file.map(&drawing, &snapped, &is_door)?;
    let corner = map.frame.map_or(Cell::default(), |frame| frame.corner);
    let moved = |cell: Cell| cell.offset(corner.x, corner.y);
    map.warnings.extend(warnings::about_the_floor(&drawing, &snapped, moved));
    map.warnings.extend(warnings::about_the_lines(&drawing, &snapped, &is_door));
    Ok(map)
}

impl File {
    fn drawing(&self) -> Result<Drawing, Fault> {
        let Resolution { map_origin: origin, map_size: size } = self.resolution;
        let [width, height] = [size.x, size.y].map(|side| side.ceil() as u64);
        SizeError::check(width, height)?;
        if width * height > MAX_CELLS || self.portals.len() > MAX_PORTALS {
            return Err(malformed!(
                "a Universal VTT map may have {MAX_CELLS} cells and {MAX_PORTALS} portals, and this has {} and {}",
                width * height,
                self.portals.len()
            ));
        }
        let (reach, size) = (f64::from(SURROUNDINGS), DVec2::new(size.x, size.y));
        let place = |at: &Point| -> Vec2 {
            let at = DVec2::new(at.x - origin.x, at.y - origin.y);
            at.clamp(DVec2::splat(-reach), size + reach).as_vec2()
        };
        let (lines, objects) = self.walls_and_objects();
        let pairs = lines.iter().flat_map(|line| line.windows(2));
        let mut walls = Vec::from_iter(pairs.map(|ends| Stroke(place(&ends[0]), place(&ends[1]))));
        walls.retain(|wall| wall.length() > 0.0);
        let bounds = self.portals.iter().map(|portal| portal.bounds.each_ref().map(place));
        let mut portals = Vec::from_iter(bounds.map(|[from, to]| Stroke(from, to)));
        if walls.iter().chain(&portals).map(|line| line.length().max(1.0)).sum::<f32>() > MAX_LENGTH
        {
            return Err(malformed!(
                "line_of_sight: the lines are over {MAX_LENGTH} cells long in all"
            ));
        }
        let mut pillars = Vec::new();
        for (outlines, is_wall) in [(lines, true), (objects, false)] {
            let outlines = outlines.iter().map(|line| Vec::from_iter(line.iter().map(place)));
            pillars.extend(outlines.filter_map(|outline| Pillar::of(&outline, is_wall)));
        }
        let fit = Fit::of(&walls, size.as_vec2() / 2.0);
        let spans = pillars.iter_mut().map(|pillar| &mut pillar.span);
        for line in walls.iter_mut().chain(&mut portals).chain(spans) {
            *line = fit.applied_to(*line);
        }
        // A shift may bring the middles of one more line of cells into the picture.
        let far = (size.as_vec2() + fit.shift).round().as_ivec2();
        let last = Cell::new(far.x.max(width as i32) - 1, far.y.max(height as i32) - 1);
        let is_closed = self.portals.iter().map(|portal| portal.closed != Some(false)).collect();
        let map = Region::between(Cell::default(), last);
        Ok(Drawing { map, walls, portals, is_closed, pillars })
    }

    /// Arkenforge keeps its walls among the objects.
    fn walls_and_objects(&self) -> (&[Vec<Point>], &[Vec<Point>]) {
        match self.line_of_sight.is_empty() {
            true => (&self.objects_line_of_sight, &[]),
            false => (&self.line_of_sight, &self.objects_line_of_sight),
        }
    }

    fn map(
        &self,
        drawing: &Drawing,
        snapped: &Snapped,
        is_door: &[bool],
    ) -> Result<ParsedMap, Fault> {
        let floor = Vec::from_iter(snapped.floor());
        let whole = Region::around(floor.iter().copied()).ok_or(Fault::NoFloor)?.union(drawing.map);
        let mut map = ParsedMap::new(whole.width() as u64, whole.height() as u64)?;
        let moved = |cell: Cell| cell.offset(-whole.min.x, -whole.min.y);
        for &cell in &floor {
            map.floor[moved(cell)] = true;
            for side in [cell.side(Facing::East), cell.side(Facing::South)] {
                match snapped.mark(side) {
                    Some(Mark::Wall) => map.partitions.push((side, PartitionKind::Wall)),
                    Some(Mark::Portal(portal)) if is_door[portal] => {
                        self.add_door(&mut map, side, portal, drawing);
                    }
                    Some(Mark::Portal(_)) => map.partitions.push((side, PartitionKind::Window)),
                    Some(Mark::Open) | None => {}
                }
            }
        }
        map.has_all_its_doors = true;
        map.shapes.lines = lines::of(drawing, snapped);
        self.add_columns(&mut map, drawing, snapped);
        if self.undercroft.is_none() {
            map.entrances = entrances::find(snapped);
        }
        let Resolution { map_origin: origin, map_size: size } = self.resolution;
        let picture = [origin, size].map(|point| DVec2::new(point.x, point.y));
        map.frame = Some(Frame { picture, corner: Cell::default() });
        for &ExtensionRoom { role, center, ref cells } in
            self.undercroft.iter().flat_map(|own| &own.rooms)
        {
            map.is_finished = true;
            map.starts.extend((role == RoomRole::Start).then_some(center));
            map.bosses.extend((role == RoomRole::Boss).then_some(center));
            let role = if role == RoomRole::Treasure { role } else { RoomRole::Plain };
            map.rooms.push(ParsedRoom { cells: cells.clone(), role, center: Some(center) });
        }
        map.move_marks(moved);
        map.add_margin()?;
        Ok(map)
    }

    fn add_columns(&self, map: &mut ParsedMap, drawing: &Drawing, snapped: &Snapped) {
        let cells = pillars::cells(&drawing.pillars, snapped);
        map.columns.extend(cells.iter().flatten());
        for (pillar, &cell) in drawing.pillars.iter().zip(&cells) {
            map.shapes
                .columns
                .extend(cell.map(|cell| (cell, pillar.span.middle() - cell.centre())));
        }
        let objects = drawing.pillars.iter().zip(&cells).filter(|(pillar, _)| !pillar.is_wall);
        let shown = objects.filter(|(_, cell)| cell.is_some()).count();
        if shown > 0 {
            map.warnings
                .push(format!("small round or square objects are taken as columns: {shown}"));
        }
        if shown < self.walls_and_objects().1.len() {
            map.not_shown.push("the outlines of objects");
        }
    }

    /// Doors side by side become one wide gate, unless Undercroft wrote them.
    fn add_door(&self, map: &mut ParsedMap, side: Side, portal: usize, drawing: &Drawing) {
        match self.portals[portal].undercroft {
            Some(ExtensionGate { kind, facing }) => {
                let side = if facing == side.facing { side } else { side.flipped() };
                map.gate_widths
                    .insert(side, (drawing.portals[portal].length().round() as u8).max(1));
                map.gates.push(Gate::new(side, kind, None));
            }
            None => _ = map.side_doors.insert(side, Door { kind: GateKind::Door, key: None }),
        }
    }
}
