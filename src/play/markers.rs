//! Chooses where a game puts its enemies, loot and traps, by each room's purpose and depth.
//!
//! Markers stand on the floor that a [`Navigator`](super::Navigator) would use, so they are clear
//! of props and can be walked to. They move no piece, and are not part of the layout.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec2, Vec3};

use super::free_space::FreeSpace;
use super::tiles::{self, Ground, Rect, Tile};
use crate::assembly::dice::Dice;
use crate::assembly::{Body, Options, Purpose, square_around};
use crate::kit::Kit;
use crate::layout::{Cell, Facing, Grid, Layout, Level, Marker, Room, RoomId, RoomRole};

/// A body on a marker is this many cells clear of everything.
const CLEARANCE: f32 = 0.02;
/// In a tile that is narrower than this many cells, a marker would be wedged between two things.
const SLIT: f32 = 0.06;
/// A designer's markers are positioned in squares of this many cells, so that the rest of the map
/// need not be assembled.
const SQUARE: i32 = 16;
/// A corridor has no markers for this many steps from the start.
const SAFE_STEPS: u32 = 6;
/// The size of a room that gets its purpose's [`usual`] numbers, in cells. A larger room gets more,
/// but fewer for each cell until it is [`VAST`].
const USUAL_ROOM: f32 = 12.0;
const VAST: f32 = 100.0;
/// The chance of each [`KINDS`] in a cell of corridor.
const IN_CORRIDORS: [f32; 3] = [0.0, 0.03, 0.05];
/// The multiplier of those numbers: its value at the start, what is added by the far end of a level
/// and for each level down, and its maximum.
const AT_START: f32 = 0.6;
const ACROSS_A_LEVEL: f32 = 0.8;
const EACH_LEVEL: f32 = 0.3;
const MAX_DANGER: f32 = 2.5;
const MAX_DENSITY: f32 = 4.0;

/// The kinds, in the order in which they choose their cells. Each uses the random roll of one side.
const KINDS: [(&str, Facing); 3] =
    [("loot", Facing::North), ("enemy", Facing::East), ("trap", Facing::South)];

/// How many of each of [`KINDS`] a room has on average.
fn usual(purpose: Purpose) -> [f32; 3] {
    use Purpose::*;
    match purpose {
        Entrance => [0.0, 0.0, 0.0],
        BossHall | GreatTomb | Sanctum | Arena | Lair => [0.4, 0.5, 0.0],
        Treasury => [2.5, 0.5, 1.0],
        StoreRoom | Armoury | Bedroom => [1.0, 0.4, 0.1],
        Barracks | GuardRoom | Camp => [0.3, 2.0, 0.0],
        DiningHall | Kitchen | Forge | CellBlock | TortureChamber => [0.2, 1.4, 0.0],
        Library | Shrine | Study => [0.6, 0.6, 0.3],
        Ruin | Crypt | Ossuary => [0.3, 0.8, 0.8],
        Hall | Courtyard | Cavern | Well | Cistern | Grotto | Passage => [0.1, 1.0, 0.3],
    }
}

/// A marker with its position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacedMarker {
    /// `enemy`, `loot`, `trap`, or what its designer called it.
    pub name: String,
    /// The level that it is on.
    pub level: usize,
    /// Its floor cell.
    pub cell: Cell,
    /// A clear spot of that cell.
    pub position: Vec3,
    /// The room that it is in.
    pub room: Option<RoomId>,
    /// Its level, plus how far across that level it is from the entrance, from 0 to 1.
    pub depth: f32,
    /// Whether it is one of [the level's own](Level::markers), placed by a designer.
    pub is_by_hand: bool,
}

/// Every marker of a dungeon, from the top level down. Each level has its designer's first, and then
/// those that [`Options::markers`] asks for, in reading order.
pub fn markers(layout: &Layout, kit: &Kit, options: Options) -> Vec<PlacedMarker> {
    let of_level = |(index, level)| markers_of_level(level, index, kit, options);
    let lowered = |marker: PlacedMarker| PlacedMarker {
        position: marker.position + Vec3::Y * kit.floor_of_level(marker.level),
        ..marker
    };
    layout.iter().enumerate().flat_map(of_level).map(lowered).collect()
}

/// The markers of the level with this `index`, in that level's own space.
pub(crate) fn markers_of_level(
    level: &Level,
    index: usize,
    kit: &Kit,
    options: Options,
) -> Vec<PlacedMarker> {
    if level.markers().is_empty() && options.markers.is_none() {
        return Vec::new();
    }
    let depths = Depths::of(level, index);
    let radius = Body::of(kit, options).radius + CLEARANCE * kit.cell_size();
    let placed = |name: &str, cell, position, is_by_hand| {
        let (room, depth) = (level.room_at(cell).map(|room| room.id), depths.depth(cell));
        PlacedMarker { name: name.into(), level: index, cell, position, room, depth, is_by_hand }
    };
    let (mut all, mut squares) = (Vec::new(), BTreeMap::new());
    for &Marker { cell, ref name } in level.markers() {
        let square = square_around(cell, SQUARE);
        let carve = || tiles::carve((level, None), kit, options, radius, square);
        let free = squares
            .entry(square.min)
            .or_insert_with(carve)
            .iter()
            .filter(|tile| tile.cell == cell && tile.square == cell);
        let point = near_the_middle(cell, &Vec::from_iter(free.map(|tile| tile.rect)));
        all.push(placed(name, cell, Ground::of(cell, level).position(point, kit), true));
    }
    if !options.markers.is_none() {
        let space = FreeSpace::new(&level.clone().into(), kit, options, radius, level.region());
        let spots = spots(level, &space);
        let by_cell = choose(level, kit, options, &depths, &spots);
        all.extend(by_cell.into_iter().map(|(cell, name)| {
            placed(name, cell, Ground::of(cell, level).position(spots[&cell], kit), false)
        }));
    }
    all
}

/// `layout`, with the automatic markers stored as its own, for formats that know only cells.
pub(crate) fn with_markers(layout: &Layout, kit: &Kit, options: Options) -> Layout {
    let mut marked = layout.clone();
    for (index, level) in layout.iter().enumerate() {
        let all = markers_of_level(level, index, kit, options).into_iter();
        let mut all =
            Vec::from_iter(all.map(|marker| Marker { cell: marker.cell, name: marker.name }));
        all.sort();
        marked.level_mut(index).design.markers = all;
    }
    marked
}

/// The middle of `cell` if that is `free`, or else of the nearest tile that is not a slit.
fn near_the_middle(cell: Cell, free: &[Rect]) -> Vec2 {
    let middle = Rect::of_cell(cell).middle();
    if free.iter().any(|rect| rect.contains(middle.as_ivec2())) {
        return middle;
    }
    let rank = |rect: &&Rect| (is_slit(**rect), rect.middle().distance(middle) as u32);
    free.iter().min_by_key(rank).map_or(middle, |rect| rect.middle())
}

fn is_slit(rect: Rect) -> bool {
    ((rect.max - rect.min).min_element() as f32) < SLIT * tiles::CELL as f32
}

struct Depths {
    level: f32,
    steps: Grid<u32>,
    max_steps: u32,
}

impl Depths {
    fn of(level: &Level, index: usize) -> Self {
        let steps = level.steps_from_start();
        let max_steps =
            steps.values().iter().copied().filter(|&count| count != u32::MAX).fold(1, u32::max);
        Self { level: index as f32, steps, max_steps }
    }

    /// How far `cell` is across the level, from 0 to 1. Floor reached only via another level is 1.
    fn across(&self, cell: Cell) -> f32 {
        (self.steps[cell] as f32 / self.max_steps as f32).min(1.0)
    }

    fn depth(&self, cell: Cell) -> f32 {
        self.level + self.across(cell)
    }

    fn danger(&self, cell: Cell) -> f32 {
        (AT_START + ACROSS_A_LEVEL * self.across(cell) + EACH_LEVEL * self.level).min(MAX_DANGER)
    }
}

/// The middle of the largest free rectangle of each cell that may have a marker.
fn spots(level: &Level, space: &FreeSpace) -> BTreeMap<Cell, Vec2> {
    // Free space outside the largest connected part of its room is cut off behind furniture.
    let room = |tile: &Tile| level.room_at(tile.cell).map(|room| room.id);
    let (mut sizes, mut mains) = (vec![0; space.tiles.len()], BTreeMap::new());
    for &island in &space.islands {
        sizes[island as usize] += 1;
    }
    let area = |tile: &Tile| room(tile).ok_or(tile.cell);
    for (tile, &island) in space.tiles.iter().zip(&space.islands) {
        let main = mains.entry(area(tile)).or_insert(island);
        *main = std::cmp::max_by_key(*main, island, |&island| sizes[island as usize]);
    }

    let own = level.markers().iter().map(|marker| marker.cell);
    let taken = BTreeSet::from_iter(own.chain(level.keys().iter().map(|key| key.cell)));
    let mut largest = BTreeMap::<Cell, Rect>::new();
    for (tile, &island) in space.tiles.iter().zip(&space.islands) {
        let is_roomy = tile.gate.is_none() && tile.square == tile.cell && !is_slit(tile.rect);
        if mains[&area(tile)] == island && is_roomy {
            let best = largest.entry(tile.cell).or_insert(tile.rect);
            *best = std::cmp::max_by_key(*best, tile.rect, |rect| rect.area());
        }
    }
    largest.retain(|&cell, _| !taken.contains(&cell) && !is_kept_clear(cell, level));
    largest.into_iter().map(|(cell, rect)| (cell, rect.middle())).collect()
}

/// Whether `cell` gets no marker: doorways, stairs with their landings, steps, and the boss's cell.
fn is_kept_clear(cell: Cell, level: &Level) -> bool {
    let room = |cell| level.room_at(cell).map(|room| room.id);
    let is_busy = |facing| {
        let side = cell.side(facing);
        level.gate_on(side).is_some()
            || level.has_steps_up(side)
            || level.is_passable(side) && room(side.beyond()) != room(cell)
    };
    let is_spawn = |room: &Room| room.role == RoomRole::Boss && room.center == cell;
    Facing::ALL.into_iter().any(is_busy)
        || level.is_flight(cell)
        || level.is_landing(cell)
        || level.room_at(cell).is_some_and(is_spawn)
}

/// The name of the marker in each of `spots` that gets one.
fn choose(
    level: &Level,
    kit: &Kit,
    options: Options,
    depths: &Depths,
    spots: &BTreeMap<Cell, Vec2>,
) -> BTreeMap<Cell, &'static str> {
    let densities = [options.markers.loot, options.markers.enemies, options.markers.traps];
    let densities =
        densities.map(|density| if density > 0.0 { density.min(MAX_DENSITY) } else { 0.0 });
    let share = |roll: u32| roll as f32 / u32::MAX as f32;
    let mut chosen = BTreeMap::new();
    for room in level.rooms() {
        let purpose = Purpose::of(level, kit, room);
        if room.role == RoomRole::Start {
            continue;
        }
        let (dice, cells) = (Dice::for_markers(level, Some(room)), room.cells.len() as f32);
        let size = (cells.min(VAST) / USUAL_ROOM).sqrt() * (cells / VAST).max(1.0);
        let mut free =
            Vec::from_iter(room.cells.iter().copied().filter(|cell| spots.contains_key(cell)));
        for (nth, (name, side)) in KINDS.into_iter().enumerate() {
            let mean = densities[nth] * usual(purpose)[nth] * size * depths.danger(room.center);
            let chance = share(dice.roll(room.center, Facing::West).rotate_left(10 * nth as u32));
            let count = mean as usize + usize::from(chance < mean.fract());
            free.sort_by_cached_key(|&cell| dice.roll(cell, side));
            chosen.extend(free.drain(..count.min(free.len())).map(|cell| (cell, name)));
        }
    }
    let dice = Dice::for_markers(level, None);
    for &cell in spots.keys() {
        if level.room_at(cell).is_none() && depths.steps[cell] > SAFE_STEPS {
            let is_hit = |&nth: &usize| {
                let chance = densities[nth] * IN_CORRIDORS[nth] * depths.danger(cell);
                share(dice.roll(cell, KINDS[nth].1)) < chance
            };
            chosen.extend((0..KINDS.len()).find(is_hit).map(|nth| (cell, KINDS[nth].0)));
        }
    }
    chosen
}
